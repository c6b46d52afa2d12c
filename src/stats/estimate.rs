//! A simulated figure beside its exact value, with standard error, interval and z.
//!
//! Standard errors come from the exact moments, so they stay right when a jackpot never came up.

use num_rational::BigRational;

use super::{Moments, ratio, to_float};

/// The 97.5% point of the normal distribution.
pub(crate) const Z_95: f64 = 1.959964;

/// One row of a summary. `None` marks a figure that is undefined.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Estimate {
    pub(crate) simulated: Option<f64>,
    pub(crate) exact: Option<f64>,
    pub(crate) std_error: Option<f64>,
    pub(crate) interval: Option<(f64, f64)>,
    pub(crate) z: Option<f64>,
}

impl Estimate {
    /// `deviation` is simulated less exact, taken before rounding: near 10^12 floats would lose it.
    fn normal(simulated: f64, exact: f64, deviation: f64, std_error: f64) -> Self {
        Self {
            simulated: Some(simulated),
            exact: Some(exact),
            std_error: Some(std_error),
            interval: Some((simulated - Z_95 * std_error, simulated + Z_95 * std_error)),
            z: (std_error > 0.0).then(|| deviation / std_error),
        }
    }

    fn exact_only(exact: f64) -> Self {
        Self { exact: Some(exact), ..Self::default() }
    }

    /// The mean of `n` observations, which have the moments `sample` unless there are none.
    pub(crate) fn mean(sample: Option<&Moments>, exact: &Moments, n: u64) -> Self {
        Self::scaled_mean(sample, exact, n, |mean| mean.clone())
    }

    /// A linear function of the mean, such as the total or the return to player.
    pub(crate) fn scaled_mean(
        sample: Option<&Moments>,
        exact: &Moments,
        n: u64,
        linear: impl Fn(&BigRational) -> BigRational,
    ) -> Self {
        let expected = linear(&exact.mean);
        let Some(sample) = sample else {
            return Self::exact_only(to_float(&expected));
        };
        let simulated = linear(&sample.mean);
        let slope = linear(&ratio(1, 1)) - linear(&ratio(0, 1));
        let std_error = to_float(&(&exact.variance * &slope * &slope / ratio(n, 1))).sqrt();
        Self::normal(to_float(&simulated), to_float(&expected), to_float(&(simulated - expected)), std_error)
    }

    /// The variance, with divisor n - 1.
    pub(crate) fn variance(sample: Option<&Moments>, exact: &Moments, n: u64) -> Self {
        let Some(simulated) = sample.and_then(|sample| sample.sample_variance(n)) else {
            return Self::exact_only(to_float(&exact.variance));
        };
        Self::normal(
            to_float(&simulated),
            to_float(&exact.variance),
            to_float(&(simulated - &exact.variance)),
            variance_std_error(exact, n),
        )
    }

    /// The standard deviation. Its standard error is the variance's over 2 sigma (the delta method).
    pub(crate) fn std_dev(sample: Option<&Moments>, exact: &Moments, n: u64) -> Self {
        let sigma = exact.std_dev();
        let Some(variance) = sample.and_then(|sample| sample.sample_variance(n)) else {
            return Self::exact_only(sigma);
        };
        let simulated = to_float(&variance).sqrt();
        if sigma == 0.0 {
            return Self::normal(simulated, sigma, simulated, 0.0);
        }
        let deviation = to_float(&(variance - &exact.variance)) / (simulated + sigma);
        Self::normal(simulated, sigma, deviation, variance_std_error(exact, n) / (2.0 * sigma))
    }

    /// The share of `hits` in `n`, with Wilson's interval. Without an `exact` chance, the standard
    /// error is the sample's own and there is no z.
    pub(crate) fn proportion(hits: u64, n: u64, exact: Option<f64>) -> Self {
        if n == 0 {
            return Self { exact, ..Self::default() };
        }
        let (share, size) = (hits as f64 / n as f64, n as f64);
        let chance = exact.unwrap_or(share);
        let std_error = (chance * (1.0 - chance) / size).sqrt();

        let pull = Z_95 * Z_95 / size;
        let centre = (share + pull / 2.0) / (1.0 + pull);
        let reach = Z_95 * ((share * (1.0 - share) + pull / 4.0) / size).sqrt() / (1.0 + pull);
        let low = if hits == 0 { 0.0 } else { centre - reach };
        let high = if hits == n { 1.0 } else { centre + reach };
        Self {
            simulated: Some(share),
            exact,
            std_error: Some(std_error),
            interval: Some((low, high)),
            z: exact.filter(|_| std_error > 0.0).map(|exact| (share - exact) / std_error),
        }
    }
}

/// sqrt((mu4 - sigma^4 (n - 3) / (n - 1)) / n), for n of two or more.
fn variance_std_error(exact: &Moments, n: u64) -> f64 {
    let shrink = ratio(i128::from(n) - 3, n - 1);
    to_float(&((&exact.fourth - &exact.variance * &exact.variance * shrink) / ratio(n, 1))).sqrt()
}
