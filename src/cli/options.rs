//! The options that say where a report goes.

use std::path::PathBuf;

use crate::report::{Dialect, Kind};
use crate::simulate::Samples;
use crate::{Command, Diagnostic, Request};
use clap::ArgMatches;

use super::language;
use super::print::{Format, Print};
use crate::save::Targets;
use crate::save::folder::table_names;

/// Endings that show a file to be meant, and the option that writes such a file.
const FILE_OPTIONS: [(&str, &str); 5] = [
    ("xlsx", "--xlsx"),
    ("html", "--html"),
    ("htm", "--html"),
    ("csv", "--format csv >"),
    ("json", "--format json >"),
];

pub(super) struct OutputOptions {
    pub(super) targets: Targets,
    print: Print,
    /// Whether the user said what standard output is to show.
    pub(super) is_print_asked: bool,
    pub(super) title: Option<String>,
    /// Whether the report will hold all of its streamed table, which can then be shown as text.
    is_short: bool,
    /// Whether it will have the table `grid`, if it is a comparison.
    has_grid: bool,
}

impl OutputOptions {
    pub(super) fn of(request: &Request, given: &ArgMatches) -> Self {
        let path = |name| given.try_get_one::<PathBuf>(name).ok().flatten().cloned();
        let text = |name| given.get_one::<String>(name).cloned();
        let count = request.values("count").find_map(|count| crate::number::count(count.to_str()?).ok());
        let format = match text("format").as_deref() {
            Some("csv") => Format::Csv,
            Some("json") => Format::Json,
            _ => Format::Text,
        };
        let dialect = text("csv").and_then(|name| Dialect::named(&name)).unwrap_or_default();
        let counts = if request.command() == Command::Samples { "observed" } else { "histogram" };
        let table =
            text("table").or((request.has("no_answers") && format == Format::Csv).then(|| counts.into()));
        let is_position = request.has("at") || request.has("choice");
        let table = table.or((is_position && format == Format::Csv).then(|| "options".into()));
        Self {
            targets: Targets {
                out: path("out"),
                xlsx: path("xlsx"),
                html: path("html"),
                charts: path("charts"),
                log: path("log"),
                dialect,
                sheets: language::chosen().unwrap_or_default(),
                force: given.get_flag("force"),
                ..Targets::default()
            },
            print: Print { format, table, dialect },
            is_print_asked: text("format").or(text("table")).is_some(),
            title: text("title"),
            is_short: request.has("names") || count.is_some_and(|count| count <= Samples::KEPT),
            has_grid: request.values("game").count() <= 1 && request.values("sweep").count() == 2,
        }
    }

    /// Refuses a folder whose name was surely meant as that of a file.
    pub(super) fn check_folder(&self) -> Result<(), Diagnostic> {
        let Some(path) = &self.targets.out else { return Ok(()) };
        let name = path.to_string_lossy();
        if name == "-" {
            return Err(Diagnostic::new("error-out-to-standard-output").usage());
        }
        let is_meant = |(ending, _): &&(&str, &str)| name.to_lowercase().ends_with(&format!(".{ending}"));
        let Some((_, option)) = FILE_OPTIONS.iter().find(is_meant).filter(|_| !path.is_dir()) else {
            return Ok(());
        };
        Err(Diagnostic::new("error-out-to-file").with("file", &*name).with("option", *option).usage())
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
        let (names, is_held) = (
            Vec::from_iter(table_names(kind)),
            kind.tables().contains(&table) || self.is_short || kind == Kind::Odds,
        );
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
