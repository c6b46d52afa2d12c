//! Chooses the instructions of a kernel. Each method gives the same result on every back end.

use std::fmt;
use std::str::FromStr;

use rand_pcg::Pcg64Dxsm;

use super::{BANK, BUFFER_WORDS, Bank, Buffer, FLAGS, Marks, portable, spread};
#[cfg(target_arch = "x86_64")]
use super::{
    avx2::{self, Avx2},
    avx512::{self, Avx512},
};
use crate::stream::Mapping;
use crate::{Diagnostic, Offer};

/// The instructions that count throws. Every kernel gives the same counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kernel {
    /// Runs on any CPU.
    Portable,
    /// Needs x86-64 with AVX2.
    Avx2,
    /// Needs x86-64 with AVX-512 F, BW and DQ.
    Avx512,
}

impl Kernel {
    /// The fastest kernel that this CPU can run.
    pub fn fastest() -> Self {
        [Self::Avx512, Self::Avx2].into_iter().find(|kernel| kernel.is_supported()).unwrap_or(Self::Portable)
    }

    /// Whether this CPU can run the kernel.
    pub fn is_supported(self) -> bool {
        Backend::new(self).is_some()
    }
}

impl fmt::Display for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Portable => "portable",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
        })
    }
}

impl FromStr for Kernel {
    type Err = Diagnostic;

    fn from_str(name: &str) -> Result<Self, Diagnostic> {
        let all = [Self::Portable, Self::Avx2, Self::Avx512];
        all.into_iter().find(|kernel| kernel.to_string() == name).ok_or_else(|| {
            let offers = all.map(|kernel| Offer::set("kernel", kernel));
            Diagnostic::new("error-unknown-kernel").with("name", name).offering(offers).usage()
        })
    }
}

/// A kernel, with the proof that this CPU can run it.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Backend {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
}

/// Calls a back end's version of a helper for columns.
macro_rules! helper {
    ($backend:expr, $function:ident $arguments:tt) => {
        match $backend {
            Backend::Portable => portable::$function $arguments,
            #[cfg(target_arch = "x86_64")]
            // SAFETY: the variant holds the proof that this CPU has the features that the helper enables.
            Backend::Avx2(_) => unsafe { avx2::columns::$function $arguments },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: likewise.
            Backend::Avx512(_) => unsafe { avx512::columns::$function $arguments },
        }
    };
}

impl Backend {
    /// `None` if this CPU cannot run `kernel`.
    pub(crate) fn new(kernel: Kernel) -> Option<Self> {
        match kernel {
            Kernel::Portable => Some(Self::Portable),
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx2 => Avx2::detect().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx512 => Avx512::detect().map(Self::Avx512),
            #[cfg(not(target_arch = "x86_64"))]
            Kernel::Avx2 | Kernel::Avx512 => None,
        }
    }

    /// Runs `work`, compiled for this back end's vectors as far as it is inlined. So it, and every
    /// function with a hot loop that it calls, is marked `#[inline(always)]`.
    #[inline(always)]
    pub(crate) fn vectorised<T>(self, work: impl FnOnce() -> T) -> T {
        match self {
            Self::Portable => work(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(cpu) => cpu.run(work),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(cpu) => cpu.run(work),
        }
    }

    /// Writes the next word of every generator.
    #[inline(never)]
    pub(crate) fn step(self, bank: &mut Bank, words: &mut [u64; BANK]) {
        #[cfg(target_arch = "x86_64")]
        if let Self::Avx2(cpu) = self {
            return cpu.step(bank, words);
        }
        self.step_while(bank, words, |_| {});
    }

    /// The same for a bank that moves by single words, with a call of `meanwhile` for each four, by their
    /// number. Its work is nearly free if it needs no vectors, since the generators leave the other units idle.
    #[inline(always)]
    pub(super) fn step_while(self, bank: &mut Bank, words: &mut [u64; BANK], meanwhile: impl FnMut(usize)) {
        match self {
            Self::Portable => {
                portable::step(bank, words);
                (0..BANK / 4).for_each(meanwhile);
            }
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(cpu) => cpu.step_while(bank, words, meanwhile),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(cpu) => cpu.step_while(bank, words, meanwhile),
        }
    }

    /// Passes over so many words of every generator.
    pub(crate) fn skip(self, bank: &mut Bank, words: u64) {
        let step = bank.step;
        bank.step = step.times(words);
        self.step(bank, &mut [0; BANK]);
        bank.step = step;
    }

    /// A bit for each flag, which is 0 or 1.
    #[inline(always)]
    pub(super) fn bits(self, flags: &[i8; 64]) -> u64 {
        helper!(self, bits(flags))
    }

    /// The lanes where the low half of a draw times its factor is below its limit, which is not
    /// negative. `None` is a quick way to say that there are none.
    #[inline(always)]
    pub(crate) fn below(
        self,
        draws: &[u16; FLAGS],
        factors: &[i16; FLAGS],
        limits: &[i16; FLAGS],
    ) -> Option<Marks> {
        helper!(self, below(draws, factors, limits))
    }

    /// As [`next_die`](super::next_die), for a die of at most 128 choices. After the last die, `draws` may be anything.
    #[inline(always)]
    pub(crate) fn next_small_die(
        self,
        draws: &mut [u16; FLAGS],
        choices: &[i16; FLAGS],
        lowest: i8,
        die: &mut [i8; FLAGS],
        is_last: bool,
    ) {
        helper!(self, next_small_die(draws, choices, lowest, die, is_last))
    }

    /// For each marked lane in order, the two bytes as one number. `pairs` has room to spare.
    #[inline]
    pub(crate) fn pair_up<'a>(
        self,
        marks: &Marks,
        [low, high]: [&[i8; FLAGS]; 2],
        pairs: &'a mut [u16; 2 * FLAGS],
    ) -> &'a mut [u16] {
        let found = helper!(self, pair_up(marks, low, high, pairs));
        &mut pairs[..found]
    }

    /// The marked lanes in order, found with no branch that could not be predicted.
    #[inline]
    pub(crate) fn list<'a>(self, marks: &Marks, room: &'a mut [u16; 2 * FLAGS]) -> &'a mut [u16] {
        static BYTES: [[i8; FLAGS]; 2] = {
            let (mut bytes, mut lane) = ([[0; FLAGS]; 2], 0);
            while lane < FLAGS {
                (bytes[0][lane], bytes[1][lane]) = (lane as i8, (lane >> 8) as i8);
                lane += 1;
            }
            bytes
        };
        self.pair_up(marks, BYTES.each_ref(), room)
    }

    /// Whether [`look_up`](Self::look_up) takes a vector of indexes at a time.
    pub(crate) fn has_shuffles(self) -> bool {
        !matches!(self, Self::Portable)
    }

    /// Writes the entry of `table` at each index. The table has at most 128 entries, in whole
    /// sixteens. An index outside it gives any value.
    #[inline(always)]
    pub(crate) fn look_up(self, table: &[[i8; 16]], indexes: &[i8; FLAGS], entries: &mut [i8; FLAGS]) {
        helper!(self, look_up(table, indexes, entries))
    }

    /// Gives `take` the next `buffers` buffers of `start`'s words, in no particular order.
    pub(super) fn for_each_buffer(self, start: &Pcg64Dxsm, buffers: u64, take: &mut dyn FnMut(&Buffer)) {
        // Without vectors, a few generators in registers beat a bank in memory.
        let mut bank = (!matches!(self, Self::Portable)).then(|| Bank::new(&spread(start, buffers)));
        let (mut lanes, mut buffer) = (spread(start, buffers), Buffer([0; BUFFER_WORDS]));
        for _ in 0..buffers {
            match &mut bank {
                Some(bank) => buffer.0.as_chunks_mut().0.iter_mut().for_each(|words| self.step(bank, words)),
                None => portable::fill(&mut lanes, &mut buffer.0),
            }
            take(&buffer);
        }
    }

    /// How many draws are skipped in the next `buffers` buffers of `start`.
    pub(super) fn count_skipped(self, mapping: Mapping, start: &Pcg64Dxsm, buffers: u64) -> u64 {
        let mut skipped = 0;
        self.for_each_buffer(start, buffers, &mut |buffer| {
            skipped += self.vectorised(
                #[inline(always)]
                || u64::from(portable::count_skipped(mapping, buffer)),
            );
        });
        skipped
    }
}

impl Marks {
    /// The lanes where `flags`, each 0 or 1, are 1.
    #[inline(always)]
    pub(crate) fn of(backend: Backend, flags: &[i8; FLAGS]) -> Self {
        Self::by(
            flags,
            #[inline(always)]
            |flags| backend.bits(flags),
        )
    }
}
