//! The report on the odds of racks.

use super::{Inputs, chart, subject};
use crate::analysis::comparison::{count_row, estimate_row, fit_table, seed_text, summary_table, verdict};
use crate::analysis::dice::counted;
use crate::report::{Kind, Mark, Report, Table, View, grouped};
use crate::stats::{ChiSquare, Estimate, Tally};
use crate::words::{RackDraws, RackOdds, STREAM_VERSION};

/// The tables `run`, `summary`, `counts`, `histogram` and `fit`, and their chart. `draws` comes from
/// [`RackOdds::simulate`] on the same `odds`.
pub fn racks_report(odds: &RackOdds, draws: &RackDraws) -> Report {
    let mut inputs = Inputs::new("racks", &odds.readings, &odds.tiles, &odds.filter);
    inputs.option("draws", Some(draws.draws));
    inputs.option("seed", Some(seed_text(draws.seed)));
    inputs.rows.push(("stream", STREAM_VERSION.to_string()));
    let (subject, tiles) = (subject(&odds.readings), odds.tiles.name());
    let title =
        format!("{subject}: {}, tiles {tiles}, seed {}", counted(draws.draws, "rack"), seed_text(draws.seed));
    let bins = bins(odds, draws);
    let fit = ChiSquare::test(bins.iter().map(|bin| (bin.count, bin.expected)));

    let mut report = Report::new(Kind::Racks, title, inputs.rows);
    report.arguments = inputs.arguments;
    report.findings = [verdict(fit.as_ref(), "draws")].into_iter().chain(findings(odds)).collect();
    report.tables.extend([
        summary(odds, draws, &bins),
        counts(odds),
        histogram(odds, draws, &bins),
        fit_table(fit.as_ref()),
    ]);
    let marks = vec![("Simulated", Mark::Bars("frequency")), ("Exact", Mark::Points("probability"))];
    report.charts = vec![chart(
        "Face value of an opening rack",
        "histogram",
        ("score", "Points"),
        "Share of racks",
        marks,
    )];
    report.screen = vec![
        View::Table {
            table: "summary",
            columns: &["statistic", "simulated", "exact", "ci_low", "ci_high", "z"],
        },
        View::Table { table: "counts", columns: &["statistic", "value"] },
        View::Bars {
            table: "histogram",
            columns: &["score", "count", "frequency", "probability"],
            length: "count",
        },
    ];
    report
}

/// A face value that a rack can have.
struct Bin {
    score: i64,
    ways: u64,
    probability: f64,
    count: u64,
    expected: f64,
}

fn bins(odds: &RackOdds, draws: &RackDraws) -> Vec<Bin> {
    let bin = |(score, (&ways, &count)): (i64, (&u64, &u64))| {
        let probability = ways as f64 / odds.possible_draws() as f64;
        Bin { score, ways, probability, count, expected: probability * draws.draws as f64 }
    };
    let all = (0..).zip(odds.draws_by_score.iter().zip(&draws.drawn.by_score)).map(bin);
    all.filter(|bin| bin.ways > 0 || bin.count > 0).collect()
}

fn summary(odds: &RackOdds, draws: &RackDraws, bins: &[Bin]) -> Table {
    let mut table = summary_table();
    table.push(count_row("draws", draws.draws));
    let bingo = Estimate::proportion(draws.bingos(), draws.draws, Some(odds.bingo_probability()));
    table.push(estimate_row("bingo_probability", &bingo));
    let sample = bins.iter().map(|bin| (bin.score, bin.count)).collect::<Tally>().moments();
    if let Some(exact) = bins.iter().map(|bin| (bin.score, bin.ways)).collect::<Tally>().moments() {
        table.push(estimate_row("rack_score_mean", &Estimate::mean(sample.as_ref(), &exact, draws.draws)));
        table.push(estimate_row(
            "rack_score_std_dev",
            &Estimate::std_dev(sample.as_ref(), &exact, draws.draws),
        ));
    }
    table
}

fn counts(odds: &RackOdds) -> Table {
    let mut table = Table::new("counts", &["statistic", "value"]);
    for (name, count) in [
        ("distinct_racks", odds.distinct_racks),
        ("possible_draws", odds.possible_draws()),
        ("bingo_words", odds.bingo_words),
        ("bingo_racks", odds.bingo_racks()),
        ("bingo_draws", odds.bingo_draws()),
    ] {
        table.push([name.into(), count.into()]);
    }
    table
}

fn histogram(odds: &RackOdds, draws: &RackDraws, bins: &[Bin]) -> Table {
    let columns = &["score", "count", "frequency", "expected_count", "probability", "ways", "outcomes", "z"];
    let mut table = Table::new("histogram", columns);
    for bin in bins {
        let share = Estimate::proportion(bin.count, draws.draws, Some(bin.probability));
        table.push([
            bin.score.into(),
            bin.count.into(),
            share.simulated.into(),
            bin.expected.into(),
            bin.probability.into(),
            bin.ways.into(),
            odds.possible_draws().into(),
            share.z.into(),
        ]);
    }
    table
}

fn findings(odds: &RackOdds) -> Vec<String> {
    let Some((word, combinations)) = &odds.likeliest_bingo else {
        let has_filter = odds.filter != Default::default();
        let filters = if has_filter { " that passes the filters" } else { "" };
        return vec![format!(
            "The chance of a bingo is 0: the list has no playable word of seven tiles{filters}."
        )];
    };
    let one_in = |draws: f64| match odds.possible_draws() as f64 / draws {
        rare if rare >= 100.0 => grouped(&format!("{rare:.0}")),
        common => format!("{common:.2}"),
    };
    vec![
        format!("One opening rack in {} spells a word of seven tiles.", one_in(odds.bingo_draws() as f64)),
        format!("The likeliest is {word}: one rack in {} can spell it.", one_in(*combinations as f64)),
    ]
}
