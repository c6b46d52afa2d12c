//! Counts the letters that a list has and its tiles do not: those with no tile, and those laid as another.

use std::collections::{BTreeMap, BTreeSet};

use wide::u8x16;

use super::sum::MAX_LINE_BYTES;
use crate::words::tiles::{Piece, upper_case};
use crate::words::{Spelling, TileSet};

/// The characters that the pair table knows, which are all that a word of the fast path has.
const TABLE_CHARS: usize = 0x800;
const BLOCK: usize = MAX_LINE_BYTES + 1;

/// How often each character comes in words of the fast path, if it may be folded or have no tile.
pub(super) struct CharCounts {
    counts: Box<[u64; TABLE_CHARS]>,
    missing_ascii: Vec<u8>,
    /// The words of a batch end to end, since a loop over each would mispredict its end.
    joined: Vec<u8>,
}

impl CharCounts {
    pub(super) fn new(tiles: &TileSet) -> Self {
        let is_missing = |&byte: &u8| tiles.spell(&char::from(byte).to_string()).measure().has_missing_letter;
        let missing_ascii = (b'A'..=b'z').filter(is_missing).collect();
        Self { counts: Box::new([0; TABLE_CHARS]), missing_ascii, joined: Vec::new() }
    }

    /// Adds the words of `text` that have these starts and ends.
    #[inline(never)]
    pub(super) fn add(&mut self, text: &str, words: &[[u32; 2]]) {
        self.joined.clear();
        for &[start, end] in words {
            let (rest, length) =
                (&text.as_bytes()[start as usize..], self.joined.len() + (end - start) as usize);
            match rest.first_chunk::<BLOCK>() {
                Some(block) => self.joined.extend_from_slice(block),
                None => self.joined.extend_from_slice(rest),
            }
            self.joined.truncate(length);
        }
        for &letter in &self.missing_ascii {
            self.counts[usize::from(letter)] += memchr::memchr_iter(letter, &self.joined).count() as u64;
        }
        self.joined.resize(self.joined.len().next_multiple_of(BLOCK), 0);
        for (start, block) in (0..).step_by(BLOCK).zip(self.joined.as_chunks::<BLOCK>().0) {
            // The first of a character's two bytes is 0xC0 or more.
            let firsts = |bytes| u64::from(u8x16::new(bytes).saturating_sub(u8x16::splat(0x40)).to_bitmask());
            let mut firsts = block.as_chunks().0.iter().rfold(0, |all, &bytes| all << 16 | firsts(bytes));
            while firsts != 0 {
                let pair = &self.joined[start + firsts.trailing_zeros() as usize..][..2];
                self.counts[usize::from(pair[0] & 0x1F) << 6 | usize::from(pair[1] & 0x3F)] += 1;
                firsts &= firsts - 1;
            }
        }
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (char, u64)> {
        ('\0'..).zip(*self.counts).filter(|&(_, count)| count > 0)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct OtherLetters {
    /// How often each letter with no tile comes.
    pub(crate) missing: BTreeMap<char, u64>,
    /// For each kind of tile, how often it stands for another letter, and for which.
    pub(crate) folded: BTreeMap<u8, (u64, BTreeSet<char>)>,
}

impl OtherLetters {
    pub(super) fn add(&mut self, other: Self) {
        for (letter, count) in other.missing {
            *self.missing.entry(letter).or_default() += count;
        }
        for (kind, (count, letters)) in other.folded {
            let entry = self.folded.entry(kind).or_default();
            entry.0 += count;
            entry.1.extend(letters);
        }
    }

    /// The letters of a word that have no tile, `count` times.
    pub(super) fn add_missing(&mut self, word: &Spelling, count: u64, is_wanted: impl Fn(char) -> bool) {
        for &piece in word.pieces() {
            if let Piece::Missing(letter) = piece
                && is_wanted(letter)
            {
                *self.missing.entry(letter).or_default() += count;
            }
        }
    }

    /// One character, `count` times, if it is folded.
    pub(super) fn add_folded(&mut self, c: char, count: u64, tiles: &TileSet) {
        for kind in tiles.spell(&c.to_string()).kinds().filter(|_| tiles.folds(c)) {
            let entry = self.folded.entry(kind).or_default();
            entry.0 += count;
            entry.1.insert(upper_case(c).next().filter(|capital| !capital.is_ascii()).unwrap_or(c));
        }
    }
}
