//! Tables keep no dice, so a throw that has a fault is found by solving again with witnesses.

use foldhash::HashMap;

use super::Throw;
use crate::exact::SolveError;
use crate::exact::budget::{Budget, LOOKUP, Stop};
use crate::exact::depth::Depth;
use crate::exact::weight::{Sighting, Witness};
use crate::model::{Dice, Evaluator, Fault, Id, Model, Rethrow, Step};

/// The values of some nodes in one throw.
type NodeValues = [Result<i64, Fault>];

/// The error for `fault`, which `find` found among the values of `nodes` in a throw from `state`.
pub(in crate::exact) fn error(
    (model, state): (&Model, &[i64]),
    fault: Fault,
    nodes: &[Id],
    find: &dyn Fn(&NodeValues) -> Option<Fault>,
    depth: Depth,
    budget: &mut Budget,
) -> SolveError {
    let mut evaluator = Evaluator::new(model);
    evaluator.set_state(state);
    if evaluator.each_pool().any(|dice| dice == Err(fault)) {
        return SolveError::Fault(evaluator.in_state(fault));
    }
    let has_it = |values: &NodeValues| find(values) == Some(fault);
    // Of several faults in one list, tables may keep any, so another may be all that there is to show.
    let has_any = |values: &NodeValues| find(values).is_some();
    let example = |budget: &mut Budget| match example_of(model, state, nodes, &has_it, depth, budget) {
        Err(Stop::Exhausted) => example_of(model, state, nodes, &has_any, depth, budget),
        found => found,
    };
    match budget.attempt(1, example) {
        // Enumeration will find one.
        Ok(None) if model.enumerable().is_some() => SolveError::GaveUp,
        Ok(None) => SolveError::Fault(model.error(fault, state, None)),
        Ok(Some(faces)) => {
            replay(&mut evaluator, &faces);
            let paid = evaluator.pay().err();
            let values: Vec<_> = nodes.iter().map(|&id| evaluator.value(id)).collect();
            SolveError::Fault(model.error(find(&values).or(paid).unwrap_or(fault), state, Some(&faces)))
        }
        Err(stop) => stop.into(),
    }
}

/// The faces of a throw in which `nodes` have values that are `wanted`.
pub(in crate::exact) fn example_of(
    model: &Model,
    state: &[i64],
    nodes: &[Id],
    wanted: &dyn Fn(&NodeValues) -> bool,
    depth: Depth,
    budget: &mut Budget,
) -> Result<Vec<Vec<i64>>, Stop> {
    let mut throw = Throw::<Witness>::new(model, &[nodes.to_vec()], depth, budget)?;
    throw.evaluator.set_state(state);
    let rows = throw.answer(0, budget)?;
    let is_wanted = |row: &[i64]| wanted(&row.iter().map(|&cell| throw.value(cell)).collect::<Vec<_>>());
    let (_, witness) = rows.iter().find(|(row, _)| is_wanted(row)).ok_or(Stop::Exhausted)?;
    // Each turn settles at least one more of the pools that read dice.
    let (sightings, mut shown) = (witness.sightings(), vec![Vec::new(); model.graph.pools.len()]);
    for _ in 0..=shown.len() {
        budget.spend(LOOKUP * (model.graph.nodes.len() + sightings.len()) as u64)?;
        let all = replay(&mut throw.evaluator, &shown);
        let is_read = |pool| throw.sources.iter().any(|source| source.pools.contains_key(&pool));
        if std::mem::replace(&mut shown, faces(&all, &sightings, is_read)) == shown {
            break;
        }
    }
    Ok(shown)
}

/// Throws these faces, and returns the dice of each pool. A bad one has none.
fn replay(evaluator: &mut Evaluator, faces: &[Vec<i64>]) -> Vec<Dice> {
    let mut all = vec![Dice::default(); faces.len()];
    let thrown = evaluator.throw(|pool, dice, shown| {
        all[pool] = dice.clone();
        shown.clone_from(&faces[pool]);
        Ok(())
    });
    thrown.expect("dealing cannot fail");
    all
}

/// The faces of every pool. Dice that no rule reads show any face that they can.
fn faces(dice: &[Dice], sightings: &[&Sighting], is_read: impl Fn(usize) -> bool) -> Vec<Vec<i64>> {
    let mut drawn: HashMap<(usize, i64), u64> = HashMap::default();
    let mut take = |dice: &Dice, face: i64| {
        let copies = dice.index_of(face).map_or(0, |index| dice.weight(index));
        let Some(deck) = dice.deck else { return copies > 0 };
        let drawn = drawn.entry((deck, face)).or_default();
        *drawn += 1;
        *drawn <= copies
    };
    let mut faces = vec![Vec::new(); dice.len()];
    let mut indexed = vec![Vec::new(); dice.len()];
    for &Sighting { pool, position, faces: ref alike, count } in sightings.iter().copied() {
        for _ in 0..count {
            let is_card = dice[pool].deck.is_some();
            let face = alike.iter().copied().find(|&face| !is_card || take(&dice[pool], face));
            match position {
                Some(position) => indexed[pool].extend(face.map(|face| (position, face))),
                None => faces[pool].extend(face),
            }
        }
    }
    for (pool, ((dice, faces), indexed)) in dice.iter().zip(&mut faces).zip(&mut indexed).enumerate() {
        if dice.steps.is_empty() || !is_read(pool) || !indexed.is_empty() {
            let is_final = |face: &i64| {
                let stays = |step: &Step<i64>| step.modifier.rethrow() == Some(Rethrow::Once);
                dice.steps.iter().all(|step| stays(step) || !dice.matches(*step, *face))
            };
            let mut others = (0..dice.sides).map(|index| dice.face_at(index)).filter(is_final).peekable();
            while faces.len() + indexed.len() < dice.count {
                while others.next_if(|&face| !take(dice, face)).is_some() {}
                faces.push(others.peek().copied().unwrap_or(dice.lowest));
            }
        }
        if !indexed.is_empty() {
            faces.truncate(dice.count.saturating_sub(indexed.len()));
        }
        indexed.sort_unstable();
        indexed.iter().for_each(|&(position, face)| faces.insert(position.min(faces.len()), face));
    }
    faces
}
