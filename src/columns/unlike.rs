//! Draws the dice of a pool whose lanes part them into draws in different ways.
//!
//! All lanes go through their dice together. Each holds what is left of its present draw, as a
//! fraction of 2^32, and takes its next slot when that is used up.

use rand_pcg::Pcg64Dxsm;

use super::column::{Int, Width, map, with_int, zip};
use super::store::{Column, Store};
use crate::kernel::{self, Backend, Marks};
use crate::stream::second::LANES;
use crate::stream::{Mapping, NARROW_OUTCOMES, WIDE_OUTCOMES, settle_long};

pub(super) struct Unlike<'a> {
    pub(super) counts: &'a [i16; LANES],
    /// Those of the first die. In a deck each card has one fewer.
    pub(super) choices: &'a [i64; LANES],
    pub(super) is_deck: bool,
    /// What is added to a choice.
    pub(super) lowest: i64,
    /// Each lane's 16 bits of each slot.
    pub(super) slots: &'a [[u16; LANES]],
}

impl Unlike<'_> {
    /// As `Lane::deal`, up to the modifiers. Dice that no lane has are left as they are.
    #[inline(never)]
    pub(super) fn deal(
        &self,
        backend: Backend,
        own: &mut [Pcg64Dxsm; LANES],
        store: &mut Store,
        dice: &[Column],
    ) {
        let long = backend.vectorised(
            #[inline(always)]
            || {
                let (mut is_long, mut counts, mut choices) = ([0; LANES], [0; LANES], [0; LANES]);
                map(&mut is_long, self.choices, |choices| i8::from(choices > WIDE_OUTCOMES as i64));
                zip(
                    &mut counts,
                    self.counts,
                    &is_long,
                    |count, is_long| if is_long == 0 { count as u32 } else { 0 },
                );
                zip(
                    &mut choices,
                    self.choices,
                    &is_long,
                    |choices, is_long| if is_long == 0 { choices as u32 } else { 1 },
                );
                self.deal_short(backend, &counts, &choices, own, store, dice);
                Marks::of(backend, &is_long)
            },
        );
        for (die, &column) in dice.iter().enumerate() {
            long.for_each(|lane| {
                if die < self.counts[lane] as usize {
                    let bits =
                        (0..4).map(|part| u64::from(self.slots[4 * die + part][lane]) << (16 * part)).sum();
                    let choice = settle_long(self.choices[lane] as u64, bits, &mut own[lane]);
                    store.set(column, lane, self.lowest + choice as i64);
                }
            });
        }
    }

    /// The lanes whose draws have 16 or 32 bits. The others have no dice here.
    #[inline(always)]
    fn deal_short(
        &self,
        backend: Backend,
        counts: &[u32; LANES],
        first: &[u32; LANES],
        own: &mut [Pcg64Dxsm; LANES],
        store: &mut Store,
        dice: &[Column],
    ) {
        let (most, step) = (counts.iter().fold(0, |most, &count| count.max(most)), u32::from(self.is_deck));
        let choices = |lane: usize, die: u32| (first[lane] as i32 - (step * die) as i32).max(1) as u32;
        // For each lane: its draw, the die after that draw's last, and its next slot.
        let (mut bits, mut ends, mut slots) = ([0u32; LANES], [0u32; LANES], [0u16; LANES]);
        let (mut starts, mut outcomes) = ([0i8; LANES], [0u32; LANES]);
        for (die, &column) in (0..most).zip(dice) {
            for lane in 0..LANES {
                let is_start = (ends[lane] == die) & (die < counts[lane]);
                starts[lane] = is_start.into();
                // A lane in the middle of a draw takes no more dice into it.
                outcomes[lane] = if is_start { choices(lane, die) } else { NARROW_OUTCOMES + 1 };
                ends[lane] += u32::from(is_start);
            }
            for next in die + 1..most {
                let mut taken = 0;
                for lane in 0..LANES {
                    let more = outcomes[lane].min(NARROW_OUTCOMES + 1)
                        * choices(lane, next).min(NARROW_OUTCOMES + 1);
                    let takes = (ends[lane] == next) & (next < counts[lane]) & (more <= NARROW_OUTCOMES);
                    outcomes[lane] = if takes { more } else { outcomes[lane] };
                    ends[lane] += u32::from(takes);
                    taken |= u32::from(takes);
                }
                if taken == 0 {
                    break;
                }
            }
            Marks::of(backend, &starts).for_each(|lane| {
                let (slot, outcomes) = (usize::from(slots[lane]), outcomes[lane]);
                let is_wide = outcomes > NARROW_OUTCOMES;
                let (last, shift) = (slot + usize::from(is_wide), if is_wide { 0 } else { 16 });
                let low = if is_wide { self.slots[slot][lane] } else { 0 };
                bits[lane] = u32::from(self.slots[last][lane]) << 16 | u32::from(low);
                slots[lane] = last as u16 + 1;
                // A threshold is below its number of outcomes, so it is seldom worked out.
                if bits[lane].wrapping_mul(outcomes) >> shift < outcomes {
                    let settled = Mapping::new(outcomes).settle((bits[lane] >> shift).into(), &mut own[lane]);
                    bits[lane] = (settled.0 as u32) << shift;
                }
            });
            for lane in 0..LANES {
                outcomes[lane] = kernel::outcome(bits[lane], choices(lane, die));
                bits[lane] = bits[lane].wrapping_mul(choices(lane, die));
            }
            with_int!(column.width, T => map(store.lanes_mut(column), &outcomes, |choice| T::narrow(self.lowest + i64::from(choice))));
        }
    }
}
