//! Opens the bytes of a file: counts them, unpacks them, and names the formats that cannot be read.

use std::fmt;
use std::io::{self, Read};

use super::bytes::peek;
use super::gzip::gzip;
use super::{Bytes, Settings, unreadable};
use crate::{Diagnostic, Progress};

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

    /// Takes the wrappings off. What is left has the name and the settings that they imply.
    pub(super) fn open(mut self, progress: &Progress) -> Result<Self, Diagnostic> {
        self.source = Box::new(Watched { inner: self.source, progress: progress.clone() });
        let sheet = self.settings.sheet.take();
        match &peek(&mut self.source, 4).map_err(unreadable)?[..] {
            [0x1f, 0x8b, ..] => self.source = gzip(self.source),
            b"PK\x03\x04" | b"\xd0\xcf\x11\xe0" => self = self.unpacked(sheet.as_deref())?,
            _ => {}
        }
        let start = peek(&mut self.source, 32).map_err(unreadable)?.to_ascii_lowercase();
        let is_start = |magic: &&[u8]| start.starts_with(&magic.to_ascii_lowercase());
        let foreign = FOREIGN.iter().find(|(magics, _)| magics.iter().any(is_start));
        foreign.map_or(Ok(self), |&(_, key)| Err(Diagnostic::new(key)))
    }

    #[cfg(not(feature = "workbooks"))]
    fn unpacked(self, _sheet: Option<&str>) -> Result<Self, Diagnostic> {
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
