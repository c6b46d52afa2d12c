//! The report of a game's exact odds.

mod findings;
mod rules;
mod summary;

use num_traits::ToPrimitive;

use super::description::{changes, describe};
use super::dice::{
    game_inputs, payout_histogram, payout_label, subject, table_of_plays, trials, warnings, with_unit,
};
use super::histogram::histogram;
use super::{by, solution};
use crate::exact::Solution;
use crate::model::Model;
use crate::report::tables::{ODDS, ODDS_LENGTHS, ODDS_SUMMARY, RETURNS};
use crate::report::{Chart, Kind, Mark, Message, Report, Table, View};
use crate::stats::{Summary, Z_95, to_float};

/// The exact odds of any game, from its `solution`.
///
/// ```
/// use icosasim::{Progress, analysis, exact, game::GameFile};
///
/// let model = GameFile::built_in("craps-pass")?.model()?;
/// let report = analysis::solved(&model, &exact::solve(&model, 1, &Progress::new())?);
/// assert!(report.findings()[1].text(Default::default()).contains("557/165"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn solved(model: &Model, solution: &Solution) -> Report {
    let payouts = solution::summary(None, Some(&solution.payout), model.scale);
    let mut inputs = game_inputs(Kind::Odds, model);
    inputs.effort(Some(solution.effort));
    let mut report = inputs.into_report(title(model, solution));
    report.description = describe(model);
    report.tables.push(summary::table(model, solution, &payouts));
    let table = payouts.distribution.and_then(|_| payout_histogram(&ODDS, &payouts, model));
    report.findings = findings::findings(model, solution, table.is_some());
    report.findings.extend(changes(model, payouts.distribution));
    report.tables.extend(table);
    report.tables.push(rules::table(model, solution));

    let chart = |name, y_label: Message, mark| {
        Chart::new(name, &ODDS, "payout", y_label)
            .x_label(with_unit(payout_label(model), model))
            .mark("legend-exact", mark)
    };
    report.charts.push(chart("chances", Message::label("probability"), Mark::Bars("probability")));
    if payouts.distribution.is_some_and(|exact| exact.values().len() > 2) && model.results.is_none() {
        report.charts.push(chart("at-least", "axis-at-least".into(), Mark::Line("at_least")));
    }
    if let Some(returns) = returns(model, &payouts) {
        report.tables.push(returns);
        report.charts.push(returns_chart(model, &payouts));
    }
    let lengths = solution::summary(None, solution.lengths.as_ref(), 1);
    if let Some(table) = lengths.distribution.and_then(|_| histogram(&ODDS_LENGTHS, &lengths)) {
        report.tables.push(table);
        let chart = Chart::new("round-lengths", &ODDS_LENGTHS, "throws", Message::label("probability"));
        report.charts.push(chart.mark("legend-exact", Mark::Bars("probability")));
    }

    report.key_figures = &["mean", "rtp", "throws_per_round", "std_dev", "p_given", "median"];
    let figures = ["mean", "std_dev", "median", "rtp", "house_edge", "throws_per_round", "p_given"];
    report.screen = vec![
        View::of(&ODDS_SUMMARY).rows(&figures),
        View::of(&ODDS).columns(&["payout", "ways", "probability", "one_in", "at_least"]).bars("probability"),
    ];
    by::split(&mut report, model, None, solution.joint.as_ref(), payouts.exact.is_some());
    report.concluded(warnings(model))
}

fn title(model: &Model, solution: &Solution) -> Message {
    let outcomes = solution.outcomes.as_ref().and_then(ToPrimitive::to_u64);
    // Those of rounds are only a common denominator.
    let outcomes = outcomes.filter(|&outcomes| outcomes < 10u64.pow(15) && !model.has_rounds());
    let counted =
        |count| Message::new("title-odds-outcomes").with("outcomes", Message::count("outcomes", count));
    outcomes.map_or("title-odds".into(), counted).with("game", subject(model))
}

fn returns(model: &Model, summary: &Summary) -> Option<Table> {
    let (moments, stake) = (summary.exact.as_ref()?, model.stake()?.exact());
    let rtp = to_float(&(&moments.mean / &stake));
    let volatility = Z_95 * moments.std_dev()? / to_float(&stake);
    // With a rare jackpot and few throws, the normal band would reach past what is possible.
    let possible =
        |percent| summary.percentile(percent).map_or(f64::NAN, |payout| to_float(&(payout / &stake)));
    let (least, most) = (possible(0), possible(100));
    let mut table = table_of_plays(&RETURNS, model);
    for throws in (2..=9).map(|power| 10u64.pow(power)) {
        let reach = volatility / (throws as f64).sqrt();
        let (low, high) = ((rtp - reach).max(least), (rtp + reach).min(most));
        table.push([throws.into(), rtp.into(), low.into(), high.into()]);
    }
    Some(table)
}

fn returns_chart(model: &Model, summary: &Summary) -> Chart {
    let chart = Chart::new("returns", &RETURNS, "throws", "axis-return")
        .log_x()
        .mark("legend-band", Mark::Band { low: "rtp_low", high: "rtp_high" })
        .mark("legend-exact", Mark::Reference("rtp"))
        .caption("caption-returns");
    match summary.normal_from().filter(|&count| count > 100) {
        Some(count) => chart.caption(Message::new("caption-rough").with("trials", trials(model, count))),
        None => chart,
    }
}
