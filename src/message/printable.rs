//! Keeps control characters in users' text away from the terminal.

use std::borrow::Cow;

/// `text` with each control character written as an escape, such as `\u{1b}`.
///
/// ```
/// assert_eq!(icosasim::report::printable("ni\u{f1}o\x1b[2J\n"), r"niño\u{1b}[2J\n");
/// ```
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unprintable) {
        return text.into();
    }
    text.chars()
        .map(|c| if is_unprintable(c) { c.escape_default().to_string() } else { c.to_string() })
        .collect()
}

/// Line separators and overrides of direction count too: they can reorder the figures beside them. So do the
/// two characters that XML cannot hold.
pub(crate) fn is_unprintable(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}
