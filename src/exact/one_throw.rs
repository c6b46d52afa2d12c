//! Games of one throw.

use num_bigint::BigUint;
use num_traits::One;

use super::budget::{Budget, LOOKUP, product, reducing};
use super::depth::{Depth, deepen};
use super::questions::{Questions, rule_weights};
use super::solution::{Law, RuleOdds, Solution};
use super::throw::{self, Throw};
use super::weight::{Count, Shortcuts, Weight, Wide};
use super::{SolveError, rewrite, sums};
use crate::model::{Dice, Evaluator, Fault, Model};
use crate::stats::{Distribution, Figure, gcd, ratio};

/// A game that takes fewer steps as it is written is not thrown face by face.
const QUICK: u64 = 20_000_000;

pub(super) fn solve(model: &Model, budget: &mut Budget) -> Result<Solution, SolveError> {
    let outcomes = counted(model)?;
    rewrite::with_model(model, budget, &|model, budget| in_any_numbers(model, outcomes.clone(), budget))
}

/// Gives up unless the game has pools that can be thrown face by face, and is then solved in fractions.
pub(super) fn by_faces(model: &Model, budget: &mut Budget) -> Result<Solution, SolveError> {
    let by_faces = rewrite::by_faces(model, budget).ok_or(SolveError::GaveUp)?;
    let outcomes = counted(model)?;
    let solve = |model: &Model, budget: &mut Budget| match Questions::of(model) {
        questions if questions.have_explosions(&model.graph) => Err(SolveError::GaveUp),
        questions => in_fractions(model, &questions, outcomes.clone(), budget),
    };
    match budget.within(QUICK, |budget| rewrite::with_model(model, budget, &solve)) {
        Err(SolveError::GaveUp) => rewrite::with_model(&by_faces, budget, &solve),
        solved => solved,
    }
}

/// The [`outcomes`] of a game, unless it has too many dice.
fn counted(model: &Model) -> Result<Option<BigUint>, SolveError> {
    let evaluator = Evaluator::new(model);
    if let Some(fault) = throw::too_many_dice(&evaluator) {
        return Err(SolveError::Fault(evaluator.in_state(fault)));
    }
    let dice = evaluator.dice().ok().filter(|_| !model.graph.has_dependent_dice());
    Ok(dice.and_then(|dice| outcomes(&dice)))
}

/// In fractions if that is within reach, and otherwise in floats.
fn in_any_numbers(
    model: &Model,
    outcomes: Option<BigUint>,
    budget: &mut Budget,
) -> Result<Solution, SolveError> {
    let questions = Questions::of(model);
    if questions.have_explosions(&model.graph) {
        return in_floats(model, budget);
    }
    // Floats are no quicker than counts that fit in two words.
    let is_short = outcomes.as_ref().is_some_and(|outcomes| outcomes.bits() <= 128);
    let share = if is_short { budget.left() / 8 * 7 } else { budget.left() / 5 * 2 };
    match budget.within(share, |budget| in_fractions(model, &questions, outcomes.clone(), budget)) {
        Err(SolveError::GaveUp) => {}
        solved => return solved,
    }
    let Some(sums) = budget.attempt(8, |budget| sums::solve(model, budget))? else {
        return if is_short { Err(SolveError::GaveUp) } else { in_floats(model, budget) };
    };
    // The moments are known, so one depth is enough.
    match (!is_short).then(|| to_depth(model, &questions, &mut Depth::first(), budget)) {
        Some(Ok(floats)) if floats.is_complete() => {
            Ok(Solution::new(Law { distribution: floats.payout.distribution, ..sums.payout }, sums.rules))
        }
        Some(Err(SolveError::Cancelled)) => Err(SolveError::Cancelled),
        _ => Ok(Solution { outcomes, ..sums }),
    }
}

/// The ordered throws of dice times the unordered hands of cards. `None` if dice are thrown again.
fn outcomes(dice: &[Dice]) -> Option<BigUint> {
    let each = dice.iter().map(|dice| match dice.deck {
        _ if dice.count == 0 => Some(BigUint::one()),
        Some(_) => Some(Count::binomial(dice.tickets() - dice.taken as u64, dice.count as u64).to_big()),
        None => dice.steps.is_empty().then(|| BigUint::from(dice.tickets()).pow(dice.count as u32)),
    });
    each.product()
}

fn in_fractions(
    model: &Model,
    questions: &Questions,
    outcomes: Option<BigUint>,
    budget: &mut Budget,
) -> Result<Solution, SolveError> {
    // Reducing the moments takes long if counts are very long, and they would not be shown.
    budget.foresee(12 * reducing(outcomes.as_ref().map_or(0, BigUint::bits)))?;
    let Weighed { payouts, left_out, rules } = weigh::<Count>(model, questions, &mut Depth::first(), budget)?;
    let (mut values, ways): (Vec<i64>, Vec<BigUint>) = payouts
        .into_iter()
        .chain([(0, left_out.clone())])
        .map(|(value, ways)| (value, ways.to_big()))
        .unzip();
    let total: BigUint = ways.iter().sum();
    let p_given = model.given.map(|_| Figure::Fraction(ratio(&total - left_out.to_big(), total.clone())));

    // Dice that no rule reads are missing from the total, and cards read by index are in it twice over.
    let outcomes = outcomes.unwrap_or(BigUint::one());
    let surplus = &total / gcd(&total, &outcomes);
    let words = total.bits() as usize / 64 + 1;
    budget
        .spend(product([ways.len(), 400 + 20 * words + if surplus.is_one() { 0 } else { words * words }]))?;
    budget.spend(reducing(total.bits()))?;
    let unit = ways.iter().fold(surplus, |unit, ways| if unit.is_one() { unit } else { gcd(ways, &unit) });
    let factor = &outcomes / gcd(&(total / &unit), &outcomes);
    budget.hold(product([ways.len(), factor.bits() as usize / 8]))?;
    let ways = ways.into_iter().map(|ways| if unit.is_one() { ways } else { ways / &unit } * &factor);
    // The last ways are those that are left out.
    values.pop();
    let distribution = Distribution::from_ways(values.into_iter().map(i128::from).zip(ways), model.scale);
    Ok(Solution { p_given, ..Solution::new(Law::of(distribution), rules) })
}

pub(super) fn in_floats(model: &Model, budget: &mut Budget) -> Result<Solution, SolveError> {
    let questions = Questions::of(model);
    deepen(model, budget, &|depth, budget| to_depth(model, &questions, depth, budget))
}

fn to_depth(
    model: &Model,
    questions: &Questions,
    depth: &mut Depth,
    budget: &mut Budget,
) -> Result<Solution, SolveError> {
    let Weighed { payouts, left_out, rules } = weigh::<Wide>(model, questions, depth, budget)?;
    let kept = Wide::total(payouts.iter().map(|(_, weight)| weight));
    let p_given = kept.over(&Wide::total([&kept, &left_out])).to_float();
    let unaccounted = if depth.lost == 0.0 { 0.0 } else { depth.lost / p_given };
    let chances = payouts.iter().map(|(value, weight)| (i128::from(*value), weight.over(&kept).to_float()));
    // The ends may be too unlikely for a float.
    let [least, most] = [payouts.first(), payouts.last()]
        .map(|row| row.map(|row| row.0.into()).filter(|_| !depth.is_trimmed));
    let law = Law { least, most, ..Law::of(Distribution::from_chances(chances, unaccounted, model.scale)) };
    Ok(Solution { p_given: model.given.map(|_| Figure::Float(p_given)), ..Solution::new(law, rules) })
}

struct Weighed<W> {
    /// Ascending.
    payouts: Vec<(i64, W)>,
    /// The throws on which what is given does not hold.
    left_out: W,
    rules: Vec<RuleOdds>,
}

fn weigh<W: Shortcuts>(
    model: &Model,
    questions: &Questions,
    depth: &mut Depth,
    budget: &mut Budget,
) -> Result<Weighed<W>, SolveError> {
    let mut throw = Throw::<W>::new(model, &questions.nodes, *depth, budget)?;
    let has_given = model.given.is_some();
    let is_kept = |row: &[i64]| !has_given || row[0] != 0;
    let first_fault = |values: &[Result<i64, Fault>]| match values {
        [Ok(0), ..] if has_given => None,
        _ => values[..=usize::from(has_given)].iter().find_map(|value| value.err()),
    };

    let first = throw.answer(0, budget)?;
    *depth = throw.depth;
    let (mut payouts, mut left_out) = (Vec::new(), W::default());
    for (number, (row, weight)) in first.iter().enumerate() {
        budget.spend(LOOKUP + weight.words() as u64)?;
        let values = [row[0], row[usize::from(has_given)]].map(|cell| throw.value(cell));
        if let Some(fault) = first_fault(&values) {
            return Err(throw.error(fault, &first_fault, budget));
        }
        match values[1] {
            Ok(payout) if is_kept(row) => payouts.push((payout, number)),
            _ => left_out.add(weight),
        }
    }
    if payouts.is_empty() {
        return Err(SolveError::NeverGiven);
    }

    let mut rules = vec![RuleOdds::default(); questions.rules.len()];
    for question in 0..questions.nodes.len() {
        let rows = if question == 0 { first.clone() } else { throw.answer(question, budget)? };
        let total = W::total(rows.iter().filter(|(row, _)| is_kept(row)).map(|(_, weight)| weight));
        for (rule, &(_, column)) in
            rules.iter_mut().zip(&questions.rules).filter(|(_, place)| place.0 == question)
        {
            let [pays, won, lost] = rule_weights(&rows, column, &is_kept, budget)?;
            budget.spend(60 * total.cost(&total))?;
            let mut mean = won.share_of(&total);
            if !lost.is_zero() {
                mean -= lost.share_of(&total);
            }
            rule.times = Some(Figure::new(pays.share_of(&total), !W::IS_APPROXIMATE));
            rule.mean_paid = Some(Figure::new(mean / ratio(model.scale, 1), !W::IS_APPROXIMATE));
        }
    }

    drop(throw);
    let mut weights = std::rc::Rc::unwrap_or_clone(first).values;
    payouts.sort_unstable();
    let mut sum = |rows: &[(i64, usize)]| {
        let mut sum = std::mem::take(&mut weights[rows[0].1]);
        rows[1..].iter().for_each(|&(_, row)| sum.add(&weights[row]));
        (rows[0].0, sum)
    };
    Ok(Weighed { payouts: payouts.chunk_by(|a, b| a.0 == b.0).map(&mut sum).collect(), left_out, rules })
}
