//! Picks the fastest way to throw a game. Every way gives the same throws.

use std::sync::Arc;

use foldhash::HashMap;

use crate::columns::{Halt, Machine, RoundCounts};
use crate::kernel::{self, Backend, Kernel, OrderedDraws, TableCounter};
use crate::model::{Evaluator, LEFT_OUT, Model, Outcomes, PayTable};
use crate::stream::second::LANES;
use crate::stream::{BLOCK_THROWS, Stream, StreamReader};
use crate::{Diagnostic, DiagnosticKind, Progress, best, blocks};

/// The most throws in a run, all players or samples together.
pub(super) const MAX_THROWS: u64 = 10u64.pow(15);
/// The most steps spent on making a pay table, which is about ten milliseconds.
const TABLE_WORK: u64 = 1 << 20;
/// A larger table falls out of the caches, and columns are faster.
const TABLE_OUTCOMES: u32 = 1 << 17;

/// What the threads of a run share.
#[derive(Clone, Debug)]
pub(crate) struct ThrowPlan {
    pub(crate) model: Model,
    pub(crate) stream: Stream,
    pub(super) backend: Backend,
    pub(super) table: Option<Arc<PayTable>>,
}

impl ThrowPlan {
    pub(crate) fn new(model: &Model) -> Self {
        let stream = Stream::of(model);
        let table = match &stream {
            // A fault counts only if a throw meets it, so a game that has one gets no table.
            Stream::First(outcomes)
                if outcomes.count <= TABLE_OUTCOMES && model.work_to_enumerate(outcomes) <= TABLE_WORK =>
            {
                PayTable::of(model, outcomes).ok().flatten().map(Arc::new)
            }
            _ => None,
        };
        let backend = Backend::new(Kernel::fastest()).expect("the fastest kernel is one that runs");
        Self { model: model.clone(), stream, backend, table }
    }
}

/// A run that is cancelled has not failed: it is a shorter run.
pub(super) fn unless_cancelled(ending: Result<(), Diagnostic>) -> Result<(), Diagnostic> {
    ending.or_else(|error| if error.kind() == DiagnosticKind::Cancelled { Ok(()) } else { Err(error) })
}

/// Throws blocks on one thread.
pub(super) struct Thrower<'a> {
    pub(super) plan: &'a ThrowPlan,
    seed: u64,
    counter: Option<TableCounter<'a>>,
    /// Without a counter or a machine, the readable stream does the work.
    machine: Option<Machine<'a>>,
    /// A machine needs best play, which is not found until the first round.
    awaits_best_play: bool,
}

impl<'a> Thrower<'a> {
    pub(super) fn new(plan: &'a ThrowPlan, seed: u64) -> Self {
        let counter = plan.table.as_ref().map(|table| TableCounter::new(plan.backend, table));
        let is_for_columns = counter.is_none() && !plan.model.has_choices();
        let machine = if is_for_columns { Machine::new(&plan.model, plan.backend) } else { None };
        Self { plan, seed, counter, machine, awaits_best_play: plan.model.has_choices() }
    }

    /// Counts the first so many `throws` of a block of stream 1.
    pub(super) fn count_outcomes(
        &mut self,
        outcomes: &Outcomes,
        block: u64,
        throws: u64,
        progress: &Progress,
    ) -> Result<RoundCounts, Diagnostic> {
        if let (Some(counter), Some(table)) = (&self.counter, &self.plan.table) {
            let counts = table.payouts.iter().zip(counter.count(self.seed, block, throws));
            let payouts = counts.filter(|&(&payout, count)| count > 0 && payout != LEFT_OUT);
            let payouts = payouts.map(|(&payout, count)| (payout.into(), count)).collect();
            return Ok(RoundCounts { payouts, lengths: Vec::new() });
        }
        let mut stream = OrderedDraws::new(self.plan.backend, outcomes.count, self.seed);
        let (mut slow, mut list) = (OneByOne::default(), Vec::new());
        let mut pending = block * BLOCK_THROWS..block * BLOCK_THROWS + throws;
        while !pending.is_empty() {
            if progress.is_cancelled() {
                return Err(Diagnostic::cancelled());
            }
            let draws = stream.columns_from(pending.start, LANES);
            let draws = &draws[..draws.len().min((pending.end - pending.start) as usize)];
            pending.start += draws.len() as u64;
            for draws in draws.chunks(LANES) {
                if self.machine.as_mut().is_none_or(|machine| machine.play_draws(draws, None).is_err()) {
                    self.pay_slowly(outcomes, draws, &mut list)?;
                }
            }
            list.drain(..).for_each(|payout| slow.add(payout, None));
        }
        let mut counts = self.machine.as_mut().map(Machine::take_counts).unwrap_or_default();
        counts.payouts.extend(slow.into_counts().payouts);
        Ok(counts)
    }

    /// Adds to `list` what each of stream 1's `draws` pays. They fill a column at most.
    pub(super) fn pay(
        &mut self,
        all: &Outcomes,
        draws: &[u32],
        list: &mut Vec<i64>,
    ) -> Result<(), Diagnostic> {
        let is_paid =
            self.machine.as_mut().is_some_and(|machine| machine.play_draws(draws, Some(list)).is_ok());
        if is_paid { Ok(()) } else { self.pay_slowly(all, draws, list) }
    }

    fn pay_slowly(&self, outcomes: &Outcomes, draws: &[u32], list: &mut Vec<i64>) -> Result<(), Diagnostic> {
        let draws = draws.iter().map(|&draw| kernel::outcome(draw, outcomes.count));
        if let Some(table) = &self.plan.table {
            list.extend(draws.map(|outcome| table.payout(outcome)));
            return Ok(());
        }
        let mut evaluator = Evaluator::new(&self.plan.model);
        for outcome in draws {
            outcomes.turn_up(outcome, &mut evaluator.values.faces);
            list.push(evaluator.pay().map_err(|fault| evaluator.on_throw(fault))?.unwrap_or(LEFT_OUT));
        }
        Ok(())
    }

    /// Plays the first so many `rounds` of a block of stream 2. `list` gets their payouts in order,
    /// in place of what it held.
    pub(super) fn play_rounds(
        &mut self,
        block: u64,
        rounds: u64,
        mut list: Option<&mut Vec<i64>>,
        progress: &Progress,
    ) -> Result<RoundCounts, Diagnostic> {
        if self.awaits_best_play {
            best::prepare(&self.plan.model, progress)?;
            (self.machine, self.awaits_best_play) =
                (Machine::new(&self.plan.model, self.plan.backend), false);
        }
        if let Some(mut machine) = self.machine.take() {
            list.iter_mut().for_each(|list| list.clear());
            match machine.play_block(self.seed, block, rounds, list.as_deref_mut(), progress) {
                Ok(()) => return Ok(self.machine.insert(machine).take_counts()),
                Err(Halt::Failed(error)) => return Err(error),
                Err(Halt::HandOver) => {}
            }
        }
        list.iter_mut().for_each(|list| list.clear());
        let (model, mut slow) = (&self.plan.model, OneByOne::default());
        let mut add = |(payout, length): Round| {
            slow.add(payout.unwrap_or(LEFT_OUT), model.has_rounds().then_some(length));
            list.iter_mut().for_each(|list| list.push(payout.unwrap_or(LEFT_OUT)));
        };
        if model.has_choices() {
            let lanes = play_lanes(model, self.seed, block, rounds, progress)?;
            (0..rounds as usize).for_each(|round| add(lanes[round % LANES][round / LANES]));
        } else {
            let mut reader = StreamReader::new(model, self.seed, block);
            (0..rounds).try_for_each(|_| reader.finish_round(progress).map(&mut add))?;
        }
        Ok(slow.into_counts())
    }
}

/// A round's payout, unless it is left out, and its length.
type Round = (Option<i64>, u64);

/// The first so many `rounds` of a block, lane by lane on all threads. A block of a game with choices can take
/// many seconds.
fn play_lanes(
    model: &Model,
    seed: u64,
    block: u64,
    rounds: u64,
    progress: &Progress,
) -> Result<Vec<Vec<Round>>, Diagnostic> {
    let play = |lane: u64| {
        let mut reader = StreamReader::of_lane(model, seed, block, lane as usize);
        (lane..rounds).step_by(LANES).map(|_| reader.finish_round(progress)).collect()
    };
    let mut lanes = Vec::new();
    let take = |lane: Result<Vec<Round>, Diagnostic>| lane.map(|lane| lanes.push(lane));
    blocks::try_in_order(0..rounds.min(LANES as u64), || true, || play, take)?;
    Ok(lanes)
}

/// Counts rounds one at a time.
#[derive(Default)]
pub(super) struct OneByOne {
    payouts: HashMap<i128, u64>,
    lengths: HashMap<i128, u64>,
}

impl OneByOne {
    pub(super) fn add(&mut self, payout: i64, length: Option<u64>) {
        if payout != LEFT_OUT {
            *self.payouts.entry(payout.into()).or_insert(0) += 1;
        }
        if let Some(length) = length.filter(|_| payout != LEFT_OUT) {
            *self.lengths.entry(length.into()).or_insert(0) += 1;
        }
    }

    pub(super) fn into_counts(self) -> RoundCounts {
        RoundCounts { payouts: Vec::from_iter(self.payouts), lengths: Vec::from_iter(self.lengths) }
    }
}
