//! Step labels, summaries, audits and traces.
