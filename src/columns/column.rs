//! A value for each lane, in the narrowest integers that hold it.

use crate::stream::second::LANES;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Width {
    I8,
    I16,
    I32,
    I64,
}

/// The least and the greatest value that something can take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Bounds {
    pub(super) low: i64,
    pub(super) high: i64,
}

impl Width {
    pub(super) const ALL: [Self; 4] = [Self::I8, Self::I16, Self::I32, Self::I64];

    pub(super) fn bytes(self) -> usize {
        1 << self as usize
    }

    pub(super) fn bounds(self) -> Bounds {
        let high = i64::MAX >> (64 - 8 * self.bytes());
        Bounds::new(-high - 1, high)
    }
}

impl Bounds {
    pub(super) const FLAG: Self = Self::new(0, 1);

    pub(super) const fn new(low: i64, high: i64) -> Self {
        Self { low, high }
    }

    pub(super) fn only(value: i64) -> Self {
        Self::new(value, value)
    }

    pub(super) fn join(self, other: Self) -> Self {
        Self::new(self.low.min(other.low), self.high.max(other.high))
    }

    pub(super) fn holds(self, other: Self) -> bool {
        self.join(other) == self
    }

    pub(super) fn magnitude(self) -> u64 {
        self.low.unsigned_abs().max(self.high.unsigned_abs())
    }

    /// How many values there are, or about 2^64.
    pub(super) fn size(self) -> u64 {
        self.high.abs_diff(self.low).saturating_add(1)
    }

    pub(super) fn width(self) -> Width {
        Width::ALL.into_iter().find(|width| width.bounds().holds(self)).unwrap_or(Width::I64)
    }
}

#[derive(Clone, Debug)]
#[repr(align(64))]
pub(super) struct Aligned<T>(pub(super) T);

#[derive(Clone, Debug, Default)]
pub(super) enum LaneColumn {
    /// Stands in for a column while that is being written.
    #[default]
    Lent,
    I8(Box<Aligned<[i8; LANES]>>),
    I16(Box<Aligned<[i16; LANES]>>),
    I32(Box<Aligned<[i32; LANES]>>),
    I64(Box<Aligned<[i64; LANES]>>),
}

/// The integers of one width. Arithmetic wraps, and bounds see to it that no result does.
pub(super) trait Int: Copy + Ord + From<bool> + 'static {
    fn narrow(value: i64) -> Self;
    fn wide(self) -> i64;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn times(self, other: Self) -> Self;
    fn shifted(self, bits: u32) -> Self;
    fn column(value: Self) -> LaneColumn;
    fn lanes(column: &LaneColumn) -> &[Self; LANES];
    fn lanes_mut(column: &mut LaneColumn) -> &mut [Self; LANES];
}

macro_rules! ints {
    ($($int:ty: $variant:ident),*) => {$(
        impl Int for $int {
            #[inline(always)]
            fn narrow(value: i64) -> Self {
                value as Self
            }
            #[inline(always)]
            fn wide(self) -> i64 {
                self as i64
            }
            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }
            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }
            #[inline(always)]
            fn times(self, other: Self) -> Self {
                self.wrapping_mul(other)
            }
            #[inline(always)]
            fn shifted(self, bits: u32) -> Self {
                self.wrapping_shr(bits)
            }
            fn column(value: Self) -> LaneColumn {
                LaneColumn::$variant(Box::new(Aligned([value; LANES])))
            }
            #[inline(always)]
            fn lanes(column: &LaneColumn) -> &[Self; LANES] {
                if let LaneColumn::$variant(lanes) = column { &lanes.0 } else { wrong_width() }
            }
            #[inline(always)]
            fn lanes_mut(column: &mut LaneColumn) -> &mut [Self; LANES] {
                if let LaneColumn::$variant(lanes) = column { &mut lanes.0 } else { wrong_width() }
            }
        }
    )*};
}
ints!(i8: I8, i16: I16, i32: I32, i64: I64);

#[cold]
fn wrong_width() -> ! {
    unreachable!("a program gives each instruction columns of its own width")
}

/// Evaluates `$body` with `$int` as the integers of `$width`.
macro_rules! with_int {
    ($width:expr, $int:ident => $body:expr) => {
        match $width {
            Width::I8 => {
                type $int = i8;
                $body
            }
            Width::I16 => {
                type $int = i16;
                $body
            }
            Width::I32 => {
                type $int = i32;
                $body
            }
            Width::I64 => {
                type $int = i64;
                $body
            }
        }
    };
}
pub(super) use with_int;

impl LaneColumn {
    pub(super) fn filled(width: Width, value: i64) -> Self {
        with_int!(width, T => T::column(T::narrow(value)))
    }

    #[inline(always)]
    pub(super) fn width(&self) -> Width {
        match self {
            Self::I8(_) | Self::Lent => Width::I8,
            Self::I16(_) => Width::I16,
            Self::I32(_) => Width::I32,
            Self::I64(_) => Width::I64,
        }
    }

    #[inline(always)]
    pub(super) fn get(&self, lane: usize) -> i64 {
        with_int!(self.width(), T => T::lanes(self)[lane].wide())
    }

    /// Takes the values of `other`, which must fit.
    #[inline(always)]
    pub(super) fn copy_from(&mut self, other: &Self) {
        with_int!(self.width(), T => with_int!(other.width(), S => {
            map(T::lanes_mut(self), S::lanes(other), |value| T::narrow(value.wide()));
        }));
    }

    /// Gives it this width, and brings any value outside `bounds` into them.
    #[cold]
    pub(super) fn fit(&mut self, width: Width, Bounds { low, high }: Bounds) {
        if self.width() != width || !self.is_within(Bounds { low, high }) {
            let old = std::mem::replace(self, Self::filled(width, 0));
            with_int!(width, T => *T::lanes_mut(self) = std::array::from_fn(|lane| T::narrow(old.get(lane).clamp(low, high))));
        }
    }

    /// Whether all its values are within `bounds`, which is quicker to tell than what their own are.
    #[inline(always)]
    pub(super) fn is_within(&self, bounds: Bounds) -> bool {
        let limits = self.width().bounds();
        let (low, high) = (bounds.low.max(limits.low), bounds.high.min(limits.high));
        low <= high
            && with_int!(self.width(), T => {
                let (low, high) = (T::narrow(low), T::narrow(high));
                T::lanes(self).iter().fold(true, |all, &value| all & (low <= value) & (value <= high))
            })
    }

    /// The least and the greatest value in it.
    #[cold]
    pub(super) fn bounds(&self) -> Bounds {
        with_int!(self.width(), T => {
            let lanes = T::lanes(self);
            let (low, high) = lanes.iter().fold((lanes[0], lanes[0]), |(low, high), &value| (low.min(value), high.max(value)));
            Bounds::new(low.wide(), high.wide())
        })
    }
}

#[inline(always)]
pub(super) fn map<A: Copy, T>(out: &mut [T; LANES], a: &[A; LANES], each: impl Fn(A) -> T) {
    for lane in 0..LANES {
        out[lane] = each(a[lane]);
    }
}

#[inline(always)]
pub(super) fn zip<A: Copy, B: Copy, T>(
    out: &mut [T; LANES],
    a: &[A; LANES],
    b: &[B; LANES],
    each: impl Fn(A, B) -> T,
) {
    for lane in 0..LANES {
        out[lane] = each(a[lane], b[lane]);
    }
}

/// Where a column is kept: a shelf of the [`Store`], and a place on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Slot(pub(super) usize, pub(super) usize);

/// The shelves: the program's own columns, the state and room for the next, the number of dice that
/// each job leaves if they explode, and from `DICE` on the dice of each job.
pub(super) mod shelf {
    pub(in crate::columns) const PROGRAM: usize = 0;
    pub(in crate::columns) const STATE: usize = 1;
    pub(in crate::columns) const SPARE: usize = 2;
    pub(in crate::columns) const SIZES: usize = 3;
    pub(in crate::columns) const DICE: usize = 4;
}

#[derive(Debug, Default)]
pub(super) struct Store(pub(super) Vec<Vec<LaneColumn>>);

impl std::ops::Index<Slot> for Store {
    type Output = LaneColumn;

    #[inline(always)]
    fn index(&self, Slot(shelf, place): Slot) -> &LaneColumn {
        &self.0[shelf][place]
    }
}

impl std::ops::IndexMut<Slot> for Store {
    #[inline(always)]
    fn index_mut(&mut self, Slot(shelf, place): Slot) -> &mut LaneColumn {
        &mut self.0[shelf][place]
    }
}

impl Store {
    /// Takes a column out in order to write it. It must be [given back](Self::give_back).
    #[inline(always)]
    pub(super) fn lend(&mut self, slot: Slot) -> LaneColumn {
        std::mem::take(&mut self[slot])
    }

    #[inline(always)]
    pub(super) fn give_back(&mut self, slot: Slot, column: LaneColumn) {
        // The stand-in owns nothing, and the compiler cannot know that it need not be dropped.
        std::mem::forget(std::mem::replace(&mut self[slot], column));
    }
}
