//! The odds of a game with choices, under its policy.

use num_rational::BigRational;

use super::SolveError;
use super::budget::Budget;
use super::chain::{self, Played};
use super::solution::{Law, RuleOdds, Solution};
use crate::Progress;
use crate::best::{self, Policy, Unsolved};
use crate::model::Model;
use crate::stats::Moments;

pub(super) fn solve(model: &Model, effort: u64, progress: &Progress) -> Result<Solution, SolveError> {
    let stopped = |halt| match halt {
        Unsolved::TooLarge => SolveError::GaveUp,
        Unsolved::Cancelled => SolveError::Cancelled,
        Unsolved::Fault(fault) => SolveError::Fault(fault),
    };
    // Without a policy the game cannot be simulated either, unless it needs none.
    let policy = Policy::of(model, effort, progress).map_err(|halt| match halt {
        Unsolved::TooLarge if !model.choices().are_all_ruled() => {
            SolveError::Fault(halt.error(model, effort))
        }
        halt => stopped(halt),
    })?;
    let solved = policy.course(model, effort, progress).map_err(stopped).and_then(|steps| {
        let played = &mut Played { model, steps, is_cut: policy.is_cut() };
        chain::solve_played(played, &mut Budget::new(effort, progress))
    });
    match solved {
        Ok(solution) if solution.payout.moments.is_some() => Ok(Solution {
            lengths: solution.lengths.filter(|_| model.has_rounds()),
            outcomes: None,
            ..solution
        }),
        Ok(_) | Err(SolveError::GaveUp) if !best::is_asked(model) => {
            let mean = BigRational::from_float(policy.mean()).ok_or(SolveError::OutOfReach)?;
            let payout = Law { moments: Moments::from_raw(&[mean], false), ..Law::default() };
            let rules = vec![RuleOdds::default(); model.rules.len()];
            Ok(Solution { is_mean_alone: true, ..Solution::new(payout, rules) })
        }
        Ok(_) => Err(SolveError::GaveUp),
        Err(error) => Err(error),
    }
}
