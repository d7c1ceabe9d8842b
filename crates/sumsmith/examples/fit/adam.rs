//! Gradient descent by Adam, with a step that falls to nothing.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::FOLDS;

/// How many examples make one step.
pub const BATCH: usize = 32;

pub struct Adam {
    pub epochs: usize,
    pub first_step: f64,
    /// What the square of a slope is taken to be, until some have been seen.
    pub first_scale: f64,
}

impl Adam {
    /// Improves `values` on the examples outside the fold `left_out`, and rounds them as they will be printed.
    /// `slopes` gives the slope of a batch's loss for each value.
    pub fn fit<E>(
        &self,
        mut values: Vec<f64>,
        examples: &[E],
        left_out: usize,
        mut slopes: impl FnMut(&[f64], &[&E]) -> Vec<f64>,
    ) -> Vec<f64> {
        let kept = examples.iter().enumerate().filter(|(place, _)| place % FOLDS != left_out);
        let mut examples: Vec<_> = kept.map(|(_, example)| example).collect();
        let (mut momentum, mut scale) = (vec![0.0; values.len()], vec![self.first_scale; values.len()]);
        let (mut random, mut done) = (ChaCha8Rng::seed_from_u64(0), 0);
        for _ in 0..self.epochs {
            examples.sort_by_cached_key(|_| random.next_u64());
            for batch in examples.chunks(BATCH) {
                done += batch.len();
                let step = self.first_step * (1.0 - done as f64 / (self.epochs * examples.len()) as f64);
                for (i, slope) in slopes(&values, batch).into_iter().enumerate() {
                    momentum[i] += 0.1 * (slope - momentum[i]);
                    scale[i] += 0.02 * (slope * slope - scale[i]);
                    values[i] -= step * momentum[i] / (scale[i].sqrt() + 1e-6);
                }
            }
        }
        values.into_iter().map(|value| (value * 100.0).round() / 100.0 + 0.0).collect()
    }
}
