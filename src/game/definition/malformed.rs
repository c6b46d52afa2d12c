//! Says what is wrong with text that is not TOML. The parser itself says so only in English.

use crate::game::mistake::Mistake;

/// Advice, by some words of the parser's message.
const ADVICE: [(&str, &str); 10] = [
    ("unquoted key", "mend-quote-key"),
    ("must be quoted", "mend-quote-text"),
    ("escape", "mend-backslash"),
    ("basic string", "mend-close-quote"),
    ("literal string", "mend-close-quote"),
    ("unclosed", "mend-close-bracket"),
    ("comma", "mend-commas"),
    ("leading zero", "mend-plain-number"),
    ("number", "mend-plain-number"),
    ("float", "mend-plain-number"),
];

pub(super) fn mistake(error: &toml::de::Error, text: &str) -> Mistake {
    let (bytes, said) = (error.span().unwrap_or(0..0), error.message());
    if said.contains("duplicate key") {
        return Mistake::new(&bytes, "error-repeated-key");
    } else if said.contains("recurs") {
        return Mistake::new(&bytes, "error-toml-too-deep");
    }
    let (before, after) = text.split_at_checked(bytes.start).unwrap_or_default();
    let line = format!("{}{}", before.rsplit('\n').next().unwrap_or(""), after.lines().next().unwrap_or(""));
    let code = line.split('#').next().unwrap_or("");
    let value = code.split_once('=').and_then(|(_, value)| value.trim().split_once(','));
    let help = if after.starts_with(['“', '”', '‘', '’', '«']) {
        Some("mend-straight-quotes")
    } else if code.contains(|c: char| c.is_whitespace() && !c.is_ascii()) {
        Some("mend-no-break-space")
    } else if code.split_once('=').is_some_and(|(key, _)| key.trim().ends_with(')')) {
        Some("mend-quote-function")
    } else if code.contains('/') && !code.contains(['"', '\'']) {
        Some("mend-quote-fraction")
    } else if value.is_some_and(|(whole, part)| format!("{whole}{part}").parse::<i64>().is_ok()) {
        Some("mend-plain-number")
    } else {
        ADVICE.iter().find(|(words, _)| said.contains(words)).map(|&(_, help)| help)
    };
    help.into_iter().fold(Mistake::new(&bytes, "error-bad-toml"), Mistake::advise)
}
