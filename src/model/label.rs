//! The values that people know by name, `[let]` values and states, and the integers that they were
//! lowered to.

use std::fmt;

use super::node::Id;
use crate::number::Decimal;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Label {
    pub(crate) name: String,
    pub(crate) shape: Shape,
    pub(crate) meaning: Meaning,
}

/// Where a value's integers are: for a `[let]` value in nodes, and for a state in variables.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    One(usize),
    /// A numerator, and a denominator that varies.
    Ratio(usize, usize),
    /// Each member of a group.
    List(Vec<Shape>),
    /// The same for a group whose size varies, after the place of that size.
    Prefix(usize, Vec<Shape>),
    /// Each value that a group can hold, and the place of its count.
    Bag(Vec<(i64, usize)>),
    /// A node that is a group. No state has this shape.
    Group(Id),
}

/// What an integer stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Meaning {
    /// A numerator over this denominator.
    Number(i64),
    Condition,
    /// An id among `Wording::names`.
    Name,
}

/// A value as people are shown it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Spelt<'a> {
    Number(Decimal),
    Condition(bool),
    Name(&'a str),
    Group(Vec<Spelt<'a>>),
}

impl fmt::Display for Spelt<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Condition(holds) => holds.fmt(f),
            Self::Name(name) => name.fmt(f),
            Self::Group(members) => members.iter().map(Self::to_string).collect::<Vec<_>>().join(" ").fmt(f),
        }
    }
}
