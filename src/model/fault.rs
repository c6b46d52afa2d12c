//! What can go wrong while a game is played.

use super::node::Id;

/// A problem, and the node that met it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Fault {
    pub(crate) problem: Problem,
    pub(crate) node: Id,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Problem {
    Overflow,
    DivisionByZero,
    NoSuchRank,
    NoSuchDie,
    NoDice,
    MissingKey,
    NegativeKeep,
    TooManyPlaces,
    PayoutTooLarge,
    DiceCount,
    Sides,
    Weights,
    DeckTooSmall,
    EndlessRethrow,
    TooManyRethrows,
    RoundTooLong,
    /// A round has reached a state from which it cannot end.
    NoWayOut,
}

impl Problem {
    pub(crate) fn at(self, node: Id) -> Fault {
        Fault { problem: self, node }
    }

    /// What happened, and how to mend it.
    pub(crate) fn wording(self) -> (&'static str, &'static str) {
        match self {
            Self::Overflow => {
                ("overflow", "every step must fit in a 64-bit integer, decimal places included")
            }
            Self::DivisionByZero => ("division by zero", "guard it, as in `if(b == 0, 0, a / b)`"),
            Self::NoSuchRank => ("no such rank", "a rank runs from 1 to the size of the group"),
            Self::NoSuchDie => ("no such die", "fewer dice are thrown; guard it with `if`"),
            Self::NoDice => ("no dice to choose from", "guard it, as in `if(n == 0, 0, max(d))`"),
            Self::MissingKey => {
                ("missing key", "add it to the table, or guard it: `if(k in prize, prize[k], 0)`")
            }
            Self::NegativeKeep => ("a negative number of dice is kept or dropped", "use `max(k, 0)`"),
            Self::TooManyPlaces => {
                ("the payout has more than four decimal places", "count in a smaller unit")
            }
            Self::PayoutTooLarge => ("the payout passes the limit of 10^12", "count in a larger unit"),
            Self::DiceCount => (
                "the number of dice is negative or passes the limit",
                "a throw has from 0 to 10,000 dice in all",
            ),
            Self::Sides => ("impossible number of faces", "a die has from 1 to 2^24 (16,777,216) faces"),
            Self::Weights => (
                "impossible weights",
                "none may be negative, and as the least whole numbers they must add up to between 1 and 2^24",
            ),
            Self::DeckTooSmall => ("the deck runs out", "draw fewer cards, or add copies with `weights`"),
            Self::EndlessRethrow => (
                "these dice can never stop exploding or rerolling",
                "leave at least one face that does not match",
            ),
            Self::TooManyRethrows => {
                ("these dice pass the limit of 10^6 extra throws", "let fewer faces explode or be rerolled")
            }
            Self::RoundTooLong => {
                ("a round passes the limit of 10^7 throws", "see that `until` comes true sooner or later")
            }
            Self::NoWayOut => ("a round can never end", "see that `until` can come true from every state"),
        }
    }
}
