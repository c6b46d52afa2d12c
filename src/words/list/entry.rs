//! Parts an entry from what stands around it on its line.

use std::borrow::Cow;

use unicode_normalization::char::is_combining_mark;

use crate::input::{decimal, is_padding, trim};
use crate::words::tiles::is_letter;

/// Markdown's emphasis, and the quotes that are not CSV's.
pub(crate) const MARKS: [&str; 5] = ["**", "*", "_", "`", "'"];
/// What a program has on the lines around a list that it keeps in one long string.
pub(crate) const CODE: [&str; 4] = ["\"\"\"", "'''", ".split(", "= `"];

/// What may stand among the letters of a word or a phrase.
pub(crate) fn is_joiner(c: char) -> bool {
    " '’‘´-‐‑.·\u{a0}\u{ad}\u{200c}\u{200d}".contains(c)
}

/// Whether an entry has no digit and no symbol. Quotes and the marks of a question may stand around it.
pub(crate) fn is_word(entry: &str) -> bool {
    let inside = entry.trim_matches(['"', '«', '»', '“', '”', '„', '¡', '!', '¿', '?']);
    inside.chars().all(|c| is_letter(c) || is_joiner(c) || is_combining_mark(c)) && !inside.contains("--")
}

pub(super) fn is_code(line: &str) -> bool {
    line.bytes().any(|byte| b"\"'(`".contains(&byte)) && CODE.iter().any(|code| line.contains(code))
}

pub(super) fn unmarked(entry: &str) -> &str {
    let inside = |mark| entry.strip_prefix(mark)?.strip_suffix(mark).filter(|inside| !inside.is_empty());
    let is_bare = entry.starts_with(char::is_alphanumeric);
    if is_bare { entry } else { MARKS.into_iter().find_map(inside).map_or(entry, trim) }
}

/// Such as `900`, `12.`, `(3)`, `9,00`, `4%` or `1.5e-7`.
pub(super) fn is_number(token: &str) -> bool {
    token.contains(|c: char| c.is_ascii_digit())
        && (!token.contains(char::is_alphabetic) || decimal(token).is_some())
}

/// A number, or a bullet or dash that goes with one or stands in its place.
pub(super) fn is_figure(token: &str) -> bool {
    is_number(token) || matches!(token, "-" | "–" | "—" | "*" | "•" | "%")
}

/// `text` without the figures at one or both ends.
pub(super) fn without_numbers(mut text: &str, [before, after]: [bool; 2]) -> &str {
    while before && let Some((_, rest)) = text.split_once(is_padding).filter(|(first, _)| is_figure(first)) {
        text = trim(rest);
    }
    while after && let Some((rest, _)) = text.rsplit_once(is_padding).filter(|(_, last)| is_figure(last)) {
        text = trim(rest);
    }
    text
}

/// The `ice cream` of `ice cream - a dessert`, or the `cat` of `cat (n) - a feline`.
pub(super) fn before_dash(text: &str) -> Option<&str> {
    let dash = [" - ", " – ", " — "].into_iter().filter_map(|dash| text.find(dash)).min()?;
    text[..dash].split(['(', '[']).next().map(trim).filter(|word| !word.is_empty())
}

pub(super) fn without_separator(word: &str) -> &str {
    word.trim_end_matches([':', ',', ';']).trim_matches('"')
}

/// A `#` starts a comment only after a space, so `C#` stays whole.
pub(super) fn without_comment(text: &str) -> &str {
    let starts_comment = |&at: &usize| text.as_bytes()[at] == b'#' && text[..at].ends_with(is_padding);
    (0..text.len()).find(starts_comment).map_or(text, |at| trim(&text[..at]))
}

/// What comes before the flags, and before fields such as ` po:noun`.
pub(super) fn stem(text: &str) -> Cow<'_, str> {
    let bytes = text.as_bytes();
    let end = (0..bytes.len()).find(|&at| match bytes[at] {
        b'/' => at == 0 || bytes[at - 1] != b'\\',
        b' ' => bytes.get(at + 3) == Some(&b':'),
        byte => byte == b'\t',
    });
    let stem = trim(&text[..end.unwrap_or(text.len())]);
    if stem.contains('\\') { stem.replace("\\/", "/").into() } else { stem.into() }
}

/// The runs of letters. Catalan's `l·l` is a letter.
pub(super) fn runs_of_letters(line: &str) -> impl Iterator<Item = &str> {
    let mut last = ' ';
    let parts = move |c: char| {
        let follows_l = matches!(std::mem::replace(&mut last, c), 'l' | 'L');
        !(is_letter(c) || (!c.is_ascii() && (is_combining_mark(c) || (c == '·' && follows_l))))
    };
    line.split(parts).filter(|run| run.contains(is_letter))
}

/// The strings in a line of a program that are items of an array or values of an object, with their keys.
pub(super) fn literals(mut rest: &str) -> Vec<(Option<&str>, Cow<'_, str>)> {
    let (mut found, mut last) = (Vec::new(), "");
    while let Some(open) = rest.find(['"', '\'', '#', '/']) {
        if rest[open..].starts_with(['#', '/']) {
            let after_comment = rest[open..].strip_prefix("/*").and_then(|comment| comment.split_once("*/"));
            rest = after_comment.map_or("", |(_, after)| after);
            continue;
        }
        let (before, inside, mut is_escaped) = (trim(&rest[..open]), &rest[open + 1..], false);
        let closes = |c: char| {
            let is_plain = !std::mem::replace(&mut is_escaped, false);
            is_escaped = is_plain && c == '\\';
            is_plain && rest[open..].starts_with(c)
        };
        let Some((text, after)) = inside.split_once(closes) else { break };
        let name = before.strip_suffix(':').and_then(|name| name.trim_end().rsplit([' ', '{', ',']).next());
        let key = name.map(|name| if name.is_empty() { last } else { name });
        let key = key.filter(|key| key.contains(is_letter));
        let is_item = before.is_empty()
            || before.ends_with(['[', '{', ',', ':'])
            || (before.ends_with('(') && after.starts_with(','));
        let names_a_group = after.strip_prefix(':').is_some_and(|value| trim(value).starts_with('['));
        if is_item && !names_a_group && !after.starts_with([';', '"']) {
            let as_json = text.contains('\\').then(|| format!("\"{}\"", text.replace("\\'", "'")));
            let unescaped = as_json.and_then(|json| serde_json::from_str::<String>(&json).ok());
            let on_one_line = unescaped.map(|text| text.replace(char::is_control, " "));
            found.push((key, on_one_line.map_or(text.into(), Cow::from)));
        }
        (last, rest) = (text, after);
    }
    found
}
