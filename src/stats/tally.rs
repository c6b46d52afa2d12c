//! How often each integer value came up, and the moments and quantiles that follow.

use std::collections::BTreeMap;

use super::Moments;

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
}
