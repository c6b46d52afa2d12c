//! Where a report goes: its files, and standard output.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{panic, thread};

use super::failure::{complain, is_closed_pipe};
use super::options::OutputOptions;
use super::print::{self, Format, Print};
use super::{interrupt, language};
use crate::report::{Kind, Report};
use crate::save::Saving;
use crate::save::writer::NamedWriter;
use crate::{Diagnostic, Progress, Request};

pub(super) struct Output {
    pub(super) saving: Saving,
    title: Option<String>,
    /// The one table that standard output is to show.
    pub(super) table: Option<String>,
    /// What standard output still awaits, unless a streamed table or a file option took it.
    print: Option<Print>,
}

impl Output {
    /// Checks every destination. Call it before any work.
    pub(super) fn open(options: OutputOptions, request: &Request) -> Result<Self, Diagnostic> {
        let kind = Kind::of(request.command());
        let mut print = Some(options.printed(kind)?);
        let table = print.as_ref().and_then(|print| print.table.clone());
        options.check_folder()?;
        interrupt::catch()?;
        hush_workbook_panics();
        let mut saving = Saving::open(&options.targets, request)?;
        if let Some(option) = saving.on_standard_output() {
            if options.is_print_asked {
                return Err(Diagnostic::new("error-standard-output-twice").with("option", option).usage());
            }
            print = None;
        }
        let is_streamed = |print: &mut Print| {
            let streamed = kind.streamed_table().map(|(name, _)| name);
            streamed.is_some() && print.table.as_deref() == streamed && print.format != Format::Text
        };
        if let Some(print) = print.take_if(is_streamed) {
            saving.copy_rows(NamedWriter::stdout(saving.has_files()), print.format == Format::Json);
        }
        Ok(Self { saving, title: options.title, table, print })
    }

    /// Whether anything awaits the report, and not only the rows.
    pub(super) fn wants_report(&self) -> bool {
        self.print.is_some() || self.saving.has_files()
    }

    /// Whether standard output will show the text report, and so its findings.
    pub(super) fn prints_findings(&self) -> bool {
        matches!(self.print, Some(Print { format: Format::Text, table: None, .. }))
    }

    /// Writes the files, then standard output, so that a reader that leaves early or reads slowly costs
    /// no file. If the files fail or are interrupted, the report is still shown.
    pub(super) fn finish(self, report: Report) -> Result<(), Diagnostic> {
        let mut report = self.saving.noted(report);
        if language::chosen().is_some() {
            report.translate_sheets();
        }
        let Self { saving, title, print, .. } = self;
        title.iter().for_each(|title| report.set_title(title));
        let report = &report;
        thread::scope(|scope| {
            let (running, ended) = mpsc::channel::<()>();
            let saving = scope.spawn(move || {
                let _running = running;
                // After a signal, the watchdog decides how long the files may take.
                saving.finish(report, &Progress::new())
            });
            let is_saving =
                || ended.recv_timeout(Duration::from_millis(20)) == Err(RecvTimeoutError::Timeout);
            while is_saving() && !interrupt::is_asked() {}
            let printed = print.as_ref().map_or(Ok(()), |print| print.write(report));
            let saved = saving.join().unwrap_or_else(|panic| panic::resume_unwind(panic));
            let is_shown = print.as_ref().is_some_and(|print| print.table.is_none());
            let is_unsaved = match &saved {
                Ok(warnings) => warnings.iter().any(|warning| warning.code() == "finished-report-kept"),
                Err(error) => !is_closed_pipe(error),
            };
            if !is_shown && is_unsaved {
                print::to_standard_error(report);
            }
            saved?.into_iter().for_each(complain);
            printed
        })
    }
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
