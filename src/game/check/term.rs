//! A game whose types are right. Its numbers are still as they are written, whatever their decimal places.

use crate::game::definition::Combine;
use crate::game::parse::{DiceNotation, Syntax};
use crate::model::{Aggregate, Aspect, Binary, Extent, Modifier, Relation, Step};

pub(in crate::game) struct Typed<'a> {
    /// Each reads only terms before it. One that several read, such as a `[let]` value, is worked out once.
    pub(in crate::game) terms: Vec<Term<'a>>,
    pub(in crate::game) given: Option<TermId>,
    /// `None` for a game without state.
    pub(in crate::game) course: Option<Course>,
    pub(in crate::game) until: Option<TermId>,
    /// The pieces of syntax that are worked out in a throw. It decides how a game is solved, and so must
    /// never change for a game that was released.
    pub(in crate::game) size: u64,
}

/// How a round goes.
pub(in crate::game) struct Course {
    pub(in crate::game) start: Vec<TermId>,
    pub(in crate::game) next: Vec<TermId>,
    pub(in crate::game) last: Option<Clause>,
}

pub(in crate::game) type TermId = usize;

/// One value, or a group whose members have the type.
pub(in crate::game) struct Term<'a> {
    pub(in crate::game) operation: Operation<'a>,
    pub(in crate::game) ty: Type,
    /// Where its faults are shown, if it is written anywhere.
    pub(in crate::game) syntax: Option<&'a Syntax<'a>>,
}

impl Term<'_> {
    pub(in crate::game) fn bytes(&self) -> Extent {
        self.syntax.map_or(0..0, |syntax| syntax.bytes.clone())
    }
}

pub(in crate::game) enum Operation<'a> {
    /// In units of the type's last decimal place.
    Constant(i64),
    State(usize),
    Not(TermId),
    Abs(TermId),
    And(TermId, TermId),
    Or(TermId, TermId),
    If(TermId, TermId, TermId),
    Binary(Binary, TermId, TermId),
    /// `value in low..high`
    Within([TermId; 3]),
    Lookup(usize, TermId),
    HasKey(usize, TermId),
    /// A value that must be known at this moment.
    Known(TermId, Moment),
    /// A constant that numbers a die of this section.
    Index(usize, TermId),

    /// A die of a section's group: the one with this `Index`, or else the only one.
    Member {
        section: usize,
        group: TermId,
        index: Option<TermId>,
    },
    Aggregate(Aggregate, TermId),
    Count(TermId, Relation, TermId),
    /// How many of a group equal any of the values.
    CountAmong(TermId, Vec<TermId>),
    Highest(TermId, TermId),
    Beats(TermId, TermId),

    Section(usize, Aspect),
    /// Fresh dice, each time that it is lowered.
    Roll(Box<Roll<'a>>),
    List(Vec<TermId>),
    /// One value where a group is wanted.
    Alone(TermId),
    Modified(TermId, Modifier, TermId),

    /// The pool of a `[[dice]]` section.
    Declare {
        section: usize,
        count: TermId,
        weights: Vec<TermId>,
    },
    /// What a throw pays. The game's last such term is what it reports.
    Payout(Box<Payment>),
}

#[derive(Clone, Copy)]
pub(in crate::game) enum Moment {
    RoundStart,
    BeforeThrow,
    /// On the new state.
    AfterThrow,
    /// As a `[let]` value that is read on the new state.
    Always,
}

/// Notation, up to its last modifier that throws dice again.
pub(in crate::game) struct Roll<'a> {
    pub(in crate::game) written: &'a DiceNotation<'a>,
    pub(in crate::game) name: &'a str,
    pub(in crate::game) count: TermId,
    pub(in crate::game) sides: TermId,
    pub(in crate::game) steps: Vec<Step<TermId>>,
}

pub(in crate::game) struct Payment {
    /// The last is the default.
    pub(in crate::game) clauses: Vec<Clause>,
    /// Paid whatever they do.
    pub(in crate::game) besides: Option<Clause>,
    pub(in crate::game) combine: Combine,
}

/// A rule.
pub(in crate::game) struct Clause {
    pub(in crate::game) name: String,
    pub(in crate::game) when: TermId,
    pub(in crate::game) pay: TermId,
    pub(in crate::game) bytes: Extent,
    pub(in crate::game) written: (Option<String>, String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::game) enum Type {
    Whole,
    /// With so many places. It has none if it is whole by luck, as a stake may be.
    Decimal(u32),
    Condition,
    Name,
    /// A whole face with attributes. The index is the first section of dice with such faces.
    Face(usize),
}

impl Type {
    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::Whole => "noun-number",
            Self::Decimal(_) => "noun-decimal",
            Self::Condition => "noun-condition",
            Self::Name => "noun-name",
            Self::Face(_) => "noun-whole-face",
        }
    }

    pub(super) fn with_places(places: u32) -> Self {
        if places == 0 { Self::Whole } else { Self::Decimal(places) }
    }

    pub(in crate::game) fn is_number(self) -> bool {
        matches!(self, Self::Whole | Self::Decimal(_))
    }

    pub(in crate::game) fn places(self) -> u32 {
        if let Self::Decimal(places) = self { places } else { 0 }
    }

    /// The type that holds the values of both, if there is one.
    pub(super) fn join(self, other: Self) -> Option<Self> {
        if self == other {
            return Some(self);
        }
        (self.is_number() && other.is_number()).then(|| Self::Decimal(self.places().max(other.places())))
    }
}
