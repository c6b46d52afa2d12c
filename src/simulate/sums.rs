//! What a set of blocks contributes to a run. Sets combine by addition, in any order.

use std::ops::Range;

use crate::stream::BLOCK_THROWS;

/// Where the running mean is noted: after 1, 2, 5, 10, 20, ... throws, short of the last.
pub(super) fn marks(throws: u64) -> Vec<u64> {
    let marks = (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
    marks.take_while(|&mark| mark < throws).collect()
}

/// The throws of `block` that come before throw `end`.
pub(super) fn block_range(block: u64, end: u64) -> Range<u64> {
    block * BLOCK_THROWS..((block + 1) * BLOCK_THROWS).min(end)
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Sums {
    /// Throws, by class.
    pub(super) counts: Vec<u64>,
    /// For each mark, what was paid by those of these throws that come before it.
    pub(super) paid_by_mark: Vec<i128>,
}

impl Sums {
    pub(super) fn new(classes: usize, marks: usize) -> Self {
        Self { counts: vec![0; classes], paid_by_mark: vec![0; marks] }
    }

    pub(super) fn throws(&self) -> u64 {
        self.counts.iter().sum()
    }

    pub(super) fn add(&mut self, other: &Self) {
        self.counts.iter_mut().zip(&other.counts).for_each(|(count, more)| *count += more);
        self.paid_by_mark.iter_mut().zip(&other.paid_by_mark).for_each(|(paid, more)| *paid += more);
    }

    /// Adds the `throws` of one block. `count` gives the classes of that block's first so many.
    pub(super) fn add_block(
        &mut self,
        throws: Range<u64>,
        payouts: &[i64],
        marks: &[u64],
        count: impl Fn(u64) -> Vec<u64>,
    ) {
        let paid = |counts: &[u64]| -> i128 {
            counts.iter().zip(payouts).map(|(&count, &payout)| i128::from(count) * i128::from(payout)).sum()
        };
        let counts = count(throws.end - throws.start);
        let paid_in_all = paid(&counts);
        self.counts.iter_mut().zip(counts).for_each(|(count, more)| *count += more);
        for (paid_by_mark, &mark) in self.paid_by_mark.iter_mut().zip(marks) {
            if mark >= throws.end {
                *paid_by_mark += paid_in_all;
            } else if mark > throws.start {
                *paid_by_mark += paid(&count(mark - throws.start));
            }
        }
    }
}
