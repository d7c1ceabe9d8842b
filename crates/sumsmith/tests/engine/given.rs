//! Given numbers as people write them.
