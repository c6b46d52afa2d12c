//! Exact counts of any size.

use num_bigint::BigUint;
use num_integer::Integer;
use num_rational::BigRational;
use smallvec::{SmallVec, smallvec};

use super::Weight;
use crate::exact::budget::Footprint;
use crate::stats::{gcd, ratio};

/// Words from the lowest, the last of them not zero.
///
/// Nearly all of the solver's time goes into `sum += a * b`. `BigUint` allocates for that product;
/// this type adds it in place, and holds counts below 2^128 without the heap.
#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub(in crate::exact) struct Count(SmallVec<[u64; 2]>);

impl Clone for Count {
    /// `SmallVec` would clone a word at a time.
    fn clone(&self) -> Self {
        Self(SmallVec::from_slice(&self.0))
    }
}

impl Count {
    pub(in crate::exact) fn to_big(&self) -> BigUint {
        let halves = self.0.iter().flat_map(|&word| [word as u32, (word >> 32) as u32]);
        self.short().map_or_else(|| BigUint::new(halves.collect()), BigUint::from)
    }

    pub(super) fn from_words(words: &[u64]) -> Self {
        let length = words.iter().rposition(|&word| word != 0).map_or(0, |last| last + 1);
        Self(words[..length].into())
    }

    pub(super) fn as_words(&self) -> &[u64] {
        &self.0
    }

    pub(super) fn from_big(number: &BigUint) -> Self {
        Self(number.iter_u64_digits().collect())
    }

    pub(in crate::exact) fn bits(&self) -> u64 {
        self.0.last().map_or(0, |top| 64 * self.0.len() as u64 - u64::from(top.leading_zeros()))
    }

    /// The count, if it fits in a word.
    pub(in crate::exact) fn short(&self) -> Option<u64> {
        (self.words() <= 1).then(|| self.0.first().copied().unwrap_or(0))
    }

    fn trim(&mut self) {
        while self.0.last() == Some(&0) {
            self.0.pop();
        }
    }

    /// Adds `long * factor` to `sum`, and returns what is carried past its end.
    #[inline]
    fn add_row(sum: &mut [u64], long: &[u64], factor: u64) -> u64 {
        let (low, high) = sum.split_at_mut(long.len());
        let mut carry = 0;
        for (word, &other) in low.iter_mut().zip(long) {
            let sum = u128::from(other) * u128::from(factor) + u128::from(*word) + u128::from(carry);
            (*word, carry) = (sum as u64, (sum >> 64) as u64);
        }
        for word in high {
            let (sum, overflows) = word.overflowing_add(carry);
            (*word, carry) = (sum, overflows.into());
            if !overflows {
                break;
            }
        }
        carry
    }
}

impl Footprint for Count {
    const BYTES: usize = 24;
}

impl Weight for Count {
    fn of(number: u64) -> Self {
        Self(if number == 0 { smallvec![] } else { smallvec![number] })
    }

    #[inline]
    fn is_zero(&self) -> bool {
        self.0.is_empty()
    }

    #[inline]
    fn add(&mut self, other: &Self) {
        self.add_product(other, &Self::of(1));
    }

    #[inline]
    fn add_product(&mut self, a: &Self, b: &Self) {
        let (a, b) = (&a.0[..], &b.0[..]);
        let (long, short) = if a.len() >= b.len() { (a, b) } else { (b, a) };
        if short.is_empty() {
            return;
        }
        let least = long.len() + short.len() - 1;
        if self.0.len() < least {
            if least > 2 {
                self.0.reserve_exact(least + 1 - self.0.len());
            }
            // `resize` is not always inlined, and then takes longer than a short product.
            (self.0.len()..least).for_each(|_| self.0.push(0));
        }
        let (sum, mut top) = (&mut self.0[..], 0u128);
        for (shift, &factor) in short.iter().enumerate() {
            top += u128::from(Self::add_row(&mut sum[shift..], long, factor));
        }
        while top != 0 {
            self.0.push(top as u64);
            top >>= 64;
        }
    }

    fn scale(&mut self, numerator: u64, denominator: u64) {
        *self = self.times(&Self::of(numerator));
        let mut rest = 0;
        for word in self.0.iter_mut().rev() {
            let part = rest << 64 | u128::from(*word);
            (*word, rest) = ((part / u128::from(denominator)) as u64, part % u128::from(denominator));
        }
        self.trim();
    }

    #[inline]
    fn words(&self) -> usize {
        self.0.len()
    }

    fn align(&mut self, other: &Self) -> [Self; 2] {
        let (ours, theirs) = (self.to_big(), other.to_big());
        let shared = gcd(&ours, &theirs);
        let factors = [theirs / &shared, ours / shared].map(|factor| Self::from_big(&factor));
        *self = self.times(&factors[0]);
        factors
    }

    /// Long counts seldom have much of a common divisor.
    fn reduce(counts: &mut [Self]) {
        match counts {
            [only] => *only = Self::of(1),
            _ if counts.iter().all(|count| count.words() == 1) => {
                let shared = |unit, count: &Self| Some(count.0[0].gcd(&unit)).filter(|&unit| unit > 1);
                if let Some(unit) = counts.iter().try_fold(0, shared) {
                    counts.iter_mut().for_each(|count| count.0[0] /= unit);
                }
            }
            _ => {}
        }
    }

    fn minus(&self, smaller: &Self) -> Option<Self> {
        Some(Self::from_big(&(self.to_big() - smaller.to_big())))
    }

    fn share_of(&self, whole: &Self) -> BigRational {
        ratio(self.to_big(), whole.to_big())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::exact::tests::seeded;

    fn count() -> impl Strategy<Value = Count> {
        prop::collection::vec(prop_oneof![Just(0), Just(1), Just(u64::MAX), any::<u64>()], 0..6)
            .prop_map(|words| Count::from_words(&words))
    }

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn arithmetic_agrees_with_big_integers(mut sum in count(), a in count(), b in count(), factor in 1..u64::MAX / 3) {
            let expected = sum.to_big() + a.to_big() * b.to_big();
            sum.add_product(&a, &b);
            prop_assert_eq!(&sum, &Count::from_big(&expected));
            sum.scale(3 * factor, factor);
            prop_assert_eq!(sum, Count::from_big(&(expected * 3u8)));
        }
    }
}
