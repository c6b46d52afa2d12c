//! The charts of a comparison.

use super::Comparison;
use super::figures::Statistic;
use crate::analysis::histogram::decimal_cell;
use crate::report::tables::{GAMES, GAMES_AT_LEAST, GAMES_CHANCES, GRID};
use crate::report::{Cell, Chart, Mark, Message, Report, Role, Source, Table};

/// More lines than this have no looks of their own.
const MAX_LINES: usize = 30;

/// `ranked` has each variant's `statistic`, which people know by its `label`.
pub(super) fn all(
    comparison: &Comparison,
    report: &Report,
    (statistic, label): (Statistic, &Message),
    ranked: &[Option<f64>],
) -> Vec<Chart> {
    let titled = |chart: Chart, by: Message| {
        chart.title(Message::new("chart-by").with("figure", label.clone()).with("by", by))
    };
    let swept = |name, source: Source, x| {
        titled(Chart::new(name, source, x, label.clone()), Message::literal(&comparison.sweeps[0].name))
    };
    let ranking = match (&comparison.sweeps[..], comparison.games.len(), report.table(GRID.name)) {
        ([_, second], _, Some(grid)) => {
            with_lines(swept("grid", (&GRID).into(), grid.columns()[0]), grid, &format!("{}=", second.name))
        }
        ([_], 1, _) => report.table(GAMES.name).map(|games| {
            swept("sweep", (&GAMES).into(), games.columns()[1])
                .mark(label.clone(), Mark::Line(statistic.name()))
        }),
        ([_], ..) if comparison.remaining() == 0 => {
            let table = by_game(comparison, ranked);
            with_lines(swept("sweep", table.clone().into(), table.columns()[0]), &table, "")
        }
        _ => {
            let chart = Chart::new("games", &GAMES, "game", label.clone());
            Some(titled(chart, Message::label("game")).mark(label.clone(), Mark::Bars(statistic.name())))
        }
    };
    let distributions =
        [("at-least", &GAMES_AT_LEAST, "axis-at-least"), ("chances", &GAMES_CHANCES, "label-probability")];
    // A condition pays 0 or 1, so its ranking says it all.
    let has_shape =
        comparison.variants.iter().flat_map(|variant| &variant.figures).any(|figures| !figures.is_condition);
    let shapes = distributions.into_iter().filter(|_| has_shape).filter_map(|(name, schema, y_label)| {
        with_lines(Chart::new(name, schema, "payout", y_label), report.table(schema.name)?, "")
    });
    let (first, last) = if comparison.sweeps.is_empty() { (None, ranking) } else { (ranking, None) };
    first.into_iter().chain(shapes).chain(last).collect()
}

/// For games whose results are names. `keys` are the columns of those in `games`.
pub(super) fn of_names(
    comparison: &Comparison,
    games: &Table,
    keys: &[&'static str],
    histogram: &Table,
) -> Vec<Chart> {
    const MAX_BARS: usize = 10;
    let drawn = |chart: Chart, table: &Table, keys: &[&'static str], mark: fn(&'static str) -> Mark| {
        keys.iter().fold(chart, |chart, key| chart.mark(table.label(key), mark(key)))
    };
    let (label, variants) = (Message::label("probability"), &histogram.columns()[1..]);
    let mut charts = Vec::new();
    if let ([sweep], [_], ..=MAX_LINES) = (&comparison.sweeps[..], &comparison.games[..], keys.len()) {
        let title = Message::new("chart-by").with("figure", label.clone()).with("by", sweep.name.as_str());
        let chart = Chart::new("sweep", &GAMES, games.columns()[1], label.clone()).title(title);
        charts.push(drawn(chart, games, keys, Mark::Line));
    }
    let chart = Chart::new("chances", &GAMES_CHANCES, "payout", label);
    charts.extend((variants.len() <= MAX_BARS).then(|| drawn(chart, histogram, variants, Mark::Bars)));
    charts
}

/// A line for each column of `table` but the first, unless they are too many to tell apart.
fn with_lines(chart: Chart, table: &Table, prefix: &str) -> Option<Chart> {
    let keys = Some(&table.columns()[1..]).filter(|keys| keys.len() <= MAX_LINES)?;
    let name = |key| Message::literal(&format!("{prefix}{key}"));
    Some(keys.iter().fold(chart, |chart, key| chart.mark(name(key), Mark::Line(key))))
}

/// The one swept parameter in rows, and the games in columns. A game without it is a level line.
fn by_game(comparison: &Comparison, ranked: &[Option<f64>]) -> Table {
    let (sweep, mut table) = (&comparison.sweeps[0], Table::new(&GRID));
    table.add_column(&sweep.name, Role::Number);
    for (name, _) in &comparison.games {
        table.add_column(name, Role::Number);
    }
    for &value in &sweep.values {
        let variants = comparison.variants.iter().zip(ranked);
        let figures = variants.filter(|(variant, _)| variant.values[0].is_none_or(|own| own == value));
        table.push_after(decimal_cell(value), figures.map(|(_, &figure)| Cell::from(figure)).collect());
    }
    table
}
