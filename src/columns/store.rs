//! The memory of a machine's columns. It is one block, so that an instruction finds its operands at once.

use std::ops::Index;

use bytemuck::{Zeroable, cast_slice, cast_slice_mut};

use super::column::{Bounds, Int, Width, map, with_int};
use crate::kernel::{Backend, Page};
use crate::stream::second::LANES;

/// A column in the [`Store`]. It has a page for each byte of its width.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Column {
    page: u32,
    pub(super) width: Width,
}

impl Column {
    /// Stands in for an input until its shelf is ready. It lies past every page.
    pub(super) const UNLINKED: Self = Self { page: u32::MAX / 2, width: Width::I8 };
}

/// A column that outlives a program: a shelf of the [`Store`], and a place on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Slot(pub(super) usize, pub(super) usize);

/// The shelves: the state, the number of dice that each job leaves if they explode, and from `DICE` on the
/// dice of each job.
pub(super) mod shelf {
    pub(in crate::columns) const STATE: usize = 0;
    pub(in crate::columns) const SIZES: usize = 1;
    pub(in crate::columns) const DICE: usize = 2;
}

#[derive(Debug, Default)]
pub(super) struct Store {
    pages: Vec<Page>,
    /// By width.
    free: [Vec<Column>; 4],
    pub(super) shelves: Vec<Vec<Column>>,
}

impl Index<Slot> for Store {
    type Output = Column;

    #[inline(always)]
    fn index(&self, Slot(shelf, place): Slot) -> &Column {
        &self.shelves[shelf][place]
    }
}

#[inline(always)]
fn lanes<T: Int>(pages: &[Page], page: usize) -> &[T; LANES] {
    &cast_slice(&pages[page..page + size_of::<T>()])[0]
}

/// All columns but the one that is being written.
#[derive(Clone, Copy)]
pub(super) struct Others<'a> {
    before: &'a [Page],
    after: &'a [Page],
    /// The first page of `after`.
    gap_end: usize,
}

impl<'a> Others<'a> {
    #[inline(always)]
    pub(super) fn lanes<T: Int>(self, column: Column) -> &'a [T; LANES] {
        debug_assert_eq!(column.width.bytes(), size_of::<T>());
        let page = column.page as usize;
        if page < self.gap_end { lanes(self.before, page) } else { lanes(self.after, page - self.gap_end) }
    }
}

/// Gives `column` of `pages` to write, and the others to read.
#[inline(always)]
pub(super) fn split<T: Int>(pages: &mut [Page], column: Column) -> (&mut [T; LANES], Others<'_>) {
    debug_assert_eq!(column.width.bytes(), size_of::<T>());
    let gap_end = column.page as usize + size_of::<T>();
    let (start, after) = pages.split_at_mut(gap_end);
    let (before, own) = start.split_at_mut(column.page as usize);
    (&mut cast_slice_mut(own)[0], Others { before, after, gap_end })
}

/// Gives `out` the values of `from`, which must fit.
#[inline(never)]
pub(super) fn convert(backend: Backend, pages: &mut [Page], out: Column, from: Column) {
    backend.vectorised(
        #[inline(always)]
        move || {
            with_int!(out.width, T => with_int!(from.width, S => {
                let (out, others) = split::<T>(pages, out);
                map(out, others.lanes::<S>(from), |value| T::narrow(value.wide()));
            }))
        },
    );
}

/// Whether all `lanes` are within `bounds`. Each is also given to `visit`.
#[inline(always)]
fn is_within<T: Int>(lanes: &[T; LANES], bounds: Bounds, mut visit: impl FnMut(usize, T)) -> bool {
    let most = i64::MAX >> (64 - 8 * size_of::<T>());
    let (low, high) = (bounds.low.max(!most), bounds.high.min(most));
    // This moves the bounds to the bottom of the width, and what is below them to the top.
    let (shift, mut highest) = (T::narrow((!most).wrapping_sub(low)), T::narrow(!most));
    for (lane, &value) in lanes.iter().enumerate() {
        visit(lane, value);
        highest = highest.max(value.plus(shift));
    }
    low <= high && highest <= T::narrow(high).plus(shift)
}

#[inline(always)]
fn copy_within<T: Int>(
    backend: Backend,
    pages: &mut [Page],
    out: Column,
    from: Column,
    bounds: Bounds,
) -> bool {
    #[inline(always)]
    fn copy<T: Int>(out: &mut [T; LANES], from: &[T; LANES], bounds: Bounds) -> bool {
        is_within(from, bounds, |lane, value| out[lane] = value)
    }
    let (out, others) = split::<T>(pages, out);
    let from = others.lanes(from);
    backend.vectorised(
        #[inline(always)]
        move || copy(out, from, bounds),
    )
}

impl Store {
    /// A new column with this `value` in every lane.
    pub(super) fn filled(&mut self, width: Width, value: i64) -> Column {
        let column = self.free[width as usize].pop().unwrap_or_else(|| {
            let page = self.pages.len();
            self.pages.resize(page + width.bytes(), Page::zeroed());
            Column { page: page as u32, width }
        });
        with_int!(width, T => self.lanes_mut(column).fill(T::narrow(value)));
        column
    }

    pub(super) fn release(&mut self, column: Column) {
        self.free[column.width as usize].push(column);
    }

    /// Adds columns of `value` to a shelf until it has so many.
    pub(super) fn extend(&mut self, shelf: usize, length: usize, width: Width, value: i64) {
        self.shelves.resize_with(self.shelves.len().max(shelf + 1), Vec::new);
        while self.shelves[shelf].len() < length {
            let column = self.filled(width, value);
            self.shelves[shelf].push(column);
        }
    }

    /// Gives a slot this width, and brings any value outside `bounds` into them.
    #[cold]
    pub(super) fn fit(&mut self, slot: Slot, width: Width, bounds: Bounds) {
        let old = self[slot];
        if old.width != width || !bounds.holds(self.bounds(old)) {
            let new = self.filled(width, 0);
            (0..LANES)
                .for_each(|lane| self.set(new, lane, self.get(old, lane).clamp(bounds.low, bounds.high)));
            self.shelves[slot.0][slot.1] = new;
            self.release(old);
        }
    }

    #[inline(always)]
    pub(super) fn pages(&mut self) -> &mut [Page] {
        &mut self.pages
    }

    #[inline(always)]
    pub(super) fn lanes<T: Int>(&self, column: Column) -> &[T; LANES] {
        debug_assert_eq!(column.width.bytes(), size_of::<T>());
        lanes(&self.pages, column.page as usize)
    }

    #[inline(always)]
    pub(super) fn lanes_mut<T: Int>(&mut self, column: Column) -> &mut [T; LANES] {
        split(&mut self.pages, column).0
    }

    #[inline]
    pub(super) fn get(&self, column: Column, lane: usize) -> i64 {
        with_int!(column.width, T => self.lanes::<T>(column)[lane].wide())
    }

    #[inline]
    pub(super) fn set(&mut self, column: Column, lane: usize, value: i64) {
        with_int!(column.width, T => self.lanes_mut(column)[lane] = T::narrow(value));
    }

    /// Whether all a column's values are within `bounds`, which is quicker to tell than what their own are.
    #[inline(never)]
    pub(super) fn is_within(&self, backend: Backend, column: Column, bounds: Bounds) -> bool {
        backend.vectorised(
            #[inline(always)]
            move || with_int!(column.width, T => is_within(self.lanes::<T>(column), bounds, |_, _| {})),
        )
    }

    /// The same, but it also copies the column to `out`, which must hold `bounds`.
    #[inline]
    pub(super) fn copy_within(
        &mut self,
        backend: Backend,
        out: Column,
        from: Column,
        bounds: Bounds,
    ) -> bool {
        match (out.width, from.width) {
            (Width::I8, Width::I8) => copy_within::<i8>(backend, &mut self.pages, out, from, bounds),
            (Width::I16, Width::I16) => copy_within::<i16>(backend, &mut self.pages, out, from, bounds),
            _ => {
                convert(backend, &mut self.pages, out, from);
                self.is_within(backend, from, bounds)
            }
        }
    }

    /// The least and the greatest value in a column.
    #[cold]
    pub(super) fn bounds(&self, column: Column) -> Bounds {
        with_int!(column.width, T => {
            let lanes = self.lanes::<T>(column);
            let (low, high) = lanes.iter().fold((lanes[0], lanes[0]), |(low, high), &value| (low.min(value), high.max(value)));
            Bounds::new(low.wide(), high.wide())
        })
    }
}
