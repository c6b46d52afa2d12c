//! A file as text, handed out in chunks of whole rows, which threads can take one by one.

use std::io::{self, BufRead, BufReader, Read};

use super::bytes::put_back;
use super::decode::Decoded;
use super::{Bytes, Country, Decoding, Input, Settings, Split, count_lines, unreadable};
use crate::{Diagnostic, Progress};

pub(crate) const MAX_LINE_BYTES: usize = 64 << 10;
/// Small enough to stay in a core's cache from the read to the last look at it. It is no whole number of pages:
/// some AMD processors copy five times slower to a place 1 to 31 bytes further into its page than the source is, and
/// with a large allocation every read would go to such a place.
const CHUNK_BYTES: usize = (128 << 10) + 64;
/// The rows that a layout is told by, and the most bytes that are searched for them.
pub(crate) const HEAD_ROWS: usize = 1000;
const MAX_HEAD_BYTES: usize = 1 << 20;

/// Where a chunk may end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cut {
    /// At a line end outside any quoted cell.
    Rows(Split),
    /// At a line end or, in a line of any length, before the last byte of one of these.
    Within(&'static [&'static str]),
}

/// Some rows of a file, not yet known to be text.
#[derive(Debug, Default)]
pub(crate) struct Chunk {
    pub(crate) bytes: Vec<u8>,
    pub(crate) first_line: u64,
    pub(crate) is_last: bool,
    has_long_lines: bool,
}

impl Chunk {
    pub(crate) fn line_at(&self, start: usize) -> u64 {
        self.first_line + count_lines(&self.bytes[..start])
    }

    /// This is the part of reading that can run in parallel.
    pub(crate) fn text(&self, decoding: &Decoding) -> Result<&str, Diagnostic> {
        let mut start = if self.has_long_lines { self.bytes.len() } else { 0 };
        while let Some(window) = self.bytes.get(start..=start + MAX_LINE_BYTES) {
            let Some(end) = memchr::memrchr(b'\n', window) else {
                decoding.check(&self.bytes[..start], self.first_line)?;
                let has_words = window[..1024].iter().any(|byte| b" ,;".contains(byte));
                let key = if has_words { "error-long-line-of-words" } else { "error-long-line" };
                return Err(Diagnostic::new(key).on_line(self.line_at(start)));
            };
            start += end + 1;
        }
        decoding.check(&self.bytes, self.first_line)
    }
}

pub(crate) struct Text {
    /// In UTF-8, with LF for line ends.
    pub(crate) source: Bytes,
    pub(crate) decoding: Decoding,
    /// The ending of the file's name, in lower case and not counting `.gz`.
    pub(crate) extension: String,
    /// The user's, and what a workbook implies. They name a sheet only if one was read.
    pub(crate) settings: Settings,
    pub(crate) next_line: u64,
    /// The start of the row that the last chunk stopped short of.
    rest: Vec<u8>,
    pub(crate) chunk_bytes: usize,
    /// Whether the last chunk must have the last several rows, and not only what happens to be left.
    pub(crate) keeps_end_whole: bool,
}

impl Text {
    pub(crate) fn open(input: Input, country: Country, progress: &Progress) -> Result<Self, Diagnostic> {
        Self::of(input.open(progress)?.only_sheet()?, country)
    }

    /// The text of a sheet, or of a file without its wrappings.
    pub(crate) fn of(Input { name, source, settings }: Input, country: Country) -> Result<Self, Diagnostic> {
        let decoded = Decoded::new(source, settings.encoding, country).map_err(unreadable)?;
        let mut source = Box::new(BufReader::new(decoded));
        let (decoding, mut next_line) = (source.get_ref().decoding.clone(), 1);
        while next_line <= settings.skip_lines.unwrap_or(0)
            && source.skip_until(b'\n').map_err(unreadable)? > 0
        {
            next_line += 1;
        }
        let name = name.to_lowercase();
        let extension = name.trim_end_matches(".gz").rsplit_once('.').map_or("", |(_, ending)| ending).into();
        let (rest, chunk_bytes, keeps_end_whole) = (Vec::new(), CHUNK_BYTES, false);
        Ok(Self { source, decoding, extension, settings, next_line, rest, chunk_bytes, keeps_end_whole })
    }

    /// The first lines, to tell the layout by. They are still to be read.
    pub(crate) fn head(&mut self) -> Result<String, Diagnostic> {
        let is_row = |line: &&[u8]| line.trim_ascii_start().first().is_some_and(|&first| first != b'#');
        let (mut head, mut size) = (Vec::new(), 0);
        let is_enough =
            |head: &[u8]| head.split(|&byte| byte == b'\n').filter(is_row).nth(HEAD_ROWS).is_some();
        while head.len() == size && size < MAX_HEAD_BYTES && !is_enough(&head) {
            size = MAX_LINE_BYTES.max(2 * size);
            let read = (&mut self.source).take((size - head.len()) as u64).read_to_end(&mut head);
            read.map_err(|error| unreadable(error).on_line(self.next_line + count_lines(&head)))?;
        }
        put_back(head.clone(), &mut self.source);
        if head.len() == size {
            let line_end = memchr::memrchr(b'\n', &head).filter(|end| head.len() - end <= MAX_LINE_BYTES);
            head.truncate(line_end.or_else(|| head.iter().rposition(u8::is_ascii)).map_or(0, |end| end + 1));
        }
        self.decoding.check(&head, self.next_line).map(String::from)
    }

    /// Passes over the start of the head.
    pub(crate) fn skip(&mut self, start: &str) -> Result<(), Diagnostic> {
        self.next_line += count_lines(start.as_bytes());
        let mut start = (&mut self.source).take(start.len() as u64);
        io::copy(&mut start, &mut io::sink()).map(drop).map_err(unreadable)
    }

    /// Fills `chunk` with the next rows. Returns `false` at the end of the text.
    pub(crate) fn next(&mut self, cut: Cut, chunk: &mut Chunk) -> Result<bool, Diagnostic> {
        (chunk.first_line, chunk.has_long_lines) = (self.next_line, matches!(cut, Cut::Within(_)));
        loop {
            let (has_ended, bytes) = (self.fill(&mut chunk.bytes)?, &mut chunk.bytes);
            let held_back = if self.keeps_end_whole && !has_ended { self.chunk_bytes / 32 } else { 0 };
            chunk.is_last = has_ended;
            let lines = memchr::memrchr(b'\n', &bytes[..bytes.len() - held_back]).map_or(0, |end| end + 1);
            let last = |mark: &&str| Some(memchr::memmem::rfind(bytes, mark.as_bytes())? + mark.len() - 1);
            let whole = match cut {
                Cut::Within(marks) if lines == 0 => marks.iter().filter_map(last).max().unwrap_or(0),
                Cut::Within(_) => lines,
                Cut::Rows(split) => split.join_quoted_lines(&mut bytes[..lines]),
            };
            self.rest = bytes[whole..].to_vec();
            if whole > 0 || bytes.is_empty() {
                bytes.truncate(whole);
                // Only quotes join lines, and a plain list is spared the search for those.
                let is_quoted = matches!(cut, Cut::Rows(Split { has_quotes: true, .. }));
                let line_ends = || memchr::memchr_iter(b'\n', bytes).count() as u64;
                self.next_line += if is_quoted { count_lines(bytes) } else { line_ends() };
                return Ok(whole > 0);
            } else if has_ended || bytes.len() > MAX_LINE_BYTES {
                chunk.has_long_lines = false;
                chunk.text(&self.decoding)?;
                return Err(Diagnostic::new("error-open-quote").on_line(self.next_line));
            }
        }
    }

    /// Puts the rest of the last chunk and then new bytes in `bytes`. Returns whether the text ended.
    fn fill(&mut self, bytes: &mut Vec<u8>) -> Result<bool, Diagnostic> {
        let mut filled = self.rest.len();
        bytes.resize(filled + self.chunk_bytes, 0);
        bytes[..filled].copy_from_slice(&self.rest);
        while filled < bytes.len() {
            let read = self.source.read(&mut bytes[filled..]).map_err(unreadable);
            let read = read.map_err(|error| error.on_line(self.next_line + count_lines(&bytes[..filled])))?;
            if read == 0 {
                bytes.truncate(filled);
                bytes.extend(bytes.last().filter(|&&last| last != b'\n').map(|_| b'\n'));
                return Ok(true);
            }
            filled += read;
        }
        Ok(false)
    }
}
