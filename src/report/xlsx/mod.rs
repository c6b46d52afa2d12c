//! The report as a workbook: a sheet for each table, with its charts beside it.

mod charts;
mod sheets;

use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};

use rust_xlsxwriter::{DocProperties, ExcelDateTime, Workbook, XlsxError};

pub(super) use self::sheets::PackedRows;
use self::sheets::{LongTable, table_sheets};
use super::plot::Plot;
use super::{Report, printable};

impl Report {
    /// Writes a workbook with a sheet for each table, and charts that refer to its cells.
    /// [`RowSink::add_workbook`](super::RowSink::add_workbook) adds a streamed table.
    pub fn write_xlsx(&self, out: impl Write + Send) -> io::Result<()> {
        save(Workbook::new(), self, None, out)
    }
}

/// A workbook that is taking a streamed table, before the rest of its report exists.
pub(super) struct OpenWorkbook {
    workbook: Workbook,
    table: LongTable,
}

impl OpenWorkbook {
    pub(super) fn new(name: &str, columns: &[String]) -> io::Result<Self> {
        let mut workbook = Workbook::new();
        let table = guarded(|| LongTable::new(&mut workbook, name, columns))?;
        Ok(Self { workbook, table })
    }

    pub(super) fn append(&mut self, rows: &PackedRows) -> io::Result<()> {
        guarded(|| self.table.append(&mut self.workbook, rows.fields()))
    }

    pub(super) fn save(self, report: &Report, out: impl Write + Send) -> io::Result<()> {
        save(self.workbook, report, Some(self.table), out)
    }
}

fn save(
    mut workbook: Workbook,
    report: &Report,
    streamed: Option<LongTable>,
    out: impl Write + Send,
) -> io::Result<()> {
    let mut out = FirstError { out: io::BufWriter::new(out), result: Ok(()) };
    let saved = guarded(|| {
        add_tables(&mut workbook, report)?;
        for sheet in streamed.into_iter().flat_map(LongTable::into_sheets) {
            workbook.push_worksheet(sheet);
        }
        // A fixed time keeps the bytes the same from run to run.
        let created = ExcelDateTime::from_ymd(2000, 1, 1)?;
        let title: String = printable(&report.title).chars().take(255).collect();
        workbook.set_properties(&DocProperties::new().set_title(title).set_creation_datetime(&created));
        workbook.save_to_writer(&mut out)
    });
    out.result.and(saved).and_then(|()| out.out.flush())
}

fn add_tables(workbook: &mut Workbook, report: &Report) -> Result<(), XlsxError> {
    for table in report.tables() {
        let mut sheets = table_sheets(workbook, table)?;
        let charts = report.charts.iter().filter(|chart| chart.table == table.name());
        for (index, plot) in charts.filter_map(|chart| Plot::new(chart, table)).enumerate() {
            charts::add(&mut sheets, table, &plot, index)?;
        }
        sheets[0].set_active(table.name() == "summary");
        for sheet in sheets {
            workbook.push_worksheet(sheet);
        }
    }
    Ok(())
}

/// Runs the crate's code. It keeps a long sheet in a temporary file and panics if that disk fills
/// up, so such a panic becomes the error that it stands for.
fn guarded<T>(work: impl FnOnce() -> Result<T, XlsxError>) -> io::Result<T> {
    let scratch_error = |cause: &str| {
        let folder = std::env::temp_dir();
        io::Error::other(format!(
            "cannot write the workbook's temporary file in {}: {cause}; make room there, or set TMPDIR",
            folder.display()
        ))
    };
    match panic::catch_unwind(AssertUnwindSafe(work)) {
        Ok(Ok(value)) => Ok(value),
        Ok(Err(XlsxError::TempFileError(_, cause))) => Err(scratch_error(&cause.kind().to_string())),
        Ok(Err(error)) => Err(io::Error::other(format!("cannot make the workbook: {error}"))),
        Err(panic) => match panic.downcast_ref::<String>().and_then(|text| text.split_once("message: \"")) {
            Some((_, cause)) => Err(scratch_error(cause.trim_end_matches(['"', ' ', '}']))),
            None => panic::resume_unwind(panic),
        },
    }
}

/// Fails once, keeps that error, and drops all that follows it. The zip writer would wrap the error past
/// recognition, and then print a second one as it is dropped.
struct FirstError<W> {
    out: W,
    result: io::Result<()>,
}

impl<W: Write> Write for FirstError<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.result.is_ok() {
            self.result = self.out.write_all(bytes);
            self.result.as_ref().map_err(|_| io::ErrorKind::Other)?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
