//! The same game, said so that it is easier to solve.

mod counts;
mod decks;
mod faces;
mod groups;
mod kinds;
mod lists;
mod places;
mod rewriter;
mod states;

pub(super) use self::faces::by_faces;
use super::SolveError;
use super::budget::Budget;
use super::depth::Depth;
use super::throw::Throw;
use super::weight::{Count, Weight};
use crate::model::Model;

/// The most faces, and the most bits in their weights, of a die that stands for a member of a list.
const MOST_FACES: usize = 2000;
const MOST_BITS: u64 = 39;

/// Calls `solve` with a model that the solver can read, and which plays as `model` does.
pub(super) fn with_model<T>(
    model: &Model,
    budget: &mut Budget,
    solve: &dyn Fn(&Model, &mut Budget) -> Result<T, SolveError>,
) -> Result<T, SolveError> {
    let simple = states::merged(groups::simplified(model), budget)?;
    // Simplifying takes the total of a long list apart, so its dice are pooled before that.
    let placed = places::unexploded(model);
    let pooled = match lists::pooled(placed.as_ref().unwrap_or(model), &as_die, budget)?.or(placed) {
        Some(pooled) => Some(states::merged(groups::simplified(&pooled), budget)?.into_owned()),
        None => None,
    };
    let dealt = decks::dealt_in_turn(pooled.as_ref().unwrap_or(&simple), budget)?;
    let Some(bold) = dealt.or(pooled) else { return solve(&groups::listed(&simple), budget) };
    match solve(&groups::listed(&bold), budget) {
        // These have other pools, so a fault is shown with other dice. Dealt in turn, a bad hand also
        // spoils the later ones, though it may not be used itself.
        Err(SolveError::Fault(fault)) => match solve(&groups::listed(&simple), budget) {
            Err(SolveError::GaveUp) => Err(SolveError::Fault(fault)),
            solved => solved,
        },
        solved => solved,
    }
}

/// Each payout with its weight, ascending. Gives up unless one die can have those faces.
fn as_die(model: &Model, budget: &mut Budget) -> Result<Vec<(i64, i64)>, SolveError> {
    with_model(model, budget, &|model, budget| {
        let mut throw = Throw::<Count>::new(model, &[vec![model.payout]], Depth::first(), budget)?;
        let rows = throw.answer(0, budget)?;
        let mut weights = rows.values.clone();
        Count::reduce(&mut weights);
        let fits =
            throw.depth.lost == 0.0 && rows.len() <= MOST_FACES && Count::total(&weights).bits() <= MOST_BITS;
        let face = |((row, _), weight): ((&[i64], _), &Count)| {
            Some((throw.value(row[0]).ok()?, weight.short()? as i64))
        };
        let faces: Option<Vec<(i64, i64)>> = rows.iter().zip(&weights).map(face).collect();
        let mut faces = faces.filter(|_| fits).ok_or(SolveError::GaveUp)?;
        faces.sort_unstable();
        Ok(faces)
    })
}
