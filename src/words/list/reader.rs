//! Cuts a list into chunks of whole lines, which threads can take one by one.

use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::sync::{Arc, OnceLock};

use super::detect::{self, Sample};
use super::json::{self, JsonWords};
use super::source::{self, Source};
use super::{Account, Layout, Reading, Settings, Skip, WordList};
use crate::Progress;
use crate::words::error::{Cause, Error, Problem};
use crate::words::text::{Decoded, LineFeeds, Verdict, as_text, count_lines, join_quoted_lines};

const MAX_LINE_BYTES: usize = 64 << 10;
/// Small enough to stay in a core's cache from the read to the last look at it.
const CHUNK_BYTES: usize = 128 << 10;
/// The sample grows by steps until it has enough entries, which comments may put off.
const SAMPLE_STEP_BYTES: u64 = 64 << 10;
const MAX_SAMPLE_BYTES: usize = 1 << 20;

/// Whole lines of a list, each ended by LF, and not yet known to be text.
#[derive(Debug, Default)]
pub(crate) struct Chunk {
    /// Longer than `length`, so that it need not be cleared for each read.
    buffer: Vec<u8>,
    length: usize,
    first_line: u64,
}

/// What all the chunks of a list share.
#[derive(Debug)]
pub(crate) struct Origin {
    name: String,
    settings: Settings,
    encoding: Arc<OnceLock<Verdict>>,
    pub(crate) layout: Layout,
    description: String,
}

impl Origin {
    fn error(&self, line: Option<u64>, problem: Problem) -> Error {
        Cause::List { file: self.name.clone(), line, problem }.into()
    }

    /// The chunk as text. This is the part of reading that runs in parallel.
    pub(crate) fn text<'a>(&self, chunk: &'a Chunk) -> Result<&'a str, Error> {
        self.check(&chunk.buffer[..chunk.length], chunk.first_line)
    }

    fn check<'a>(&self, bytes: &'a [u8], first_line: u64) -> Result<&'a str, Error> {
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
    pub(crate) fn reading(&self, account: Account) -> Result<Reading, Error> {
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

/// The part of reading that goes in order.
pub(crate) struct Reader {
    feed: Feed,
    /// The lines that never reach a chunk.
    pub(crate) account: Account,
}

enum Feed {
    Lines(Lines),
    Json(JsonWords),
}

impl Reader {
    /// Reads a sample and settles the layout. `may_guess` allows Windows-1252 without being told.
    pub(crate) fn open(
        list: WordList,
        may_guess: bool,
        progress: &Progress,
    ) -> Result<(Self, Origin), Error> {
        let WordList { name, bytes, settings } = list;
        let mut origin = Origin {
            name,
            settings,
            encoding: Arc::default(),
            layout: Layout::Extracted,
            description: String::new(),
        };
        let decoded = source::open(bytes, progress)
            .and_then(|source| Ok(Decoded::new(source, origin.settings.encoding, may_guess)?))
            .map_err(|problem| origin.error(None, problem))?;
        origin.encoding = decoded.verdict();
        let mut text = BufReader::new(LineFeeds::new(decoded));
        let (skipped, head) = skip_lines(&mut text, origin.settings.skip_lines.unwrap_or(0))
            .and_then(|skipped| Ok((skipped, read_head(&mut text)?)))
            .map_err(|error| origin.error(None, error.into()))?;

        let mut account = Account::default();
        account.skip_many(Skip::Asked, skipped);
        let feed = if json::is_json(&origin.name, &head) {
            let column = origin.settings.column.as_deref();
            let words = JsonWords::start(head, Box::new(text), column, skipped);
            let words = words.map_err(|problem| origin.error(None, problem))?;
            origin.description = words.describe();
            Feed::Json(words)
        } else {
            Feed::Lines(Lines::open(head, Box::new(text), &mut origin, &mut account)?)
        };
        Ok((Self { feed, account }, origin))
    }

    /// Fills `chunk` with the next lines. Returns `false` at the end of the list.
    pub(crate) fn next(&mut self, origin: &Origin, chunk: &mut Chunk) -> Result<bool, Error> {
        match &mut self.feed {
            Feed::Lines(lines) => lines.next(origin, chunk),
            Feed::Json(words) => {
                let Some(batch) = words.next() else { return Ok(false) };
                let batch = batch.map_err(|(line, problem)| match origin.encoding.get() {
                    Some(Verdict::Unknown) => origin.error(line, Problem::Undecodable(None)),
                    _ => origin.error(line, problem),
                })?;
                self.account.add(&batch.account);
                *chunk = Chunk { length: batch.lines.len(), buffer: batch.lines.into(), first_line: 1 };
                Ok(true)
            }
        }
    }

    /// Makes chunks small, so that a test meets many of their boundaries.
    #[cfg(test)]
    pub(crate) fn set_chunk_bytes(&mut self, bytes: usize) {
        if let Feed::Lines(lines) = &mut self.feed {
            lines.chunk_bytes = bytes;
        }
    }
}

fn skip_lines(text: &mut impl BufRead, lines: u64) -> io::Result<u64> {
    let mut skipped = 0;
    while skipped < lines && text.skip_until(b'\n')? > 0 {
        skipped += 1;
    }
    Ok(skipped)
}

/// The start of a list, up to the end of a line unless that line is over the limit.
fn read_head(text: &mut impl BufRead) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    while head.len() < MAX_SAMPLE_BYTES && !detect::is_enough(&head) {
        if text.by_ref().take(SAMPLE_STEP_BYTES).read_to_end(&mut head)? == 0 {
            break;
        }
    }
    text.take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut head)?;
    Ok(head)
}

struct Lines {
    text: Source,
    chunk_bytes: usize,
    /// The start of the row that the last chunk stopped short of.
    rest: Vec<u8>,
    next_line: u64,
}

impl Lines {
    fn open(head: Vec<u8>, text: Source, origin: &mut Origin, account: &mut Account) -> Result<Self, Error> {
        let first_line = 1 + account.skipped();
        let sample = Sample::new(origin.check(&head, first_line)?, &origin.name, &origin.settings);
        let plan = detect::plan(&sample)
            .map_err(|(at, problem)| origin.error(Some(first_line + count_lines(&head[..at])), problem))?;
        plan.account_for_preamble(&sample, account);
        let next_line = first_line + count_lines(&head[..plan.body]);
        let mut head = Cursor::new(head);
        head.set_position(plan.body as u64);
        (origin.layout, origin.description) = (plan.layout, plan.description);
        Ok(Self { text: Box::new(head.chain(text)), chunk_bytes: CHUNK_BYTES, rest: Vec::new(), next_line })
    }

    fn next(&mut self, origin: &Origin, chunk: &mut Chunk) -> Result<bool, Error> {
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
