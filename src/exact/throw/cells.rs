//! The value of a node, its fault or its members, as one integer.

use std::rc::Rc;

use foldhash::HashMap;

use crate::model::{Fault, Id};

/// Lower cells stand for faults, and for the values that they displace.
const LEAST_PLAIN: i64 = i64::MIN + (1 << 32);

#[derive(Default)]
pub(super) struct Cells {
    listed: Vec<Result<i64, Fault>>,
    cells: HashMap<Result<i64, Fault>, i64>,
    /// The members of each listed group, by its value less 1.
    groups: Vec<Rc<[i64]>>,
    group_values: HashMap<Rc<[i64]>, i64>,
    bytes: u64,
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

    /// The value that stands for a listed group.
    pub(super) fn group(&mut self, members: impl Iterator<Item = i64>) -> i64 {
        *self.group_values.entry(members.collect()).or_insert_with_key(|members| {
            self.bytes += 64 + 8 * members.len() as u64;
            self.groups.push(members.clone());
            self.groups.len() as i64
        })
    }

    /// A value that stands for no group, such as 0, has none.
    pub(super) fn members(&self, group: Result<i64, Fault>) -> &[i64] {
        group
            .ok()
            .and_then(|value| self.groups.get((value as usize).checked_sub(1)?))
            .map_or(&[], |members| members)
    }

    pub(super) fn bytes(&self) -> u64 {
        self.bytes
    }

    pub(super) fn is_plain(value: i64) -> bool {
        value >= LEAST_PLAIN
    }
}
