//! The moments of sums and products of independent parts. They need no histogram, so they are exact
//! fractions even for `10000d10000`.

use std::array::from_fn;

use num_bigint::BigUint;
use num_rational::BigRational;
use num_traits::Zero;

use super::budget::{Budget, Stop, reducing};
use super::depth::Depth;
use super::lanes::dice_read;
use super::solution::{Law, RuleOdds, Solution};
use super::throw::Throw;
use super::weight::Count;
use crate::Progress;
use crate::model::{Aggregate, Aspect, Binary, Dice, Evaluator, Id, Model, Node, Pool, Unary, Used};
use crate::stats::{Figure, Moments, PowerSums, ratio};

/// The steps that combining two parts takes.
const COMBINING: u64 = 50_000;

#[derive(Clone)]
struct Operand {
    /// The means of the powers 0 to 4.
    raw: [BigRational; 5],
    least: i128,
    most: i128,
    /// If the chances are symmetric and the values evenly spaced, their spacing. That of a constant is 0.
    step: Option<i128>,
}

/// What symmetry tells of a sum of fair dice, at a cost that does not grow with them.
pub(crate) struct Outline {
    /// It has no distribution.
    pub(crate) law: Law,
    pub(crate) median: i128,
    /// How many payouts there are.
    pub(crate) width: u64,
}

impl Outline {
    pub(crate) fn of(model: &Model, progress: &Progress) -> Option<Self> {
        let is_plain = !model.has_rounds() && !model.has_choices() && !model.graph.has_dependent_dice();
        (is_plain && model.results.is_none() && Evaluator::new(model).dice().is_ok()).then_some(())?;
        let budget = &mut Budget::new(1, progress);
        let (solution, step) = budget.within(100 * COMBINING, |budget| with_step(model, budget)).ok()?;
        let (law, step) = (solution.payout, step?.max(1));
        let steps = (law.most? - law.least?) / step;
        Some(Self { median: law.least? + steps / 2 * step, width: steps as u64 + 1, law })
    }
}

/// Gives up unless the game is such a sum or product, has no explosions, and cannot have a fault.
pub(super) fn solve(model: &Model, budget: &mut Budget) -> Result<Solution, Stop> {
    with_step(model, budget).map(|(solution, _)| solution)
}

/// The solution, and the payout's [`Operand::step`].
fn with_step(model: &Model, budget: &mut Budget) -> Result<(Solution, Option<i128>), Stop> {
    let (graph, evaluator) = (&model.graph, Evaluator::new(model));
    let pays: Option<Vec<i64>> = model.rules.iter().map(|rule| graph.constant(rule.pays)).collect();
    let pays = pays.filter(|_| model.given.is_none()).ok_or(Stop::Exhausted)?;
    let roots = model.rules.iter().map(|rule| rule.paid).chain([model.payout]);

    let dice_read = dice_read(graph);
    let splits = |id: Id| {
        matches!(graph.nodes[id], Node::Unary(Unary::Limit(_), _))
            || matches!(graph.nodes[id], Node::Binary(Binary::Add | Binary::Subtract | Binary::Multiply, a, b) if (&dice_read[a] & &dice_read[b]).is_zero())
    };
    let mut is_wanted = vec![false; graph.nodes.len()];
    roots.for_each(|root| is_wanted[root] = true);
    for id in (0..is_wanted.len()).rev() {
        if is_wanted[id] && splits(id) {
            graph.nodes[id].operands().into_iter().for_each(|operand| is_wanted[operand] = true);
        }
    }

    let mut parts: Vec<Option<Operand>> = vec![None; graph.nodes.len()];
    for id in (0..parts.len()).filter(|&id| is_wanted[id]) {
        let part = |id: Id| parts[id].as_ref().expect("operands come first");
        budget.spend(COMBINING)?;
        let (part, limit) = if let Node::Unary(Unary::Limit(limit), a) = graph.nodes[id] {
            (part(a).clone(), limit)
        } else if let (Node::Binary(operator, a, b), true) = (&graph.nodes[id], splits(id)) {
            (part(*a).combined(*operator, part(*b), budget)?, i64::MAX)
        } else {
            (Operand::of(&evaluator, id, budget)?, i64::MAX)
        };
        if part.least.abs().max(part.most.abs()) > limit.into() {
            return Err(Stop::Exhausted);
        }
        parts[id] = Some(part);
    }

    let part = |id: Id| parts[id].as_ref().expect("roots are wanted");
    let odds = model.rules.iter().zip(pays).map(|(rule, pays)| RuleOdds {
        times: Some(Figure::Fraction(ratio(pays, 1))),
        mean_paid: Some(Figure::Fraction(&part(rule.paid).raw[1] / ratio(model.scale, 1))),
    });
    let Operand { raw, least, most, step } = part(model.payout);
    let moments = Moments::from_raw(&raw[1..], true).map(|moments| moments.divided_by(model.scale));
    let payout = Law { distribution: None, moments, least: Some(*least), most: Some(*most) };
    Ok((Solution::new(payout, odds.collect()), *step))
}

impl Operand {
    fn of(evaluator: &Evaluator, id: Id, budget: &mut Budget) -> Result<Self, Stop> {
        let (model, graph) = (evaluator.model, &evaluator.model.graph);
        if let Node::Aggregate(Aggregate::Sum, group) = graph.nodes[id]
            && let Node::Dice(pool, view) = graph.nodes[group]
            && !graph.is_dependent(&graph.pools[pool])
            && let Ok(dice @ Dice { deck: None, steps, .. }) =
                &Used::default().take(&graph.pools[pool], |id| evaluator.value(id))
            && steps.is_empty()
        {
            return Self::sum_of_dice(&graph.pools[pool], view, dice, budget);
        }
        let mut throw = Throw::<Count>::new(model, &[vec![id]], Depth::first(), budget)?;
        let rows = throw.answer(0, budget)?;
        let mut values = rows.iter().map(|(row, ways)| (throw.value(row[0]).ok(), ways.to_big()));
        Self::of_values(&mut values, budget)
    }

    /// A value that is `None` is a fault.
    fn of_values(
        values: &mut dyn Iterator<Item = (Option<i64>, BigUint)>,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let (mut sums, mut least, mut most) = (PowerSums::default(), i128::MAX, i128::MIN);
        for (value, ways) in values.filter(|(_, ways)| !ways.is_zero()) {
            budget.spend(400 + ways.bits() / 4)?;
            let value = value.ok_or(Stop::Exhausted)?.into();
            sums.add(value, ways.into());
            (least, most) = (least.min(value), most.max(value));
        }
        budget.spend(4 * reducing(sums.0[0].bits()))?;
        let raw = sums.0.each_ref().map(|sum| ratio(sum.clone(), sums.0[0].clone()));
        Ok(Self { raw, least, most, step: (least == most).then_some(0) })
    }

    fn sum_of_dice(pool: &Pool, view: Aspect, dice: &Dice, budget: &mut Budget) -> Result<Self, Stop> {
        let (count, sides) = (dice.count as i128, i128::from(dice.sides));
        let is_fair = pool.faces.is_none() && dice.cumulative.is_empty() && dice.listed.is_empty();
        let (one, least, most) = if is_fair {
            let (least, variance) = (i128::from(dice.lowest), ratio(sides * sides - 1, 12));
            let fourth = &variance * ratio(3 * sides * sides - 7, 20);
            let mean = ratio(2 * least + sides - 1, 2);
            let [variance, third, fourth] = [variance, ratio(0, 1), fourth].map(Some);
            let one = Moments { mean, variance, third, fourth, is_exact: true };
            (one, least, least + sides - 1)
        } else {
            let face = |index| (Some(pool.value(view, dice.face_at(index))), dice.weight(index).into());
            let Self { raw, least, most, .. } = Self::of_values(&mut (0..dice.sides).map(face), budget)?;
            (Moments::from_raw(&raw[1..], true).expect("there are four"), least, most)
        };
        let Moments { mean, variance, third, fourth, .. } = one.of_sum(count as u64, &ratio(0, 1));
        let central =
            [Some(ratio(1, 1)), Some(ratio(0, 1)), variance, third, fourth].map(Option::unwrap_or_default);
        let raw = raw_of_sum(&central, &from_fn(|power| mean.pow(power as i32)));
        Ok(Self { raw, least: count * least, most: count * most, step: is_fair.then_some(1) })
    }

    fn combined(&self, operator: Binary, other: &Self, budget: &mut Budget) -> Result<Self, Stop> {
        let bits = self.raw[4].denom().bits() + other.raw[4].denom().bits();
        budget.spend(reducing(bits))?;
        let (raw, apply): (_, fn(i128, i128) -> i128) = match operator {
            Binary::Add => (raw_of_sum(&self.raw, &other.raw), |a, b| a + b),
            Binary::Subtract => {
                let negated = from_fn(|power| &other.raw[power] * ratio((-1i32).pow(power as u32), 1));
                (raw_of_sum(&self.raw, &negated), |a, b| a - b)
            }
            _ => (from_fn(|power| &self.raw[power] * &other.raw[power]), |a, b| a * b),
        };
        let [[a, b], [c, d]] =
            [self.least, self.most].map(|a| [other.least, other.most].map(|b| apply(a, b)));
        let step = match (operator, self.step.zip(other.step)) {
            (Binary::Multiply, Some((step, 0))) => Some(step * other.least.abs()),
            (Binary::Multiply, Some((0, step))) => Some(step * self.least.abs()),
            (Binary::Add | Binary::Subtract, Some((a, b))) if a == b || a == 0 || b == 0 => Some(a.max(b)),
            _ => None,
        };
        Ok(Self { raw, least: a.min(b).min(c).min(d), most: a.max(b).max(c).max(d), step })
    }
}

fn raw_of_sum(a: &[BigRational; 5], b: &[BigRational; 5]) -> [BigRational; 5] {
    from_fn(|power| {
        (0..=power).map(|k| &a[k] * &b[power - k] * ratio(num_integer::binomial(power, k), 1)).sum()
    })
}
