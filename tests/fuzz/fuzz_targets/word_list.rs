//! Any bytes as a word list: no panic, every line accounted for, and the total of its rows spelled one by one.

#![no_main]

use std::io::Cursor;
use std::sync::LazyLock;

use icosasim::Progress;
use icosasim::report::Cell;
use icosasim::words::{ScoreOptions, TileSet, WordList, score};

static TILES: LazyLock<[TileSet; 4]> =
    LazyLock::new(|| ["es", "ca", "tr", "pl"].map(|code| TileSet::from_code(code).unwrap()));

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [choices, bytes @ ..] = data else { return };
    let choice = |shift: u8| usize::from(choices >> shift & 3);
    let tiles = &TILES[choice(0)];
    let mut list = WordList::new(["l", "l.csv", "l.dic", "l.json"][choice(2)], Cursor::new(bytes.to_vec()));
    if let Some(column) = [None, None, Some("2"), Some("word")][choice(4)] {
        list = list.column(column);
    }
    let mut options = ScoreOptions::default();
    options.top = usize::MAX;
    options.filter.unique = choice(6) > 1;
    let Ok(scores) = score([list], tiles, &options, None, &Progress::new()) else { return };

    let reading = &scores.readings()[0];
    assert_eq!(reading.words(), scores.words());
    let is_lines =
        !["JSON", "UTF-16", "program", "one line"].iter().any(|kind| reading.to_string().contains(kind));
    if is_lines && ![b"\x1f\x8b", b"PK", b"\xd0\xcf"].iter().any(|packed| bytes.starts_with(*packed)) {
        let text = String::from_utf8_lossy(bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes));
        let lines = text.replace("\r\n", "\n").replace('\r', "\n").lines().count();
        assert_eq!(reading.words() + reading.skipped(), lines as u64);
    }
    // Without repeats, `top` holds every word, and its scores come from the careful speller.
    let report = icosasim::analysis::score(&scores);
    let top = report.table("top").unwrap();
    let at = top.columns().iter().position(|&name| name == "score").unwrap();
    let total: i128 = top.rows().map(|row| if let Cell::Int(score) = row[at] { score } else { 0 }).sum();
    if top.rows().len() as u64 == scores.words() {
        assert_eq!(total, i128::from(scores.total_score()));
    }
});
