//! The judge's reasons in words.
