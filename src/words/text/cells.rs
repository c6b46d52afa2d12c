//! Splits the lines of a table into cells.
//!
//! The `csv` crate lets an unclosed quote swallow the rest of a file, and cannot start in the middle of
//! one. Here a cell is quoted only if a quote both opens and ends it; any other quote is text.

use std::borrow::Cow;

use super::trim;

/// In the order they are tried: a comma is the likeliest to be part of the text.
pub(crate) const DELIMITERS: [u8; 4] = [b'\t', b';', b'|', b','];
/// Stands for a line end inside a quoted cell. Decoded text has no CR of its own.
pub(crate) const JOINED: u8 = b'\r';

/// How the cell at the start of some bytes is quoted.
enum Quoting {
    None,
    /// The positions of the two quotes.
    Closed(usize, usize),
    Open,
}

fn quoting(bytes: &[u8], delimiter: u8) -> Quoting {
    let after_spaces = |from: usize| from + bytes[from..].iter().take_while(|&&byte| byte == b' ').count();
    let open = after_spaces(0);
    if bytes.get(open) != Some(&b'"') {
        return Quoting::None;
    }
    let mut from = open + 1;
    while let Some(quote) = memchr::memchr(b'"', &bytes[from..]).map(|at| from + at) {
        if bytes.get(quote + 1) == Some(&b'"') {
            from = quote + 2;
        } else if bytes.get(after_spaces(quote + 1)).is_none_or(|&next| next == delimiter || next == b'\n') {
            return Quoting::Closed(open, quote);
        } else {
            return Quoting::None;
        }
    }
    Quoting::Open
}

/// The cells of one row, unquoted and trimmed.
pub(crate) fn cells(row: &str, delimiter: u8) -> impl Iterator<Item = Cow<'_, str>> {
    let mut rest = Some(row);
    std::iter::from_fn(move || {
        let text = rest?;
        let end_from = |from: usize| memchr::memchr(delimiter, &text.as_bytes()[from..]).map(|at| from + at);
        let (cell, end) = if let Quoting::Closed(open, close) = quoting(text.as_bytes(), delimiter) {
            let inside = trim(&text[open + 1..close]);
            let cell = if inside.contains('"') { inside.replace("\"\"", "\"").into() } else { inside.into() };
            (cell, end_from(close))
        } else {
            let end = end_from(0);
            (trim(&text[..end.unwrap_or(text.len())]).into(), end)
        };
        rest = end.map(|end| &text[end + 1..]);
        Some(cell)
    })
}

/// Makes each row one line, by writing [`JOINED`] for the line ends inside quoted cells. `bytes` ends
/// with a line end. Returns the length of the whole rows: what follows has a quote still open.
pub(crate) fn join_quoted_lines(bytes: &mut [u8], delimiter: u8) -> usize {
    if memchr::memchr(b'"', bytes).is_none() {
        return bytes.len();
    }
    let (mut row, mut at) = (0, 0);
    while at < bytes.len() {
        let is_comment = at == row && bytes[at] == b'#';
        match quoting(&bytes[at..], delimiter) {
            Quoting::None => {}
            Quoting::Open => break,
            Quoting::Closed(_, close) => {
                bytes[at..at + close]
                    .iter_mut()
                    .filter(|byte| **byte == b'\n')
                    .for_each(|byte| *byte = JOINED);
                at += close;
            }
        }
        let ends_cell = |&byte: &u8| byte == b'\n' || (byte == delimiter && !is_comment);
        let Some(end) = bytes[at..].iter().position(ends_cell) else { break };
        at += end + 1;
        if bytes[at - 1] == b'\n' {
            row = at;
        }
    }
    row
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_wholly_quoted_cell_loses_its_quotes() {
        let row = r#" a ,"b, ""c""" , "d" e,5" nail,"#;
        assert_eq!(cells(row, b',').collect::<Vec<_>>(), ["a", "b, \"c\"", "\"d\" e", "5\" nail", ""]);
    }

    #[test]
    fn rows_are_joined_up_to_an_open_quote() {
        let mut bytes = *b"a,\"b\nc\"\n#,\"\nd,\"e\n";
        let whole = join_quoted_lines(&mut bytes, b',');
        assert_eq!(&bytes[..whole], b"a,\"b\rc\"\n#,\"\n");
    }
}
