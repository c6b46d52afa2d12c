//! Cuts an expression into tokens. Dice notation has none: `notation` reads it letter by letter.

use crate::game::definition::{KEYWORDS, first_word, in_word};
use crate::game::mistake::{Checked, Mistake};
use crate::model::Extent;
use crate::number::Decimal;

/// Longer ones first, so that `<=` is not read as `<`.
const SYMBOLS: [&str; 23] = [
    "==", "!=", "<=", ">=", "..", "//", "<", ">", "+", "-", "*", "/", "%", "^", "(", ")", "[", "]", "{", "}",
    ":", ",", ".",
];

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

/// The token that `text` starts with, and its length. `bytes` places that many bytes in the file.
pub(super) fn first_token(text: &str, bytes: impl Fn(usize) -> Extent) -> Checked<(Token<'_>, usize)> {
    let Some(first) = text.chars().next() else {
        return Ok((Token::End, 0));
    };
    let word = first_word(text);
    if first.is_ascii_digit() {
        return number(text, bytes);
    }
    if !word.is_empty() {
        let keyword = KEYWORDS.into_iter().find(|&keyword| keyword == word);
        return Ok((keyword.map_or(Token::Word(word), Token::Sign), word.len()));
    }
    if matches!(first, '\'' | '"') {
        let unclosed = || Mistake::new(&bytes(1), "error-unclosed-quote");
        let (name, _) = text[1..].split_once(first).ok_or_else(unclosed)?;
        return Ok((Token::Quoted(name), name.len() + 2));
    }
    if let Some(symbol) = SYMBOLS.into_iter().find(|symbol| text.starts_with(symbol)) {
        return Ok((Token::Sign(symbol), symbol.len()));
    }
    let (help, meant) = match first {
        '=' => ("mend-comparison-signs", Some("==")),
        '≥' => ("mend-comparison-signs", Some(">=")),
        '≤' => ("mend-comparison-signs", Some("<=")),
        '&' => ("mend-and", Some(" and ")),
        '|' => ("mend-or", Some(" or ")),
        '!' => ("mend-not", Some("not ")),
        '‘' | '’' | '“' | '”' | '`' | '´' => ("mend-straight-quotes", None),
        '–' | '—' | '−' => ("mend-minus", Some("-")),
        '×' | '·' => ("mend-times", Some("*")),
        ';' => ("mend-commas", Some(",")),
        _ => ("mend-operators", None),
    };
    let mistake = Mistake::new(&bytes(first.len_utf8()), "error-unexpected-character");
    let mistake = mistake.with("character", first.escape_debug().to_string()).advise(help);
    // `&&` and `||` are replaced whole.
    let sign = &text[..text.len() - text.trim_start_matches(first).len()];
    Err(meant.iter().fold(mistake, |mistake, meant| mistake.replacing(&bytes(sign.len()), sign, meant)))
}

fn number(text: &str, bytes: impl Fn(usize) -> Extent) -> Checked<(Token<'_>, usize)> {
    let word = first_word(text);
    // In `min(x, 1,000)`, the zeros would pass for a third argument.
    if word.starts_with('0') && word.len() > 1 {
        return Err(Mistake::new(&bytes(word.len()), "error-leading-zero"));
    }
    let fraction = first_word(text[word.len()..].strip_prefix('.').unwrap_or_default());
    let is_decimal = fraction.starts_with(|c: char| c.is_ascii_digit());
    let mut length = word.len() + if is_decimal { 1 + fraction.len() } else { 0 };
    if let Some(exponent) =
        text[length..].strip_prefix(['+', '-']).filter(|_| text[..length].ends_with(['e', 'E']))
    {
        length += 1 + first_word(exponent).len();
    }
    let token = match text[..length].parse::<Decimal>() {
        Ok(number) if is_decimal || number.denominator > 1 => Token::Decimal(number),
        Ok(number) => Token::Number(number.numerator),
        Err(error) if error.code() == "ambiguous-number" => {
            let (written, mistake) = (&text[..length], Mistake::of(&bytes(length), error));
            return Err(mistake.respelling(written, word).respelling(written, &written.replace('.', "")));
        }
        Err(error) if is_decimal => return Err(Mistake::of(&bytes(length), error)),
        Err(_) => return Err(Mistake::new(&bytes(length), "error-bad-whole-number")),
    };
    Ok((token, length))
}

/// Whether `text` has something in it that looks like dice, well written or not.
pub(in crate::game) fn mentions_dice(text: &str) -> bool {
    let calls = |name| text.split(name).skip(1).any(|after| after.trim_start().starts_with('('));
    calls("chance")
        || calls("binomial")
        || text.match_indices(['d', 'D']).any(|(at, _)| {
            let before = &text[text[..at].trim_end_matches(in_word).len()..at];
            let has_sides = text[at + 1..].starts_with(|c: char| c.is_ascii_digit() || "%F({".contains(c));
            let is_count = before.chars().all(|c| c.is_ascii_digit());
            // One letter may be meant as a count, as in `nd6`.
            (has_sides && (is_count || before.len() == 1)) || (is_count && !before.is_empty())
        })
}
