//! Weights of consecutive whole numbers: the faces of a die, or the values of a sum.

use std::collections::VecDeque;

use super::{Weight, by_squaring};
use crate::exact::budget::{Budget, Footprint, LOOKUP, Stop, product};
use crate::exact::depth::Depth;
use crate::exact::rows::Rows;

/// The first and the last weight are not zero.
#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::exact) struct WeightSeries<W> {
    pub(in crate::exact) start: i64,
    pub(in crate::exact) weights: VecDeque<W>,
}

impl<W> Footprint for WeightSeries<W> {
    const BYTES: usize = 40;
}

impl<W: Weight> WeightSeries<W> {
    pub(in crate::exact) fn single(value: i64, weight: W) -> Self {
        Self { start: value, weights: VecDeque::from([weight]) }
    }

    /// The sum of no dice.
    pub(in crate::exact) fn one() -> Self {
        Self::single(0, W::of(1))
    }

    pub(in crate::exact) fn len(&self) -> usize {
        self.weights.len()
    }

    pub(in crate::exact) fn is_empty(&self) -> bool {
        self.weights.is_empty()
    }

    /// The values that can come up, ascending, with their weights.
    pub(in crate::exact) fn iter(&self) -> impl Iterator<Item = (i64, &W)> {
        let weights = self.weights.iter().enumerate().filter(|(_, weight)| !weight.is_zero());
        weights.map(|(at, weight)| (self.start + at as i64, weight))
    }

    /// A weight of the usual length.
    #[inline]
    pub(in crate::exact) fn typical(&self) -> &W {
        let middle = &self.weights[self.len() / 2];
        if middle.is_zero() { &self.weights[0] } else { middle }
    }

    /// Makes room for `length` values from `start`, and returns the place of the first.
    #[inline]
    fn reach(&mut self, start: i64, length: usize) -> usize {
        if self.is_empty() {
            self.start = start;
            self.weights.reserve_exact(length);
        }
        while self.start > start {
            self.weights.push_front(W::default());
            self.start -= 1;
        }
        let first = (start - self.start) as usize;
        if self.len() < first + length {
            self.weights.resize_with(first + length, W::default);
        }
        first
    }

    pub(in crate::exact) fn add_at(&mut self, value: i64, weight: &W) {
        if !weight.is_zero() {
            let at = self.reach(value, 1);
            self.weights[at].add(weight);
        }
    }

    /// Adds `other`, with `shift` added to each value and each weight multiplied by `factor`.
    #[inline]
    pub(in crate::exact) fn add_moved(&mut self, other: &Self, shift: i64, factor: &W) {
        if !other.is_empty() && !factor.is_zero() {
            let first = self.reach(other.start + shift, other.len());
            if other.len() == 1 {
                return self.weights[first].add_product(&other.weights[0], factor);
            }
            let sums = self.weights.range_mut(first..);
            sums.zip(&other.weights).for_each(|(sum, weight)| sum.add_product(weight, factor));
        }
    }

    /// The sum of two independent values.
    pub(in crate::exact) fn times(&self, other: &Self, budget: &mut Budget) -> Result<Self, Stop> {
        let mut sum = Self::default();
        if self.is_empty() || other.is_empty() {
            return Ok(sum);
        }
        let (ours, theirs) = (self.typical(), other.typical());
        let bytes = W::BYTES + (ours.spill() + theirs.spill()) as usize;
        budget.hold(product([self.len() + other.len(), bytes]))?;
        let cost = ours.cost(theirs) * self.len() as u64;
        budget.foresee(cost.saturating_mul(other.iter().count() as u64))?;
        for (shift, factor) in other.iter() {
            budget.spend(cost)?;
            sum.add_moved(self, shift, factor);
        }
        Ok(sum)
    }

    /// As [`times`](Self::times), in place if the first weight of a short `die` is 1.
    pub(in crate::exact) fn add_die(&mut self, die: &Self, budget: &mut Budget) -> Result<(), Stop> {
        if self.is_empty() || die.weights[0] != W::of(1) {
            return self.times(die, budget).map(|sum| *self = sum);
        }
        budget.spend(product([self.len(), die.len()]) * self.typical().cost(die.typical()))?;
        budget.hold(self.len() as u64 * (W::BYTES as u64 + self.typical().spill()))?;
        self.reach(self.start, self.len() + die.len() - 1);
        self.start += die.start;
        let weights = self.weights.make_contiguous();
        for at in (1..weights.len()).rev() {
            let (lower, rest) = weights.split_at_mut(at);
            lower
                .iter()
                .rev()
                .zip(die.weights.range(1..))
                .for_each(|(lower, weight)| rest[0].add_product(lower, weight));
        }
        Ok(())
    }

    /// A table of one column, in which each value is `spacing` times what it is here.
    pub(in crate::exact) fn into_rows(self, spacing: i64, budget: &mut Budget) -> Result<Rows<W>, Stop> {
        budget.hold(product([self.len(), W::BYTES + 16]))?;
        let mut rows = Rows::new(1);
        for (value, weight) in (self.start..).zip(self.weights).filter(|(_, weight)| !weight.is_zero()) {
            budget.spend(2 * LOOKUP)?;
            *rows.entry(&[value.checked_mul(spacing).ok_or(Stop::Exhausted)?]) = weight;
        }
        Ok(rows)
    }

    /// Takes off the weights at either end for which `goes` holds.
    pub(in crate::exact) fn trim(&mut self, mut goes: impl FnMut(&W) -> bool) {
        while self.weights.back().is_some_and(&mut goes) {
            self.weights.pop_back();
        }
        while self.weights.front().is_some_and(&mut goes) {
            self.weights.pop_front();
            self.start += 1;
        }
    }

    /// The values that pass `test`, and the others.
    pub(in crate::exact) fn split(&self, test: &dyn Fn(i64) -> bool) -> [Self; 2] {
        let mut sides = [Self::default(), Self::default()];
        self.iter().for_each(|(value, weight)| sides[usize::from(!test(value))].add_at(value, weight));
        sides
    }
}

/// Ways to the sums of many dice, which each kind of weight may shorten.
pub(in crate::exact) trait Shortcuts: Weight {
    /// The sum of `count` dice like `die`.
    fn sum_of(
        die: &WeightSeries<Self>,
        count: usize,
        _: &mut Depth,
        budget: &mut Budget,
    ) -> Result<WeightSeries<Self>, Stop> {
        by_squaring(die, count, WeightSeries::one(), |a, b| a.times(b, budget))
    }

    /// The sum of the highest `keep` of `count` dice like `die`, if there is a short way to it.
    fn sum_of_highest(
        _die: &WeightSeries<Self>,
        _count: usize,
        _keep: usize,
        _: &mut Budget,
    ) -> Result<Option<WeightSeries<Self>>, Stop> {
        Ok(None)
    }

    /// `sum` plus `count` dice that show from 0 to `sides - 1`, if there is a short way to it.
    fn plus_fair_dice(
        _sum: &WeightSeries<Self>,
        _sides: usize,
        _count: usize,
        _: &mut Budget,
    ) -> Result<Option<WeightSeries<Self>>, Stop> {
        Ok(None)
    }
}
