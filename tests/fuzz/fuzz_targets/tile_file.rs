//! Any tile file and a word after a NUL: no panic, and the fast scorer agrees with the careful speller.

#![no_main]

use std::io::Cursor;

use icosasim::Progress;
use icosasim::words::{Filter, RackOdds, ScoreOptions, TileSet, WordList, score};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let mut parts = data.splitn(2, |&byte| byte == 0);
    let Ok(tiles) = TileSet::from_csv("tiles", parts.next().unwrap_or_default()) else { return };
    let word = String::from_utf8_lossy(parts.next().unwrap_or_default());
    let word = word.replace(|c: char| c.is_control() || "\"\\".contains(c), "");
    // As JSON, so that no layout is detected in the word.
    let list = || [WordList::new("list", Cursor::new(format!("[\"{word}\"]")))];

    if let Ok(scores) = score(list(), &tiles, &ScoreOptions::default(), None, &Progress::new()) {
        assert_eq!(scores.total_score(), u64::from(tiles.spell(&word).score()));
    }
    if let Ok(odds) = RackOdds::of(list(), &tiles, &Filter::default(), None, &Progress::new()) {
        assert!(odds.bingo_draws() <= odds.possible_draws());
        icosasim::analysis::racks(&odds, &odds.simulate(3, 0, &Progress::new()).unwrap());
    }
});
