//! The options that say where a report goes.

use std::path::PathBuf;

use clap::ArgMatches;
use icosasim::report::{Dialect, Kind};
use icosasim::simulate::Samples;
use icosasim::{Diagnostic, Request};

use super::print::{Format, Print};

pub(crate) struct Options {
    pub(super) out: Option<PathBuf>,
    pub(super) format: Option<Format>,
    pub(super) table: Option<String>,
    pub(super) dialect: Dialect,
    pub(super) xlsx: Option<PathBuf>,
    pub(super) html: Option<PathBuf>,
    pub(super) charts: Option<PathBuf>,
    pub(super) log: Option<PathBuf>,
    pub(super) title: Option<String>,
    /// Whether the report will hold all of its streamed table, which can then be shown as text.
    is_short: bool,
    /// Whether it will have the table `grid`, if it is a comparison.
    has_grid: bool,
}

impl Options {
    pub(crate) fn of(request: &Request, given: &ArgMatches) -> Self {
        let path = |name| given.try_get_one::<PathBuf>(name).ok().flatten().cloned();
        let text = |name| given.get_one::<String>(name).cloned();
        let count = request.values("count").find_map(|count| icosasim::number::count(count.to_str()?).ok());
        Self {
            out: path("out"),
            format: text("format").map(|format| match format.as_str() {
                "csv" => Format::Csv,
                "json" => Format::Json,
                _ => Format::Text,
            }),
            table: text("table"),
            dialect: match text("csv").as_deref() {
                Some("excel") => Dialect::Excel,
                Some("excel-semicolon") => Dialect::ExcelSemicolon,
                _ => Dialect::Plain,
            },
            xlsx: path("xlsx"),
            html: path("html"),
            charts: path("charts"),
            log: path("log"),
            title: text("title"),
            is_short: count.is_some_and(|count| count <= Samples::KEPT),
            has_grid: request.values("game").count() <= 1 && request.values("sweep").count() == 2,
        }
    }

    pub(super) fn printed(&self, kind: Kind) -> Result<Print, Diagnostic> {
        let format = self.format.unwrap_or(Format::Text);
        let print =
            |table: Option<&str>| Print { format, table: table.map(str::to_owned), dialect: self.dialect };
        let Some(table) = self.table.as_deref() else {
            return Ok(print((format == Format::Csv).then_some(main_table(kind))));
        };
        let names = table_names(kind);
        let error = match table {
            _ if !names.contains(&table) => "error-unknown-table",
            _ if format == Format::Text && !kind.tables().contains(&table) && !self.is_short => {
                "error-long-table"
            }
            "grid" if !self.has_grid => "error-no-grid",
            _ => return Ok(print(Some(table))),
        };
        Err(Diagnostic::new(error)
            .with("command", kind.name())
            .with("table", table)
            .with("tables", names.join(", "))
            .usage())
    }
}

/// The histogram, unless the report is summed up by a list, such as that of the games compared.
fn main_table(kind: Kind) -> &'static str {
    kind.tables().get(1).copied().filter(|&name| name != "summary").unwrap_or("histogram")
}

/// Every table of a kind, held or streamed.
pub(super) fn table_names(kind: Kind) -> Vec<&'static str> {
    kind.tables().iter().copied().chain(kind.streamed_table().map(|(name, _)| name)).collect()
}
