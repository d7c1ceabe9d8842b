//! Written by `examples/fit.rs`.

use super::Weights;

/// Fitted on whether TV contestants made the target.
#[rustfmt::skip]
pub(super) const USE_ANY: Weights = [
      0.32, // an addition
      1.78, // a subtraction
      0.40, // a multiplication
      0.50, // a division
     -0.66, // ending on a subtraction
     -0.48, // ending on a multiplication
      0.09, // ending on a division
      3.00, // a fraction or a negative result
      0.25, // multiplying or dividing by 1, or adding or taking 0
     -0.20, // equal operands
     -0.17, // each doubling of the larger number in a sum
      1.37, // each doubling of the smaller operand of a sum
      0.13, // each doubling of the largest number in a product
      0.69, // each doubling of the smaller factor
      0.02, // each doubling of the smaller operand of a last sum
      0.17, // each doubling of the smaller factor of a last product
     -2.08, // a factor that is a multiple of 10 or 25
      0.52, // passing through a multiple of 10 or 25
     -3.58, // a product from the times tables
      2.82, // each doubling past the target
     -1.41, // passing within 10 of the target
     -0.47, // passing through a factor of the target
     -1.09, // a sum of two numbers that are both worked out
      1.65, // a product of two numbers that are both worked out
     -1.15, // a product of two given numbers
     -1.34, // a sum of two given numbers
      1.91, // a last product of two numbers that are both worked out
      0.47, // making 1 or 0
      0.21, // passing through the target itself
     -0.31, // passing the target at all
      0.07, // each doubling of a result that is odd and no multiple of 5
      0.64, // a sum with a carry or a borrow
     -2.80, // a given factor that is a multiple of 25
      0.53, // each doubling of a product's distance from the target
];

/// Fitted on players' times in the 24 game.
#[rustfmt::skip]
pub(super) const USE_ALL: Weights = [
     -0.35, // an addition
     -0.70, // a subtraction
      0.88, // a multiplication
      1.52, // a division
      0.61, // ending on a subtraction
      0.04, // ending on a multiplication
      0.64, // ending on a division
      2.80, // a fraction or a negative result
     -2.04, // multiplying or dividing by 1, or adding or taking 0
     -2.00, // equal operands
      0.46, // each doubling of the larger number in a sum
      0.35, // each doubling of the smaller operand of a sum
      0.16, // each doubling of the largest number in a product
      1.16, // each doubling of the smaller factor
      0.44, // each doubling of the smaller operand of a last sum
      0.73, // each doubling of the smaller factor of a last product
      0.78, // a factor that is a multiple of 10 or 25
     -0.22, // passing through a multiple of 10 or 25
     -0.04, // a product from the times tables
     -0.85, // each doubling past the target
     -0.42, // passing within 10 of the target
     -1.32, // passing through a factor of the target
     -0.95, // a sum of two numbers that are both worked out
      0.00, // a product of two numbers that are both worked out
     -0.33, // a product of two given numbers
     -0.78, // a sum of two given numbers
      1.03, // a last product of two numbers that are both worked out
     -2.42, // making 1 or 0
      0.87, // passing through the target itself
     -0.43, // passing the target at all
     -0.03, // each doubling of a result that is odd and no multiple of 5
      0.40, // a sum with a carry or a borrow
      0.00, // a given factor that is a multiple of 25
     -0.36, // each doubling of a product's distance from the target
];

/// For each game, where medium and hard begin.
#[rustfmt::skip]
pub(super) const THRESHOLDS: [[f64; 2]; 5] = [
    [1.602, 5.728], // countdown
    [0.348, 2.477], // 24
    [-4.762, -0.816], // krypto
    [-4.535, -2.413], // make10
    [5.457, 6.984], // tinyzero
];
