//! One thread's columns, and how they play a game of one throw.

use super::assumptions::{Assumptions, Check, Reach, grown};
use super::bins::{Bins, Pairs};
use super::choices::Decider;
use super::column::{Int, Width, with_int};
use super::compile::{Compiled, compile};
use super::dealer::{Dealer, deal_outcomes};
use super::store::{Slot, Store, shelf};
use super::{Halt, RoundCounts};
use crate::kernel::Backend;
use crate::model::{LEFT_OUT, Model};
use crate::stream::StreamReader;
use crate::stream::second::LANES;
use crate::{Diagnostic, Progress};

/// Throws in each lane between two looks at the progress.
pub(super) const LOOK_EVERY: u64 = 32;

pub(crate) struct Machine<'a> {
    pub(super) model: &'a Model,
    decider: Decider,
    pub(super) backend: Backend,
    pub(super) assumptions: Assumptions,
    pub(super) compiled: Compiled,
    pub(super) store: Store,
    /// These count within the bounds of `compiled`, and `counts` has all that came before.
    pub(super) payouts: Bins,
    pub(super) lengths: Bins,
    pub(super) pairs: Option<Pairs>,
    counts: RoundCounts,
    /// The jobs whose shelves have been fitted to `compiled`.
    fitted: usize,
}

impl<'a> Machine<'a> {
    /// `None` if the game is beyond columns. Any best play must have been found.
    pub(crate) fn new(model: &'a Model, backend: Backend) -> Option<Self> {
        let (assumptions, mut store) = (Assumptions::new(model), Store::default());
        let decider = Decider::of(model)?;
        let compiled = compile((model, &decider), backend, &assumptions, &mut store)?;
        let (payouts, lengths, pairs) = bins(&compiled);
        let counts = RoundCounts::default();
        Some(Self {
            model,
            decider,
            backend,
            assumptions,
            compiled,
            store,
            payouts,
            lengths,
            pairs,
            counts,
            fitted: 0,
        })
    }

    /// Follows a change of the assumptions.
    pub(super) fn recompile(&mut self) -> Result<(), Halt> {
        self.empty_bins();
        self.compiled.program.release(&mut self.store);
        self.compiled =
            compile((self.model, &self.decider), self.backend, &self.assumptions, &mut self.store)
                .ok_or(Halt::HandOver)?;
        (self.payouts, self.lengths, self.pairs) = bins(&self.compiled);
        self.fitted = 0;
        Ok(())
    }

    fn empty_bins(&mut self) {
        let left_out = self.left_out();
        let RoundCounts { payouts, lengths } = &mut self.counts;
        self.payouts.drain(|payout, count| {
            payouts.extend((Some(payout) != left_out).then_some((payout.into(), count)))
        });
        self.lengths.drain(|length, count| lengths.push((length.into(), count)));
        if let Some(pairs) = &mut self.pairs {
            pairs.drain(|payout, length, count| {
                payouts.push((payout.into(), count));
                lengths.push((length.into(), count));
            });
        }
    }

    /// The stand-in for the payout of a throw that is left out, if any can be.
    fn left_out(&self) -> Option<i64> {
        let results = &self.compiled.results;
        (self.model.rounds.is_none() && results.counts.bounds.low == 0).then_some(results.payout.bounds.low)
    }

    /// All that has been played since the last call.
    pub(crate) fn take_counts(&mut self) -> RoundCounts {
        self.empty_bins();
        std::mem::take(&mut self.counts)
    }

    /// Plays the first so many `rounds` of a block of stream 2. `list` gets their payouts in order.
    /// After a halt, the machine is of no more use.
    pub(crate) fn play_block(
        &mut self,
        seed: u64,
        block: u64,
        rounds: u64,
        mut list: Option<&mut Vec<i64>>,
        progress: &Progress,
    ) -> Result<(), Halt> {
        let mut dealer = Dealer::new(self.backend, seed, block, self.model.graph.pools.len());
        if self.model.has_rounds() {
            return self.play_rounds(&mut dealer, (seed, block), rounds, list, progress);
        }
        for throw in 0..rounds.div_ceil(LANES as u64) {
            if throw % LOOK_EVERY == 0 && progress.is_cancelled() {
                return Err(Diagnostic::cancelled().into());
            }
            let lanes = (rounds - throw * LANES as u64).min(LANES as u64) as usize;
            self.throw(&mut dealer)?;
            if let Some(lane) = self.faulty_lane(lanes) {
                self.replay((seed, block), lane, throw + 1, progress)?;
                return Err(Halt::HandOver);
            }
            self.count(lanes);
            list.iter_mut().for_each(|list| self.list(lanes, list));
        }
        Ok(())
    }

    /// Plays up to a column of stream 1's `draws`. Their payouts are counted, or else added to `list`.
    pub(crate) fn play_draws(&mut self, draws: &[u32], list: Option<&mut Vec<i64>>) -> Result<(), Halt> {
        let mut column = [0; LANES];
        column[..draws.len()].copy_from_slice(draws);
        // The dice of stream 1 read nothing, so their jobs need only constants.
        let jobs = self.compiled.jobs.len();
        (self.fitted..jobs).for_each(|job| self.fit(job));
        deal_outcomes(self.backend, &mut column, &self.compiled, &mut self.store);
        self.compiled.program.run(jobs, self.backend, &mut self.store);
        if self.faulty_lane(draws.len()).is_some() {
            return Err(Halt::HandOver);
        }
        match list {
            Some(list) => self.list(draws.len(), list),
            None => self.count(draws.len()),
        }
        Ok(())
    }

    /// Makes one throw in every lane, and applies the rules.
    pub(super) fn throw(&mut self, dealer: &mut Dealer) -> Result<(), Halt> {
        // After a new compilation, the stages run again on the dice that have been dealt.
        let (mut stage, mut dealt) = (0, 0);
        loop {
            self.compiled.program.run(stage, self.backend, &mut self.store);
            if stage == self.compiled.jobs.len() {
                dealer.end_throw();
                return Ok(());
            }
            let mut has_grown = self.check(stage);
            if !has_grown && stage == self.fitted {
                self.fit(stage);
            }
            if !has_grown && stage == dealt {
                has_grown = dealer.deal(
                    &self.compiled,
                    stage,
                    &mut self.store,
                    &mut self.assumptions.reach[stage],
                )?;
                dealt += 1;
            }
            stage += 1;
            if has_grown {
                self.recompile()?;
                stage = 0;
            }
        }
    }

    /// Returns whether the assumptions had to grow for a value of this stage.
    fn check(&mut self, stage: usize) -> bool {
        let Compiled { program, stages, .. } = &self.compiled;
        stages[stage].checks.iter().any(|&Check { watched, wire, assumed }| {
            let has_grown =
                !assumed.is_some_and(|assumed| self.store.is_within(self.backend, program[wire], assumed));
            if has_grown {
                let seen = self.store.bounds(program[wire]);
                self.assumptions.seen.insert(watched, grown(assumed.unwrap_or(seen), seen));
            }
            has_grown
        })
    }

    /// Gives the next job's shelf the columns that the program reads. Its checks must have passed, so
    /// that this changes no die that a lane has.
    #[cold]
    fn fit(&mut self, index: usize) {
        let (job, reach) = (&self.compiled.jobs[index], &mut self.assumptions.reach);
        reach.resize(self.compiled.jobs.len(), Reach::default());
        let (shelf, Reach { dice: most, face }) = (shelf::DICE + index, reach[index]);
        self.store.extend(shelf, job.most.max(most), job.width, job.faces.low);
        let faces = face.map_or(job.faces, |seen| seen.join(job.faces));
        (0..self.store.shelves[shelf].len())
            .for_each(|die| self.store.fit(Slot(shelf, die), job.width, faces));
        self.compiled.program.link(shelf, &self.store);
        self.fitted = index + 1;
    }

    /// The first of the first so many `lanes` whose throw has a fault.
    pub(super) fn faulty_lane(&self, lanes: usize) -> Option<usize> {
        let fault = self.compiled.results.fault;
        let flags = || &self.store.lanes::<i8>(self.compiled.program[fault.wire])[..lanes];
        (fault.bounds.high > 0).then(|| memchr::memchr(1, bytemuck::cast_slice(flags()))).flatten()
    }

    /// Plays a lane's first so many `rounds` on the readable stream, in order to meet their fault.
    pub(super) fn replay(
        &self,
        (seed, block): (u64, u64),
        lane: usize,
        rounds: u64,
        progress: &Progress,
    ) -> Result<(), Diagnostic> {
        let mut reader = StreamReader::of_lane(self.model, seed, block, lane);
        (0..rounds).try_for_each(|_| reader.finish_round(progress).map(drop))
    }

    fn count(&mut self, lanes: usize) {
        self.payouts.add_column(
            self.backend,
            &self.store,
            self.compiled.program[self.compiled.results.payout.wire],
            lanes,
        );
    }

    fn list(&self, lanes: usize, list: &mut Vec<i64>) {
        let (start, payouts) = (list.len(), self.compiled.program[self.compiled.results.payout.wire]);
        with_int!(payouts.width, T => list.extend(self.store.lanes::<T>(payouts)[..lanes].iter().map(|payout| payout.wide())));
        if let Some(left_out) = self.left_out() {
            let left_out = list[start..].iter_mut().filter(|payout| **payout == left_out);
            left_out.for_each(|payout| *payout = LEFT_OUT);
        }
    }
}

fn bins(Compiled { results, .. }: &Compiled) -> (Bins, Bins, Option<Pairs>) {
    let (payouts, lengths) = (results.payout.bounds, results.length.bounds);
    let is_small = !results.next.is_empty() && payouts.join(lengths).width() == Width::I8;
    (Bins::new(payouts), Bins::new(lengths), is_small.then(|| Pairs::new(payouts, lengths)))
}
