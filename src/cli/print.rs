//! The report on standard output.

use std::io::{self, Write};

use crate::Diagnostic;
use crate::report::{Dialect, Report, Table};

use super::failure::{is_closed_pipe, tell};
use super::language;
use crate::save::writer::{NamedWriter, unwritable};
use crate::save::{find_table, litter};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Format {
    Text,
    Csv,
    Json,
}

/// What standard output is to show.
pub(super) struct Print {
    pub(super) format: Format,
    /// One table, or else the whole report.
    pub(super) table: Option<String>,
    pub(super) dialect: Dialect,
}

impl Print {
    pub(super) fn write(&self, report: &Report) -> Result<(), Diagnostic> {
        let table = self.table.as_deref().map(|name| find_table(report, name)).transpose();
        let written = table.and_then(|table| self.spell(report, table));
        if written.as_ref().is_err_and(|error| !is_closed_pipe(error)) {
            to_standard_error(report);
        }
        written
    }

    fn spell(&self, report: &Report, table: Option<&Table>) -> Result<(), Diagnostic> {
        let mut out = NamedWriter::stdout(false);
        match (self.format, table) {
            (Format::Csv, Some(table)) => table.write_csv(&mut out, self.dialect)?,
            (Format::Json, Some(table)) => table.write_json(&mut out)?,
            (Format::Json, None) => report.write_json(&mut out)?,
            (_, Some(table)) => table.write_text_in(language::locale(), &mut out)?,
            // This stream drops the colours for a pipe, a dumb terminal or `NO_COLOR`.
            (_, None) => litter::unheeding(|| report.write_coloured_text(anstream::stdout().lock()))
                .map_err(|cause| unwritable(None, cause))?,
        }
        Ok(out.flush()?)
    }
}

/// The last resort of a report that could not go where it was meant to. Its seed at least is saved.
pub(super) fn to_standard_error(report: &Report) {
    let mut text = Vec::new();
    let _: io::Result<()> = report.write_text(&mut text);
    tell(String::from_utf8_lossy(&text).into_owned());
}
