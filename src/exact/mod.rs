//! Exact odds. Nothing here knows of simulation, so agreement is evidence.
//!
//! ```
//! use icosasim::{Progress, exact, game::GameFile};
//!
//! let model = GameFile::expression("same(23d365) >= 2").model()?;
//! let solution = exact::solve(&model, 1, &Progress::new())?;
//! assert_eq!(solution.mean(), Some(0.5072972343239854));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod batch;
mod bounded;
mod budget;
mod chain;
mod choices;
mod depth;
mod enumerate;
mod error;
mod lanes;
mod means;
mod one_throw;
mod pool;
mod questions;
mod rewrite;
mod rows;
mod solution;
mod stretch;
mod sums;
#[cfg(test)]
pub(crate) mod tests;
mod throw;
mod weight;
mod winnings;

pub use error::SolveError;
pub(crate) use solution::Law;
pub use solution::Solution;
pub(crate) use sums::Outline;
pub use winnings::Winnings;

use num_rational::BigRational;

use self::budget::Budget;
use crate::Progress;
use crate::model::Model;

/// Works out the odds of `model`.
///
/// An `effort` of 1 gives up after a few seconds, and N allows N times the steps and the memory.
/// Steps are counted and not timed, so the result is the same on every machine; `progress` counts
/// them too. A game of one throw whose outcomes can all be tried in about half a minute is solved
/// whatever the effort.
pub fn solve(model: &Model, effort: u64, progress: &Progress) -> Result<Solution, SolveError> {
    if progress.is_cancelled() {
        return Err(SolveError::Cancelled);
    }
    let mut solution = by_any_method(model, effort, progress)?;
    solution.bound_by_rules(model);
    solution.payout.round_off();
    let joint = match model.by.as_ref().map(|by| solve(&by.model, effort, progress)) {
        Some(Ok(packed)) => packed.payout.distribution,
        None | Some(Err(SolveError::GaveUp | SolveError::OutOfReach)) => None,
        Some(Err(error)) => return Err(error),
    };
    Ok(Solution { effort, joint, ..solution })
}

/// The mean payout, by a shorter way than [`solve`] where there is one, and whether it is free of rounding.
pub(crate) fn mean(
    model: &Model,
    effort: u64,
    progress: &Progress,
) -> Result<(BigRational, bool), SolveError> {
    let budget = &mut Budget::new(effort, progress);
    let by_parts =
        |budget: &mut Budget| rewrite::with_model(model, budget, &means::solve).ok()?.payout.moments;
    let moments = match (!model.has_rounds() && !model.has_choices())
        .then(|| budget.within(budget.left() / 8, by_parts))
        .flatten()
    {
        Some(moments) if moments.is_exact => Some(moments),
        _ => solve(model, effort, progress)?.payout.moments,
    };
    moments.map(|moments| (moments.mean, moments.is_exact)).ok_or(SolveError::OutOfReach)
}

fn by_any_method(model: &Model, effort: u64, progress: &Progress) -> Result<Solution, SolveError> {
    // Each method has an allowance of its own, so that one that fails takes nothing from the next.
    let budget = || Budget::new(effort, progress);
    if model.has_choices() {
        return choices::solve(model, effort, progress);
    } else if model.has_rounds() {
        let timed = match chain::has_clock(model) {
            true => rewrite::with_model(model, &mut budget(), &chain::solve_timed),
            false => Err(SolveError::GaveUp),
        };
        let as_written = or_else(timed, &|| rewrite::with_model(model, &mut budget(), &chain::solve));
        return or_else(as_written, &|| {
            let by_faces = rewrite::by_faces(model, &mut budget()).ok_or(SolveError::GaveUp)?;
            without_faults(rewrite::with_model(&by_faces, &mut budget(), &chain::solve))
        });
    }
    let by_faces = without_faults(one_throw::by_faces(model, &mut budget()));
    let Some(outcomes) = model.enumerable() else {
        let by_tables = or_else(by_faces, &|| one_throw::solve(model, &mut budget()));
        let whole = or_else(by_tables, &|| {
            enumerate::solve(
                model,
                &model.outcomes_at(effort).ok_or(SolveError::GaveUp)?,
                None,
                &mut budget(),
            )
        });
        return or_else(whole, &|| {
            let budget = &mut budget();
            budget.within(budget.left() / 2, |budget| rewrite::with_model(model, budget, &means::solve))
        });
    };
    // A node takes a few steps to work out. Cleverness may cost as much as enumerating would.
    let steps = 1_000_000 + 4 * model.work_to_enumerate(&outcomes);
    let unlimited = &mut Budget::new(u64::MAX, progress);
    match or_else(by_faces, &|| budget().within(steps, |budget| one_throw::solve(model, budget))) {
        Err(SolveError::GaveUp) => enumerate::solve(model, &outcomes, None, unlimited),
        Ok(known) if known.payout.distribution.is_none() => {
            enumerate::solve(model, &outcomes, Some(known), unlimited)
        }
        solved => solved,
    }
}

type Solved = Result<Solution, SolveError>;

/// Turns to the `next` method if the first gave up.
fn or_else(first: Solved, next: &dyn Fn() -> Solved) -> Solved {
    if matches!(first, Err(SolveError::GaveUp)) { next() } else { first }
}

/// For a method that cannot show the throw that has a fault.
fn without_faults(solved: Solved) -> Solved {
    if matches!(solved, Err(SolveError::Fault(_))) { Err(SolveError::GaveUp) } else { solved }
}
