//! Plain words: the scorer that a Rust programmer writes first, and the baseline for `icosasim score`.
//!
//! As a process: `plain-words data/tiles/pl.csv LIST` prints the number of words and their total score.

use std::collections::HashMap;
use std::error::Error;
use std::{env, fs};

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

#[allow(dead_code, reason = "the benchmark takes this file as a module")]
fn main() -> Result<(), Box<dyn Error>> {
    let [_, tiles, list] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: plain-words TILE_FILE LIST".into());
    };
    let counts = histogram(&fs::read_to_string(list)?, &points(&fs::read_to_string(tiles)?));
    let total: u64 = (0..).zip(&counts).map(|(score, words)| score * words).sum();
    println!("{} {total}", counts.iter().sum::<u64>());
    Ok(())
}
