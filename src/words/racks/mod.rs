//! The odds of drawing words and racks from a bag, exactly and by simulation.

mod count;
mod draw;
mod gather;
mod leave;
mod rack;

use std::cmp::Reverse;

use self::count::Combinatorics;
pub(crate) use self::draw::STREAM_VERSION;
pub(crate) use self::gather::Word;
use self::gather::{Lengths, distance};
use self::leave::Leave;
pub(crate) use self::leave::laid_out;
use self::rack::RACK_TILES;
use super::scan::unsaved;
use super::{Filter, Reading, TileSet, WordList};
use crate::report::{Field, RowSink};
use crate::sorting::Arrange;
use crate::stats::{Distribution, Tally};
use crate::{Diagnostic, Progress};

/// Rows of `order` that are encoded at a time.
const BATCH_ROWS: usize = 4096;

/// Which racks to work out the odds of. The default is an opening rack from a full bag.
///
/// ```
/// use icosasim::words::{RackOdds, RackOptions, TileSet, WordList};
///
/// let mut options = RackOptions::default();
/// (options.keep, options.unseen) = (Some("RETAIN".into()), Some("SQV?".into()));
/// let list = WordList::new("mine", "retains\n".as_bytes());
/// let tiles = TileSet::from_code("en").unwrap();
/// let odds = RackOdds::with_options([list], &tiles, &options, None, &icosasim::Progress::new())?;
/// assert_eq!((odds.bingo_draws(), odds.possible_draws()), (2, 4));
/// # Ok::<(), icosasim::Diagnostic>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct RackOptions {
    /// Which words to keep.
    pub filter: Filter,
    /// How many of the likeliest words to remember. Without it they are ten, or every anagram of a full rack.
    pub top: Option<usize>,
    /// The tiles already on the rack, with `?` for a blank.
    pub keep: Option<String>,
    /// The tiles that the rack is filled up from. Without it, they are the bag less those kept or on the board.
    pub unseen: Option<String>,
    /// Letters on the board. A word of eight tiles through one of them is a bingo too.
    pub through: Option<String>,
}

impl RackOptions {
    pub(crate) fn is_opening(&self) -> bool {
        self.keep.is_none() && self.unseen.is_none() && self.through.is_none()
    }
}

/// The exact odds of a rack of seven tiles, for one bag and one set of words.
///
/// ```
/// use icosasim::Progress;
/// use icosasim::words::{Filter, RackOdds, TileSet, WordList};
///
/// let (tiles, progress) = (TileSet::from_code("en").unwrap(), Progress::new());
/// let list = WordList::new("mine", "retains\nquizzes\n".as_bytes());
/// let odds = RackOdds::of([list], &tiles, &Filter::default(), None, &progress)?;
/// assert_eq!(odds.possible_draws(), 16_007_560_800);
///
/// let drawn = odds.simulate(100_000, 42, &progress)?;
/// assert!((drawn.bingos() as f64 / 1e5 - odds.bingo_probability()).abs() < 1e-3);
/// let report = icosasim::analysis::racks(&odds, &drawn);
/// # Ok::<(), icosasim::Diagnostic>(())
/// ```
#[derive(Clone, Debug)]
pub struct RackOdds {
    pub(crate) tiles: TileSet,
    pub(crate) options: RackOptions,
    pub(crate) leave: Leave,
    pub(crate) readings: Vec<Reading>,
    with_missing_letters: u64,
    /// The racks that make a bingo.
    bingos: rack::RackSet,
    pub(crate) bingo_words: u64,
    /// Those of them that have eight tiles, and the draws that make no other bingo.
    pub(crate) through: (u64, u64),
    /// The likeliest words of the length nearest to seven, or of the bingos within reach, and their draws.
    pub(crate) likeliest: (Vec<Word>, u128),
    bingo_draws: u64,
    possible_draws: u64,
    pub(crate) distinct_racks: u64,
    pub(crate) face_values: Distribution,
    /// For each kind of tile, the chance of drawing at least one.
    pub(crate) chances_of_kinds: Vec<f64>,
}

impl RackOdds {
    /// Works out the odds for the playable words of `lists` that pass `filter`, each taken once.
    ///
    /// `order` gets the table of that name, and must have the columns that
    /// [`Kind::streamed_table`](crate::report::Kind::streamed_table) gives. `progress` counts bytes of input.
    pub fn of(
        lists: impl IntoIterator<Item = WordList>,
        tiles: &TileSet,
        filter: &Filter,
        order: Option<&mut RowSink>,
        progress: &Progress,
    ) -> Result<Self, Diagnostic> {
        let options = RackOptions { filter: filter.clone(), ..RackOptions::default() };
        Self::with_options(lists, tiles, &options, order, progress)
    }

    /// As [`of`](Self::of), and perhaps for a rack that is partly kept. `order` then gets the bingos
    /// that are within reach.
    pub fn with_options(
        lists: impl IntoIterator<Item = WordList>,
        tiles: &TileSet,
        options: &RackOptions,
        order: Option<&mut RowSink>,
        progress: &Progress,
    ) -> Result<Self, Diagnostic> {
        if tiles.size() < RACK_TILES {
            let error = Diagnostic::new("error-small-bag").with("bag", tiles.name());
            return Err(error.with("count", tiles.size()));
        }
        let (keep, unseen) = (options.keep.as_deref().unwrap_or_default(), options.unseen.as_deref());
        let leave = Leave::new(tiles, keep, unseen, options.through.as_deref())?;
        let combinatorics = Combinatorics::new(tiles, &leave);
        let lengths = match order {
            _ if !options.is_opening() => Lengths::WithinReach,
            Some(_) => Lengths::All,
            None => Lengths::Nearest,
        };
        let found =
            gather::gather(&mut lists.into_iter(), &combinatorics, &options.filter, lengths, progress)?;
        if let Some(sink) = order {
            write_order(&found.words, &combinatorics, sink, progress)?;
        }
        let mut bingos = combinatorics.racks_that_spell(&found.sevens);
        let mut needing_board = combinatorics.racks_that_spell(&found.eights);
        needing_board.retain(|&rack| bingos.insert(rack));
        let eights = found.words.iter().filter(|word| word.through != 0).count() as u64;
        let length = found.words.iter().map(|word| word.length).min_by_key(|&length| distance(length));
        let top = options.top.unwrap_or(if leave.drawn_tiles() == 0 { usize::MAX } else { 10 });
        let of_length =
            |length| found.words.iter().filter(move |word| Some(word.length) == length).take(top.max(1));
        let mut likeliest = Vec::from_iter(of_length(length).cloned());
        if eights > 0 && length == Some(RACK_TILES as u8) {
            likeliest.extend(of_length(Some(RACK_TILES as u8 + 1)).cloned());
            likeliest.arrange_by_key(|word| Reverse(word.combinations));
            likeliest.truncate(top.max(1));
        }
        let draws = likeliest.first().map_or(0, |word| draws_for(word, &combinatorics));
        Ok(Self {
            tiles: tiles.clone(),
            options: options.clone(),
            readings: found.readings,
            with_missing_letters: found.with_missing_letters,
            bingo_words: found.sevens.len() as u64 + eights,
            through: (eights, combinatorics.draws_of_any(&needing_board)),
            likeliest: (likeliest, draws),
            bingo_draws: combinatorics.draws_of_any(&bingos),
            bingos,
            possible_draws: combinatorics.draws(RACK_TILES) as u64,
            distinct_racks: combinatorics.distinct_racks(),
            face_values: combinatorics.face_values(),
            chances_of_kinds: combinatorics.chances_of_kinds(),
            leave,
        })
    }

    /// The ways to fill the rack with physical tiles, in any order.
    pub fn possible_draws(&self) -> u64 {
        self.possible_draws
    }

    /// How many of those make a bingo.
    pub fn bingo_draws(&self) -> u64 {
        self.bingo_draws
    }

    /// How many different racks they are.
    pub fn bingo_racks(&self) -> u64 {
        self.bingos.len() as u64
    }

    /// The chance that the rack makes a bingo.
    pub fn bingo_probability(&self) -> f64 {
        self.bingo_draws as f64 / self.possible_draws as f64
    }

    /// The number of entries that were left out for a letter with no tile. Many suggest the wrong tile set.
    pub fn words_with_missing_letters(&self) -> u64 {
        self.with_missing_letters
    }

    /// How each list was read.
    pub fn readings(&self) -> &[Reading] {
        &self.readings
    }

    /// Draws racks from the bag, on the threads of the current pool. The result depends on the seed
    /// alone. `progress` counts racks.
    pub fn simulate(&self, draws: u64, seed: u64, progress: &Progress) -> Result<RackDraws, Diagnostic> {
        let drawn = draw::simulate(&self.tiles, &self.leave, &self.bingos, draws, seed, progress);
        let (bingos, face_values) = drawn.ok_or_else(Diagnostic::cancelled)?;
        Ok(RackDraws { draws, seed, bingos, face_values })
    }
}

/// What came of [`RackOdds::simulate`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RackDraws {
    pub(crate) draws: u64,
    pub(crate) seed: u64,
    bingos: u64,
    pub(crate) face_values: Tally,
}

impl RackDraws {
    /// How many of the racks made a bingo.
    pub fn bingos(&self) -> u64 {
        self.bingos
    }
}

/// The draws among which a word's combinations are counted.
fn draws_for(word: &Word, combinatorics: &Combinatorics) -> u128 {
    combinatorics.draws(usize::from(word.length) - usize::from(word.through != 0))
}

/// `words` are sorted by length and then by rank.
fn write_order(
    words: &[Word],
    combinatorics: &Combinatorics,
    sink: &mut RowSink,
    progress: &Progress,
) -> Result<(), Diagnostic> {
    let mut batch = sink.batch();
    for same_length in words.chunk_by(|a, b| a.length == b.length) {
        let draws = draws_for(&same_length[0], combinatorics) as f64;
        let mut rank = 0_u64;
        for rows in same_length.chunks(BATCH_ROWS) {
            if progress.is_cancelled() {
                return Err(Diagnostic::cancelled());
            }
            for &Word { ref text, length, combinations, .. } in rows {
                rank += 1;
                let (ways, chance) = (Field::Int(combinations as i128), combinations as f64 / draws);
                batch.push(&[Field::Text(text), length.into(), ways, chance.into(), rank.into()]);
            }
            sink.write(&mut batch).map_err(unsaved)?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests;
