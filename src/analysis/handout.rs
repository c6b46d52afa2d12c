//! A report for students to finish: the game, what was observed, and empty cells.
//!
//! A handout starts from nothing and is given what it may show, so that no new figure of a report can get into it.

use super::dice::{payout_cell, payout_label, plays};
use super::samples::{frame, samples_table};
use crate::Diagnostic;
use crate::exact::Solution;
use crate::report::tables::{FIT, OBSERVED, PAYOUTS, SUMMARY};
use crate::report::{Cell, Chart, Finding, Form, Mark, Message, Report, Role, Table};
use crate::simulate::Samples;
use crate::sorting::gathered;
use crate::stats::Tally;

/// A value that did not come up has a row only if all the values are so few.
const MAX_POSSIBLE_VALUES: usize = 40;
const MAX_OBSERVED_VALUES: usize = 200;

/// What a student can work out from counts and from the game.
const STATISTICS: [&str; 4] = ["mean", "variance", "std_dev", "rtp"];
/// The findings that say what was observed, and nothing of what to expect.
const HARMLESS_FINDINGS: [&str; 3] = ["run-interrupted", "simulation-kept", "which-game"];

/// The handout for a report of `simulate`, `check` or `odds`.
pub(crate) fn handout(report: &Report) -> Result<Report, Diagnostic> {
    let full = report.table(PAYOUTS.name).ok_or_else(too_many_values)?;
    let counted = full.position("count");
    let is_listed = |row: &&[Cell]| {
        full.rows().len() <= MAX_POSSIBLE_VALUES || counted.is_none_or(|at| row[at] != 0_u64.into())
    };
    let mut histogram = full.form().relabelled("frequency", "label-relative_frequency".into());
    for row in full.rows().filter(is_listed) {
        histogram
            .push_sparse(&[("payout", row[0].clone()), ("count", counted.map(|at| row[at].clone()).into())]);
    }
    if histogram.rows().len() > MAX_OBSERVED_VALUES {
        return Err(too_many_values());
    }
    let mut tables = Vec::new();
    if let Some(full) = report.table(SUMMARY.name) {
        let mut summary = full.form();
        for row in
            full.shown_rows().into_iter().filter(|row| STATISTICS.iter().any(|&name| row[0] == name.into()))
        {
            summary.push_sparse(&[("statistic", row[0].clone())]);
        }
        summary.relabel("simulated", "label-observed");
        tables.push(summary);
    }
    tables.push(histogram);
    tables.extend(counted.map(|_| fit()));

    let shown: [&[&str]; 3] = match counted {
        Some(_) => [
            &["payout", "count", "frequency", "probability", "expected_count"],
            &["statistic", "simulated", "exact"],
            FIT.keys,
        ],
        None => [&["payout", "ways", "outcomes", "probability", "at_most"], &["statistic", "exact"], &[]],
    };
    let on_page = [PAYOUTS.name, SUMMARY.name, FIT.name].into_iter().zip(shown);
    let on_page = on_page
        .filter_map(|(name, keys)| Some(tables.iter().find(|it| it.name() == name)?.with_columns(keys)));
    let form = Form { name: None, tables: on_page.filter(|table| table.rows().len() > 0).collect() };
    let mut handout = emptied(report, tables, vec![form]);
    let chart =
        Chart::new("payouts", &PAYOUTS, "payout", Message::label("count")).title("chart-observed".into());
    handout.charts.extend(counted.map(|_| chart.mark("label-observed", Mark::Bars("count"))));
    Ok(handout.concluded([]))
}

/// A page for each of the `samples`, whose payouts are the `tallies`.
pub(crate) fn handout_of_samples(
    samples: &Samples,
    tallies: &[Tally],
    solution: Option<&Solution>,
) -> Result<Report, Diagnostic> {
    let model = samples.model();
    let possible = solution.and_then(|solution| solution.payout.distribution.as_ref());
    let possible =
        possible.filter(|it| it.values().len() <= MAX_POSSIBLE_VALUES && it.scale() == model.scale);
    let mut observed = Table::new(&OBSERVED).relabelled("payout", payout_label(model)).form();
    let (mut answers, mut forms) = (samples_table(samples).form(), Vec::new());
    samples.roster.iter().for_each(|_| observed.insert_known_column(1, "name"));
    model.results.iter().for_each(|_| observed.set_role("payout", Role::Text));
    for (at, tally) in tallies.iter().enumerate() {
        let mut counts: std::collections::BTreeMap<_, _> =
            gathered(possible.iter().flat_map(|it| it.values()).map(|&value| (value, 0)));
        counts.extend(
            tally
                .bins()
                .filter(|bins| bins.len() <= MAX_OBSERVED_VALUES)
                .ok_or_else(too_many_values)?
                .iter()
                .copied(),
        );
        let (number, name) = (at as u64 + 1, samples.roster.as_ref().map(|roster| roster.names[at].clone()));
        let whose = [("sample", number.into()), ("name", name.clone().into())];
        let mut histogram = Table::new(&PAYOUTS).relabelled("payout", payout_label(model)).form();
        histogram.relabel("frequency", "label-relative_frequency");
        model.results.iter().for_each(|_| histogram.set_role("payout", Role::Text));
        for (value, count) in counts {
            let cells = [("payout", payout_cell(model, value)), ("count", count.into())];
            observed.push_sparse(&[&whose[..], &cells].concat());
            histogram.push_sparse(&cells);
        }
        answers.push_sparse(&whose);
        let mut summary = Table::new(&SUMMARY).relabelled("simulated", "label-observed".into()).form();
        for statistic in ["total", "mean", "std_dev", "ci_low", "ci_high"] {
            summary.push_sparse(&[("statistic", statistic.into())]);
        }
        let histogram =
            histogram.with_columns(&["payout", "count", "frequency", "probability", "expected_count"]);
        let summary = model.results.is_none().then(|| summary.with_columns(&["statistic", "simulated"]));
        let title = Message::new(if name.is_some() { "handout-of-student" } else { "handout-of-sample" });
        let title = title.with("name", name).with("number", number);
        forms.push(Form { name: Some(title), tables: [histogram].into_iter().chain(summary).collect() });
    }
    let mut report = frame(samples, solution);
    report.findings.extend(super::beside::interruption(plays(model), samples.remaining() * samples.size));
    let mut handout = emptied(&report, vec![observed], forms);
    handout.first_rows = Some(answers);
    Ok(handout.concluded([]))
}

fn emptied(report: &Report, tables: Vec<Table>, forms: Vec<Form>) -> Report {
    let mut handout = report.handout(forms);
    let is_harmless = |finding: &&Finding| HARMLESS_FINDINGS.contains(&finding.code());
    handout.findings.push(Finding::restating("handout-task"));
    handout.findings.extend(report.findings.iter().filter(is_harmless).cloned());
    handout.tables.extend(tables);
    handout
}

fn fit() -> Table {
    let mut fit = Table::new(&FIT).form();
    fit.push_sparse(&[("test", "chi_square".into())]);
    fit
}

fn too_many_values() -> Diagnostic {
    Diagnostic::new("error-long-handout").with("most", MAX_OBSERVED_VALUES)
}
