//! What a gate does: its meaning for one lane, and what it costs for a column.

use std::cmp::Ordering;
use std::sync::Arc;

use num_integer::Integer;

use super::column::{Bounds, Width};
use super::store::Slot;
use crate::model::Binary;

/// The most entries that byte shuffles reach.
pub(super) const SHUFFLED: usize = 128;

/// The operands and the result have one width, unless it is said otherwise. A flag is 0 or 1.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Op {
    Constant(i64),
    Input(Slot),
    /// From any width.
    Convert,
    Add,
    Subtract,
    Multiply,
    Min,
    Max,
    Equal,
    Greater,
    ShiftRight(u32),
    /// These three are slow: the result or else 0, the flag of a fault, and the greatest common divisor.
    Apply(Binary),
    Fails(Binary),
    Gcd,
    /// A flag, the value where it is 1, and the value where it is 0.
    Select,
    /// A flag in bytes, and the value where it is 0. The result is 0 where it is 1.
    Unless,
    Sum,
    /// How many of the other operands compare so with the first.
    Count(Ordering),
    /// In bytes: a size, and then the operands of a `Sum` or a `Count`. Only so many members are taken.
    SumOfFirst,
    CountOfFirst(Ordering),
    /// A choice among the cards that are left, and the earlier choices from the last to the first:
    /// the card's place in the full deck.
    Deal,
    /// In bytes that are not negative: the first number, and each operand times one of the others.
    Linear(Arc<[i16]>),
    /// The entry at an index of any width.
    Lookup(Arc<Table>),
    /// How many entries of an ascending table are at most a value of any width.
    Rank(Arc<[i64]>),
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) struct Table {
    /// Their number is a power of two, so that a mask can stand in for checking an index.
    pub(super) entries: Vec<i64>,
    /// The low and the high bytes of the entries less `base`, as far as shuffles need them.
    planes: [[[i8; 16]; SHUFFLED / 16]; 2],
    parts: [usize; 2],
    pub(super) base: i16,
}

impl Table {
    pub(super) fn new(mut entries: Vec<i64>, bounds: Bounds) -> Self {
        let base = if bounds.width() == Width::I16 { bounds.low } else { 0 };
        let (mut bytes, mut parts) = ([[0; SHUFFLED]; 2], [0; 2]);
        for plane in 0..planes(entries.len(), bounds) {
            parts[plane] = entries.len().div_ceil(16);
            bytes[plane]
                .iter_mut()
                .zip(&entries)
                .for_each(|(byte, entry)| *byte = ((entry - base) >> (8 * plane)) as i8);
        }
        entries.resize(entries.len().next_power_of_two(), bounds.low);
        Self { entries, planes: bytemuck::cast(bytes), parts, base: base as i16 }
    }

    /// The low bytes, or the high ones. It is empty if shuffles cannot reach them, or need not.
    #[inline(always)]
    pub(super) fn plane(&self, plane: usize) -> &[[i8; 16]] {
        &self.planes[plane][..self.parts[plane]]
    }
}

fn planes(entries: usize, bounds: Bounds) -> usize {
    match bounds.width() {
        Width::I8 | Width::I16 if entries <= SHUFFLED => 1 + usize::from(bounds.size() > 256),
        _ => 0,
    }
}

/// Costs are rough, in the cycles that a column takes with AVX2. This is that of starting an instruction.
const START: u32 = 8;
const LANE_BY_LANE: u32 = 360;

/// That of a table of so many `entries` within `bounds`.
pub(super) fn cost_of_lookup(entries: usize, bounds: Bounds, has_shuffles: bool) -> u32 {
    let shuffles = (6 + 13 * entries.div_ceil(16)) * planes(entries, bounds);
    match bounds.width() {
        _ if shuffles == 0 || !has_shuffles => LANE_BY_LANE,
        Width::I8 => START + shuffles as u32,
        _ => START + shuffles as u32 + 60 * planes(entries, bounds) as u32,
    }
}

pub(super) fn cost_in_vectors(operands: usize, width: Width) -> u32 {
    START + (8 * operands.max(2) * width.bytes()) as u32
}

impl Op {
    /// For so many `operands`, the first of which has these `keys`, and a result of this `width` within `bounds`.
    pub(super) fn cost(
        &self,
        operands: usize,
        [keys, bounds]: [Bounds; 2],
        width: Width,
        has_shuffles: bool,
    ) -> u32 {
        match self {
            Self::Constant(_) | Self::Input(_) => 0,
            Self::Lookup(_) => cost_of_lookup(keys.high as usize + 1, bounds, has_shuffles),
            Self::Rank(_) | Self::Apply(_) | Self::Fails(_) | Self::Gcd => 8 * LANE_BY_LANE,
            // Vectors neither multiply nor shift bytes.
            Self::Multiply | Self::ShiftRight(_) => cost_in_vectors(operands, width.max(Width::I16)),
            Self::Linear(_) => cost_in_vectors(operands + 1, width),
            _ => cost_in_vectors(operands, width),
        }
    }

    /// The result in one lane. Instructions must agree with it.
    pub(super) fn apply(&self, operands: &[i64]) -> i64 {
        let sum = |members: &[i64]| members.iter().copied().fold(0, i64::wrapping_add);
        let count = |members: &[i64], bound: i64, side: Ordering| {
            members.iter().filter(|&&member| member.cmp(&bound) == side).count() as i64
        };
        let first = |members: &[i64], size: i64| size.clamp(0, members.len() as i64) as usize;
        match (self, operands) {
            (&Self::Constant(value), []) | (Self::Convert, &[value]) => value,
            (Self::Add, &[a, b]) => a.wrapping_add(b),
            (Self::Subtract, &[a, b]) => a.wrapping_sub(b),
            (Self::Multiply, &[a, b]) => a.wrapping_mul(b),
            (Self::Min, &[a, b]) => a.min(b),
            (Self::Max, &[a, b]) => a.max(b),
            (Self::Equal, &[a, b]) => (a == b).into(),
            (Self::Greater, &[a, b]) => (a > b).into(),
            (Self::ShiftRight(bits), &[a]) => a >> bits,
            (Self::Apply(operator), &[a, b]) => operator.apply(a, b).unwrap_or(0),
            (Self::Fails(operator), &[a, b]) => operator.apply(a, b).is_err().into(),
            (Self::Gcd, &[a, b]) => a.unsigned_abs().gcd(&b.unsigned_abs()) as i64,
            (Self::Select, &[flag, then, otherwise]) => [then, otherwise][usize::from(flag == 0)],
            (Self::Unless, &[flag, value]) => value * i64::from(flag == 0),
            (Self::Sum, members) => sum(members),
            (&Self::Count(side), &[bound, ref members @ ..]) => count(members, bound, side),
            (Self::SumOfFirst, &[size, ref members @ ..]) => sum(&members[..first(members, size)]),
            (&Self::CountOfFirst(side), &[size, bound, ref members @ ..]) => {
                count(&members[..first(members, size)], bound, side)
            }
            (Self::Deal, &[card, ref earlier @ ..]) => {
                earlier.iter().fold(card, |card, &earlier| card + i64::from(card >= earlier))
            }
            (Self::Linear(factors), terms) => (factors[1..].iter().zip(terms))
                .fold(factors[0].into(), |sum, (&factor, term)| sum + i64::from(factor) * term),
            (Self::Lookup(table), &[index]) => table.entries[index as usize],
            (Self::Rank(table), &[value]) => table.partition_point(|&entry| entry <= value) as i64,
            _ => unreachable!("{self:?} has no value for {operands:?}"),
        }
    }
}
