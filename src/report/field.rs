//! The borrowed form of a cell, which is what the formats encode.

use super::Cell;

/// A [`Cell`] that owns nothing, so that a streamed row costs no allocation.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Field<'a> {
    Empty,
    Int(i128),
    BigInt(&'a str),
    Float(f64),
    Text(&'a str),
}

macro_rules! field_from_integers {
    ($($integer:ty),*) => {$(
        impl From<$integer> for Field<'_> {
            #[inline]
            fn from(value: $integer) -> Self {
                Self::Int(value.into())
            }
        }
    )*};
}
field_from_integers!(bool, u8, u16, u32, u64, i64, i128);

impl From<f64> for Field<'_> {
    fn from(value: f64) -> Self {
        // Adding zero turns -0 into 0.
        if value.is_finite() { Self::Float(value + 0.0) } else { Self::Empty }
    }
}

impl<'a> From<&'a str> for Field<'a> {
    #[inline]
    fn from(text: &'a str) -> Self {
        Self::Text(text)
    }
}

impl<'a> From<&'a Cell> for Field<'a> {
    fn from(cell: &'a Cell) -> Self {
        match cell {
            Cell::Empty => Self::Empty,
            Cell::Int(value) => Self::Int(*value),
            Cell::BigInt(digits) => Self::BigInt(digits),
            Cell::Float(value) => Self::Float(*value),
            Cell::Text(text) => Self::Text(text),
        }
    }
}

/// Whether a spreadsheet, which keeps 15 digits, holds this integer exactly.
#[inline]
pub(super) fn fits_spreadsheet(value: i128) -> bool {
    value.unsigned_abs() < 1_000_000_000_000_000
}
