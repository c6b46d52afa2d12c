//! Word lists in JSON and JSON Lines, read in constant memory. A sample shows the path to the words.

mod parser;
mod path;
mod walk;

pub(super) use self::path::PathStep;
pub(super) use self::walk::lines;
use super::Form;
use super::detect::{Sample, no_column};
use super::plan::Plan;
use crate::input::{Split, is_comment};
use crate::message::Message;
use crate::{Diagnostic, Offer};

/// If the list is JSON, the plan for the lines that [`lines`] makes of it.
pub(super) fn plan(sample: &Sample) -> Result<Option<Plan>, Diagnostic> {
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
        (None, _) => plan.offers.extend(counts.map(|counts| Offer::Set("weight", counts))),
        (Some(name), None | Some(PathStep::Each)) => return Err(no_column(name, found)),
        (Some(_), _) => (plan.form, plan.weight) = (Form::Column { split, index: 1, header: None }, Some(0)),
    }
    let column = path.last().and_then(PathStep::field).unwrap_or("values").to_owned();
    Ok(Some(Plan { body, column: Some(column), json: Some(path), ..plan }))
}
