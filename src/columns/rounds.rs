//! Plays games with state in columns. A lane starts its next round as soon as one ends.

use super::Halt;
use super::assumptions::{grown, start};
use super::compile::rounds_left;
use super::dealer::Dealer;
use super::machine::{LOOK_EVERY, Machine};
use super::store::{Slot, shelf};
use crate::kernel::Marks;
use crate::model::LEFT_OUT;
use crate::stream::second::LANES;
use crate::{Diagnostic, Progress};

/// A round this long may never end. One lane finds that out far sooner than all of them.
const SUSPECT_LENGTH: i64 = 1 << 15;
/// Fewer throws than a byte of rounds can last.
const TOP_UP_EVERY: u64 = 96;
/// Looking for the end more often would cost more than the few idle throws.
const END_EVERY: u64 = 4;

/// The rounds of each lane. Columns count them down in bytes, which are topped up from a reserve.
struct Quotas {
    all: [u32; LANES],
    reserve: [u32; LANES],
}

impl Quotas {
    fn top_up(&mut self, left: &mut [i8; LANES]) {
        for (left, reserve) in left.iter_mut().zip(&mut self.reserve) {
            let more = (*reserve).min((i8::MAX - *left) as u32);
            (*left, *reserve) = (*left + more as i8, *reserve - more);
        }
    }

    /// The round that a lane is playing, from 0.
    fn round(&self, left: &[i8; LANES], lane: usize) -> u64 {
        u64::from(self.all[lane] - self.reserve[lane]) - left[lane] as u64
    }
}

impl Machine<'_> {
    pub(super) fn play_rounds(
        &mut self,
        dealer: &mut Dealer,
        block: (u64, u64),
        rounds: u64,
        list: Option<&mut Vec<i64>>,
        progress: &Progress,
    ) -> Result<(), Halt> {
        let all =
            std::array::from_fn(|lane| rounds.saturating_sub(lane as u64).div_ceil(LANES as u64) as u32);
        let (mut quotas, left) = (Quotas { all, reserve: all }, self.store[rounds_left(&self.assumptions)]);
        for (place, start) in start(self.model).into_iter().chain([0]).enumerate() {
            let column = self.store[Slot(shelf::STATE, place)];
            (0..LANES).for_each(|lane| self.store.set(column, lane, start));
        }
        let mut list = list.map(|list| {
            let start = list.len();
            list.resize(start + rounds as usize, LEFT_OUT);
            &mut list[start..]
        });

        for throw in 0.. {
            if throw % LOOK_EVERY == 0 && progress.is_cancelled() {
                return Err(Diagnostic::cancelled().into());
            }
            if throw % TOP_UP_EVERY == 0 {
                quotas.top_up(self.store.lanes_mut(left));
            }
            if throw % END_EVERY == 0 && *self.store.lanes::<i8>(left) == [0; LANES] {
                break;
            }
            self.throw(dealer)?;
            if let Some(lane) = self.faulty_lane(LANES) {
                self.replay(block, lane, quotas.round(self.store.lanes(left), lane) + 1, progress)?;
                return Err(Halt::HandOver);
            }
            self.record_rounds(&quotas, list.as_deref_mut());
            let last = self.assumptions.state.len() - 1;
            let longest = self.assumptions.state[last].high;
            if self.keep_state() {
                let (lengths, left) = (self.store[Slot(shelf::STATE, last)], self.store.lanes::<i8>(left));
                let is_suspect = |&lane: &usize| {
                    self.store.get(lengths, lane) > longest.max(SUSPECT_LENGTH) && left[lane] > 0
                };
                if let Some(lane) = (0..LANES).find(is_suspect) {
                    self.replay(block, lane, quotas.round(left, lane) + 1, progress)?;
                }
                self.recompile()?;
            }
        }
        Ok(())
    }

    /// Moves the next state into place. Returns whether the assumptions had to grow for it.
    #[inline(never)]
    fn keep_state(&mut self) -> bool {
        let Self { backend, store, compiled, assumptions, .. } = self;
        let mut has_grown = false;
        for (place, next) in compiled.results.next.iter().enumerate() {
            let (slot, column) = (Slot(shelf::STATE, place), compiled.program[next.wire]);
            let (state, assumed) =
                (store[slot], assumptions.state.get(place).copied().unwrap_or(next.bounds));
            let is_within = match state == column {
                true => assumed.holds(next.bounds) || store.is_within(*backend, column, assumed),
                false if assumed == next.bounds && assumed.low == assumed.high => true,
                false => store.copy_within(*backend, state, column, assumed),
            };
            if !is_within {
                let assumed = grown(assumed, store.bounds(column));
                (assumptions.state[place], has_grown) = (assumed, true);
                if state != column {
                    store.fit(slot, assumed.width(), assumed);
                    store.copy_within(*backend, store[slot], column, assumed);
                }
            }
        }
        has_grown
    }

    /// Counts the rounds that have just ended, unless they are left out.
    #[inline(never)]
    fn record_rounds(&mut self, quotas: &Quotas, list: Option<&mut [i64]>) {
        let Self { backend, store, compiled, assumptions, payouts, lengths, pairs, .. } = self;
        let (program, results) = (&compiled.program, &compiled.results);
        let (payout, length) = (program[results.payout.wire], program[results.length.wire]);
        let ended = backend.vectorised(
            #[inline(always)]
            || Marks::of(*backend, store.lanes(program[results.counts.wire])),
        );
        if let Some(pairs) = pairs {
            pairs.add_marked(*backend, [store.lanes(payout), store.lanes(length)], &ended);
        } else {
            ended.for_each(|lane| {
                payouts.add(store.get(payout, lane), lane);
                lengths.add(store.get(length, lane), lane);
            });
        }
        if let Some(list) = list {
            let left = store.lanes(store[rounds_left(assumptions)]);
            ended.for_each(|lane| {
                list[quotas.round(left, lane) as usize * LANES + lane] = store.get(payout, lane)
            });
        }
    }
}
