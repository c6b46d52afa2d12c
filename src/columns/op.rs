//! The instructions of a program. Each is a plain loop over the lanes, which compilers vectorise.

use std::sync::Arc;

use num_integer::Integer;

use super::column::{Int, LaneColumn, Slot, Store, Width, map, with_int, zip};
use crate::kernel::Backend;
use crate::model::Binary;
use crate::stream::second::LANES;

/// Lanes whose running results stay in registers while an instruction reads many columns.
const CHUNK: usize = 128;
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
    Sum,
    /// How many of the other operands are equal to the first, or greater, or less.
    CountEqual,
    CountGreater,
    CountLess,
    /// A choice among the cards that are left, and the earlier choices from the last to the first:
    /// the card's place in the full deck.
    Deal,
    /// The entry of a table at an index of any width. Its length is a power of two, at least 16.
    Lookup(Arc<[i64]>),
    /// How many entries of an ascending table are at most a value of any width.
    Rank(Arc<[i64]>),
}

#[derive(Debug)]
pub(super) struct Instruction {
    op: Op,
    out: Slot,
    operands: Vec<Slot>,
    /// The low and the high bytes of the table, if it is small enough for shuffles.
    bytes: [Vec<[i8; 16]>; 2],
}

impl Instruction {
    pub(super) fn new(op: Op, out: Slot, operands: Vec<Slot>, used_entries: u64) -> Self {
        let bytes = [0, 8].map(|shift| match &op {
            Op::Lookup(table) if table.len() <= SHUFFLED => {
                let parts = table.as_chunks::<16>().0.iter().take(used_entries.div_ceil(16) as usize);
                parts.map(|part| part.map(|entry| (entry >> shift) as i8)).collect()
            }
            _ => Vec::new(),
        });
        Self { op, out, operands, bytes }
    }

    #[inline(always)]
    pub(super) fn run(&self, backend: Backend, store: &mut Store) {
        let mut out = store.lend(self.out);
        let first = &store[self.operands[0]];
        match (&self.op, &mut out, first) {
            (Op::Lookup(_), LaneColumn::I8(out), LaneColumn::I8(indexes)) if !self.bytes[0].is_empty() => {
                backend.look_up(&self.bytes[0], &indexes.0, &mut out.0);
            }
            (Op::Lookup(_), LaneColumn::I16(out), LaneColumn::I8(indexes))
                if !self.bytes[0].is_empty() && backend.has_shuffles() =>
            {
                let (mut low, mut high) = ([0; LANES], [0; LANES]);
                backend.look_up(&self.bytes[0], &indexes.0, &mut low);
                backend.look_up(&self.bytes[1], &indexes.0, &mut high);
                zip(&mut out.0, &low, &high, |low, high| i16::from(high) << 8 | i16::from(low as u8));
            }
            (Op::Lookup(_) | Op::Rank(_) | Op::Apply(_) | Op::Fails(_) | Op::Gcd, ..) => {
                self.lane_by_lane(store, &mut out)
            }
            (Op::Convert, ..) => convert(backend, &mut out, first),
            (_, LaneColumn::I8(out), _) => self.in_vectors(store, &mut out.0),
            _ => with_int!(out.width(), T => self.in_wide_vectors(backend, store, T::lanes_mut(&mut out))),
        }
        store.give_back(self.out, out);
    }

    /// These take long enough to pay for a call, and one function with every loop is slow to compile.
    #[inline(never)]
    fn in_wide_vectors<T: Int>(&self, backend: Backend, store: &Store, out: &mut [T; LANES]) {
        backend.vectorised(
            #[inline(always)]
            || self.in_vectors(store, out),
        );
    }

    #[inline(always)]
    fn in_vectors<T: Int>(&self, store: &Store, out: &mut [T; LANES]) {
        let operand = |index: usize| T::lanes(&store[self.operands[index]]);
        let (a, same, none) = (operand(0), |first: T| first, |_: T| T::from(false));
        match self.op {
            Op::Add => zip(out, a, operand(1), T::plus),
            Op::Subtract => zip(out, a, operand(1), T::minus),
            Op::Multiply => zip(out, a, operand(1), T::times),
            Op::Min => zip(out, a, operand(1), T::min),
            Op::Max => zip(out, a, operand(1), T::max),
            Op::Equal => zip(out, a, operand(1), |a, b| (a == b).into()),
            Op::Greater => zip(out, a, operand(1), |a, b| (a > b).into()),
            Op::ShiftRight(bits) => map(out, a, |a| a.shifted(bits)),
            Op::Select => select(out, a, operand(1), operand(2)),
            Op::Sum => self.fold(store, out, same, |sum, next, _| sum.plus(next)),
            Op::CountEqual => {
                self.fold(store, out, none, |sum, next, first| sum.plus((next == first).into()))
            }
            Op::CountGreater => {
                self.fold(store, out, none, |sum, next, first| sum.plus((next > first).into()))
            }
            Op::CountLess => self.fold(store, out, none, |sum, next, first| sum.plus((next < first).into())),
            Op::Deal => self.fold(store, out, same, |card, earlier, _| card.plus((card >= earlier).into())),
            _ => unreachable!("{:?} is not done in vectors", self.op),
        }
    }

    /// Starts from the first operand, and takes in each of the others. `add` also sees the first.
    #[inline(always)]
    fn fold<T: Int>(
        &self,
        store: &Store,
        out: &mut [T; LANES],
        start: impl Fn(T) -> T,
        add: impl Fn(T, T, T) -> T,
    ) {
        if const { size_of::<T>() > 2 } {
            // Registers could not hold a chunk of these.
            let first = T::lanes(&store[self.operands[0]]);
            map(out, first, start);
            for next in self.operands[1..].iter().map(|&operand| T::lanes(&store[operand])) {
                for lane in 0..LANES {
                    out[lane] = add(out[lane], next[lane], first[lane]);
                }
            }
            return;
        }
        let chunk = |slot: Slot, index: usize| &T::lanes(&store[slot]).as_chunks::<CHUNK>().0[index];
        for (index, out) in out.as_chunks_mut::<CHUNK>().0.iter_mut().enumerate() {
            let first = *chunk(self.operands[0], index);
            let mut results = first;
            for result in &mut results {
                *result = start(*result);
            }
            for &operand in &self.operands[1..] {
                let next = chunk(operand, index);
                for lane in 0..CHUNK {
                    results[lane] = add(results[lane], next[lane], first[lane]);
                }
            }
            *out = results;
        }
    }

    /// What vectors are no help with, and so is compiled only once.
    #[inline(never)]
    fn lane_by_lane(&self, store: &Store, out: &mut LaneColumn) {
        let first = &store[self.operands[0]];
        let apply: &dyn Fn(i64, i64) -> i64 = match &self.op {
            Op::Lookup(table) => {
                // The mask changes no index, and saves checking each.
                let last = table.len() - 1;
                let table = &table[..=last];
                return with_int!(out.width(), T => with_int!(first.width(), S => {
                    map(T::lanes_mut(out), S::lanes(first), |index| T::narrow(table[index as usize & last]));
                }));
            }
            Op::Rank(table) => {
                let rank = |lane| table.partition_point(|&entry| entry <= first.get(lane)) as i64;
                return with_int!(out.width(), T => *T::lanes_mut(out) = std::array::from_fn(|lane| T::narrow(rank(lane))));
            }
            Op::Apply(Binary::Divide) => &|a, b| a.checked_div_euclid(b).unwrap_or(0),
            Op::Apply(Binary::Remainder) => &|a, b| a.checked_rem_euclid(b).unwrap_or(0),
            Op::Apply(operator) => &move |a, b| operator.apply(a, b).unwrap_or(0),
            Op::Fails(operator) => &move |a, b| operator.apply(a, b).is_err().into(),
            _ => &|a, b| a.unsigned_abs().gcd(&b.unsigned_abs()) as i64,
        };
        let second = &store[self.operands[1]];
        with_int!(out.width(), T => {
            zip(T::lanes_mut(out), T::lanes(first), T::lanes(second), |a, b| T::narrow(apply(a.wide(), b.wide())));
        });
    }
}

#[inline(never)]
pub(super) fn convert(backend: Backend, out: &mut LaneColumn, from: &LaneColumn) {
    backend.vectorised(
        #[inline(always)]
        || out.copy_from(from),
    );
}

#[inline(always)]
fn select<T: Int>(out: &mut [T; LANES], flags: &[T; LANES], then: &[T; LANES], otherwise: &[T; LANES]) {
    for lane in 0..LANES {
        let (then, otherwise) = (then[lane], otherwise[lane]);
        out[lane] = if flags[lane] == false.into() { otherwise } else { then };
    }
}
