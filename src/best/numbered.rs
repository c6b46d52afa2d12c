//! Gives each distinct row of integers a number.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use super::budget::{Budget, Unsolved};

/// Rows are numbered from 0 as they are met.
#[derive(Debug, Default)]
pub(super) struct Numbered {
    cells: Vec<i64>,
    ends: Vec<u32>,
    table: HashTable<u32>,
}

fn hash(row: &[i64]) -> u64 {
    FixedState::default().hash_one(row)
}

fn slice<'a>(cells: &'a [i64], ends: &[u32], number: u32) -> &'a [i64] {
    let start = number.checked_sub(1).map_or(0, |before| ends[before as usize]);
    &cells[start as usize..ends[number as usize] as usize]
}

impl Numbered {
    pub(super) fn len(&self) -> usize {
        self.ends.len()
    }

    #[inline]
    pub(super) fn get(&self, number: u32) -> &[i64] {
        slice(&self.cells, &self.ends, number)
    }

    pub(super) fn find(&self, row: &[i64]) -> Option<u32> {
        self.table.find(hash(row), |&number| self.get(number) == row).copied()
    }

    /// The number of `row`, which is the old length if it is new.
    pub(super) fn add(&mut self, row: &[i64], budget: &mut Budget) -> Result<u32, Unsolved> {
        if let Some(number) = self.find(row) {
            return Ok(number);
        }
        budget.keep(8 * row.len() + 16)?;
        let (number, Self { cells, ends, table }) = (self.len() as u32, self);
        cells.extend(row);
        ends.push(cells.len() as u32);
        table.insert_unique(hash(row), number, |&other| hash(slice(cells, ends, other)));
        Ok(number)
    }
}

/// What a variable with this value adds to the number by which a state is found. It is a sum, so that a throw can
/// be followed one variable at a time. Two of a billion states share one with a chance of less than 10^-20.
pub(super) fn fingerprint(variable: usize, value: i64) -> u128 {
    // The finaliser of SplitMix64.
    let mix = |mut bits: u64| {
        bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ bits >> 31
    };
    let half =
        |half: u64| mix(mix(value as u64) ^ (2 * variable as u64 + half).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    u128::from(half(1)) << 64 | u128::from(half(2))
}
