//! Reports: named tables of typed cells, descriptions of charts, and the formats they are written in.
//!
//! ```
//! use icosasim::report::{Cell, Dialect};
//!
//! let report = icosasim::analysis::odds(&icosasim::game::Game::built_in("icosahedra")?);
//! let histogram = report.table("histogram").expect("the odds have a histogram");
//! assert_eq!(histogram.columns()[..2], ["payout", "ways"]);
//! assert_eq!(histogram.rows().last().unwrap()[..2], [Cell::Int(50), Cell::Int(20)]);
//!
//! let mut csv = Vec::new();
//! histogram.write_csv(&mut csv, Dialect::ExcelSemicolon)?;
//! assert!(String::from_utf8(csv)?.contains("50;20;400;0,05;"));
//!
//! # let folder = tempfile::tempdir()?;
//! # let folder = folder.path();
//! report.write_text(std::io::stdout())?;
//! report.write_json(std::fs::File::create(folder.join("odds.json"))?)?;
//! report.write_html(std::fs::File::create(folder.join("odds.html"))?)?;
//! report.write_xlsx(std::fs::File::create(folder.join("odds.xlsx"))?)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bins;
mod chart;
mod csv;
mod field;
mod html;
mod human;
mod json;
mod kind;
mod plot;
mod printable;
mod sink;
mod table;
#[cfg(test)]
mod tests;
mod text;
mod xlsx;

pub use self::csv::{Dialect, SHEET_ROWS};
pub(crate) use chart::{Chart, Mark};
pub(crate) use field::Field;
pub(crate) use human::{counted, grouped, number as readable};
pub use kind::Kind;
pub use printable::printable;
pub(crate) use sink::Batch;
pub use sink::RowSink;
pub use table::{Cell, Table};

/// The result of a command, ready to be written in any format.
#[derive(Clone, Debug)]
pub struct Report {
    pub(crate) kind: Kind,
    /// One line, such as "icosahedra: 1,000,000,000 throws, seed 42".
    pub(crate) title: String,
    /// Plain sentences, the verdict first.
    pub(crate) findings: Vec<String>,
    /// The arguments after `icosasim` that reproduce the report, unquoted.
    pub(crate) arguments: Vec<String>,
    /// Every table, `run` first.
    pub(crate) tables: Vec<Table>,
    pub(crate) charts: Vec<Chart>,
    /// What the terminal shows between the title and the findings.
    pub(crate) screen: Vec<View>,
}

/// A part of the terminal report. Long tables are cut or binned to fit.
#[derive(Clone, Debug)]
pub(crate) enum View {
    /// These columns of a table.
    Table { table: &'static str, columns: &'static [&'static str] },
    /// A histogram: these columns, the first being the value, and a bar as long as `length`.
    /// Every other column must add up when rows are binned.
    Bars { table: &'static str, columns: &'static [&'static str], length: &'static str },
}

impl View {
    /// A histogram with more rows is binned.
    pub(crate) const MAX_BARS: usize = 24;
}

impl Report {
    /// A report with only its `run` table: the kind, the version and then `inputs`.
    pub(crate) fn new(kind: Kind, title: String, inputs: Vec<(&str, String)>) -> Self {
        let mut run = Table::new("run", &["key", "value"]);
        run.push(["kind".into(), kind.name().into()]);
        run.push(["version".into(), env!("CARGO_PKG_VERSION").into()]);
        for (key, value) in inputs {
            run.push([key.into(), value.into()]);
        }
        Self {
            kind,
            title,
            findings: Vec::new(),
            arguments: Vec::new(),
            tables: vec![run],
            charts: Vec::new(),
            screen: Vec::new(),
        }
    }

    /// What the report is about.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// Every table, `run` first.
    pub fn tables(&self) -> &[Table] {
        &self.tables
    }

    /// The table of this name.
    pub fn table(&self, name: &str) -> Option<&Table> {
        self.tables.iter().find(|table| table.name() == name)
    }
}
