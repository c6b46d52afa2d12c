//! An expression as it is written.

use crate::model::mistake::Span;
use crate::model::{Binary, Comparison, Modifier};
use crate::number::Decimal;

pub(super) struct Syntax<'a> {
    pub(super) form: Form<'a>,
    pub(super) span: Span,
    /// Levels of operators, calls and brackets within.
    pub(super) height: usize,
}

pub(super) enum Form<'a> {
    Number(i64),
    Decimal(Decimal),
    Truth(bool),
    Quoted(&'a str),
    Word(&'a str),
    Not(Box<Syntax<'a>>),
    Negative(Box<Syntax<'a>>),
    Infix(Operator, Box<[Syntax<'a>; 2]>),
    /// `dice[index]` or `table[key]`
    Index(Box<[Syntax<'a>; 2]>),
    /// `dice.attribute`, with the attribute's place.
    Attribute(Box<Syntax<'a>>, &'a str, Span),
    /// A function, the place of its name, and its arguments.
    Call(&'a str, Span, Vec<Syntax<'a>>),
    List(Vec<Syntax<'a>>),
    /// `low..high`, to the right of `in`.
    Range(Box<[Syntax<'a>; 2]>),
    Dice(Box<Notation<'a>>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operator {
    Or,
    And,
    In,
    NotIn,
    Binary(Binary),
}

/// Dice such as `4d6kh3`.
pub(super) struct Notation<'a> {
    pub(super) text: &'a str,
    /// Where its expression is, and where it is within that. Dice are thrown in this order.
    pub(super) position: (usize, usize),
    pub(super) count: Option<Syntax<'a>>,
    pub(super) lowest: i64,
    pub(super) sides: Syntax<'a>,
    /// One that has no number keeps or drops one die, or explodes on the highest face.
    pub(super) modifiers: Vec<(Modifier, Option<Syntax<'a>>)>,
    /// `cs>=8`
    pub(super) successes: Option<(Comparison, Syntax<'a>)>,
    /// A comparison and a number that follow with no spaces, as in `15d10>=8`.
    pub(super) crowded_by: Option<(&'static str, &'a str)>,
}

impl Form<'_> {
    pub(super) fn height(&self) -> usize {
        let above = |children: &mut dyn Iterator<Item = &Syntax>| {
            1 + children.map(|child| child.height).max().unwrap_or(0)
        };
        match self {
            Self::Number(_) | Self::Decimal(_) | Self::Truth(_) | Self::Quoted(_) | Self::Word(_) => 0,
            Self::Not(child) | Self::Negative(child) | Self::Attribute(child, ..) => child.height + 1,
            Self::Infix(_, children) | Self::Index(children) | Self::Range(children) => {
                above(&mut children.iter())
            }
            Self::Call(_, _, children) | Self::List(children) => above(&mut children.iter()),
            Self::Dice(dice) => {
                let numbers = dice.modifiers.iter().filter_map(|(_, number)| number.as_ref());
                let target = dice.successes.iter().map(|(_, target)| target);
                above(&mut dice.count.iter().chain([&dice.sides]).chain(numbers).chain(target))
            }
        }
    }
}
