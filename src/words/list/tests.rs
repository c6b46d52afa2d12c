//! The reader gives the same words whatever the encoding, the line ends and the boundaries of its reads.

use std::io::{self, Cursor, Read, Write};

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::{Account, ListReader, WordList};
use crate::input::Chunk;
use crate::{Diagnostic, Progress};

/// Gives a few bytes at a time, as a pipe may.
struct Trickle(Cursor<Vec<u8>>, usize);

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let most = buffer.len().min(self.1);
        self.0.read(&mut buffer[..most])
    }
}

/// The entries, and how many lines were skipped.
fn read(bytes: Vec<u8>, read_bytes: usize, chunk_bytes: usize) -> Result<(Vec<String>, u64), Diagnostic> {
    let list = WordList::new("list", Trickle(Cursor::new(bytes), read_bytes));
    let (mut reader, origin) = ListReader::open(list, Some("es"), &Progress::new())?;
    reader.text.chunk_bytes = chunk_bytes;
    let mut entries = Default::default();
    let (mut words, mut chunk, mut account) = (Vec::new(), Chunk::default(), Account::default());
    while reader.next(&origin, &mut chunk)? {
        let lines = origin.lines(&chunk, &mut entries, &mut account)?;
        for line in lines.text.split_terminator('\n') {
            lines.form.entry(line).map_or_else(|reason| account.skip(reason), |word| words.push(word.into()));
        }
    }
    Ok((words, account.skipped.iter().chain(&reader.account.skipped).sum()))
}

#[derive(Clone, Copy, Debug)]
enum Saved {
    Utf8,
    Utf8WithMark,
    Utf16Little,
    Utf16Big,
    Windows1252,
    Gzip,
}

impl Saved {
    const ALL: [Self; 6] =
        [Self::Utf8, Self::Utf8WithMark, Self::Utf16Little, Self::Utf16Big, Self::Windows1252, Self::Gzip];

    fn bytes(self, text: &str) -> Vec<u8> {
        let marked = format!("\u{feff}{text}");
        match self {
            Self::Utf8 => text.into(),
            Self::Utf8WithMark => marked.into(),
            Self::Utf16Little => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Self::Utf16Big => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            Self::Windows1252 => encoding_rs::WINDOWS_1252.encode(text).0.into(),
            Self::Gzip => {
                let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
                encoder.write_all(text.as_bytes()).unwrap();
                encoder.finish().unwrap()
            }
        }
    }
}

/// What stands above the list, and the pattern of its rows.
const LAYOUTS: [(&str, &str); 8] = [
    ("", "{}\n"),
    ("# comment\n\n", " {}\t\n\n"),
    ("A list of words\n\n", "{}\n"),
    ("", "12 {}\n"),
    ("", "{} is a thing, or not\n"),
    ("n;word\n", "1,5;{}\n"),
    ("note,word\n", "\"one\n\"\"two\"\",\n\",\"{}\"\n"),
    ("99\n", "{}/AB\n"),
];

fn words() -> impl Strategy<Value = Vec<String>> {
    let word = prop::collection::vec(select(vec!['a', 'b', 'z', 'Q', 'é', 'ñ', 'ü', 'ç']), 1..9);
    prop::collection::vec(word.prop_map(String::from_iter), 3..40)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..Default::default() })]

    #[test]
    fn every_way_of_saving_a_list_gives_its_words(
        words in words(),
        (above, row) in select(&LAYOUTS[..]),
        saved in select(&Saved::ALL[..]),
        line_end in select(vec!["\n", "\r\n", "\r"]),
        has_last_end: bool,
        read_bytes in 1..20_usize,
        chunk_bytes in 1..60_usize,
    ) {
        let text = words.iter().fold(above.to_owned(), |text, word| text + &row.replace("{}", word));
        let text = if has_last_end { &text } else { text.trim_end() };
        let skipped = (text.lines().count() - words.len()) as u64;
        let bytes = saved.bytes(&text.replace('\n', line_end));
        prop_assert_eq!(read(bytes, read_bytes, chunk_bytes).unwrap(), (words, skipped));
    }

    #[test]
    fn any_bytes_are_read_alike_in_any_chunks(
        bytes in prop::collection::vec(select(&b"aab \t\n\n\r,;\"#/1:[\xc3\xb1\xff"[..]), 0..120),
        read_bytes in 1..9_usize,
        chunk_bytes in 1..30_usize,
    ) {
        let outcome = |read_bytes, chunk_bytes| read(bytes.clone(), read_bytes, chunk_bytes);
        prop_assert_eq!(outcome(read_bytes, chunk_bytes), outcome(1 << 20, 1 << 20));
    }
}

/// Reads end at multiples of 32 KiB.
#[test]
fn a_first_accent_may_straddle_any_block() {
    for saved in [Saved::Utf8, Saved::Windows1252, Saved::Utf16Little] {
        for before in [32_768, 65_536, 98_304].into_iter().flat_map(|edge| edge - 4..=edge) {
            let text = "abc\n".repeat(before / 4) + &"a".repeat(before % 4) + "ñé\n";
            let (words, _) = read(saved.bytes(&text), 1 << 20, 1 << 16).unwrap();
            assert_eq!(words.last().map(String::as_str), text.lines().last(), "{saved:?} at {before}");
        }
    }
}
