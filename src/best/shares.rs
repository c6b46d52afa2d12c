//! Adds up chances by key, in whole numbers.

use std::hash::Hash;

use foldhash::HashMap;
use num_bigint::BigUint;
use num_traits::Zero;

use crate::stats::gcd;

/// Whole numbers in the ratio of some chances, in the order in which their keys were met.
pub(super) struct Shares<K> {
    places: HashMap<K, usize>,
    pub(super) parts: Vec<(K, BigUint)>,
    denominator: BigUint,
}

impl<K: Clone + Eq + Hash> Shares<K> {
    pub(super) fn new() -> Self {
        Self { places: HashMap::default(), parts: Vec::new(), denominator: BigUint::ZERO }
    }

    pub(super) fn add(&mut self, key: K, mut above: BigUint, below: &BigUint) {
        if self.denominator.is_zero() {
            self.denominator = below.clone();
        } else if *below != self.denominator {
            if !(&self.denominator % below).is_zero() {
                let missing = below / gcd(&self.denominator, below);
                self.parts.iter_mut().for_each(|(_, part)| *part *= &missing);
                self.denominator *= missing;
            }
            above *= &self.denominator / below;
        }
        match self.places.get(&key) {
            Some(&place) => self.parts[place].1 += above,
            None => {
                self.places.insert(key.clone(), self.parts.len());
                self.parts.push((key, above));
            }
        }
    }
}

/// Divides out any common factor.
pub(super) fn reduce<K>(parts: &mut [(K, BigUint)]) {
    let one = BigUint::from(1u8);
    let common = parts
        .iter()
        .try_fold(BigUint::ZERO, |common, (_, part)| Some(gcd(part, &common)).filter(|it| *it != one));
    common.into_iter().for_each(|common| parts.iter_mut().for_each(|(_, part)| *part /= &common));
}
