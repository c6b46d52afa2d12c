//! Pieces of a list, and the checks that make them text.

use std::sync::{Arc, OnceLock};

use super::{Account, Layout, Reading, Settings};
use crate::words::error::{Cause, Error, Problem};
use crate::words::text::{Verdict, as_text, count_lines};

pub(super) const MAX_LINE_BYTES: usize = 64 << 10;

/// Whole lines of a list, each ended by LF, and not yet known to be text.
#[derive(Debug, Default)]
pub(crate) struct Chunk {
    /// Longer than `length`, so that it need not be cleared for each read.
    pub(super) buffer: Vec<u8>,
    pub(super) length: usize,
    pub(super) first_line: u64,
}

/// What all the chunks of a list share.
#[derive(Debug)]
pub(crate) struct Origin {
    pub(super) name: String,
    pub(super) settings: Settings,
    pub(super) encoding: Arc<OnceLock<Verdict>>,
    pub(crate) layout: Layout,
    pub(super) description: String,
}

impl Origin {
    pub(super) fn error(&self, line: Option<u64>, problem: Problem) -> Error {
        Cause::List { file: self.name.clone(), line, problem }.into()
    }

    /// The chunk as text. This is the part of reading that runs in parallel.
    pub(crate) fn text<'a>(&self, chunk: &'a Chunk) -> Result<&'a str, Error> {
        self.check(&chunk.buffer[..chunk.length], chunk.first_line)
    }

    pub(super) fn check<'a>(&self, bytes: &'a [u8], first_line: u64) -> Result<&'a str, Error> {
        let (at, problem) = match (as_text(bytes), find_long_line(bytes)) {
            (Ok(text), None) => return Ok(text),
            (Err(at), _) if bytes[at..].iter().take(1024).any(|&byte| byte == 0) => (at, Problem::Binary),
            (Err(at), long) if long.is_none_or(|start| at < start) => {
                (at, Problem::Undecodable(self.encoding.get().copied()))
            }
            (_, long) => (long.unwrap_or(0), Problem::LongLine),
        };
        Err(self.error(Some(first_line + count_lines(&bytes[..at])), problem))
    }

    /// Closes the account of the list, which must have had words.
    pub(super) fn reading(&self, account: Account) -> Result<Reading, Error> {
        if !account.found_words() {
            let skipped = account.describe_skipped();
            return Err(self.error(
                None,
                if account.skipped() == 0 { Problem::Empty } else { Problem::NoWords(skipped) },
            ));
        }
        Ok(Reading {
            name: self.name.clone(),
            settings: self.settings.clone(),
            encoding: self.encoding.get().copied(),
            layout: self.description.clone(),
            account,
        })
    }
}

/// The start of the first line that is over the limit.
fn find_long_line(bytes: &[u8]) -> Option<usize> {
    let mut start = 0;
    while let Some(window) = bytes.get(start..=start + MAX_LINE_BYTES) {
        match memchr::memrchr(b'\n', window) {
            Some(end) => start += end + 1,
            None => return Some(start),
        }
    }
    None
}
