//! From a seed to words, and from words to outcomes, as both streams do it.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Dxsm;

/// Words between the starts of two generators: NumPy's `jumped`, which is 2^128 over the golden ratio.
pub(crate) const JUMP: u128 = 0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835;
/// The most outcomes that a draw of 16 bits decides.
pub(crate) const NARROW_OUTCOMES: u32 = 4096;
/// The most that one of 32 bits does.
pub(crate) const WIDE_OUTCOMES: u64 = 1 << 24;

/// The seed's generator after this many jumps.
pub(crate) fn generator(seed: u64, jumps: impl Into<u128>) -> Pcg64Dxsm {
    let mut generator = Pcg64Dxsm::seed_from_u64(seed);
    generator.advance(JUMP.wrapping_mul(jumps.into()));
    generator
}

/// The outcome of a draw of 64 bits, or if it is skipped that of the first word of `generator` which is not.
#[inline]
pub(crate) fn settle_long(outcomes: u64, mut bits: u64, generator: &mut Pcg64Dxsm) -> u64 {
    loop {
        let product = u128::from(bits) * u128::from(outcomes);
        // The threshold is below `outcomes`, so it is seldom worked out.
        if product as u64 >= outcomes || product as u64 >= outcomes.wrapping_neg() % outcomes {
            return (product >> 64) as u64;
        }
        bits = generator.next_u64();
    }
}

/// Whether a uniform number below 1 is less than the chance `above` / `below`. Its first 16 `bits` nearly
/// always settle that, and `generator` gives 16 more as often as needed. Only the chance's value matters,
/// so a throw does not depend on the denominator that the language happens to keep for it.
pub(crate) fn succeeds([mut above, below]: [i64; 2], mut bits: u16, generator: &mut Pcg64Dxsm) -> bool {
    loop {
        above = (above << 16) - i64::from(bits) * below;
        if above <= 0 || above >= below {
            return above > 0;
        }
        bits = generator.next_u64() as u16;
    }
}

/// How draws become outcomes, exactly uniformly (Lemire's multiply-and-reject method).
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mapping {
    pub(crate) outcomes: u32,
    /// Bits in a draw.
    pub(crate) width: u32,
    /// 2^width mod `outcomes`: that many draws are skipped, so that the rest divide evenly.
    pub(crate) threshold: u32,
}

impl Mapping {
    #[inline]
    pub(crate) fn new(outcomes: u32) -> Self {
        if outcomes <= NARROW_OUTCOMES {
            Self { outcomes, width: 16, threshold: (1 << 16) % outcomes }
        } else {
            Self { outcomes, width: 32, threshold: outcomes.wrapping_neg() % outcomes }
        }
    }

    pub(crate) fn draws_per_word(self) -> u32 {
        u64::BITS / self.width
    }

    /// The outcome of the draw in the low bits of `bits`, or `None` if that draw is skipped.
    #[inline]
    pub(crate) fn outcome(self, bits: u64) -> Option<u32> {
        let mask = (1 << self.width) - 1;
        let product = (bits & mask) * u64::from(self.outcomes);
        (product & mask >= self.threshold.into()).then_some((product >> self.width) as u32)
    }

    /// `bits` if its draw is not skipped, or else the first word of `generator` whose draw is not.
    /// The outcome comes with it.
    #[inline]
    pub(crate) fn settle(self, mut bits: u64, generator: &mut Pcg64Dxsm) -> (u64, u32) {
        loop {
            match self.outcome(bits) {
                Some(outcome) => return (bits, outcome),
                None => bits = generator.next_u64(),
            }
        }
    }
}
