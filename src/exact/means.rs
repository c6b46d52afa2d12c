//! The mean of a sum is the sum of the means, even where the parts share dice. So a game whose
//! histogram is out of reach may still have a mean, and its rules their shares.

use foldhash::HashMap;
use num_bigint::BigUint;
use num_rational::BigRational;
use num_traits::Zero;

use super::SolveError;
use super::budget::{Budget, LOOKUP, Stop};
use super::depth::{Depth, deepen};
use super::lanes::dice_read;
use super::questions::Questions;
use super::solution::{Law, RuleOdds, Solution};
use super::throw::Throw;
use super::weight::{Count, Shortcuts, Wide};
use crate::model::{Aggregate, Binary, Fault, Id, Model, Node, Reads, Unary};
use crate::stats::{Figure, Moments, ratio};

/// How many sums, products and choices may lie within one another.
const DEEPEST: usize = 24;

/// What a part is multiplied by.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Factor {
    /// 1 if the condition has this truth. Otherwise the part is not worked out.
    When(Id, bool),
    Value(Id),
}

#[derive(Clone, Default)]
struct Part {
    /// Of the part times its factors.
    mean: BigRational,
    /// No value of the part itself has a greater magnitude.
    bound: i128,
}

type Weigh = fn(&Model, &[Factor], Id, &mut Depth, &mut Budget) -> Result<Part, SolveError>;

struct Means<'a> {
    model: &'a Model,
    dice: Vec<BigUint>,
    /// Whether each node has a sum in it that can be taken apart.
    has_sum: Vec<bool>,
    known: HashMap<(Vec<Factor>, Id), Part>,
    depth: &'a mut Depth,
    weigh: Weigh,
}

pub(super) fn solve(model: &Model, budget: &mut Budget) -> Result<Solution, SolveError> {
    let is_exact = !Questions::of(model).have_explosions(&model.graph);
    let solution = deepen(model, budget, &|depth, budget| {
        let (graph, weigh): (_, Weigh) =
            (&model.graph, if is_exact { weigh::<Count> } else { weigh::<Wide> });
        let mut has_sum = vec![false; graph.nodes.len()];
        for id in (0..has_sum.len()).filter(|&id| graph.reads[id] == Reads::Dice) {
            has_sum[id] = match graph.nodes[id] {
                Node::Unary(Unary::Limit(_), a) => has_sum[a],
                Node::Binary(Binary::Multiply, a, b) | Node::If(_, a, b) => has_sum[a] || has_sum[b],
                _ => terms(model, id).is_some(),
            };
        }
        if !has_sum[model.payout] || model.results.is_some() {
            return Err(SolveError::GaveUp);
        }
        let known = HashMap::default();
        Means { model, dice: dice_read(graph), has_sum, known, depth, weigh }.solution(is_exact, budget)
    })?;
    solution.mean().map(|_| Solution { is_mean_alone: true, ..solution }).ok_or(SolveError::GaveUp)
}

/// The terms of a sum, each with whether it is subtracted.
fn terms(model: &Model, id: Id) -> Option<Vec<(Id, bool)>> {
    match model.graph.nodes[id] {
        Node::Binary(Binary::Add, a, b) => Some(vec![(a, false), (b, false)]),
        Node::Binary(Binary::Subtract, a, b) => Some(vec![(a, false), (b, true)]),
        Node::Aggregate(Aggregate::Sum, list) => match &model.graph.nodes[list] {
            Node::List(members) => Some(members.iter().map(|&member| (member, false)).collect()),
            _ => None,
        },
        _ => None,
    }
}

impl Means<'_> {
    fn solution(mut self, is_exact: bool, budget: &mut Budget) -> Result<Solution, SolveError> {
        let model = self.model;
        let kept =
            model.given.map(|given| self.part(&[], given, 0, budget)).transpose()?.map(|part| part.mean);
        let whole = Some(kept.clone().unwrap_or(ratio(1, 1))).filter(|kept| !kept.is_zero());
        let whole = whole.ok_or(SolveError::NeverGiven)?;
        let given: Vec<Factor> = model.given.iter().map(|&given| Factor::When(given, true)).collect();
        let mut mean = |id, scale, budget: &mut Budget| {
            self.part(&given, id, 0, budget).map(|part| part.mean / &whole / ratio(scale, 1))
        };
        let moments = Moments {
            mean: mean(model.payout, model.scale, budget)?,
            variance: None,
            third: None,
            fourth: None,
            is_exact,
        };
        let mut rules = vec![RuleOdds::default(); model.rules.len()];
        for (rule, odds) in model.rules.iter().zip(&mut rules) {
            for (figure, id, scale) in
                [(&mut odds.mean_paid, rule.paid, model.scale), (&mut odds.times, rule.pays, 1)]
            {
                *figure = match budget.within(budget.left() / 2, |budget| mean(id, scale, budget)) {
                    Err(SolveError::GaveUp) => None,
                    mean => Some(Figure::new(mean?, is_exact)),
                };
            }
        }
        let solution = Solution::new(Law { moments: Some(moments), ..Law::default() }, rules);
        let unaccounted = (!is_exact).then(|| self.depth.lost / crate::stats::to_float(&whole));
        Ok(Solution { p_given: kept.map(|kept| Figure::new(kept, is_exact)), unaccounted, ..solution })
    }

    /// Gives up if the part might pass a limit, since that would be a fault.
    fn part(
        &mut self,
        factors: &[Factor],
        id: Id,
        level: usize,
        budget: &mut Budget,
    ) -> Result<Part, SolveError> {
        let key = (factors.to_vec(), id);
        if let Some(part) = self.known.get(&key) {
            return Ok(part.clone());
        }
        let (model, next, mut limit) = (self.model, level + 1, i64::MAX);
        let with = |factor| [factors, &[factor]].concat();
        let part = match model.graph.nodes[id] {
            _ if !self.has_sum[id] || level > DEEPEST => {
                (self.weigh)(model, factors, id, self.depth, budget)?
            }
            Node::Unary(Unary::Limit(most), a) => {
                limit = most;
                self.part(factors, a, next, budget)?
            }
            Node::If(condition, a, b) => {
                let then = self.part(&with(Factor::When(condition, true)), a, next, budget)?;
                let otherwise = self.part(&with(Factor::When(condition, false)), b, next, budget)?;
                Part { mean: then.mean + otherwise.mean, bound: then.bound.max(otherwise.bound) }
            }
            Node::Binary(Binary::Multiply, a, b) => {
                let (sum, other) = if self.has_sum[a] { (a, b) } else { (b, a) };
                let factor = self.part(factors, other, next, budget)?;
                let is_apart = factors.is_empty() && (&self.dice[sum] & &self.dice[other]).is_zero();
                let part = if is_apart || model.graph.constant(other).is_some() {
                    let times = model.graph.constant(other).map_or(factor.mean, |value| ratio(value, 1));
                    self.part(factors, sum, next, budget)
                        .map(|part| Part { mean: part.mean * times, ..part })?
                } else {
                    self.part(&with(Factor::Value(other)), sum, next, budget)?
                };
                Part { bound: part.bound * factor.bound, ..part }
            }
            _ => {
                let (mut sum, mut unread) = (Part::default(), vec![(id, false)]);
                while let Some((term, is_taken)) = unread.pop() {
                    budget.spend(100 * LOOKUP)?;
                    let is_new = !self.known.contains_key(&(factors.to_vec(), term));
                    if let Some(terms) = terms(model, term).filter(|_| self.has_sum[term] && is_new) {
                        unread.extend(terms.into_iter().map(|(term, is_less)| (term, is_less != is_taken)));
                    } else {
                        let part = self.part(factors, term, next, budget)?;
                        sum.mean += if is_taken { -part.mean } else { part.mean };
                        sum.bound += part.bound;
                    }
                }
                sum
            }
        };
        if part.bound > limit.into() {
            return Err(SolveError::GaveUp);
        }
        self.known.insert(key, part.clone());
        Ok(part)
    }
}

/// Solves a part with its factors, and nothing else.
fn weigh<W: Shortcuts>(
    model: &Model,
    factors: &[Factor],
    id: Id,
    depth: &mut Depth,
    budget: &mut Budget,
) -> Result<Part, SolveError> {
    let nodes: Vec<Id> =
        factors.iter().map(|&(Factor::When(id, _) | Factor::Value(id))| id).chain([id]).collect();
    // The product and the part itself, unless a condition fails first. A product may be too large.
    let product = |values: &[Result<i64, Fault>]| -> Result<Option<(Option<i64>, i64)>, Fault> {
        let mut product = Some(1i64);
        for (factor, &value) in factors.iter().zip(values) {
            match (*factor, value?) {
                (Factor::When(_, truth), value) if truth != (value != 0) => return Ok(None),
                (Factor::When(..), _) => {}
                (Factor::Value(_), value) => product = product.and_then(|product| product.checked_mul(value)),
            }
        }
        let value = values[factors.len()]?;
        Ok(Some((product.and_then(|product| product.checked_mul(value)), value)))
    };
    let mut throw = Throw::<W>::new(model, std::slice::from_ref(&nodes), *depth, budget)?;
    let rows = throw.answer(0, budget)?;
    *depth = throw.depth;
    let (mut sides, mut bound) = (<[W; 2]>::default(), 0);
    for (row, weight) in rows.iter() {
        budget.spend(2 * LOOKUP + 2 * weight.words() as u64)?;
        let values: Vec<_> = row.iter().map(|&cell| throw.value(cell)).collect();
        let error = |fault| throw.error(fault, &|row| product(row).err(), budget);
        if let Some((product, value)) = product(&values).map_err(error)? {
            let product = product.ok_or(Stop::Exhausted)?;
            sides[usize::from(product < 0)].add_product(weight, &W::of(product.unsigned_abs()));
            bound = bound.max(i128::from(value).abs());
        }
    }
    let total = W::total(&rows.values);
    budget.spend(1000 * LOOKUP + 120 * total.cost(&total))?;
    Ok(Part { mean: sides[0].share_of(&total) - sides[1].share_of(&total), bound })
}
