//! A run that writes down every throw.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use smallvec::SmallVec;

use super::plan::{OneByOne, ThrowPlan, unless_cancelled};
use super::simulation::Simulation;
use super::sums::{KeptTotal, Sums};
use crate::model::{Evaluator, FaceValue, LEFT_OUT, Model, Outcomes, ThrowCell, ThrowColumn};
use crate::number::Decimal;
use crate::report::{Batch, Field, RowSink};
use crate::stream::{self, BLOCK_THROWS, Stream, StreamReader};
use crate::{Diagnostic, Progress, blocks};

/// Cells that a thread encodes at a time.
const BATCH_CELLS: usize = 1 << 15;

impl Simulation {
    /// The columns of the log: `throw`, one for each value on the dice such as `d1_colour`, and
    /// `payout`. A game with state also has `round`, each variable, and each again as `next_...`.
    pub fn log_columns(&self) -> Vec<String> {
        log_names(self.model(), false)
    }

    /// As [`run`](Self::run), and writes a row for each throw that is kept to `log`.
    ///
    /// # Panics
    ///
    /// If `log` does not have the [`log_columns`](Self::log_columns).
    pub fn run_logged(&mut self, progress: &Progress, log: &mut RowSink) -> Result<(), Diagnostic> {
        self.run_logged_in_samples(None, progress, log)
    }

    /// The same, with a first column `sample` that numbers each so many throws, if there is a `size`.
    pub(super) fn run_logged_in_samples(
        &mut self,
        size: Option<u64>,
        progress: &Progress,
        sink: &mut RowSink,
    ) -> Result<(), Diagnostic> {
        if self.precision.is_some() && self.remaining() > 0 {
            // Counting is far quicker than writing, so the length is found first.
            let mut unlogged = self.clone();
            unlogged.run(&progress.apart())?;
            if unlogged.remaining() > 0 {
                return Ok(());
            }
            self.end_at(unlogged.throws);
        }
        let (plan, precision) = (self.plan.clone(), self.precision.take());
        let log = Log::new(&plan, size);
        let written = match &plan.stream {
            Stream::First(outcomes) => self.log_outcomes(&log, outcomes, progress, sink),
            Stream::Second => self.log_rounds(&log, progress, sink),
        };
        self.precision = precision;
        written
    }

    /// Stream 1, whose rows are encoded on all threads.
    fn log_outcomes(
        &mut self,
        log: &Log,
        all: &Outcomes,
        progress: &Progress,
        sink: &mut RowSink,
    ) -> Result<(), Diagnostic> {
        let (empty, rows) = (sink.batch(), log.batch_rows());
        // Batches that have been written, and keep their memory.
        let spare = Mutex::new(Vec::new());
        let spare = || blocks::lock(&spare);
        while !self.pending().is_empty() && !progress.is_cancelled() {
            let (before, one_more) = (self.pending().start, AtomicBool::new(true));
            self.run_while(&Progress::new(), &|| one_more.swap(false, Ordering::Relaxed))?;
            let in_block = (self.pending().start - before) as usize;
            let outcomes: Vec<u32> =
                stream::outcomes(self.seed, all.count, before / BLOCK_THROWS).take(in_block).collect();
            let encode = |index: u64| {
                let (first, mut batch) =
                    (index as usize * rows, spare().pop().unwrap_or_else(|| empty.clone()));
                let outcomes = &outcomes[first..in_block.min(first + rows)];
                log.push_outcomes(all, before + first as u64, outcomes, &mut batch);
                Some(batch)
            };
            let mut written = Ok(());
            let write = |mut batch| {
                written = sink.write(&mut batch);
                spare().push(batch);
                if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            };
            blocks::in_order(0..in_block.div_ceil(rows) as u64, || true, || encode, write);
            written?;
            progress.advance(in_block as u64);
        }
        Ok(())
    }

    /// Stream 2, on the readable stream. It can stop after any round.
    fn log_rounds(&mut self, log: &Log, progress: &Progress, sink: &mut RowSink) -> Result<(), Diagnostic> {
        let (size, model) = (log.plan.stream.block_size(), &log.plan.model);
        let (mut reader, mut batch) =
            (StreamReader::new(model, self.seed, self.pending().start / size), sink.batch());
        let mut throw =
            self.lengths().map_or(Ok(self.pending().start), |lengths| lengths.sum().try_into()).unwrap_or(0);
        let mut stopped =
            (0..self.pending().start % size).try_for_each(|_| reader.finish_round(progress).map(drop));
        let rows = log.batch_rows() as u64;
        while stopped.is_ok() && !self.pending().is_empty() {
            let (first, mut counts, mut payouts) = (self.pending().start, OneByOne::default(), Vec::new());
            let (mut round, end, mut is_begun) = (first, self.pending().end.min(first + size), false);
            while round < end {
                // A round that has begun is played to its end.
                let is_cancelled = !is_begun && progress.is_cancelled();
                let thrown = if is_cancelled { Err(Diagnostic::cancelled()) } else { reader.throw() };
                let Ok(thrown) = thrown.map_err(|stop| stopped = Err(stop)) else { break };
                (throw, is_begun) = (throw + 1, thrown.round.is_none());
                if let Some(paid) = thrown.paid {
                    let values = &reader.evaluator.values;
                    let cells: Vec<ThrowCell> = log.cells(&values.faces).collect();
                    log.push([round, throw], [&reader.before, &values.state], &cells, paid, &mut batch);
                }
                if throw.is_multiple_of(rows) {
                    sink.write(&mut batch)?;
                }
                if let Some((payout, length)) = thrown.round {
                    let payout = thrown.paid.map_or(LEFT_OUT, |_| payout);
                    counts.add(payout, model.has_rounds().then_some(length));
                    payouts.push(payout);
                    round += 1;
                }
            }
            let paid = &mut |first: u64| Ok(KeptTotal::of_list(&payouts[..first as usize]));
            self.sums.add(&Sums::of(counts.into_counts(), model.scale, first..round, self.throws, paid)?);
            progress.advance(round - first);
        }
        sink.write(&mut batch)?;
        unless_cancelled(stopped)
    }
}

/// The layout of a game's log.
struct Log<'a> {
    plan: &'a ThrowPlan,
    dice: Vec<ThrowColumn>,
    sample_size: Option<u64>,
    /// The cells of every outcome, for a small game with a pay table.
    shown: Vec<Vec<ThrowCell<'a>>>,
}

impl<'a> Log<'a> {
    fn new(plan: &'a ThrowPlan, sample_size: Option<u64>) -> Self {
        let mut log = Self { plan, dice: plan.model.columns(), sample_size, shown: Vec::new() };
        if let (Stream::First(all), Some(_)) = (&plan.stream, &plan.table)
            && all.count as usize <= log.batch_rows()
        {
            let mut faces = vec![Vec::new(); all.dice.len()];
            let shown = (0..all.count).map(|outcome| {
                all.turn_up(outcome, &mut faces);
                log.cells(&faces).collect()
            });
            log.shown = shown.collect();
        }
        log
    }

    fn batch_rows(&self) -> usize {
        BATCH_CELLS.div_ceil(self.dice.len() + 2)
    }

    /// Adds a row for each of `outcomes`, which follow `before` earlier throws and have no fault.
    fn push_outcomes(&self, all: &Outcomes, before: u64, outcomes: &[u32], batch: &mut Batch) {
        let (mut evaluator, mut fresh) = (Evaluator::new(&self.plan.model), Vec::new());
        for (round, &outcome) in (before..).zip(outcomes) {
            let known = self.shown.get(outcome as usize);
            if known.is_none() {
                all.turn_up(outcome, &mut evaluator.values.faces);
                fresh.clear();
                fresh.extend(self.cells(&evaluator.values.faces));
            }
            let paid = match &self.plan.table {
                Some(table) => table.payout(outcome),
                None => evaluator.pay().ok().flatten().unwrap_or(LEFT_OUT),
            };
            if paid != LEFT_OUT {
                self.push([round, round + 1], [&[], &[]], known.unwrap_or(&fresh), paid, batch);
            }
        }
    }

    fn cells(&self, faces: &[Vec<i64>]) -> impl Iterator<Item = ThrowCell<'a>> {
        self.dice.iter().map(|column| self.plan.model.cell(column, faces))
    }

    /// `round` is from 0 and `throw` from 1.
    fn push(
        &self,
        [round, throw]: [u64; 2],
        [before, after]: [&[i64]; 2],
        cells: &[ThrowCell],
        paid: i64,
        batch: &mut Batch,
    ) {
        let model = &self.plan.model;
        let mut row: SmallVec<[Field; 16]> = SmallVec::new();
        row.extend(self.sample_size.map(|size| Field::from(round / size + 1)));
        row.push(throw.into());
        row.extend(model.has_rounds().then(|| Field::from(round + 1)));
        row.extend(before.iter().map(|&value| Field::from(value)));
        row.extend(cells.iter().map(|cell| match cell {
            ThrowCell::One(FaceValue::Number(number)) => Field::from(*number),
            ThrowCell::One(FaceValue::Name(name)) => Field::from(*name),
            ThrowCell::Several(values) => Field::from(values.as_str()),
        }));
        row.extend(after.iter().map(|&value| Field::from(value)));
        row.push(match Decimal::scaled(paid, model.scale) {
            Decimal { numerator, denominator: 1 } => numerator.into(),
            _ => (paid as f64 / model.scale as f64).into(),
        });
        batch.push(&row);
    }
}

/// A name that is taken gets underscores after it.
pub(super) fn log_names(model: &Model, has_samples: bool) -> Vec<String> {
    let first = [has_samples.then_some("sample"), Some("throw"), model.has_rounds().then_some("round")];
    let mut names: Vec<String> = first.into_iter().flatten().map(str::to_owned).collect();
    let mut taken: HashSet<String> = names.iter().cloned().chain(["payout".to_owned()]).collect();
    let state = model.rounds.iter().flat_map(|rounds| &rounds.names);
    let dice = model.columns().into_iter().map(|column| column.name);
    for mut name in state.clone().cloned().chain(dice).chain(state.map(|name| format!("next_{name}"))) {
        while !taken.insert(name.clone()) {
            name.push('_');
        }
        names.push(name);
    }
    names.push("payout".to_owned());
    names
}
