//! The values that tables hold and messages mention.

use num_bigint::BigInt;

/// One value in a table.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Cell {
    /// An undefined figure.
    Empty,
    /// A whole number. Yes and no are 1 and 0.
    Int(i128),
    /// The decimal digits of a whole number too large for `Int`.
    BigInt(String),
    /// A finite number.
    Float(f64),
    /// Text, which may come from the user.
    Text(String),
}

macro_rules! cell_from_integers {
    ($($integer:ty),*) => {$(
        impl From<$integer> for Cell {
            fn from(value: $integer) -> Self {
                Self::Int(value.into())
            }
        }
    )*};
}
cell_from_integers!(bool, u32, u64, i64, i128);

impl From<usize> for Cell {
    fn from(value: usize) -> Self {
        Self::Int(value as i128)
    }
}

impl From<f64> for Cell {
    fn from(value: f64) -> Self {
        // Adding zero turns -0 into 0.
        if value.is_finite() { Self::Float(value + 0.0) } else { Self::Empty }
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl<T: Into<Cell>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Empty, Into::into)
    }
}

impl Cell {
    pub(crate) fn big(value: &BigInt) -> Self {
        i128::try_from(value).map_or_else(|_| Self::BigInt(value.to_string()), Self::Int)
    }

    /// The nearest float, if the cell holds a number.
    pub fn to_f64(&self) -> Option<f64> {
        match self {
            Self::Int(value) => Some(*value as f64),
            Self::BigInt(digits) => digits.parse().ok(),
            Self::Float(value) => Some(*value),
            Self::Empty | Self::Text(_) => None,
        }
    }
}
