//! Checked expressions. Every value is an integer: a condition is 1 or 0, a name is its id, and a
//! decimal is a whole number of tenths, hundredths and so on.

use super::problem::Problem;

/// The place of a node in its model. A node reads only nodes before it.
pub(crate) type Id = usize;

/// One value, or a group of values.
///
/// A node whose operand has a fault has that fault, except that `And`, `Or` and `If` pass over an
/// operand that they do not need.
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
    /// One die of a `Dice` group, counted from 0. Nothing else depends on the order of a group.
    Member(Id, usize),
    Aggregate(Aggregate, Id),
    /// How many of a group stand in this comparison to a value.
    Count(Id, Relation, Id),
    /// The member of a group with this rank. 1 is the highest.
    Highest(Id, Id),
    /// Two groups are sorted from the highest and paired off: the pairs that the first wins.
    Beats(Id, Id),

    // Groups.
    /// What each die of a pool shows.
    Dice(usize, Aspect),
    List(Vec<Id>),
    /// A group after a modifier that throws no die: one that keeps, drops, raises or lowers.
    Modified(Id, Step<Id>),
}

impl Node {
    pub(crate) fn operands(&self) -> Vec<Id> {
        match *self {
            Self::Constant(_) | Self::State(_) | Self::Dice(..) => vec![],
            Self::Unary(_, a) | Self::Lookup(_, a) | Self::HasKey(_, a) => vec![a],
            Self::Member(a, _) | Self::Aggregate(_, a) => vec![a],
            Self::Binary(_, a, b) | Self::And(a, b) | Self::Or(a, b) => vec![a, b],
            Self::Count(a, _, b) | Self::Highest(a, b) | Self::Beats(a, b) => vec![a, b],
            Self::Modified(a, Step { number, .. }) => vec![a, number],
            Self::If(a, b, c) => vec![a, b, c],
            Self::List(ref members) => members.clone(),
        }
    }

    pub(crate) fn is_group(&self) -> bool {
        matches!(self, Self::Dice(..) | Self::List(_) | Self::Modified(..))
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
    /// Divides a payout by this power of ten. A remainder is a fault.
    DropPlaces(i64),
    /// Passes a payout on. A greater magnitude than this is a fault.
    Limit(i64),
}

impl Unary {
    pub(crate) fn apply(self, value: i64) -> Result<i64, Problem> {
        match self {
            Self::Not => Ok(1 - value),
            Self::Abs => value.checked_abs().ok_or(Problem::Overflow),
            Self::DropPlaces(power) if value % power == 0 => Ok(value / power),
            Self::DropPlaces(_) => Err(Problem::TooManyPlaces),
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
}

impl Binary {
    #[inline]
    pub(crate) fn apply(self, left: i64, right: i64) -> Result<i64, Problem> {
        match self {
            Self::Divide | Self::Remainder if right == 0 => return Err(Problem::DivisionByZero),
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
}

impl Step<i64> {
    /// Applies a modifier that throws no die. One that keeps or drops leaves the dice ascending.
    pub(crate) fn apply(self, dice: &mut Vec<i64>) -> Result<(), Problem> {
        let some = || usize::try_from(self.number).map_err(|_| Problem::NegativeKeep);
        let all = dice.len();
        let kept = match self.modifier {
            Modifier::KeepHighest => all.saturating_sub(some()?)..all,
            Modifier::KeepLowest => 0..some()?.min(all),
            Modifier::DropHighest => 0..all.saturating_sub(some()?),
            Modifier::DropLowest => some()?.min(all)..all,
            Modifier::RaiseTo | Modifier::LowerTo => {
                let bound = if self.modifier == Modifier::RaiseTo { i64::max } else { i64::min };
                dice.iter_mut().for_each(|die| *die = bound(*die, self.number));
                return Ok(());
            }
            Modifier::Rethrow(..) => unreachable!("the stream throws dice again, and the rules never do"),
        };
        dice.sort_unstable();
        dice.truncate(kept.end);
        dice.drain(..kept.start);
        Ok(())
    }
}
