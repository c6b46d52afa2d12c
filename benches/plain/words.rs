//! Plain words: the scorer that a Rust programmer writes first, and the baseline for `icosasim score`.

use std::collections::HashMap;

use rayon::prelude::*;

/// Higher scores share the last bin.
const BINS: usize = 512;

/// The points of each tile of one letter.
pub(crate) fn points(tile_file: &str) -> HashMap<char, usize> {
    let row = |line: &str| {
        let mut cells = line.split(',');
        Some((cells.next()?.parse().ok()?, cells.next()?.parse().ok()?))
    };
    tile_file.lines().filter_map(row).collect()
}

pub(crate) fn histogram(text: &str, points: &HashMap<char, usize>) -> Vec<u64> {
    text.par_lines()
        .map(|word| word.to_uppercase().chars().filter_map(|letter| points.get(&letter)).sum::<usize>())
        .fold(
            || vec![0; BINS],
            |mut counts, score| {
                counts[score.min(BINS - 1)] += 1;
                counts
            },
        )
        .reduce(|| vec![0; BINS], |left, right| left.iter().zip(right).map(|(a, b)| a + b).collect())
}
