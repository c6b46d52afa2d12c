//! Parses JSON a stretch at a time, and forgives what people leave around it.

use std::io::Read;

use json_event_parser::JsonEvent::{self, EndArray, EndObject, ObjectKey, StartArray, StartObject};
use json_event_parser::LowLevelJsonParser;

use crate::Diagnostic;
use crate::input::{count_lines, unreadable};

const READ_BYTES: usize = 32 << 10;
const MAX_DEPTH: usize = 128;

/// Parses one value after another, a stretch of the text at a time.
#[derive(Default)]
pub(super) struct JsonParser {
    json: LowLevelJsonParser,
    /// For each array that is open, its items so far, and `None` for each object.
    open: Vec<Option<usize>>,
    key: String,
    unread: Vec<u8>,
    /// Of the start of `unread`.
    line: u64,
}

impl JsonParser {
    pub(super) fn starting_on(line: u64) -> Self {
        Self { line, ..Self::default() }
    }

    /// Gives `take` the values and the ends of the next stretch, each with its depth and its key or position.
    /// Returns `false` at the end of the text.
    pub(super) fn read(
        &mut self,
        text: &mut impl Read,
        mut take: impl FnMut(JsonEvent, usize, &str) -> Result<(), Diagnostic>,
    ) -> Result<bool, Diagnostic> {
        let mut stretch = text.take(READ_BYTES.max(self.unread.len()) as u64);
        let has_more = stretch.read_to_end(&mut self.unread).map_err(unreadable)? > 0;
        let mut at = 0;
        let mut parse = || loop {
            if self.open.is_empty() {
                // A program's `;` or Markdown's fence may follow a value.
                at += self.unread[at..].iter().take_while(|byte| b" \t\n,;`".contains(byte)).count();
                self.json = LowLevelJsonParser::new().with_max_stack_size(MAX_DEPTH);
            }
            let is_ending = !has_more && (!self.open.is_empty() || at < self.unread.len());
            let parsed = self.json.parse_next(&self.unread[at..], is_ending);
            at += parsed.consumed_bytes;
            match parsed.event {
                None => return Ok(has_more),
                Some(Err(error)) if error.message().starts_with("Trailing commas") => {}
                Some(Err(_)) if is_ending => return Err(Diagnostic::new("error-truncated")),
                Some(Err(error)) => {
                    let cause = error.message().to_lowercase();
                    return Err(Diagnostic::new("error-invalid-json").with("cause", cause));
                }
                Some(Ok(ObjectKey(key))) => (*key).clone_into(&mut self.key),
                Some(Ok(end @ (EndArray | EndObject))) => {
                    self.open.pop();
                    take(end, self.open.len(), "")?;
                }
                Some(Ok(value)) => {
                    let (mut digits, mut key, depth) = (itoa::Buffer::new(), &*self.key, self.open.len());
                    if let Some(Some(items)) = self.open.last_mut() {
                        *items += 1;
                        key = digits.format(*items);
                    }
                    if matches!(value, StartArray | StartObject) {
                        self.open.push((value == StartArray).then_some(0));
                    }
                    take(value, depth, key)?;
                }
            }
        };
        let outcome = parse();
        self.line += count_lines(self.unread.drain(..at).as_slice());
        outcome.map_err(|error: Diagnostic| error.on_line(self.line))
    }
}
