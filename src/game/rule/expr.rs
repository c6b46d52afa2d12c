//! Checked expressions. Every value is an integer: conditions are 1 and 0, and names are ids.

use crate::game::error::Span;

/// An index into the rules' list of [`Group`]s.
pub(super) type GroupId = usize;

pub(super) enum Expr {
    Constant(i64),
    /// One value of a group, counted from 0.
    Member(GroupId, usize),
    Not(Box<Expr>),
    Abs(Box<Expr>, Span),
    Arithmetic(Arithmetic, Box<[Expr; 2]>, Span),
    Compare(Comparison, Box<[Expr; 2]>),
    And(Box<[Expr; 2]>),
    Or(Box<[Expr; 2]>),
    If(Box<[Expr; 3]>),
    Summary(Summary, GroupId, Span),
    Count(GroupId, Box<Expr>),
    Highest(GroupId, Box<Expr>, Span),
    /// Whether two dice of different kinds agree in every attribute. Each is a section of dice
    /// and an index within it.
    SameFace([(usize, usize); 2]),
}

#[derive(Clone, Copy)]
pub(super) enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

#[derive(Clone, Copy)]
pub(super) enum Comparison {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

/// A function of a group alone.
#[derive(Clone, Copy)]
pub(super) enum Summary {
    Sum,
    Min,
    Max,
    Same,
    Distinct,
    Run,
}

impl Summary {
    pub(super) const COUNT: usize = 6;
}

/// Several values of one type. It is never empty.
pub(super) enum Group {
    /// One attribute of each die in a section, or with `None` the whole face.
    Dice {
        section: usize,
        attribute: Option<usize>,
    },
    List(Vec<Expr>),
}
