//! Running a request, and reading and saving its report.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use icosasim::report::{Cell, Dialect, Locale, Table};
use icosasim::save::{Saving, Targets};
use icosasim::{Diagnostic, Request};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList};

use crate::errors::{self, guarded};
use crate::host::Call;
use crate::work::{self, Watch, lock};

/// See `Files` in `icosasim._call`.
#[derive(FromPyObject)]
pub(crate) struct Files {
    out: Option<PathBuf>,
    xlsx: Option<PathBuf>,
    html: Option<PathBuf>,
    charts: Option<PathBuf>,
    log: Option<PathBuf>,
    json: Option<PathBuf>,
    text: Option<PathBuf>,
    table: Option<(String, PathBuf)>,
    csv: Option<String>,
    force: bool,
}

impl Files {
    fn targets(self) -> Targets {
        let mut to = Targets::default();
        (to.out, to.xlsx, to.html, to.charts, to.log) =
            (self.out, self.xlsx, self.html, self.charts, self.log);
        (to.json, to.text, to.table, to.force) = (self.json, self.text, self.table, self.force);
        to.dialect = self.csv.as_deref().and_then(Dialect::named).unwrap_or_default();
        to
    }
}

#[derive(Clone, Default)]
struct KeptRows(Arc<Mutex<Vec<u8>>>);

impl Write for KeptRows {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        lock(&self.0).write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[pyclass(module = "icosasim._native", frozen)]
pub(crate) struct Report {
    report: Arc<icosasim::report::Report>,
    /// As it was asked, with every file that it reads.
    request: Request,
    locale: Locale,
}

/// The report, and its streamed table as JSON if that is to be kept.
#[pyfunction]
pub(crate) fn run(
    py: Python,
    call: Call,
    files: Files,
    title: Option<String>,
    keeps_rows: bool,
) -> PyResult<(Report, Vec<u8>)> {
    guarded(py, || {
        let (locale, is_translated, mut targets) = (call.locale(), call.lang.is_some(), files.targets());
        targets.sheets = if is_translated { locale } else { Locale::default() };
        call.run(py, move |request, mut host| {
            let (saving, rows) = (host.saving.insert(Saving::open(&targets, request)?), KeptRows::default());
            if keeps_rows {
                saving.copy_rows(rows.clone(), true);
            }
            host.keeps_rows = keeps_rows;
            let mut report = icosasim::run(request, &host)?;
            if let Some(saving) = &host.saving {
                report = saving.noted(report);
            }
            report.set_locale(locale);
            title.iter().for_each(|title| report.set_title(title));
            if is_translated {
                report.translate_sheets();
            }
            // The work is not lost with its files.
            let unsaved = host.saving.and_then(|saving| finish(saving, &report, host.watch).err());
            unsaved.into_iter().for_each(|error| report.set_shortfall(error));
            let rows = std::mem::take(&mut *lock(&rows.0));
            Ok((Report { report: Arc::new(report), request: request.clone(), locale }, rows))
        })
    })
}

fn finish(saving: Saving, report: &icosasim::report::Report, watch: &Watch) -> Result<(), Diagnostic> {
    if !watch.progress().is_cancelled() {
        saving.finish(report, &watch.progress())?.into_iter().for_each(|warning| watch.warn(warning));
    }
    Ok(())
}

#[pymethods]
impl Report {
    fn save(&self, py: Python, files: Files) -> PyResult<()> {
        let (report, request, targets) = (Arc::clone(&self.report), self.request.clone(), files.targets());
        let save = move |watch: &Watch| finish(Saving::open(&targets, &request)?, &report, watch);
        guarded(py, || work::watch(py, self.locale, None, None, save))
    }

    fn title(&self, py: Python) -> PyResult<String> {
        guarded(py, || Ok(self.report.title()))
    }

    /// The report as `text`, `json` or `html`.
    fn spelt(&self, py: Python, format: &str) -> PyResult<String> {
        let mut out = Vec::new();
        guarded(py, || {
            Ok(py.detach(|| match format {
                "json" => self.report.write_json(&mut out),
                "html" => self.report.write_html(&mut out),
                _ => self.report.write_text(&mut out),
            })?)
        })?;
        Ok(String::from_utf8(out)?)
    }

    fn charts(&self, py: Python) -> PyResult<Vec<(String, String)>> {
        guarded(py, || Ok(py.detach(|| self.report.svg_charts())))
    }

    /// The kind, the code and the text of each.
    fn findings(&self, py: Python) -> PyResult<Vec<(String, &str, String)>> {
        let findings = self.report.findings().iter();
        let parts =
            findings.map(|it| (format!("{:?}", it.kind()).to_lowercase(), it.code(), it.text(self.locale)));
        guarded(py, || Ok(parts.collect()))
    }

    fn shortfall<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        guarded(py, || {
            self.report.shortfall().map(|error| errors::object(py, error, self.locale)).transpose()
        })
    }

    fn table_names(&self) -> Vec<&str> {
        self.report.tables().iter().map(Table::name).collect()
    }

    /// The cells of each column, by its name.
    fn columns<'py>(&self, py: Python<'py>, table: &str) -> PyResult<Vec<(&str, Bound<'py, PyList>)>> {
        let table = self.table(table)?;
        let column = |(at, &name): (usize, &&'static str)| {
            let cells = table.rows().map(|row| cell(py, &row[at])).collect::<PyResult<Vec<_>>>()?;
            Ok((name, PyList::new(py, cells)?))
        };
        guarded(py, || table.columns().iter().enumerate().map(column).collect())
    }

    /// The row, the column and the signed little-endian bytes of each number that is too long for its cell.
    #[allow(clippy::type_complexity, reason = "Python gives the parts their names")]
    fn long_numbers<'py>(
        &self,
        py: Python<'py>,
        table: &str,
    ) -> PyResult<Vec<(Option<usize>, &str, Bound<'py, PyBytes>)>> {
        let numbers = self.table(table)?.long_numbers().iter();
        Ok(numbers
            .map(|(row, column, number)| (*row, *column, PyBytes::new(py, &number.to_signed_bytes_le())))
            .collect())
    }
}

impl Report {
    fn table(&self, name: &str) -> PyResult<&Table> {
        self.report.table(name).ok_or_else(|| PyKeyError::new_err(name.to_owned()))
    }
}

fn cell<'py>(py: Python<'py>, cell: &Cell) -> PyResult<Bound<'py, PyAny>> {
    match cell {
        Cell::Int(value) => match i64::try_from(*value) {
            Ok(small) => small.into_bound_py_any(py),
            Err(_) => value.into_bound_py_any(py),
        },
        // `int` refuses text of more digits than the interpreter's limit.
        Cell::BigInt(digits) => {
            py.import("decimal")?.call_method1("Decimal", (digits,))?.call_method0("__int__")
        }
        Cell::Float(value) => value.into_bound_py_any(py),
        Cell::Text(text) => text.into_bound_py_any(py),
        _ => Ok(py.None().into_bound(py)),
    }
}
