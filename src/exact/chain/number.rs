//! The two kinds of arithmetic in which a chain is solved.

use num_bigint::{BigInt, BigUint};
use num_rational::BigRational;
use num_traits::Zero;

use crate::exact::budget::{Budget, Footprint, Stop};
use crate::exact::weight::{Weight, Wide};
use crate::stats::{Distribution, gcd, ratio};

/// A signed number. The default is zero.
pub(super) trait Number: Clone + Default + PartialEq {
    const IS_EXACT: bool;

    fn whole(number: i128) -> Self;
    fn count(number: &BigUint) -> Self;
    fn is_nothing(&self) -> bool;
    fn gain(&mut self, other: &Self);
    fn by(&self, factor: &Self) -> Self;
    /// Gains a product, which is worked out in `room` so that nothing is allocated.
    fn gain_product(&mut self, a: &Self, b: &Self, room: &mut Self);
    /// The quotient, which in integers must be whole.
    fn per(&self, divisor: &Self) -> Self;
    /// A number that both divide.
    fn common_multiple(&self, other: &Self, budget: &mut Budget) -> Result<Self, Stop>;
    fn ratio_to(&self, divisor: &Self) -> BigRational;
    fn nearest(&self) -> i128;
    fn distribution(weights: Vec<(i128, Self)>, scale: i64) -> Distribution;
    /// The steps that a product or a quotient of the two takes.
    fn steps(&self, other: &Self) -> u64;
    fn bytes(&self) -> u64;
}

impl Number for BigInt {
    const IS_EXACT: bool = true;

    fn whole(number: i128) -> Self {
        number.into()
    }

    fn count(number: &BigUint) -> Self {
        number.clone().into()
    }

    fn is_nothing(&self) -> bool {
        self.is_zero()
    }

    fn gain(&mut self, other: &Self) {
        *self += other;
    }

    fn by(&self, factor: &Self) -> Self {
        self * factor
    }

    fn gain_product(&mut self, a: &Self, b: &Self, room: &mut Self) {
        room.clone_from(a);
        *room *= b;
        *self += &*room;
    }

    fn per(&self, divisor: &Self) -> Self {
        debug_assert!((self % divisor).is_zero());
        self / divisor
    }

    fn common_multiple(&self, other: &Self, budget: &mut Budget) -> Result<Self, Stop> {
        if self == other {
            return Ok(self.clone());
        }
        let (small, large) = if self < other { (self, other) } else { (other, self) };
        let missing = small / Self::from(gcd(large.magnitude(), small.magnitude()));
        // Euclid takes about a step for every two bits that the numbers do not share.
        budget.spend((3 + missing.bits() / 2) * (100 + large.bits() / 16) + large.steps(&missing))?;
        Ok(large * missing)
    }

    fn ratio_to(&self, divisor: &Self) -> BigRational {
        ratio(self.clone(), divisor.clone())
    }

    fn nearest(&self) -> i128 {
        self.try_into().unwrap_or(0)
    }

    fn distribution(weights: Vec<(i128, Self)>, scale: i64) -> Distribution {
        let unit = weights.iter().fold(BigUint::ZERO, |unit, (_, weight)| gcd(weight.magnitude(), &unit));
        let ways = weights.into_iter().map(|(value, weight)| (value, weight.magnitude() / &unit));
        Distribution::from_ways(ways, scale)
    }

    fn steps(&self, other: &Self) -> u64 {
        60 + (self.bits() / 64 + 1) * (other.bits() / 64 + 3)
    }

    fn bytes(&self) -> u64 {
        48 + self.bits() / 8
    }
}

impl Number for Wide {
    const IS_EXACT: bool = false;

    #[inline]
    fn whole(number: i128) -> Self {
        Self::from_float(i64::try_from(number).map_or_else(|_| number as f64, |number| number as f64))
    }

    fn count(number: &BigUint) -> Self {
        Self::from_big(number)
    }

    #[inline]
    fn is_nothing(&self) -> bool {
        self.is_zero()
    }

    #[inline]
    fn gain(&mut self, other: &Self) {
        self.add(other);
    }

    #[inline]
    fn by(&self, factor: &Self) -> Self {
        self.times(factor)
    }

    #[inline]
    fn gain_product(&mut self, a: &Self, b: &Self, _: &mut Self) {
        self.add_product(a, b);
    }

    #[inline]
    fn per(&self, divisor: &Self) -> Self {
        self.over(divisor)
    }

    fn common_multiple(&self, _: &Self, _: &mut Budget) -> Result<Self, Stop> {
        Ok(*self)
    }

    fn ratio_to(&self, divisor: &Self) -> BigRational {
        self.share_of(divisor)
    }

    fn nearest(&self) -> i128 {
        self.to_float().round().clamp(-1e30, 1e30) as i128
    }

    fn distribution(weights: Vec<(i128, Self)>, scale: i64) -> Distribution {
        let total = Self::total(weights.iter().map(|(_, weight)| weight));
        let chances = weights.iter().map(|(value, weight)| (*value, weight.chance_in(&total)));
        Distribution::from_chances(chances, 0.0, scale)
    }

    #[inline]
    fn steps(&self, _: &Self) -> u64 {
        6
    }

    fn bytes(&self) -> u64 {
        Self::BYTES as u64
    }
}
