//! An expression as it is written.

use crate::model::{Binary, Extent, Modifier, Relation};
use crate::number::Decimal;

pub(in crate::game) struct Syntax<'a> {
    pub(in crate::game) form: Construct<'a>,
    pub(in crate::game) bytes: Extent,
    /// Levels of operators, calls and brackets within.
    pub(in crate::game) height: usize,
}

pub(in crate::game) enum Construct<'a> {
    Number(i64),
    Decimal(Decimal),
    Truth(bool),
    Quoted(&'a str),
    Word(Identifier<'a>),
    Not(Box<Syntax<'a>>),
    Negative(Box<Syntax<'a>>),
    Infix(Operator, Box<[Syntax<'a>; 2]>),
    /// `dice[index]` or `table[key]`
    Index(Box<[Syntax<'a>; 2]>),
    /// `dice.attribute`
    Attribute(Box<Syntax<'a>>, Identifier<'a>),
    Call(Identifier<'a>, Vec<Syntax<'a>>),
    List(Vec<Syntax<'a>>),
    /// `low..high`, to the right of `in`.
    Range(Box<[Syntax<'a>; 2]>),
    Dice(Box<DiceNotation<'a>>),
}

/// Where an expression starts, and a place within it. Unlike `Extent`, it is exact behind TOML's escapes.
pub(in crate::game) type Position = (usize, usize);

pub(in crate::game) struct Identifier<'a> {
    pub(in crate::game) text: &'a str,
    pub(in crate::game) position: Position,
    pub(in crate::game) bytes: Extent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::game) enum Operator {
    Or,
    And,
    In,
    NotIn,
    Binary(Binary),
}

/// Dice such as `4d6kh3`.
pub(in crate::game) struct DiceNotation<'a> {
    pub(in crate::game) text: &'a str,
    /// Dice are thrown in this order.
    pub(in crate::game) position: Position,
    pub(in crate::game) count: Option<Syntax<'a>>,
    pub(in crate::game) lowest: i64,
    pub(in crate::game) sides: Syntax<'a>,
    /// One that has no number keeps or drops one die, or explodes on the highest face.
    pub(in crate::game) modifiers: Vec<(Modifier, Option<Syntax<'a>>)>,
    /// `cs>=8`
    pub(in crate::game) successes: Option<(Relation, Syntax<'a>)>,
    /// A comparison and a number that follow with no spaces, as in `15d10>=8`, and the place of it all.
    pub(in crate::game) crowded_by: Option<(&'static str, &'a str, Extent)>,
}

impl<'a> Construct<'a> {
    /// In the order of the text.
    pub(in crate::game) fn children(&self) -> Vec<&Syntax<'a>> {
        match self {
            Self::Number(_) | Self::Decimal(_) | Self::Truth(_) | Self::Quoted(_) | Self::Word(_) => {
                Vec::new()
            }
            Self::Not(child) | Self::Negative(child) | Self::Attribute(child, _) => vec![child],
            Self::Infix(_, children) | Self::Index(children) | Self::Range(children) => {
                children.iter().collect()
            }
            Self::Call(_, children) | Self::List(children) => children.iter().collect(),
            Self::Dice(dice) => {
                let numbers = dice.modifiers.iter().filter_map(|(_, number)| number.as_ref());
                let target = dice.successes.iter().map(|(_, target)| target);
                dice.count.iter().chain([&dice.sides]).chain(numbers).chain(target).collect()
            }
        }
    }
}
