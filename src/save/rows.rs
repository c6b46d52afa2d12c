//! A table that is written while the work goes on, and all the places where it goes.

use std::io::Write;

use super::destination::{Destination, PendingFile};
use super::litter;
use crate::Diagnostic;
use crate::report::{Dialect, Report, RowSink, SHEET_ROWS};

pub(super) struct StreamedTable {
    pub(super) sink: RowSink,
    name: String,
    draft: Option<PendingFile>,
    /// What to call its CSV in a warning, if it has any.
    csv_name: Option<String>,
}

impl StreamedTable {
    pub(super) fn new(name: &str, columns: &[String], dialect: Dialect) -> Self {
        Self {
            sink: RowSink::new(name, columns, dialect),
            name: name.to_owned(),
            draft: None,
            csv_name: None,
        }
    }

    pub(super) fn add_csv(&mut self, file: &Destination, outlives_reader: bool) -> Result<(), Diagnostic> {
        let (draft, stream) = file.draft(outlives_reader)?;
        self.sink.add_csv(stream);
        (self.draft, self.csv_name) = (Some(draft), Some(file.name()));
        Ok(())
    }

    pub(super) fn add_copy(&mut self, out: Box<dyn Write + Send + Sync>, as_json: bool) {
        if as_json {
            return self.sink.add_json(out);
        }
        self.sink.add_csv(out);
        self.csv_name.get_or_insert_with(|| self.name.clone());
    }

    pub(super) fn too_long(&self) -> Option<Diagnostic> {
        too_long(self.csv_name.as_ref()?, self.sink.rows())
    }

    /// Ends the table, and drafts its `workbook` with or without the rest of the `report`.
    pub(super) fn finish(
        self,
        workbook: Option<&Destination>,
        report: Option<&Report>,
    ) -> Result<Vec<PendingFile>, Diagnostic> {
        let Some(workbook) = workbook else {
            self.sink.finish()?;
            return Ok(Vec::from_iter(self.draft));
        };
        let (packed, mut out) = workbook.draft(true)?;
        litter::unheeding(|| match report {
            Some(report) => self.sink.finish_with_xlsx(report, &mut out),
            None => self.sink.finish_alone(&mut out),
        })?;
        Ok(self.draft.into_iter().chain([packed]).collect())
    }
}

pub(super) fn too_long(name: &str, rows: u64) -> Option<Diagnostic> {
    let warning = || Diagnostic::new("warning-long-csv").with("name", name).with("rows", rows);
    (rows >= SHEET_ROWS).then(|| warning().with("limit", SHEET_ROWS))
}
