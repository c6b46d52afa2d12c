//! Many generators of one stream, laid out so that vectors can step them.

use rand_pcg::Pcg64Dxsm;

/// The generators in a bank.
pub(crate) const BANK: usize = 128;
/// The 64-bit "cheap multiplier" of PCG64 DXSM, used both to step and to mix.
pub(super) const MULTIPLIER: u64 = 0xda94_2042_e4dd_58b5;

/// A jump by a fixed number of words. It is an affine map of the state, so it costs one product.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Jump {
    factor: u128,
    offset: u128,
}

impl Jump {
    /// For generators on the stream of `like`.
    pub(crate) fn new(like: &Pcg64Dxsm, words: u128) -> Self {
        let jumped = |state| {
            let mut generator = Pcg64Dxsm::from_state(state, like.stream());
            generator.advance(words);
            generator.state()
        };
        let offset = jumped(0);
        Self { factor: jumped(1).wrapping_sub(offset), offset }
    }

    /// So many of these jumps, by repeated squaring.
    pub(super) fn times(mut self, mut jumps: u64) -> Self {
        let then = |first: Self, second: Self| Self {
            factor: first.factor.wrapping_mul(second.factor),
            offset: first.offset.wrapping_mul(second.factor).wrapping_add(second.offset),
        };
        let mut all = Self { factor: 1, offset: 0 };
        while jumps > 0 {
            all = if jumps % 2 == 1 { then(all, self) } else { all };
            (self, jumps) = (then(self, self), jumps / 2);
        }
        all
    }

    /// The factor and the offset.
    pub(super) fn parts(self) -> [u128; 2] {
        [self.factor, self.offset]
    }

    #[inline]
    pub(crate) fn from(self, generator: &Pcg64Dxsm) -> Pcg64Dxsm {
        Pcg64Dxsm::from_state(
            generator.state().wrapping_mul(self.factor).wrapping_add(self.offset),
            generator.stream(),
        )
    }

    /// `first`, and the generators that each further jump reaches.
    pub(crate) fn series<const N: usize>(self, first: &Pcg64Dxsm) -> [Pcg64Dxsm; N] {
        let mut next = first.clone();
        std::array::from_fn(|_| {
            let after = self.from(&next);
            std::mem::replace(&mut next, after)
        })
    }
}

/// The halves of each generator's 128-bit state.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(crate) struct Bank {
    pub(super) low: [u64; BANK],
    pub(super) high: [u64; BANK],
    /// From each generator's word to its next.
    pub(super) step: Jump,
}

impl Bank {
    /// The generators must all be on one stream.
    pub(crate) fn new(generators: &[Pcg64Dxsm; BANK]) -> Self {
        let half = |shift: u32| generators.each_ref().map(|generator| (generator.state() >> shift) as u64);
        Self { low: half(0), high: half(64), step: Jump::new(&generators[0], 1) }
    }

    /// A bank whose steps give the words of one generator, in order.
    pub(super) fn in_order(generator: &Pcg64Dxsm) -> Self {
        let bank = Self::new(&Jump::new(generator, 1).series(generator));
        Self { step: Jump::new(generator, BANK as u128), ..bank }
    }
}
