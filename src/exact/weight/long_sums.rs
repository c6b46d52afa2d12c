//! Exact sums of many dice. Where all counts are in one flat array of words, sums may wrap on the
//! way, and end up right.

use std::collections::VecDeque;

use num_bigint::{BigInt, BigUint};
use num_traits::Zero;

use super::{Count, Shortcuts, Weight, WeightSeries};
use crate::exact::budget::{Budget, Footprint, Stop, product};
use crate::exact::depth::Depth;

impl Shortcuts for Count {
    fn sum_of_highest(
        die: &WeightSeries<Self>,
        count: usize,
        keep: usize,
        budget: &mut Budget,
    ) -> Result<Option<WeightSeries<Self>>, Stop> {
        if Self::total(&die.weights).bits() > 62 {
            return Ok(None);
        }
        let weights: Vec<u64> =
            die.weights.iter().map(|weight| weight.as_words().first().copied().unwrap_or(0)).collect();
        let weights = of_highest(&weights, count, keep, budget)?;
        Ok(Some(WeightSeries { start: die.start * keep as i64, weights }))
    }

    /// Each die turns every count into the sum of `sides` neighbours, which is the difference of two
    /// running sums.
    fn plus_fair_dice(
        sum: &WeightSeries<Self>,
        sides: usize,
        count: usize,
        budget: &mut Budget,
    ) -> Result<Option<WeightSeries<Self>>, Stop> {
        let words = Self::total(&sum.weights).times(&Self::of(sides as u64).power(count)).words();
        let length = (sides - 1).saturating_mul(count).saturating_add(sum.len());
        budget.hold(product([length, 16 * words + 32]))?;
        budget.foresee(product([count, (sum.len() + length) / 2, 3 * words + 6]))?;
        let mut counts = vec![0; length * words];
        for (place, weight) in counts.chunks_exact_mut(words).zip(&sum.weights) {
            place[..weight.words()].copy_from_slice(weight.as_words());
        }
        for die in 1..=count {
            let reached = sum.len() + (sides - 1) * die;
            budget.spend(product([reached, 3 * words + 6]))?;
            run_sum(&mut counts[..reached * words], words);
            for at in (sides..reached).rev() {
                let (before, after) = counts.split_at_mut(at * words);
                add_times(&mut after[..words], &before[(at - sides) * words..], -1);
            }
        }
        let weights = counts.chunks_exact(words).map(Self::from_words).collect();
        Ok(Some(WeightSeries { start: sum.start, weights }))
    }

    /// By J. C. P. Miller's recurrence, which takes a few products for each possible sum.
    ///
    /// The power P of a polynomial A obeys A P' = n A' P, which gives each of its coefficients from
    /// earlier ones. Both sides may be multiplied by (1 - x)^2, and for a fair die of any size that
    /// leaves four terms.
    fn sum_of(
        die: &WeightSeries<Self>,
        count: usize,
        _: &mut Depth,
        budget: &mut Budget,
    ) -> Result<WeightSeries<Self>, Stop> {
        if count <= 1 {
            return Ok(if count == 0 { WeightSeries::one() } else { die.clone() });
        }
        let length = (die.len() - 1).saturating_mul(count).saturating_add(1);
        let words = (Self::total(&die.weights).bits() as usize * count).div_ceil(64);
        budget.hold(product([length, Self::BYTES + 16 + 6 * words]))?;

        let mut left: Vec<BigInt> = die.weights.iter().map(|weight| weight.to_big().into()).collect();
        // `right` is x n A', so that the two sides line up.
        let mut right: Vec<BigInt> =
            left.iter().enumerate().map(|(at, weight)| weight * (at * count)).collect();
        let as_is = terms(&left, &right);
        [&mut left, &mut right].into_iter().for_each(|side| (0..2).for_each(|_| take_differences(side)));
        let terms = std::cmp::min_by_key(as_is, terms(&left, &right), Vec::len);
        let cost = product([terms.len() + 3, 60 + 2 * words * die.weights[0].words()]);
        budget.foresee(cost.saturating_mul(length as u64))?;

        let first = die.weights[0].power(count);
        let mut recent = VecDeque::from([BigInt::from(first.to_big())]);
        let mut weights = Vec::with_capacity(length);
        weights.push(first);
        for at in 1..length {
            budget.spend(cost)?;
            let reached = terms.iter().take_while(|term| term.0 <= at);
            let sum: BigInt = reached.map(|(back, a, b)| &recent[back - 1] * (b - a * (at - back))).sum();
            let weight = sum / (&left[0] * at);
            weights.push(Self::from_big(weight.magnitude()));
            recent.push_front(weight);
            recent.truncate(left.len());
        }
        Ok(WeightSeries { start: die.start * count as i64, weights: weights.into() })
    }
}

/// The powers above 0 that either polynomial has, with the two coefficients.
fn terms(left: &[BigInt], right: &[BigInt]) -> Vec<(usize, BigInt, BigInt)> {
    let used = (1..left.len()).filter(|&at| !left[at].is_zero() || !right[at].is_zero());
    used.map(|at| (at, left[at].clone(), right[at].clone())).collect()
}

/// Multiplies a polynomial by 1 - x.
fn take_differences(polynomial: &mut Vec<BigInt>) {
    polynomial.push(BigInt::ZERO);
    for at in (1..polynomial.len()).rev() {
        polynomial[at] = &polynomial[at] - &polynomial[at - 1];
    }
}

/// The sum of the highest `keep` of `count` dice, whose faces from 0 up have these weights. Their
/// total must be below 2^63, and `keep` from 1 to `count`.
///
/// Let the lowest die that is kept show t, and let j dice show more. Their sums, less t each, are
/// the j-th power of the polynomial B of the higher faces. So each t adds a polynomial in B, which
/// Horner's rule works out with one product by B for each j. A product by B takes one term for each
/// change of weight between neighbouring faces, so two for a fair die, and then a running sum.
fn of_highest(
    weights: &[u64],
    count: usize,
    keep: usize,
    budget: &mut Budget,
) -> Result<VecDeque<Count>, Stop> {
    let words = BigUint::from(weights.iter().sum::<u64>()).pow(count as u32).bits().div_ceil(64) as usize;
    let top = weights.len() - 1;
    let length = top.saturating_mul(keep).saturating_add(1);
    budget.hold(product([length, 16 * words + 32]))?;
    let weight = |face: usize| weights.get(face).map_or(0, |&weight| weight as i64);
    let changes: Vec<(usize, i64)> = (1..=top + 1)
        .map(|face| (face, weight(face) - weight(face - 1)))
        .filter(|change| change.1 != 0)
        .collect();
    let cost = |changes: usize| (changes + 1) * (3 * words / 2 + 3);
    budget.foresee(product([top, top, keep, keep - 1, cost(changes.len().div_ceil(2))]) / 4)?;

    let (mut total, mut sums, mut next) = (vec![0; length * words], Vec::new(), Vec::new());
    let mut lower = 0;
    for (face, &here) in weights.iter().enumerate().filter(|(_, weight)| **weight > 0) {
        let later = &changes[changes.partition_point(|change| change.0 <= face + 1)..];
        let later = later.iter().map(|&(higher, change)| (higher - face, change));
        let changes: Vec<(usize, i64)> = [(1, weight(face + 1))].into_iter().chain(later).collect();
        budget.spend(product([keep + 2, 300 + 10 * words + words * words / 2]))?;
        sums.clear();
        for ways in coefficients(count, keep, here, lower) {
            next.clear();
            next.resize(if sums.is_empty() { words } else { sums.len() + (top - face) * words }, 0);
            budget.spend(product([next.len() / words, cost(changes.len())]))?;
            for &(shift, change) in changes.iter().filter(|_| !sums.is_empty()) {
                let targets = next.chunks_exact_mut(words).skip(shift);
                targets
                    .zip(sums.chunks_exact(words))
                    .for_each(|(target, sum)| add_times(target, sum, change));
            }
            run_sum(&mut next, words);
            next[..words].iter_mut().zip(ways.iter_u64_digits()).for_each(|(word, digit)| *word = digit);
            std::mem::swap(&mut sums, &mut next);
        }
        let targets = total.chunks_exact_mut(words).skip(face * keep);
        targets.zip(sums.chunks_exact(words)).for_each(|(target, sum)| add_times(target, sum, 1));
        lower += here;
    }
    Ok(total.chunks_exact(words).map(Count::from_words).collect())
}

/// For j from `keep - 1` down to 0: the ways to choose j dice to be higher, and for the others to
/// show a face of weight `here` or, if they are dropped, one of those that weigh `lower` in all.
fn coefficients(count: usize, keep: usize, here: u64, lower: u64) -> impl Iterator<Item = BigUint> {
    let dropped = count - keep;
    let mut choices = num_integer::binomial(BigUint::from(count), keep.into());
    // The ways for the others, and those that one more die spoils by being one lower die too many.
    let mut others = BigUint::from(here + lower).pow(dropped as u32);
    let mut spoilt = BigUint::from(lower).pow(dropped as u32 + 1);
    (0..keep).rev().map(move |higher| {
        let dice = count - higher;
        choices = &choices * (higher + 1) / dice;
        others = &others * (here + lower) - &spoilt;
        spoilt = &spoilt * here * dice / (dice - dropped);
        &choices * &others
    })
}

/// Adds to each count all those before it.
fn run_sum(counts: &mut [u64], words: usize) {
    for at in (words..counts.len()).step_by(words) {
        let (before, after) = counts.split_at_mut(at);
        add_times(&mut after[..words], &before[at - words..], 1);
    }
}

/// Adds `factor` times `other`, modulo 2^64 to the power of their length.
#[inline]
fn add_times(target: &mut [u64], other: &[u64], factor: i64) {
    let mut carry = 0;
    for (word, &other) in target.iter_mut().zip(other) {
        let sum = i128::from(other) * i128::from(factor) + i128::from(*word) + carry;
        (*word, carry) = (sum as u64, sum >> 64);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::Progress;
    use crate::exact::tests::seeded;

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn the_recurrence_agrees_with_convolution(
            runs in prop::collection::vec((0..4u64, 1..9usize), 0..4),
            start in -3..4i64,
            count in 0..7usize,
        ) {
            let middle = runs.iter().flat_map(|&(weight, length)| vec![weight; length]);
            let die = WeightSeries { start, weights: [2].into_iter().chain(middle).chain([1]).map(Count::of).collect() };
            let progress = Progress::new();
            let budget = &mut Budget::new(1, &progress);
            let slowly = (0..count).fold(WeightSeries::one(), |sum, _| sum.times(&die, budget).unwrap());
            prop_assert_eq!(Count::sum_of(&die, count, &mut Depth::first(), budget).unwrap(), slowly);
        }
    }
}
