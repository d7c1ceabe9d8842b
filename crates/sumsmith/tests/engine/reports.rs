//! Audits and summaries.
