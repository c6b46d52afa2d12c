//! Plain enumeration: the rules, worked out on every outcome in turn. It is the readable twin of the
//! cleverer methods, and solves any small game on which they give up.

use std::ops::{ControlFlow, Range};

use super::SolveError;
use super::solution::{Law, RuleOdds, Solution};
use crate::model::{Evaluator, Model, Outcomes};
use crate::stats::{Distribution, Figure, Tally, ratio};
use crate::{Progress, blocks};

/// The outcomes of a batch are shared among threads, in pieces of about this many steps.
const PIECE: u64 = 1 << 20;
const PIECES_IN_BATCH: usize = 64;

/// What some outcomes paid.
struct PiecePaid {
    /// Ascending, with their counts.
    payouts: Vec<(i128, u64)>,
    /// For each rule, how often it paid, and how much.
    rules: Vec<(u64, i128)>,
}

/// Returns what is `known` already, if it turns out that there are too many payouts to list.
pub(super) fn solve(
    model: &Model,
    outcomes: &Outcomes,
    mut known: Option<Solution>,
    progress: &Progress,
) -> Result<Solution, SolveError> {
    let size = (model.work_to_enumerate(outcomes) / u64::from(outcomes.count)).max(1);
    let length = (PIECE / size.max(64)).max(1) as u32;
    let pieces = u64::from(outcomes.count.div_ceil(length));
    let work = |piece: u64| {
        let start = piece as u32 * length;
        let range = start..outcomes.count.min(start + length);
        progress.advance(range.len() as u64 * size);
        Some(if progress.is_cancelled() { Err(SolveError::Cancelled) } else { play(model, outcomes, range) })
    };

    let (mut tally, mut rules) = (Tally::new(model.scale), vec![(0, 0); model.rules.len()]);
    let (mut least, mut most) = (i128::MAX, i128::MIN);
    for first in (0..pieces).step_by(PIECES_IN_BATCH) {
        let (mut payouts, mut ending) = (Vec::new(), Ok(()));
        let take = |paid: Result<PiecePaid, SolveError>| {
            ending = paid.map(|mut paid| {
                rules
                    .iter_mut()
                    .zip(paid.rules)
                    .for_each(|(all, some)| *all = (all.0 + some.0, all.1 + some.1));
                payouts.append(&mut paid.payouts);
            });
            if ending.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        blocks::in_order(first..pieces.min(first + PIECES_IN_BATCH as u64), || true, || work, take);
        ending?;
        payouts.iter().for_each(|&(payout, _)| (least, most) = (least.min(payout), most.max(payout)));
        tally.add_counts(payouts);
        if let Some(known) = known.take_if(|_| tally.bins().is_none()) {
            return Ok(known);
        }
    }

    let kept = tally.count();
    let moments = Some(tally.moments().ok_or(SolveError::NeverGiven)?);
    let ways = |bins: &[(i128, u64)]| {
        Distribution::from_ways(bins.iter().map(|&(value, ways)| (value, ways.into())), model.scale)
    };
    let payout = Law { distribution: tally.bins().map(ways), moments, least: Some(least), most: Some(most) };
    let odds = |(times, paid)| RuleOdds {
        times: Some(Figure::Fraction(ratio(times, kept))),
        mean_paid: Some(Figure::Fraction(ratio(paid, i128::from(kept) * i128::from(model.scale)))),
    };
    Ok(Solution {
        p_given: model.given.map(|_| Figure::Fraction(ratio(kept, outcomes.count))),
        outcomes: Some(kept.into()),
        ..Solution::new(payout, rules.into_iter().map(odds).collect())
    })
}

fn play(model: &Model, outcomes: &Outcomes, piece: Range<u32>) -> Result<PiecePaid, SolveError> {
    let mut evaluator = Evaluator::new(model);
    let (mut payouts, mut rules) = (Vec::new(), vec![(0, 0); model.rules.len()]);
    for outcome in piece {
        outcomes.turn_up(outcome, &mut evaluator.values.faces);
        let Some(payout) = evaluator.pay().map_err(|fault| SolveError::Fault(evaluator.on_throw(fault)))?
        else {
            continue;
        };
        payouts.push(payout);
        for (rule, (times, paid)) in model.rules.iter().zip(&mut rules) {
            *times += u64::from(evaluator.value(rule.pays) == Ok(1));
            *paid += i128::from(evaluator.value(rule.paid).unwrap_or(0));
        }
    }
    payouts.sort_unstable();
    let payouts = payouts.chunk_by(i64::eq).map(|same| (same[0].into(), same.len() as u64)).collect();
    Ok(PiecePaid { payouts, rules })
}
