//! Written by `examples/fit`, from the workings of TV contestants.

#![allow(clippy::approx_constant, reason = "they are measurements")]

pub(super) const UNITS: usize = 6;

/// What each unit adds to a score, where it is above 0.
#[rustfmt::skip]
pub(super) const OF_UNIT: [f32; UNITS] = [-0.35, -0.79,  0.75, -0.61, -0.45,  0.62];

/// What each cue adds to each unit.
#[rustfmt::skip]
pub(super) static OF_CUE: [[f32; UNITS]; 121] = [
    [-0.08, -0.23,  0.51, -0.21, -0.11,  0.27], // a sum, worked last
    [ 0.16,  0.82, -0.11, -0.15,  0.10,  0.26], // a sum that leads to the last run by the largest terms
    [ 0.18, -0.25, -0.03,  0.48,  0.13, -0.42], // any other sum
    [ 0.07,  0.10,  0.60, -0.02,  0.07,  0.07], // a product, worked last
    [-0.24,  0.11, -0.03,  0.16, -0.10,  0.21], // a product that leads to the last run by the largest terms
    [ 0.25, -0.32,  0.00, -0.07,  0.06, -0.04], // any other product
    [ 0.26, -0.23, -0.48,  0.40,  0.31,  0.05], // each run around it
    [-0.15,  0.17, -0.37,  0.30, -0.28, -0.33], // its distance from the target
    [ 0.27, -0.11,  0.21,  0.03,  0.41,  0.44], // it passes the target
    [ 0.11,  0.15,  0.24, -0.39, -0.15,  0.12], // it is a factor of the target
    [ 0.11,  0.06,  0.00,  0.06,  0.07, -0.02], // it is subtracted
    [ 0.38,  0.07,  0.00,  0.15,  0.43, -0.48], // it is a divisor
    [ 0.53,  0.64, -0.23,  0.25,  0.50, -0.45], // the size of what it is multiplied by
    [-0.35, -0.88,  0.07, -0.03, -0.39, -0.17], // it is multiplied by a multiple of 25
    [-0.44, -1.36, -0.16, -0.76, -0.42, -0.03], // it is multiplied by 10
    [ 0.85,  1.41, -0.28,  0.62,  1.11,  0.06], // a sum's distance from its largest term
    [ 0.41,  0.12, -0.25,  0.54,  0.39, -0.26], // a sum is below its largest term
    [ 0.49,  0.02, -0.13,  0.36,  0.39, -0.48], // a sum both adds and subtracts
    [ 0.03, -0.48,  0.43, -0.26, -0.06, -0.38], // how much of a sum's other terms cancels
    [ 0.04, -0.42,  0.02,  0.13,  0.02, -0.27], // a product's distance from the target, in eighths of its largest factor
    [-0.68,  0.00,  0.55, -0.74, -0.70,  0.56], // a product is within its largest factor of the target
    [ 0.27, -0.07,  0.52, -0.01,  0.37, -0.19], // a product is within half its largest factor of the target
    [ 0.03,  0.06,  0.25,  0.25,  0.01,  0.02], // a product is within 10 of the target
    [-0.11, -0.56,  1.00,  0.60, -0.47,  0.15], // a product's largest factor is the largest tile
    [-0.10, -0.36, -1.43,  0.04, -0.08, -0.13], // the solution: each tile more than it needs
    [-0.03, -0.43, -0.51, -0.53, -0.10, -0.21], // the solution: each tile
    [-0.18, -0.43, -0.07, -0.59, -0.36, -0.31], // the solution: each large tile
    [-0.16, -0.05,  0.21, -0.20, -0.38,  0.52], // the solution: it ends on a sum
    [ 0.25, -0.14, -0.62, -0.54,  0.03, -0.08], // the round: each large tile
    [-0.18, -0.19, -0.13, -0.04, -0.17, -0.04], // the round: the size of the target
    [ 0.26, -0.07,  0.23, -0.32,  0.30,  0.21], // the result: each
    [ 0.60,  0.14,  0.04, -0.14,  0.62,  0.13], // the result: its size
    [-0.99,  0.00,  0.00, -0.04, -1.01,  0.00], // the result: is 1
    [ 0.18, -0.09,  0.00, -0.53,  0.05,  0.00], // the result: is 2
    [-0.52, -1.35,  0.00, -0.20, -0.44,  0.00], // the result: is 10 at most
    [-0.05,  0.09,  0.17,  0.63, -0.05,  0.12], // the result: is a multiple of 5
    [-0.24, -0.10,  0.00,  0.47, -0.17, -0.57], // the result: is a multiple of 10
    [-0.20, -0.40,  0.05,  0.07, -0.10,  0.00], // the result: is a multiple of 25
    [-0.04, -1.70, -0.85, -0.48,  0.07,  0.01], // the result: is a multiple of 100
    [ 0.17, -0.12,  0.12, -0.29,  0.25,  0.17], // the result: is worked out
    [ 0.67,  0.34, -0.49, -0.11,  0.62, -0.62], // the result: each of its tiles
    [ 0.17,  0.04,  0.39,  0.10,  0.19,  0.48], // the result: has a large tile in it
    [ 0.00,  0.00,  0.00,  0.00,  0.00,  0.00], // the result: is a large tile
    [ 0.04,  0.23,  0.16, -0.01,  0.17,  0.15], // the largest term added: each
    [-0.46, -0.45,  0.12, -0.25, -0.42,  0.23], // the largest term added: its size
    [ 0.12,  0.00,  0.00,  0.00,  0.15,  0.00], // the largest term added: is 1
    [-0.04,  0.00,  0.00,  0.00, -0.01,  0.00], // the largest term added: is 2
    [ 0.27,  0.18,  0.00, -0.13,  0.36,  0.00], // the largest term added: is 10 at most
    [ 0.15,  0.03,  0.31,  0.39,  0.13,  0.17], // the largest term added: is a multiple of 5
    [-0.24, -0.16,  0.43,  0.02, -0.31,  0.33], // the largest term added: is a multiple of 10
    [ 0.57, -0.19,  0.70,  0.71,  0.60,  0.78], // the largest term added: is a multiple of 25
    [-0.22, -0.55,  0.07,  0.32, -0.23,  0.37], // the largest term added: is a multiple of 100
    [ 0.10,  0.45, -0.26, -0.09,  0.18, -0.49], // the largest term added: is worked out
    [ 0.58,  0.58, -0.79,  0.01,  0.73, -0.61], // the largest term added: each of its tiles
    [-0.28, -0.45,  0.24,  0.27, -0.42,  0.40], // the largest term added: has a large tile in it
    [-0.04,  0.09,  0.59,  0.28, -0.04,  0.87], // the largest term added: is a large tile
    [ 0.18,  0.18,  0.05, -0.30,  0.22, -0.41], // another term added: each
    [ 0.43,  0.50, -0.21, -0.35,  0.49, -0.34], // another term added: its size
    [-0.05, -0.33,  0.21, -0.08, -0.03,  0.30], // another term added: is 1
    [ 0.18, -0.32,  0.41,  0.31,  0.10,  0.11], // another term added: is 2
    [ 0.19,  0.09,  0.31, -0.08,  0.37, -0.79], // another term added: is 10 at most
    [ 0.13, -0.09,  0.01, -0.02,  0.05,  0.12], // another term added: is a multiple of 5
    [ 0.01, -0.02,  0.13,  0.35, -0.04, -0.02], // another term added: is a multiple of 10
    [ 0.09, -0.42,  0.07,  0.15,  0.15,  0.55], // another term added: is a multiple of 25
    [ 0.26,  0.32, -0.20,  0.18,  0.30, -0.03], // another term added: is a multiple of 100
    [-0.05, -0.27, -0.25,  0.32, -0.05,  0.28], // another term added: is worked out
    [ 0.12, -0.21, -0.25,  0.20,  0.17,  0.06], // another term added: each of its tiles
    [ 0.27,  0.22, -0.09,  0.00,  0.30,  0.08], // another term added: has a large tile in it
    [ 0.30, -0.07,  0.07, -0.23,  0.32,  0.58], // another term added: is a large tile
    [ 0.37,  0.16,  0.00,  0.25,  0.37, -0.54], // a term subtracted: each
    [ 0.56,  0.62,  0.06,  0.45,  0.53, -0.40], // a term subtracted: its size
    [-0.02, -0.13,  0.10, -0.73,  0.02, -0.05], // a term subtracted: is 1
    [ 0.20,  0.02, -0.50, -0.36,  0.13,  0.24], // a term subtracted: is 2
    [ 0.03, -0.24,  0.09,  0.44,  0.07, -0.71], // a term subtracted: is 10 at most
    [ 0.12, -0.27,  0.03, -0.05,  0.05,  0.32], // a term subtracted: is a multiple of 5
    [ 0.04, -0.07, -0.12, -0.19,  0.04, -0.54], // a term subtracted: is a multiple of 10
    [-0.10, -0.07,  0.26, -0.77, -0.09,  0.05], // a term subtracted: is a multiple of 25
    [-0.34, -0.46,  0.21,  0.09, -0.41,  0.09], // a term subtracted: is a multiple of 100
    [ 0.10, -0.20, -0.72,  0.33,  0.04,  0.66], // a term subtracted: is worked out
    [-0.12, -0.16, -0.17, -0.07, -0.11,  0.47], // a term subtracted: each of its tiles
    [ 0.16,  0.21,  0.20, -0.41,  0.20, -0.74], // a term subtracted: has a large tile in it
    [ 0.28,  0.30,  0.29, -0.50,  0.33, -0.35], // a term subtracted: is a large tile
    [ 0.20, -0.24,  0.32, -0.09,  0.12,  0.10], // the largest factor: each
    [ 0.57, -0.04, -0.07,  0.18,  0.41,  0.17], // the largest factor: its size
    [ 0.00,  0.00,  0.00,  0.00,  0.00,  0.00], // the largest factor: is 1
    [ 0.47,  0.00,  0.00, -0.01,  0.57,  0.00], // the largest factor: is 2
    [-0.24,  0.03, -0.19, -0.06, -0.07, -0.03], // the largest factor: is 10 at most
    [-0.07, -0.17, -0.02,  0.10, -0.22,  0.21], // the largest factor: is a multiple of 5
    [-0.25, -0.43,  0.25,  0.27, -0.32, -0.10], // the largest factor: is a multiple of 10
    [-0.20,  0.27, -0.24,  0.13, -0.26, -0.02], // the largest factor: is a multiple of 25
    [ 0.14,  0.73, -0.05,  0.62, -0.23,  0.75], // the largest factor: is a multiple of 100
    [ 0.33,  0.07,  0.19,  0.00,  0.53,  0.17], // the largest factor: is worked out
    [-0.30, -0.42,  0.74, -0.05, -0.34, -0.18], // the largest factor: each of its tiles
    [ 0.43, -0.13, -0.42,  0.08,  0.27,  0.17], // the largest factor: has a large tile in it
    [-0.05,  0.45,  0.27,  0.16, -0.30,  0.10], // the largest factor: is a large tile
    [ 0.74,  0.82, -0.07, -0.19,  0.94, -0.13], // another factor: each
    [ 1.10,  0.71, -0.22, -0.07,  1.18, -0.17], // another factor: its size
    [ 0.00,  0.00,  0.00,  0.00,  0.00,  0.00], // another factor: is 1
    [-0.20, -0.26,  0.10,  0.35, -0.17, -0.02], // another factor: is 2
    [ 0.48,  0.18,  0.18, -0.29,  0.58, -0.36], // another factor: is 10 at most
    [ 0.03,  0.08,  0.53, -0.40, -0.03, -0.22], // another factor: is a multiple of 5
    [-0.43, -0.37,  0.49, -0.03, -0.51, -0.55], // another factor: is a multiple of 10
    [-0.19, -0.20,  0.85,  0.05, -0.22,  0.16], // another factor: is a multiple of 25
    [-0.09, -0.35,  0.03,  0.00, -0.12,  0.00], // another factor: is a multiple of 100
    [-0.36,  0.15, -0.17,  0.36, -0.41,  0.29], // another factor: is worked out
    [ 0.59,  0.82, -0.47,  0.16,  0.67,  0.04], // another factor: each of its tiles
    [ 0.55,  0.31,  0.54,  0.14,  0.64, -0.10], // another factor: has a large tile in it
    [ 0.11,  0.18,  0.77,  0.06,  0.11, -0.03], // another factor: is a large tile
    [ 0.92,  0.64, -1.19,  0.23,  0.84, -0.68], // a divisor: each
    [ 0.74,  0.57, -0.77,  0.09,  0.51, -0.45], // a divisor: its size
    [ 0.00,  0.00,  0.00,  0.00,  0.00,  0.00], // a divisor: is 1
    [-0.15, -0.77, -0.30,  0.19, -0.12, -0.18], // a divisor: is 2
    [ 0.89,  0.97, -0.99,  0.32,  1.04, -0.61], // a divisor: is 10 at most
    [ 0.14,  0.18, -0.19, -0.22, -0.08, -0.10], // a divisor: is a multiple of 5
    [ 0.11, -0.40,  0.15,  0.15, -0.10, -0.01], // a divisor: is a multiple of 10
    [ 0.01, -0.22, -0.19,  0.01, -0.29, -0.08], // a divisor: is a multiple of 25
    [ 0.05,  0.03,  0.00,  0.00,  0.31,  0.00], // a divisor: is a multiple of 100
    [ 0.37, -0.05,  0.06,  0.17,  0.20,  0.00], // a divisor: is worked out
    [ 0.38,  0.20, -0.38,  0.06,  0.31, -0.26], // a divisor: each of its tiles
    [ 0.03, -0.22, -0.19,  0.01, -0.26, -0.08], // a divisor: has a large tile in it
    [-0.35, -0.26, -0.19,  0.01, -0.46, -0.08], // a divisor: is a large tile
];
