//! One throw in place of a count of throws, so that a fault can be shown with its dice.

use std::rc::Rc;

use super::{Shortcuts, Sighting, Weight};
use crate::exact::budget::Footprint;

/// A sum keeps the first of its examples, and a product puts two together.
#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::exact) enum Witness {
    #[default]
    Impossible,
    NoDice,
    Seen(Rc<Sighting>),
    Both(Rc<[Witness; 2]>),
}

impl Witness {
    pub(in crate::exact) fn sightings(&self) -> Vec<&Sighting> {
        let (mut sightings, mut unread) = (Vec::new(), vec![self]);
        while let Some(witness) = unread.pop() {
            match witness {
                Self::Seen(sighting) => sightings.push(&**sighting),
                Self::Both(both) => unread.extend(both.iter().rev()),
                Self::Impossible | Self::NoDice => {}
            }
        }
        sightings
    }
}

impl Footprint for Witness {
    const BYTES: usize = 16;
}

impl Shortcuts for Witness {}

impl Weight for Witness {
    const NAMES_FACES: bool = true;

    fn of(number: u64) -> Self {
        if number == 0 { Self::Impossible } else { Self::NoDice }
    }

    fn is_zero(&self) -> bool {
        matches!(self, Self::Impossible)
    }

    fn add(&mut self, other: &Self) {
        if self.is_zero() {
            self.clone_from(other);
        }
    }

    fn add_product(&mut self, a: &Self, b: &Self) {
        if self.is_zero() {
            *self = match (a, b) {
                (Self::Impossible, _) | (_, Self::Impossible) => Self::Impossible,
                (Self::NoDice, other) | (other, Self::NoDice) => other.clone(),
                _ => Self::Both(Rc::new([a.clone(), b.clone()])),
            };
        }
    }

    fn scale(&mut self, numerator: u64, _: u64) {
        *self = self.times(&Self::of(numerator));
    }

    fn note(&mut self, sighting: impl FnOnce() -> Option<Sighting>) {
        if let Some(sighting) = sighting().filter(|sighting| sighting.count > 0) {
            *self = self.times(&Self::Seen(Rc::new(sighting)));
        }
    }

    fn spill(&self) -> u64 {
        64
    }
}
