//! Rules, options and their words.
