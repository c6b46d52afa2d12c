//! One thread's scoring of chunks: fast where the pair table is sure, careful elsewhere.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Mutex;

use foldhash::fast::RandomState;

use super::letters::CharCounts;
use super::lines::add_up_lines;
use super::pairs::PairTable;
use super::sum::{BATCH_WORDS, Doubts, RunningCounts, Sum, TileCounts};
use super::totals::{Shape, ShapeGrid, WordCounts};
use crate::Diagnostic;
use crate::blocks::{Turn, lock};
use crate::report::{Batch, RowSink};
use crate::words::filter::{SeenWords, Sieve};
use crate::words::list::{Account, Form, Lines};
use crate::words::scan::{OrderedStep, Worker, unsaved};
use crate::words::tiles::Measure;
use crate::words::{Filter, Spelling, TileSet};

/// What all the threads of one run share.
pub(super) struct Shared<'a> {
    pub(super) tiles: &'a TileSet,
    pub(super) filter: &'a Filter,
    pub(super) top: usize,
    pub(super) seen: Mutex<SeenWords>,
    pub(super) sink: Option<Mutex<&'a mut RowSink>>,
}

pub(super) struct Scorer<'a, 's, const VECTORS: usize> {
    shared: &'a Shared<'s>,
    table: &'a PairTable<VECTORS>,
    sieve: Sieve<'a>,
    /// The characters of the fast path's words that have a letter not laid as it stands.
    fast_chars: CharCounts,
    /// Those of the other words, except ASCII.
    careful_chars: HashMap<char, u64, RandomState>,
    doubts: Doubts,
    blanks: u8,
    grid: ShapeGrid,
    totals: WordCounts,
    rows: Option<Batch>,
    /// A word that scores less needs no look at its text.
    floor: u32,
}

impl<const VECTORS: usize> Worker for Scorer<'_, '_, VECTORS> {
    fn work(&mut self, lines: Lines, turn: &Turn, account: &mut Account) -> Result<(), Diagnostic> {
        if self.shared.filter.unique {
            let weight = |_: &Spelling, line| lines.weights.get(line).copied();
            let new = self.sieve.admit_all(lines, Some((&self.shared.seen, turn)), account, weight)?;
            let text: String = new.iter().flat_map(|(word, _)| [word, "\n"]).collect();
            let weights: Vec<u64> = new.iter().filter_map(|&(_, weight)| weight).collect();
            self.score(Lines { text: &text, form: &Form::Extracted, weights: &weights, ..lines }, account);
        } else {
            self.score(lines, account);
        }
        let (Some(sink), Some(rows)) = (&self.shared.sink, &mut self.rows) else { return Ok(()) };
        OrderedStep::WriteRows.take(turn, &mut || lock(sink).write(rows).map_err(unsaved))
    }
}

impl<'a, 's, const VECTORS: usize> Scorer<'a, 's, VECTORS> {
    pub(super) fn new(shared: &'a Shared<'s>, table: &'a PairTable<VECTORS>) -> Self {
        Self {
            shared,
            table,
            sieve: Sieve::new(shared.tiles, shared.filter),
            fast_chars: CharCounts::new(shared.tiles),
            careful_chars: HashMap::default(),
            doubts: Doubts::of(shared.tiles),
            blanks: shared.tiles.blank().count,
            grid: ShapeGrid::new(),
            totals: WordCounts::new(shared.top),
            rows: shared.sink.as_ref().map(|sink| lock(sink).batch()),
            floor: 0,
        }
    }

    pub(super) fn into_totals(mut self) -> WordCounts {
        let (tiles, others) = (self.shared.tiles, &mut self.totals.others);
        for (c, count) in self.fast_chars.iter() {
            others.add_missing(&tiles.spell(&c.to_string()), count, |letter| {
                !tiles.alphabet().contains(&letter)
            });
            others.add_folded(c, count, tiles);
        }
        self.careful_chars.into_iter().for_each(|(c, count)| others.add_folded(c, count, tiles));
        self.grid.empty_into(&mut self.totals);
        self.totals
    }

    fn score(&mut self, lines: Lines, account: &mut Account) {
        if lines.weights.is_empty() {
            self.score_lines(&lines, account);
        }
        for (line, &weight) in lines.text.split_terminator('\n').zip(lines.weights) {
            self.score_carefully(line, &lines, weight, account);
        }
    }

    fn score_lines(&mut self, lines: &Lines, account: &mut Account) {
        let (text, table, filter) = (lines.text, self.table, self.shared.filter);
        let (has_checks, doubts) = (filter.has_checks(), self.doubts);
        let (bag, mut tiles) = (TileCounts::in_bag(self.shared.tiles), RunningCounts::EMPTY);
        let (mut noted, mut notes, mut with_missing_letters) = ([[0; 2]; BATCH_WORDS], 0, 0);
        add_up_lines(text.as_bytes(), table, |line, sum| {
            if !sum.is_word(doubts) {
                return self.score_carefully(&text[line], lines, 1, account);
            } else if has_checks && let Err(reason) = filter.check(&sum.measure(&bag), self.blanks) {
                return account.skip(reason);
            }
            // Such words come at random, so they are noted without a branch, and looked at in a batch.
            noted[notes % BATCH_WORDS] = [line.start as u32, line.end as u32];
            notes += usize::from(sum.has_other_letters());
            let measure = sum.measure(&bag);
            with_missing_letters += u64::from(measure.has_missing_letter);
            if measure.score >= self.floor || !self.grid.add(&measure, self.blanks, 1) {
                self.count_sum(text, line, sum, &bag);
            }
            if tiles.add(sum) {
                account.words += tiles.empty_into(&mut self.totals.tiles);
                self.fast_chars.add(text, &noted[..std::mem::take(&mut notes)]);
            }
        });
        account.words += tiles.empty_into(&mut self.totals.tiles);
        self.fast_chars.add(text, &noted[..notes]);
        self.totals.with_missing_letters += with_missing_letters;
    }

    #[cold]
    #[inline(never)]
    fn score_carefully(&mut self, line: &str, lines: &Lines, weight: u64, account: &mut Account) {
        let Some(word) = self.sieve.admit(line, lines, account) else { return };
        account.words += 1;
        self.sieve.spelling.kinds().for_each(|kind| self.totals.tiles[usize::from(kind)] += weight);
        word.chars()
            .filter(|c| !c.is_ascii())
            .for_each(|c| *self.careful_chars.entry(c).or_default() += weight);
        if self.sieve.spelling.measure().has_missing_letter {
            self.totals.with_missing_letters += weight;
            self.totals.others.add_missing(&self.sieve.spelling, weight, |_| true);
        }
        self.count(&word, &self.sieve.spelling.measure(), weight);
    }

    /// It measures the word again, which leaves the loop of common words less to keep in registers.
    #[cold]
    #[inline(never)]
    fn count_sum(&mut self, text: &str, line: Range<usize>, sum: &Sum<VECTORS>, bag: &TileCounts<VECTORS>) {
        self.count(&text[line], &sum.measure(bag), 1);
    }

    /// Counts all but the letters.
    #[inline(always)]
    fn count(&mut self, word: &str, measure: &Measure, weight: u64) {
        let &Measure { length, score, blanks_needed, .. } = measure;
        let is_playable = measure.is_playable(self.blanks);
        if !self.grid.add(measure, self.blanks, weight) {
            self.totals.add_shape(Shape { length, score, is_playable }, weight);
        }
        if score >= self.totals.top.floor {
            self.totals.top.offer(word, score);
        }
        match &mut self.rows {
            Some(rows) => rows.push_word(word, [length, score, blanks_needed, is_playable.into()]),
            None => self.floor = self.totals.top.floor,
        }
    }
}
