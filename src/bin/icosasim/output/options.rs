//! The options that say where a report goes.

use std::path::PathBuf;

use clap::ArgMatches;
use icosasim::report::{Dialect, Kind};
use icosasim::simulate::Samples;
use icosasim::{Diagnostic, Request};

use super::print::{Format, Print};

pub(crate) struct Options {
    pub(super) out: Option<PathBuf>,
    pub(super) print: Print,
    /// Whether the user said what standard output is to show.
    pub(super) is_print_asked: bool,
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
        let format = match text("format").as_deref() {
            Some("csv") => Format::Csv,
            Some("json") => Format::Json,
            _ => Format::Text,
        };
        let dialect = match text("csv").as_deref() {
            Some("excel") => Dialect::Excel,
            Some("excel-semicolon") => Dialect::ExcelSemicolon,
            _ => Dialect::Plain,
        };
        Self {
            out: path("out"),
            print: Print { format, table: text("table"), dialect },
            is_print_asked: text("format").or(text("table")).is_some(),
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
        let Print { format, dialect, .. } = self.print;
        let Some(table) = self.print.table.as_deref() else {
            return Ok(Print {
                format,
                table: (format == Format::Csv).then(|| main_table(kind).into()),
                dialect,
            });
        };
        let (names, is_held) = (table_names(kind), kind.tables().contains(&table) || self.is_short);
        let error = match table {
            _ if !names.contains(&table) => "error-unknown-table",
            _ if format == Format::Text && !is_held => "error-long-table",
            "grid" if !self.has_grid => "error-no-grid",
            _ => return Ok(Print { format, table: Some(table.into()), dialect }),
        };
        let error = Diagnostic::new(error).with("command", kind.name()).with("table", table);
        Err(error.with("tables", names.join(", ")).usage())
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
