//! The parts shared by every report that sets observations beside exact values.

use super::histogram::exact_cell;
use super::unseen;
use crate::model::Model;
use crate::number::Amount;
use crate::report::tables::{FIT, SUMMARY};
use crate::report::{Cell, Chart, Finding, FindingKind, Mark, Message, Schema, Table};
use crate::stats::{ChiSquare, Distribution, Estimate, Summary, Z_95, ratio};

/// A row of [`SUMMARY`].
pub(super) fn estimate_row(name: &str, estimate: &Estimate) -> [Cell; 7] {
    let (Estimate { simulated, exact, std_error, z, .. }, (low, high)) =
        (*estimate, estimate.interval.unzip());
    [name.into(), simulated.into(), exact.into(), std_error.into(), low.into(), high.into(), z.into()]
}

/// The table `summary`. It starts with the size of the sample, which has no exact twin.
pub(super) fn summary_table(trials: &str, count: u64, estimates: &[(&str, Estimate)]) -> Table {
    let (mut table, mut size) = (Table::new(&SUMMARY), estimate_row(trials, &Estimate::default()));
    size[1] = count.into();
    table.push(size);
    estimates.iter().for_each(|(name, estimate)| table.push(estimate_row(name, estimate)));
    table
}

/// The row of all that was paid, in which no digit is rounded away.
pub(super) fn total_row(payouts: &Summary) -> [Cell; 7] {
    let mut total = estimate_row("total_paid", &payouts.of_mean(&|mean| mean * ratio(payouts.count(), 1)));
    total[1] = exact_cell(&payouts.total());
    total
}

/// The rows that follow the mean payout: its spread, its hits and, with a stake, its return.
pub(super) fn push_spread_and_return(table: &mut Table, payouts: &Summary, stake: Option<Amount>) {
    table.push(estimate_row("variance", &payouts.variance()));
    table.push(estimate_row("std_dev", &payouts.std_dev()));
    table.push(estimate_row("hit_frequency", &payouts.hit_frequency()));
    if let Some(stake) = stake.map(Amount::exact) {
        table.push(estimate_row("rtp", &payouts.of_mean(&|mean| mean / &stake)));
        table.push(estimate_row("house_edge", &payouts.of_mean(&|mean| ratio(1, 1) - mean / &stake)));
    }
}

/// The caution of a run that stopped with some of its `trials`, such as "throws", still to do.
pub(super) fn interruption(trials: &str, remaining: u64) -> Option<Finding> {
    let message = Message::new("run-interrupted").with("rest", Message::count(trials, remaining));
    (remaining > 0).then(|| Finding::caution(message))
}

pub(super) fn fit_table(test: Option<&ChiSquare>) -> Table {
    let mut table = Table::new(&FIT);
    let figures = test.map(|test| [test.statistic.into(), test.df.into(), test.p_value.into()]);
    table.push_after("chi_square".into(), figures.map_or(vec![Cell::Empty; 3], Vec::from));
    table
}

/// The verdict on a simulation of `trials`, such as the label "throws".
pub(super) fn verdict(test: Option<&ChiSquare>, trials: Message) -> Finding {
    let Some(test) = test else {
        return Finding::new(FindingKind::Untested, Message::new("verdict-too-few").with("trials", trials));
    };
    let (kind, key) = match test.disagrees() {
        true => (FindingKind::Disagrees, "verdict-disagrees"),
        false => (FindingKind::Agrees, "verdict-agrees"),
    };
    Finding::new(kind, Message::new(key).with("p", test.p_value).with("level", 0.001))
}

/// The verdict, or why there is none. `constant` words it for the only value that can come up.
pub(super) fn verdicts(
    summary: &Summary,
    test: Option<&ChiSquare>,
    has_histogram: bool,
    trials: &str,
    constant: &dyn Fn(i128) -> Message,
) -> Vec<Finding> {
    let untested = |message: Message| Finding::new(FindingKind::Untested, message);
    let verdict = match summary.distribution.map(Distribution::values) {
        None if summary.exact.is_some() => Some(untested("exact-moments-only".into())),
        None => Some(untested("exact-none".into())),
        Some(_) if !has_histogram => None,
        Some(&[only]) => Some(untested(constant(only))),
        Some(_) => Some(verdict(test, Message::label(trials))),
    };
    verdict.into_iter().chain((!has_histogram).then(|| untested("histogram-omitted".into()))).collect()
}

/// Why the intervals of a mean may mislead.
pub(super) fn cautions(summary: &Summary, model: &Model, trials: &str) -> Vec<Finding> {
    let is_normal = !summary.is_widened() && summary.errors_reached() == Z_95;
    let enough = summary.normal_from().filter(|&enough| summary.count() < enough && is_normal);
    let rough =
        enough.map(|enough| Message::new("caution-rough").with("trials", Message::count(trials, enough)));
    unseen::findings(summary, model).into_iter().chain(rough.map(Finding::caution)).collect()
}

/// A histogram's `frequency` as bars, under its `probability` as points.
pub(super) fn histogram_chart(name: &'static str, schema: &Schema, y_label: impl Into<Message>) -> Chart {
    Chart::new(name, schema, schema.keys[0], y_label)
        .mark("legend-simulated", Mark::Bars("frequency"))
        .mark("legend-exact", Mark::Points("probability"))
}
