//! The report of a comparison.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::atomic::Ordering;

use super::comparison::{Comparison, MAX_CELLS, MAX_RIVALS, Variant};
use super::figures::{Figures, Statistic};
use super::{beats, charts};
use crate::analysis::histogram::{bound, decimal_cell};
use crate::analysis::inputs::{Inputs, seed_text};
use crate::blocks;
use crate::model::GameFile;
use crate::number::Decimal;
use crate::report::tables::{BEATS, GAMES, GAMES_AT_LEAST, GAMES_CHANCES, GRID};
use crate::report::{Argument, Cell, Finding, Kind, Message, Report, Role, Schema, Table, View};
use crate::stats::MAX_ROWS;

/// The variants that have figures.
type Known<'a> = [(&'a Variant, &'a Figures)];

/// The most games that the title or a finding names.
const MAX_NAMED: usize = 6;

/// The games that have been solved or simulated, side by side. `statistic` ranks them, and is what
/// the grid and the chart of a sweep show.
pub fn compare(comparison: &Comparison, statistic: Statistic) -> Report {
    let played: Vec<(&Variant, &Figures)> =
        comparison.variants.iter().filter_map(|variant| Some((variant, variant.figures.as_ref()?))).collect();
    let mut report = inputs(comparison, statistic).into_report(title(comparison));
    report.description = comparison.description.clone();
    if comparison.with_names.is_some() {
        add_names(&mut report, comparison, &played);
        return report.concluded(comparison.notes.iter().cloned().map(Finding::caution));
    }
    let mut games = games_table(comparison, &played, &[]);
    let is_chance = statistic == Statistic::Mean && played.iter().all(|(_, figures)| figures.is_condition);
    let label = Message::label(if is_chance { "probability" } else { statistic.name() });
    games.relabel(statistic.name(), label.clone());
    let ranked = games.numbers(statistic.name());

    // A mean that is not given may be the highest of all.
    let has_gaps = |key| games.numbers(key).contains(&None);
    if !has_gaps(if statistic == Statistic::StdDev { "std_dev" } else { "mean" })
        || statistic == Statistic::Median
    {
        report.findings.extend(extremes(&played, &ranked, &label));
    }
    let has_gaps = has_gaps("mean") || has_gaps("std_dev");
    report.findings.push(Finding::note(method(comparison, &played, has_gaps)));
    report.findings.extend(doubts(&played, &games, statistic).into_iter().map(Finding::caution));
    report.findings.extend(comparison.stakes.iter().cloned());
    report.tables.extend(grid(comparison, &ranked));
    report.tables.push(games);
    report.tables.extend((comparison.variants.len() <= MAX_RIVALS).then(|| beats_table(&played)));
    match histograms(comparison, &played) {
        Some(tables) => report.tables.extend(tables),
        None => report.findings.push(Finding::note("compare-no-histogram")),
    }
    report.charts = charts::all(comparison, &report, (statistic, &label), &ranked);
    report.screen = screen(comparison, &played, statistic, &report);
    if report.table(GRID.name).is_some() {
        let [rows, columns] = [0, 1].map(|at| comparison.sweeps[at].name.as_str());
        let note =
            Message::new("compare-grid").with("figure", label).with("rows", rows).with("columns", columns);
        report.findings.insert(0, Finding::restating(note));
    } else if comparison.sweeps.is_empty() && (2..=MAX_RIVALS).contains(&played.len()) {
        report.findings.push(Finding::restating("compare-beats"));
    }
    report.concluded(comparison.notes.iter().cloned().map(Finding::caution))
}

/// The chance of each name in each game, both as further columns of `games` and as `histogram`.
fn add_names(report: &mut Report, comparison: &Comparison, played: &Known) {
    let mut seen = HashSet::new();
    let names = played.iter().flat_map(|(_, figures)| &figures.names).map(|(name, _)| name.as_str());
    let names: Vec<&str> = names.filter(|&name| seen.insert(name)).collect();
    let games = games_table(comparison, played, &names);
    let keys = &games.columns()[games.columns().len() - names.len()..];
    let mut histogram =
        with_games(&GAMES_CHANCES, played, Role::Weight).relabelled("payout", Message::label("result"));
    histogram.set_role("payout", Role::Text);
    for name in names {
        let chances = played.iter().map(|(_, figures)| figures.chance_of_name(name).into());
        histogram.push_after(name.into(), chances.collect());
    }
    let widest = played.iter().map(|(variant, _)| variant.label.chars().count()).max().unwrap_or(0);
    report.screen = in_strips(&GAMES, &[&["game"], keys].concat(), widest);
    report.charts = charts::of_names(comparison, &games, keys, &histogram);
    report
        .findings
        .extend([Finding::restating("compare-names"), Finding::note(method(comparison, played, false))]);
    report.tables.extend([games, histogram]);
}

fn inputs(comparison: &Comparison, statistic: Statistic) -> Inputs {
    let mut inputs = Inputs::new(Kind::Compare);
    for (_, game) in &comparison.games {
        inputs.note("game", &game.origin);
        inputs.field("game", &game.origin);
    }
    for (name, value) in &comparison.settings {
        inputs.note(&format!("param_{name}"), value);
        inputs.field("set", &format!("{name}={value}"));
    }
    let shared = |option: fn(&GameFile) -> Option<String>| option(&comparison.games.first()?.1);
    inputs.option("stake", shared(|game| Some(game.stake?.to_string())));
    inputs.option("of", shared(|game| game.of.clone()));
    inputs.option("given", shared(|game| game.given.clone()));
    comparison.sweeps.iter().for_each(|sweep| inputs.option("sweep", Some(&sweep.text)));
    inputs.option("figure", (statistic != Statistic::Mean).then(|| statistic.name()));
    inputs.effort(comparison.effort);
    inputs.flag("simulate", comparison.effort.is_none());
    inputs.option("throws", comparison.run.map(|(throws, _)| throws));
    inputs.option("seed", comparison.run.map(|(_, seed)| seed_text(seed)));
    inputs
}

/// The names, or how many there are if they are too many to read.
fn named<'a>(names: impl ExactSizeIterator<Item = &'a str>) -> Argument {
    if names.len() > MAX_NAMED {
        return Message::count("games", names.len() as u64).into();
    }
    Argument::List(names.map(Argument::from).collect())
}

fn title(comparison: &Comparison) -> Message {
    let key = if comparison.sweeps.is_empty() { "title-compare" } else { "title-sweep" };
    Message::new(key)
        .with("games", named(comparison.games.iter().map(|(name, _)| name.as_str())))
        .with("sweeps", named(comparison.sweeps.iter().map(|sweep| sweep.text.as_str())))
}

/// It ends with a column for each of `names`.
fn games_table(comparison: &Comparison, played: &Known, names: &[&str]) -> Table {
    let mut table = Table::new(&GAMES);
    table.relabel("std_dev", "label-std_dev_short");
    for (at, sweep) in (1..).zip(&comparison.sweeps) {
        table.insert_column(at, &sweep.name, Role::Number);
    }
    for name in names {
        table.add_column(name, Role::Number);
    }
    for (variant, figures) in played {
        let chances = names.iter().map(|name| figures.chance_of_name(name).into());
        let values = variant.values.iter().map(|value| value.map_or(Cell::Empty, decimal_cell));
        table.push_after(
            variant.label.as_str().into(),
            values.chain(figures.cells.clone()).chain(chances).collect(),
        );
    }
    table
}

/// Which games have the highest and the lowest figure.
fn extremes(played: &Known, ranked: &[Option<f64>], label: &Message) -> Vec<Finding> {
    let known = || ranked.iter().flatten().copied();
    let Some((high, low)) =
        known().reduce(f64::max).zip(known().reduce(f64::min)).filter(|_| ranked.len() > 1)
    else {
        return Vec::new();
    };
    let finding = |key, figure: f64| {
        let holders = played.iter().zip(ranked).filter(|(_, other)| **other == Some(figure));
        let holders: Vec<&str> = holders.map(|((variant, _), _)| variant.label.as_str()).collect();
        let message = Message::new(key).with("figure", label.clone()).with("value", figure);
        Finding::restating(message.with("games", named(holders.into_iter())))
    };
    if high == low {
        return vec![finding("compare-same", high)];
    }
    vec![finding("compare-highest", high), finding("compare-lowest", low)]
}

/// Why the means and their order may mislead.
fn doubts(played: &Known, games: &Table, statistic: Statistic) -> Vec<Message> {
    let about = |key, has_doubt: &dyn Fn(&Figures) -> bool| {
        let labels = played.iter().filter(|(_, figures)| has_doubt(figures));
        let labels: Vec<&str> = labels.map(|(variant, _)| variant.label.as_str()).collect();
        (!labels.is_empty()).then(|| Message::new(key).with("games", named(labels.into_iter())))
    };
    let error = played.iter().filter_map(|(_, figures)| figures.mean_error).fold(0.0, f64::max);
    let inexact =
        about("compare-mean-error", &|it| it.mean_error.is_some()).map(|it| it.with("bound", bound(error)));

    let [means, lows, highs] = ["mean", "ci_low", "ci_high"].map(|key| games.numbers(key));
    let end = |ends: &[Option<f64>], at: usize, open: f64| {
        if played[at].1.is_exact { means[at] } else { ends[at].or(Some(open)) }
    };
    let overlap = |a: usize, b: usize| {
        let reaches = |from, to| end(&highs, from, f64::INFINITY) >= end(&lows, to, f64::NEG_INFINITY);
        a != b && !(played[a].1.is_exact && played[b].1.is_exact) && reaches(a, b) && reaches(b, a)
    };
    let known = || (0..played.len()).filter(|&at| means[at].is_some());
    let by_mean = |a: &usize, b: &usize| means[*a].unwrap_or(0.0).total_cmp(&means[*b].unwrap_or(0.0));
    let mut ends = known().max_by(by_mean).into_iter().chain(known().min_by(by_mean));
    let is_unsure = statistic == Statistic::Mean && ends.any(|end| known().any(|other| overlap(end, other)));
    [inexact, about("compare-rare-prize", &|it| it.is_widened), is_unsure.then(|| "compare-unsure".into())]
        .into_iter()
        .flatten()
        .collect()
}

fn method(comparison: &Comparison, played: &Known, has_gaps: bool) -> Message {
    let simulated = played.iter().filter(|(_, figures)| !figures.is_exact).count() as u64;
    let Some((throws, seed)) = comparison.run.filter(|_| simulated > 0) else {
        return if has_gaps { "compare-exact-gaps" } else { "compare-exact" }.into();
    };
    let simulated = Message::new("compare-simulated").with("count", simulated);
    simulated.with("times", throws).with("seed", seed_text(seed))
}

/// A table with a column for each game after those of `schema`.
fn with_games(schema: &Schema, played: &Known, role: Role) -> Table {
    let mut table = Table::new(schema);
    for (variant, _) in played {
        table.add_column(&variant.label, role);
    }
    table
}

/// `histogram` and `at_least`, unless they would be too large.
fn histograms(comparison: &Comparison, played: &Known) -> Option<[Table; 2]> {
    if comparison.rows.load(Ordering::Relaxed) > MAX_CELLS {
        return None;
    }
    let mut payouts: Vec<Decimal> =
        played.iter().flat_map(|(_, figures)| &figures.chances).map(|row| row.0).collect();
    payouts.sort();
    payouts.dedup();
    if payouts.is_empty() || payouts.len() > MAX_ROWS || payouts.len() * played.len() > MAX_CELLS {
        return None;
    }
    let schemas = [(&GAMES_CHANCES, Role::Weight), (&GAMES_AT_LEAST, Role::AtLeast)];
    let mut tables = schemas.map(|(schema, role)| with_games(schema, played, role));
    tables.iter_mut().for_each(|table| table.relabel("payout", comparison.payout_label()));
    for payout in payouts {
        let row: Vec<_> = played.iter().map(|(_, figures)| figures.chances_of(payout)).collect();
        for (side, table) in tables.iter_mut().enumerate() {
            table.push_after(decimal_cell(payout), row.iter().map(|cells| cells[side].into()).collect());
        }
    }
    Some(tables)
}

fn beats_table(played: &Known) -> Table {
    let mut table = with_games(&BEATS, played, Role::Number);
    for (variant, figures) in played {
        let chance = |other: &Figures| {
            Some(beats::chance(figures.distribution.as_ref()?, other.distribution.as_ref()?))
        };
        let mut row = vec![Cell::from(variant.label.as_str())];
        let take = |chance: Option<f64>| {
            row.push(chance.into());
            ControlFlow::Continue(())
        };
        blocks::in_order(0..played.len() as u64, || true, || |at| Some(chance(played[at as usize].1)), take);
        table.push(row);
    }
    table
}

/// For one game and two sweeps.
fn grid(comparison: &Comparison, ranked: &[Option<f64>]) -> Option<Table> {
    let ([rows, columns], [_], 0) = (&comparison.sweeps[..], &comparison.games[..], comparison.remaining())
    else {
        return None;
    };
    let mut table = Table::new(&GRID);
    table.add_column(&rows.name, Role::Number);
    for &value in &columns.values {
        table.add_column(&columns.spell(value), Role::Number);
    }
    for (&value, figures) in rows.values.iter().zip(ranked.chunks(columns.values.len())) {
        table.push_after(decimal_cell(value), figures.iter().map(|&figure| figure.into()).collect());
    }
    Some(table)
}

fn screen(comparison: &Comparison, played: &Known, statistic: Statistic, report: &Report) -> Vec<View> {
    if let Some(grid) = report.table(GRID.name) {
        return in_strips(&GRID, grid.columns(), 12);
    }
    // The last columns go if the screen is too narrow.
    let mut columns = vec!["game", statistic.name()];
    if played.iter().any(|(_, figures)| !figures.is_exact) {
        columns.extend(["ci_low", "ci_high"].into_iter().filter(|_| statistic == Statistic::Mean));
        columns.push("method");
    }
    if !played.iter().all(|(_, figures)| figures.is_condition) {
        let rest = ["mean", "rtp", "std_dev", "min", "median", "max", "hit_frequency"];
        columns.extend(rest.into_iter().filter(|&key| key != statistic.name()));
    }
    let beats = report.table(BEATS.name).filter(|_| comparison.sweeps.is_empty() && played.len() > 1);
    let widest = played.iter().map(|(variant, _)| variant.label.chars().count()).max().unwrap_or(0);
    let beats = beats.into_iter().flat_map(|beats| in_strips(&BEATS, beats.columns(), widest));
    [View::of(&GAMES).columns(&columns)].into_iter().chain(beats).collect()
}

/// The first columns of a wide table, a few at a time, each few beside the first, which is so `wide`.
fn in_strips(schema: &Schema, columns: &[&'static str], wide: usize) -> Vec<View> {
    const SCREEN: usize = 80;
    const NUMBER: usize = 9;
    let (first, rest) = columns.split_at(1);
    let rest = &rest[..rest.len().min(MAX_RIVALS)];
    let width = rest.iter().map(|key| key.chars().count()).fold(NUMBER, usize::max) + 2;
    let strips = rest.len().div_ceil((SCREEN.saturating_sub(wide) / width).max(1));
    rest.chunks(rest.len().div_ceil(strips.max(1)).max(1))
        .map(|keys| View::of(schema).columns(&[first, keys].concat()))
        .collect()
}
