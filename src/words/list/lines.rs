//! Cuts a list of lines into chunks of whole rows.

use std::io::{self, Cursor, Read};

use super::chunk::MAX_LINE_BYTES;
use super::detect::{self, Sample};
use super::source::Source;
use super::{Account, Chunk, Layout, Origin};
use crate::words::error::{Error, Problem};
use crate::words::text::{count_lines, join_quoted_lines};

/// Small enough to stay in a core's cache from the read to the last look at it.
const CHUNK_BYTES: usize = 128 << 10;

pub(super) struct Lines {
    text: Source,
    pub(super) chunk_bytes: usize,
    /// The start of the row that the last chunk stopped short of.
    rest: Vec<u8>,
    next_line: u64,
    /// Whether the last row so far may be a spreadsheet's row of sums.
    pub(super) ends_with_total: bool,
}

impl Lines {
    pub(super) fn open(
        head: Vec<u8>,
        text: Source,
        origin: &mut Origin,
        account: &mut Account,
    ) -> Result<Self, Error> {
        let first_line = 1 + account.skipped();
        let sample = Sample::new(origin.check(&head, first_line)?, &origin.name, &origin.settings);
        let plan = detect::plan(&sample)
            .map_err(|(at, problem)| origin.error(Some(first_line + count_lines(&head[..at])), problem))?;
        plan.account_for_preamble(&sample, account);
        let next_line = first_line + count_lines(&head[..plan.body]);
        let mut head = Cursor::new(head);
        head.set_position(plan.body as u64);
        (origin.layout, origin.description) = (plan.layout, plan.description);
        Ok(Self {
            text: Box::new(head.chain(text)),
            chunk_bytes: CHUNK_BYTES,
            rest: Vec::new(),
            next_line,
            ends_with_total: false,
        })
    }

    pub(super) fn next(&mut self, origin: &Origin, chunk: &mut Chunk) -> Result<bool, Error> {
        chunk.first_line = self.next_line;
        loop {
            let (filled, ended) = self.fill(&mut chunk.buffer).map_err(|(filled, error)| {
                origin.error(Some(self.next_line + count_lines(&chunk.buffer[..filled])), error.into())
            })?;
            let bytes = &mut chunk.buffer[..filled];
            let lines = memchr::memrchr(b'\n', bytes).map_or(0, |end| end + 1);
            chunk.length =
                origin.layout.delimiter().map_or(lines, |at| join_quoted_lines(&mut bytes[..lines], at));
            self.rest.clear();
            self.rest.extend(&bytes[chunk.length..]);
            if chunk.length > 0 || filled == 0 {
                self.next_line += count_lines(&bytes[..chunk.length]);
                self.ends_with_total =
                    ends_with_total(&bytes[..chunk.length], &origin.layout).unwrap_or(self.ends_with_total);
                return Ok(filled > 0);
            }
            if ended || filled > MAX_LINE_BYTES {
                origin.check(bytes, self.next_line)?;
                return Err(origin.error(Some(self.next_line), Problem::OpenQuote));
            }
        }
    }

    /// Puts the rest of the last chunk and then new bytes in `buffer`. Returns how many there are, also
    /// with an error, and whether the text ended.
    fn fill(&mut self, buffer: &mut Vec<u8>) -> Result<(usize, bool), (usize, io::Error)> {
        let (mut filled, wanted) = (self.rest.len(), self.rest.len() + self.chunk_bytes);
        buffer.resize(buffer.len().max(wanted), 0);
        buffer[..filled].copy_from_slice(&self.rest);
        while filled < wanted {
            match self.text.read(&mut buffer[filled..wanted]).map_err(|error| (filled, error))? {
                0 if buffer[..filled].last().is_none_or(|&last| last == b'\n') => return Ok((filled, true)),
                0 => {
                    buffer[filled] = b'\n';
                    return Ok((filled + 1, true));
                }
                read => filled += read,
            }
        }
        Ok((filled, false))
    }
}

/// `None` if no line has an entry, or if lines hold nothing but their entries.
fn ends_with_total(lines: &[u8], layout: &Layout) -> Option<bool> {
    let last_first = (!layout.is_bare()).then(|| lines.rsplit(|&byte| byte == b'\n'))?;
    let last = last_first
        .filter_map(|line| str::from_utf8(line).ok())
        .find_map(|line| layout.entry(line, &mut Account::default()));
    last.map(|entry| matches!(&*entry, "Total" | "TOTAL"))
}
