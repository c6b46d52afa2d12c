//! Values with their exact chances.

use std::ops::AddAssign;

use num_bigint::BigUint;
use num_rational::BigRational;
use num_traits::Zero;

use super::{Figure, Moments, PowerSums, quotient, ratio};

/// Ascending values, in units of `1 / scale`, each with a chance above zero.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Distribution {
    values: Vec<i128>,
    scale: i64,
    weights: Weights,
}

#[derive(Clone, Debug, PartialEq)]
enum Weights {
    /// Never reduced, so that `outcomes` counts throws of the dice.
    Ways {
        ways: Vec<BigUint>,
        outcomes: BigUint,
    },
    Chances {
        chances: Vec<f64>,
        unaccounted: f64,
    },
}

impl Distribution {
    /// From `(value, ways)` in any order. The ways of all values add up to the outcomes.
    pub(crate) fn from_ways(pairs: impl IntoIterator<Item = (i128, BigUint)>, scale: i64) -> Self {
        let (values, ways) = gather(pairs.into_iter().unzip());
        Self { values, scale, weights: Weights::Ways { outcomes: ways.iter().sum(), ways } }
    }

    /// From `(value, chance)` in any order, and the chance of all that was not followed.
    pub(crate) fn from_chances(
        pairs: impl IntoIterator<Item = (i128, f64)>,
        unaccounted: f64,
        scale: i64,
    ) -> Self {
        let (values, chances) = gather(pairs.into_iter().unzip());
        Self { values, scale, weights: Weights::Chances { chances, unaccounted } }
    }

    pub(crate) fn values(&self) -> &[i128] {
        &self.values
    }

    pub(crate) fn scale(&self) -> i64 {
        self.scale
    }

    /// The ways of each value and their sum, unless the chances are floats.
    pub(crate) fn ways(&self) -> Option<(&[BigUint], &BigUint)> {
        match &self.weights {
            Weights::Ways { ways, outcomes } => Some((ways, outcomes)),
            Weights::Chances { .. } => None,
        }
    }

    /// The chance of values that are not listed, if the chances are floats.
    pub(crate) fn unaccounted(&self) -> Option<f64> {
        match self.weights {
            Weights::Ways { .. } => None,
            Weights::Chances { unaccounted, .. } => Some(unaccounted),
        }
    }

    /// The chance of each value.
    pub(crate) fn chances(&self) -> Vec<f64> {
        match &self.weights {
            Weights::Ways { ways, outcomes } => ways.iter().map(|ways| quotient(ways, outcomes)).collect(),
            Weights::Chances { chances, .. } => chances.clone(),
        }
    }

    /// The same as people are shown them: see [`sure`](Self::sure).
    pub(crate) fn sure_chances(&self) -> Vec<f64> {
        self.chances().into_iter().map(|chance| self.sure(chance)).collect()
    }

    /// 0 in place of a chance that is less than what is unaccounted, since not one digit of it is known.
    fn sure(&self, chance: f64) -> f64 {
        if Some(chance) < self.unaccounted() { 0.0 } else { chance }
    }

    /// For each value, the chance of it or less.
    pub(crate) fn at_most(&self) -> Vec<f64> {
        self.running_chances(0..self.values.len())
    }

    /// For each value, the chance of it or more. Summed from the top, so that a far tail keeps its digits.
    pub(crate) fn at_least(&self) -> Vec<f64> {
        let mut chances = self.running_chances((0..self.values.len()).rev());
        chances.reverse();
        chances
    }

    fn running_chances(&self, rows: impl Iterator<Item = usize>) -> Vec<f64> {
        match &self.weights {
            Weights::Ways { ways, outcomes } => {
                let mut sum = BigUint::ZERO;
                let running = |row: usize| {
                    sum += &ways[row];
                    quotient(&sum, outcomes)
                };
                rows.map(running).collect()
            }
            Weights::Chances { chances, .. } => {
                let mut sums = Vec::new();
                rows.for_each(|row| sums.push(sums.last().unwrap_or(&0.0) + chances[row]));
                sums.iter().map(|sum| self.sure(sum / sums[sums.len() - 1])).collect()
            }
        }
    }

    /// The chance of a value that is `wanted`, which is asked in units of `1 / scale`.
    pub(crate) fn chance_where(&self, wanted: impl Fn(i128) -> bool) -> Figure {
        let wanted = &wanted;
        let rows = |side| (0..self.values.len()).filter(move |&row| wanted(self.values[row]) == side);
        match &self.weights {
            Weights::Ways { ways, outcomes } => {
                Figure::Fraction(ratio(rows(true).map(|row| &ways[row]).sum::<BigUint>(), outcomes.clone()))
            }
            Weights::Chances { chances, .. } => {
                let chance = |side| rows(side).fold(0.0, |sum, row| sum + chances[row]);
                let (inside, outside) = (chance(true), chance(false));
                // Dividing by the whole makes a certainty exactly 1.
                Figure::Float(self.sure(inside / (inside + outside)))
            }
        }
    }

    /// The least value with a chance of at least `percent` in a hundred at or below it.
    pub(crate) fn percentile(&self, percent: u8) -> Option<i128> {
        /// Floats that add up to a half may fall a hair short of it.
        const SLACK: f64 = 1e-12;
        let row = match &self.weights {
            Weights::Ways { ways, outcomes } => {
                let (wanted, mut sum) = ((outcomes * percent + 99u8) / 100u8, BigUint::ZERO);
                ways.iter().position(|ways| {
                    sum += ways;
                    sum >= wanted
                })
            }
            Weights::Chances { .. } if percent >= 100 => self.values.len().checked_sub(1),
            Weights::Chances { .. } => {
                self.at_most().iter().position(|&sum| sum >= f64::from(percent) / 100.0 - SLACK)
            }
        };
        row.map(|row| self.values[row])
    }

    /// The moments of the listed values, in whole units. `None` if there are none.
    pub(crate) fn moments(&self) -> Option<Moments> {
        let moments = match &self.weights {
            Weights::Ways { ways, .. } => {
                let mut sums = PowerSums::default();
                self.values.iter().zip(ways).for_each(|(&value, ways)| sums.add(value, ways.clone().into()));
                sums.moments()
            }
            Weights::Chances { chances, .. } => float_moments(&self.values, chances),
        };
        Some(moments?.divided_by(self.scale))
    }
}

fn float_moments(values: &[i128], chances: &[f64]) -> Option<Moments> {
    let rows = || values.iter().zip(chances);
    // Measured from the likeliest value, so that large values do not drown a small spread.
    let (&mode, _) = rows().max_by(|a, b| a.1.total_cmp(b.1))?;
    let moment = |about: f64, power: i32| -> f64 {
        rows().map(|(&value, chance)| ((value - mode) as f64 - about).powi(power) * chance).sum()
    };
    let offset = moment(0.0, 1);
    let [variance, third, fourth] = [2, 3, 4].map(|power| BigRational::from_float(moment(offset, power)));
    let mean = ratio(mode, 1) + BigRational::from_float(offset)?;
    Some(Moments { mean, variance, third, fourth, is_exact: false })
}

/// Sorts by value, adds up the weights of equal values, and drops those that weigh nothing.
fn gather<W: Zero + for<'a> AddAssign<&'a W>>((values, weights): (Vec<i128>, Vec<W>)) -> (Vec<i128>, Vec<W>) {
    if values.is_sorted_by(|a, b| a < b) && !weights.iter().any(W::is_zero) {
        return (values, weights);
    }
    let mut pairs = Vec::from_iter(values.into_iter().zip(weights));
    pairs.retain(|(_, weight)| !weight.is_zero());
    super::merge_equal_values(&mut pairs);
    pairs.into_iter().unzip()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::to_float;

    const WAYS: [(i128, u32); 6] = [(250, 1), (-50, 3), (0, 0), (100, 1), (250, 2), (100, 1)];

    #[test]
    fn ways_and_floats_tell_the_same() {
        let exact = Distribution::from_ways(WAYS.map(|(value, ways)| (value, ways.into())), 100);
        let floats =
            Distribution::from_chances(WAYS.map(|(value, ways)| (value, f64::from(ways) / 8.0)), 0.0, 100);
        for distribution in [exact, floats] {
            assert_eq!(distribution.values(), [-50, 100, 250]);
            assert_eq!(distribution.at_most(), [0.375, 0.625, 1.0]);
            assert_eq!(distribution.at_least(), [1.0, 0.625, 0.375]);
            assert_eq!(distribution.chance_where(|value| value > 0).to_float(), 0.625);
            let at = |percent| distribution.percentile(percent).unwrap();
            assert_eq!([at(0), at(37), at(38), at(100)], [-50, -50, 100, 250]);
            let moments = distribution.moments().unwrap();
            assert_eq!((to_float(&moments.mean), moments.variance), (1.0, Some(ratio(27, 16))));
        }
    }

    #[test]
    fn ways_past_the_range_of_floats_give_chances() {
        let ways = BigUint::from(6u8).pow(1000);
        let distribution = Distribution::from_ways([(0, ways.clone()), (1, ways * 3u8)], 1);
        assert_eq!(distribution.chances(), [0.25, 0.75]);
        assert_eq!(distribution.moments().unwrap().mean, ratio(3, 4));
    }
}
