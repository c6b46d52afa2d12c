//! Scores whole word lists.

mod letters;
mod lines;
mod pairs;
mod scorer;
mod sum;
#[cfg(test)]
mod tests;
mod totals;

use std::sync::Mutex;

use self::pairs::PairTable;
use self::scorer::{Scorer, Shared};
pub(crate) use self::totals::{Shape, WordCounts};
use super::scan::scan;
use super::{Filter, Reading, TileSet, WordList};
use crate::report::RowSink;
use crate::{Diagnostic, Progress};

/// What to count in a list.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ScoreOptions {
    /// Which words to keep.
    pub filter: Filter,
    /// How many of the best words to remember; ten by default.
    pub top: usize,
}

impl Default for ScoreOptions {
    fn default() -> Self {
        Self { filter: Filter::default(), top: 10 }
    }
}

/// The statistics of one or more lists. [`analysis::score`](crate::analysis::score) lays out all of them.
#[derive(Clone, Debug)]
pub struct Scores {
    pub(crate) tiles: TileSet,
    pub(crate) options: ScoreOptions,
    pub(crate) readings: Vec<Reading>,
    pub(crate) totals: WordCounts,
}

impl Scores {
    /// The number of words, or their total weight.
    pub fn words(&self) -> u64 {
        self.totals.shapes.values().sum()
    }

    /// The sum of their scores.
    pub fn total_score(&self) -> u64 {
        self.totals.shapes.iter().map(|(shape, words)| u64::from(shape.score) * words).sum()
    }

    /// The number of words that have a letter with no tile. Many suggest the wrong tile set.
    pub fn words_with_missing_letters(&self) -> u64 {
        self.totals.with_missing_letters
    }

    /// How each list was read.
    pub fn readings(&self) -> &[Reading] {
        &self.readings
    }
}

/// Scores every word of `lists`, on the threads of the current pool and in constant memory, unless
/// the filter drops repeats. The result does not depend on the number of threads.
///
/// `rows` gets the `words` table in the order of the lists, and must have the columns that
/// [`Kind::streamed_table`](crate::report::Kind::streamed_table) gives. `progress` counts bytes of input.
pub fn score(
    lists: impl IntoIterator<Item = WordList>,
    tiles: &TileSet,
    options: &ScoreOptions,
    rows: Option<&mut RowSink>,
    progress: &Progress,
) -> Result<Scores, Diagnostic> {
    let (lists, ScoreOptions { filter, top }) = (&mut lists.into_iter(), options);
    let shared = Shared { tiles, filter, top: *top, seen: Mutex::default(), sink: rows.map(Mutex::new) };
    // Each byte adds a counter for every kind of tile, so a small set gets a faster scorer.
    let (readings, totals) = match tiles.tiles().len().div_ceil(sum::LANES) {
        ..=2 => score_in_vectors::<2>(lists, &shared, progress)?,
        3 => score_in_vectors::<3>(lists, &shared, progress)?,
        _ => score_in_vectors::<4>(lists, &shared, progress)?,
    };
    Ok(Scores { tiles: tiles.clone(), options: options.clone(), readings, totals })
}

fn score_in_vectors<const VECTORS: usize>(
    lists: &mut dyn Iterator<Item = WordList>,
    shared: &Shared,
    progress: &Progress,
) -> Result<(Vec<Reading>, WordCounts), Diagnostic> {
    let table = PairTable::<VECTORS>::new(shared.tiles);
    let (readings, scorers) = scan(lists, shared.tiles, || Scorer::new(shared, &table), progress)?;
    let mut totals = WordCounts::new(shared.top);
    scorers.into_iter().for_each(|scorer| totals.add(scorer.into_totals()));
    Ok((readings, totals))
}
