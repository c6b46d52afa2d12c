//! Splits the lines of a table into cells.
//!
//! The `csv` crate lets an unclosed quote swallow the rest of a file, and cannot start in the middle of
//! one. Here a cell is quoted only if a quote both opens and ends it; any other quote is text.

use std::borrow::Cow;

use super::{JOINED, is_padding, trim};

/// How a row is parted into cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Split {
    /// An ASCII character. A space stands for any run of padding.
    pub(crate) delimiter: u8,
    pub(crate) has_quotes: bool,
}

impl Split {
    pub(crate) const SPACES: Self = Self { delimiter: b' ', has_quotes: false };
    /// No row holds a line end, so this leaves each whole.
    pub(crate) const WHOLE_LINES: Self = Self { delimiter: b'\n', has_quotes: true };

    /// Where the quotes of the cell at the start of `bytes` are. One that is never closed has an error.
    fn quotes(self, bytes: &[u8]) -> Result<Option<(usize, usize)>, ()> {
        let after_spaces = |at: usize| at + bytes[at..].iter().take_while(|&&byte| byte == b' ').count();
        let open = after_spaces(0);
        if !self.has_quotes || bytes.get(open) != Some(&b'"') {
            return Ok(None);
        }
        let is_end = |at| bytes.get(after_spaces(at)).is_none_or(|end| [self.delimiter, b'\n'].contains(end));
        let (mut at, mut spans_lines) = (open + 1, false);
        loop {
            match *bytes.get(at).ok_or(())? {
                b'"' if bytes.get(at + 1) == Some(&b'"') => at += 1,
                b'"' => return Ok(is_end(at + 1).then_some((open, at))),
                // A frequency list has `"` as a word of its own, which must not swallow the rows below.
                b'\n' if bytes[open + 1] == self.delimiter => return Ok(None),
                b'\t' if spans_lines && self.delimiter == b'\t' => return Ok(None),
                byte => spans_lines |= byte == b'\n',
            }
            at += 1;
        }
    }

    /// The cells of one row, unquoted and trimmed.
    pub(crate) fn cells(self, row: &str) -> impl Iterator<Item = Cow<'_, str>> {
        let (mut rest, mut spaced) = (Some(row), tokens(row));
        std::iter::from_fn(move || {
            if self.delimiter == b' ' {
                return spaced.next().map(Cow::from);
            }
            let text = rest?;
            let quotes = self.quotes(text.as_bytes()).unwrap_or(None);
            let mut ends = text.bytes().enumerate().skip(quotes.map_or(0, |(_, close)| close));
            let end = ends.find(|&(_, byte)| byte == self.delimiter).map_or(text.len(), |(end, _)| end);
            rest = text.get(end + 1..);
            let Some((open, close)) = quotes else { return Some(trim(&text[..end]).into()) };
            let cell = trim(&text[open + 1..close]);
            Some(if cell.contains('"') { cell.replace("\"\"", "\"").into() } else { cell.into() })
        })
    }

    /// Makes each row one line, by writing [`JOINED`] for the line ends inside quoted cells. `bytes` ends
    /// with a line end. Returns the length of the whole rows: what follows has a quote still open.
    pub(crate) fn join_quoted_lines(self, bytes: &mut [u8]) -> usize {
        if !self.has_quotes || memchr::memchr(b'"', bytes).is_none() {
            return bytes.len();
        }
        let (mut row, mut at) = (0, 0);
        while let Ok(quotes) = self.quotes(&bytes[at..]) {
            let is_comment = at == row && matches!(bytes[at..], [b'#', ..] | [b'/', b'/', ..]);
            let (quoted, rest) = bytes[at..].split_at_mut(quotes.map_or(0, |(_, close)| close));
            quoted.iter_mut().filter(|byte| **byte == b'\n').for_each(|byte| *byte = JOINED);
            let ends_cell = |&byte: &u8| byte == b'\n' || (byte == self.delimiter && !is_comment);
            let Some(end) = rest.iter().position(ends_cell) else { break };
            at += quoted.len() + end + 1;
            row = if rest[end] == b'\n' { at } else { row };
        }
        row
    }

    /// Whether quotes hide so many delimiters that they may have swallowed rows.
    pub(crate) fn hides_rows(self, row: &str) -> bool {
        row.matches(char::from(self.delimiter)).count() > self.cells(row).count()
    }

    /// `text` with each row on one line.
    pub(crate) fn joined(self, text: &str) -> String {
        let mut bytes = Vec::from(text);
        self.join_quoted_lines(&mut bytes);
        String::from_utf8_lossy(&bytes).into_owned()
    }
}

pub(crate) fn tokens(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(is_padding).filter(|token| !token.is_empty())
}

pub(crate) fn without_zero_decimals(cell: &str) -> &str {
    [".0", ".00", ",0", ",00"].iter().find_map(|zeros| cell.strip_suffix(zeros)).unwrap_or(cell)
}

/// A number with a decimal point or a decimal comma.
pub(crate) fn decimal(text: &str) -> Option<f64> {
    text.replace(',', ".").parse().ok()
}

/// A whole number, also as `1,234,567`, `1.234.567`, `12.0` or `1.2E+03`.
pub(crate) fn whole_number(cell: &str) -> Option<u64> {
    if let Ok(plain) = cell.parse() {
        return Some(plain);
    }
    let whole = without_zero_decimals(cell);
    let numeral = crate::number::Numeral::scan(whole, &[',', '.', '\'', ' ', '\u{a0}', '\u{202f}']);
    let is_whole = |number: &f64| number.fract() == 0.0 && (0.0..1e16).contains(number);
    match (numeral.exponent, numeral.mark) {
        // Spreadsheets write these from floats.
        (Some(_), _) => decimal(cell).filter(is_whole).map(|number| number as u64),
        (None, None) => whole.parse().ok(),
        (None, Some(_)) => numeral.ungrouped()?.parse().ok(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const COMMAS: Split = Split { delimiter: b',', has_quotes: true };

    #[test]
    fn only_a_wholly_quoted_cell_loses_its_quotes() {
        let row = r#" a ,"b, ""c""" , "d" e,5" nail,"#;
        assert_eq!(COMMAS.cells(row).collect::<Vec<_>>(), ["a", "b, \"c\"", "\"d\" e", "5\" nail", ""]);
    }

    #[test]
    fn rows_are_joined_up_to_an_open_quote() {
        let mut bytes = *b"a,\"b\nc\"\n#,\"\nd,\"e\n";
        let whole = COMMAS.join_quoted_lines(&mut bytes);
        assert_eq!(&bytes[..whole], b"a,\"b\rc\"\n#,\"\n");
    }
}
