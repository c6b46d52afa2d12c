//! What a comparison keeps of one game.

use std::str::FromStr;

use num_rational::BigRational;

use crate::Diagnostic;
use crate::analysis::histogram::{exact_cell, value_cell};
use crate::analysis::solution::summary;
use crate::analysis::unseen::{self, Made};
use crate::exact::{Outline, Solution};
use crate::model::Model;
use crate::number::{Amount, Decimal};
use crate::report::Cell;
use crate::simulate::Simulation;
use crate::stats::{Distribution, Estimate, Summary, ratio};

/// A figure by which games can be ranked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Statistic {
    /// The mean payout.
    Mean,
    /// Its standard deviation.
    StdDev,
    /// The median payout.
    Median,
    /// The chance of a payout above zero.
    HitFrequency,
    /// The return to player.
    Rtp,
    /// The house's edge.
    HouseEdge,
}

impl Statistic {
    /// Its column in the table `games`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Mean => "mean",
            Self::StdDev => "std_dev",
            Self::Median => "median",
            Self::HitFrequency => "hit_frequency",
            Self::Rtp => "rtp",
            Self::HouseEdge => "house_edge",
        }
    }
}

impl FromStr for Statistic {
    type Err = Diagnostic;

    fn from_str(name: &str) -> Result<Self, Diagnostic> {
        let all = [Self::Mean, Self::StdDev, Self::Median, Self::HitFrequency, Self::Rtp, Self::HouseEdge];
        let unknown = || Diagnostic::new("error-bad-choice").with("choices", all.map(Self::name).join(", "));
        all.into_iter().find(|figure| figure.name() == name).ok_or_else(unknown)
    }
}

/// Places among [`Figures::cells`].
const MEDIAN: usize = 3;
const HIT_FREQUENCY: usize = 5;

#[derive(Debug)]
pub(super) struct Figures {
    /// The columns of `games` from `mean` on.
    pub(super) cells: [Cell; 11],
    pub(super) is_exact: bool,
    pub(super) is_condition: bool,
    /// How far an exact mean may be off, if more than in its ninth digit.
    pub(super) mean_error: Option<f64>,
    /// Whether the interval of a simulated mean is widened for prizes that the run may have missed.
    pub(super) is_widened: bool,
    /// Each payout with its chance and that of at least as much. Empty if they are not known.
    pub(super) chances: Vec<(Decimal, f64, f64)>,
    /// In place of all that, if the results are names: each with its chance.
    pub(super) names: Vec<(String, f64)>,
    /// For a simulated game the counts stand as ways.
    pub(super) distribution: Option<Distribution>,
}

impl Figures {
    /// `None` if the law says nothing.
    pub(super) fn exact(model: &Model, solution: Solution) -> Option<Self> {
        let Solution { payout: law, mean_error, .. } = solution;
        if (law.moments.is_none() || model.results.is_some()) && law.distribution.is_none() {
            return None;
        }
        let cells = cells(model, &summary(None, Some(&law), model.scale), [law.least, law.most]);
        Some(Self { mean_error, ..Self::new(model, cells, true, law.distribution) })
    }

    /// Without the chances. `None` if that of a payout above zero would take them.
    pub(super) fn outlined(model: &Model, Outline { law, median, .. }: &Outline) -> Option<Self> {
        let always_pays = Some(law.least? > 0).filter(|&always| always || law.most <= Some(0))?;
        let mut cells = cells(model, &summary(None, Some(law), model.scale), [law.least, law.most]);
        (cells[MEDIAN], cells[HIT_FREQUENCY]) =
            (value_cell(*median, model.scale), f64::from(u8::from(always_pays)).into());
        Some(Self::new(model, cells, true, None))
    }

    pub(super) fn simulated(model: &Model, simulation: &Simulation) -> Self {
        let tally = simulation.payouts();
        let summary =
            unseen::allow(Summary::new(Some(tally), None), model, Made::PAYOUT, simulation.lengths());
        let cells = cells(model, &summary, [0, 100].map(|percent| tally.percentile(percent)));
        let ways = tally.bins().map(|bins| bins.iter().map(|&(payout, count)| (payout, count.into())));
        let figures =
            Self::new(model, cells, false, ways.map(|ways| Distribution::from_ways(ways, tally.scale())));
        Self { is_widened: summary.is_widened() && !model.is_condition, ..figures }
    }

    /// The chance of `payout` and that of at least as much, if they are known.
    pub(super) fn chances_of(&self, payout: Decimal) -> [Option<f64>; 2] {
        match self.chances.get(self.chances.partition_point(|row| row.0 < payout)) {
            Some(&(next, chance, at_least)) => {
                [if next == payout { chance } else { 0.0 }, at_least].map(Some)
            }
            None => [(!self.chances.is_empty()).then_some(0.0); 2],
        }
    }

    fn new(model: &Model, mut cells: [Cell; 11], is_exact: bool, distribution: Option<Distribution>) -> Self {
        let mut distribution = distribution.filter(|distribution| !distribution.values().is_empty());
        let mut names = Vec::from_iter(model.results.iter().flatten().map(|name| (name.clone(), 0.0)));
        if model.results.is_some() {
            if let Some(places) = distribution.take() {
                for (&place, chance) in places.values().iter().zip(places.sure_chances()) {
                    names[place as usize].1 = chance;
                }
            }
            // Of the figures, only the method is left.
            cells = cells.map(|cell| if matches!(cell, Cell::Text(_)) { cell } else { Cell::Empty });
        }
        let chances = distribution.iter().flat_map(|distribution| {
            let rows = payouts(distribution).zip(distribution.sure_chances()).zip(distribution.at_least());
            let is_whole = distribution.ways().is_some();
            rows.map(|((payout, chance), at_least)| (payout, chance, at_least))
                .filter(move |row| is_whole || row.1 > 0.0)
        });
        let (is_condition, chances) = (model.is_condition && model.results.is_none(), chances.collect());
        Self {
            cells,
            is_exact,
            is_condition,
            mean_error: None,
            is_widened: false,
            chances,
            names,
            distribution,
        }
    }

    pub(super) fn chance_of_name(&self, name: &str) -> f64 {
        self.names.iter().find(|own| own.0 == name).map_or(0.0, |own| own.1)
    }
}

/// Ascending. The scales of many games have no common multiple that would fit.
pub(super) fn payouts(distribution: &Distribution) -> impl Iterator<Item = Decimal> {
    distribution.values().iter().map(|&value| match distribution.scale() {
        1 => Decimal::from(value as i64),
        scale => Decimal::scaled(value as i64, scale),
    })
}

fn cells(model: &Model, summary: &Summary, ends: [Option<i128>; 2]) -> [Cell; 11] {
    let figure = |estimate: Estimate| Cell::from(estimate.exact.or(estimate.simulated));
    let of_return = |linear: fn(BigRational) -> BigRational| {
        let stake = model.stake().map(Amount::exact);
        stake.map_or(Cell::Empty, |stake| figure(summary.of_mean(&|mean| linear(mean / &stake))))
    };
    let [least, most] = ends.map(|end| end.map_or(Cell::Empty, |value| value_cell(value, model.scale)));
    let interval = if model.is_condition { summary.proportion() } else { summary.mean() }.interval;
    [
        figure(summary.mean()),
        figure(summary.std_dev()),
        least,
        summary.percentile(50).as_ref().map_or(Cell::Empty, exact_cell),
        most,
        figure(summary.hit_frequency()),
        of_return(|rtp| rtp),
        of_return(|rtp| ratio(1, 1) - rtp),
        if summary.tally.is_some() { "simulated" } else { "exact" }.into(),
        interval.map(|(low, _)| low).into(),
        interval.map(|(_, high)| high).into(),
    ]
}
