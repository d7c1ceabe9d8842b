//! Answers and ratings as the command gives them.
