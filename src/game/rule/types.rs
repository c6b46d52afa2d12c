//! The types of the rule language.

use crate::model::Id;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Type {
    Whole,
    /// Held as a whole number of 10^-places.
    Decimal(u32),
    Condition,
    Name,
    /// A whole face with attributes. The index is the first section of dice with such faces.
    Face(usize),
}

impl Type {
    pub(super) fn describe(self) -> &'static str {
        match self {
            Self::Whole => "a number",
            Self::Decimal(_) => "a decimal",
            Self::Condition => "a condition",
            Self::Name => "a name",
            Self::Face(_) => "a whole face",
        }
    }

    pub(super) fn with_places(places: u32) -> Self {
        if places == 0 { Self::Whole } else { Self::Decimal(places) }
    }

    pub(super) fn is_number(self) -> bool {
        matches!(self, Self::Whole | Self::Decimal(_))
    }

    pub(super) fn places(self) -> u32 {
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

#[derive(Clone, Copy)]
pub(super) struct Value {
    pub(super) id: Id,
    pub(super) ty: Type,
}

#[derive(Clone, Copy)]
pub(super) struct Group {
    pub(super) id: Id,
    /// The type of each member.
    pub(super) ty: Type,
    /// Unless a parameter, the state or the throw can change it.
    pub(super) size: Option<usize>,
    /// Notation stands for its sum where one value is wanted.
    pub(super) is_notation: bool,
}

/// `d`, `d[1]`, `d.colour` or `d[1].colour`.
#[derive(Clone, Copy)]
pub(super) struct Reference {
    pub(super) section: usize,
    /// One die of the section, or all of them.
    pub(super) die: Option<usize>,
    /// One attribute, or the whole face. A plain die's face is its only attribute.
    pub(super) attribute: Option<usize>,
}

/// What a name or an expression stands for.
#[derive(Clone, Copy)]
pub(super) enum Meaning {
    Value(Value),
    Group(Group),
    Dice(Reference),
    Table(usize),
}
