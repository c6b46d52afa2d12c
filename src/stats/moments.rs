//! Exact moments.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::Zero;

use super::{ratio, to_float};

/// The mean and the central moments of a population, exactly.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Moments {
    pub(crate) mean: BigRational,
    pub(crate) variance: BigRational,
    pub(crate) third: BigRational,
    pub(crate) fourth: BigRational,
}

/// The sums of the powers 0 to 4 of some observations. At the limits they pass 128 bits.
#[derive(Clone, Debug, Default)]
pub(crate) struct PowerSums([BigInt; 5]);

impl PowerSums {
    pub(crate) fn add(&mut self, value: i128, count: u64) {
        let mut term = BigInt::from(count);
        for sum in &mut self.0 {
            *sum += &term;
            term *= value;
        }
    }

    /// `None` without any observations.
    pub(crate) fn moments(&self) -> Option<Moments> {
        let [n, s1, s2, s3, s4] = &self.0;
        if n.is_zero() {
            return None;
        }
        let third = n * n * s3 - 3 * n * s1 * s2 + 2 * s1.pow(3);
        let fourth = n.pow(3) * s4 - 4 * n * n * s1 * s3 + 6 * n * s1 * s1 * s2 - 3 * s1.pow(4);
        Some(Moments {
            mean: ratio(s1.clone(), n.clone()),
            variance: ratio(n * s2 - s1 * s1, n * n),
            third: BigRational::new(third, n.pow(3)),
            fourth: BigRational::new(fourth, n.pow(4)),
        })
    }
}

impl Moments {
    /// The moments of `(value, count)` pairs; `None` if the counts add up to zero.
    pub(crate) fn of(bins: impl IntoIterator<Item = (i128, u64)>) -> Option<Self> {
        let mut sums = PowerSums::default();
        bins.into_iter().for_each(|(value, count)| sums.add(value, count));
        sums.moments()
    }

    /// The moments once every value is divided by `divisor`.
    pub(crate) fn divided_by(&self, divisor: i64) -> Self {
        let power = |exponent| ratio(divisor, 1).pow(exponent);
        Self {
            mean: &self.mean / power(1),
            variance: &self.variance / power(2),
            third: &self.third / power(3),
            fourth: &self.fourth / power(4),
        }
    }

    pub(crate) fn std_dev(&self) -> f64 {
        to_float(&self.variance).sqrt()
    }

    /// The variance with divisor n - 1, for a sample of `n`; undefined below two.
    pub(crate) fn sample_variance(&self, n: u64) -> Option<BigRational> {
        (n > 1).then(|| &self.variance * ratio(n, n - 1))
    }

    pub(crate) fn skewness(&self) -> Option<f64> {
        (!self.variance.is_zero()).then(|| to_float(&(&self.third / &self.variance)) / self.std_dev())
    }

    /// Pearson's kurtosis, which is 3 for a normal distribution.
    pub(crate) fn kurtosis(&self) -> Option<BigRational> {
        (!self.variance.is_zero()).then(|| &self.fourth / (&self.variance * &self.variance))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::Tally;

    #[test]
    fn moments_survive_the_largest_payouts_and_counts() {
        let (top, half) = (1_000_000_000_000, 500_000_000_000_000);
        let moments = Tally::from_iter([(top, half), (top - 1, half)]).moments().unwrap();
        assert_eq!(moments.mean, ratio(2 * top - 1, 2));
        assert_eq!(moments.variance, ratio(1, 4));
        assert_eq!(moments.skewness(), Some(0.0));
        assert_eq!(moments.kurtosis(), Some(ratio(1, 1)));
    }

    #[test]
    fn a_constant_has_no_shape() {
        let moments = Tally::from_iter([(3, 10)]).moments().unwrap();
        assert_eq!((moments.skewness(), moments.kurtosis()), (None, None));
        assert_eq!(moments.sample_variance(1), None);
    }
}
