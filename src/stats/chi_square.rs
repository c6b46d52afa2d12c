//! Pearson's chi-square test of a histogram against exact probabilities.

use super::pearson::{Pool, Tails};

/// Pools that expect fewer would make the statistic hang on one rare throw.
const LEAST_EXPECTED: f64 = 5.0;
/// A correct simulation is called wrong once in a thousand runs.
const SIGNIFICANCE: f64 = 0.001;
/// The steps of counting that any test gets, and those of one whose verdict may hang on them.
const STEPS: [usize; 2] = [1 << 15, 1 << 21];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ChiSquare {
    pub(crate) statistic: f64,
    pub(crate) df: u64,
    /// The chance of a statistic this large or larger, rounded to the digits that can be trusted.
    pub(crate) p_value: f64,
    /// The chance of one this small or smaller: of a fit as good as this. It errs on the high side.
    pub(crate) p_lower: f64,
}

impl ChiSquare {
    /// Tests `(observed, expected)` counts. The least likely bins are pooled until each pool
    /// expects five, and none is dropped. `None` when fewer than two pools remain.
    pub(crate) fn test(bins: impl IntoIterator<Item = Pool>) -> Option<Self> {
        let mut bins: Vec<Pool> = bins.into_iter().collect();
        let by_expected = |a: &Pool, b: &Pool| a.1.total_cmp(&b.1);
        bins.sort_by(by_expected);
        let mut pools: Vec<Pool> = Vec::new();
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
        pools.sort_by(by_expected);
        let mut tails = Tails::of(&pools, statistic, STEPS[0]);
        if tails.least_uncounted.is_some() && tails.upper.min(tails.lower) < 10.0 * SIGNIFICANCE {
            tails = Tails::of(&pools, statistic, STEPS[1]);
        }
        let digits = match tails.least_uncounted {
            None => 6,
            Some(_) if tails.upper < 1e-4 => 1,
            Some(1e6..) => 4,
            Some(1e4..) => 3,
            Some(_) => 2,
        };
        let rounded = |chance: f64| format!("{:.*e}", digits - 1, chance.min(1.0)).parse().unwrap_or(chance);
        Some(Self { statistic, df, p_value: rounded(tails.upper), p_lower: rounded(tails.lower) })
    }

    pub(crate) fn disagrees(&self) -> bool {
        self.p_value < SIGNIFICANCE
    }
}
