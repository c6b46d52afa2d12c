//! CSV that a spreadsheet cannot misread. docs/spreadsheets.md gives the reason for each rule.

use std::borrow::Cow;
use std::io::{self, Write};

use super::field::fits_spreadsheet;
use super::{Field, Table};

/// The most rows, header included, that a spreadsheet shows of one CSV file or sheet.
pub const SHEET_ROWS: u64 = 1 << 20;

/// The digits of each number below 100, from the left.
const DIGITS: [[u8; 2]; 100] = {
    let (mut digits, mut number) = ([[0; 2]; 100], 0);
    while number < 100 {
        digits[number as usize] =
            if number < 10 { [b'0' + number, 0] } else { [b'0' + number / 10, b'0' + number % 10] };
        number += 1;
    }
    digits
};

/// How a CSV file is spelt.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Dialect {
    /// Commas, decimal points and LF: for programs.
    #[default]
    Plain,
    /// Commas and decimal points, with a byte order mark and CRLF.
    Excel,
    /// Semicolons and decimal commas, with a byte order mark and CRLF.
    ExcelSemicolon,
}

impl Dialect {
    /// The dialect called `plain`, `excel` or `excel-semicolon`.
    pub fn named(name: &str) -> Option<Self> {
        match name {
            "plain" => Some(Self::Plain),
            "excel" => Some(Self::Excel),
            "excel-semicolon" => Some(Self::ExcelSemicolon),
            _ => None,
        }
    }

    fn delimiter(self) -> u8 {
        if self == Self::ExcelSemicolon { b';' } else { b',' }
    }

    fn decimal_mark(self) -> char {
        if self == Self::ExcelSemicolon { ',' } else { '.' }
    }

    fn is_excel(self) -> bool {
        self != Self::Plain
    }

    /// The start of a file, up to its first row of data.
    pub(super) fn header(self, columns: &[impl AsRef<str>]) -> io::Result<Vec<u8>> {
        let mark = if self.is_excel() { "\u{feff}" } else { "" };
        self.append_rows(mark.into(), [columns.iter().map(|name| Field::Text(name.as_ref()))])
    }

    /// The readable definition of [`push_row`](Self::push_row). It writes to memory, because the
    /// csv crate's errors hide a closed pipe.
    fn append_rows<'a>(
        self,
        bytes: Vec<u8>,
        rows: impl IntoIterator<Item = impl Iterator<Item = Field<'a>>>,
    ) -> io::Result<Vec<u8>> {
        let mut writer = csv::WriterBuilder::new()
            .delimiter(self.delimiter())
            // The crate quotes whatever holds its comment character. LibreOffice offers to split
            // at semicolons as well as commas, so those need quotes in every dialect.
            .comment(Some(b';'))
            .terminator(if self.is_excel() { csv::Terminator::CRLF } else { csv::Terminator::Any(b'\n') })
            .from_writer(bytes);
        for row in rows {
            for field in row {
                writer.write_field(self.spell(field).as_bytes())?;
            }
            writer.write_record(None::<&[u8]>)?;
        }
        writer.into_inner().map_err(csv::IntoInnerError::into_error)
    }

    /// Appends one row. Ordinary words and integers are copied straight in.
    #[inline(always)]
    pub(super) fn push_row(self, bytes: &mut Vec<u8>, row: &[Field]) {
        let delimiter = self.delimiter();
        for &field in row {
            match field {
                Field::Int(digit @ 0..10) => bytes.extend_from_slice(&[b'0' + digit as u8, delimiter]),
                Field::Int(value @ 10..100) => {
                    bytes.extend_from_slice(&[b'0' + value as u8 / 10, b'0' + value as u8 % 10, delimiter]);
                }
                Field::Text(text) if is_ordinary(text) => {
                    bytes.extend_from_slice(text.as_bytes());
                    bytes.push(delimiter);
                }
                _ => self.push_field(bytes, field),
            }
        }
        bytes.pop();
        if self.is_excel() {
            bytes.push(b'\r');
        }
        bytes.push(b'\n');
    }

    /// Appends a row of an ordinary word and numbers below 100. For any other row it returns `false`.
    #[inline(always)]
    pub(super) fn push_word(self, bytes: &mut Vec<u8>, word: &str, numbers: [u32; 4]) -> bool {
        if !(numbers.iter().all(|&number| number < 100) && is_ordinary(word)) {
            return false;
        }
        bytes.extend_from_slice(word.as_bytes());
        // Each number takes three bytes and the next overwrites any spare one, so that no branch
        // depends on its digits.
        let (start, mut end) = (bytes.len(), 0);
        bytes.extend_from_slice(&[0; 16]);
        let tail = &mut bytes[start..start + 16];
        for number in numbers {
            tail[end] = self.delimiter();
            tail[end + 1..end + 3].copy_from_slice(&DIGITS[number as usize]);
            end += 2 + usize::from(number >= 10);
        }
        tail[end] = b'\r';
        end += usize::from(self.is_excel());
        tail[end] = b'\n';
        bytes.truncate(start + end + 1);
        true
    }

    fn push_field(self, bytes: &mut Vec<u8>, field: Field) {
        match field {
            Field::Int(value) if fits_spreadsheet(value) => {
                bytes.extend_from_slice(itoa::Buffer::new().format(value as i64).as_bytes());
            }
            _ => {
                let text = self.spell(field);
                if text.bytes().any(|byte| byte == self.delimiter() || b";\"\r\n".contains(&byte)) {
                    bytes.push(b'"');
                    bytes.extend_from_slice(text.replace('"', "\"\"").as_bytes());
                    bytes.push(b'"');
                } else {
                    bytes.extend_from_slice(text.as_bytes());
                }
            }
        }
        bytes.push(self.delimiter());
    }

    /// A field before quoting.
    fn spell(self, field: Field<'_>) -> Cow<'_, str> {
        match field {
            Field::Empty => "".into(),
            Field::Int(value) => self.integer(&value.to_string()).into(),
            Field::BigInt(digits) => self.integer(digits).into(),
            Field::Float(value) => self.float(value).into(),
            Field::Text(text) => self.text(text),
        }
    }

    fn integer(self, digits: &str) -> String {
        let would_round = self.is_excel() && !digits.parse().is_ok_and(fits_spreadsheet);
        if would_round { format!("'{digits}") } else { digits.to_owned() }
    }

    fn float(self, value: f64) -> String {
        // Spreadsheets have no subnormal numbers, and would read one as text.
        let value = if self.is_excel() && value.is_subnormal() { 0.0 } else { value };
        let in_full = value == 0.0 || (1e-5..1e15).contains(&value.abs());
        self.decimal(if in_full { value.to_string() } else { format!("{value:e}") })
    }

    /// Pads three decimals to four, since three pass for a group of thousands in another locale.
    fn decimal(self, mut number: String) -> String {
        if let Some(point) = number.find('.') {
            let end = number.find('e').unwrap_or(number.len());
            if end - point == 4 {
                number.insert(end, '0');
            }
            number.replace_range(point..=point, self.decimal_mark().encode_utf8(&mut [0; 4]));
        }
        number
    }

    /// Text that spells a number, such as the stake in `run`, is read as one, so it is written as one.
    fn text(self, text: &str) -> Cow<'_, str> {
        let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
        let unsigned = text.strip_prefix('-').unwrap_or(text);
        if is_digits(unsigned) {
            self.integer(text).into()
        } else if unsigned.split_once('.').is_some_and(|(whole, part)| is_digits(whole) && is_digits(part)) {
            self.decimal(text.to_owned()).into()
        } else if resembles_date(text) {
            format!("'{text}").into()
        } else {
            without_formulas(text)
        }
    }
}

/// Whether every dialect writes `text` as it is. All that needs care sorts before the letters, but
/// for a full-width sign at the start.
#[inline]
fn is_ordinary(text: &str) -> bool {
    // Eight bytes at a time, the last eight overlapping: a loop over single bytes ends unpredictably.
    const ONES: u64 = u64::MAX / 255;
    let lows = |eight: &[u8; 8]| {
        let eight = u64::from_le_bytes(*eight);
        eight.wrapping_sub(ONES * u64::from(b'A')) & !eight & (ONES << 7)
    };
    let bytes = text.as_bytes();
    bytes.first() != "＝".as_bytes().first()
        && match bytes.last_chunk() {
            Some(last) => {
                bytes.as_chunks().0.iter().fold(lows(last), |found, eight| found | lows(eight)) == 0
            }
            None => bytes.iter().all(|&byte| byte >= b'A'),
        }
}

/// Such as `1/20`, `3:1` or `2-3`.
fn resembles_date(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
        && text.contains(['/', ':', '-'])
        && text.chars().all(|c| c.is_ascii_digit() || " /:-".contains(c))
}

/// Puts `'` wherever a formula could start: at the start, and after each separator too, since a
/// spreadsheet that expects another delimiter does not see the quotes.
fn without_formulas(text: &str) -> Cow<'_, str> {
    let mut safe = String::from(if text.starts_with(['\t', '\r', '\n']) { "'" } else { "" });
    for piece in text.split_inclusive([',', ';', '\t', '\r', '\n']) {
        let is_formula = piece.trim_start_matches('"').starts_with(['+', '-', '@', '＋', '－', '＠'])
            || piece.trim_start_matches(['"', ' ']).starts_with(['=', '＝']);
        if is_formula {
            safe.push('\'');
        }
        safe.push_str(piece);
    }
    safe.into()
}

impl Table {
    /// Writes the table as CSV, with one header row.
    pub fn write_csv(&self, mut out: impl Write, dialect: Dialect) -> io::Result<()> {
        out.write_all(&dialect.header(self.columns())?)?;
        self.write_csv_rows(&mut out, dialect)
    }

    fn write_csv_rows(&self, out: &mut dyn Write, dialect: Dialect) -> io::Result<()> {
        const AT_ONCE: usize = 1024;
        let mut rows = self.copied_rows().peekable();
        while rows.peek().is_some() {
            let some = Vec::from_iter(rows.by_ref().take(AT_ONCE));
            out.write_all(
                &dialect.append_rows(Vec::new(), some.iter().map(|row| row.iter().map(Field::from)))?,
            )?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::Dialect::{Excel, ExcelSemicolon, Plain};
    use super::*;

    const DIALECTS: [Dialect; 3] = [Plain, Excel, ExcelSemicolon];

    #[test]
    fn numbers_cannot_be_misread() {
        let cases = [
            (0.125, "0.1250", "0,1250"),
            (-8.401, "-8.4010", "-8,4010"),
            (8.4, "8.4", "8,4"),
            (1.0 / 3.0, "0.3333333333333333", "0,3333333333333333"),
            (1000.0, "1000", "1000"),
            (1.234e-7, "1.2340e-7", "1,2340e-7"),
            (2.5e23, "2.5e23", "2,5e23"),
        ];
        for (value, point, comma) in cases {
            assert_eq!(DIALECTS.map(|dialect| dialect.float(value)), [point, point, comma]);
        }
        assert_eq!([Plain.float(5e-324), Excel.float(5e-324)], ["5e-324", "0"]);
    }

    #[test]
    fn integers_past_15_digits_are_text_for_a_spreadsheet() {
        assert_eq!(Excel.spell(Field::Int(-999_999_999_999_999)), "-999999999999999");
        assert_eq!(Excel.spell(Field::Int(1_000_000_000_000_001)), "'1000000000000001");
        assert_eq!(Plain.spell(Field::Int(1_000_000_000_000_001)), "1000000000000001");
        let digits = "9".repeat(50);
        assert_eq!(ExcelSemicolon.spell(Field::BigInt(&digits)), format!("'{digits}"));
    }

    #[test]
    fn text_is_never_a_formula_or_a_date() {
        let cases = [
            ("=1+1", "'=1+1"),
            ("+a", "'+a"),
            ("-ing", "'-ing"),
            ("@SUM(1)", "'@SUM(1)"),
            (" =1", "' =1"),
            ("\tx", "'\tx"),
            ("\rx", "'\rx"),
            ("a;=1,\"=2\n-3", "a;'=1,'\"=2\n'-3"),
            ("\nx", "'\nx"),
            ("＝1", "'＝1"),
            ("＋1,－1;＠A", "'＋1,'－1;'＠A"),
            ("1/20", "'1/20"),
            ("3:1", "'3:1"),
            ("co-op, -2 = x", "co-op, -2 = x"),
            ("1.0.0", "1.0.0"),
            ("-5", "-5"),
            ("0.125", "0.1250"),
        ];
        for (text, expected) in cases {
            assert_eq!(Plain.text(text), expected);
        }
        assert_eq!(ExcelSemicolon.text("2.5"), "2,5");
    }

    #[test]
    fn a_word_and_its_numbers_are_written_as_any_row() {
        let edges = [0, 9, 10, 99];
        for (dialect, length) in (1..20).flat_map(|length| DIALECTS.map(|dialect| (dialect, length))) {
            let word = "ñ".to_owned() + &"A".repeat(length);
            for choice in 0..256 {
                let numbers = [0, 2, 4, 6].map(|shift| edges[choice >> shift & 3]);
                let mut fast = Vec::new();
                assert!(dialect.push_word(&mut fast, &word, numbers));
                let row = [Field::Text(&word)].into_iter().chain(numbers.map(Field::from));
                assert_eq!(fast, dialect.append_rows(Vec::new(), [row]).unwrap());
            }
            assert!(!dialect.push_word(&mut Vec::new(), &word, [1, 100, 1, 1]));
            for at in 2..=word.len() {
                let odd = format!("{}@{}", &word[..at], &word[at..]);
                assert!(!dialect.push_word(&mut Vec::new(), &odd, [1; 4]));
            }
        }
    }

    #[test]
    fn each_dialect_frames_its_rows() {
        let mut table = crate::report::tests::table_of(&["a", "b"]);
        table.push(["x;y".into(), 0.5.into()]);
        let csv = |dialect| {
            let mut bytes = Vec::new();
            table.write_csv(&mut bytes, dialect).unwrap();
            String::from_utf8(bytes).unwrap()
        };
        assert_eq!(csv(Plain), "a,b\n\"x;y\",0.5\n");
        assert_eq!(csv(Excel), "\u{feff}a,b\r\n\"x;y\",0.5\r\n");
        assert_eq!(csv(ExcelSemicolon), "\u{feff}a;b\r\n\"x;y\";0,5\r\n");
    }
}
