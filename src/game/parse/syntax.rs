//! An expression as it is written.

use crate::model::{Binary, Extent, Modifier, Relation};
use crate::number::Decimal;

pub(in crate::game) struct Syntax<'a> {
    pub(in crate::game) form: Construct<'a>,
    pub(in crate::game) bytes: Extent,
    /// The same, less any parentheses around it all.
    pub(in crate::game) bare: Extent,
    /// What stands at `bare`, as a slice of the expression's own text.
    pub(in crate::game) text: &'a str,
    /// Levels of operators, calls and brackets within.
    pub(in crate::game) height: usize,
}

/// A piece of one of the game's expressions.
pub(in crate::game) type Tree<'a> = &'a Syntax<'a>;

pub(in crate::game) enum Construct<'a> {
    Number(i64),
    Decimal(Decimal),
    Truth(bool),
    Quoted(&'a str),
    Word(Identifier<'a>),
    Not(Box<Syntax<'a>>),
    Negative(Box<Syntax<'a>>),
    Infix(Operator, Box<[Syntax<'a>; 2]>),
    /// `a / b`, and the place of its sign.
    Quotient(Box<[Syntax<'a>; 2]>, Extent),
    /// Two comparisons or more, as in `2 < d6 < 5`.
    Chain(Vec<Syntax<'a>>, Vec<Relation>),
    /// `dice[index]` or `table[key]`
    Index(Box<[Syntax<'a>; 2]>),
    /// `dice.attribute`
    Attribute(Box<Syntax<'a>>, Identifier<'a>),
    Call(Identifier<'a>, Vec<Syntax<'a>>),
    List(Vec<Syntax<'a>>),
    Comprehension(Box<Comprehension<'a>>),
    /// `low..high`, to the right of `in` or among items.
    Range(Box<[Syntax<'a>; 2]>),
    Dice(Box<DiceNotation<'a>>),
}

/// Where an expression starts, and a place within it. Unlike `Extent`, it is exact behind TOML's escapes.
pub(in crate::game) type Anchor = (usize, usize);

pub(in crate::game) struct Identifier<'a> {
    pub(in crate::game) text: &'a str,
    pub(in crate::game) position: Anchor,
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

/// `[body for name in source if filter]`
pub(in crate::game) struct Comprehension<'a> {
    pub(in crate::game) body: Syntax<'a>,
    pub(in crate::game) name: Identifier<'a>,
    pub(in crate::game) source: Syntax<'a>,
    pub(in crate::game) filter: Option<Syntax<'a>>,
    /// Whether another `for` follows. The body is then the comprehension of that one.
    pub(in crate::game) is_outer: bool,
}

/// Dice such as `4d6kh3`.
pub(in crate::game) struct DiceNotation<'a> {
    pub(in crate::game) text: &'a str,
    /// The count and the sides, as in `4d6`, and the same without the count.
    pub(in crate::game) head: &'a str,
    pub(in crate::game) die: &'a str,
    /// Each modifier as it is written, and last any `cs`.
    pub(in crate::game) spelt: Vec<&'a str>,
    /// Dice are thrown in this order.
    pub(in crate::game) position: Anchor,
    pub(in crate::game) count: Option<Syntax<'a>>,
    pub(in crate::game) lowest: i64,
    pub(in crate::game) sides: Syntax<'a>,
    /// The faces of `d{...}`, each perhaps with a weight. `sides` then means nothing.
    pub(in crate::game) faces: Vec<(Syntax<'a>, Option<Syntax<'a>>)>,
    /// One that has no number keeps or drops one die, or explodes on the highest face. A target may be a list.
    pub(in crate::game) modifiers: Vec<(Modifier, Option<Syntax<'a>>)>,
    /// `cs>=8`
    pub(in crate::game) successes: Option<(Relation, Syntax<'a>)>,
    /// The sign of a comparison with a number that follows with no spaces, as in `15d10>=8`.
    pub(in crate::game) crowded_by: Option<&'a str>,
}

impl<'a> Construct<'a> {
    /// In the order of the text.
    pub(in crate::game) fn children(&self) -> Vec<&Syntax<'a>> {
        match self {
            Self::Number(_) | Self::Decimal(_) | Self::Truth(_) | Self::Quoted(_) | Self::Word(_) => {
                Vec::new()
            }
            Self::Not(child) | Self::Negative(child) | Self::Attribute(child, _) => vec![child],
            Self::Infix(_, children)
            | Self::Quotient(children, _)
            | Self::Index(children)
            | Self::Range(children) => children.iter().collect(),
            Self::Call(_, children) | Self::List(children) | Self::Chain(children, _) => {
                children.iter().collect()
            }
            Self::Comprehension(each) => [&each.body, &each.source].into_iter().chain(&each.filter).collect(),
            Self::Dice(dice) => {
                let numbers = dice.modifiers.iter().filter_map(|(_, number)| number.as_ref());
                let target = dice.successes.iter().map(|(_, target)| target);
                let faces = dice.faces.iter().flat_map(|(face, weight)| [face].into_iter().chain(weight));
                dice.count.iter().chain([&dice.sides]).chain(faces).chain(numbers).chain(target).collect()
            }
        }
    }
}

impl Syntax<'_> {
    /// This and all within it.
    pub(in crate::game) fn pieces(&self) -> impl Iterator<Item = &Self> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || waiting.pop().inspect(|next| waiting.extend(next.form.children())))
    }
}
