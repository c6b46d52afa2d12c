//! Opens a list and hands it out in chunks, which threads can take one by one.

use std::io::{self, BufRead, BufReader, Read};
use std::sync::Arc;

use super::chunk::MAX_LINE_BYTES;
use super::json::{self, JsonWords};
use super::lines::Lines;
use super::{Account, Chunk, Layout, Origin, Reading, Skip, WordList, detect, source};
use crate::Progress;
use crate::words::error::{Error, Problem};
use crate::words::text::{Decoded, LineFeeds, Verdict, count_lines};

/// The sample grows by steps until it has enough entries, which comments may put off.
const SAMPLE_STEP_BYTES: u64 = 64 << 10;
const MAX_SAMPLE_BYTES: usize = 1 << 20;

/// The part of reading that goes in order.
pub(crate) struct Reader {
    feed: Feed,
    /// The lines that never reach a chunk.
    pub(super) account: Account,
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
        let (skipped, mut head) = skip_lines(&mut text, origin.settings.skip_lines.unwrap_or(0))
            .and_then(|skipped| Ok((skipped, read_head(&mut text)?)))
            .map_err(|error| origin.error(None, error.into()))?;

        let mut account = Account::default();
        account.skip_many(Skip::Asked, skipped);
        let feed = if let Some(start) = json::find(&origin.name, &head) {
            account.skip_many(Skip::Comment, count_lines(head.drain(..start).as_slice()));
            let column = origin.settings.column.as_deref();
            let words = JsonWords::start(head, Box::new(text), column, account.skipped());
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

    /// The record of the whole list, given the accounts of those who took its chunks.
    pub(crate) fn close(&self, origin: &Origin, shares: &[Account]) -> Result<Reading, Error> {
        let mut account = self.account.clone();
        shares.iter().for_each(|share| account.add(share));
        let mut reading = origin.reading(account)?;
        if matches!(self.feed, Feed::Lines(Lines { ends_with_total: true, .. })) {
            reading.layout += ", whose last row, `Total`, counts as a word";
        }
        Ok(reading)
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
