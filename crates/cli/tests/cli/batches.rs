//! Deals, target maps and the census.
