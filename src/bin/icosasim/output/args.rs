//! The options that every reporting command shares.

use std::path::PathBuf;

use clap::ValueEnum;
use icosasim::report::{Dialect, Kind};

use super::print::Print;
use crate::failure::Usage;
use crate::language::LanguageArgs;

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub(crate) struct OutputArgs {
    /// Write each table to DIR/<table>.csv
    #[arg(long, value_name = "DIR")]
    pub(super) out: Option<PathBuf>,

    /// What goes to standard output [default: text]
    #[arg(long, value_enum)]
    pub(super) format: Option<Format>,

    /// Print only this table [default for --format csv: the main one]
    #[arg(long, value_name = "NAME")]
    pub(super) table: Option<String>,

    /// How CSV is spelt; excel-semicolon is for spreadsheets with a decimal comma
    #[arg(long, value_enum, value_name = "DIALECT", default_value = "plain")]
    csv: DialectName,

    /// Write the whole report as a workbook, with charts
    #[arg(long, value_name = "FILE")]
    pub(super) xlsx: Option<PathBuf>,

    /// Write the report as one self-contained page, with charts
    #[arg(long, value_name = "FILE")]
    pub(super) html: Option<PathBuf>,

    /// Write each chart to DIR/<chart>.svg
    #[arg(long, value_name = "DIR")]
    pub(super) charts: Option<PathBuf>,

    /// A title of your own, above the report's
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub(super) title: Option<String>,

    #[command(flatten)]
    language: LanguageArgs,

    /// Whether the report will hold all of its streamed table, which can then be shown as text.
    #[arg(skip)]
    pub(crate) is_short: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(super) enum Format {
    Text,
    Csv,
    Json,
}

#[derive(Clone, Copy, ValueEnum)]
enum DialectName {
    Plain,
    Excel,
    ExcelSemicolon,
}

impl OutputArgs {
    pub(crate) fn asks_for(&self, table: &str) -> bool {
        self.table.as_deref() == Some(table)
    }

    pub(super) fn dialect(&self) -> Dialect {
        match self.csv {
            DialectName::Plain => Dialect::Plain,
            DialectName::Excel => Dialect::Excel,
            DialectName::ExcelSemicolon => Dialect::ExcelSemicolon,
        }
    }

    pub(super) fn printed(&self, kind: Kind) -> Result<Print, Usage> {
        let format = self.format.unwrap_or(Format::Text);
        let print =
            |table: Option<&str>| Print { format, table: table.map(str::to_owned), dialect: self.dialect() };
        let Some(table) = self.table.as_deref() else {
            return Ok(print((format == Format::Csv).then_some(main_table(kind))));
        };
        let names = table_names(kind);
        if !names.contains(&table) {
            let (command, names) = (kind.name(), names.join(", "));
            return Err(Usage(format!("{command} has no table '{table}'; --table takes one of {names}")));
        }
        if format == Format::Text && !kind.tables().contains(&table) && !self.is_short {
            return Err(Usage(format!("the {table} table is too long for text; add --format csv or json")));
        }
        Ok(print(Some(table)))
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
