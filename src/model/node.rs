//! Checked expressions. Every value is an integer: a condition is 1 or 0, a name is its id, and a
//! fraction is a numerator, whose denominator the language keeps track of.

use super::problem::Problem;

/// The place of a node in its model. A node reads only nodes before it.
pub(crate) type Id = usize;

/// The most members of a group that is written out.
pub(crate) const MAX_MEMBERS: usize = 10_000;

/// One value, or a group of values.
///
/// A node whose operand has a fault has that fault, except that `And`, `Or`, `If` and `When` pass
/// over an operand that they do not need.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Node {
    Constant(i64),
    /// A state variable.
    State(usize),
    Unary(Unary, Id),
    Binary(Binary, Id, Id),
    And(Id, Id),
    Or(Id, Id),
    If(Id, Id, Id),
    /// The entry of a lookup table for a key.
    Lookup(usize, Id),
    /// Whether a lookup table has a key.
    HasKey(usize, Id),

    // Values read from groups.
    /// One die of a `Dice` group, counted from 0.
    Member(Id, usize),
    /// The member of any group at this place, counted from 1. Only this and `Member` depend on a
    /// group's order.
    Index(Id, Id),
    Aggregate(Aggregate, Id),
    /// How many of a group stand in this comparison to a value.
    Count(Id, Relation, Id),
    /// The member of a group with this rank. 1 is the highest.
    Highest(Id, Id),
    /// Two groups are sorted from the highest and paired off: the pairs that the first wins.
    Beats(Id, Id),

    // Groups.
    /// What each die of a pool shows, or the fault of a bad pool. It comes after the pool's operands.
    Dice(usize, Aspect),
    List(Vec<Id>),
    /// A group after a modifier that throws no die: one that keeps, drops, raises or lowers.
    Modified(Id, Step<Id>),
    /// The members of some groups, one group after another.
    Join(Vec<Id>),
    /// The first group, less the first copy that it still has of each member of the second.
    Without(Id, Id),
    /// A condition and a group: the group if it holds, and otherwise no members.
    When(Id, Id),
    /// The entries of a lookup table for the members of a group, in order. A member that is no key
    /// is dropped.
    Mapped(Id, usize),
}

impl Node {
    pub(crate) fn operands(&self) -> Vec<Id> {
        match *self {
            Self::Constant(_) | Self::State(_) | Self::Dice(..) => vec![],
            Self::Unary(_, a) | Self::Lookup(_, a) | Self::HasKey(_, a) => vec![a],
            Self::Member(a, _) | Self::Aggregate(_, a) | Self::Mapped(a, _) => vec![a],
            Self::Index(a, b) | Self::Without(a, b) | Self::When(a, b) => vec![a, b],
            Self::Binary(_, a, b) | Self::And(a, b) | Self::Or(a, b) => vec![a, b],
            Self::Count(a, _, b) | Self::Highest(a, b) | Self::Beats(a, b) => vec![a, b],
            Self::Modified(a, Step { number, .. }) => vec![a, number],
            Self::If(a, b, c) => vec![a, b, c],
            Self::List(ref members) | Self::Join(ref members) => members.clone(),
        }
    }

    pub(crate) fn is_group(&self) -> bool {
        matches!(
            self,
            Self::Dice(..)
                | Self::List(_)
                | Self::Modified(..)
                | Self::Join(_)
                | Self::Without(..)
                | Self::When(..)
                | Self::Mapped(..)
        )
    }
}

/// What is read from a face.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Aspect {
    /// A plain die, and one written as notation, has only attribute 0.
    Attribute(usize),
    /// A number that is equal for faces that look the same.
    Whole,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Unary {
    Not,
    Abs,
    /// Passes a payout on. A greater magnitude than this is a fault.
    Limit(i64),
}

impl Unary {
    pub(crate) fn apply(self, value: i64) -> Result<i64, Problem> {
        match self {
            Self::Not => Ok(1 - value),
            Self::Abs => value.checked_abs().ok_or(Problem::Overflow),
            Self::Limit(most) if (-most..=most).contains(&value) => Ok(value),
            Self::Limit(_) => Err(Problem::PayoutTooLarge),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Min,
    Max,
    Compare(Relation),
    /// A negative exponent is a fault, and 0^0 is 1.
    Power,
    /// Passes the left value on if the right one, a condition, holds. Otherwise it is this fault.
    Require(Problem),
}

impl Binary {
    #[inline(always)]
    pub(crate) fn apply(self, left: i64, right: i64) -> Result<i64, Problem> {
        match self {
            Self::Divide | Self::Remainder if right == 0 => return Err(Problem::DivisionByZero),
            Self::Power if right < 0 => return Err(Problem::NegativePower),
            Self::Require(problem) if right == 0 => return Err(problem),
            Self::Require(_) => Some(left),
            // Past 64, only whether the exponent is odd can matter.
            Self::Power => left.checked_pow(right.min(64 + right % 2) as u32),
            Self::Add => left.checked_add(right),
            Self::Subtract => left.checked_sub(right),
            Self::Multiply => left.checked_mul(right),
            Self::Divide => left.checked_div_euclid(right),
            // The one case that wraps, the least integer % -1, is truly zero.
            Self::Remainder => Some(left.wrapping_rem_euclid(right)),
            Self::Min => Some(left.min(right)),
            Self::Max => Some(left.max(right)),
            Self::Compare(comparison) => Some(comparison.holds(left, right).into()),
        }
        .ok_or(Problem::Overflow)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Relation {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl Relation {
    #[inline]
    pub(crate) fn holds<T: Ord>(self, left: T, right: T) -> bool {
        match self {
            Self::Equal => left == right,
            Self::Unequal => left != right,
            Self::Less => left < right,
            Self::AtMost => left <= right,
            Self::Greater => left > right,
            Self::AtLeast => left >= right,
        }
    }

    /// The test that holds with its sides changed over.
    pub(crate) fn mirrored(self) -> Self {
        match self {
            Self::Less => Self::Greater,
            Self::AtMost => Self::AtLeast,
            Self::Greater => Self::Less,
            Self::AtLeast => Self::AtMost,
            Self::Equal | Self::Unequal => self,
        }
    }

    pub(crate) fn is_equality(self) -> bool {
        matches!(self, Self::Equal | Self::Unequal)
    }
}

/// A function of a group alone. Of an empty group, `Min` and `Max` are faults and the others are 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Aggregate {
    Size,
    Sum,
    Min,
    Max,
    Same,
    Distinct,
    Run,
}

/// A modifier with its number: a node in a model, or that node's value in one throw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Step<N> {
    pub(crate) modifier: Modifier,
    pub(crate) number: N,
}

/// To keep or drop more dice than there are takes them all. A negative number is a fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Modifier {
    KeepHighest,
    KeepLowest,
    DropHighest,
    DropLowest,
    /// `min3`
    RaiseTo,
    /// `max5`
    LowerTo,
    /// Each die that stands in the comparison to the number is thrown again.
    Rethrow(Rethrow, Relation),
    /// The same for each die that is in a list. The number is that list's place in `Pool::targets`.
    RethrowAmong(Rethrow),
    /// Keeps the members that stand in the comparison to the number, in order.
    Only(Relation),
}

impl Modifier {
    /// How it throws dice again, if it does.
    pub(crate) fn rethrow(self) -> Option<Rethrow> {
        if let Self::Rethrow(how, _) | Self::RethrowAmong(how) = self { Some(how) } else { None }
    }

    pub(crate) fn keeps_or_drops(self) -> bool {
        matches!(self, Self::KeepHighest | Self::KeepLowest | Self::DropHighest | Self::DropLowest)
    }

    /// Whether it changes each die by itself, and leaves none out.
    pub(crate) fn is_die_by_die(self) -> bool {
        matches!(self, Self::RaiseTo | Self::LowerTo) || self.rethrow().is_some()
    }
}

/// A die that is thrown again is a plain one, which earlier modifiers have not touched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Rethrow {
    /// `ro`
    Once,
    /// `rr`
    WhileMatching,
    /// `!`
    Explode,
    /// `!!`
    Compound,
    /// `xo`
    ExplodeOnce,
}

impl Rethrow {
    /// Whether a new die that matches is thrown again in its turn.
    pub(crate) fn repeats(self) -> bool {
        !matches!(self, Self::Once | Self::ExplodeOnce)
    }

    pub(crate) fn adds_dice(self) -> bool {
        matches!(self, Self::Explode | Self::ExplodeOnce)
    }
}

impl Step<i64> {
    /// Applies a modifier that throws no die. One that keeps or drops leaves the dice ascending.
    pub(crate) fn apply(self, dice: &mut Vec<i64>) -> Result<(), Problem> {
        let all = dice.len();
        let some = || usize::try_from(self.number.min(all as i64)).map_err(|_| Problem::NegativeKeep);
        let kept = match self.modifier {
            Modifier::KeepHighest => all - some()?..all,
            Modifier::KeepLowest => 0..some()?,
            Modifier::DropHighest => 0..all - some()?,
            Modifier::DropLowest => some()?..all,
            Modifier::RaiseTo | Modifier::LowerTo => {
                let bound = if self.modifier == Modifier::RaiseTo { i64::max } else { i64::min };
                dice.iter_mut().for_each(|die| *die = bound(*die, self.number));
                return Ok(());
            }
            Modifier::Only(test) => {
                dice.retain(|&die| test.holds(die, self.number));
                return Ok(());
            }
            Modifier::Rethrow(..) | Modifier::RethrowAmong(_) => {
                unreachable!("the stream throws dice again, and the rules never do")
            }
        };
        dice.sort_unstable();
        dice.truncate(kept.end);
        dice.drain(..kept.start);
        Ok(())
    }
}
