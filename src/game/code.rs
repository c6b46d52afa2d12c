//! The text of an expression, and the names that it can spell.

use crate::model::mistake::{Mistake, Span, brief};

pub(super) const KEYWORDS: [&str; 6] = ["and", "or", "not", "in", "true", "false"];

/// An expression, and where it stands in the game's sources.
pub(super) struct Code {
    pub(super) raw: String,
    /// The TOML value, quotes included.
    span: Span,
    /// Where `raw` starts, unless TOML escapes make it differ from what is written.
    start: Option<usize>,
}

impl Code {
    pub(super) fn new(raw: String, span: Span, start: Option<usize>) -> Self {
        Self { raw, span, start }
    }

    /// A source that is nothing but an expression.
    pub(super) fn alone(text: &str, start: usize) -> Self {
        Self::new(text.to_owned(), start..start + text.len(), Some(start))
    }

    pub(super) fn text(&self) -> &str {
        self.raw.trim()
    }

    pub(super) fn whole(&self) -> Span {
        self.span.clone()
    }

    /// The place of these bytes of `raw`.
    pub(super) fn locate(&self, from: usize, to: usize) -> Span {
        self.start.map_or_else(|| self.whole(), |start| start + from..start + to)
    }
}

pub(super) fn in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// The letters, digits and underscores that `text` starts with.
pub(super) fn first_word(text: &str) -> &str {
    &text[..text.find(|c| !in_word(c)).unwrap_or(text.len())]
}

/// Refuses a name that no expression could spell.
pub(super) fn check_name(name: &str, span: &Span) -> Result<(), Mistake> {
    let spellable = name.starts_with(|c: char| !c.is_ascii_digit()) && name.chars().all(in_word);
    if spellable && !KEYWORDS.contains(&name) {
        return Ok(());
    }
    Err(Mistake::new(span, format!("`{}` cannot be used as a name in rules", brief(name)))
        .help(format!("use letters, digits and _, start with a letter, and avoid {}", KEYWORDS.join(", "))))
}
