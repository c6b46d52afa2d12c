//! The options that say where a report goes, and the writing of it.
//!
//! A command calls [`Output::open`] before any work and [`Output::finish`] after it. An
//! [`Output`] that is dropped instead leaves every destination as it was.

mod charts;
mod destination;
mod folder;
mod options;
mod print;
mod rows;
mod stream;

use std::cell::{RefCell, RefMut};
use std::io::{self, IsTerminal};
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{panic, thread};

use icosasim::report::{Dialect, Kind, Report, RowSink};
use icosasim::{Diagnostic, Request};

use self::charts::Charts;
use self::destination::{Destination, Draft};
use self::folder::Folder;
pub(crate) use self::options::Options;
use self::print::{Format, Print};
use self::rows::Rows;
use crate::failure::is_closed_pipe;
use crate::{interrupt, language};

/// The extensions of a format, and what its files start with.
type Signs = (&'static [&'static str], &'static [&'static str]);
const LOG: Signs = (&["csv"], &["throw", "round", "sample"]);
const WORKBOOK: Signs = (&["xlsx"], &["PK\x03\x04"]);
const PAGE: Signs = (&["html", "htm"], &["<!DOCTYPE html>"]);

/// Checked destinations, waiting for a report.
pub(crate) struct Output {
    dialect: Dialect,
    title: Option<String>,
    /// What standard output still awaits, unless a streamed table or a file option took it.
    print: Option<Print>,
    streamed_rows: RefCell<Option<Rows>>,
    logged_rows: RefCell<Option<Rows>>,
    csv_log: Option<Destination>,
    xlsx_log: Option<Destination>,
    xlsx: Option<Destination>,
    html: Option<Destination>,
    // These come last, so that what is inside a new folder is dropped before it is.
    charts: Option<Charts>,
    folder: Option<Folder>,
}

impl Output {
    /// Checks every destination. Call it before any work.
    pub(crate) fn open(options: Options, kind: Kind) -> Result<Self, Diagnostic> {
        let (print, log) = (Some(options.printed(kind)?), options.log.as_deref());
        interrupt::catch()?;
        // The folders come first, since the other files may be meant to go inside them.
        let folder = options.out.as_deref().map(|path| Folder::open(path, kind)).transpose()?;
        let charts = options.charts.as_deref().map(Charts::open).transpose()?;
        let is_workbook = |log: &&Path| log.extension().is_some_and(|end| end.eq_ignore_ascii_case("xlsx"));
        let mut output = Self {
            dialect: options.print.dialect,
            title: options.title.clone(),
            print,
            streamed_rows: RefCell::default(),
            logged_rows: RefCell::default(),
            csv_log: open_file("--log", log.filter(|log| !is_workbook(log)), LOG)?,
            xlsx_log: open_file("--log", log.filter(is_workbook), WORKBOOK)?,
            xlsx: open_file("--xlsx", options.xlsx.as_deref(), WORKBOOK)?,
            html: open_file("--html", options.html.as_deref(), PAGE)?,
            charts,
            folder,
        };
        if output.xlsx.as_ref().is_some_and(Destination::is_stdout) && io::stdout().is_terminal() {
            return Err(Diagnostic::new("error-workbook-on-terminal").usage());
        }
        hush_workbook_panics();
        destination::check_distinct(&output.destinations())?;
        if let Some(option) = output.destinations().iter().find(|to| to.is_stdout()).map(|to| to.option) {
            if options.is_print_asked {
                return Err(Diagnostic::new("error-standard-output-twice").with("option", option).usage());
            }
            output.print = None;
        }
        output.open_streamed_table(kind)?;
        Ok(output)
    }

    /// Where the rows of `--log` go, or those of the report's streamed table. `None` if nothing wants them.
    pub(crate) fn rows(
        &self,
        table: &str,
        columns: &[String],
    ) -> Result<Option<RefMut<'_, RowSink>>, Diagnostic> {
        if table == "log" {
            let has_others = self.destinations().len() > 1 || self.charts.is_some();
            let mut log = Rows::new(table, columns, self.dialect, has_others);
            match &self.csv_log {
                Some(file) => log.add_csv(file)?,
                None => log.add_workbook()?,
            }
            self.logged_rows.replace(Some(log));
        }
        let rows = if table == "log" { &self.logged_rows } else { &self.streamed_rows };
        Ok(RefMut::filter_map(rows.borrow_mut(), |rows| Some(&mut rows.as_mut()?.sink)).ok())
    }

    pub(crate) fn logs_to_workbook(&self) -> bool {
        self.xlsx_log.is_some()
    }

    /// Whether anything awaits the report, and not only the rows.
    pub(crate) fn wants_report(&self) -> bool {
        self.print.is_some() || self.has_files()
    }

    fn has_files(&self) -> bool {
        !self.destinations().is_empty() || self.charts.is_some()
    }

    /// Whether standard output will show the text report, and so its findings.
    pub(crate) fn prints_findings(&self) -> bool {
        matches!(self.print, Some(Print { format: Format::Text, table: None, .. }))
    }

    /// Refuses to go on if the report would replace a file that `request` reads or keeps.
    pub(crate) fn protect(&self, request: &Request) -> Result<(), Diagnostic> {
        // Any other name that is no file is that of a built-in game or tile set, or a mistake.
        let is_used = |path: &&Path| {
            path.exists() || path.as_os_str() == "-" || request.values("checkpoint").any(|kept| kept == *path)
        };
        let used = Vec::from_iter(request.files().filter(is_used));
        let clash = self.destinations().into_iter().find(|to| used.iter().any(|path| to.replaces(path)));
        clash.map_or(Ok(()), |to| Err(to.refusal("error-overwrites-input")))
    }

    /// Writes the files, then standard output, so that a reader that leaves early or reads slowly costs
    /// no file. If the files fail or are interrupted, the report is still shown.
    pub(crate) fn finish(mut self, mut report: Report) -> Result<(), Diagnostic> {
        if language::chosen().is_some() {
            report.translate_sheets();
        }
        self.title.iter().for_each(|title| report.set_title(title));
        let report = &report;
        let print = self.print.take();
        thread::scope(|scope| {
            let (running, ended) = mpsc::channel::<()>();
            let saving = scope.spawn(move || {
                let _running = running;
                self.save(report)
            });
            let is_saving =
                || ended.recv_timeout(Duration::from_millis(20)) == Err(RecvTimeoutError::Timeout);
            while is_saving() && !interrupt::is_asked() {}
            let printed = print.as_ref().map_or(Ok(()), |print| print.write(report));
            let saved = saving.join().unwrap_or_else(|panic| panic::resume_unwind(panic));
            let is_shown = print.as_ref().is_some_and(|print| print.table.is_none());
            if !is_shown && saved.as_ref().is_err_and(|error| !is_closed_pipe(error)) {
                print::to_standard_error(report);
            }
            saved.and(printed)
        })
    }

    /// No file is replaced until all are complete and on disk.
    fn save(mut self, report: &Report) -> Result<(), Diagnostic> {
        let drafts = self.draft(report)?;
        drafts.iter().try_for_each(Draft::sync)?;
        interrupt::unbroken(|| match &self.folder {
            Some(folder) => folder.replace(report, drafts),
            None => drafts.into_iter().try_for_each(Draft::place),
        })?;
        self.charts.iter().try_for_each(Charts::remove_stale)?;
        for table in report.tables().iter().filter(|_| self.folder.is_some()) {
            rows::warn_if_too_long(&format!("{}.csv", table.name()), table.rows().len() as u64);
        }
        Ok(())
    }

    /// Completes every file under its temporary name, `run.csv` first.
    fn draft(&mut self, report: &Report) -> Result<Vec<Draft>, Diagnostic> {
        let mut drafts =
            self.folder.as_ref().map_or(Ok(Vec::new()), |out| out.draft(report, self.dialect))?;
        // A log is the students' data, so its workbook must not hold the answers.
        if let Some(log) = self.logged_rows.take() {
            drafts.extend(log.finish(self.xlsx_log.as_ref(), None)?);
        }
        // Packing a workbook can take many seconds, and cannot be cancelled.
        if let Some(rows) = self.streamed_rows.take() {
            drafts.extend(rows.finish(self.xlsx.as_ref(), Some(report))?);
        } else if let Some(xlsx) = &self.xlsx {
            drafts.push(xlsx.write(|out| interrupt::unheeding(|| report.write_xlsx(out)))?);
        }
        if let Some(html) = &self.html {
            drafts.push(html.write(|out| report.write_html(out))?);
        }
        if let Some(charts) = &mut self.charts {
            drafts.extend(charts.draft(report)?);
        }
        Ok(drafts)
    }

    fn destinations(&self) -> Vec<&Destination> {
        let files = [&self.csv_log, &self.xlsx_log, &self.xlsx, &self.html].into_iter().flatten();
        self.folder.iter().flat_map(Folder::destinations).chain(files).collect()
    }

    fn open_streamed_table(&mut self, kind: Kind) -> Result<(), Diagnostic> {
        let Some((name, columns)) = kind.streamed_table() else { return Ok(()) };
        let printed =
            self.print.take_if(|print| print.table.as_deref() == Some(name) && print.format != Format::Text);
        let file = self.folder.as_ref().and_then(|folder| folder.destination(name));
        if file.is_none() && printed.is_none() && self.xlsx.is_none() {
            return Ok(());
        }
        let mut rows = Rows::new(name, columns, self.dialect, self.has_files());
        if self.xlsx.is_some() {
            rows.add_workbook()?;
        }
        file.map_or(Ok(()), |file| rows.add_csv(file))?;
        printed.iter().for_each(|print| rows.add_standard_output(print.format));
        self.streamed_rows = Some(rows).into();
        Ok(())
    }
}

/// The file of an option, if it was given.
fn open_file(
    option: &'static str,
    path: Option<&Path>,
    (extensions, starts): Signs,
) -> Result<Option<Destination>, Diagnostic> {
    let Some(path) = path else { return Ok(None) };
    let destination = Destination::open(option, path)?;
    destination.check_replaceable(extensions, starts)?;
    Ok(Some(destination))
}

/// The workbook crate panics on a full disk. The library turns that into an error, which says all
/// there is to say.
fn hush_workbook_panics() {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if !panic.location().is_some_and(|place| place.file().contains("rust_xlsxwriter")) {
            usual(panic);
        }
    }));
}
