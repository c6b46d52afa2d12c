//! Exact moments.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::Zero;

use super::{ratio, to_float};

/// The mean and the central moments of a population. One that is infinite or out of reach is `None`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Moments {
    pub(crate) mean: BigRational,
    pub(crate) variance: Option<BigRational>,
    pub(crate) third: Option<BigRational>,
    pub(crate) fourth: Option<BigRational>,
    /// False if they were worked out in floats, and so are not to be shown as fractions.
    pub(crate) is_exact: bool,
}

/// The sums of the powers 0 to 4 of some observations. At the limits they pass 128 bits.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct PowerSums(pub(crate) [BigInt; 5]);

impl PowerSums {
    pub(crate) fn add(&mut self, value: i128, mut count: BigInt) {
        for sum in &mut self.0 {
            *sum += &count;
            count *= value;
        }
    }

    /// `None` without any observations.
    pub(crate) fn moments(&self) -> Option<Moments> {
        let [n, first, second, third, fourth] = &self.0;
        let square = first * first;
        // In integers over a power of n, since each operation on fractions would reduce them.
        let central = |scaled: BigInt, power| Some(ratio(scaled, n.pow(power)));
        (!n.is_zero()).then(|| Moments {
            mean: ratio(first.clone(), n.clone()),
            variance: central(n * second - &square, 2),
            third: central(n * (n * third - 3 * first * second) + 2 * first * &square, 3),
            fourth: central(
                n * (n * (n * fourth - 4 * first * third) + 6 * &square * second) - 3 * &square * &square,
                4,
            ),
            is_exact: true,
        })
    }
}

impl Moments {
    /// From the means of the powers 1 to 4, or of as many as are known. `None` if none is.
    pub(crate) fn from_raw(raw: &[BigRational], is_exact: bool) -> Option<Self> {
        let (mean, whole) = (raw.first()?, |number: i32| ratio(number, 1));
        let square = mean * mean;
        Some(Self {
            mean: mean.clone(),
            variance: raw.get(1).map(|second| second - &square),
            third: raw.get(2).map(|third| third + mean * (whole(2) * &square - whole(3) * &raw[1])),
            fourth: raw.get(3).map(|fourth| {
                fourth - whole(4) * mean * &raw[2] + whole(3) * &square * (whole(2) * &raw[1] - &square)
            }),
            is_exact,
        })
    }

    /// The moments once every value is divided by `divisor`.
    pub(crate) fn divided_by(&self, divisor: i64) -> Self {
        let divide = |moment: &BigRational, power: u32| {
            ratio(moment.numer().clone(), moment.denom() * BigInt::from(divisor).pow(power))
        };
        if divisor == 1 {
            return self.clone();
        }
        Self {
            mean: divide(&self.mean, 1),
            variance: self.variance.as_ref().map(|moment| divide(moment, 2)),
            third: self.third.as_ref().map(|moment| divide(moment, 3)),
            fourth: self.fourth.as_ref().map(|moment| divide(moment, 4)),
            is_exact: self.is_exact,
        }
    }

    /// The moments of the sum of `n` independent values, each with `cost` taken off.
    pub(crate) fn of_sum(&self, n: u64, cost: &BigRational) -> Self {
        let pairs = ratio(3 * u128::from(n) * u128::from(n.saturating_sub(1)), 1);
        let (n, variance) = (ratio(n, 1), self.variance.as_ref());
        let fourth = self.fourth.as_ref().zip(variance);
        Self {
            mean: (&self.mean - cost) * &n,
            variance: variance.map(|variance| variance * &n),
            third: self.third.as_ref().map(|third| third * &n),
            fourth: fourth.map(|(fourth, variance)| fourth * &n + variance * variance * pairs),
            is_exact: self.is_exact,
        }
    }

    pub(crate) fn std_dev(&self) -> Option<f64> {
        Some(to_float(self.variance.as_ref()?).sqrt())
    }

    /// The variance with divisor n - 1, for a sample of `n`; undefined below two.
    pub(crate) fn sample_variance(&self, n: u64) -> Option<BigRational> {
        self.variance.as_ref().filter(|_| n > 1).map(|variance| variance * ratio(n, n - 1))
    }

    pub(crate) fn skewness(&self) -> Option<f64> {
        Some(to_float(&(self.third.as_ref()? / self.spread()?)) / self.std_dev()?)
    }

    /// Pearson's kurtosis, which is 3 for a normal distribution.
    pub(crate) fn kurtosis(&self) -> Option<BigRational> {
        Some(self.fourth.as_ref()? / self.spread()?.pow(2))
    }

    /// The variance, unless it is zero.
    fn spread(&self) -> Option<&BigRational> {
        self.variance.as_ref().filter(|variance| !variance.is_zero())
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
        assert_eq!(moments.variance, Some(ratio(1, 4)));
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
