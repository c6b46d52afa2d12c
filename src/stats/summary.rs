//! The statistics of what was observed, of what was worked out, or of both side by side.
//!
//! Standard errors come from the exact moments, so they stay right when a jackpot never came up.
//! The sample's own moments stand in for those that are not known, and intervals then allow for what it missed.

use num_bigint::{BigInt, BigUint};
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive};

use super::{
    ChiSquare, Distribution, Estimate, MAX_ROWS, Moments, Tally, UNSEEN, Z_95, errors_reached, quotient,
    ratio, to_float,
};

/// Figures are in whole units. A tally and a distribution must have the same scale.
#[derive(Clone, Debug)]
pub(crate) struct Summary<'a> {
    pub(crate) tally: Option<&'a Tally>,
    pub(crate) distribution: Option<&'a Distribution>,
    /// The moments of the tally.
    pub(crate) sample: Option<Moments>,
    pub(crate) exact: Option<Moments>,
    /// No value lies outside these, so no interval does.
    bounds: [f64; 2],
    /// How far below and above the mean a value may lie that the tally is too small to have shown.
    gaps: [f64; 2],
    count: u64,
}

/// A row of a histogram.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ValueBin {
    /// In units of `1 / scale`.
    pub(crate) value: i128,
    pub(crate) count: u64,
    /// The value's place in the distribution, unless it has no chance.
    pub(crate) row: Option<usize>,
    /// These two are 0 without a distribution.
    pub(crate) chance: f64,
    pub(crate) expected: f64,
}

impl<'a> Summary<'a> {
    /// The exact moments are those of `distribution`.
    pub(crate) fn new(tally: Option<&'a Tally>, distribution: Option<&'a Distribution>) -> Self {
        Self::with_moments(tally, distribution, distribution.and_then(Distribution::moments))
    }

    /// For exact moments that were found apart from the distribution, or without one.
    pub(crate) fn with_moments(
        tally: Option<&'a Tally>,
        distribution: Option<&'a Distribution>,
        exact: Option<Moments>,
    ) -> Self {
        let end = |exact: &Distribution, value: Option<&i128>| Some(to_float(&ratio(*value?, exact.scale())));
        let least = distribution.and_then(|exact| end(exact, exact.values().first()));
        let most = distribution.and_then(|exact| end(exact, exact.values().last()));
        let bounds = [least.unwrap_or(f64::NEG_INFINITY), most.unwrap_or(f64::INFINITY)];
        let (sample, count) = (tally.and_then(Tally::moments), tally.map_or(0, Tally::count));
        Self { tally, distribution, sample, exact, bounds, gaps: [0.0; 2], count }
    }

    /// Takes it that no value lies outside these bounds.
    pub(crate) fn within(self, [least, most]: [f64; 2]) -> Self {
        Self { bounds: [self.bounds[0].max(least), self.bounds[1].min(most)], ..self }
    }

    /// Takes the `bounds` of the rules, and the `gaps` from the mean to what they may pay.
    pub(crate) fn allowing_for(self, bounds: [f64; 2], gaps: [f64; 2]) -> Self {
        // The ends of a distribution that is cut off bound nothing.
        let is_cut = self.distribution.and_then(Distribution::unaccounted) > Some(0.0);
        let known = if is_cut && !self.has_exact_variance() { bounds } else { self.bounds };
        Self { gaps, bounds: known, ..self }.within(bounds)
    }

    pub(crate) fn has_exact_variance(&self) -> bool {
        self.exact.as_ref().is_some_and(|exact| exact.variance.is_some())
    }

    /// The standard errors that an interval reaches, by the exact moments.
    pub(crate) fn errors_reached(&self) -> f64 {
        let kurtosis = self.exact.as_ref().and_then(Moments::kurtosis).filter(|_| self.count > 0);
        kurtosis.map_or(Z_95, |kurtosis| errors_reached(to_float(&kurtosis), self.count as f64))
    }

    /// What takes an interval from the normal one to that of [`errors_reached`](Self::errors_reached).
    fn for_skew(&self, std_error: Option<f64>) -> f64 {
        std_error.unwrap_or(0.0) * (self.errors_reached().powi(2) - Z_95.powi(2)).max(0.0).sqrt()
    }

    /// How far unseen values may move the mean, down and up.
    fn for_unseen(&self) -> [f64; 2] {
        self.gaps
            .map(|gap| if self.has_exact_variance() { 0.0 } else { UNSEEN * gap / self.count.max(1) as f64 })
    }

    /// How much they may add to the variance.
    fn unseen_variance(&self) -> f64 {
        UNSEEN * self.gaps[0].max(self.gaps[1]).powi(2) / self.count.max(1) as f64
    }

    /// Whether unseen values add more than a tenth to a side of the mean's interval.
    pub(crate) fn is_widened(&self) -> bool {
        let spread = self.sample.as_ref().and_then(Moments::std_dev).unwrap_or(0.0);
        self.for_unseen().iter().any(|&more| more > 0.46 * Z_95 * spread / (self.count as f64).sqrt())
    }

    pub(crate) fn bounds(&self) -> [f64; 2] {
        self.bounds
    }

    /// The number of observations.
    pub(crate) fn count(&self) -> u64 {
        self.count
    }

    pub(crate) fn scale(&self) -> i64 {
        self.tally.map(Tally::scale).or(self.distribution.map(Distribution::scale)).unwrap_or(1)
    }

    pub(crate) fn mean(&self) -> Estimate {
        self.of_mean(&|mean| mean.clone())
    }

    /// A linear function of the mean, such as the total or the return to player.
    pub(crate) fn of_mean(&self, linear: &dyn Fn(&BigRational) -> BigRational) -> Estimate {
        let slope = linear(&ratio(1, 1)) - linear(&ratio(0, 1));
        let [from, to] = self.bounds.map(|bound| match BigRational::from_float(bound) {
            Some(bound) => to_float(&linear(&bound)),
            None if slope.is_negative() => -bound,
            None => bound,
        });
        let variance = self.best_moments().find_map(|moments| moments.variance.as_ref());
        let std_error = variance
            .filter(|_| self.count > 0)
            .map(|variance| to_float(&(variance * &slope * &slope / ratio(self.count, 1))).sqrt());
        let means = [&self.sample, &self.exact].map(|moments| Some(linear(&moments.as_ref()?.mean)));
        let mut more = self.for_unseen().map(|more| more * to_float(&slope).abs() + self.for_skew(std_error));
        if slope.is_negative() {
            more.reverse();
        }
        let estimate =
            Estimate::of_fractions(means, std_error).widened(more).within(from.min(to), from.max(to));
        // The standard error of a sample that may have missed a prize is no yardstick.
        Estimate { z: estimate.z.filter(|_| !self.is_widened()), ..estimate }
    }

    /// The exact moments and then the sample's, as far as there are any.
    fn best_moments(&self) -> impl Iterator<Item = &Moments> {
        self.exact.iter().chain(&self.sample)
    }

    /// The sample's variance, with divisor n - 1, and the exact one.
    fn variances(&self) -> [Option<BigRational>; 2] {
        let sample = self.sample.as_ref().and_then(|sample| sample.sample_variance(self.count));
        [sample, self.exact.as_ref().and_then(|exact| exact.variance.clone())]
    }

    /// sqrt((mu4 - sigma^4 (n - 3) / (n - 1)) / n), for n of two or more, and the sigma that went into it.
    fn variance_std_error(&self) -> Option<(f64, f64)> {
        let n = self.count;
        let moments = self.best_moments().find(|moments| moments.fourth.is_some() && n > 1)?;
        let shrunk = moments.variance.as_ref()?.pow(2) * ratio(i128::from(n) - 3, n - 1);
        Some((to_float(&((moments.fourth.as_ref()? - shrunk) / ratio(n, 1))).sqrt(), moments.std_dev()?))
    }

    /// At most a quarter of the squared range, by Popoviciu's inequality.
    pub(crate) fn variance(&self) -> Estimate {
        let std_error = self.variance_std_error().map(|(std_error, _)| std_error);
        let (estimate, skew) =
            (Estimate::of_fractions(self.variances(), std_error), self.for_skew(std_error));
        estimate.widened([skew, skew + self.unseen_variance()]).within(0.0, self.half_range().powi(2))
    }

    /// Its standard error is the variance's over 2 sigma (the delta method).
    pub(crate) fn std_dev(&self) -> Estimate {
        let [ours, theirs] = self.variances();
        let [simulated, sigma] = [&ours, &theirs].map(|variance| Some(to_float(variance.as_ref()?).sqrt()));
        let deviation = || Some(to_float(&(ours? - theirs?)) / (simulated? + sigma?));
        let halved = |(std_error, sigma)| if sigma == 0.0 { 0.0 } else { std_error / (2.0 * sigma) };
        let std_error = self.variance_std_error().map(halved);
        let (unseen, skew) = (self.unseen_variance(), self.for_skew(std_error));
        let unseen = simulated.filter(|_| unseen > 0.0).map_or(0.0, |it| (it * it + unseen).sqrt() - it);
        let estimate = Estimate::normal(simulated, sigma, deviation(), std_error);
        // Far from the normal curve the delta method fails too, and the variance's interval is the guide.
        let rooted =
            self.variance().interval.filter(|_| skew > 0.0).map(|(low, high)| (low.sqrt(), high.sqrt()));
        let estimate = estimate.widened([0.0, unseen]);
        Estimate { interval: rooted.or(estimate.interval), ..estimate }.within(0.0, self.half_range())
    }

    fn half_range(&self) -> f64 {
        (self.bounds[1] - self.bounds[0]) / 2.0
    }

    /// The share of values above zero.
    pub(crate) fn hit_frequency(&self) -> Estimate {
        let chance = self.distribution.map(|exact| exact.chance_where(|value| value > 0).to_float());
        Estimate::proportion(self.tally.map_or(0, Tally::hits), self.count, chance)
    }

    /// The mean of values that are all 0 or 1, with the interval of a proportion.
    pub(crate) fn proportion(&self) -> Estimate {
        let chance = self.exact.as_ref().map(|exact| to_float(&exact.mean));
        Estimate::proportion(self.tally.map_or(0, Tally::hits), self.count, chance)
    }

    /// From the distribution if there is one, and otherwise from the tally.
    pub(crate) fn percentile(&self, percent: u8) -> Option<BigRational> {
        let value = self
            .distribution
            .map_or_else(|| self.tally?.percentile(percent), |exact| exact.percentile(percent));
        Some(ratio(value?, self.scale()))
    }

    /// Where the mean of `n` values lies 95 times in 100, by the normal approximation.
    pub(crate) fn band(&self, n: u64) -> Option<(f64, f64)> {
        let exact = self.exact.as_ref()?;
        let (mean, reach) = (to_float(&exact.mean), Z_95 * exact.std_dev()? / (n as f64).sqrt());
        Some(((mean - reach).max(self.bounds[0]), (mean + reach).min(self.bounds[1])))
    }

    /// The sample size below which a normal interval for the mean is rough: 28 + 25 skewness²
    /// (Cochran's rule, as Sugden, Smith and Jones amended it in 2000).
    pub(crate) fn normal_from(&self) -> Option<u64> {
        let skewness = self.best_moments().find_map(Moments::skewness)?;
        Some((28.0 + 25.0 * skewness * skewness).round() as u64)
    }

    /// Each value that came up or has a chance, ascending. `None` past [`MAX_ROWS`].
    pub(crate) fn bins(&self) -> Option<Vec<ValueBin>> {
        self.each_bin().map(Iterator::collect)
    }

    /// As [`bins`](Self::bins), one at a time.
    pub(crate) fn each_bin(&self) -> Option<impl Iterator<Item = ValueBin>> {
        let seen = self.tally.map_or(Some(&[][..]), Tally::bins)?;
        let values = self.distribution.map_or(&[][..], Distribution::values);
        let unforeseen = seen.iter().filter(|(value, _)| values.binary_search(value).is_err()).count();
        (values.len() + unforeseen <= MAX_ROWS).then_some(())?;
        let chances = self.distribution.map(Distribution::sure_chances).unwrap_or_default();
        let (ways, n) = (self.distribution.and_then(Distribution::ways), self.count);
        let (mut seen, mut exact) =
            (seen.iter().copied().peekable(), values.iter().copied().enumerate().peekable());
        Some(std::iter::from_fn(move || {
            let next = [seen.peek().map(|bin| bin.0), exact.peek().map(|row| row.1)];
            let value = next.into_iter().flatten().min()?;
            let count = seen.next_if(|bin| bin.0 == value).map_or(0, |bin| bin.1);
            let row = exact.next_if(|row| row.1 == value).map(|row| row.0);
            let chance = row.map_or(0.0, |row| chances[row]);
            let expected = match ways.zip(row) {
                Some(((ways, outcomes), row)) if n > 0 => expected_count(n, &ways[row], outcomes),
                _ => chance * n as f64,
            };
            Some(ValueBin { value, count, row, chance, expected })
        }))
    }

    /// The test of the tally against the distribution. `None` without both, or with too few observations.
    pub(crate) fn chi_square(&self) -> Option<ChiSquare> {
        self.tally.and(self.distribution)?;
        ChiSquare::test(self.bins()?.iter().map(|bin| (bin.count, bin.expected)))
    }

    /// The sum of the observations.
    pub(crate) fn total(&self) -> BigRational {
        ratio(self.tally.map_or(BigInt::ZERO, Tally::sum), self.scale())
    }
}

fn expected_count(n: u64, ways: &BigUint, outcomes: &BigUint) -> f64 {
    match ways.to_u64().zip(outcomes.to_u64()) {
        Some((ways, outcomes)) => (u128::from(n) * u128::from(ways)) as f64 / outcomes as f64,
        None => quotient(&(ways * n), outcomes),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn jackpot() -> Distribution {
        Distribution::from_ways([(0, 99u8.into()), (500, 1u8.into())], 10)
    }

    #[test]
    fn no_interval_goes_where_no_value_can() {
        let (tally, exact) = (Tally::from_counts([(0, 10)], 10), jackpot());
        let summary = Summary::new(Some(&tally), Some(&exact));
        for estimate in [summary.mean(), summary.variance(), summary.std_dev()] {
            assert!(matches!(estimate.interval, Some((0.0, high)) if high > 0.0), "{estimate:?}");
        }
        assert_eq!(summary.of_mean(&|mean| ratio(1, 1) - mean).interval.unwrap().1, 1.0);
        assert_eq!(summary.band(1).unwrap().0, 0.0);
        // The squared skewness is 98² / 99.
        assert_eq!(summary.normal_from(), Some(2453));
    }

    #[test]
    fn bins_hold_what_came_up_and_what_has_a_chance() {
        let (tally, exact) = (Tally::from_counts([(0, 197), (7, 3)], 10), jackpot());
        let bins = Summary::new(Some(&tally), Some(&exact)).bins().unwrap();
        let rows: Vec<_> = bins.iter().map(|bin| (bin.value, bin.count, bin.expected)).collect();
        assert_eq!(rows, [(0, 197, 198.0), (7, 3, 0.0), (500, 0, 2.0)]);
    }

    #[test]
    fn without_an_exact_side_the_sample_gives_the_standard_error() {
        let tally: Tally = [(0, 50), (2, 50)].into_iter().collect();
        let mean = Summary::new(Some(&tally), None).mean();
        assert_eq!((mean.simulated, mean.exact, mean.std_error, mean.z), (Some(1.0), None, Some(0.1), None));
    }
}
