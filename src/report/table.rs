//! Tables of typed cells.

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

/// A named table with one header row.
#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    name: &'static str,
    columns: Vec<&'static str>,
    cells: Vec<Cell>,
}

impl Table {
    pub(crate) fn new(name: &'static str, columns: &[&'static str]) -> Self {
        Self { name, columns: columns.to_vec(), cells: Vec::new() }
    }

    /// A table of the same name with other contents, given row after row.
    pub(super) fn with_cells(&self, columns: Vec<&'static str>, cells: Vec<Cell>) -> Self {
        Self { name: self.name, columns, cells }
    }

    pub(crate) fn push<const N: usize>(&mut self, row: [Cell; N]) {
        assert_eq!(N, self.columns.len(), "a row of `{}` has the wrong width", self.name);
        self.cells.extend(row);
    }

    /// The table's name, such as `histogram`.
    pub fn name(&self) -> &str {
        self.name
    }

    /// The names of the columns.
    pub fn columns(&self) -> &[&'static str] {
        &self.columns
    }

    /// The rows, each as wide as [`columns`](Self::columns).
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[Cell]> {
        self.cells.chunks_exact(self.columns.len())
    }

    pub(crate) fn position(&self, column: &str) -> Option<usize> {
        self.columns.iter().position(|name| *name == column)
    }

    /// The numbers in a column, top to bottom. A column that the table lacks has none.
    pub(crate) fn numbers(&self, column: &str) -> Vec<Option<f64>> {
        let position = self.position(column);
        self.rows().map(|row| row[position?].to_f64()).collect()
    }
}
