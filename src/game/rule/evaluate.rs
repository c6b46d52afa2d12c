//! Works out what the rules pay for one outcome.

use std::mem;

use super::Rules;
use super::expr::{Arithmetic, Comparison, Expr, Group, GroupId, Summary};
use crate::game::MAX_AMOUNT;
use crate::game::definition::Combine;
use crate::game::dice::{DiceSet, MAX_DICE};
use crate::game::error::{Mistake, Span};

/// What went wrong, and where. It is small, because every step returns one or a value.
type Fault<'a> = (Problem, &'a Span);

#[derive(Clone, Copy)]
enum Problem {
    Overflow,
    DivisionByZero,
    NoSuchRank,
    PayoutTooLarge,
}

/// What is known of a group in the current throw. Each part is worked out when first needed.
#[derive(Clone, Default)]
struct Known {
    outcome: Option<u32>,
    values: Vec<i64>,
    ascending: Vec<i64>,
    summaries: [Option<i64>; Summary::COUNT],
}

pub(in crate::game) struct Evaluator<'a> {
    rules: &'a Rules,
    dice: &'a DiceSet,
    outcome: u32,
    faces: [u32; MAX_DICE],
    known: Vec<Known>,
}

impl<'a> Evaluator<'a> {
    pub(in crate::game) fn new(rules: &'a Rules, dice: &'a DiceSet) -> Self {
        Self {
            rules,
            dice,
            outcome: 0,
            faces: [0; MAX_DICE],
            known: vec![Known::default(); rules.groups.len()],
        }
    }

    /// The payout of `outcome`. `record` hears the index and the share of each rule that pays.
    pub(in crate::game) fn payout(
        &mut self,
        outcome: u32,
        record: impl FnMut(usize, i64),
    ) -> Result<i64, Mistake> {
        self.outcome = outcome;
        self.dice.turn_up(outcome, &mut self.faces);
        self.apply_rules(record).map_err(|(problem, span)| {
            let (what, help) = match problem {
                Problem::Overflow => ("overflow", "every step must fit in a 64-bit integer"),
                Problem::DivisionByZero => ("division by zero", "guard it, as in `if(b == 0, 0, a / b)`"),
                Problem::NoSuchRank => ("no such rank", "a rank runs from 1 to the size of the group"),
                Problem::PayoutTooLarge => ("the payout passes the limit of 10^12", "count in a larger unit"),
            };
            Mistake::new(span, format!("{what} on the throw {}", self.dice.describe(outcome))).help(help)
        })
    }

    fn apply_rules(&mut self, mut record: impl FnMut(usize, i64)) -> Result<i64, Fault<'a>> {
        let Rules { combine, rules, default, .. } = self.rules;
        let mut total = 0i128;
        let mut last_paid = None;
        for (index, rule) in rules.iter().chain([default]).enumerate() {
            if last_paid.is_some() && (*combine == Combine::First || index == rules.len()) {
                break;
            }
            if self.evaluate(&rule.when)? != 0 {
                let paid = self.evaluate(&rule.pay)?;
                record(index, paid);
                total += i128::from(paid);
                last_paid = Some(rule);
            }
        }
        if total.abs() > MAX_AMOUNT.into() {
            return Err((Problem::PayoutTooLarge, &last_paid.unwrap_or(default).pay_span));
        }
        Ok(total as i64)
    }

    fn evaluate(&mut self, expr: &'a Expr) -> Result<i64, Fault<'a>> {
        Ok(match expr {
            Expr::Constant(value) => *value,
            Expr::Member(group, index) => self.group(*group)?.values[*index],
            Expr::Not(condition) => 1 - self.evaluate(condition)?,
            Expr::Abs(number, span) => {
                self.evaluate(number)?.checked_abs().ok_or((Problem::Overflow, span))?
            }
            Expr::Arithmetic(operator, operands, span) => {
                let (left, right) = (self.evaluate(&operands[0])?, self.evaluate(&operands[1])?);
                arithmetic(*operator, left, right).map_err(|problem| (problem, span))?
            }
            Expr::Compare(comparison, operands) => {
                compare(*comparison, self.evaluate(&operands[0])?, self.evaluate(&operands[1])?).into()
            }
            Expr::And(sides) => (self.evaluate(&sides[0])? != 0 && self.evaluate(&sides[1])? != 0).into(),
            Expr::Or(sides) => (self.evaluate(&sides[0])? != 0 || self.evaluate(&sides[1])? != 0).into(),
            Expr::If(parts) => {
                let branch = if self.evaluate(&parts[0])? != 0 { 1 } else { 2 };
                self.evaluate(&parts[branch])?
            }
            Expr::Summary(summary, group, span) => {
                self.group(*group)?.summary(*summary).ok_or((Problem::Overflow, span))?
            }
            Expr::Count(group, value) => {
                let value = self.evaluate(value)?;
                self.group(*group)?.values.iter().filter(|&&member| member == value).count() as i64
            }
            Expr::Highest(group, rank, span) => {
                let skipped = usize::try_from(self.evaluate(rank)?).ok().and_then(|rank| rank.checked_sub(1));
                let ascending = self.group(*group)?.ascending();
                *skipped
                    .and_then(|skipped| ascending.iter().nth_back(skipped))
                    .ok_or((Problem::NoSuchRank, span))?
            }
            Expr::SameFace([left, right]) => self.attributes(*left).eq(self.attributes(*right)).into(),
        })
    }

    fn attributes(&self, (section, die): (usize, usize)) -> impl Iterator<Item = i64> {
        let dice = &self.dice.groups[section];
        dice.faces.attributes.iter().map(move |attribute| attribute.wheel.at(self.faces[dice.first + die]))
    }

    fn group(&mut self, id: GroupId) -> Result<&mut Known, Fault<'a>> {
        if self.known[id].outcome != Some(self.outcome) {
            self.read_group(id)?;
        }
        Ok(&mut self.known[id])
    }

    fn read_group(&mut self, id: GroupId) -> Result<(), Fault<'a>> {
        let mut values = mem::take(&mut self.known[id].values);
        values.clear();
        match &self.rules.groups[id] {
            Group::List(members) => {
                for member in members {
                    values.push(self.evaluate(member)?);
                }
            }
            Group::Dice { section, attribute } => {
                let dice = &self.dice.groups[*section];
                values.extend(self.faces[dice.first..][..dice.count].iter().map(|&face| match attribute {
                    Some(attribute) => dice.faces.attributes[*attribute].wheel.at(face),
                    None => dice.faces.identity.iter().map(|wheel| wheel.at(face)).sum(),
                }));
            }
        }
        let known = &mut self.known[id];
        known.outcome = Some(self.outcome);
        known.values = values;
        known.ascending.clear();
        known.summaries = [None; Summary::COUNT];
        Ok(())
    }
}

impl Known {
    fn ascending(&mut self) -> &[i64] {
        if self.ascending.is_empty() {
            self.ascending.extend(&self.values);
            self.ascending.sort_unstable();
        }
        &self.ascending
    }

    /// `None` if a sum overflows.
    fn summary(&mut self, summary: Summary) -> Option<i64> {
        if self.summaries[summary as usize].is_none() {
            self.summaries[summary as usize] = match summary {
                Summary::Sum => {
                    self.values.iter().map(|&value| i128::from(value)).sum::<i128>().try_into().ok()
                }
                Summary::Min => self.values.iter().copied().min(),
                Summary::Max => self.values.iter().copied().max(),
                Summary::Same => self.ascending().chunk_by(i64::eq).map(|equal| equal.len() as i64).max(),
                Summary::Distinct => Some(self.ascending().chunk_by(i64::eq).count() as i64),
                Summary::Run => {
                    let straights = self.ascending().chunk_by(|low, high| low.abs_diff(*high) <= 1);
                    straights.map(|straight| straight[straight.len() - 1] - straight[0] + 1).max()
                }
            };
        }
        self.summaries[summary as usize]
    }
}

fn arithmetic(operator: Arithmetic, left: i64, right: i64) -> Result<i64, Problem> {
    match operator {
        Arithmetic::Divide | Arithmetic::Remainder if right == 0 => return Err(Problem::DivisionByZero),
        Arithmetic::Add => left.checked_add(right),
        Arithmetic::Subtract => left.checked_sub(right),
        Arithmetic::Multiply => left.checked_mul(right),
        Arithmetic::Divide => left.checked_div_euclid(right),
        // The one case that wraps, the least integer % -1, is truly zero.
        Arithmetic::Remainder => Some(left.wrapping_rem_euclid(right)),
    }
    .ok_or(Problem::Overflow)
}

fn compare(comparison: Comparison, left: i64, right: i64) -> bool {
    match comparison {
        Comparison::Equal => left == right,
        Comparison::Unequal => left != right,
        Comparison::Less => left < right,
        Comparison::AtMost => left <= right,
        Comparison::Greater => left > right,
        Comparison::AtLeast => left >= right,
    }
}
