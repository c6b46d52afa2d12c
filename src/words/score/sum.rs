//! What some bytes of a word add up to, in a form that adds in a few instructions.

use std::array;

use wide::{u8x16, u16x16};

use crate::words::tiles::{MAX_KINDS, Measure, Piece};
use crate::words::{Spelling, TileSet};

/// The kinds of tile that one vector counts.
pub(super) const LANES: usize = 16;
/// Up to this length no part of a [`Sum`] can overflow, since a byte adds at most one tile.
pub(super) const MAX_LINE_BYTES: usize = 63;
/// The words whose tiles can be added up in 16 bits.
pub(super) const BATCH_WORDS: usize = (1 << 16) / (MAX_LINE_BYTES + 1);

// The fields of `Sum::fields`, by their lowest bit. Doubt comes first, where no borrow can reach it.
const DOUBT: u32 = 0;
const LENGTH: u32 = 8;
const SCORE: u32 = 16;
const MISSING_LETTERS: u32 = 32;
const NON_LETTERS: u32 = 40;
const CAPITALS: u32 = 48;
const FOLDED_LETTERS: u32 = 56;

/// One tile of two letters adds half of this, since two such tiles might overlap, as in LLL.
const TOO_MUCH_DOUBT: u8 = 2;

/// The bits of a sum's fields, any of which sends its line to the careful speller.
#[derive(Clone, Copy)]
pub(super) struct Doubts(u64);

impl Doubts {
    pub(super) fn of(tiles: &TileSet) -> Self {
        // A letter may have a tile only beside another, as Catalan's Q has.
        let is_joined = |c: &char| tiles.spell(&c.to_string()).measure().has_missing_letter;
        let missing = if tiles.alphabet().iter().any(is_joined) { 0xFF << MISSING_LETTERS } else { 0 };
        Self(u64::from(!(TOO_MUCH_DOUBT - 1)) << DOUBT | missing)
    }
}

/// A byte for each kind of tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct TileCounts<const VECTORS: usize>([u8x16; VECTORS]);

impl<const VECTORS: usize> TileCounts<VECTORS> {
    const ZERO: Self = Self([u8x16::ZERO; VECTORS]);

    fn from_fn(count: impl Fn(usize) -> u8) -> Self {
        Self(array::from_fn(|vector| u8x16::new(array::from_fn(|lane| count(vector * LANES + lane)))))
    }

    pub(super) fn in_bag(tiles: &TileSet) -> Self {
        Self::from_fn(|kind| tiles.tiles().get(kind).map_or(0, |tile| tile.count))
    }

    /// How many of these tiles `bag` lacks.
    #[inline(always)]
    fn beyond(&self, bag: &Self) -> u8 {
        let lacking = (0..VECTORS).fold(u8x16::ZERO, |sum, at| sum + self.0[at].saturating_sub(bag.0[at]));
        lacking.to_array().into_iter().fold(0, u8::wrapping_add)
    }
}

/// All arithmetic wraps, so that an addend can take back what an earlier one gave.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Sum<const VECTORS: usize> {
    tiles: TileCounts<VECTORS>,
    fields: u64,
}

impl<const VECTORS: usize> Sum<VECTORS> {
    pub(super) const ZERO: Self = Self { tiles: TileCounts::ZERO, fields: 0 };
    pub(super) const DOUBTFUL: Self =
        Self { tiles: TileCounts::ZERO, fields: (TOO_MUCH_DOUBT as u64) << DOUBT };

    pub(super) fn of(spelling: &Spelling) -> Self {
        let mut tiles = [0; MAX_KINDS];
        let mut fields = u64::from(spelling.length()) << LENGTH | u64::from(spelling.score()) << SCORE;
        for &piece in spelling.pieces() {
            match piece {
                Piece::Tile(kind) => tiles[usize::from(kind)] += 1,
                Piece::Missing(_) => fields += 1 << MISSING_LETTERS,
                Piece::Other => fields += 1 << NON_LETTERS,
            }
        }
        Self { tiles: TileCounts::from_fn(|kind| tiles[kind]), fields }
    }

    #[inline(always)]
    pub(super) fn plus(&self, other: &Self) -> Self {
        let tiles = TileCounts(array::from_fn(|at| self.tiles.0[at] + other.tiles.0[at]));
        Self { tiles, fields: self.fields.wrapping_add(other.fields) }
    }

    pub(super) fn minus(&self, other: &Self) -> Self {
        let tiles = TileCounts(array::from_fn(|at| self.tiles.0[at] - other.tiles.0[at]));
        Self { tiles, fields: self.fields.wrapping_sub(other.fields) }
    }

    pub(super) fn with_case_of(self, c: char) -> Self {
        Self { fields: self.fields.wrapping_add(u64::from(c.is_uppercase()) << CAPITALS), ..self }
    }

    pub(super) fn with_folded(self, is_folded: bool) -> Self {
        Self { fields: self.fields.wrapping_add(u64::from(is_folded) << FOLDED_LETTERS), ..self }
    }

    /// Whether the word has a letter that is not laid as it stands.
    #[inline(always)]
    pub(super) fn has_other_letters(&self) -> bool {
        self.fields & (0xFF << MISSING_LETTERS | 0xFF << FOLDED_LETTERS) != 0
    }

    pub(super) fn with_some_doubt(self) -> Self {
        Self { fields: self.fields.wrapping_add(1 << DOUBT), ..self }
    }

    /// Whether the line with this sum is surely a word as it stands.
    #[inline(always)]
    pub(super) fn is_word(&self, doubts: Doubts) -> bool {
        self.fields & doubts.0 == 0 && self.fields & 0xFF << LENGTH != 0
    }

    #[inline(always)]
    pub(super) fn measure(&self, bag: &TileCounts<VECTORS>) -> Measure {
        let has = |lowest_bit: u32| self.fields & 0xFF << lowest_bit != 0;
        Measure {
            score: u32::from((self.fields >> SCORE) as u16),
            length: u32::from((self.fields >> LENGTH) as u8),
            blanks_needed: self.tiles.beyond(bag).into(),
            has_missing_letter: has(MISSING_LETTERS),
            has_non_letter: has(NON_LETTERS),
            has_capital: has(CAPITALS),
        }
    }
}

/// Counts the tiles of many words in narrow lanes, which are quick to add.
pub(super) struct RunningCounts<const VECTORS: usize> {
    counts: [u16x16; VECTORS],
    words: usize,
}

impl<const VECTORS: usize> RunningCounts<VECTORS> {
    pub(super) const EMPTY: Self = Self { counts: [u16x16::ZERO; VECTORS], words: 0 };

    /// Adds a word, and returns whether the next might overflow a lane.
    #[inline(always)]
    pub(super) fn add(&mut self, word: &Sum<VECTORS>) -> bool {
        self.counts = array::from_fn(|at| self.counts[at] + u16x16::from(word.tiles.0[at]));
        self.words += 1;
        self.words == BATCH_WORDS
    }

    /// Adds the counts to `totals`, starts again, and returns how many words they were of.
    #[inline(always)]
    pub(super) fn empty_into(&mut self, totals: &mut [u64; MAX_KINDS]) -> u64 {
        let Self { counts, words } = std::mem::replace(self, Self::EMPTY);
        let counts = counts.map(u16x16::to_array);
        totals.iter_mut().zip(counts.as_flattened()).for_each(|(total, &count)| *total += u64::from(count));
        words as u64
    }
}
