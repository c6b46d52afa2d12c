//! Typed access to TOML values, with the place of each kept for errors.

use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};
use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::code::Code;
use crate::game::mistake::{Checked, Mistake};
use crate::message::Message;
use crate::model::Extent;
use crate::number::Decimal;
use crate::sorting::Arrange;

/// A value in the game file.
pub(super) type Item<'a> = Spanned<DeValue<'a>>;

/// `wanted` is the key of a noun.
pub(super) fn expected(item: &Item, wanted: &str) -> Mistake {
    let found = match item.get_ref() {
        DeValue::String(_) => "noun-text",
        DeValue::Integer(_) => "noun-whole-number",
        DeValue::Float(_) => "noun-decimal",
        DeValue::Boolean(_) => "noun-truth",
        DeValue::Datetime(_) => "noun-date",
        DeValue::Array(items) if items.is_empty() => "noun-empty-list",
        DeValue::Array(_) => "noun-list",
        DeValue::Table(_) => "noun-table",
    };
    Mistake::new(&item.span(), "error-wrong-value")
        .with("wanted", Message::new(wanted))
        .with("found", Message::new(found))
}

pub(super) fn text<'a>(item: &'a Item) -> Checked<&'a str> {
    item.get_ref().as_str().ok_or_else(|| expected(item, "noun-quoted-text"))
}

pub(super) fn integer(item: &Item) -> Checked<i64> {
    let digits = item.get_ref().as_integer().ok_or_else(|| expected(item, "noun-whole-number"))?;
    i64::from_str_radix(digits.as_str(), digits.radix())
        .map_err(|_| Mistake::new(&item.span(), "error-number-too-long"))
}

/// The digits as they are written: a float would not hold 0.1 exactly.
pub(super) fn number(item: &Item) -> Checked<Decimal> {
    match item.get_ref() {
        DeValue::Float(float) => {
            Decimal::from_toml(float.as_str()).map_err(|error| Mistake::of(&item.span(), error))
        }
        DeValue::Integer(_) => integer(item).map(Decimal::from),
        _ => Err(expected(item, "noun-number")),
    }
}

/// A number, or a fraction in quotes.
pub(super) fn fraction(item: &Item) -> Checked<Decimal> {
    match item.get_ref().as_str().filter(|text| text.contains('/')) {
        Some(text) => text.parse().map_err(|error| Mistake::of(&item.span(), error)),
        None => number(item),
    }
}

/// An expression in quotes, or a bare number or truth. `file` is the text that holds it.
pub(super) fn code(item: &Item, file: &str) -> Checked<Code> {
    let expression = match item.get_ref() {
        DeValue::String(expression) => expression.to_string(),
        DeValue::Integer(_) | DeValue::Float(_) => number(item)?.to_string(),
        DeValue::Boolean(truth) => truth.to_string(),
        _ => return Err(expected(item, "noun-expression")),
    };
    let start = file[item.span()].find(&expression).map(|offset| item.span().start + offset);
    Ok(Code::new(expression, item.span(), start))
}

/// A list of TOML, as the expression that it also is.
pub(super) fn list_code(item: &Item, file: &str) -> Checked<Code> {
    let (bytes, mut text) = (item.span(), file[item.span()].to_owned());
    // An expression would not take `2.000` or `1e3` for a number.
    let floats = item.get_ref().as_array().into_iter().flatten().filter(|item| item.get_ref().is_float());
    for float in floats.rev() {
        text.replace_range(
            float.span().start - bytes.start..float.span().end - bytes.start,
            &number(float)?.to_string(),
        );
    }
    let start = (text == file[item.span()]).then_some(bytes.start);
    Ok(Code::new(text, bytes, start))
}

/// Joins accents to their letters in every key and text. Escapes such as `\u0301` hide them from
/// the same treatment of the whole file.
pub(super) fn compose_accents(table: &mut DeTable) {
    fn in_text(text: &mut DeString) {
        if !is_nfc(text) {
            *text = text.nfc().collect();
        }
    }
    fn in_value(value: &mut DeValue) {
        match value {
            DeValue::String(text) => in_text(text),
            DeValue::Array(items) => items.iter_mut().for_each(|item| in_value(item.get_mut())),
            DeValue::Table(table) => compose_accents(table),
            _ => {}
        }
    }
    for (mut key, mut value) in std::mem::take(table) {
        in_text(key.get_mut());
        in_value(value.get_mut());
        table.insert(key, value);
    }
}

/// The entries of a table in the order of the file, each with the place of its key.
pub(super) fn entries<'a>(item: &'a Item<'a>, wanted: &str) -> Checked<Vec<(&'a str, Extent, &'a Item<'a>)>> {
    let entries = table(item, wanted)?.iter().map(|(key, value)| (key.get_ref().as_ref(), key.span(), value));
    let mut entries: Vec<_> = entries.collect();
    entries.arrange_by_key(|(_, bytes, _)| bytes.start);
    Ok(entries)
}

/// A list with something in it.
pub(super) fn list<'a>(item: &'a Item<'a>, wanted: &str) -> Checked<&'a [Item<'a>]> {
    let items = item.get_ref().as_array().filter(|items| !items.is_empty());
    items.map(|items| &items[..]).ok_or_else(|| expected(item, wanted))
}

pub(super) fn table<'a>(item: &'a Item<'a>, wanted: &str) -> Checked<&'a DeTable<'a>> {
    item.get_ref().as_table().ok_or_else(|| expected(item, wanted))
}

/// A value on one line, without the comments and headings that may lie within it in `file`.
pub(super) fn written(item: &Item, file: &str) -> String {
    match item.get_ref() {
        DeValue::String(text) => text.split_whitespace().collect::<Vec<_>>().join(" "),
        DeValue::Array(items) => {
            format!("[{}]", items.iter().map(|item| written(item, file)).collect::<Vec<_>>().join(", "))
        }
        DeValue::Table(_) => {
            let entries = entries(item, "noun-table").unwrap_or_default().into_iter();
            let entries = entries.map(|(key, _, item)| format!("{key} = {}", written(item, file)));
            format!("{{ {} }}", entries.collect::<Vec<_>>().join(", "))
        }
        _ => file[item.span()].to_owned(),
    }
}

/// A table whose keys are all known.
pub(super) struct Section<'a> {
    table: &'a DeTable<'a>,
    bytes: Extent,
}

impl<'a> Section<'a> {
    pub(super) fn new(table: &'a DeTable<'a>, bytes: Extent, keys: &[&str]) -> Checked<Self> {
        match table.keys().find(|key| !keys.contains(&key.get_ref().as_ref())) {
            Some(key) => Err(Mistake::unknown(&key.span(), "error-unknown-key", key.get_ref(), keys)),
            None => Ok(Self { table, bytes }),
        }
    }

    pub(super) fn get(&self, key: &str) -> Option<&'a Item<'a>> {
        self.table.get(key)
    }

    pub(super) fn text(&self, key: &str) -> Checked<Option<String>> {
        self.get(key).map(|item| text(item).map(str::to_owned)).transpose()
    }

    pub(super) fn code(&self, key: &str, file: &str) -> Checked<Option<Code>> {
        self.get(key).map(|item| code(item, file)).transpose()
    }

    /// The keys other than `name`, as they are written in `file`.
    pub(super) fn written(&self, file: &str) -> String {
        let mut entries: Vec<_> = self.table.iter().filter(|(key, _)| key.get_ref() != "name").collect();
        entries.arrange_by_key(|(key, _)| key.span().start);
        let entries =
            entries.iter().map(|(key, item)| format!("{} = {}", key.get_ref(), written(item, file)));
        entries.collect::<Vec<_>>().join(", ")
    }

    /// A value that must be there. `example` shows how to write it.
    pub(super) fn require(&self, key: &str, example: &str) -> Checked<&'a Item<'a>> {
        let missing = || {
            Mistake::new(&self.bytes, "error-key-not-given").quoting("key", key).quoting("example", example)
        };
        self.get(key).ok_or_else(missing)
    }
}
