//! Cuts an expression into tokens. Dice notation has none: `notation` reads it letter by letter.

use crate::game::code::{KEYWORDS, first_word};
use crate::model::mistake::{Mistake, Span};
use crate::number::Decimal;

/// Longer ones first, so that `<=` is not read as `<`.
const SYMBOLS: [&str; 18] =
    ["==", "!=", "<=", ">=", "..", "<", ">", "+", "-", "*", "/", "%", "(", ")", "[", "]", ",", "."];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Number(i64),
    Decimal(Decimal),
    /// A name in quotes.
    Quoted(&'a str),
    /// Something declared, an attribute or a function.
    Word(&'a str),
    /// A keyword or a symbol.
    Sign(&'static str),
    End,
}

/// The token that `text` starts with, and its length. `span` places that many bytes in the file.
pub(super) fn first_token(text: &str, span: impl Fn(usize) -> Span) -> Result<(Token<'_>, usize), Mistake> {
    let Some(first) = text.chars().next() else {
        return Ok((Token::End, 0));
    };
    let word = first_word(text);
    if first.is_ascii_digit() {
        return number(text, span);
    }
    if !word.is_empty() {
        let keyword = KEYWORDS.into_iter().find(|&keyword| keyword == word);
        return Ok((keyword.map_or(Token::Word(word), Token::Sign), word.len()));
    }
    if matches!(first, '\'' | '"') {
        let unclosed = || Mistake::new(&span(1), "this quote is never closed").help("write a name as 'red'");
        let (name, _) = text[1..].split_once(first).ok_or_else(unclosed)?;
        return Ok((Token::Quoted(name), name.len() + 2));
    }
    if let Some(symbol) = SYMBOLS.into_iter().find(|symbol| text.starts_with(symbol)) {
        return Ok((Token::Sign(symbol), symbol.len()));
    }
    let help = match first {
        '=' | '≥' | '≤' => "compare with ==, <= or >=",
        '&' => "write `and`",
        '|' => "write `or`",
        '!' => "write `not`; to make dice explode, put ! right after them, as in 3d6!",
        '‘' | '’' | '“' | '”' | '`' | '´' => "use straight quotes, as in 'red'",
        '–' | '—' | '−' => "write the plain minus sign, -",
        '×' | '·' => "multiply with *",
        ';' => "separate values with commas",
        _ => "the operators are + - * / % == != < <= > >= and or not in",
    };
    Err(Mistake::new(&span(first.len_utf8()), format!("unexpected `{}`", first.escape_debug())).help(help))
}

fn number(text: &str, span: impl Fn(usize) -> Span) -> Result<(Token<'_>, usize), Mistake> {
    let word = first_word(text);
    // In `min(x, 1,000)`, the zeros would pass for a third argument.
    if word.starts_with('0') && word.len() > 1 {
        return Err(Mistake::new(&span(word.len()), "a number cannot start with 0")
            .help("write a thousand as 1000 or 1_000, and decimals with a point, as in 1.05"));
    }
    let fraction = first_word(text[word.len()..].strip_prefix('.').unwrap_or_default());
    if fraction.starts_with(|c: char| c.is_ascii_digit()) {
        let length = word.len() + 1 + fraction.len();
        let decimal =
            text[..length].parse().map_err(|error| Mistake::new(&span(length), format!("{error}")))?;
        return Ok((Token::Decimal(decimal), length));
    }
    let number = word.replace('_', "").parse().map_err(|_| {
        Mistake::new(&span(word.len()), "this is not a whole number of at most 64 bits")
            .help("write digits only, as in 1000; dice are written as in 3d6")
    })?;
    Ok((Token::Number(number), word.len()))
}
