//! Counts values, in the quickest way that their bounds allow.

use foldhash::HashMap;

use super::column::{Bounds, Int, LaneColumn, Width, with_int};
use crate::kernel::{Backend, Marks};
use crate::stream::second::LANES;

/// Up to this many values, a pass of vectors for each beats one step for each lane.
const FEW_VALUES: u64 = 16;
const DENSE_VALUES: u64 = 1 << 16;
/// Copies of each count. Lanes take them in turn, so that a common value does not wait on itself.
const COPIES: usize = 4;

#[derive(Debug)]
pub(super) struct Bins {
    bounds: Bounds,
    /// By the low bits of the value. Empty if the bounds are too far apart.
    dense: Vec<[u32; COPIES]>,
    sparse: HashMap<i64, u64>,
}

impl Bins {
    pub(super) fn new(bounds: Bounds) -> Self {
        let bins = if bounds.size() <= DENSE_VALUES { bounds.size().next_power_of_two() } else { 0 };
        Self { bounds, dense: vec![[0; COPIES]; bins as usize], sparse: HashMap::default() }
    }

    #[inline(always)]
    fn add(&mut self, value: i64, lane: usize) {
        match self.dense.len() {
            0 => *self.sparse.entry(value).or_insert(0) += 1,
            bins => self.dense[value as usize & (bins - 1)][lane % COPIES] += 1,
        }
    }

    pub(super) fn add_marked(&mut self, column: &LaneColumn, marks: &Marks) {
        with_int!(column.width(), T => {
            let values = T::lanes(column);
            marks.for_each(|lane| self.add(values[lane].wide(), lane));
        });
    }

    /// Adds the first so many `lanes`.
    #[inline(never)]
    pub(super) fn add_column(&mut self, backend: Backend, column: &LaneColumn, lanes: usize) {
        match column {
            LaneColumn::I8(values) if lanes == LANES && self.bounds.size() <= FEW_VALUES => backend
                .vectorised(
                    #[inline(always)]
                    || self.add_few(&values.0),
                ),
            _ if lanes == LANES && !self.dense.is_empty() => {
                with_int!(column.width(), T => self.add_dense(T::lanes(column)))
            }
            _ => (0..lanes).for_each(|lane| self.add(column.get(lane), lane)),
        }
    }

    #[inline(always)]
    fn add_few(&mut self, values: &[i8; LANES]) {
        let (last, mut rest) = (self.dense.len() - 1, LANES as u32);
        for value in self.bounds.low..self.bounds.high {
            let mut counts = [0u8; 64];
            for values in values.as_chunks::<64>().0 {
                for lane in 0..64 {
                    counts[lane] += u8::from(values[lane] == value as i8);
                }
            }
            let count: u32 = counts.iter().map(|&count| u32::from(count)).sum();
            self.dense[value as usize & last][0] += count;
            rest -= count;
        }
        self.dense[self.bounds.high as usize & last][0] += rest;
    }

    fn add_dense<T: Int>(&mut self, values: &[T; LANES]) {
        let last = self.dense.len() - 1;
        let dense = &mut self.dense[..=last];
        for turn in values.as_chunks::<COPIES>().0 {
            for (copy, value) in turn.iter().enumerate() {
                dense[value.wide() as usize & last][copy] += 1;
            }
        }
    }

    /// Gives each value that came up with its count, and forgets them.
    pub(super) fn drain(&mut self, mut take: impl FnMut(i64, u64)) {
        self.sparse.drain().for_each(|(value, count)| take(value, count));
        if let Some(last) = self.dense.len().checked_sub(1) {
            for value in self.bounds.low..=self.bounds.high {
                match std::mem::take(&mut self.dense[value as usize & last]).iter().sum::<u32>() {
                    0 => {}
                    count => take(value, count.into()),
                }
            }
        }
    }
}

/// Counts a round's payout and length in one step, where each fits in a byte.
#[derive(Debug)]
pub(super) struct Pairs {
    payouts: Bounds,
    lengths: Bounds,
    /// By the byte of the payout, and then that of the length. Only a few pages are ever touched.
    counts: Box<[u32; 1 << 16]>,
    room: Box<[u16; 2 * LANES]>,
}

impl Pairs {
    pub(super) fn new(payouts: Bounds, lengths: Bounds) -> Self {
        Self { payouts, lengths, counts: bytemuck::zeroed_box(), room: bytemuck::zeroed_box() }
    }

    pub(super) fn add_marked(
        &mut self,
        backend: Backend,
        [payouts, lengths]: [&LaneColumn; 2],
        marks: &Marks,
    ) {
        let pairs = backend.pair_up(marks, [i8::lanes(lengths), i8::lanes(payouts)], &mut self.room);
        let ((eights, rest), counts) = (pairs.as_chunks::<8>(), &mut *self.counts);
        for &eight in eights {
            eight.into_iter().for_each(|pair| counts[usize::from(pair)] += 1);
        }
        rest.iter().for_each(|&pair| counts[usize::from(pair)] += 1);
    }

    /// Gives each payout and length that came up together with their count, and forgets them.
    pub(super) fn drain(&mut self, mut take: impl FnMut(i64, i64, u64)) {
        for length in self.lengths.low..=self.lengths.high {
            for payout in self.payouts.low..=self.payouts.high {
                match std::mem::take(&mut self.counts[usize::from(payout as u8) << 8 | length as usize]) {
                    0 => {}
                    count => take(payout, length, count.into()),
                }
            }
        }
    }
}
