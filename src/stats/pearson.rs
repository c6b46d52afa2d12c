//! The chance of a value of Pearson's statistic.
//!
//! The chi-square curve is too thin in its tail where a pool expects few. So the counts of the pools are
//! gone through one by one, the least likely first, and a curve stands only for those that are left.

use statrs::distribution::{ContinuousCDF, Gamma};

/// An observed and an expected count.
pub(super) type Pool = (u64, f64);

/// Counting a pool that expects more gains nothing, unless it ends the work.
const PLENTY: f64 = 1e4;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tails {
    /// Both include the statistic's own value.
    pub(super) upper: f64,
    pub(super) lower: f64,
    /// What the smallest pool expects of those that were left to the curve. `None` if the tails are exact.
    pub(super) least_uncounted: Option<f64>,
}

/// Some counts of the first pools: the observations that they leave, their terms, and their chance.
#[derive(Clone, Copy)]
struct Start {
    left: u64,
    terms: f64,
    chance: f64,
}

fn term(count: u64, expected: f64) -> f64 {
    (count as f64 - expected).powi(2) / expected
}

impl Tails {
    /// `pools` are two or more, by ascending expectation.
    pub(super) fn of(pools: &[Pool], statistic: f64, mut steps: usize) -> Self {
        let slack = 1e-11 * (1.0 + statistic);
        let mut starts = vec![Start { left: pools.iter().map(|pool| pool.0).sum(), terms: 0.0, chance: 1.0 }];
        let (mut tails, mut rest) = (Self::default(), pools);
        let mut expected_after: f64 = pools.iter().map(|pool| pool.1).sum();
        // Counts less likely than this, beside the likeliest, are far past the statistic.
        let negligible = 0.5f64.powi(40 + statistic.min(960.0) as i32);
        while let [(_, expected), later @ ..] = rest
            && !later.is_empty()
        {
            let is_last = later.len() == 1;
            let cost = starts.len() as f64 * (16.0 + 2.0 * statistic.min(960.0).sqrt()) * expected.sqrt();
            if cost > steps as f64 || (*expected > PLENTY && !is_last) {
                // With equal pools the statistic moves in steps, and the curve is read halfway to the next.
                let is_even = pools[pools.len() - 1].1 <= pools[0].1 * (1.0 + 1e-12);
                let half_step = if is_even { 1.0 / pools[0].1 } else { 0.0 };
                return tails.with_curve(&starts, rest, statistic, half_step);
            }
            steps -= cost as usize;
            expected_after = if is_last { later[0].1 } else { expected_after - expected };
            let mut longer = Vec::new();
            for alike in starts.chunk_by(|a, b| a.left == b.left) {
                for (count, chance) in binomial(alike[0].left, expected / expected_after, negligible) {
                    let (left, own) = (alike[0].left - count, term(count, *expected));
                    // The later pools add at least what they would as one.
                    let least = own + term(left, expected_after);
                    for start in alike {
                        let (excess, chance) = (start.terms + least - statistic, start.chance * chance);
                        if excess > slack {
                            tails.upper += chance;
                        } else if is_last {
                            tails.lower += chance;
                            tails.upper += if excess >= -slack { chance } else { 0.0 };
                        } else {
                            longer.push(Start { left, terms: start.terms + own, chance });
                        }
                    }
                }
            }
            longer.sort_by(|a, b| a.left.cmp(&b.left).then(a.terms.total_cmp(&b.terms)));
            longer.dedup_by(|next, kept| {
                let is_same = next.left == kept.left && next.terms - kept.terms < slack / 100.0;
                kept.chance += if is_same { next.chance } else { 0.0 };
                is_same
            });
            (starts, rest) = (longer, later);
        }
        tails
    }

    /// Ends each of `starts` with a gamma curve that has the first three moments of the statistic of
    /// the `rest`, which are Haldane's. For large counts it is the chi-square curve.
    fn with_curve(mut self, starts: &[Start], rest: &[Pool], statistic: f64, half_step: f64) -> Self {
        let (k, expected) = (rest.len() as f64, rest.iter().map(|pool| pool.1).sum::<f64>());
        let [r1, r2] =
            [1, 2].map(|power| rest.iter().map(|pool| (expected / pool.1).powi(power)).sum::<f64>());
        let df = k - 1.0;
        let plain = Gamma::new(df / 2.0, 0.5).expect("two pools or more are left");
        for start in starts {
            let n = start.left.max(1) as f64;
            let variance = 2.0 * df + (r1 - k * k - 2.0 * k + 2.0) / n;
            let third = 8.0 * df
                + (22.0 * r1 - 18.0 * k * k - 36.0 * k + 32.0) / n
                + (r2 - (3.0 * k + 22.0) * r1 + 2.0 * (((k + 9.0) * k + 14.0) * k - 12.0)) / (n * n);
            let rate = 2.0 * variance / third;
            let (curve, shift) = Gamma::new(variance * rate * rate, rate)
                .map_or((plain, 0.0), |curve| (curve, df - variance * rate));
            let room = statistic - start.terms - term(start.left, expected);
            let [below, above] = [room - half_step, room + half_step].map(|room| room * expected / n);
            // `1 - cdf` would reach zero long before `sf` does.
            self.upper += start.chance * curve.sf(below - shift);
            self.lower += start.chance * curve.cdf(above - shift).max(plain.cdf(above));
        }
        Self { least_uncounted: Some(rest[0].1), ..self }
    }
}

/// Each number of successes in `trials` at these `odds`, with its chance. They are found from the
/// likeliest outwards, since factorials of 10^15 would leave no digits.
fn binomial(trials: u64, odds: f64, negligible: f64) -> Vec<(u64, f64)> {
    let mode = ((trials as f64 * odds / (1.0 + odds)) as u64).min(trials);
    let rise = |count: u64| odds * (trials - count) as f64 / (count + 1) as f64;
    let up = |&(count, weight): &(u64, f64)| (count < trials).then(|| (count + 1, weight * rise(count)));
    let down = |&(count, weight): &(u64, f64)| (count > 0).then(|| (count - 1, weight / rise(count - 1)));
    let matters = |row: &(u64, f64)| row.1 > negligible;
    let mut rows: Vec<_> = std::iter::successors(Some((mode, 1.0)), up).take_while(matters).collect();
    rows.extend(std::iter::successors(down(&(mode, 1.0)), down).take_while(matters));
    let total: f64 = rows.iter().map(|row| row.1).sum();
    rows.iter_mut().for_each(|row| row.1 /= total);
    rows
}

#[cfg(test)]
mod tests {
    use super::*;

    const EXPECTED: [f64; 4] = [5.0, 5.0, 8.0, 12.0];

    /// The statistic and the chance of every way to share 30 observations.
    fn every_sample() -> Vec<(f64, f64)> {
        let factorial = |count: u64| (1..=count).map(|factor| factor as f64).product::<f64>();
        let firsts = (0..31u64.pow(3)).map(|code| [code % 31, code / 31 % 31, code / 961]);
        let samples = firsts.filter_map(|[a, b, c]| Some([a, b, c, 30u64.checked_sub(a + b + c)?]));
        let weigh = |counts: [u64; 4]| {
            counts.into_iter().zip(EXPECTED).fold((0.0, factorial(30)), |(sum, chance), (count, expected)| {
                (
                    sum + term(count, expected),
                    chance * (expected / 30.0).powi(count as i32) / factorial(count),
                )
            })
        };
        samples.map(weigh).collect()
    }

    #[test]
    fn counting_agrees_with_every_sample_and_the_curve_comes_near() {
        let all = every_sample();
        for counts in [[5, 5, 8, 12], [4, 7, 9, 10], [13, 2, 6, 9], [0, 0, 0, 30]] {
            let pools: Vec<Pool> = counts.into_iter().zip(EXPECTED).collect();
            let statistic: f64 = pools.iter().map(|&(count, expected)| term(count, expected)).sum();
            let tail = |sign: f64| -> f64 {
                all.iter().filter(|(other, _)| sign * (other - statistic) > -1e-9).map(|row| row.1).sum()
            };
            let [counted, curve] = [usize::MAX, 0].map(|steps| Tails::of(&pools, statistic, steps));
            assert!((counted.upper / tail(1.0) - 1.0).abs() < 1e-9, "{counts:?}: {counted:?}");
            assert!((counted.lower / tail(-1.0) - 1.0).abs() < 1e-9, "{counts:?}: {counted:?}");
            assert!(counted.upper < 1e-4 || (curve.upper / counted.upper - 1.0).abs() < 0.2, "{curve:?}");
        }
    }
}
