//! Opens the bytes of a file: counts them, unpacks them, and names the formats that cannot be read.

use std::fmt;
use std::io::{self, Read};

use flate2::read::MultiGzDecoder;

use super::bytes::peek;
use super::names::{has, plain};
#[cfg(feature = "workbooks")]
use super::workbook::Workbook;
use super::{Bytes, Encoding, Settings, excerpt, tokens, unreadable};
use crate::{Diagnostic, Offer, Progress};

/// What a sheet of notes is called.
const NOTES: &str = "notes notas readme leeme instructions instrucciones about info licence license licencia";

/// How some formats start, and the message that refuses them.
const FOREIGN: [(&[&[u8]], &str); 5] = [
    (&[b"%PDF-", b"{\\rtf", b"<?xml"], "error-document"),
    (&[b"<!doctype html", b"<html"], "error-web-page"),
    (&[b"version https://git-lfs"], "error-lfs-pointer"),
    (&[b"\xfd7zXZ", b"\x28\xb5\x2f\xfd"], "error-other-archive"),
    (&[b"\xff\xfe\0\0"], "error-utf-32"),
];

/// A file waiting to be read.
pub(crate) struct Input {
    pub(crate) name: String,
    pub(crate) source: Bytes,
    pub(crate) settings: Settings,
}

impl Input {
    pub(crate) fn new(name: &str, bytes: impl Read + Send + 'static) -> Self {
        Self { name: name.to_owned(), source: Box::new(bytes), settings: Settings::default() }
    }

    /// Takes the wrappings off. What is left has the name that they imply.
    pub(crate) fn open(mut self, progress: &Progress) -> Result<Opened, Diagnostic> {
        self.source = Box::new(Watched { inner: self.source, progress: progress.clone() });
        match &peek(&mut self.source, 4).map_err(unreadable)?[..] {
            [0x1f, 0x8b, ..] => self.source = Box::new(MultiGzDecoder::new(self.source)),
            b"PK\x03\x04" | b"\xd0\xcf\x11\xe0" => {
                if let Some(workbook) = Workbook::unpack(&mut self.name, &mut self.source)? {
                    return Ok(Opened::Workbook(Box::new(workbook), self.settings));
                }
            }
            _ => {}
        }
        self.settings.sheet = None;
        let start = peek(&mut self.source, 32).map_err(unreadable)?.to_ascii_lowercase();
        let is_start = |magic: &&[u8]| start.starts_with(&magic.to_ascii_lowercase());
        let foreign = FOREIGN.iter().find(|(magics, _)| magics.iter().any(is_start));
        foreign.map_or(Ok(Opened::Text(Some(self))), |&(_, key)| Err(Diagnostic::new(key)))
    }
}

/// A file without its wrappings.
pub(crate) enum Opened {
    /// Until it is taken.
    Text(Option<Input>),
    Workbook(Box<Workbook>, Settings),
}

impl Opened {
    /// The sheet that the user named, or else those that are not hidden. Text is one sheet with no name.
    pub(crate) fn sheets(&self) -> Result<Vec<String>, Diagnostic> {
        let Self::Workbook(workbook, settings) = self else { return Ok(vec![String::new()]) };
        let visible =
            workbook.sheets.iter().filter(|(_, is_visible)| *is_visible).map(|(name, _)| name.clone());
        let Some(wanted) = &settings.sheet else { return Ok(visible.collect()) };
        let names = || workbook.sheets.iter().map(|(name, _)| name);
        let found = names().filter(|name| plain(name) == plain(wanted)).min_by_key(|&name| name != wanted);
        let missing = Diagnostic::new("error-no-sheet").with("name", excerpt(wanted));
        let offers = visible.map(|name| Offer::Set("sheet", name));
        found.map(|name| vec![name.clone()]).ok_or_else(|| missing.offering(offers))
    }

    /// One of the [`sheets`](Self::sheets), with the settings that read it.
    pub(crate) fn sheet(&mut self, name: &str) -> Result<Input, Diagnostic> {
        match self {
            Self::Text(input) => Ok(input.take().unwrap_or_else(|| Input::new(name, io::empty()))),
            Self::Workbook(workbook, settings) => {
                let (sheet, encoding) = (Some(name.to_owned()), Encoding::from_label("utf-8"));
                let settings =
                    Settings { sheet, encoding, delimiter: Some(b'\t'), no_quotes: true, ..settings.clone() };
                Ok(Input { name: String::new(), source: workbook.lines(name)?, settings })
            }
        }
    }

    /// The one sheet that is neither empty nor, beside another, a sheet of notes.
    pub(super) fn only_sheet(mut self) -> Result<Input, Diagnostic> {
        let mut names = self.sheets()?;
        let (mut filled, mut data) = (Vec::new(), Vec::new());
        let is_sentence = |line: &str| line.split('\t').all(|cell| !(1..=2).contains(&tokens(cell).count()));
        for name in names.iter().filter(|_| names.len() > 1) {
            let head = peek(&mut self.sheet(name)?.source, 64 << 10).map_err(unreadable)?;
            let head = String::from_utf8_lossy(&head);
            let lines: Vec<&str> = head.lines().filter(|line| line.contains(char::is_alphabetic)).collect();
            let is_notes =
                has(name, &[NOTES]) || lines.iter().filter(|it| is_sentence(it)).count() * 2 >= lines.len();
            filled.extend((!lines.is_empty()).then(|| name.clone()));
            data.extend((!lines.is_empty() && !is_notes).then(|| name.clone()));
        }
        names.truncate(1);
        match &[data, filled, names].into_iter().find(|names| !names.is_empty()).unwrap_or_default()[..] {
            [only] => self.sheet(only),
            several => Err(Diagnostic::new("error-several-sheets")
                .offering(several.iter().map(|name| Offer::set("sheet", name)))),
        }
    }
}

#[cfg(not(feature = "workbooks"))]
pub(crate) struct Workbook {
    sheets: Vec<(String, bool)>,
}

#[cfg(not(feature = "workbooks"))]
impl Workbook {
    fn unpack(_: &mut String, _: &mut Bytes) -> Result<Option<Self>, Diagnostic> {
        Err(Diagnostic::new("error-workbooks-not-read"))
    }

    fn lines(&mut self, _: &str) -> Result<Bytes, Diagnostic> {
        Err(Diagnostic::new("error-workbooks-not-read"))
    }
}

impl fmt::Debug for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name.fmt(f)
    }
}

/// Reports its bytes as progress, and fails once the work is cancelled.
struct Watched {
    /// Dropped at its end: a terminal that is read again would wait for more typing.
    inner: Bytes,
    progress: Progress,
}

impl Read for Watched {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while !self.progress.is_cancelled() {
            match self.inner.read(buffer) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Ok(0) if !buffer.is_empty() => self.inner = Box::new(io::empty()),
                read => return read.inspect(|&bytes| self.progress.advance(bytes as u64)),
            }
            return Ok(0);
        }
        Err(Diagnostic::cancelled().into())
    }
}
