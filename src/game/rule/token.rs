//! Cuts an expression into tokens.

use crate::game::error::{Mistake, Span, brief};

const KEYWORDS: [&str; 6] = ["and", "or", "not", "in", "true", "false"];
/// Longer ones first, so that `<=` is not read as `<`.
const SYMBOLS: [&str; 17] =
    ["==", "!=", "<=", ">=", "<", ">", "+", "-", "*", "/", "%", "(", ")", "[", "]", ",", "."];

/// An expression, and where it stands in the game file.
pub(in crate::game) struct Code {
    text: String,
    /// The TOML value, quotes included.
    span: Span,
    /// Where `text` starts in the file, unless TOML escapes make the two differ.
    start: Option<usize>,
}

impl Code {
    pub(in crate::game) fn new(text: String, span: Span, file: &str) -> Self {
        let written = file.get(span.clone()).unwrap_or_default();
        let start = written.find(&text).map(|offset| span.start + offset);
        Self { text, span, start }
    }

    pub(super) fn text(&self) -> &str {
        self.text.trim()
    }

    pub(super) fn whole(&self) -> Span {
        self.span.clone()
    }

    fn locate(&self, from: usize, to: usize) -> Span {
        self.start.map_or_else(|| self.whole(), |start| start + from..start + to)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Number(i64),
    /// A name in quotes.
    Quoted(&'a str),
    /// Dice, a parameter, an attribute or a function.
    Word(&'a str),
    /// A keyword or a symbol.
    Sign(&'static str),
    End,
}

fn in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Refuses a name for dice, an attribute or a parameter that no rule could spell.
pub(in crate::game) fn check_name(name: &str, span: &Span) -> Result<(), Mistake> {
    let spellable = name.starts_with(|c: char| !c.is_ascii_digit()) && name.chars().all(in_word);
    if spellable && !KEYWORDS.contains(&name) {
        return Ok(());
    }
    Err(Mistake::new(span, format!("`{}` cannot be used as a name in rules", brief(name)))
        .help(format!("use letters, digits and _, start with a letter, and avoid {}", KEYWORDS.join(", "))))
}

/// The tokens of `code` with their places in the file. The last is [`Token::End`].
pub(super) fn tokens(code: &Code) -> Result<Vec<(Token<'_>, Span)>, Mistake> {
    let mut tokens = Vec::new();
    let mut rest = code.text.trim_start();
    loop {
        let at = code.text.len() - rest.len();
        let (token, length) = first_token(rest, |length| code.locate(at, at + length))?;
        tokens.push((token, code.locate(at, at + length)));
        if token == Token::End {
            return Ok(tokens);
        }
        rest = rest[length..].trim_start();
    }
}

/// The token that `text` starts with, and its length. `span` places that many bytes in the file.
fn first_token(text: &str, span: impl Fn(usize) -> Span) -> Result<(Token<'_>, usize), Mistake> {
    let Some(first) = text.chars().next() else {
        return Ok((Token::End, 0));
    };
    let word = &text[..text.find(|c| !in_word(c)).unwrap_or(text.len())];
    if first.is_ascii_digit() {
        let after = text[word.len()..].strip_prefix('.').unwrap_or_default();
        if after.starts_with(|c: char| c.is_ascii_digit()) {
            return Err(Mistake::new(&span(word.len() + 2), "rules work in whole numbers")
                .help("count in a smaller unit, such as cents"));
        }
        // In `min(x, 1,000)`, the zeros would pass for a third argument.
        if first == '0' && word.len() > 1 {
            return Err(Mistake::new(&span(word.len()), "a number cannot start with 0")
                .help("write a thousand as 1000 or 1_000"));
        }
        let number = word.replace('_', "").parse().map_err(|_| {
            Mistake::new(&span(word.len()), "this is not a whole number of at most 64 bits")
                .help("write digits only, as in 1000")
        })?;
        return Ok((Token::Number(number), word.len()));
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
        '=' => "compare with ==, <= or >=",
        '&' => "write `and`",
        '|' => "write `or`",
        '!' => "write `not`",
        '‘' | '’' | '“' | '”' | '`' | '´' => "use straight quotes, as in 'red'",
        ';' => "separate values with commas",
        _ => "the operators are + - * / % == != < <= > >= and or not in",
    };
    Err(Mistake::new(&span(first.len_utf8()), format!("unexpected `{}`", first.escape_debug())).help(help))
}
