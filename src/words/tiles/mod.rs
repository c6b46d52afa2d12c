//! Tile sets: which tiles a bag holds, and how words are spelled with them.

mod file;
mod fold;
mod spelling;

pub(crate) use file::MAX_TILES;
pub(crate) use fold::{composed, is_letter, upper_case};
pub use spelling::Spelling;
pub(crate) use spelling::{Measure, PLAYABLE_LENGTHS, Piece};

use std::cmp::Reverse;

use encoding_rs::{ISO_8859_2, ISO_8859_7, WINDOWS_1251, WINDOWS_1252, WINDOWS_1254};

use crate::input::Country;
use crate::sorting::Arrange;

/// The most kinds of tile in a set, the blank aside.
pub(crate) const MAX_KINDS: usize = 64;
/// How the blank is written.
pub(crate) const BLANK: &str = "?";

macro_rules! built_in {
    ($($code:literal $language:literal),* $(,)?) => {
        [$(($code, $language, include_str!(concat!("../../../data/tiles/", $code, ".csv")))),*]
    };
}

const BUILT_IN: [(&str, &str, &str); 12] = built_in![
    "ca" "Catalan", "de" "German", "en" "English", "es" "Spanish", "fr" "French", "it" "Italian",
    "nl" "Dutch", "pl" "Polish", "pt" "Portuguese", "ru" "Russian", "sv" "Swedish", "tr" "Turkish",
];

/// One kind of tile.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tile {
    /// In upper case and NFC.
    pub(crate) name: String,
    pub(crate) points: u16,
    pub(crate) count: u8,
}

/// A bag of tiles with their points, and the spelling rules that follow from them.
///
/// ```
/// use icosasim::words::TileSet;
///
/// let spanish = TileSet::from_code("es").unwrap();
/// assert_eq!(spanish.spell("perro").score(), 13);
///
/// let tiny = TileSet::from_csv("tiny", "tile,points,count\nA,1,4\nB,5,2\n?,0,1\n")?;
/// assert_eq!(tiny.spell("abba").score(), 12);
/// # Ok::<(), icosasim::Diagnostic>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TileSet {
    name: String,
    /// In the order of the file. A tile's index here is its *kind*.
    tiles: Vec<Tile>,
    blank: Tile,
    /// Every character of every tile, sorted. These keep their marks.
    alphabet: Vec<char>,
    /// Other spellings and the kinds they stand for, longest first.
    also: Vec<(String, u8)>,
    /// The first character and the kind of every tile, sorted by character and then longest first.
    by_initial: Vec<(char, u8)>,
    /// The tiles whose points were changed, with their new points.
    pub(crate) changes: Vec<(String, u16)>,
}

impl TileSet {
    /// The code and the language of each built-in set.
    pub fn built_in() -> impl Iterator<Item = (&'static str, &'static str)> {
        BUILT_IN.iter().map(|&(code, language, _)| (code, language))
    }

    /// The tile file of a built-in set.
    pub fn built_in_source(code: &str) -> Option<&'static str> {
        BUILT_IN.iter().find(|set| set.0.eq_ignore_ascii_case(code)).map(|set| set.2)
    }

    /// The built-in set with this code, such as `en`.
    pub fn from_code(code: &str) -> Option<Self> {
        Self::from_csv(&code.to_ascii_lowercase(), Self::built_in_source(code)?).ok()
    }

    fn new(name: &str, tiles: Vec<Tile>, blank: Tile, mut also: Vec<(String, u8)>) -> Self {
        let mut alphabet: Vec<char> = tiles.iter().flat_map(|tile| tile.name.chars()).collect();
        alphabet.arrange_by(&Ord::cmp);
        alphabet.dedup();
        also.arrange_by_key(|(spelling, _)| Reverse(spelling.len()));
        let initial = |(tile, kind): (&Tile, u8)| Some((tile.name.chars().next()?, kind));
        let mut by_initial: Vec<_> = tiles.iter().zip(0..).filter_map(initial).collect();
        by_initial.arrange_by_key(|&(initial, kind)| (initial, Reverse(tiles[usize::from(kind)].name.len())));
        Self { name: name.to_owned(), tiles, blank, alphabet, also, by_initial, changes: Vec::new() }
    }

    /// The set's code, or the name of its file.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The top-level domain of a country whose legacy encoding can spell these tiles.
    pub(crate) fn country(&self) -> Country {
        let alphabet = String::from_iter(&self.alphabet);
        let countries = [
            ("es", WINDOWS_1252),
            ("pl", ISO_8859_2),
            ("tr", WINDOWS_1254),
            ("ru", WINDOWS_1251),
            ("gr", ISO_8859_7),
        ];
        let lacks_letters = |encoding: &'static encoding_rs::Encoding| encoding.encode(&alphabet).2;
        countries.into_iter().find(|&(_, encoding)| !lacks_letters(encoding)).map(|(country, _)| country)
    }

    /// Every kind of tile but the blank.
    pub(crate) fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    pub(crate) fn tile(&self, kind: u8) -> &Tile {
        &self.tiles[usize::from(kind)]
    }

    /// The blank, whose count may be zero.
    pub(crate) fn blank(&self) -> &Tile {
        &self.blank
    }

    /// Every kind of tile in order, the blank being the last.
    pub(crate) fn with_blank(&self) -> impl Iterator<Item = &Tile> {
        self.tiles.iter().chain([&self.blank])
    }

    /// The tiles in the bag, blanks included.
    pub(crate) fn size(&self) -> usize {
        self.with_blank().map(|tile| usize::from(tile.count)).sum()
    }

    /// Every character of every tile.
    pub(crate) fn alphabet(&self) -> &[char] {
        &self.alphabet
    }

    pub(crate) fn spellings_of(&self, kind: u8) -> Vec<&str> {
        self.also.iter().filter(|&&(_, of)| of == kind).map(|(spelling, _)| spelling.as_str()).collect()
    }

    /// The other spellings of tiles, as written.
    pub(crate) fn other_spellings(&self) -> impl Iterator<Item = &str> {
        self.also.iter().map(|(spelling, _)| spelling.as_str())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn built_in_bags_have_their_published_sizes() {
        let sizes: Vec<usize> =
            TileSet::built_in().map(|(code, _)| TileSet::from_code(code).unwrap().size()).collect();
        assert_eq!(sizes, [100, 102, 100, 100, 102, 120, 102, 100, 120, 104, 100, 100]);
    }
}
