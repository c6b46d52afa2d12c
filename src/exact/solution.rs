//! What the exact side knows of a game.

use num_bigint::BigUint;

use crate::Diagnostic;
use crate::model::Model;
use crate::stats::{Distribution, Figure, Moments, to_float};

/// The exact odds of a throw, or of a whole round if the game has rounds.
///
/// A figure is `None` if it is infinite or out of reach. One that is given is the float nearest to
/// the true value, or is good to nine digits if the game is endless or very large.
#[derive(Clone, Debug, Default)]
pub struct Solution {
    pub(crate) payout: Law,
    /// The throws in a round, if the game has rounds.
    pub(crate) lengths: Option<Law>,
    /// In the order of the model's rules.
    pub(crate) rules: Vec<RuleOdds>,
    pub(crate) p_given: Option<Figure>,
    /// What the ways of the payouts add up to, if they are whole numbers.
    pub(crate) outcomes: Option<BigUint>,
    /// The chance that was not followed, if the payouts' chances are floats.
    pub(crate) unaccounted: Option<f64>,
    /// The packed payouts of the model's `by`.
    pub(crate) joint: Option<Distribution>,
    /// Whether the mean was found by itself, so that the variance is missing only for want of effort.
    pub(crate) is_mean_alone: bool,
    /// How far what is unaccounted may move the mean, if that is more than its ninth digit.
    pub(crate) mean_error: Option<f64>,
    /// The effort that was allowed.
    pub(crate) effort: u64,
}

/// What is known of one random number.
#[derive(Clone, Debug, Default)]
pub(crate) struct Law {
    pub(crate) distribution: Option<Distribution>,
    /// In whole units. Those of the distribution may be less exact, or untrustworthy.
    pub(crate) moments: Option<Moments>,
    /// In the model's scale. `None` if there is no bound, or it is unknown.
    pub(crate) least: Option<i128>,
    pub(crate) most: Option<i128>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct RuleOdds {
    /// How often the rule pays in a round on average, which for one throw is its probability.
    pub(crate) times: Option<Figure>,
    /// What it adds to the mean, in whole units.
    pub(crate) mean_paid: Option<Figure>,
}

impl Law {
    pub(super) fn of(distribution: Distribution) -> Self {
        let values = distribution.values();
        let (least, most) = (values.first().copied(), values.last().copied());
        Self { moments: distribution.moments(), least, most, distribution: Some(distribution) }
    }

    /// Where gains and losses cancel, floats leave a speck in place of 0.
    pub(super) fn round_off(&mut self) {
        const SPECK: f64 = 1e-13;
        let Some(moments) = self.moments.as_mut().filter(|moments| !moments.is_exact) else { return };
        let size = self.distribution.as_ref().map_or(0.0, |distribution| {
            let sizes = distribution.values().iter().zip(distribution.chances());
            sizes.map(|(&value, chance)| value.abs() as f64 * chance).sum::<f64>()
                / distribution.scale() as f64
        });
        let spread = moments.std_dev().unwrap_or(0.0).powi(3);
        for (moment, size) in [(Some(&mut moments.mean), size), (moments.third.as_mut(), spread)] {
            moment.filter(|moment| to_float(moment).abs() < SPECK * size).map(std::mem::take);
        }
    }

    fn mean(&self) -> Option<f64> {
        self.moments.as_ref().map(|moments| to_float(&moments.mean))
    }
}

impl Solution {
    /// A game of one throw, with nothing given.
    pub(super) fn new(payout: Law, rules: Vec<RuleOdds>) -> Self {
        let distribution = payout.distribution.as_ref();
        let outcomes = distribution.and_then(Distribution::ways).map(|(_, outcomes)| outcomes.clone());
        let unaccounted = distribution.and_then(Distribution::unaccounted);
        Self { payout, rules, outcomes, unaccounted, effort: 1, ..Self::default() }
    }

    /// Refuses a second figure that has too many values to report.
    pub(crate) fn check_split(&self, model: &Model) -> Result<(), Diagnostic> {
        let Some((by, joint)) = model.by.as_ref().zip(self.joint.as_ref()) else { return Ok(()) };
        by.check_size(Some(&mut joint.values().iter().copied()))
    }

    /// The mean payout.
    pub fn mean(&self) -> Option<f64> {
        self.payout.mean()
    }

    /// The variance of the payout.
    pub fn variance(&self) -> Option<f64> {
        self.payout.moments.as_ref()?.variance.as_ref().map(to_float)
    }

    /// Each payout, ascending, with its chance. Those less likely than what is [unaccounted](Self::unaccounted) are left out.
    pub fn chances(&self) -> Option<Vec<(f64, f64)>> {
        let distribution = self.payout.distribution.as_ref()?;
        let payouts = distribution.values().iter().map(|&value| value as f64 / distribution.scale() as f64);
        Some(
            payouts
                .zip(distribution.sure_chances())
                .filter(|&(_, chance)| chance > 0.0 || self.unaccounted() == 0.0)
                .collect(),
        )
    }

    /// The chance of all that was too unlikely to follow, which is at most 10^-12, or 10^-9 in a game whose
    /// rounds pass the limit on numbers.
    pub fn unaccounted(&self) -> f64 {
        self.unaccounted.unwrap_or(0.0)
    }

    /// The mean number of throws in a round, if the game has rounds.
    pub fn throws_per_round(&self) -> Option<f64> {
        self.lengths.as_ref()?.mean()
    }

    /// The chance of the condition that is given, if there is one.
    pub fn p_given(&self) -> Option<f64> {
        self.p_given.as_ref().map(Figure::to_float)
    }
}
