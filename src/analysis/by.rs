//! A report split by a second figure.

use std::collections::BTreeMap;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::Zero;

use super::dice::{payout_cell, payout_label, with_unit};
use super::histogram::SURE;
use crate::model::{By, Meaning, Model, Spelt};
use crate::report::tables::{BY, JOINT};
use crate::report::{Cell, Chart, Finding, Mark, Message, Report, Role, Table, View};
use crate::stats::{Distribution, Estimate, Tally, ratio, to_float};

/// More values than these have no bars, and then no lines, of their own.
const MAX_BARS: usize = 6;
const MAX_LINES: usize = 30;
/// Text shows the two-way table too if it has bars, and no more rows than this.
const MAX_SCREEN_ROWS: usize = 12;
/// Text joins more numbers than this into ranges.
const MAX_LISTED: usize = 40;
/// A longer expression is not repeated above each column.
const SHORT_EXPRESSION: usize = 12;

/// Each payout and value of the figure, with its weight: a count, ways, or a chance in fixed point.
struct TwoWay {
    cells: BTreeMap<(i128, i64), BigInt>,
    /// For each value, its weight and the sum of its weighted payouts.
    values: BTreeMap<i64, [BigInt; 2]>,
    total: BigInt,
}

impl TwoWay {
    fn new(by: &By, weights: Vec<(i128, BigInt)>) -> Self {
        let mut joint = Self { cells: BTreeMap::new(), values: BTreeMap::new(), total: BigInt::ZERO };
        for (packed, weight) in weights {
            let (payout, value) = by.unpack(packed);
            let [of_value, paid] = joint.values.entry(value).or_default();
            *of_value += &weight;
            *paid += &weight * payout;
            joint.total += &weight;
            joint.cells.insert((payout, value), weight);
        }
        joint
    }

    fn exact(by: &By, exact: &Distribution) -> Self {
        // Every float is a whole number of 2^-1074.
        let fixed = |chance| BigRational::from_float(chance).map(|it| (it.numer() << 1074) / it.denom());
        let weights: Vec<BigInt> = match exact.ways() {
            Some((ways, _)) => ways.iter().map(|ways| ways.clone().into()).collect(),
            None => exact.chances().into_iter().map(|chance| fixed(chance).unwrap_or_default()).collect(),
        };
        let mut joint = Self::new(by, exact.values().iter().copied().zip(weights).collect());
        // Not one digit is known of a chance that is less than what is unaccounted.
        let least = exact.unaccounted().and_then(fixed).unwrap_or_default();
        joint.cells.retain(|_, weight| *weight >= least);
        joint.values.retain(|_, [weight, _]| *weight >= least);
        joint
    }

    fn observed(by: &By, tally: &Tally) -> Self {
        let bins = tally.bins().unwrap_or_default();
        Self::new(by, bins.iter().map(|&(packed, count)| (packed, count.into())).collect())
    }

    fn share(&self, weight: Option<&BigInt>) -> Option<f64> {
        let share = |weight: &BigInt| to_float(&BigRational::new_raw(weight.clone(), self.total.clone()));
        (!self.total.is_zero()).then(|| weight.map_or(0.0, share))
    }

    fn chance(&self, value: i64) -> Option<f64> {
        self.share(self.values.get(&value).map(|[weight, _]| weight))
    }

    fn mean(&self, value: i64, scale: i64) -> Option<f64> {
        let [weight, paid] = self.values.get(&value)?;
        Some(to_float(&ratio(paid.clone(), weight * scale)))
    }
}

/// Adds the tables `by` and `joint`, which hold what was `observed` if anything was, and otherwise what is
/// `exact`. Both count the packed payouts of [`By`]. `has_mean` is false if the exact mean may be infinite.
pub(super) fn split(
    report: &mut Report,
    model: &Model,
    observed: Option<&Tally>,
    exact: Option<&Distribution>,
    has_mean: bool,
) {
    let (Some(by), Some(text)) = (&model.by, &model.file.by) else { return };
    let least_sure = SURE * exact.and_then(Distribution::unaccounted).unwrap_or(0.0);
    let (seen, exact) = (observed.map(|it| TwoWay::observed(by, it)), exact.map(|it| TwoWay::exact(by, it)));
    let Some(shown) = seen.as_ref().or(exact.as_ref()) else { return };
    let sides = || seen.iter().chain(&exact);
    let values = ascending(sides().flat_map(|side| side.values.keys().copied()));
    let payouts = match &model.results {
        Some(names) => (0..names.len() as i128).collect(),
        None => ascending(sides().flat_map(|side| side.cells.keys().map(|&(payout, _)| payout))),
    };

    let mut table = Table::new(&BY).relabelled("value", Message::literal(text));
    match by.meaning {
        Meaning::Name => table.set_role("value", Role::Text),
        Meaning::Condition => table.set_role("value", Role::YesNo),
        Meaning::Number(_) => {}
    }
    let mean_label = if model.is_condition { "label-chance_given" } else { "label-mean" };
    table.relabel("mean", mean_label);
    if seen.is_some() {
        table.relabel("probability", Message::label("frequency"));
        table.add_known_column("count", Role::Weight);
        table.add_known_column("exact_probability", Role::Weight);
        table.add_known_column("exact_mean", Role::Number);
        table.add_known_column("z", Role::Z);
        if model.is_condition {
            table.relabel("exact_mean", Message::label("exact"));
        }
    }
    for &value in &values {
        let mean = |side: &TwoWay| side.mean(value, model.scale).filter(|_| model.results.is_none());
        let chance = exact.as_ref().and_then(|exact| exact.chance(value));
        let exact_mean = exact.as_ref().and_then(mean).filter(|_| has_mean && chance >= Some(least_sure));
        let row = match &seen {
            None => vec![chance.into(), exact_mean.into()],
            Some(seen) => {
                let whole = |count: &BigInt| u64::try_from(count).unwrap_or(u64::MAX);
                let count = seen.values.get(&value).map_or(0, |[count, _]| whole(count));
                let Estimate { simulated, z, .. } = Estimate::proportion(count, whole(&seen.total), chance);
                vec![
                    simulated.into(),
                    mean(seen).into(),
                    count.into(),
                    chance.into(),
                    exact_mean.into(),
                    z.into(),
                ]
            }
        };
        table.push_after(by.model.spell(by.meaning, value).into(), row);
    }
    report.tables.push(table);
    let columns = ["value", "probability", "exact_probability", "mean", "exact_mean"];
    let view = View::of(&BY).columns(&columns);
    let has_ranges = values.len() > MAX_LISTED && matches!(by.meaning, Meaning::Number(_));
    report.screen.push(if has_ranges { view.bars("probability") } else { view });

    let mut joint = Table::new(&JOINT).relabelled("payout", payout_label(model));
    joint.is_shaded = true;
    if model.results.is_some() {
        joint.set_role("payout", Role::Text);
    }
    let y_label = Message::label(if seen.is_some() { "frequency" } else { "probability" });
    let mut chart = Chart::new("joint", &JOINT, "payout", y_label)
        .title(Message::new("chart-joint").with("text", text.as_str()))
        .x_label(with_unit(payout_label(model), model));
    for &value in &values {
        let (name, said) = match by.model.spell(by.meaning, value) {
            Spelt::Condition(holds) => (value.to_string(), Message::new(if holds { "yes" } else { "no" })),
            other => (other.to_string(), Message::literal(&other.to_string())),
        };
        let label = match text.chars().count() <= SHORT_EXPRESSION {
            true => Message::new("by-value").with("text", text.as_str()).with("value", said),
            false => said,
        };
        let key = joint.add_column(&name, Role::Weight);
        joint.relabel(key, label.clone());
        chart = chart.mark(label, if values.len() <= MAX_BARS { Mark::Bars(key) } else { Mark::Line(key) });
    }
    for payout in payouts {
        let cell = |&value: &i64| Cell::from(shown.share(shown.cells.get(&(payout, value))));
        joint.push_after(payout_cell(model, payout), values.iter().map(cell).collect());
    }
    if values.len() <= MAX_BARS && joint.rows().len() <= MAX_SCREEN_ROWS {
        report.screen.push(View::of(&JOINT));
    }
    report.tables.push(joint);
    report.charts.splice(..0, (values.len() <= MAX_LINES).then_some(chart));
    report.findings.push(Finding::restating(Message::new("by-tables").with("text", text.as_str())));
}

fn ascending<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.collect();
    items.sort_unstable();
    items.dedup();
    items
}
