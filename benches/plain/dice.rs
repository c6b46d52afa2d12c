//! Plain dice: what a Rust programmer writes first, and the yardstick for every dice speed.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use rayon::prelude::*;

const CHUNK: u64 = 1 << 20;

/// How often each payout came up, indexed by a fifth of the payout.
pub(crate) fn simulate(throws: u64, seed: u64) -> [u64; 11] {
    let chunks = (0..throws.div_ceil(CHUNK)).into_par_iter().map(|chunk| {
        let mut random = Pcg64Mcg::seed_from_u64(seed.wrapping_add(chunk));
        let mut histogram = [0; 11];
        for _ in 0..CHUNK.min(throws - chunk * CHUNK) {
            let colours: (u32, u32) = (random.random_range(0..4), random.random_range(0..4));
            let numbers: (u32, u32) = (random.random_range(1..=5), random.random_range(1..=5));
            let mut payout = 0;
            if colours.0 == colours.1 && numbers.0 == numbers.1 {
                payout = 50;
            } else if colours.0 == colours.1 || numbers.0 == numbers.1 {
                payout = 10;
            }
            if (numbers.0 + numbers.1) % 2 == 1 {
                payout += 5;
            }
            histogram[payout / 5] += 1;
        }
        histogram
    });
    chunks.reduce(|| [0; 11], |a, b| std::array::from_fn(|bin| a[bin] + b[bin]))
}
