//! What a set of blocks contributes to a run. Sets combine by addition, in any order.

use std::ops::Range;

use super::plan::Thrower;
use crate::columns::RoundCounts;
use crate::model::{LEFT_OUT, Model};
use crate::stats::Tally;
use crate::stream::Stream;
use crate::{Diagnostic, Progress};

/// Where the running mean is noted: after 1, 2, 5, 10, 20, ... throws, short of the last.
pub(super) fn marks(throws: u64) -> impl Iterator<Item = u64> {
    let marks = (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
    marks.take_while(move |&mark| mark < throws)
}

/// A model that is split by a second figure is thrown as its `by`, which packs that with the payout.
fn payout(model: &Model, thrown: i128) -> i128 {
    model.by.as_ref().map_or(thrown, |by| by.unpack(thrown).0)
}

/// How many throws were kept, and what they paid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct KeptTotal {
    pub(super) kept: u64,
    pub(super) total: i128,
}

impl KeptTotal {
    pub(super) fn add(&mut self, other: Self) {
        *self = Self { kept: self.kept + other.kept, total: self.total + other.total };
    }

    fn of(model: &Model, counts: impl Iterator<Item = (i128, u64)>) -> Self {
        let mut paid = Self::default();
        counts.for_each(|(thrown, kept)| {
            paid.add(Self { kept, total: payout(model, thrown) * i128::from(kept) })
        });
        paid
    }

    pub(super) fn of_list(model: &Model, payouts: &[i64]) -> Self {
        Self::of(
            model,
            payouts.iter().filter(|&&payout| payout != LEFT_OUT).map(|&payout| (payout.into(), 1)),
        )
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Sums {
    /// Or rounds, kept or not.
    pub(super) throws: u64,
    pub(super) payouts: Tally,
    pub(super) lengths: Tally,
    /// The packed payouts, if the model has a second figure.
    pub(super) joint: Tally,
    /// For each mark, those of these throws that come before it.
    pub(super) by_mark: Vec<KeptTotal>,
}

impl Sums {
    /// Of nothing yet, in a run of so many `throws`.
    pub(super) fn new(scale: i64, throws: u64) -> Self {
        let by_mark = marks(throws).map(|_| KeptTotal::default()).collect();
        Self { throws: 0, payouts: Tally::new(scale), lengths: Tally::new(1), joint: Tally::new(1), by_mark }
    }

    pub(super) fn add(&mut self, other: &Self) {
        self.throws += other.throws;
        self.payouts.add(&other.payouts);
        self.lengths.add(&other.lengths);
        self.joint.add(&other.joint);
        self.by_mark.iter_mut().zip(&other.by_mark).for_each(|(paid, &more)| paid.add(more));
    }

    /// Refuses a second figure that has shown too many values.
    pub(super) fn check_split(&self, model: &Model) -> Result<(), Diagnostic> {
        let mut packed = self.joint.bins().map(|bins| bins.iter().map(|&(packed, _)| packed));
        model.by.as_ref().map_or(Ok(()), |by| by.check_size(packed.as_mut().map(|packed| packed as _)))
    }

    /// Of some `throws` in a row, in a run of `all`. `first` says what the first so many paid.
    pub(super) fn of(
        mut counts: RoundCounts,
        model: &Model,
        throws: Range<u64>,
        all: u64,
        first: &mut dyn FnMut(u64) -> Result<KeptTotal, Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        let paid = KeptTotal::of(model, counts.payouts.iter().copied());
        let before = |mark: u64| match mark.saturating_sub(throws.start) {
            0 => Ok(KeptTotal::default()),
            _ if mark >= throws.end => Ok(paid),
            some => first(some),
        };
        let by_mark = marks(all).map(before).collect::<Result<_, _>>()?;
        let mut joint = Tally::new(1);
        if model.by.is_some() {
            joint.add_counts(counts.payouts.iter().copied());
            counts.payouts.iter_mut().for_each(|(thrown, _)| *thrown = payout(model, *thrown));
        }
        let (payouts, lengths) =
            (Tally::from_counts(counts.payouts, model.scale), Tally::from_counts(counts.lengths, 1));
        Ok(Self { throws: throws.end - throws.start, payouts, lengths, joint, by_mark })
    }

    /// Makes the `throws`, which start a block and stay within it, of a run of `all`.
    pub(super) fn of_block(
        model: &Model,
        thrower: &mut Thrower,
        throws: Range<u64>,
        all: u64,
        progress: &Progress,
    ) -> Result<Self, Diagnostic> {
        let plan = thrower.plan;
        let (block, length) = (throws.start / plan.stream.block_size(), throws.end - throws.start);
        if let Stream::First(outcomes) = &plan.stream {
            let mut count = |first| thrower.count_outcomes(outcomes, block, first, progress);
            return Self::of(count(length)?, model, throws, all, &mut |first| {
                Ok(KeptTotal::of(model, count(first)?.payouts.into_iter()))
            });
        }
        let (mut list, has_mark) = (Vec::new(), marks(throws.end).any(|mark| mark > throws.start));
        let counts = thrower.play_rounds(block, length, has_mark.then_some(&mut list), progress)?;
        Self::of(counts, model, throws, all, &mut |first| {
            Ok(KeptTotal::of_list(model, &list[..first as usize]))
        })
    }
}
