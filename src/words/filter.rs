//! Which entries of a list count as its words.

use std::borrow::Cow;
use std::collections::HashSet;
use std::sync::Mutex;

use foldhash::fast::RandomState;

use super::list::{Account, Lines, Skip, is_word};
use super::scan::OrderedStep;
use super::tiles::{Measure, Piece, composed, is_letter};
use super::{Spelling, TileSet};
use crate::Diagnostic;
use crate::blocks::{Turn, lock};
use crate::input::is_error;

const MAX_LETTERS: usize = 255;

/// Which words of a list to keep. The default keeps every word.
///
/// ```
/// let mut filter = icosasim::words::Filter::default();
/// filter.min_length = Some(7);
/// filter.playable = true;
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Filter {
    /// The fewest tiles in a word.
    pub min_length: Option<u32>,
    /// The most tiles in a word.
    pub max_length: Option<u32>,
    /// Keeps only [playable](Spelling::is_playable) words.
    pub playable: bool,
    /// Keeps only the first of the words that lay the same tiles in the same order.
    pub unique: bool,
    /// Drops words with a capital, such as proper names.
    pub lowercase_only: bool,
}

impl Filter {
    /// Whether [`check`](Self::check) can fail.
    pub(super) fn has_checks(&self) -> bool {
        *self != Self { unique: self.unique, ..Self::default() }
    }

    #[inline]
    pub(super) fn check(&self, word: &Measure, blanks: u8) -> Result<(), Skip> {
        if self.lowercase_only && word.has_capital {
            Err(Skip::Capitals)
        } else if self.min_length.is_some_and(|least| word.length < least) {
            Err(Skip::Short)
        } else if self.max_length.is_some_and(|most| word.length > most) {
            Err(Skip::Long)
        } else if self.playable && !word.is_playable(blanks) {
            Err(Skip::Unplayable)
        } else {
            Ok(())
        }
    }
}

/// The careful way from a line to a word.
pub(super) struct Sieve<'a> {
    filter: &'a Filter,
    blanks: u8,
    /// Of the word last admitted.
    pub(super) spelling: Spelling<'a>,
    /// How many of the entries it spelled had a letter with no tile, admitted or not.
    pub(super) with_missing_letters: u64,
}

impl<'a> Sieve<'a> {
    pub(super) fn new(tiles: &'a TileSet, filter: &'a Filter) -> Self {
        Self { filter, blanks: tiles.blank().count, spelling: tiles.spell(""), with_missing_letters: 0 }
    }

    /// The word of a line, in NFC. A line that has none, or fails the filter, goes into the account.
    pub(super) fn admit<'t>(
        &mut self,
        line: &'t str,
        lines: &Lines,
        account: &mut Account,
    ) -> Option<Cow<'t, str>> {
        let word = match lines.form.entry(line).map_err(|reason| account.skip(reason)).ok()? {
            Cow::Borrowed(entry) => composed(entry),
            Cow::Owned(entry) => composed(&entry).into_owned().into(),
        };
        self.check(&word, lines.keeps_all).map_err(|reason| account.skip_entry(reason, &word)).ok()?;
        Some(word)
    }

    fn check(&mut self, word: &str, keeps_all: bool) -> Result<(), Skip> {
        if word.len() > MAX_LETTERS && word.chars().filter(|&c| is_letter(c)).count() > MAX_LETTERS {
            return Err(Skip::OverLimit);
        }
        self.spelling.respell(word);
        if self.spelling.length() == 0 {
            return Err(Skip::NoLetters);
        } else if self.spelling.measure().has_non_letter
            && if keeps_all { is_error(word) } else { !is_word(word) }
        {
            return Err(Skip::NoWord);
        }
        self.with_missing_letters += u64::from(self.spelling.measure().has_missing_letter);
        self.filter.check(&self.spelling.measure(), self.blanks)
    }

    /// The words of `lines` that pass the filter and, if `seen` is given, that no earlier line had. Each
    /// comes with what `note` makes of its spelling and the number of its line.
    pub(super) fn admit_all<'t, T>(
        &mut self,
        lines: Lines<'t>,
        seen: Option<(&Mutex<SeenWords>, &Turn)>,
        account: &mut Account,
        mut note: impl FnMut(&Spelling, usize) -> T,
    ) -> Result<Vec<(Cow<'t, str>, T)>, Diagnostic> {
        let (mut words, mut keys) = (Vec::new(), Vec::new());
        for (index, line) in lines.text.split_terminator('\n').enumerate() {
            if let Some(word) = self.admit(line, &lines, account) {
                words.push((word, note(&self.spelling, index)));
                keys.extend(seen.map(|_| Key::of(&self.spelling)));
            }
        }
        let Some((seen, turn)) = seen else { return Ok(words) };
        let mut are_new = Vec::new();
        OrderedStep::DropRepeats.take(turn, &mut || {
            let mut seen = lock(seen);
            are_new.extend(keys.drain(..).map(|key| seen.insert(key)));
            Ok(())
        })?;
        let new: Vec<_> =
            words.into_iter().zip(&are_new).filter_map(|(word, is_new)| is_new.then_some(word)).collect();
        account.skip_many(Skip::Repeat, (are_new.len() - new.len()) as u64);
        Ok(new)
    }
}

/// The tiles of a word, in order.
enum Key {
    /// Seven bits a tile, which holds most words in a third of the memory.
    Short(u128),
    Long(Box<str>),
}

impl Key {
    fn of(spelling: &Spelling) -> Self {
        if spelling.length() <= u128::BITS / 7 && !spelling.measure().has_missing_letter {
            return Self::Short(spelling.kinds().fold(0, |key, kind| key << 7 | u128::from(kind + 1)));
        }
        // Kinds are below 64, where no letter is.
        let as_char = |&piece: &Piece| match piece {
            Piece::Tile(kind) => Some(char::from(kind)),
            Piece::Missing(letter) => Some(letter),
            Piece::Other => None,
        };
        Self::Long(spelling.pieces().iter().filter_map(as_char).collect())
    }
}

/// The words met so far.
#[derive(Default)]
pub(super) struct SeenWords {
    short: HashSet<u128, RandomState>,
    long: HashSet<Box<str>, RandomState>,
}

impl SeenWords {
    /// Returns whether the word is new.
    fn insert(&mut self, key: Key) -> bool {
        match key {
            Key::Short(key) => self.short.insert(key),
            Key::Long(key) => self.long.insert(key),
        }
    }
}
