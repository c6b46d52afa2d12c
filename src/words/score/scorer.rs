//! One thread's scoring of chunks: fast where the pair table is sure, careful elsewhere.

use std::sync::Mutex;

use super::ScoreOptions;
use super::pairs::{MAX_LINE_BYTES, PairTable};
use super::totals::{Shape, ShapeGrid, Totals};
use crate::report::{Batch, RowSink};
use crate::words::error::Cause;
use crate::words::filter::{Judge, Seen};
use crate::words::list::{Account, Layout};
use crate::words::scan::{Step, Turn, Worker, lock};
use crate::words::tiles::Measure;
use crate::words::{Error, TileSet};

/// What all the threads of one run share.
pub(super) struct Shared<'a> {
    pub(super) tiles: &'a TileSet,
    pub(super) options: &'a ScoreOptions,
    pub(super) seen: Mutex<Seen>,
    pub(super) sink: Option<Mutex<&'a mut RowSink>>,
}

pub(super) struct Scorer<'a, 's, const LANES: usize> {
    shared: &'a Shared<'s>,
    table: &'a PairTable<LANES>,
    judge: Judge<'a>,
    /// The words of a chunk, one a line, when its lines hold more than words.
    extracted: String,
    blanks: u8,
    grid: ShapeGrid,
    totals: Totals,
    rows: Option<Batch>,
}

impl<const LANES: usize> Worker for Scorer<'_, '_, LANES> {
    fn work(&mut self, text: &str, layout: &Layout, turn: &Turn, account: &mut Account) -> Result<(), Error> {
        if layout.is_bare() && !self.shared.options.filter.unique {
            self.score_lines(text, layout, account);
        } else {
            let words = self.extract(text, layout, turn, account)?;
            self.score_lines(&words, &Layout::Extracted, account);
            self.extracted = words;
        }
        let (Some(sink), Some(rows)) = (&self.shared.sink, &mut self.rows) else { return Ok(()) };
        turn.in_order(Step::WriteRows, || lock(sink).write(rows).map_err(|error| Cause::Sink(error).into()))
    }
}

impl<'a, 's, const LANES: usize> Scorer<'a, 's, LANES> {
    pub(super) fn new(shared: &'a Shared<'s>, table: &'a PairTable<LANES>) -> Self {
        Self {
            shared,
            table,
            judge: Judge::new(shared.tiles, &shared.options.filter),
            extracted: String::new(),
            blanks: shared.tiles.blank().count,
            grid: ShapeGrid::new(),
            totals: Totals::new(shared.options.top),
            rows: shared.sink.as_ref().map(|sink| lock(sink).batch()),
        }
    }

    pub(super) fn into_totals(mut self) -> Totals {
        self.grid.empty_into(&mut self.totals);
        self.totals
    }

    fn extract(
        &mut self,
        text: &str,
        layout: &Layout,
        turn: &Turn,
        account: &mut Account,
    ) -> Result<String, Error> {
        let mut words = std::mem::take(&mut self.extracted);
        words.clear();
        let mut push = |word: &str| words.extend([word, "\n"]);
        if self.shared.options.filter.unique {
            let new = self.judge.admit_new((text, layout), (&self.shared.seen, turn), account, |_| ())?;
            new.iter().for_each(|(word, ())| push(word));
        } else {
            text.split_terminator('\n')
                .filter_map(|line| layout.entry(line, account))
                .for_each(|word| push(&word));
        }
        Ok(words)
    }

    fn score_lines(&mut self, text: &str, layout: &Layout, account: &mut Account) {
        let (table, filter) = (self.table, &self.shared.options.filter);
        let has_checks = filter.has_checks();
        let mut tiles = TileCounts::<LANES>::new();
        table.for_each_line(text, |line, sum| {
            let Some(measure) = table.measure(sum, line.len()) else {
                return self.score_carefully(&text[line], layout, account);
            };
            if has_checks && let Err(reason) = filter.check(&measure, self.blanks) {
                return account.skip(reason);
            }
            account.words += 1;
            tiles.add(&sum.tiles, &mut self.totals);
            self.count(|| &text[line.clone()], &measure);
        });
        tiles.empty_into(&mut self.totals);
    }

    #[cold]
    #[inline(never)]
    fn score_carefully(&mut self, line: &str, layout: &Layout, account: &mut Account) {
        let Some(word) = self.judge.admit(line, layout, account) else { return };
        account.words += 1;
        self.judge.spelling.kinds().for_each(|kind| self.totals.tiles[usize::from(kind)] += 1);
        self.count(|| &word, &self.judge.spelling.measure());
    }

    /// Counts all but the tiles. Most words need no look at their text.
    #[inline(always)]
    fn count<'t>(&mut self, word: impl Fn() -> &'t str, measure: &Measure) {
        let &Measure { score, length, blanks_needed, .. } = measure;
        let shape = Shape { length, score, is_playable: measure.is_playable(self.blanks) };
        match self.grid.counter(shape) {
            Some(words) => *words += 1,
            None => self.totals.add_shape(shape, 1),
        }
        self.totals.with_missing_letters += u64::from(measure.has_missing_letter);
        if self.totals.top.may_take(score) {
            self.totals.top.offer(word(), score);
        }
        if let Some(rows) = &mut self.rows {
            rows.push(&[
                word().into(),
                length.into(),
                score.into(),
                blanks_needed.into(),
                shape.is_playable.into(),
            ]);
        }
    }
}

/// Counts tiles in narrow lanes, which are quick to add, and empties them before they can overflow.
struct TileCounts<const LANES: usize> {
    counts: [u16; LANES],
    words: usize,
}

impl<const LANES: usize> TileCounts<LANES> {
    fn new() -> Self {
        Self { counts: [0; LANES], words: 0 }
    }

    #[inline(always)]
    fn add(&mut self, word: &[u8; LANES], totals: &mut Totals) {
        self.counts.iter_mut().zip(word).for_each(|(count, &laid)| *count += u16::from(laid));
        self.words += 1;
        if self.words == usize::from(u16::MAX) / MAX_LINE_BYTES {
            self.empty_into(totals);
        }
    }

    #[inline(never)]
    fn empty_into(&mut self, totals: &mut Totals) {
        totals.tiles.iter_mut().zip(self.counts).for_each(|(total, count)| *total += u64::from(count));
        *self = Self::new();
    }
}
