//! Typed access to TOML values, with the place of each kept for errors.

use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};
use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::game::code::Code;
use crate::model::mistake::{Mistake, Span};
use crate::number::Decimal;

/// A value in the game file.
pub(super) type Item<'a> = Spanned<DeValue<'a>>;

pub(super) fn expected(item: &Item, wanted: &str) -> Mistake {
    let found = match item.get_ref() {
        DeValue::String(_) => "text",
        DeValue::Integer(_) => "a whole number",
        DeValue::Float(_) => "a decimal number",
        DeValue::Boolean(_) => "true or false",
        DeValue::Datetime(_) => "a date",
        DeValue::Array(items) if items.is_empty() => "an empty list",
        DeValue::Array(_) => "a list",
        DeValue::Table(_) => "a table",
    };
    Mistake::new(&item.span(), format!("expected {wanted}, found {found}"))
}

pub(super) fn text<'a>(item: &'a Item) -> Result<&'a str, Mistake> {
    item.get_ref().as_str().ok_or_else(|| expected(item, "text in quotes"))
}

pub(super) fn integer(item: &Item) -> Result<i64, Mistake> {
    let digits = item.get_ref().as_integer().ok_or_else(|| expected(item, "a whole number"))?;
    i64::from_str_radix(digits.as_str(), digits.radix())
        .map_err(|_| Mistake::new(&item.span(), "this number does not fit in 64 bits"))
}

/// The digits as they are written: a float would not hold 0.1 exactly.
pub(super) fn number(item: &Item) -> Result<Decimal, Mistake> {
    match item.get_ref() {
        DeValue::Float(float) => {
            float.as_str().parse().map_err(|error| Mistake::new(&item.span(), format!("{error}")))
        }
        DeValue::Integer(_) => integer(item).map(Decimal::from),
        _ => Err(expected(item, "a number")),
    }
}

/// An expression in quotes, or a bare number or truth. `file` is the text that holds it.
pub(super) fn code(item: &Item, file: &str) -> Result<Code, Mistake> {
    let expression = match item.get_ref() {
        DeValue::String(expression) => expression.to_string(),
        DeValue::Integer(_) | DeValue::Float(_) => number(item)?.to_string(),
        DeValue::Boolean(truth) => truth.to_string(),
        _ => return Err(expected(item, "a number or an expression in quotes")),
    };
    let start = file[item.span()].find(&expression).map(|offset| item.span().start + offset);
    Ok(Code::new(expression, item.span(), start))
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
pub(super) fn entries<'a>(
    item: &'a Item<'a>,
    wanted: &str,
) -> Result<Vec<(&'a str, Span, &'a Item<'a>)>, Mistake> {
    let entries = table(item, wanted)?.iter().map(|(key, value)| (key.get_ref().as_ref(), key.span(), value));
    let mut entries: Vec<_> = entries.collect();
    entries.sort_by_key(|(_, span, _)| span.start);
    Ok(entries)
}

/// A list with something in it.
pub(super) fn list<'a>(item: &'a Item<'a>, wanted: &str) -> Result<&'a [Item<'a>], Mistake> {
    let items = item.get_ref().as_array().filter(|items| !items.is_empty());
    items.map(|items| &items[..]).ok_or_else(|| expected(item, wanted))
}

pub(super) fn table<'a>(item: &'a Item<'a>, wanted: &str) -> Result<&'a DeTable<'a>, Mistake> {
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
            let entries = entries(item, "").unwrap_or_default().into_iter();
            let entries = entries.map(|(key, _, item)| format!("{key} = {}", written(item, file)));
            format!("{{ {} }}", entries.collect::<Vec<_>>().join(", "))
        }
        _ => file[item.span()].to_owned(),
    }
}

/// A table whose keys are all known.
pub(super) struct Section<'a> {
    table: &'a DeTable<'a>,
    span: Span,
}

impl<'a> Section<'a> {
    pub(super) fn new(table: &'a DeTable<'a>, span: Span, keys: &[&str]) -> Result<Self, Mistake> {
        match table.keys().find(|key| !keys.contains(&key.get_ref().as_ref())) {
            Some(key) => Err(Mistake::unknown(&key.span(), "key", key.get_ref(), keys.iter().copied())),
            None => Ok(Self { table, span }),
        }
    }

    pub(super) fn get(&self, key: &str) -> Option<&'a Item<'a>> {
        self.table.get(key)
    }

    pub(super) fn text(&self, key: &str) -> Result<Option<String>, Mistake> {
        self.get(key).map(|item| text(item).map(str::to_owned)).transpose()
    }

    pub(super) fn code(&self, key: &str, file: &str) -> Result<Option<Code>, Mistake> {
        self.get(key).map(|item| code(item, file)).transpose()
    }

    /// The keys other than `name`, as they are written in `file`.
    pub(super) fn written(&self, file: &str) -> String {
        let mut entries: Vec<_> = self.table.iter().filter(|(key, _)| key.get_ref() != "name").collect();
        entries.sort_by_key(|(key, _)| key.span().start);
        let entries =
            entries.iter().map(|(key, item)| format!("{} = {}", key.get_ref(), written(item, file)));
        entries.collect::<Vec<_>>().join(", ")
    }

    /// A value that must be there. `example` shows how to write it.
    pub(super) fn require(&self, key: &str, example: &str) -> Result<&'a Item<'a>, Mistake> {
        self.get(key).ok_or_else(|| {
            Mistake::new(&self.span, format!("`{key}` is missing")).help(format!("add {example}"))
        })
    }
}
