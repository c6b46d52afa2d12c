//! The word rules, written for clarity. The scorer's tables are built from them and tested against them.

use std::ops::RangeInclusive;

use super::{MAX_KINDS, TileSet, composed, is_letter};

/// A word takes two tiles at least, and the board is fifteen squares wide.
pub(crate) const PLAYABLE_LENGTHS: RangeInclusive<u32> = 2..=15;

/// One step of a spelled word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Piece {
    /// A tile of this kind.
    Tile(u8),
    /// A letter that the set has no tile for.
    Missing(char),
    /// Anything that is not a letter.
    Other,
}

/// What the statistics and the filters need to know of a word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Measure {
    pub(crate) score: u32,
    pub(crate) length: u32,
    pub(crate) blanks_needed: u32,
    pub(crate) has_missing_letter: bool,
    pub(crate) has_non_letter: bool,
    pub(crate) has_capital: bool,
}

impl Measure {
    #[inline]
    pub(crate) fn is_playable(&self, blanks: u8) -> bool {
        self.is_in_bag(blanks) && PLAYABLE_LENGTHS.contains(&self.length)
    }

    /// Whether the bag can spell it, whatever its length.
    #[inline(always)]
    pub(crate) fn is_in_bag(&self, blanks: u8) -> bool {
        // Without short circuits, since a branch on each word would be hard to predict.
        !(self.has_missing_letter | self.has_non_letter) & (self.blanks_needed <= u32::from(blanks))
    }
}

/// A word laid out in tiles.
///
/// ```
/// use icosasim::words::TileSet;
///
/// let spanish = TileSet::from_code("es").unwrap();
/// let word = spanish.spell("chocho");
/// assert_eq!((word.score(), word.length(), word.blanks_needed()), (12, 4, 1));
/// assert_eq!(word.tiles().next(), Some(("CH".to_owned(), Some(5))));
/// ```
#[derive(Clone, Debug)]
pub struct Spelling<'a> {
    set: &'a TileSet,
    folded: String,
    pieces: Vec<Piece>,
    measure: Measure,
}

impl TileSet {
    /// Lays out `word` in tiles. Case does not matter, and what is not a letter scores nothing.
    pub fn spell(&self, word: &str) -> Spelling<'_> {
        let mut spelling =
            Spelling { set: self, folded: String::new(), pieces: Vec::new(), measure: Measure::default() };
        spelling.respell(&composed(word));
        spelling
    }

    /// The piece that `folded` starts with, the longest tile first, and its length in bytes.
    fn first_piece(&self, folded: &str) -> Option<(Piece, usize)> {
        let first = folded.chars().next()?;
        let from = self.by_initial.partition_point(|&(initial, _)| initial < first);
        let tile = self.by_initial[from..]
            .iter()
            .take_while(|&&(initial, _)| initial == first)
            .map(|&(_, kind)| (kind, &self.tile(kind).name))
            .find(|(_, name)| name.len() == first.len_utf8() || folded.starts_with(*name));
        Some(match tile {
            Some((kind, name)) => (Piece::Tile(kind), name.len()),
            None if is_letter(first) => (Piece::Missing(first), first.len_utf8()),
            None => (Piece::Other, first.len_utf8()),
        })
    }
}

impl Spelling<'_> {
    /// Spells another word, which is in NFC, in the same memory.
    pub(crate) fn respell(&mut self, word: &str) {
        self.folded.clear();
        self.set.fold_into(word, &mut self.folded);
        self.pieces.clear();
        let mut rest = self.folded.as_str();
        while let Some((piece, bytes)) = self.set.first_piece(rest) {
            self.pieces.push(piece);
            rest = &rest[bytes..];
        }
        self.measure = Measure { has_capital: word.contains(char::is_uppercase), ..self.add_up() };
    }

    fn add_up(&self) -> Measure {
        let mut measure = Measure::default();
        let mut used = [0_u32; MAX_KINDS];
        for &piece in &self.pieces {
            measure.length += u32::from(piece != Piece::Other);
            match piece {
                Piece::Tile(kind) => {
                    let (tile, used) = (self.set.tile(kind), &mut used[usize::from(kind)]);
                    *used += 1;
                    measure.score = measure.score.saturating_add(tile.points.into());
                    measure.blanks_needed += u32::from(*used > tile.count.into());
                }
                Piece::Missing(_) => measure.has_missing_letter = true,
                Piece::Other => measure.has_non_letter = true,
            }
        }
        measure
    }

    /// The word as it reads on the tiles.
    pub(crate) fn folded(&self) -> &str {
        &self.folded
    }

    pub(crate) fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// The kind of each tile, in order.
    pub(crate) fn kinds(&self) -> impl Iterator<Item = u8> {
        self.pieces.iter().filter_map(|&piece| if let Piece::Tile(kind) = piece { Some(kind) } else { None })
    }

    pub(crate) fn measure(&self) -> Measure {
        self.measure
    }

    /// The sum of the tiles' points.
    pub fn score(&self) -> u32 {
        self.measure.score
    }

    /// The number of tiles. A letter with no tile counts as one.
    pub fn length(&self) -> u32 {
        self.measure.length
    }

    /// How many more tiles the word takes than the bag has of their kinds.
    pub fn blanks_needed(&self) -> u32 {
        self.measure.blanks_needed
    }

    /// Whether the word needs more blanks than the bag has.
    pub(crate) fn is_beyond_bag(&self) -> bool {
        self.blanks_needed() > u32::from(self.set.blank().count)
    }

    /// Whether the word is letters only, 2 to 15 tiles long, and within the bag and its blanks.
    pub fn is_playable(&self) -> bool {
        self.measure.is_playable(self.set.blank().count)
    }

    /// Each tile with its points, and each letter that has no tile with `None`.
    pub fn tiles(&self) -> impl Iterator<Item = (String, Option<u32>)> {
        self.pieces.iter().filter_map(|&piece| match piece {
            Piece::Tile(kind) => {
                let tile = self.set.tile(kind);
                Some((tile.name.clone(), Some(tile.points.into())))
            }
            Piece::Missing(letter) => Some((letter.to_string(), None)),
            Piece::Other => None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_that_scorers_commonly_get_wrong() {
        // Tiles, word, length, score, blanks needed, playable.
        for (code, word, length, score, blanks, playable) in [
            ("en", "Código", 6, 10, 0, true),
            ("en", "Question?", 8, 17, 0, false),
            ("en", "wiNNeR", 6, 9, 0, true),
            ("en", "pizzazz", 7, 45, 3, false),
            ("en", "a", 1, 1, 0, false),
            ("en", "uncopyrightable", 15, 28, 0, true),
            ("en", "uncopyrightables", 16, 29, 0, false),
            ("en", "Ĳssel", 6, 13, 0, true),
            ("en", "ﬁn", 3, 6, 0, true),
            ("es", "chocho", 4, 12, 1, true),
            ("es", "perro", 4, 13, 0, true),
            ("es", "baño", 4, 13, 0, true),
            ("es", "can\u{303}o\u{301}n", 5, 14, 0, true),
            ("es", "kilo", 4, 3, 0, false),
            ("es", "lll", 2, 9, 0, true),
            ("es", "c-h", 2, 7, 0, false),
            ("ca", "any", 2, 11, 0, true),
            ("ca", "col·legi", 6, 18, 0, true),
            ("ca", "col.legi", 6, 18, 0, true),
            ("ca", "COL-LEGI", 6, 18, 0, true),
            ("ca", "coŀlegi", 6, 18, 0, true),
            ("ca", "aqüífer", 6, 16, 0, true),
            ("de", "Straße", 7, 7, 0, true),
            ("de", "Käfig", 5, 17, 0, true),
            ("fr", "cœur", 5, 7, 0, true),
            ("pl", "żółw", 4, 14, 0, true),
            ("pt", "coração", 7, 10, 0, true),
            ("sv", "müsli", 5, 5, 1, true),
            ("sv", "wæq", 3, 0, 3, false),
            ("tr", "İzin", 4, 7, 0, true),
            ("tr", "Ispanak", 7, 13, 0, true),
            ("tr", "ıspanak", 7, 13, 0, true),
            ("ru", "ёжик", 4, 11, 0, true),
            ("ru", "за\u{301}йка", 5, 13, 0, true),
        ] {
            let set = TileSet::from_code(code).unwrap();
            let got = set.spell(word);
            let got = (got.length(), got.score(), got.blanks_needed(), got.is_playable());
            assert_eq!(got, (length, score, blanks, playable), "{word} in {code}");
        }
    }

    #[test]
    fn a_set_may_give_a_ligature_a_tile_of_its_own() {
        let set = TileSet::from_csv("own", "tile,points,count\nS,1,4\nß,7,1\n").unwrap();
        assert_eq!(["ss", "ß", "ẞ"].map(|word| set.spell(word).score()), [2, 7, 7]);
    }
}
