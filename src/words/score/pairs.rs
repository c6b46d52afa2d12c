//! The fast way to spell a line: one look-up and one addition a byte.
//!
//! A table says what each byte adds to a word, given the byte before it. Two bytes are enough for the
//! Latin, Greek and Cyrillic letters, and for tiles such as CH, where H adds CH and takes back C. The
//! table is filled by asking the careful speller, and whatever two bytes cannot settle adds *doubt*,
//! which sends the line to that speller.

use std::collections::HashMap;

use unicode_normalization::char::canonical_combining_class;
use unicode_normalization::{IsNormalized, is_nfc_quick};

use crate::words::text::is_padding;
use crate::words::tiles::{Measure, Piece};
use crate::words::{Spelling, TileSet};

/// Up to this length no field of a [`Sum`] can overflow, since a byte adds at most one tile.
pub(super) const MAX_LINE_BYTES: usize = 63;

// The fields of `Sum::fields`, by their lowest bit. Doubt comes first, where no borrow can reach it.
const DOUBT: u32 = 0;
const LENGTH: u32 = 8;
const SCORE: u32 = 16;
const MISSING_LETTERS: u32 = 32;
const NON_LETTERS: u32 = 40;
const CAPITALS: u32 = 48;

/// One tile of two letters adds half of this: two might overlap, as in LLL.
const TOO_MUCH_DOUBT: u8 = 2;

/// What some bytes add up to. All arithmetic wraps, so that an addend can take back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Sum<const LANES: usize> {
    /// By kind.
    pub(super) tiles: [u8; LANES],
    fields: u64,
}

impl<const LANES: usize> Sum<LANES> {
    const ZERO: Self = Self { tiles: [0; LANES], fields: 0 };
    const DOUBTFUL: Self = Self { tiles: [0; LANES], fields: (TOO_MUCH_DOUBT as u64) << DOUBT };

    fn of(spelling: &Spelling) -> Self {
        let mut sum = Self::ZERO;
        sum.fields = u64::from(spelling.length()) << LENGTH | u64::from(spelling.score()) << SCORE;
        for &piece in spelling.pieces() {
            match piece {
                Piece::Tile(kind) => sum.tiles[usize::from(kind)] += 1,
                Piece::Missing(_) => sum.fields += 1 << MISSING_LETTERS,
                Piece::Other => sum.fields += 1 << NON_LETTERS,
            }
        }
        sum
    }

    #[inline(always)]
    fn plus(&self, other: &Self) -> Self {
        let tiles = std::array::from_fn(|kind| self.tiles[kind].wrapping_add(other.tiles[kind]));
        Self { tiles, fields: self.fields.wrapping_add(other.fields) }
    }

    #[inline(always)]
    fn minus(&self, other: &Self) -> Self {
        let tiles = std::array::from_fn(|kind| self.tiles[kind].wrapping_sub(other.tiles[kind]));
        Self { tiles, fields: self.fields.wrapping_sub(other.fields) }
    }

    fn with_capital(self, c: char) -> Self {
        Self { fields: self.fields.wrapping_add(u64::from(c.is_uppercase()) << CAPITALS), ..self }
    }

    #[inline(always)]
    fn field(&self, lowest_bit: u32) -> u8 {
        (self.fields >> lowest_bit) as u8
    }
}

pub(super) struct PairTable<const LANES: usize> {
    /// By the two bytes as a little-endian number: where their addend is.
    indexes: Box<[u8; 1 << 16]>,
    addends: Box<[Sum<LANES>; 256]>,
    /// How many of each kind the bag has.
    bag: [u8; LANES],
}

impl<const LANES: usize> PairTable<LANES> {
    pub(super) fn new(tiles: &TileSet) -> Self {
        let bag = std::array::from_fn(|kind| tiles.tiles().get(kind).map_or(0, |tile| tile.count));
        let table = Self { indexes: Box::new([0; 1 << 16]), addends: Box::new([Sum::DOUBTFUL; 256]), bag };
        let mut builder = Builder::new(tiles, table);
        builder.add_characters();
        builder.add_ascii_pairs();
        builder.table
    }

    /// Calls `visit` with the place and the sum of each line. `text` ends with a line end.
    #[inline(always)]
    pub(super) fn for_each_line(
        &self,
        text: &str,
        mut visit: impl FnMut(std::ops::Range<usize>, &Sum<LANES>),
    ) {
        let (mut sum, mut start, mut previous) = (Sum::ZERO, 0, b'\n');
        for (at, byte) in text.bytes().enumerate() {
            let index = self.indexes[usize::from(u16::from_le_bytes([previous, byte]))];
            sum = sum.plus(&self.addends[usize::from(index)]);
            previous = byte;
            if byte == b'\n' {
                visit(start..at, &sum);
                (sum, start) = (Sum::ZERO, at + 1);
            }
        }
    }

    /// The measure of a line of so many bytes, if it is surely a word as it stands.
    #[inline(always)]
    pub(super) fn measure(&self, sum: &Sum<LANES>, bytes: usize) -> Option<Measure> {
        if bytes > MAX_LINE_BYTES || sum.field(DOUBT) >= TOO_MUCH_DOUBT || sum.field(LENGTH) == 0 {
            return None;
        }
        let lacking = sum.tiles.iter().zip(&self.bag).map(|(used, held)| used.saturating_sub(*held));
        Some(Measure {
            score: u32::from((sum.fields >> SCORE) as u16),
            length: sum.field(LENGTH).into(),
            blanks_needed: lacking.fold(0, u8::wrapping_add).into(),
            has_missing_letter: sum.field(MISSING_LETTERS) > 0,
            has_non_letter: sum.field(NON_LETTERS) > 0,
            has_capital: sum.field(CAPITALS) > 0,
        })
    }
}

/// Fills a table that starts with every pair doubtful.
struct Builder<'a, const LANES: usize> {
    tiles: &'a TileSet,
    spelling: Spelling<'a>,
    table: PairTable<LANES>,
    known: HashMap<Sum<LANES>, u8, foldhash::fast::RandomState>,
    /// The letters of the tiles that have several.
    joining: Vec<char>,
    /// The characters of the other spellings that have several.
    spelled_apart: Vec<char>,
}

impl<'a, const LANES: usize> Builder<'a, LANES> {
    fn new(tiles: &'a TileSet, table: PairTable<LANES>) -> Self {
        let of_several = |text: &'a str| text.chars().filter(move |_| text.chars().nth(1).is_some());
        Self {
            tiles,
            spelling: tiles.spell(""),
            table,
            known: [(Sum::DOUBTFUL, 0)].into_iter().collect(),
            joining: tiles.tiles().iter().flat_map(|tile| of_several(&tile.name)).collect(),
            spelled_apart: tiles.other_spellings().flat_map(of_several).collect(),
        }
    }

    /// Where `addend` is. Once the table is full, new addends are doubtful.
    fn index(&mut self, addend: Sum<LANES>) -> u8 {
        if let Some(&index) = self.known.get(&addend) {
            return index;
        }
        let Ok(index) = u8::try_from(self.known.len()) else { return 0 };
        self.known.insert(addend, index);
        self.table.addends[usize::from(index)] = addend;
        index
    }

    fn set(&mut self, pair: [u8; 2], addend: Sum<LANES>) {
        self.table.indexes[usize::from(u16::from_le_bytes(pair))] = self.index(addend);
    }

    fn set_after_any(&mut self, byte: u8, addend: Sum<LANES>) {
        let index = self.index(addend);
        self.table.indexes[usize::from(byte) << 8..][..256].fill(index);
    }

    fn add_characters(&mut self) {
        for c in '\0'..'\u{800}' {
            let addend = self.addend(c).unwrap_or(Sum::DOUBTFUL);
            match *c.encode_utf8(&mut [0; 4]).as_bytes() {
                [first, second] => self.set([first, second], addend),
                _ => self.set_after_any(c as u8, addend),
            }
        }
        for first_of_two in 0xC2..=0xDF {
            self.set_after_any(first_of_two, Sum::ZERO);
        }
        self.set_after_any(b'\n', Sum::ZERO);
        self.set(*b"\n ", Sum::DOUBTFUL);
        self.set(*b" \n", Sum::DOUBTFUL);
    }

    /// What `c` adds, unless that depends on more than the ASCII character before it.
    fn addend(&mut self, c: char) -> Option<Sum<LANES>> {
        let composes =
            canonical_combining_class(c) != 0 || is_nfc_quick([c].into_iter()) != IsNormalized::Yes;
        if composes || c == '#' || (is_padding(c) && c != ' ') {
            return None;
        }
        self.spelling.respell(c.encode_utf8(&mut [0; 4]));
        let folded = self.spelling.folded();
        let letters = folded.chars().count();
        let may_join = folded.contains(self.joining.as_slice()) || self.spelled_apart.contains(&c);
        let is_settled = if c.is_ascii() { letters == 1 } else { (1..=2).contains(&letters) && !may_join };
        is_settled.then(|| Sum::of(&self.spelling).with_capital(c))
    }

    /// The pairs that start a tile or a spelling of several characters.
    fn add_ascii_pairs(&mut self) {
        let mut joining = Vec::new();
        for c in ' '..='\u{7f}' {
            if self.addend(c).is_some() && self.spelling.folded().contains(self.joining.as_slice()) {
                joining.push((c, self.spelling.folded().to_owned()));
            }
        }
        for (first, start) in &joining {
            for (second, end) in &joining {
                self.add_joined(*first, *second, &format!("{start}{end}"));
            }
        }
        for spelling in self.tiles.other_spellings() {
            if let [first @ ..0x80, second @ ..0x80, ..] = *spelling.as_bytes() {
                self.set([first, second], Sum::DOUBTFUL);
            }
        }
    }

    fn add_joined(&mut self, first: char, second: char, folded: &str) {
        let pair = [first as u8, second as u8];
        let names = self.tiles.tiles().iter().map(|tile| &tile.name);
        match names.filter(|name| name.starts_with(folded)).map(String::len).max() {
            Some(longest) if longest > folded.len() => self.set(pair, Sum::DOUBTFUL),
            Some(_) => {
                let taken_back = Sum::of(&self.tiles.spell(&first.to_string()));
                let mut addend = Sum::of(&self.tiles.spell(&format!("{first}{second}"))).minus(&taken_back);
                addend.fields = addend.fields.wrapping_add(1 << DOUBT);
                self.set(pair, addend.with_capital(second));
            }
            None => {}
        }
    }
}
