//! How often each integer value came up, and the moments and quantiles that follow.

use std::collections::BTreeMap;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::Zero;

use super::{ratio, to_float};

/// Counts by value, ascending. A value may be listed with a count of zero.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    bins: Vec<(i64, u64)>,
}

impl FromIterator<(i64, u64)> for Tally {
    /// Takes `(value, count)` pairs in any order; the counts of a repeated value add up.
    fn from_iter<I: IntoIterator<Item = (i64, u64)>>(pairs: I) -> Self {
        let mut merged = BTreeMap::new();
        for (value, count) in pairs {
            *merged.entry(value).or_insert(0) += count;
        }
        Self { bins: merged.into_iter().collect() }
    }
}

impl Tally {
    pub(crate) fn bins(&self) -> &[(i64, u64)] {
        &self.bins
    }

    /// The number of observations.
    pub(crate) fn count(&self) -> u64 {
        self.count_where(|_| true)
    }

    pub(crate) fn count_where(&self, wanted: impl Fn(i64) -> bool) -> u64 {
        self.bins.iter().filter(|&&(value, _)| wanted(value)).map(|&(_, count)| count).sum()
    }

    /// The sum of all observations.
    pub(crate) fn sum(&self) -> i128 {
        self.bins.iter().map(|&(value, count)| i128::from(value) * i128::from(count)).sum()
    }

    /// The least value with at least `percent` in a hundred observations at or below it.
    pub(crate) fn percentile(&self, percent: u8) -> Option<i64> {
        let wanted = (u128::from(self.count()) * u128::from(percent)).div_ceil(100).max(1);
        let mut seen = 0;
        self.bins.iter().find_map(|&(value, count)| {
            seen += u128::from(count);
            (seen >= wanted).then_some(value)
        })
    }

    /// The moments of the observations taken as a whole population; `None` without any.
    pub(crate) fn moments(&self) -> Option<Moments> {
        Moments::of(self.bins.iter().map(|&(value, count)| (value.into(), count)))
    }
}

/// The mean and the central moments of a population, exactly.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Moments {
    pub(crate) mean: BigRational,
    pub(crate) variance: BigRational,
    pub(crate) third: BigRational,
    pub(crate) fourth: BigRational,
}

impl Moments {
    /// The moments of `(value, count)` pairs; `None` if the counts add up to zero.
    pub(crate) fn of(bins: impl IntoIterator<Item = (i128, u64)>) -> Option<Self> {
        let mut power_sums: [BigInt; 5] = Default::default();
        for (value, count) in bins {
            let mut term = BigInt::from(count);
            for sum in &mut power_sums {
                *sum += &term;
                term *= value;
            }
        }
        let [n, s1, s2, s3, s4] = &power_sums;
        if n.is_zero() {
            return None;
        }
        let third = n * n * s3 - 3 * n * s1 * s2 + 2 * s1.pow(3);
        let fourth = n.pow(3) * s4 - 4 * n * n * s1 * s3 + 6 * n * s1 * s1 * s2 - 3 * s1.pow(4);
        Some(Self {
            mean: ratio(s1.clone(), n.clone()),
            variance: ratio(n * s2 - s1 * s1, n * n),
            third: BigRational::new(third, n.pow(3)),
            fourth: BigRational::new(fourth, n.pow(4)),
        })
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

    #[test]
    fn percentiles_are_observed_values() {
        let tally: Tally = [(9, 0), (7, 1), (1, 2), (-4, 0), (3, 1)].into_iter().collect();
        let at = |percent| tally.percentile(percent).unwrap();
        assert_eq!([at(0), at(50), at(51), at(75), at(100)], [1, 1, 3, 3, 7]);
        assert_eq!(Tally::default().percentile(50), None);
    }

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
