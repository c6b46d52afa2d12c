//! What a search aims at.

use crate::analysis::histogram::{exact_decimal, in_words};
use crate::message::{Argument, Message};
use crate::number::Decimal;
use crate::stats::to_float;

/// A figure within this share of the target is near it.
const NEAR: f64 = 0.01;

/// The figure that a [`Search`](super::Search) aims at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// The mean payout.
    Mean(Decimal),
    /// The return to player, where 1 is a fair game.
    Rtp(Decimal),
}

/// The side of its [`Target`] on which the figure must lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// At the target or above it.
    AtLeast,
    /// At the target or below it.
    AtMost,
}

impl Target {
    pub(super) fn parts(self) -> (&'static str, Decimal) {
        match self {
            Self::Mean(value) => ("mean", value),
            Self::Rtp(value) => ("rtp", value),
        }
    }

    pub(super) fn to_float(self) -> f64 {
        to_float(&exact_decimal(self.parts().1))
    }

    /// What sentences multiply the figure by. They give a return to player as a percentage.
    pub(super) fn factor(self) -> i64 {
        if let Self::Rtp(_) = self { 100 } else { 1 }
    }

    /// A `number` that has been so multiplied, with its sign.
    pub(super) fn signed(self, number: Argument) -> Argument {
        if let Self::Rtp(_) = self { Message::new("percent").with("percent", number).into() } else { number }
    }

    pub(super) fn in_words(self) -> Argument {
        let number = self.parts().1.checked_mul(self.factor().into());
        self.signed(number.map_or((self.to_float() * self.factor() as f64).into(), in_words).into())
    }

    pub(super) fn is_near(self, miss: f64) -> bool {
        miss.abs() <= NEAR * if self.to_float() == 0.0 { 1.0 } else { self.to_float().abs() }
    }
}

impl Bound {
    /// The field that asks for it.
    pub(super) fn name(self) -> &'static str {
        if self == Self::AtLeast { "at_least" } else { "at_most" }
    }

    /// `miss` is the figure less the target.
    pub(super) fn admits(self, miss: f64) -> bool {
        if self == Self::AtLeast { miss >= 0.0 } else { miss <= 0.0 }
    }
}
