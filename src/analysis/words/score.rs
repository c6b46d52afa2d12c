//! The report on the scores of a word list.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use num_bigint::BigInt;

use super::lists::{list_findings, list_inputs, subject};
use crate::analysis::histogram::histogram;
use crate::report::tables::{LENGTHS, LETTERS, SCORE_BY_LENGTH, SCORE_SUMMARY, SCORES, TOP};
use crate::report::{Argument, Cell, Chart, Finding, Kind, Mark, Message, Report, Role, Table, View};
use crate::sorting::Arrange;
use crate::stats::{Summary, Tally, ratio, to_float};
use crate::words::{Reading, Scores, Shape};

/// A list in another script can have thousands of letters with no tile.
const MAX_MISSING_LETTERS: usize = 64;

/// The tables `run`, `summary`, `histogram`, `lengths`, `letters`, `top` and `score_by_length`, and their
/// charts.
pub fn score(scores: &Scores) -> Report {
    let mut inputs = list_inputs(Kind::Score, &scores.readings, &scores.tiles, &scores.options.filter);
    inputs.option("top", Some(scores.options.top));
    let title = Message::new("title-score").with("list", subject(&scores.readings));
    let title =
        title.with("words", Message::count("words", scores.words())).with("tiles", scores.tiles.name());
    let all = Group::of(&Vec::from_iter(&scores.totals.shapes));

    let mut report = inputs.into_report(title);
    report.findings.extend(findings(&all).into_iter().map(Finding::restating));
    report.findings.extend(what_was_left_out(scores).chain(list_findings(&scores.readings, &scores.tiles)));
    report.tables.push(summary(scores, &all));
    report.tables.extend(histogram(&SCORES, &Summary::new(Some(&all.scores), None)));
    report.tables.extend([lengths(scores), letters(scores), top(scores), score_by_length(scores)]);
    report.charts = charts();
    report.key_figures = &["words", "mean", "std_dev", "median"];
    let figures = ["mean", "std_dev", "min", "median", "max", "mean_length", "with_missing_letters"];
    report.screen = vec![
        View::of(&SCORE_SUMMARY).rows(&figures),
        View::of(&SCORES).columns(&["score", "count", "frequency"]).bars("count"),
        View::of(&TOP).columns(&["rank", "word", "length", "score", "playable"]),
    ];
    report.concluded([])
}

/// Some of the words of a list.
struct Group {
    scores: Tally,
    lengths: Tally,
    playable: u64,
}

impl Group {
    fn of(shapes: &[(&Shape, &u64)]) -> Self {
        let tally = |value: fn(&Shape) -> u32| {
            shapes.iter().map(|&(shape, &words)| (value(shape).into(), words)).collect()
        };
        let playable = shapes.iter().filter(|(shape, _)| shape.is_playable).map(|&(_, words)| words).sum();
        Self { scores: tally(|shape| shape.score), lengths: tally(|shape| shape.length), playable }
    }

    /// The chance that two words, drawn independently, score the same.
    fn tie_probability(&self) -> Option<f64> {
        let ties: BigInt = self.scores.bins()?.iter().map(|&(_, words)| BigInt::from(words).pow(2)).sum();
        (self.scores.count() > 0).then(|| to_float(&ratio(ties, BigInt::from(self.scores.count()).pow(2))))
    }
}

fn share(part: u64, whole: u64) -> Option<f64> {
    (whole > 0).then(|| part as f64 / whole as f64)
}

fn mean(tally: &Tally) -> Option<f64> {
    tally.moments().map(|moments| to_float(&moments.mean))
}

fn summary(scores: &Scores, all: &Group) -> Table {
    let (tally, moments) = (&all.scores, all.scores.moments());
    let skipped: u64 = scores.readings.iter().map(Reading::skipped).sum();
    let rows: [(&str, Cell); 18] = [
        ("words", tally.count().into()),
        ("total_score", Cell::big(&tally.sum())),
        ("mean", mean(tally).into()),
        ("variance", moments.as_ref().and_then(|moments| moments.variance.as_ref().map(to_float)).into()),
        ("std_dev", moments.and_then(|moments| moments.std_dev()).into()),
        ("min", tally.percentile(0).into()),
        ("p5", tally.percentile(5).into()),
        ("p25", tally.percentile(25).into()),
        ("median", tally.percentile(50).into()),
        ("p75", tally.percentile(75).into()),
        ("p95", tally.percentile(95).into()),
        ("p99", tally.percentile(99).into()),
        ("max", tally.percentile(100).into()),
        ("mean_length", mean(&all.lengths).into()),
        ("playable", all.playable.into()),
        ("with_missing_letters", scores.words_with_missing_letters().into()),
        ("tie_probability", all.tie_probability().into()),
        ("skipped_lines", skipped.into()),
    ];
    let mut table = Table::new(&SCORE_SUMMARY);
    rows.into_iter().for_each(|(name, value)| table.push([name.into(), value]));
    table
}

/// The values that the words have of their length or their score, ascending.
fn distinct(scores: &Scores, value: fn(&Shape) -> u32) -> Vec<u32> {
    let mut values: Vec<u32> = scores.totals.shapes.keys().map(value).collect();
    values.sort_unstable();
    values.dedup();
    values
}

fn lengths(scores: &Scores) -> Table {
    let (mut table, all) = (Table::new(&LENGTHS), scores.words());
    // The shapes are in order of length.
    for shapes in Vec::from_iter(&scores.totals.shapes).chunk_by(|a, b| a.0.length == b.0.length) {
        let Group { scores: tally, playable, .. } = Group::of(shapes);
        table.push([
            shapes[0].0.length.into(),
            tally.count().into(),
            share(tally.count(), all).into(),
            Cell::big(&tally.sum()),
            mean(&tally).into(),
            tally.moments().and_then(|moments| moments.std_dev()).into(),
            tally.percentile(0).into(),
            tally.percentile(100).into(),
            playable.into(),
        ]);
    }
    table
}

fn letters(scores: &Scores) -> Table {
    let tiles = scores.tiles.tiles();
    let laid: u64 = scores.totals.tiles.iter().sum();
    let in_bag: u64 = tiles.iter().map(|tile| u64::from(tile.count)).sum();
    let mut table = Table::new(&LETTERS);
    for ((kind, tile), count) in (0..).zip(tiles).zip(scores.totals.tiles) {
        let (folded, letters) = scores.totals.others.folded.get(&kind).cloned().unwrap_or_default();
        let letters: Vec<String> = letters.iter().map(char::to_string).collect();
        table.push([
            tile.name.as_str().into(),
            u32::from(tile.points).into(),
            count.into(),
            share(count, laid).into(),
            u32::from(tile.count).into(),
            share(tile.count.into(), in_bag).into(),
            folded.into(),
            (folded > 0).then(|| letters.join(" ")).into(),
        ]);
    }
    for (letter, count) in missing_letters(scores) {
        let row = [letter.to_string().into(), Cell::Empty, count.into(), Cell::Empty, Cell::Int(0)];
        table.push(row.into_iter().chain([Cell::Empty, Cell::Int(0), Cell::Empty]));
    }
    table
}

/// The commonest first.
fn missing_letters(scores: &Scores) -> Vec<(char, u64)> {
    let mut missing = Vec::from_iter(scores.totals.others.missing.clone());
    missing.arrange_by_key(|&(_, count)| Reverse(count));
    missing.truncate(MAX_MISSING_LETTERS);
    missing
}

fn score_by_length(scores: &Scores) -> Table {
    let (points, lengths) = (distinct(scores, |shape| shape.score), distinct(scores, |shape| shape.length));
    let mut rows = vec![vec![0_u64; lengths.len()]; points.len()];
    for (shape, words) in &scores.totals.shapes {
        let row = &mut rows[points.partition_point(|&score| score < shape.score)];
        row[lengths.partition_point(|&length| length < shape.length)] += words;
    }
    let mut table = Table::new(&SCORE_BY_LENGTH);
    for length in &lengths {
        table.add_column(&length.to_string(), Role::Weight);
    }
    for (score, counts) in points.into_iter().zip(rows) {
        table.push_after(score.into(), counts.into_iter().map(Cell::from).collect());
    }
    table
}

fn what_was_left_out(scores: &Scores) -> impl Iterator<Item = Finding> {
    const NAMED: usize = 12;
    let naming = |key, letters: Vec<char>| {
        let named: Vec<String> = letters.iter().take(NAMED).map(char::to_string).collect();
        let more = if letters.len() > NAMED { " …" } else { "" };
        (!letters.is_empty())
            .then(|| Finding::note(Message::new(key).with("letters", named.join(" ") + more)))
    };
    let mut folded = BTreeSet::<char>::new();
    scores.totals.others.folded.values().for_each(|(_, letters)| folded.extend(letters));
    let is_weighted = scores.readings.iter().any(|reading| reading.settings.weight.is_some());
    // Other tile sets were chosen, and lay accented letters as their language does.
    let may_be_foreign = !folded.is_empty() && scores.tiles.name() == "en";
    let playable: Vec<bool> =
        scores.totals.top.words().map(|word| scores.tiles.spell(word).is_playable()).collect();
    [
        is_weighted.then(|| Finding::note("score-weighted")),
        scores
            .readings
            .iter()
            .any(Reading::has_unused_counts)
            .then(|| Finding::caution("score-unused-counts")),
        naming("score-missing", missing_letters(scores).into_iter().map(|(letter, _)| letter).collect()),
        naming("score-folded", folded.into_iter().collect()),
        may_be_foreign.then(|| Finding::note("score-other-tiles")),
        (!playable.is_empty() && !playable.contains(&true)).then(|| Finding::note("score-top-unplayable")),
    ]
    .into_iter()
    .flatten()
}

fn top(scores: &Scores) -> Table {
    let mut table = Table::new(&TOP);
    for (rank, word) in (1_u64..).zip(scores.totals.top.words()) {
        let spelling = scores.tiles.spell(word);
        table.push([
            rank.into(),
            word.into(),
            spelling.length().into(),
            spelling.score().into(),
            spelling.blanks_needed().into(),
            spelling.is_playable().into(),
        ]);
    }
    table
}

fn findings(all: &Group) -> Vec<Message> {
    let figures = (mean(&all.scores), share(all.playable, all.scores.count()), all.tie_probability());
    let (Some(mean), Some(playable), Some(tie)) = figures else {
        return vec!["score-no-words".into()];
    };
    vec![
        Message::new("score-mean")
            .with("mean", Argument::Fixed(mean, 2))
            .with("playable", Argument::Fixed(100.0 * playable, 1)),
        Message::new("score-ties").with("ties", Argument::Fixed(100.0 * tie, 2)),
    ]
}

fn charts() -> Vec<Chart> {
    let words = || Message::label("words");
    vec![
        Chart::new("scores", &SCORES, "score", words()).mark(words(), Mark::Bars("count")),
        Chart::new("lengths", &LENGTHS, "length", "axis-mean-score")
            .x_label("axis-length")
            .mark("axis-mean-score", Mark::Bars("mean")),
        Chart::new("letters", &LETTERS, "tile", "axis-share-of-tiles")
            .mark("legend-list", Mark::Bars("frequency"))
            .mark("legend-bag", Mark::Points("bag_frequency")),
    ]
}
