//! Typed access to TOML values, with the place of each kept for errors.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::error::{Mistake, Span};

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

/// A list with something in it.
pub(super) fn list<'a>(item: &'a Item<'a>, wanted: &str) -> Result<&'a [Item<'a>], Mistake> {
    let items = item.get_ref().as_array().filter(|items| !items.is_empty());
    items.map(|items| &items[..]).ok_or_else(|| expected(item, wanted))
}

pub(super) fn table<'a>(item: &'a Item<'a>, wanted: &str) -> Result<&'a DeTable<'a>, Mistake> {
    item.get_ref().as_table().ok_or_else(|| expected(item, wanted))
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

    /// A value that must be there. `example` shows how to write it.
    pub(super) fn require(&self, key: &str, example: &str) -> Result<&'a Item<'a>, Mistake> {
        self.get(key).ok_or_else(|| {
            Mistake::new(&self.span, format!("`{key}` is missing")).help(format!("add {example}"))
        })
    }
}
