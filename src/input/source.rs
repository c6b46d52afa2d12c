//! Opens the bytes of a file: counts them, unpacks them, and names the formats that cannot be read.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::PathBuf;

use super::fault::Problem::Foreign;
use super::{Fault, Settings, packed};
use crate::Progress;

pub(crate) type Source = Box<dyn Read + Send>;

/// How some formats start, what to call them, and what to do about them.
const FOREIGN: [(&[&[u8]], &str, &str); 5] = [
    (&[b"%PDF-", b"{\\rtf", b"<?xml"], "a PDF, RTF or XML document", "save it as CSV or text in UTF-8"),
    (&[b"<!doctype html", b"<html"], "a web page", "download the raw file instead"),
    (&[b"version https://git-lfs"], "a Git LFS pointer", "fetch the file with `git lfs pull`"),
    (&[b"\xfd7zXZ", b"\x28\xb5\x2f\xfd"], "an xz or zstd archive", "unpack it, or pack it with gzip or zip"),
    (&[b"\xff\xfe\0\0"], "UTF-32", "save it in UTF-8"),
];

/// A file waiting to be read.
pub(crate) struct Input {
    pub(crate) name: String,
    /// A path is opened only when its turn comes, so that any number of files can wait.
    path: Option<PathBuf>,
    pub(super) source: Source,
    pub(crate) settings: Settings,
}

impl Input {
    pub(crate) fn new(name: &str, bytes: impl Read + Send + 'static) -> Self {
        Self { name: name.to_owned(), path: None, source: Box::new(bytes), settings: Settings::default() }
    }

    pub(crate) fn file(path: PathBuf) -> Self {
        Self { path: Some(path.clone()), ..Self::new(&path.display().to_string(), io::empty()) }
    }

    /// Takes the wrappings off. What is left has the name and the settings that they imply.
    pub(super) fn open(mut self, progress: &Progress) -> Result<Self, Fault> {
        let inner = match self.path.take() {
            Some(path) if path.is_dir() => return Err(Fault::new(Foreign("a folder", "name its files"))),
            Some(path) => Box::new(File::open(path)?),
            None => self.source,
        };
        self.source = Box::new(Watched { inner, progress: progress.clone() });
        let sheet = self.settings.sheet.take();
        match &peek(&mut self.source, 4)?[..] {
            [0x1f, 0x8b, ..] => self.source = packed::gzip(self.source),
            b"PK\x03\x04" | b"\xd0\xcf\x11\xe0" => self = packed::archive(self, sheet.as_deref())?,
            _ => {}
        }
        let start = peek(&mut self.source, 32)?.to_ascii_lowercase();
        let is_start = |magic: &&[u8]| start.starts_with(&magic.to_ascii_lowercase());
        let foreign = FOREIGN.iter().find(|(magics, ..)| magics.iter().any(is_start));
        foreign.map_or(Ok(self), |(_, format, remedy)| Err(Fault::new(Foreign(format, remedy))))
    }
}

/// The first bytes of `source`, which will yield them again.
pub(super) fn peek(source: &mut Source, bytes: u64) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    source.take(bytes).read_to_end(&mut start)?;
    put_back(start.clone(), source);
    Ok(start)
}

pub(super) fn put_back(bytes: Vec<u8>, source: &mut Source) {
    *source = Box::new(Cursor::new(bytes).chain(std::mem::replace(source, Box::new(io::empty()))));
}

/// Reports its bytes as progress, and fails once the work is cancelled.
struct Watched {
    /// Dropped at its end: a terminal that is read again would wait for more typing.
    inner: Source,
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
        Err(io::Error::other("cancelled"))
    }
}
