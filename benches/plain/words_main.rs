//! Plain words as a process, for `scripts/compare_words.py`: prints the number of words and their total score.

mod words;

use std::error::Error;
use std::{env, fs};

use words::{histogram, points};

fn main() -> Result<(), Box<dyn Error>> {
    let [_, tiles, list] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: plain-words TILE_FILE LIST".into());
    };
    let counts = histogram(&fs::read_to_string(list)?, &points(&fs::read_to_string(tiles)?));
    let total: u64 = (0..).zip(&counts).map(|(score, words)| score * words).sum();
    println!("{} {total}", counts.iter().sum::<u64>());
    Ok(())
}
