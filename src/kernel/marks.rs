//! The few lanes that need attention one by one.

/// The lanes that the helpers for columns take at a time.
pub(crate) const FLAGS: usize = 512;

/// A bit for each lane.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Marks(pub(super) [u64; FLAGS / 64]);

impl Marks {
    /// `bits` gives a bit for each of 64 flags.
    #[inline(always)]
    pub(super) fn by(flags: &[i8; FLAGS], bits: impl Fn(&[i8; 64]) -> u64) -> Self {
        let mut marks = [0; FLAGS / 64];
        for (marks, flags) in marks.iter_mut().zip(flags.as_chunks().0) {
            *marks = bits(flags);
        }
        Self(marks)
    }

    /// Visits the marked lanes in order. Empty words cost no branch, which could not be predicted.
    #[inline(always)]
    pub(crate) fn for_each(&self, mut visit: impl FnMut(usize)) {
        let mut words = 0u8;
        for (word, &marks) in self.0.iter().enumerate() {
            words |= u8::from(marks != 0) << word;
        }
        while words != 0 {
            let word = words.trailing_zeros() as usize;
            words &= words - 1;
            let mut marks = self.0[word];
            loop {
                visit((64 * word + marks.trailing_zeros() as usize) % FLAGS);
                marks &= marks - 1;
                if marks == 0 {
                    break;
                }
            }
        }
    }
}

impl std::ops::BitAnd for Marks {
    type Output = Self;

    #[inline(always)]
    fn bitand(mut self, other: Self) -> Self {
        (0..self.0.len()).for_each(|word| self.0[word] &= other.0[word]);
        self
    }
}
