//! What is added up over the throws of a game. The same algorithms count throws exactly with
//! [`Count`], and in floats with [`Wide`].
//!
//! Nothing is divided until the end: a chance is a weight over the sum of all weights.

mod count;
mod long_sums;
mod series;
mod wide;

use num_rational::BigRational;

pub(super) use count::Count;
pub(super) use series::{Shortcuts, WeightSeries};
pub(super) use wide::Wide;

use super::budget::Footprint;

/// The default is zero.
pub(super) trait Weight: Clone + Default + PartialEq + Footprint {
    /// Whether what is very unlikely may be let go.
    const IS_APPROXIMATE: bool = false;

    fn of(number: u64) -> Self;

    fn is_zero(&self) -> bool;

    fn add(&mut self, other: &Self);

    fn add_product(&mut self, a: &Self, b: &Self);

    /// Multiplies by a fraction. The result must be whole.
    fn scale(&mut self, numerator: u64, denominator: u64);

    /// The length in machine words, which decides what arithmetic costs.
    fn words(&self) -> usize {
        1
    }

    /// Divides weights by a common divisor, if that is worth while.
    fn reduce(_weights: &mut [Self]) {}

    /// The difference from a smaller weight, if no digits are lost in it.
    fn minus(&self, _smaller: &Self) -> Option<Self> {
        None
    }

    /// Makes this total a multiple of `other`. Returns by how much it grew, and how many times it holds `other`.
    fn align(&mut self, other: &Self) -> [Self; 2];

    fn share_of(&self, whole: &Self) -> BigRational;

    /// The share of `whole`, if weights are approximate.
    fn chance_in(&self, _whole: &Self) -> f64 {
        1.0
    }

    fn times(&self, other: &Self) -> Self {
        let mut product = Self::default();
        product.add_product(self, other);
        product
    }

    fn power(&self, exponent: usize) -> Self {
        let Ok(power) =
            by_squaring(self, exponent, Self::of(1), |a, b| Ok::<_, std::convert::Infallible>(a.times(b)));
        power
    }

    /// The ways to choose `some` of `all`.
    fn binomial(all: u64, some: u64) -> Self {
        let Some(others) = all.checked_sub(some) else { return Self::default() };
        let mut ways = Self::of(1);
        (0..some.min(others)).for_each(|chosen| ways.scale(all - chosen, chosen + 1));
        ways
    }

    fn total<'a>(weights: impl IntoIterator<Item = &'a Self>) -> Self
    where
        Self: 'a,
    {
        let mut total = Self::default();
        weights.into_iter().for_each(|weight| total.add(weight));
        total
    }

    /// The steps that a product of the two takes.
    #[inline]
    fn cost(&self, other: &Self) -> u64 {
        4 + self.words() as u64 * other.words() as u64
    }

    /// The memory that a weight of this length points to.
    fn spill(&self) -> u64 {
        if self.words() > 2 { 8 * self.words() as u64 + 16 } else { 0 }
    }
}

fn by_squaring<T: Clone, E>(
    base: &T,
    exponent: usize,
    one: T,
    mut times: impl FnMut(&T, &T) -> Result<T, E>,
) -> Result<T, E> {
    let Some(top) = exponent.checked_ilog2() else { return Ok(one) };
    let mut power = base.clone();
    for bit in (0..top).rev() {
        power = times(&power, &power)?;
        if exponent >> bit & 1 == 1 {
            power = times(&power, base)?;
        }
    }
    Ok(power)
}
