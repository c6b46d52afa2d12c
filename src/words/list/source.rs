//! Opens the bytes of a list: counts them, unpacks gzip, and names the formats that are not lists.

use std::fs::File;
use std::io::{self, Cursor, Read};

use flate2::read::MultiGzDecoder;

use super::Bytes;
use crate::Progress;
use crate::words::error::Problem;

pub(super) type Source = Box<dyn Read + Send>;

const GZIP: &[u8] = b"\x1f\x8b";
const UNPACK: &str = "unpack it first (gzip needs no unpacking)";
const SAVE_AS: &str = "save the list as CSV or text in UTF-8";
/// How a format starts, what to call it, and what to do about it.
const FOREIGN: [(&[u8], &str, &str); 10] = [
    (b"PK\x03\x04", "a zip archive or a workbook", "unpack it, or save the sheet as CSV"),
    (b"\xd0\xcf\x11\xe0", "an Office document", SAVE_AS),
    (b"%PDF-", "a PDF", SAVE_AS),
    (b"{\\rtf", "a rich-text document", SAVE_AS),
    (b"<!doctype html", "a web page", "download the raw list instead"),
    (b"<html", "a web page", "download the raw list instead"),
    (b"<?xml", "an XML document", SAVE_AS),
    (b"\xfd7zXZ", "an xz archive", UNPACK),
    (b"\x28\xb5\x2f\xfd", "a zstd archive", UNPACK),
    (b"\xff\xfe\0\0", "UTF-32", SAVE_AS),
];

pub(super) fn open(bytes: Bytes, progress: &Progress) -> Result<Source, Problem> {
    let inner: Source = match bytes {
        Bytes::File(path) if path.is_dir() => return Err(Problem::Folder),
        Bytes::File(path) => Box::new(File::open(path)?),
        Bytes::Stream(stream) => stream,
    };
    let (mut head, mut source) = peek(Box::new(Watched { inner, progress: progress.clone() }))?;
    if head.starts_with(GZIP) {
        (head, source) = peek(Box::new(MultiGzDecoder::new(source)))?;
    }
    let starts_with = |magic: &[u8]| head.get(..magic.len()).is_some_and(|h| h.eq_ignore_ascii_case(magic));
    match FOREIGN.iter().find(|(magic, ..)| starts_with(magic)) {
        Some((_, format, remedy)) => Err(Problem::Foreign(format, remedy)),
        None => Ok(source),
    }
}

/// The first bytes of a source, and the source as if they had not been read.
fn peek(mut source: Source) -> io::Result<(Vec<u8>, Source)> {
    let mut head = Vec::new();
    source.by_ref().take(16).read_to_end(&mut head)?;
    Ok((head.clone(), Box::new(Cursor::new(head).chain(source))))
}

/// Reports its bytes as progress, and fails once the work is cancelled.
struct Watched {
    /// Dropped at its end: a terminal that is read again would wait for more typing.
    inner: Source,
    progress: Progress,
}

impl Read for Watched {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            if self.progress.is_cancelled() {
                return Err(io::Error::other("cancelled"));
            }
            match self.inner.read(buffer) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Ok(0) if !buffer.is_empty() => {
                    self.inner = Box::new(io::empty());
                    return Ok(0);
                }
                read => return read.inspect(|&bytes| self.progress.advance(bytes as u64)),
            }
        }
    }
}
