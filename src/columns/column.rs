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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

/// The integers of one width. Arithmetic wraps, and bounds see to it that no result does.
pub(super) trait Int: bytemuck::Pod + Ord + From<bool> {
    fn narrow(value: i64) -> Self;
    fn wide(self) -> i64;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn times(self, other: Self) -> Self;
    fn shifted(self, bits: u32) -> Self;
}

macro_rules! ints {
    ($($int:ty),*) => {$(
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
        }
    )*};
}
ints!(i8, i16, i32, i64);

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
