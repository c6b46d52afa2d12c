//! Floats that neither overflow nor underflow.

use num_bigint::BigUint;
use num_rational::BigRational;

use super::{Shortcuts, Weight, WeightSeries, by_squaring};
use crate::exact::budget::{Budget, Footprint, Stop, product};
use crate::exact::depth::Depth;

/// A shorter sum keeps its tails, and so its least value.
const LONG_SUM: usize = 1000;

const fn two_to(power: i64) -> f64 {
    f64::from_bits(((1023 + power) as u64) << 52)
}

/// `digits * 2^(512 * rung)`, where `digits` is 0 or has a magnitude from 2^-256 to 2^256. The rungs
/// are so far apart that most sums are of plain floats.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::exact) struct Wide {
    digits: f64,
    rung: i64,
}

impl Wide {
    #[inline]
    fn new(digits: f64, rung: i64) -> Self {
        match digits.abs() {
            size if size >= two_to(256) => Self { digits: digits * two_to(-512), rung: rung + 1 },
            size if size >= two_to(-256) => Self { digits, rung },
            0.0 => Self::default(),
            _ => Self { digits: digits * two_to(512), rung: rung - 1 },
        }
    }

    pub(in crate::exact) fn from_float(value: f64) -> Self {
        let nearer = Self::new(value, 0);
        Self::new(nearer.digits, nearer.rung)
    }

    pub(in crate::exact) fn from_big(number: &BigUint) -> Self {
        number.iter_u64_digits().rev().fold(Self::default(), |high, word| {
            let mut sum = Self::new(high.digits * two_to(64), high.rung);
            sum.add(&Self::of(word));
            sum
        })
    }

    pub(in crate::exact) fn to_float(self) -> f64 {
        let step = two_to(512 * self.rung.signum());
        (0..self.rung.abs().min(3)).fold(self.digits, |value, _| value * step)
    }

    #[inline]
    pub(in crate::exact) fn over(&self, divisor: &Self) -> Self {
        Self::new(self.digits / divisor.digits, self.rung - divisor.rung)
    }
}

impl Footprint for Wide {
    const BYTES: usize = 16;
}

impl Weight for Wide {
    const IS_APPROXIMATE: bool = true;

    fn of(number: u64) -> Self {
        Self::new(number as f64, 0)
    }

    #[inline]
    fn is_zero(&self) -> bool {
        self.digits == 0.0
    }

    #[inline]
    fn add(&mut self, other: &Self) {
        *self = match self.rung - other.rung {
            0 => Self::new(self.digits + other.digits, self.rung),
            _ if self.is_zero() => *other,
            _ if other.is_zero() => *self,
            1 => Self::new(self.digits + other.digits * two_to(-512), self.rung),
            -1 => Self::new(self.digits * two_to(-512) + other.digits, other.rung),
            2.. => *self,
            _ => *other,
        };
    }

    #[inline]
    fn add_product(&mut self, a: &Self, b: &Self) {
        self.add(&a.times(b));
    }

    #[inline]
    fn times(&self, other: &Self) -> Self {
        Self::new(self.digits * other.digits, self.rung + other.rung)
    }

    fn align(&mut self, other: &Self) -> [Self; 2] {
        [Self::of(1), self.over(other)]
    }

    fn share_of(&self, whole: &Self) -> BigRational {
        BigRational::from_float(self.chance_in(whole)).unwrap_or_default()
    }

    fn chance_in(&self, whole: &Self) -> f64 {
        self.over(whole).to_float()
    }

    fn scale(&mut self, numerator: u64, denominator: u64) {
        *self = Self::new(self.digits * numerator as f64 / denominator as f64, self.rung);
    }
}

impl Shortcuts for Wide {
    /// By squaring in plain floats. The far tails, which are nearly all of a long sum, are let go.
    fn sum_of(
        die: &WeightSeries<Self>,
        count: usize,
        depth: &mut Depth,
        budget: &mut Budget,
    ) -> Result<WeightSeries<Self>, Stop> {
        let total = Self::total(&die.weights);
        let chances = die.weights.iter().map(|weight| weight.over(&total).to_float()).collect();
        // What is let go of a sum of k dice is lost count / k times over.
        let negligible = depth.negligible / (16 * count.max(1)) as f64;
        let (start, chances, lost): (i64, Vec<f64>, f64) =
            by_squaring(&(die.start, chances, 0.0), count, (0, vec![1.0], 0.0), |a, b| {
                budget.foresee(product([a.1.len(), b.1.len()]) / 3)?;
                budget.hold(product([a.1.len() + b.1.len(), 2 * Self::BYTES]))?;
                let mut sum = vec![0.0; a.1.len() + b.1.len() - 1];
                for (shift, chance) in b.1.iter().enumerate() {
                    budget.spend(4 + a.1.len() as u64 / 3)?;
                    sum[shift..].iter_mut().zip(&a.1).for_each(|(sum, other)| *sum += chance * other);
                }
                let negligible = if sum.len() > LONG_SUM { negligible } else { 0.0 };
                let (low, below) = tail(sum.iter(), negligible);
                let (high, above) = tail(sum.iter().rev(), negligible);
                Ok((a.0 + b.0 + low as i64, sum[low..sum.len() - high].to_vec(), a.2 + b.2 + below + above))
            })?;
        depth.trim(lost);
        // A chance may also be too small for a float.
        depth.is_trimmed |= chances.first() == Some(&0.0) || chances.last() == Some(&0.0);
        let total = total.power(count);
        Ok(WeightSeries {
            start,
            weights: chances.iter().map(|&chance| Self::from_float(chance).times(&total)).collect(),
        })
    }
}

/// How many of the first chances add up to less than `negligible`, and their sum.
fn tail<'a>(chances: impl Iterator<Item = &'a f64>, negligible: f64) -> (usize, f64) {
    let sums = chances.scan(0.0, |sum, chance| {
        *sum += chance;
        Some(*sum)
    });
    (1..).zip(sums.take_while(|&sum| sum < negligible)).last().unwrap_or((0, 0.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sums_and_products_keep_their_digits_far_past_the_range_of_floats() {
        for exponent in (0..3000).step_by(7) {
            let mut sum = Wide::of(6).power(exponent);
            sum.add_product(&Wide::of(6).power(exponent + 1), &Wide::of(5));
            let expected = Wide::from_big(&(BigUint::from(6u8).pow(exponent as u32) * 31u8));
            assert!((sum.over(&expected).to_float() - 1.0).abs() < 1e-12, "{exponent}");
        }
        for value in [0.0, -3.5, 1e-300, 1e300, 5e-324] {
            assert_eq!(Wide::from_float(value).to_float(), value);
        }
    }
}
