//! The one scanner of numbers. It cuts a number into its parts, and each reader says which it allows.

/// Such as `-1,234.5e6`: the sign `-`, the whole part `1`, the mark `,`, the rest `234.5` and the exponent `6`.
#[derive(Clone, Copy)]
pub(crate) struct Numeral<'a> {
    pub(crate) sign: &'a str,
    pub(crate) whole: &'a str,
    /// The first mark, which parts either decimals or thousands.
    pub(crate) mark: Option<char>,
    pub(crate) rest: &'a str,
    pub(crate) exponent: Option<&'a str>,
}

pub(super) const MARKS: &[char] = &['.', ','];

impl<'a> Numeral<'a> {
    pub(crate) fn scan(text: &'a str, marks: &[char]) -> Self {
        let (sign, text) = text.split_at(usize::from(text.starts_with(['-', '+'])));
        let (digits, exponent) =
            text.split_once(['e', 'E']).map_or((text, None), |(digits, power)| (digits, Some(power)));
        let (whole, marked) = digits.split_at(digits.find(marks).unwrap_or(digits.len()));
        let mut rest = marked.chars();
        Self { sign, whole, mark: rest.next(), rest: rest.as_str(), exponent }
    }

    /// The sign and the digits, if the mark can part thousands: it is the only kind, and in the right places.
    pub(crate) fn ungrouped(self) -> Option<String> {
        let first = [self.sign, self.whole].concat();
        let Some(mark) = self.mark else { return Some(first) };
        let is_grouped = first.len() <= 3
            && !first.starts_with('0')
            && self.rest.split(mark).all(|group| group.len() == 3);
        is_grouped.then(|| first + &self.rest.replace(mark, ""))
    }

    /// With the mark read as a decimal point: the digits that matter, and how many come after it.
    pub(super) fn decimal(self) -> Option<(String, usize)> {
        let fraction = self.rest.trim_end_matches('0');
        are_digits(&[self.whole, self.rest].concat())
            .then(|| (format!("0{}{fraction}", self.whole), fraction.len()))
    }
}

pub(super) fn are_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
