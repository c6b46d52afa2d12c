//! The payouts of a game in the order of its stream, for players and samples.

use std::ops::Range;

use super::plan::{ThrowPlan, Thrower};
use crate::kernel::OrderedDraws;
use crate::model::Model;
use crate::stream::Stream;
use crate::stream::second::{BLOCK_ROUNDS, LANES};
use crate::{Diagnostic, Progress};

/// It has an entry for any index of 16 bits, so that none needs checking.
type GainTable = [i64; 1 << 16];

/// Players and samples add up every throw of their stretch, so none may be left out, or be a name.
pub(super) fn check_addable(model: &Model) -> Result<(), Diagnostic> {
    if model.file.given.is_some() {
        return Err(Diagnostic::new("error-given-not-allowed").usage());
    }
    model.check_numeric(Diagnostic::new("error-names-do-not-add"))
}

/// Reads what each throw or round gains: its payout, in the model's scale, times a factor and less
/// a cost. The model has no condition on its throws.
pub(crate) struct OrderedPayouts<'a> {
    thrower: Thrower<'a>,
    /// For a game with a small table, its outcomes and the gain of each. The other fields are for the rest.
    table: Option<(OrderedDraws<u16>, Box<GainTable>)>,
    draws: Option<OrderedDraws<u32>>,
    factor: i64,
    cost: i64,
    batch: Vec<i64>,
    /// The throw that `batch` starts with.
    start: u64,
}

impl<'a> OrderedPayouts<'a> {
    pub(crate) fn new(plan: &'a ThrowPlan, seed: u64, factor: i64, cost: i64) -> Self {
        let table = plan.table.as_ref().filter(|table| table.outcomes() <= 1 << 16).map(|table| {
            let mut gains: Box<GainTable> = bytemuck::zeroed_box();
            (0..table.outcomes()).for_each(|at| gains[at as usize] = table.payout(at) * factor - cost);
            (OrderedDraws::new(plan.backend, table.outcomes(), seed), gains)
        });
        let draws = match (&plan.stream, &table) {
            (Stream::First(outcomes), None) => Some(OrderedDraws::new(plan.backend, outcomes.count, seed)),
            _ => None,
        };
        let thrower = Thrower::new(plan, seed);
        Self { thrower, table, draws, factor, cost, batch: Vec::new(), start: 0 }
    }

    /// Gives `take` the gains of one or more of `throws`, until it returns `false`, and returns how many
    /// it took. None from `end` on is thrown for it. Reading forward is quickest.
    #[inline(always)]
    pub(crate) fn feed(
        &mut self,
        throws: Range<u64>,
        end: u64,
        progress: &Progress,
        mut take: impl FnMut(i64) -> bool,
    ) -> Result<u64, Diagnostic> {
        let (first, most) = (throws.start, throws.end - throws.start);
        if progress.is_cancelled() {
            return Err(Diagnostic::cancelled());
        } else if let Some((outcomes, gains)) = &mut self.table {
            return Ok(count_taken(outcomes.from(first), most, |outcome| take(gains[usize::from(outcome)])));
        } else if first.wrapping_sub(self.start) >= self.batch.len() as u64 {
            self.read(first, end, progress)?;
        }
        Ok(count_taken(&self.batch[(first - self.start) as usize..], most, take))
    }

    #[inline(never)]
    fn read(&mut self, first: u64, end: u64, progress: &Progress) -> Result<(), Diagnostic> {
        if let (Stream::First(outcomes), Some(stream)) = (&self.thrower.plan.stream, &mut self.draws) {
            let draws = stream.from(first);
            // A column at a time, which keeps the batch in the fastest cache.
            let draws = &draws[..(end - first).min(draws.len().min(LANES) as u64) as usize];
            self.start = first;
            self.batch.clear();
            self.thrower.pay(outcomes, draws, &mut self.batch)?;
        } else {
            self.start = first - first % BLOCK_ROUNDS;
            let rounds = (end - self.start).min(BLOCK_ROUNDS);
            self.thrower.play_rounds(first / BLOCK_ROUNDS, rounds, Some(&mut self.batch), progress)?;
        }
        self.batch.iter_mut().for_each(|payout| *payout = *payout * self.factor - self.cost);
        Ok(())
    }
}

/// Gives `take` at `most` so many `items`, until it returns `false`. They go in eights, which unroll.
#[inline(always)]
fn count_taken<T: Copy>(items: &[T], most: u64, mut take: impl FnMut(T) -> bool) -> u64 {
    let ((eights, rest), mut taken) = (items[..most.min(items.len() as u64) as usize].as_chunks::<8>(), 0);
    let mut goes_on = |&item: &T| {
        taken += 1;
        take(item)
    };
    _ = eights.iter().all(|eight| eight.iter().all(&mut goes_on)) && rest.iter().all(goes_on);
    taken
}

/// Parts people who each take so many throws, one after another, into parties for the threads.
///
/// Reaching a throw means drawing its block from the start. So a party ends just past the edge of
/// a block, and is long beside one person's throws.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Parties {
    people: u64,
    throws: u64,
    /// A party is those whose first throw lies in one span of the stream.
    pub(super) span: u64,
}

impl Parties {
    pub(crate) fn new(plan: &ThrowPlan, people: u64, throws: u64) -> Self {
        let block = plan.stream.block_size();
        Self { people, throws, span: (64 * throws).next_multiple_of(block).min(16 * block).max(throws) }
    }

    /// The parties of everyone from `person` on, who is the first of a party.
    pub(crate) fn from(self, person: u64) -> Range<u64> {
        let end = (self.people - 1) * self.throws / self.span + 1;
        if person < self.people { person * self.throws / self.span..end } else { end..end }
    }

    pub(crate) fn members(self, party: u64) -> Range<u64> {
        let first = |party: u64| (party * self.span).div_ceil(self.throws).min(self.people);
        first(party)..first(party + 1)
    }
}
