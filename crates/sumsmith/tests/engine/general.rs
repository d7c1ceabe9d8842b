//! The general search, against a plain reference, the tuned search and the known results.
