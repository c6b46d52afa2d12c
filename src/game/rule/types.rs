//! The types of the rule language.

use super::expr::{Expr, GroupId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Type {
    Number,
    Condition,
    Name,
    /// A whole face with attributes. The index is the first section of dice with such faces.
    Face(usize),
}

impl Type {
    pub(super) fn describe(self) -> &'static str {
        match self {
            Self::Number => "a number",
            Self::Condition => "a condition",
            Self::Name => "a name",
            Self::Face(_) => "a whole face",
        }
    }
}

pub(super) struct TypedValue {
    pub(super) expr: Expr,
    pub(super) ty: Type,
}

pub(super) struct TypedGroup {
    pub(super) id: GroupId,
    /// The type of each member.
    pub(super) ty: Type,
    pub(super) len: usize,
}
