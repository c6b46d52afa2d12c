//! The value of a node, or its fault, as one integer.

use foldhash::HashMap;

use crate::model::{Fault, Id};

/// Lower cells stand for faults, and for the values that they displace.
const LEAST_PLAIN: i64 = i64::MIN + (1 << 32);

#[derive(Default)]
pub(super) struct Cells {
    listed: Vec<Result<i64, Fault>>,
    cells: HashMap<Result<i64, Fault>, i64>,
}

impl Cells {
    #[inline]
    pub(super) fn cell(&mut self, value: Result<i64, Fault>) -> i64 {
        match value {
            Ok(plain @ LEAST_PLAIN..) => plain,
            _ => *self.cells.entry(value).or_insert_with(|| {
                self.listed.push(value);
                i64::MIN + (self.listed.len() - 1) as i64
            }),
        }
    }

    #[inline]
    pub(super) fn value(&self, cell: i64) -> Result<i64, Fault> {
        if cell >= LEAST_PLAIN { Ok(cell) } else { self.listed[cell.abs_diff(i64::MIN) as usize] }
    }

    /// Gives each node of `columns` its value in `row`.
    #[inline]
    pub(super) fn load(&self, columns: &[Id], row: &[i64], numbers: &mut [Result<i64, Fault>]) {
        columns.iter().zip(row).for_each(|(&id, &cell)| numbers[id] = self.value(cell));
    }

    pub(super) fn is_plain(value: i64) -> bool {
        value >= LEAST_PLAIN
    }
}
