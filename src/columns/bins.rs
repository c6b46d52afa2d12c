//! Counts values, in the quickest way that their bounds allow.

use foldhash::HashMap;

use super::column::{Bounds, Int, Width, with_int};
use super::store::{Column, Store};
use crate::kernel::{Backend, Marks};
use crate::stream::second::LANES;

/// Up to this many values, a pass of vectors for each beats one step for each lane.
const FEW_VALUES: u64 = 16;
const DENSE_VALUES: u64 = 1 << 16;
/// Copies of each count. Lanes take them in turn, so that a common value does not wait on itself.
const COPIES: usize = 4;
const WAITING: usize = 2 * LANES;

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
    pub(super) fn add(&mut self, value: i64, lane: usize) {
        match self.dense.len() {
            0 => *self.sparse.entry(value).or_insert(0) += 1,
            bins => self.dense[value as usize & (bins - 1)][lane % COPIES] += 1,
        }
    }

    /// Adds the first so many `lanes`.
    #[inline(never)]
    pub(super) fn add_column(&mut self, backend: Backend, store: &Store, column: Column, lanes: usize) {
        if lanes < LANES || self.dense.is_empty() {
            (0..lanes).for_each(|lane| self.add(store.get(column, lane), lane));
        } else if column.width == Width::I8 && self.bounds.size() <= FEW_VALUES {
            backend.vectorised(
                #[inline(always)]
                || self.add_few(store.lanes(column)),
            );
        } else {
            with_int!(column.width, T => self.add_dense(store.lanes::<T>(column)));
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
    /// Those that are not yet counted. Short loops would each end in a branch that cannot be predicted.
    waiting: Box<[u16; WAITING + 2 * LANES]>,
    length: usize,
}

impl Pairs {
    pub(super) fn new(payouts: Bounds, lengths: Bounds) -> Self {
        Self { payouts, lengths, counts: bytemuck::zeroed_box(), waiting: bytemuck::zeroed_box(), length: 0 }
    }

    #[inline]
    pub(super) fn add_marked(
        &mut self,
        backend: Backend,
        [payouts, lengths]: [&[i8; LANES]; 2],
        marks: &Marks,
    ) {
        let room = self.waiting[self.length..].first_chunk_mut().expect("no more than `WAITING` are waiting");
        self.length += backend.pair_up(marks, [lengths, payouts], room).len();
        if self.length > WAITING {
            self.count_waiting();
        }
    }

    fn count_waiting(&mut self) {
        let (eights, rest) = self.waiting[..std::mem::take(&mut self.length)].as_chunks::<8>();
        let counts = &mut *self.counts;
        for eight in eights {
            (0..8).for_each(|pair| counts[usize::from(eight[pair])] += 1);
        }
        rest.iter().for_each(|&pair| counts[usize::from(pair)] += 1);
    }

    /// Gives each payout and length that came up together with their count, and forgets them.
    pub(super) fn drain(&mut self, mut take: impl FnMut(i64, i64, u64)) {
        self.count_waiting();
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
