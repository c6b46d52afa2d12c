//! The parts shared by every report that sets a simulation beside exact values.

use crate::report::{Cell, Table};
use crate::stats::{ChiSquare, Estimate};

/// An empty `summary` table, for rows from [`estimate_row`] and [`count_row`].
pub(super) fn summary_table() -> Table {
    Table::new("summary", &["statistic", "simulated", "exact", "std_error", "ci_low", "ci_high", "z"])
}

pub(super) fn estimate_row(name: &str, estimate: &Estimate) -> [Cell; 7] {
    [
        name.into(),
        estimate.simulated.into(),
        estimate.exact.into(),
        estimate.std_error.into(),
        estimate.interval.map(|(low, _)| low).into(),
        estimate.interval.map(|(_, high)| high).into(),
        estimate.z.into(),
    ]
}

/// A summary row for the size of the sample, which has no exact twin.
pub(super) fn count_row(name: &str, count: u64) -> [Cell; 7] {
    let mut row = estimate_row(name, &Estimate::default());
    row[1] = count.into();
    row
}

pub(super) fn fit_table(test: Option<&ChiSquare>) -> Table {
    let mut table = Table::new("fit", &["test", "statistic", "df", "p_value"]);
    table.push([
        "chi_square".into(),
        test.map(|test| test.statistic).into(),
        test.map(|test| test.df).into(),
        test.map(|test| test.p_value).into(),
    ]);
    table
}

/// The verdict as a sentence. `trials` names what was counted, such as "throws".
pub(super) fn verdict(test: Option<&ChiSquare>, trials: &str) -> String {
    let Some(test) = test else {
        return format!("There are too few {trials} to test the simulation against theory.");
    };
    if test.disagrees() {
        "The simulation disagrees with theory (chi-square p < 0.001).".to_owned()
    } else {
        format!("The simulation agrees with theory (chi-square p = {:.4}).", test.p_value)
    }
}

/// A seed of more than 15 digits is written in hex, which no spreadsheet rounds.
pub(super) fn seed_text(seed: u64) -> String {
    if seed < 10u64.pow(15) { seed.to_string() } else { format!("{seed:#x}") }
}
