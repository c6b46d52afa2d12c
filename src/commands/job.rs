//! A request in its host, and the steps that commands of every kind share.

use std::cell::RefMut;
use std::io::{self, Read};
use std::path::Path;

use super::host::{Host, Phase, Remark};
use crate::input::{Encoding, Input, Settings};
use crate::report::RowSink;
use crate::{Diagnostic, Offer, Progress, Request, number};

pub(super) struct Job<'a> {
    pub(super) request: &'a Request,
    pub(super) host: &'a dyn Host,
}

impl Job<'_> {
    pub(super) fn count(&self, field: &str) -> Result<Option<u64>, Diagnostic> {
        self.request.parse(field, number::count)
    }

    /// The request's seed, or else the `saved` one, or else a fresh one short enough for a spreadsheet.
    pub(super) fn seed(&self, saved: Option<u64>) -> Result<u64, Diagnostic> {
        let seed = self.request.parse("seed", number::seed)?.or(saved);
        seed.or_else(|| Some(self.host.seed()? % 10u64.pow(15)))
            .ok_or_else(|| Diagnostic::new("error-no-seed").offering([Offer::Field("seed")]))
    }

    pub(super) fn watch<T>(&self, phase: &Phase, work: impl FnOnce(&Progress) -> T) -> T {
        let (mut work, mut result) = (Some(work), None);
        self.host
            .watch(phase, &mut |progress| result = result.take().or_else(|| Some(work.take()?(progress))));
        result.expect("a host runs the work that it watches")
    }

    pub(super) fn warn(&self, warnings: &[Diagnostic]) {
        warnings.iter().for_each(|warning| self.host.tell(&Remark::Diagnostic(warning.clone())));
    }

    /// Where the rows of a table too long to hold go, if the host wants them.
    pub(super) fn rows(
        &self,
        table: &str,
        columns: &[&str],
    ) -> Result<Option<RefMut<'_, RowSink>>, Diagnostic> {
        self.host.rows(table, &Vec::from_iter(columns.iter().map(|&column| column.to_owned())))
    }

    /// Where every throw goes, if the request has `log`.
    pub(super) fn log(
        &self,
        columns: impl FnOnce() -> Vec<String>,
    ) -> Result<Option<RefMut<'_, RowSink>>, Diagnostic> {
        if self.request.has("log") { self.host.rows("log", &columns()) } else { Ok(None) }
    }

    pub(super) fn files(&self) -> impl Iterator<Item = &Path> {
        self.request.values("files").map(Path::new)
    }

    pub(super) fn open(&self, name: &Path) -> Box<dyn Read + Send> {
        self.host.open(name).unwrap_or_else(|error| Box::new(Unopened(Some(error))))
    }

    /// The request's files, each opened only when its turn comes.
    pub(super) fn inputs(&self) -> Result<impl Iterator<Item = Input>, Diagnostic> {
        let settings = self.input_settings()?;
        Ok(self.files().map(move |name| self.input(name, settings.clone())))
    }

    pub(super) fn input(&self, name: &Path, settings: Settings) -> Input {
        Input { settings, ..Input::new(&name.to_string_lossy(), self.open(name)) }
    }

    pub(super) fn input_settings(&self) -> Result<Settings, Diagnostic> {
        let request = self.request;
        Ok(Settings {
            encoding: request.parse("encoding", |label| {
                Encoding::from_label(label).ok_or_else(|| Diagnostic::new("error-bad-encoding"))
            })?,
            sheet: request.text("sheet")?,
            skip_lines: request.parse("skip_lines", |text| number::within(text, 0..=u64::MAX))?,
            delimiter: request.parse("delimiter", delimiter)?,
            no_quotes: request.has("no_quotes"),
            column: request.parse("column", column)?,
            weight: request.parse("weight", column)?,
            by: request.parse("by", column)?,
            text: request.has("text"),
        })
    }
}

/// Fails when it is read, so that whatever reads it deals with this fault as with any other.
struct Unopened(Option<io::Error>);

impl Read for Unopened {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        self.0.take().map_or(Ok(0), Err)
    }
}

fn delimiter(text: &str) -> Result<u8, Diagnostic> {
    match text.as_bytes() {
        b"tab" | b"\\t" => Ok(b'\t'),
        b"space" => Ok(b' '),
        &[byte] if byte != b'"' && (byte.is_ascii_punctuation() || b" \t".contains(&byte)) => Ok(byte),
        _ => Err(Diagnostic::new("error-bad-delimiter")),
    }
}

fn column(text: &str) -> Result<String, Diagnostic> {
    let is_nothing = text.trim_start_matches('0').trim().is_empty();
    if is_nothing { Err(Diagnostic::new("error-bad-column")) } else { Ok(text.to_owned()) }
}
