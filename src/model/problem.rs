//! What can go wrong while a game is played.

use crate::Diagnostic;
use crate::message::Message;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Problem {
    Overflow,
    DivisionByZero,
    NoSuchRank,
    NoSuchDie,
    NoSuchIndex,
    NoDice,
    NegativePower,
    MissingKey,
    NegativeKeep,
    TooManyPlaces,
    /// A payout is no whole number of the units that were guessed for it.
    Denominator,
    /// A group is larger than there was guessed to be need for.
    TooManyMembers,
    /// The same, of a list that is a state.
    ListTooLong,
    /// No rule gives a result, in a game whose results are names.
    NoResult,
    PayoutTooLarge,
    NegativeDice,
    TooManyDice,
    Sides,
    Weights,
    Chance,
    DeckTooSmall,
    EndlessRethrow,
    TooManyRethrows,
    RoundTooLong,
    /// A round has reached a state from which it cannot end.
    NoWayOut,
}

impl Problem {
    /// The room for a group whose size cannot be bounded, beyond the members that it is sure to have.
    pub(crate) const GUESSED_MEMBERS: i64 = 100;
    /// The places of a state's list that may grow without end.
    pub(crate) const GUESSED_PLACES: usize = 32;

    /// For a problem that is met before any throw.
    pub(crate) fn diagnostic(self) -> Diagnostic {
        self.met(Message::literal(""))
    }

    /// `when` follows the words for the problem, as in " on the throw d = 3".
    pub(super) fn met(self, when: Message) -> Diagnostic {
        let key = match self {
            Self::Overflow => "error-overflow",
            Self::DivisionByZero => "error-division-by-zero",
            Self::NoSuchRank => "error-no-such-rank",
            Self::NoSuchDie => "error-no-such-die",
            Self::NoSuchIndex => "error-no-such-index",
            Self::NegativePower => "error-negative-power",
            Self::Chance => "error-bad-chance",
            Self::NoDice => "error-empty-group",
            Self::MissingKey => "error-missing-key",
            Self::NegativeKeep => "error-negative-keep",
            Self::TooManyPlaces => "error-payout-too-fine",
            Self::Denominator => "error-denominator-too-large",
            Self::TooManyMembers => "error-group-outgrows",
            Self::ListTooLong => "error-list-outgrows",
            Self::NoResult => "error-no-result",
            Self::PayoutTooLarge => "error-payout-too-large",
            Self::NegativeDice | Self::TooManyDice => "error-bad-dice-count",
            Self::Sides => "error-bad-sides",
            Self::Weights => "error-bad-weights",
            Self::DeckTooSmall => "error-deck-runs-out",
            Self::EndlessRethrow => "error-endless-rethrow",
            Self::TooManyRethrows => "error-too-many-rethrows",
            Self::RoundTooLong => "error-round-too-long",
            Self::NoWayOut => "error-endless-round",
        };
        let error = Diagnostic::new(key).with("when", when);
        match self {
            Self::NegativeDice | Self::TooManyDice => error.with("negative", self == Self::NegativeDice),
            Self::TooManyMembers => error.with("limit", Self::GUESSED_MEMBERS),
            Self::ListTooLong => error.with("limit", Self::GUESSED_PLACES),
            _ => error,
        }
    }
}
