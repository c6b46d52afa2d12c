//! Word lists in JSON and JSON Lines, read in constant memory. A sample shows the path to the words.

mod path;
mod walk;

use std::io::{self, Read};

use json_event_parser::JsonEvent::{self, EndArray, EndObject, ObjectKey, StartArray, StartObject};
use json_event_parser::LowLevelJsonParser;

pub(super) use self::path::Step;
pub(super) use self::walk::lines;
use super::Form;
use super::detect::{Plan, Sample};
use crate::input::{Fault, Remedy, Split, count_lines, excerpt, is_comment};
use crate::report::Message;
use crate::words::error::Problem;

const READ_BYTES: usize = 32 << 10;
const MAX_DEPTH: usize = 128;

/// If the list is JSON, the plan for the lines that [`lines`] makes of it.
pub(super) fn plan(sample: &Sample) -> Result<Option<Plan>, Fault> {
    let body = sample.text.split_inclusive('\n').take_while(|line| is_comment(line)).map(str::len).sum();
    let mut marks = sample.text[body..].bytes().filter(|byte| !byte.is_ascii_whitespace());
    let is_named = sample.file.extension.contains("json");
    let is_json = match marks.next().zip(marks.next()).unwrap_or_default() {
        (b'[', b'"' | b'[' | b'{' | b']') | (b'{', b'"' | b'}') => true,
        (b'[' | b'{', second) => is_named && second != b'\'',
        (b'"', _) => is_named || (sample.text.contains("\\u") && !sample.text.contains(',')),
        _ => false,
    };
    if !is_json || sample.settings.delimiter.is_some() {
        return Ok(None);
    }
    let (path, counts) = path::choose(&sample.text[body..], sample.settings.column.as_deref())?;
    let (found, split) = (path::describe(&path), Split { delimiter: b'\t', has_quotes: false });
    let mut plan = Plan::new(Form::Extracted, Message::new("layout-json").with("path", found.as_str()), &[]);
    match (&sample.settings.weight, path.last()) {
        (None, _) => plan.remedies.extend(counts.map(Remedy::Weight)),
        (Some(name), None | Some(Step::Each)) => Err(Fault::new(Problem::NoColumn(excerpt(name), found)))?,
        (Some(_), _) => (plan.form, plan.weight) = (Form::Column { split, index: 1, header: None }, Some(0)),
    }
    let column = path.last().and_then(Step::field).unwrap_or("values").to_owned();
    Ok(Some(Plan { body, column: Some(column), json: Some(path), ..plan }))
}

/// Parses one value after another, a stretch of the text at a time.
#[derive(Default)]
struct Parser {
    json: LowLevelJsonParser,
    /// For each array that is open, its items so far, and `None` for each object.
    open: Vec<Option<usize>>,
    key: String,
    unread: Vec<u8>,
    /// Of the start of `unread`.
    line: u64,
}

impl Parser {
    /// Gives `take` the values and the ends of the next stretch, each with its depth and its key or position.
    /// Returns `false` at the end of the text.
    fn read(
        &mut self,
        text: &mut impl Read,
        mut take: impl FnMut(JsonEvent, usize, &str) -> Result<(), Fault>,
    ) -> Result<bool, Fault> {
        let has_more = text.take(READ_BYTES.max(self.unread.len()) as u64).read_to_end(&mut self.unread)? > 0;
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
                Some(Err(_)) if is_ending => return Err(io::Error::from(io::ErrorKind::UnexpectedEof).into()),
                Some(Err(error)) => return Err(Fault::new(Problem::Json(error.message().to_lowercase()))),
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
        outcome.map_err(|fault: Fault| fault.at(self.line))
    }
}
