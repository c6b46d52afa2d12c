//! Pearson's chi-square test of a histogram against exact probabilities.

use statrs::distribution::{ChiSquared, ContinuousCDF};

use super::twelve_digits;

/// The usual rule of thumb for the chi-square approximation to hold.
const LEAST_EXPECTED: f64 = 5.0;
/// A correct simulation is called wrong once in a thousand runs.
const SIGNIFICANCE: f64 = 0.001;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ChiSquare {
    pub(crate) statistic: f64,
    pub(crate) df: u64,
    pub(crate) p_value: f64,
}

impl ChiSquare {
    /// Tests `(observed, expected)` counts. The least likely bins are pooled until each pool
    /// expects five, and none is dropped. `None` when fewer than two pools remain.
    pub(crate) fn test(bins: impl IntoIterator<Item = (u64, f64)>) -> Option<Self> {
        let mut bins: Vec<(u64, f64)> = bins.into_iter().collect();
        bins.sort_by(|a, b| a.1.total_cmp(&b.1));
        let mut pools: Vec<(u64, f64)> = Vec::new();
        for (observed, expected) in bins {
            match pools.last_mut() {
                Some(pool) if pool.1 < LEAST_EXPECTED => *pool = (pool.0 + observed, pool.1 + expected),
                _ => pools.push((observed, expected)),
            }
        }
        if let Some(short) = pools.pop_if(|pool| pool.1 < LEAST_EXPECTED) {
            let pool = pools.last_mut()?;
            *pool = (pool.0 + short.0, pool.1 + short.1);
        }
        let df = pools.len().checked_sub(1).filter(|&df| df > 0)? as u64;
        let statistic =
            pools.iter().map(|&(observed, expected)| (observed as f64 - expected).powi(2) / expected).sum();
        // `1 - cdf` would reach zero long before `sf` does.
        let p_value = twelve_digits(ChiSquared::new(df as f64).ok()?.sf(statistic));
        Some(Self { statistic, df, p_value })
    }

    pub(crate) fn disagrees(&self) -> bool {
        self.p_value < SIGNIFICANCE
    }
}
