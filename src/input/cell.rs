//! A cell and its type.
//!
//! Rows reach the threads as lines. In the line of a sheet or of JSON, a cell that is not text starts with a
//! control character for its type and has no letter, so whatever looks for words passes it by at no cost.

use std::borrow::Cow;
use std::ops::Deref;

use super::whole_number;

/// The names of errors, which a line holds by their place here. The last stands for any other.
const ERRORS: [&str; 10] =
    ["#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!", "#SPILL!", "#CALC!", "#ERROR!"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum CellKind {
    /// Which may spell a number, in any country's way.
    #[default]
    Text,
    /// With a decimal point and no other mark.
    Number,
    Boolean,
    Date,
    Error,
}

impl CellKind {
    /// The cell of this kind as it stands in a line.
    pub(crate) fn write(self, value: &str, line: &mut Vec<u8>) {
        line.extend((self != Self::Text).then_some(self as u8));
        match self {
            Self::Error => line.push(b'0' + ERRORS.iter().position(|name| *name == value).unwrap_or(9) as u8),
            Self::Date => {
                line.extend(value.bytes().map(|it| if it.is_ascii_alphabetic() { b' ' } else { it }))
            }
            _ => line.extend(value.bytes().map(|byte| byte.max(b' '))),
        }
    }
}

/// It reads as what a person sees in it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Cell<'a> {
    text: Cow<'a, str>,
    pub(crate) kind: CellKind,
}

impl<'a> Cell<'a> {
    pub(crate) const EMPTY: &'static Cell<'static> = &Cell { text: Cow::Borrowed(""), kind: CellKind::Text };

    pub(crate) fn new(text: impl Into<Cow<'a, str>>) -> Self {
        let text = text.into();
        let rest = |text: Cow<'a, str>| match text {
            Cow::Borrowed(text) => Cow::Borrowed(&text[1..]),
            Cow::Owned(text) => Cow::Owned(text[1..].to_owned()),
        };
        let is_wide = |c: char| ('！'..='～').contains(&c);
        let narrow = |c| char::from_u32(if is_wide(c) { c as u32 - 0xfee0 } else { c as u32 }).unwrap_or(c);
        let (kind, text) = match *text.as_bytes() {
            [1, ..] => (CellKind::Number, rest(text)),
            [2, value] => (CellKind::Boolean, if value == b'1' { "TRUE" } else { "FALSE" }.into()),
            [3, ..] => (CellKind::Date, rest(text)),
            [4, place @ b'0'..=b'9'] => (CellKind::Error, ERRORS[usize::from(place - b'0')].into()),
            _ if is_error(&text) => (CellKind::Error, text),
            _ if !text.is_ascii() && text.contains(is_wide) => {
                (CellKind::Text, text.chars().map(narrow).collect())
            }
            _ => (CellKind::Text, text),
        };
        Self { text, kind }
    }

    pub(crate) fn detached(&self) -> Cell<'static> {
        Cell { text: self.text.to_string().into(), kind: self.kind }
    }

    /// Whether it holds nothing, or what people and programs write for nothing.
    pub(crate) fn is_blank(&self) -> bool {
        matches!(&**self, "" | "-" | "–" | "—" | "NA" | "N/A" | "n/a" | "NaN" | "nan")
    }

    /// The count that it holds. Only text can have marks between its thousands.
    pub(crate) fn whole(&self) -> Option<u64> {
        match self.kind {
            CellKind::Text => whole_number(self),
            CellKind::Number => {
                self.parse().ok().or_else(|| whole_number(&format!("{:e}", self.parse::<f64>().ok()?)))
            }
            _ => None,
        }
    }
}

impl Deref for Cell<'_> {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

impl AsRef<str> for Cell<'_> {
    fn as_ref(&self) -> &str {
        self
    }
}

/// Whether it is a spreadsheet's error in any language, such as `#SPILL!`, `#¿NOMBRE?`, `#N/D` or `Err:502`.
pub(crate) fn is_error(text: &str) -> bool {
    let Some(name) = text.strip_prefix('#') else {
        return text.strip_prefix("Err:").is_some_and(|code| code.parse::<u16>().is_ok());
    };
    let is_shouted = !name.contains(|c: char| c.is_lowercase() || c == ' ');
    is_shouted
        && (name.ends_with(['!', '?']) || name.starts_with("N/") || ["NV", "GETTING_DATA"].contains(&name))
}
