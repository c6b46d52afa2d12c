//! What `check` makes of a game, and `lower` turns into nodes. Functions and loops are written out.

use std::collections::BTreeMap;

use super::definition::Combine;
use super::parse::{Anchor, DiceNotation, Syntax};
use crate::model::{Aggregate, Aspect, Binary, Extent, Id, Modifier, Problem, Relation, Step};
use crate::number::Decimal;

/// The largest common denominator of a game's payouts.
pub(super) const MAX_SCALE: i64 = 1_000_000;

pub(super) type TermId = usize;

/// One value, or a group whose members have the type. It reads only terms before it, and one that several
/// read, such as a `[let]` value or an argument, is worked out once.
pub(super) struct Term<'a> {
    pub(super) operation: Operation<'a>,
    pub(super) ty: Type,
    /// Where its faults are shown, if it is written anywhere.
    pub(super) syntax: Option<&'a Syntax<'a>>,
    /// Whether it is in a function or a loop, where a constant may be so in this copy alone.
    pub(super) is_inlined: bool,
}

impl Term<'_> {
    pub(super) fn bytes(&self) -> Extent {
        self.syntax.map_or(0..0, |syntax| syntax.bytes.clone())
    }
}

/// What a term is lowered to: a number or a group, over a positive denominator.
#[derive(Clone, Copy, Debug)]
pub(super) struct Value {
    pub(super) node: Id,
    /// A constant wherever possible. For decimals it is a power of ten.
    pub(super) below: Id,
}

pub(super) enum Operation<'a> {
    /// What has its node already, such as a constant, a state or a member of a list.
    Found,
    Not(TermId),
    Abs(TermId),
    And(TermId, TermId),
    Or(TermId, TermId),
    If(TermId, TermId, TermId),
    /// Its division is `//`.
    Binary(Binary, TermId, TermId),
    Quotient(TermId, TermId),
    Rounded(Rounding, TermId),
    /// The same number, over a smaller denominator if that can be had.
    Reduced(TermId),
    /// `value in low..high`
    Within([TermId; 3]),
    Lookup(LookupRow, TermId),
    HasKey(LookupRow, TermId),
    /// The entry for a value, or the entries for those members of a group that have one.
    Mapped(TermId, BTreeMap<i64, Decimal>),
    /// A value that is a fault wherever it is used.
    Fault(Problem),

    /// The member of a group at this place, from 1.
    Index(TermId, TermId),
    Aggregate(Aggregate, TermId),
    /// As `Aggregate::Size`, but a constant wherever it can be.
    Size(TermId),
    Count(TermId, Relation, TermId),
    /// How many of a group equal any of the values.
    CountAmong(TermId, Vec<TermId>),
    Highest(TermId, TermId),
    Beats(TermId, TermId),

    Section(usize, Aspect),
    /// Fresh dice.
    Roll(Box<Roll<'a>>),
    List(Vec<TermId>),
    /// One value where a group is wanted.
    Alone(TermId),
    Modified(TermId, Modifier, TermId),
    Range(TermId, TermId),
    Gather(Vec<Piece<TermId>>),
    Without(TermId, TermId),

    /// The pool of a `[[dice]]` section.
    Declare {
        section: usize,
        count: TermId,
        weights: Vec<TermId>,
    },
}

#[derive(Clone, Copy)]
pub(super) enum Rounding {
    Down,
    Up,
    Nearest,
}

/// Some members of a group.
#[derive(Clone, Copy)]
pub(super) enum Piece<T> {
    /// A value so many times. It is not worked out if that is 0.
    Copies { value: T, times: T },
    /// A group, if a condition holds.
    Group { group: T, when: T },
}

/// A lookup table, or one within it.
#[derive(Clone, Copy)]
pub(super) struct LookupRow {
    pub(super) table: usize,
    pub(super) level: usize,
    /// Which of that level it is.
    pub(super) place: TermId,
}

/// Notation up to its last modifier that throws dice again, or a `chance` or a `binomial`.
pub(super) struct Roll<'a> {
    pub(super) written: Option<&'a DiceNotation<'a>>,
    pub(super) name: String,
    pub(super) rank: Rank,
    pub(super) count: TermId,
    pub(super) die: DieKind,
    pub(super) steps: Vec<Step<TermId>>,
    /// For each `Modifier::RethrowAmong`.
    pub(super) targets: Vec<Vec<Decimal>>,
}

/// Pools are numbered in this order, which seeded throws follow.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank {
    /// What is asked of a game leaves its own dice alone.
    pub(super) is_asked: bool,
    pub(super) position: Anchor,
    /// The calls and loops that lead to it, each with the number of its turn.
    pub(super) path: Vec<(Anchor, usize)>,
}

pub(super) enum DieKind {
    Plain {
        lowest: i64,
        sides: TermId,
    },
    /// Faces with their weights, and whether they are names.
    Listed(Vec<(Decimal, TermId)>, bool),
    Chance(TermId),
}

pub(super) struct Payment {
    /// The last is the default.
    pub(super) clauses: Vec<Clause>,
    /// Paid whatever they do.
    pub(super) besides: Option<Clause>,
    /// Paid at the end of a round, over the same denominator.
    pub(super) last: Option<Clause>,
    pub(super) combine: Combine,
}

/// A rule.
#[derive(Clone)]
pub(super) struct Clause {
    pub(super) name: String,
    pub(super) when: TermId,
    pub(super) pay: TermId,
    pub(super) bytes: Extent,
    pub(super) written: (Option<String>, String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Type {
    Whole,
    /// It may be whole by luck, as a stake may be.
    Fraction,
    /// Where a number is wanted, it is 1 or 0.
    Condition,
    /// With the place of the `Domain` of names that it can hold.
    Name(usize),
    /// A whole face with attributes. The index is the first section of dice with such faces.
    Face(usize),
    /// The members of an empty list, which go with anything.
    Nothing,
}

impl Type {
    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::Whole | Self::Nothing => "noun-number",
            Self::Fraction => "noun-fraction",
            Self::Condition => "noun-condition",
            Self::Name(_) => "noun-name",
            Self::Face(_) => "noun-whole-face",
        }
    }

    pub(super) fn of(number: Decimal) -> Self {
        if number.denominator == 1 { Self::Whole } else { Self::Fraction }
    }

    pub(super) fn is_number(self) -> bool {
        !matches!(self, Self::Name(_) | Self::Face(_))
    }

    /// Of what arithmetic makes of numbers of these types.
    pub(super) fn arithmetic(self, other: Self) -> Self {
        if self == Self::Fraction || other == Self::Fraction { Self::Fraction } else { Self::Whole }
    }

    /// Whether values of the two can be compared.
    pub(super) fn goes_with(self, other: Self) -> bool {
        match (self, other) {
            (Self::Nothing, _) | (_, Self::Nothing) | (Self::Name(_), Self::Name(_)) => true,
            _ => self == other || (self.is_number() && other.is_number()),
        }
    }
}
