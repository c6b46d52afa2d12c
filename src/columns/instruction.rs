//! Does a gate's work on whole columns, in plain loops that compilers vectorise.

use std::cmp::Ordering;

use bytemuck::{cast_mut, cast_ref};

use super::column::{Aligned, Int, Width, map, with_int, zip};
use super::op::{Op, Table};
use super::store::{Column, Others, convert, split};
use crate::kernel::{Backend, Page};
use crate::model::Binary;
use crate::stream::second::LANES;

/// Lanes whose running results stay in registers while an instruction reads many columns.
const CHUNK: usize = 128;

#[inline(always)]
pub(super) fn run(backend: Backend, op: &Op, out: Column, columns: &[Column], pages: &mut [Page]) {
    if out.width == Width::I8 {
        let (lanes, others) = split(pages, out);
        let operands = Operands { columns, others };
        match op {
            Op::Lookup(table) if !table.plane(0).is_empty() => {
                return backend.look_up(table.plane(0), operands.get(0), lanes);
            }
            Op::Linear(factors) => return operands.linear(factors, lanes),
            _ if operands.in_vectors(op, lanes) => return,
            _ => {}
        }
    }
    if out.width == Width::I16
        && let Op::Add | Op::Multiply | Op::Min | Op::Unless = op
    {
        // What counters in the state need most.
        let (lanes, others) = split::<i16>(pages, out);
        Operands { columns, others }.in_vectors(op, lanes);
    } else if let Op::Convert = op {
        convert(backend, pages, out, columns[0]);
    } else {
        run_apart(backend, op, out, columns, pages);
    }
}

/// These take long enough to pay for a call, and one function with every loop is slow to compile.
#[inline(never)]
fn run_apart(backend: Backend, op: &Op, out: Column, columns: &[Column], pages: &mut [Page]) {
    match (op, out.width) {
        (Op::Lookup(table), Width::I16) if !table.plane(0).is_empty() && backend.has_shuffles() => {
            let (out, others) = split(pages, out);
            look_up_wide(backend, table, others.lanes(columns[0]), out);
        }
        (Op::Lookup(_) | Op::Rank(_) | Op::Apply(_) | Op::Fails(_) | Op::Gcd, width) => {
            with_int!(width, T => {
                let (out, others) = split::<T>(pages, out);
                Operands { columns, others }.lane_by_lane(op, out);
            })
        }
        (_, Width::I8) => {
            let (out, others) = split(pages, out);
            Operands { columns, others }.of_first(backend, op, out);
        }
        (_, Width::I16) => in_wide_vectors::<i16>(backend, op, out, columns, pages),
        (_, Width::I32) => in_wide_vectors::<i32>(backend, op, out, columns, pages),
        (_, Width::I64) => in_wide_vectors::<i64>(backend, op, out, columns, pages),
    }
}

#[inline(never)]
fn in_wide_vectors<T: Int>(backend: Backend, op: &Op, out: Column, columns: &[Column], pages: &mut [Page]) {
    let is_done = backend.vectorised(
        #[inline(always)]
        move || {
            let (out, others) = split::<T>(pages, out);
            Operands { columns, others }.in_vectors(op, out)
        },
    );
    assert!(is_done, "{op:?} is done only in bytes");
}

#[derive(Clone, Copy)]
struct Operands<'a> {
    columns: &'a [Column],
    others: Others<'a>,
}

impl<'a> Operands<'a> {
    #[inline(always)]
    fn get<T: Int>(self, index: usize) -> &'a [T; LANES] {
        self.others.lanes(self.columns[index])
    }

    /// Returns whether `op` is one of those that are alike in every width.
    #[inline(always)]
    fn in_vectors<T: Int>(self, op: &Op, out: &mut [T; LANES]) -> bool {
        let (same, none) = (|first: T| first, |_: T| T::from(false));
        match *op {
            Op::Add => zip(out, self.get(0), self.get(1), T::plus),
            Op::Subtract => zip(out, self.get(0), self.get(1), T::minus),
            Op::Multiply => zip(out, self.get(0), self.get(1), T::times),
            Op::Min => zip(out, self.get(0), self.get(1), T::min),
            Op::Max => zip(out, self.get(0), self.get(1), T::max),
            Op::Equal => zip(out, self.get(0), self.get(1), |a: T, b: T| (a == b).into()),
            Op::Greater => zip(out, self.get(0), self.get(1), |a: T, b: T| (a > b).into()),
            Op::ShiftRight(bits) => map(out, self.get(0), |a: T| a.shifted(bits)),
            Op::Select => select(out, self.get(0), self.get(1), self.get(2)),
            Op::Unless => zip(
                out,
                self.get(0),
                self.get(1),
                |flag: i8, value| if flag == 0 { value } else { none(value) },
            ),
            Op::Sum => self.fold(out, same, |sum, next, _| sum.plus(next)),
            Op::Count(Ordering::Equal) => {
                self.fold(out, none, |sum, next, first| sum.plus((next == first).into()))
            }
            Op::Count(Ordering::Greater) => {
                self.fold(out, none, |sum, next, first| sum.plus((next > first).into()))
            }
            Op::Count(Ordering::Less) => {
                self.fold(out, none, |sum, next, first| sum.plus((next < first).into()))
            }
            Op::Deal => self.fold(out, same, |card, earlier, _| card.plus((card >= earlier).into())),
            _ => return false,
        }
        true
    }

    /// Starts from the first operand, and takes in each of the others. `add` also sees the first.
    #[inline(always)]
    fn fold<T: Int>(self, out: &mut [T; LANES], start: impl Fn(T) -> T, add: impl Fn(T, T, T) -> T) {
        let (first, others) = (self.get::<T>(0), &self.columns[1..]);
        if const { size_of::<T>() > 2 } {
            // Registers could not hold a chunk of these.
            map(out, first, start);
            for &operand in others {
                let next = self.others.lanes::<T>(operand);
                for lane in 0..LANES {
                    out[lane] = add(out[lane], next[lane], first[lane]);
                }
            }
            return;
        }
        for index in 0..LANES / CHUNK {
            let first = first.as_chunks::<CHUNK>().0[index];
            let mut results = first;
            for result in &mut results {
                *result = start(*result);
            }
            for &operand in others {
                let next = &self.others.lanes::<T>(operand).as_chunks::<CHUNK>().0[index];
                for lane in 0..CHUNK {
                    results[lane] = add(results[lane], next[lane], first[lane]);
                }
            }
            out.as_chunks_mut().0[index] = results;
        }
    }

    #[inline(never)]
    fn of_first(self, backend: Backend, op: &Op, out: &mut [i8; LANES]) {
        backend.vectorised(
            #[inline(always)]
            move || match op {
                Op::CountOfFirst(Ordering::Equal) => {
                    self.add_first(2, out, |next, bound| (next == bound).into())
                }
                Op::CountOfFirst(Ordering::Greater) => {
                    self.add_first(2, out, |next, bound| (next > bound).into())
                }
                Op::CountOfFirst(Ordering::Less) => {
                    self.add_first(2, out, |next, bound| (next < bound).into())
                }
                _ => self.add_first(1, out, |next, _| next),
            },
        );
    }

    /// Adds a `term` for each member that a lane has. They are the operands `from` here on, and `term` also
    /// sees the one before them.
    #[inline(always)]
    fn add_first(self, from: usize, out: &mut [i8; LANES], term: impl Fn(i8, i8) -> i8) {
        let (sizes, bounds) = (self.get::<i8>(0), self.get::<i8>(from - 1));
        for index in 0..LANES / CHUNK {
            let (sizes, bounds) = (sizes.as_chunks::<CHUNK>().0[index], bounds.as_chunks::<CHUNK>().0[index]);
            let mut sums = [0i8; CHUNK];
            for (place, &member) in self.columns[from..].iter().enumerate() {
                let next = &self.others.lanes::<i8>(member).as_chunks::<CHUNK>().0[index];
                for lane in 0..CHUNK {
                    let mask = -i8::from(sizes[lane] > place as i8);
                    sums[lane] = sums[lane].wrapping_add(term(next[lane], bounds[lane]) & mask);
                }
            }
            out.as_chunks_mut().0[index] = sums;
        }
    }

    /// Vectors multiply no bytes, so lanes go two to a number. Carries between them cancel, since each result
    /// fits its byte in the end.
    #[inline(always)]
    fn linear(self, factors: &[i16], out: &mut [i8; LANES]) {
        type Halves = [[i16; CHUNK]; LANES / 2 / CHUNK];
        for index in 0..LANES / 2 / CHUNK {
            let mut sums = [factors[0].wrapping_mul(0x0101); CHUNK];
            for term in 0..self.columns.len() {
                let (next, factor) = (&cast_ref::<_, Halves>(self.get::<i8>(term))[index], factors[1 + term]);
                for lane in 0..CHUNK {
                    sums[lane] = sums[lane].wrapping_add(next[lane].wrapping_mul(factor));
                }
            }
            cast_mut::<_, Halves>(out)[index] = sums;
        }
    }

    /// What vectors are no help with, and so is compiled for no kernel.
    #[inline(never)]
    fn lane_by_lane<T: Int>(self, op: &Op, out: &mut [T; LANES]) {
        let apply: &dyn Fn(i64, i64) -> i64 = match op {
            Op::Lookup(table) => {
                let last = table.entries.len() - 1;
                let table = &table.entries[..=last];
                return with_int!(self.columns[0].width, S => {
                    map(out, self.get::<S>(0), |index| T::narrow(table[index as usize & last]));
                });
            }
            Op::Rank(_) => {
                return with_int!(self.columns[0].width, S => {
                    map(out, self.get::<S>(0), |value| T::narrow(op.apply(&[value.wide()])));
                });
            }
            Op::Apply(Binary::Divide) => &|a, b| a.checked_div_euclid(b).unwrap_or(0),
            Op::Apply(Binary::Remainder) => &|a, b| a.checked_rem_euclid(b).unwrap_or(0),
            _ => &move |a, b| op.apply(&[a, b]),
        };
        zip(out, self.get::<T>(0), self.get::<T>(1), |a, b| T::narrow(apply(a.wide(), b.wide())));
    }
}

#[inline(never)]
fn look_up_wide(backend: Backend, table: &Table, indexes: &[i8; LANES], out: &mut [i16; LANES]) {
    backend.vectorised(
        #[inline(always)]
        move || {
            let (mut low, base) = (Aligned([0; LANES]), table.base);
            backend.look_up(table.plane(0), indexes, &mut low.0);
            if table.plane(1).is_empty() {
                return map(out, &low.0, |low| base.wrapping_add((low as u8).into()));
            }
            let mut high = Aligned([0; LANES]);
            backend.look_up(table.plane(1), indexes, &mut high.0);
            zip(out, &low.0, &high.0, |low, high| {
                base.wrapping_add(i16::from(high) << 8 | i16::from(low as u8))
            });
        },
    );
}

#[inline(always)]
fn select<T: Int>(out: &mut [T; LANES], flags: &[T; LANES], then: &[T; LANES], otherwise: &[T; LANES]) {
    for lane in 0..LANES {
        let (then, otherwise) = (then[lane], otherwise[lane]);
        out[lane] = if flags[lane] == false.into() { otherwise } else { then };
    }
}
