//! The odds of drawing words and racks from a bag, exactly and by simulation.

mod count;
mod draw;
mod gather;
mod rack;

use self::count::Counter;
pub(crate) use self::draw::{Drawn, STREAM_VERSION};
use self::gather::Word;
use self::rack::RACK_TILES;
use super::error::Cause;
use super::{Error, Filter, Reading, TileSet, WordList};
use crate::Progress;
use crate::report::{Field, RowSink};

/// Rows of `order` that are encoded at a time.
const BATCH_ROWS: usize = 4096;

/// The exact odds of an opening rack of seven tiles, for one bag and one set of words.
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
/// # Ok::<(), icosasim::words::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct RackOdds {
    pub(crate) tiles: TileSet,
    pub(crate) filter: Filter,
    pub(crate) readings: Vec<Reading>,
    with_missing_letters: u64,
    /// The racks that spell a word of seven tiles.
    bingos: rack::RackSet,
    pub(crate) bingo_words: u64,
    /// With its combinations.
    pub(crate) likeliest_bingo: Option<(String, u128)>,
    bingo_draws: u64,
    possible_draws: u64,
    pub(crate) distinct_racks: u64,
    /// How many draws have each face value, from 0.
    pub(crate) draws_by_score: Vec<u64>,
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
    ) -> Result<Self, Error> {
        if tiles.size() < RACK_TILES {
            return Err(Cause::SmallBag { name: tiles.name().to_owned(), size: tiles.size() }.into());
        }
        let counter = Counter::new(tiles);
        let found = gather::gather(&mut lists.into_iter(), &counter, filter, order.is_some(), progress)?;
        if let Some(sink) = order {
            write_order(&found.words, &counter, sink, progress)?;
        }
        let bingos = counter.racks_that_spell(&found.sevens);
        let likeliest = found.words.iter().find(|word| usize::from(word.length) == RACK_TILES);
        Ok(Self {
            tiles: tiles.clone(),
            filter: filter.clone(),
            readings: found.readings,
            with_missing_letters: found.with_missing_letters,
            bingo_words: found.sevens.len() as u64,
            likeliest_bingo: likeliest.map(|word| (word.text.to_string(), word.combinations)),
            bingo_draws: bingos.iter().map(|&rack| counter.draws_of(rack)).sum(),
            bingos,
            possible_draws: counter.draws(RACK_TILES) as u64,
            distinct_racks: counter.distinct_racks(),
            draws_by_score: counter.draws_by_score(),
        })
    }

    /// The ways to draw seven physical tiles from the full bag, in any order.
    pub fn possible_draws(&self) -> u64 {
        self.possible_draws
    }

    /// How many of those spell a word of seven tiles.
    pub fn bingo_draws(&self) -> u64 {
        self.bingo_draws
    }

    /// How many different racks they are.
    pub fn bingo_racks(&self) -> u64 {
        self.bingos.len() as u64
    }

    /// The chance that an opening rack spells a word of seven tiles.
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

    /// Draws racks from the bag, on the threads of rayon's current pool. The result depends on the seed
    /// alone. `progress` counts racks.
    pub fn simulate(&self, draws: u64, seed: u64, progress: &Progress) -> Result<RackDraws, Error> {
        let drawn =
            draw::simulate(&self.tiles, &self.bingos, draws, seed, progress).ok_or(Cause::Cancelled)?;
        Ok(RackDraws { draws, seed, drawn })
    }
}

/// What came of [`RackOdds::simulate`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RackDraws {
    pub(crate) draws: u64,
    pub(crate) seed: u64,
    pub(crate) drawn: Drawn,
}

impl RackDraws {
    /// How many of the racks spelled a word of seven tiles.
    pub fn bingos(&self) -> u64 {
        self.drawn.bingos
    }
}

/// `words` are sorted by length and then by rank.
fn write_order(
    words: &[Word],
    counter: &Counter,
    sink: &mut RowSink,
    progress: &Progress,
) -> Result<(), Error> {
    let mut batch = sink.batch();
    for same_length in words.chunk_by(|a, b| a.length == b.length) {
        let draws = counter.draws(same_length[0].length.into()) as f64;
        let mut rank = 0_u64;
        for rows in same_length.chunks(BATCH_ROWS) {
            if progress.is_cancelled() {
                return Err(Cause::Cancelled.into());
            }
            for word in rows {
                rank += 1;
                let (combinations, probability) = (word.combinations, word.combinations as f64 / draws);
                let combinations = Field::Int(combinations as i128);
                batch.push(&[
                    (*word.text).into(),
                    word.length.into(),
                    combinations,
                    probability.into(),
                    rank.into(),
                ]);
            }
            sink.write(&mut batch).map_err(Cause::Sink)?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests;
