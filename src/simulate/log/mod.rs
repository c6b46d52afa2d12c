//! A run that writes down every throw.

mod columns;
mod rows;

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

pub(super) use self::columns::{InSamples, log_names};
pub(crate) use self::columns::{dice_apart, log_headers};
use self::rows::Log;
use super::plan::{OneByOne, unless_cancelled};
use super::simulation::Simulation;
use super::sums::{KeptTotal, Sums};
use crate::model::{LEFT_OUT, LetReader, Outcomes};
use crate::report::RowSink;
use crate::stream::{self, BLOCK_THROWS, Stream, StreamReader};
use crate::{Diagnostic, Progress, blocks};

impl Simulation {
    /// The columns of the log: `throw`, one for each value on the dice such as `d1_colour`, each `[let]`
    /// value, and `payout`. A game with state also has `round`, each state, and each again as `next_...`.
    /// A second figure comes last, as `by`.
    pub fn log_columns(&self) -> Vec<String> {
        log_names(self.model(), None)
    }

    /// As [`run`](Self::run), and writes a row for each throw that is kept to `log`.
    ///
    /// # Panics
    ///
    /// If `log` does not have the [`log_columns`](Self::log_columns).
    pub fn run_logged(&mut self, progress: &Progress, log: &mut RowSink) -> Result<(), Diagnostic> {
        self.run_logged_in_samples(None, progress, log)
    }

    /// The same, with first columns that say which of the `samples` a throw is in.
    pub(super) fn run_logged_in_samples(
        &mut self,
        samples: Option<InSamples>,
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
        let log = Log::new(&plan, samples);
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
                batch
            };
            let write = |mut batch| sink.write(&mut batch).map(|()| spare().push(batch));
            blocks::try_in_order(0..in_block.div_ceil(rows) as u64, || true, || encode, write)?;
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
        // Only its end tells whether a round is kept, and what its second figure is, so this plays it first.
        let has_given = model.rounds.as_ref().is_some_and(|rounds| rounds.given.is_some());
        let ahead = model.by.as_ref().map(|by| &*by.model).or(has_given.then_some(model));
        let mut scout = ahead.map(|model| StreamReader::new(model, self.seed, self.pending().start / size));
        let mut stopped = (0..self.pending().start % size).try_for_each(|_| {
            scout
                .iter_mut()
                .chain([&mut reader])
                .try_for_each(|reader| reader.finish_round(progress).map(drop))
        });
        let (mut lets, mut cells, mut foreseen) = (LetReader::new(model), Vec::new(), None);
        let (rows, mut before_sample) = (log.batch_rows() as u64, 0);
        while stopped.is_ok() && !self.pending().is_empty() {
            let (first, mut counts, mut payouts) = (self.pending().start, OneByOne::default(), Vec::new());
            let (mut round, end, mut is_begun) = (first, self.pending().end.min(first + size), false);
            while round < end {
                // A round that has begun is played to its end.
                let is_cancelled = !is_begun && progress.is_cancelled();
                let thrown = match scout.as_mut().filter(|_| !is_begun) {
                    _ if is_cancelled => Err(Diagnostic::cancelled()),
                    Some(scout) => scout.finish_round(progress).and_then(|(payout, _)| {
                        foreseen = Some(payout.unwrap_or(LEFT_OUT));
                        reader.throw()
                    }),
                    None => reader.throw(),
                };
                let Ok(thrown) = thrown.map_err(|stop| stopped = Err(stop)) else { break };
                if !is_begun
                    && log.samples.is_some_and(|it| it.names.is_some() && round.is_multiple_of(it.size))
                {
                    before_sample = throw;
                }
                (throw, is_begun) = (throw + 1, thrown.round.is_none());
                if let Some(paid) = thrown.paid.filter(|_| foreseen != Some(LEFT_OUT)) {
                    log.show(&reader.before, &reader.evaluator.values, &mut lets, &mut cells);
                    // A name is the result of a whole round.
                    let paid = if model.results.is_some() { thrown.round.unzip().0 } else { Some(paid) };
                    log.push([round, throw - before_sample], &cells, paid, foreseen, &mut batch);
                }
                if throw.is_multiple_of(rows) {
                    sink.write(&mut batch)?;
                }
                if let Some((payout, length)) = thrown.round {
                    let payout = foreseen.unwrap_or(thrown.paid.map_or(LEFT_OUT, |_| payout));
                    counts.add(payout, model.has_rounds().then_some(length));
                    payouts.push(payout);
                    round += 1;
                }
            }
            let paid = &mut |first: u64| Ok(KeptTotal::of_list(model, &payouts[..first as usize]));
            self.sums.add(&Sums::of(counts.into_counts(), model, first..round, self.throws, paid)?);
            self.check_split()?;
            progress.advance(round - first);
        }
        sink.write(&mut batch)?;
        unless_cancelled(stopped)
    }
}
