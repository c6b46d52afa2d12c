//! One thread's scoring of chunks: fast where the pair table is sure, careful elsewhere.

use std::sync::Mutex;

use super::ScoreOptions;
use super::lines::add_up_lines;
use super::pairs::PairTable;
use super::sum::{Counts, RunningCounts};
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

pub(super) struct Scorer<'a, 's, const VECTORS: usize> {
    shared: &'a Shared<'s>,
    table: &'a PairTable<VECTORS>,
    judge: Judge<'a>,
    /// The words of a chunk, one a line, when its lines hold more than words.
    extracted: String,
    blanks: u8,
    grid: ShapeGrid,
    totals: Totals,
    rows: Option<Batch>,
}

impl<const VECTORS: usize> Worker for Scorer<'_, '_, VECTORS> {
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

impl<'a, 's, const VECTORS: usize> Scorer<'a, 's, VECTORS> {
    pub(super) fn new(shared: &'a Shared<'s>, table: &'a PairTable<VECTORS>) -> Self {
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
        let (bag, mut tiles) = (Counts::in_bag(self.shared.tiles), RunningCounts::EMPTY);
        add_up_lines(text.as_bytes(), table, |line, sum| {
            let Some(measure) = sum.measure(&bag) else {
                return self.score_carefully(&text[line], layout, account);
            };
            if has_checks && let Err(reason) = filter.check(&measure, self.blanks) {
                return account.skip(reason);
            }
            if tiles.add(sum) {
                account.words += tiles.empty_into(&mut self.totals.tiles);
            }
            self.count(|| &text[line.clone()], &measure);
        });
        account.words += tiles.empty_into(&mut self.totals.tiles);
    }

    #[cold]
    #[inline(never)]
    fn score_carefully(&mut self, line: &str, layout: &Layout, account: &mut Account) {
        let Some(word) = self.judge.admit(line, layout, account) else { return };
        account.words += 1;
        self.judge.spelling.kinds().for_each(|kind| self.totals.tiles[usize::from(kind)] += 1);
        self.count(|| &word, &self.judge.spelling.measure());
    }

    #[cold]
    #[inline(never)]
    fn add_rare(&mut self, length: u32, score: u32, is_playable: bool) {
        self.totals.add_shape(Shape { length, score, is_playable }, 1);
    }

    /// Counts all but the tiles. Most words need no look at their text.
    #[inline(always)]
    fn count<'t>(&mut self, word: impl Fn() -> &'t str, measure: &Measure) {
        let &Measure { score, length, blanks_needed, .. } = measure;
        let shape = Shape { length, score, is_playable: measure.is_playable(self.blanks) };
        if !self.grid.add(shape) {
            self.add_rare(length, score, shape.is_playable);
        }
        self.totals.with_missing_letters += u64::from(measure.has_missing_letter);
        if self.totals.top.may_take(score) {
            self.totals.top.offer(word(), score);
        }
        if let Some(rows) = &mut self.rows {
            rows.push_word(word(), [length, score, blanks_needed, shape.is_playable.into()]);
        }
    }
}
