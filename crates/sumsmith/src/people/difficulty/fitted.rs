//! Written by `examples/fit`.

use super::Weights;
use crate::rules::Game;

/// Fitted on whether TV contestants made the target.
#[rustfmt::skip]
pub(super) const USE_ANY: Weights = [
      0.14, // an addition
      2.09, // a subtraction
     -0.36, // a multiplication
      2.30, // a division
     -0.15, // ending on a subtraction
     -0.61, // ending on a multiplication
     -0.01, // ending on a division
      3.00, // a fraction or a negative result
     -0.20, // multiplying or dividing by 1, or adding or taking 0
     -0.91, // equal operands
     -0.39, // each doubling of the larger number in a sum
      2.14, // each doubling of the smaller operand of a sum
      0.82, // each doubling of the largest number in a product
      1.13, // each doubling of the smaller factor
      1.11, // each doubling of the smaller operand of a last sum
      0.55, // each doubling of the smaller factor of a last product
     -2.90, // a factor that is a multiple of 10 or 25
      0.57, // passing through a multiple of 10 or 25
     -5.06, // a product from the times tables
      1.96, // each doubling past the target
     -1.76, // passing within 10 of the target
     -0.47, // passing through a factor of the target
     -1.79, // a sum of two numbers that are both worked out
      1.34, // a product of two numbers that are both worked out
     -0.38, // a product of two given numbers
     -1.28, // a sum of two given numbers
      1.31, // a last product of two numbers that are both worked out
      1.63, // making 1 or 0
     -0.56, // passing through the target itself
     -0.80, // passing the target at all
      0.04, // each doubling of a result that is odd and no multiple of 5
      0.87, // a sum with a carry or a borrow
     -3.91, // a given factor that is a multiple of 25
      0.24, // each doubling of a product's distance from the target
     -0.51, // once: each different given number
     -0.32, // once: each different given factor of the target, other than 1
      0.43, // once: each given 1
     -0.36, // once: each doubling of each given number
];

/// Fitted on players' times in the 24 game.
#[rustfmt::skip]
pub(super) const USE_ALL: Weights = [
      0.07, // an addition
      0.14, // a subtraction
     -0.19, // a multiplication
      1.54, // a division
      0.55, // ending on a subtraction
      0.59, // ending on a multiplication
     -0.27, // ending on a division
      2.51, // a fraction or a negative result
     -0.29, // multiplying or dividing by 1, or adding or taking 0
     -0.75, // equal operands
      0.49, // each doubling of the larger number in a sum
      0.46, // each doubling of the smaller operand of a sum
      0.55, // each doubling of the largest number in a product
      0.43, // each doubling of the smaller factor
      0.38, // each doubling of the smaller operand of a last sum
      0.14, // each doubling of the smaller factor of a last product
      0.65, // a factor that is a multiple of 10 or 25
     -0.28, // passing through a multiple of 10 or 25
     -0.12, // a product from the times tables
     -0.62, // each doubling past the target
     -0.12, // passing within 10 of the target
     -1.04, // passing through a factor of the target
     -0.80, // a sum of two numbers that are both worked out
      0.00, // a product of two numbers that are both worked out
     -0.34, // a product of two given numbers
     -0.59, // a sum of two given numbers
      0.99, // a last product of two numbers that are both worked out
     -2.28, // making 1 or 0
      0.83, // passing through the target itself
     -0.39, // passing the target at all
     -0.02, // each doubling of a result that is odd and no multiple of 5
      0.11, // a sum with a carry or a borrow
      0.00, // a given factor that is a multiple of 25
     -0.10, // each doubling of a product's distance from the target
      0.77, // once: each different given number
      0.13, // once: each different given factor of the target, other than 1
     -1.37, // once: each given 1
     -0.57, // once: each doubling of each given number
];

/// For each game, where medium and hard begin.
#[rustfmt::skip]
pub(super) const THRESHOLDS: &[(Game, [f64; 2])] = &[
    (Game::Countdown, [-2.310, 3.375]),
    (Game::TwentyFour, [0.303, 1.903]),
    (Game::Krypto, [-3.456, -0.921]),
    (Game::Make10, [-2.813, -1.128]),
    (Game::TinyZero, [1.346, 2.627]),
];
