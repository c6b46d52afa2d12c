//! Finds the way from the top of a JSON text to its words.

use json_event_parser::JsonEvent;

use super::parser::JsonParser;
use crate::Diagnostic;
use crate::input::table::Row;
use crate::input::{Cell, HEAD_ROWS, column_number, excerpt};
use crate::words::list::detect::{names_counts, no_column, unclear_part, word_column, word_columns};
use crate::words::tiles::is_letter;

/// The most keys that an error lists.
const MAX_CHOICES: usize = 8;
/// A longer array is a list, and never a row.
const MAX_COLUMNS: usize = 64;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum PathStep {
    /// Every item of an array, or every value of an object.
    Each,
    /// A key, or a position from 1.
    Field(String),
    /// A field chosen for being the only list in its object, which the walk must bear out.
    OnlyList(String),
    Keys,
}

impl PathStep {
    pub(super) fn field(&self) -> Option<&str> {
        if let Self::Field(key) | Self::OnlyList(key) = self { Some(key) } else { None }
    }
}

/// A value of the sample. Its kind is `[`, `{` or `"`, as it starts, or else `0`.
struct JsonValue {
    key: String,
    kind: char,
    text: String,
    items: Vec<JsonValue>,
}

/// The values at the top, as far as the sample goes. A real error comes up again in the walk.
fn documents(mut head: &[u8]) -> Vec<JsonValue> {
    let (mut parser, mut documents) = (JsonParser::default(), Vec::<JsonValue>::new());
    let mut add = |event: JsonEvent, depth, key: &str| {
        let (kind, text) = match event {
            JsonEvent::EndArray | JsonEvent::EndObject => return Ok(()),
            JsonEvent::StartArray => ('[', String::new()),
            JsonEvent::StartObject => ('{', String::new()),
            JsonEvent::String(text) => ('"', text.into()),
            JsonEvent::Number(text) => ('0', text.into()),
            _ => ('0', String::new()),
        };
        let parent = (0..depth).try_fold(&mut documents, |nodes, _| Some(&mut nodes.last_mut()?.items));
        let Some(nodes) = parent else { return Ok(()) };
        nodes.truncate(HEAD_ROWS);
        nodes.push(JsonValue { key: key.to_owned(), kind, text, items: Vec::new() });
        Ok(())
    };
    while let Ok(true) = parser.read(&mut head, &mut add) {}
    documents
}

/// As `jq` would write it.
pub(super) fn describe(path: &[PathStep]) -> String {
    let steps = path.iter().map(|step| match step.field().map(|key| (key, column_number(key))) {
        Some((_, Some(index))) => format!("[{index}]"),
        Some((key, None)) => format!(".{}", excerpt(key)),
        None => if *step == PathStep::Keys { " | keys" } else { "[]" }.to_owned(),
    });
    format!(".{}", steps.collect::<String>().trim_start_matches('.')).replace(". | ", "")
}

/// The path to the words, and what stands beside them that may be their counts. `column` is used at the
/// first depth that has it, but `values` holds at every depth.
pub(super) fn choose(
    head: &str,
    mut column: Option<&str>,
) -> Result<(Vec<PathStep>, Option<String>), Diagnostic> {
    let documents = documents(head.as_bytes());
    let (mut nodes, mut path) = (Vec::from_iter(&documents), Vec::new());
    let (mut counts, mut are_keyed) = (None, false);
    loop {
        let count = |&kind: &char| nodes.iter().filter(|node| node.kind == kind).count();
        let usual = ['[', '{', '"'].into_iter().max_by_key(count);
        let Some(kind) = usual.filter(|&kind| kind != '"') else { break };
        nodes.retain(|node| node.kind == kind);
        let (fields, is_one_object) = (&nodes[0].items, kind == '{' && nodes.len() == 1);
        let step = match column {
            _ if kind == '[' && !are_rows(&nodes, are_keyed, column) => PathStep::Each,
            Some(key) if fields.iter().any(|field| field.key == key) => PathStep::Field(key.to_owned()),
            _ if is_one_object => in_object(fields, column)?,
            Some("values") => PathStep::Each,
            Some("keys") if kind == '{' => PathStep::Keys,
            _ => in_rows(&nodes, column)?,
        };
        column.take_if(|column| Some(*column) == step.field().or((step == PathStep::Keys).then_some("keys")));
        let holds_counts = |field: &&JsonValue| {
            let may_count = step == PathStep::Keys
                || (step != PathStep::Each && (kind == '[' || names_counts(&field.key)));
            may_count && field.text.parse().is_ok_and(|count: u64| count > 1)
        };
        counts = fields.iter().find(holds_counts).map(|field| step.field().map_or("values", |_| &field.key));
        nodes = nodes.iter().flat_map(|node| &node.items).collect();
        nodes.retain(|node| step == PathStep::Each || step.field() == Some(&node.key));
        are_keyed = is_one_object;
        path.push(step);
    }
    match column.filter(|&column| column != "values") {
        Some(wanted) => Err(no_column(wanted, describe(&path))),
        None => Ok((path, counts.map(String::from))),
    }
}

/// Short arrays of one length are the rows of a table, though the last may have been cut. Others are lists.
fn are_rows(arrays: &[&JsonValue], are_keyed: bool, column: Option<&str>) -> bool {
    let [first, between @ .., last] = arrays else { return false };
    let width = first.items.len();
    let is_word = |item: &JsonValue| item.kind == '"' && !item.text.contains(' ');
    // Such as words by letter or by length, where each group happens to have as many.
    let are_words = arrays.iter().flat_map(|array| &array.items).all(is_word);
    let are_groups = (are_keyed || width == 1) && column.is_none() && are_words;
    let is_last_even = last.items.len() == width || (last.items.len() < width && !between.is_empty());
    let are_even = is_last_even && between.iter().all(|array| array.items.len() == width);
    are_even && width <= MAX_COLUMNS && !are_groups
}

/// The field of the words, in arrays or objects that are the rows of a table.
fn in_rows(rows: &[&JsonValue], column: Option<&str>) -> Result<PathStep, Diagnostic> {
    let keys: Vec<&str> = rows[0].items.iter().map(|field| &*field.key).take(MAX_COLUMNS).collect();
    let cell =
        |row: &JsonValue, key| Some(Cell::new(row.items.iter().find(|field| field.key == key)?.text.clone()));
    let row = |row: &&JsonValue| Row::of(0, keys.iter().map(|&key| cell(row, key).unwrap_or_default()));
    let table: Vec<_> = rows.iter().map(row).collect();
    match word_column(&keys).map_or_else(|| word_columns(&table), |index| vec![index])[..] {
        [index] if column.is_none() => Ok(PathStep::Field(keys[index].to_owned())),
        [] if rows[0].kind == '[' => Ok(PathStep::Each),
        _ => Err(unclear(&keys, &["values"])),
    }
}

/// One object is a wrapper around a list, a set of groups, or a dictionary whose keys are the words.
fn in_object(fields: &[JsonValue], column: Option<&str>) -> Result<PathStep, Diagnostic> {
    let of_kinds = |kinds: &str| Vec::from_iter(fields.iter().filter(|field| kinds.contains(field.kind)));
    let keys_of = |kinds| Vec::from_iter(of_kinds(kinds).into_iter().map(|field| field.key.as_str()));
    let [keys, nested, lists, scalars] = ["[{\"0", "[{", "[", "0"].map(keys_of);
    // A dictionary may well define `word`, so a key is a sign only among few.
    let is_small = keys.len() <= MAX_CHOICES;
    let wraps = |key: &&str| is_small && (nested.len() < keys.len() || keys.len() == 1 || lists == [*key]);
    if let Some(key) = word_column(&nested).map(|at| nested[at]).filter(wraps) {
        return Ok(PathStep::Field(key.to_owned()));
    }
    let is_label = |key: &&str| !key.contains(is_letter) || (key.chars().count() == 1 && nested == keys);
    // A dictionary may give one word a few meanings, while a wrapper's list outweighs its other fields.
    let is_meaning =
        |field: &JsonValue| field.kind == '"' || (field.kind == '[' && field.items.len() < keys.len());
    let is_record = keys.len() <= 3 && scalars != keys && word_column(&keys) == Some(0);
    Ok(match (&lists[..], &nested[..]) {
        _ if column == Some("keys") => PathStep::Keys,
        _ if column == Some("values") || (keys.iter().all(is_label) && scalars != keys) => PathStep::Each,
        ([key], _) | ([], [key]) if is_small && !fields.iter().all(is_meaning) => {
            PathStep::OnlyList((*key).into())
        }
        ([], []) if is_record => PathStep::Field(keys[0].into()),
        ([], _) => PathStep::Keys,
        _ => return Err(unclear(&keys, &["keys", "values"])),
    })
}

fn unclear(keys: &[&str], others: &[&str]) -> Diagnostic {
    unclear_part(&[&keys[..keys.len().min(MAX_CHOICES)], others].concat())
}
