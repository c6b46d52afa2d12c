//! Saving a report to files, whole or not at all, and never over anyone's work.
//!
//! ```
//! use icosasim::save::{Saving, Targets};
//! use icosasim::{Command, LocalHost, Progress, Request, run};
//!
//! # let folder = tempfile::tempdir()?;
//! # let page = folder.path().join("odds.html");
//! let request = Request::new(Command::Odds).with("game", "4d6kh3");
//! let mut targets = Targets::default();
//! targets.html = Some(page.clone());
//! let saving = Saving::open(&targets, &request)?;
//! saving.finish(&run(&request, &LocalHost)?, &Progress::new())?;
//!
//! std::fs::write(&page, "A student's answers")?;
//! assert_eq!(Saving::open(&targets, &request).unwrap_err().code(), "overwrites-other");
//! # Ok::<(), icosasim::Diagnostic>(())
//! ```

mod charts;
mod destination;
pub(crate) mod folder;
pub(crate) mod litter;
mod owner;
mod rows;
pub(crate) mod writer;

use std::cell::{RefCell, RefMut};
use std::fmt;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use self::charts::Charts;
use self::destination::{Destination, PendingFile};
use self::folder::Folder;
use self::owner::{Held, Proof};
use self::rows::StreamedTable;
use crate::report::seal::PAGE_END;
use crate::report::{Dialect, Finding, Kind, Locale, Report, RowSink, Table};
use crate::{Diagnostic, Progress, Request};

const WORKBOOK: Proof = Proof::Seal("");

/// Where a report is to go. A file may be `-`, for standard output.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Targets {
    /// A folder, for a CSV file of each table.
    pub out: Option<PathBuf>,
    /// A workbook.
    pub xlsx: Option<PathBuf>,
    /// A page.
    pub html: Option<PathBuf>,
    /// A folder, for an SVG file of each chart.
    pub charts: Option<PathBuf>,
    /// Every throw, if the request has `log`: a workbook if the name ends in `.xlsx`, and otherwise CSV.
    pub log: Option<PathBuf>,
    /// The report as JSON.
    pub json: Option<PathBuf>,
    /// The report as text.
    pub text: Option<PathBuf>,
    /// The name of one table, and a CSV file for it.
    pub table: Option<(String, PathBuf)>,
    /// That of all CSV.
    pub dialect: Dialect,
    /// The language of a streamed table's sheet and columns.
    pub sheets: Locale,
    /// Whether to replace files that the same command did not write, or that have changed since.
    pub force: bool,
}

/// Checked destinations, waiting for a report. Dropping it leaves every one as it was.
pub struct Saving {
    targets: Targets,
    /// One more place for the streamed table, and whether it takes JSON.
    copy: RefCell<Option<(Box<dyn Write + Send + Sync>, bool)>>,
    streamed_rows: RefCell<Option<StreamedTable>>,
    logged_rows: RefCell<Option<StreamedTable>>,
    /// Each is known by its option.
    files: Vec<Destination>,
    // These come last, so that what is inside a new folder is dropped before it is.
    charts: Option<Charts>,
    folder: Option<Folder>,
}

impl Saving {
    /// Checks every destination. Call it before any work.
    pub fn open(targets: &Targets, request: &Request) -> Result<Self, Diagnostic> {
        let (kind, force) = (Kind::of(request.command()), targets.force);
        // The folders come first, since the other files may be meant to go inside them.
        let folder = targets.out.as_deref().map(|path| Folder::open(path, kind, force)).transpose()?;
        let charts = targets.charts.as_deref().map(|path| Charts::open(path, kind)).transpose()?;
        let (copy, streamed_rows, logged_rows, files) = Default::default();
        let mut saving =
            Self { targets: targets.clone(), copy, streamed_rows, logged_rows, files, charts, folder };
        for (option, path, proof) in [
            ("log", targets.log.as_ref(), if saving.logs_to_workbook() { WORKBOOK } else { Proof::Stamp }),
            ("xlsx", targets.xlsx.as_ref(), WORKBOOK),
            ("html", targets.html.as_ref(), Proof::Seal(PAGE_END)),
            ("json", targets.json.as_ref(), Proof::Stamp),
            ("text", targets.text.as_ref(), Proof::Stamp),
            ("table", targets.table.as_ref().map(|(_, path)| path), Proof::Stamp),
        ] {
            // A report must not replace the log that is its data.
            let author = if option == "log" { format!("{} log", kind.name()) } else { kind.name().into() };
            saving
                .files
                .extend(path.map(|path| Destination::open(option, path, proof, &author)).transpose()?);
        }
        if saving.file("xlsx").is_some_and(Destination::is_stdout) && io::stdout().is_terminal() {
            return Err(Diagnostic::new("error-workbook-on-terminal").usage());
        }
        destination::check_distinct(&Vec::from_iter(saving.destinations()))?;
        saving.protect(request)?;
        // Which charts there will be is not known yet. Only odds are quick enough to be refused afterwards.
        let charts = saving.charts.iter().filter(|_| kind != Kind::Odds).flat_map(Charts::destinations);
        for file in saving.files.iter().chain(charts) {
            file.replaceable(force)?;
        }
        Ok(saving)
    }

    /// Refuses to go on if the report would replace a file that `request` reads or keeps.
    fn protect(&self, request: &Request) -> Result<(), Diagnostic> {
        // Any other name that is no file is that of a built-in game or tile set, or a mistake.
        let is_used = |path: &&Path| {
            path.exists() || path.as_os_str() == "-" || request.values("checkpoint").any(|kept| kept == *path)
        };
        let used = Vec::from_iter(request.files().filter(is_used));
        let clash = self.destinations().find(|to| used.iter().any(|path| to.replaces(path)));
        clash.map_or(Ok(()), |to| Err(to.refusal("error-overwrites-input")))
    }

    /// Sends the streamed table to `out` as well, as JSON or else as CSV.
    pub fn copy_rows(&mut self, out: impl Write + Send + Sync + 'static, as_json: bool) {
        self.copy.replace(Some((Box::new(out), as_json)));
    }

    /// The answer to [`Host::rows`](crate::Host::rows).
    pub fn rows(&self, table: &str, columns: &[String]) -> Result<Option<RefMut<'_, RowSink>>, Diagnostic> {
        let is_log = table == "log";
        let (csv, workbook, copy) = match self.file("log") {
            log if is_log && self.logs_to_workbook() => (None, log, None),
            log if is_log => (log, None, None),
            _ => (
                self.folder.as_ref().and_then(|out| out.destination(table)),
                self.file("xlsx"),
                self.copy.take(),
            ),
        };
        if csv.is_none() && workbook.is_none() && copy.is_none() {
            return Ok(None);
        }
        let mut rows = StreamedTable::new(table, columns, self.targets.dialect);
        if workbook.is_some() {
            rows.sink.add_workbook(self.targets.sheets)?;
        }
        // A reader of a pipe may leave early. The work then goes on if something else waits for it.
        csv.map_or(Ok(()), |file| rows.add_csv(file, self.destinations().count() > 1))?;
        copy.into_iter().for_each(|(out, as_json)| rows.add_copy(out, as_json));
        let place = if is_log { &self.logged_rows } else { &self.streamed_rows };
        Ok(Some(RefMut::map(place.borrow_mut(), |place| &mut place.insert(rows).sink)))
    }

    pub(crate) fn logs_to_workbook(&self) -> bool {
        self.targets
            .log
            .as_ref()
            .and_then(|log| log.extension())
            .is_some_and(|end| end.eq_ignore_ascii_case("xlsx"))
    }

    /// Whether there is any destination.
    pub fn has_files(&self) -> bool {
        self.destinations().next().is_some()
    }

    /// The option whose file is standard output.
    pub fn on_standard_output(&self) -> Option<&'static str> {
        self.destinations().find(|to| to.is_stdout()).map(|to| to.option)
    }

    /// `report`, with a note for each CSV file that is longer than a spreadsheet can open.
    pub fn noted(&self, report: Report) -> Report {
        match &self.long_files(&report)[..] {
            [] => report,
            warnings => report.concluded(warnings.iter().map(Finding::from)),
        }
    }

    fn long_files(&self, report: &Report) -> Vec<Diagnostic> {
        let too_long = |name: &str, table: &Table| rows::too_long(name, table.rows().len() as u64);
        let in_folder = report.tables().iter().filter(|_| self.folder.is_some());
        let streamed =
            [&self.logged_rows, &self.streamed_rows].map(|rows| rows.borrow().as_ref()?.too_long());
        let alone = self.file("table").zip(self.targets.table.as_ref());
        (in_folder.filter_map(|table| too_long(&format!("{}.csv", table.name()), table)))
            .chain(streamed.into_iter().flatten())
            .chain(alone.and_then(|(file, (name, _))| too_long(&file.name(), find_table(report, name).ok()?)))
            .collect()
    }

    /// Writes every file, and returns any warnings. None is replaced until all are complete and on disk, nor if
    /// `progress` is cancelled by then, nor if an interrupted report would take the place of a finished one.
    pub fn finish(mut self, report: &Report, progress: &Progress) -> Result<Vec<Diagnostic>, Diagnostic> {
        let warnings = self.long_files(report);
        let drafts = self.draft(report)?;
        drafts.iter().try_for_each(|draft| draft.complete(report))?;
        progress.check()?;
        if let Some(file) = self.finished_file()?.filter(|_| report.is_interrupted()) {
            return Ok(vec![Diagnostic::new("warning-finished-report-kept").with("file", file)]);
        }
        let _unbroken = litter::UNBROKEN.lock();
        match &self.folder {
            Some(folder) => folder.replace(report, drafts)?,
            None => drafts.into_iter().try_for_each(PendingFile::place)?,
        }
        self.charts.iter().try_for_each(Charts::remove_stale)?;
        Ok(warnings)
    }

    /// Looks at every destination again, since someone may have saved a file there during the work.
    fn finished_file(&self) -> Result<Option<String>, Diagnostic> {
        let mut finished = self.folder.as_ref().map_or(Ok(None), Folder::finished_file)?;
        let charts = self.charts.iter().flat_map(Charts::touched);
        for file in self.files.iter().chain(charts) {
            if matches!(file.replaceable(self.targets.force)?, Held::Finished | Held::Foreign) {
                finished.get_or_insert_with(|| file.name());
            }
        }
        Ok(finished)
    }

    /// Completes every file under its temporary name, `run.csv` first.
    fn draft(&mut self, report: &Report) -> Result<Vec<PendingFile>, Diagnostic> {
        let dialect = self.targets.dialect;
        let mut drafts = Vec::new();
        if let Some(folder) = &mut self.folder {
            folder.has_streamed_table = self.streamed_rows.get_mut().is_some();
            drafts = folder.draft(report, dialect)?;
        }
        // A log is the students' data, so its workbook must not hold the answers.
        if let Some(mut log) = self.logged_rows.take() {
            let workbook = self.file("log").filter(|_| self.logs_to_workbook());
            workbook.iter().for_each(|file| log.sink.author = report.signature(&file.author));
            drafts.extend(log.finish(workbook, None)?);
        }
        if let Some(rows) = self.streamed_rows.take() {
            drafts.extend(rows.finish(self.file("xlsx"), Some(report))?);
        } else if let Some(xlsx) = self.file("xlsx") {
            // Packing a workbook can take many seconds, and cannot be cancelled.
            drafts.push(xlsx.write(&|out| litter::unheeding(|| report.write_xlsx(out)))?);
        }
        for file in &self.files {
            drafts.push(match (file.option, &self.targets.table) {
                ("html", _) => file.write(&|out| report.write_html(out))?,
                ("json", _) => file.write(&|out| report.write_json(out))?,
                ("text", _) => file.write(&|out| report.write_text(out))?,
                ("table", Some((name, _))) => {
                    let table = find_table(report, name)?;
                    file.write(&|out| table.write_csv(out, dialect))?
                }
                _ => continue,
            });
        }
        if let Some(charts) = &mut self.charts {
            drafts.extend(charts.draft(report)?);
        }
        Ok(drafts)
    }

    fn file(&self, option: &str) -> Option<&Destination> {
        self.files.iter().find(|file| file.option == option)
    }

    fn destinations(&self) -> impl Iterator<Item = &Destination> {
        let charts = self.charts.iter().flat_map(Charts::destinations);
        self.folder.iter().flat_map(Folder::destinations).chain(charts).chain(&self.files)
    }
}

impl fmt::Debug for Saving {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Saving").field("targets", &self.targets).finish_non_exhaustive()
    }
}

pub(crate) fn find_table<'a>(report: &'a Report, name: &str) -> Result<&'a Table, Diagnostic> {
    report.table(name).or(report.first_rows().filter(|table| table.name() == name)).ok_or_else(|| {
        let names: Vec<&str> = report.tables().iter().map(Table::name).collect();
        Diagnostic::new("error-absent-table").with("table", name).with("tables", names.join(", "))
    })
}
