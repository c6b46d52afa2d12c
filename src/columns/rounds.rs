//! Plays games with state in columns. A lane starts its next round as soon as one ends.

use super::Halt;
use super::assumptions::{grown, start};
use super::column::{Int, LaneColumn, Slot, Width, shelf};
use super::compile::rounds_left;
use super::dealer::Dealer;
use super::machine::{LOOK_EVERY, Machine};
use super::op::convert;
use crate::kernel::Marks;
use crate::model::LEFT_OUT;
use crate::stream::second::LANES;
use crate::{Diagnostic, Progress};

/// A round this long may never end. One lane finds that out far sooner than all of them.
const SUSPECT_LENGTH: i64 = 1 << 15;
/// Fewer throws than a byte of rounds can last.
const TOP_UP_EVERY: u64 = 96;

/// The rounds of each lane. Columns count them down in bytes, which are topped up from a reserve.
struct Quotas {
    all: [u32; LANES],
    reserve: [u32; LANES],
}

impl Quotas {
    fn top_up(&mut self, left: &mut LaneColumn) {
        for (left, reserve) in i8::lanes_mut(left).iter_mut().zip(&mut self.reserve) {
            let more = (*reserve).min((i8::MAX - *left) as u32);
            (*left, *reserve) = (*left + more as i8, *reserve - more);
        }
    }

    /// The round that a lane is playing, from 0.
    fn round(&self, left: &LaneColumn, lane: usize) -> u64 {
        u64::from(self.all[lane] - self.reserve[lane]) - left.get(lane) as u64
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
        let (mut quotas, left) = (Quotas { all, reserve: all }, rounds_left(&self.assumptions));
        let state = self.assumptions.state.iter().map(|bounds| bounds.width()).zip(start(self.model));
        let state = state.chain([(Width::I8, 0)]).map(|(width, start)| LaneColumn::filled(width, start));
        self.store.0[shelf::STATE] = state.collect();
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
                quotas.top_up(&mut self.store[left]);
            }
            if *i8::lanes(&self.store[left]) == [0; LANES] {
                break;
            }
            self.throw(dealer)?;
            if let Some(lane) = self.faulty_lane(LANES) {
                self.replay(block, lane, quotas.round(&self.store[left], lane) + 1, progress)?;
                return Err(Halt::HandOver);
            }
            self.record_rounds(&quotas, list.as_deref_mut());
            let longest = self.assumptions.state[left.1 - 1].high;
            if self.keep_state() {
                let (lengths, left) = (&self.store[Slot(shelf::STATE, left.1 - 1)], &self.store[left]);
                let is_suspect =
                    |&lane: &usize| lengths.get(lane) > longest.max(SUSPECT_LENGTH) && left.get(lane) > 0;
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
        backend.vectorised(
            #[inline(always)]
            || {
                // A next value may be another variable's old one, so the old shelf stays until the end.
                let (mut state, mut has_grown) = (std::mem::take(&mut store.0[shelf::SPARE]), false);
                state.resize_with(compiled.results.next.len(), LaneColumn::default);
                for (index, (column, next)) in state.iter_mut().zip(&compiled.results.next).enumerate() {
                    let mut width = Width::I8;
                    if let Some(assumed) = assumptions.state.get_mut(index) {
                        if !assumed.holds(next.bounds) && !store[next.slot].is_within(*assumed) {
                            (*assumed, has_grown) = (grown(*assumed, store[next.slot].bounds()), true);
                        }
                        width = assumed.width();
                    }
                    if matches!(column, LaneColumn::Lent) || column.width() != width {
                        *column = LaneColumn::filled(width, 0);
                    }
                    match (column, &store[next.slot]) {
                        (LaneColumn::I8(column), LaneColumn::I8(next)) => column.0 = next.0,
                        (column, next) => convert(*backend, column, next),
                    }
                }
                store.0[shelf::SPARE] = std::mem::replace(&mut store.0[shelf::STATE], state);
                has_grown
            },
        )
    }

    /// Counts the rounds that have just ended, unless they are left out.
    #[inline(never)]
    fn record_rounds(&mut self, quotas: &Quotas, list: Option<&mut [i64]>) {
        let Self { backend, store, compiled, assumptions, payouts, lengths, pairs, .. } = self;
        let (payout, length) = (&store[compiled.results.payout.slot], &store[compiled.results.length.slot]);
        let ended = backend.vectorised(
            #[inline(always)]
            || Marks::of(*backend, i8::lanes(&store[compiled.results.counts.slot])),
        );
        if let Some(pairs) = pairs {
            pairs.add_marked(*backend, [payout, length], &ended);
        } else {
            payouts.add_marked(payout, &ended);
            lengths.add_marked(length, &ended);
        }
        if let Some(list) = list {
            let left = &store[rounds_left(assumptions)];
            ended.for_each(|lane| list[quotas.round(left, lane) as usize * LANES + lane] = payout.get(lane));
        }
    }
}
