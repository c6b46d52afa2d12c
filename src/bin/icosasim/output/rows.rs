//! A table that is written while the work goes on, and all the places where it goes.

use icosasim::Diagnostic;
use icosasim::report::{Dialect, Report, RowSink, SHEET_ROWS};

use super::destination::{Destination, Draft};
use super::print::Format;
use super::stream::Stream;
use crate::failure::complain;
use crate::{interrupt, language};

pub(super) struct Rows {
    pub(super) sink: RowSink,
    name: String,
    draft: Option<Draft>,
    /// What to call its CSV in a warning, if it has any.
    csv_name: Option<String>,
    /// A reader of a pipe may leave early. The work then goes on if something else waits for it.
    outlives_reader: bool,
}

impl Rows {
    pub(super) fn new(
        name: &str,
        columns: &[impl AsRef<str>],
        dialect: Dialect,
        outlives_reader: bool,
    ) -> Self {
        let sink = RowSink::new(name, columns, dialect);
        Self { sink, name: name.to_owned(), draft: None, csv_name: None, outlives_reader }
    }

    pub(super) fn add_csv(&mut self, file: &Destination) -> Result<(), Diagnostic> {
        let (draft, stream) = file.draft(self.outlives_reader)?;
        self.sink.add_csv(stream);
        (self.draft, self.csv_name) = (Some(draft), Some(file.name()));
        Ok(())
    }

    pub(super) fn add_standard_output(&mut self, format: Format) {
        let out = Stream::stdout(self.outlives_reader);
        if format == Format::Json {
            return self.sink.add_json(out);
        }
        self.sink.add_csv(out);
        self.csv_name.get_or_insert_with(|| self.name.clone());
    }

    pub(super) fn add_workbook(&mut self) -> Result<(), Diagnostic> {
        Ok(self.sink.add_workbook(language::chosen().unwrap_or_default())?)
    }

    /// Ends the table, and drafts its `workbook` with or without the rest of the `report`.
    pub(super) fn finish(
        self,
        workbook: Option<&Destination>,
        report: Option<&Report>,
    ) -> Result<Vec<Draft>, Diagnostic> {
        if let Some(name) = &self.csv_name {
            warn_if_too_long(name, self.sink.rows());
        }
        let Some(workbook) = workbook else {
            self.sink.finish()?;
            return Ok(Vec::from_iter(self.draft));
        };
        let packed = workbook.write(|out| {
            interrupt::unheeding(|| match report {
                Some(report) => self.sink.finish_with_xlsx(report, out),
                None => self.sink.finish_alone(out),
            })
        })?;
        Ok(self.draft.into_iter().chain([packed]).collect())
    }
}

pub(super) fn warn_if_too_long(name: &str, rows: u64) {
    if rows >= SHEET_ROWS {
        let warning = Diagnostic::new("warning-long-csv").with("name", name);
        complain(warning.with("rows", rows).with("limit", SHEET_ROWS));
    }
}
