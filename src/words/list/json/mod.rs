//! Word lists in JSON, and in JSON Lines, read in constant memory.
//!
//! A sample shows the path to the words. A thread then walks the whole text along that path and sends
//! the words on as lines, since the parser cannot be paused.

mod path;
mod sample;
mod walk;

use std::io::{BufReader, Cursor, Read};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use serde_json::error::Category;

use self::path::Step;
use super::source::Source;
use super::{Account, extension};
use crate::words::error::Problem;
use crate::words::text::is_comment;

/// A problem and its line.
type Fault = (Option<u64>, Problem);

/// Consecutive words, one a line, and the values between them that were not words.
#[derive(Default)]
pub(super) struct Batch {
    pub(super) lines: String,
    pub(super) account: Account,
}

/// Where the JSON starts, after any comments, if the list is JSON.
pub(super) fn find(name: &str, head: &[u8]) -> Option<usize> {
    let lines = head.split_inclusive(|&byte| byte == b'\n');
    let start = lines.take_while(|line| str::from_utf8(line).is_ok_and(is_comment)).map(<[u8]>::len).sum();
    is_json(name, &head[start..]).then_some(start)
}

fn is_json(name: &str, head: &[u8]) -> bool {
    let mut marks = head.iter().filter(|byte| !byte.is_ascii_whitespace());
    match (marks.next(), marks.next()) {
        (Some(b'['), Some(b'"' | b'[' | b'{' | b']')) | (Some(b'{'), Some(b'"' | b'}')) => true,
        (Some(b'[' | b'{'), _) => extension(name).starts_with("json"),
        _ => false,
    }
}

pub(super) struct JsonWords {
    path: Vec<Step>,
    batches: Receiver<Result<Batch, Fault>>,
}

impl JsonWords {
    /// Starts on the text that is `head` and then `rest`, and that `skipped` lines came before.
    pub(super) fn start(
        head: Vec<u8>,
        rest: Source,
        column: Option<&str>,
        skipped: u64,
    ) -> Result<Self, Problem> {
        let path = path::choose(&sample::documents(&head), column)?;
        let (sender, batches) = mpsc::sync_channel(2);
        let steps = path.clone();
        thread::Builder::new().spawn(move || {
            let text = BufReader::new(Cursor::new(head).chain(rest));
            if let Err(error) = walk::walk(text, &steps, &mut |batch| sender.send(Ok(batch)).is_ok()) {
                // If nobody listens, the work has already ended with another error.
                let _ = sender.send(Err(fault(error, skipped)));
            }
        })?;
        Ok(Self { path, batches })
    }

    /// The path as `jq` would write it.
    pub(super) fn describe(&self) -> String {
        format!("JSON, words at `{}`", path::describe(&self.path))
    }

    pub(super) fn next(&mut self) -> Option<Result<Batch, Fault>> {
        self.batches.recv().ok()
    }
}

fn fault(error: serde_json::Error, skipped: u64) -> Fault {
    let line = (error.line() > 0).then(|| error.line() as u64 + skipped);
    let message = error.to_string();
    let message = message.rsplit_once(" at line ").map_or(message.as_str(), |(message, _)| message);
    let problem = match error.classify() {
        Category::Io => std::io::Error::from(error).into(),
        Category::Eof => Problem::Truncated,
        Category::Data => Problem::JsonChoice(message.to_owned()),
        Category::Syntax if message.contains("unicode") => Problem::Json(format!(
            "{message} at column {}; if it is not UTF-8, add --encoding",
            error.column()
        )),
        Category::Syntax => Problem::Json(format!("{message} at column {}", error.column())),
    };
    (line, problem)
}
