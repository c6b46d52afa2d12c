//! Tables keep no dice, so a throw that has a fault is found by solving again with witnesses.

use foldhash::HashMap;

use super::Throw;
use crate::exact::SolveError;
use crate::exact::budget::{Budget, Stop};
use crate::exact::depth::Depth;
use crate::exact::weight::{Sighting, Witness};
use crate::model::{Dice, Fault, Id, Model, Modifier, Rethrow};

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
    let has_it = |values: &NodeValues| find(values) == Some(fault);
    match budget.attempt(1, |budget| example_of(model, state, nodes, &has_it, depth, budget)) {
        // Enumeration will find one.
        Ok(None) if model.enumerable().is_some() => SolveError::GaveUp,
        Ok(faces) => SolveError::Fault(model.error(fault, state, faces.as_deref())),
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
    let is_read = |pool| throw.sources.iter().any(|source| source.pools.contains_key(&pool));
    Ok(faces(&throw.evaluator.dice().expect("the dice were thrown before"), &witness.sightings(), is_read))
}

/// The faces of every pool. Dice that no rule reads show any face that they can.
fn faces(dice: &[Dice], sightings: &[&Sighting], is_read: impl Fn(usize) -> bool) -> Vec<Vec<i64>> {
    let mut drawn: HashMap<(usize, i64), u64> = HashMap::default();
    let mut take = |dice: &Dice, face: i64| {
        let copies = dice.weight((face - dice.lowest) as u32);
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
        if dice.steps.is_empty() || !is_read(pool) {
            let is_final = |face: &i64| {
                dice.steps.iter().all(|step| match step.modifier {
                    Modifier::Rethrow(rethrow, test) => {
                        rethrow == Rethrow::Once || !test.holds(*face, step.number)
                    }
                    _ => true,
                })
            };
            let mut others = (dice.lowest..dice.lowest + i64::from(dice.sides)).filter(is_final).peekable();
            while faces.len() + indexed.len() < dice.count {
                while others.next_if(|&face| !take(dice, face)).is_some() {}
                faces.push(others.peek().copied().unwrap_or(dice.lowest));
            }
        }
        indexed.sort_unstable();
        indexed.iter().for_each(|&(position, face)| faces.insert(position, face));
    }
    faces
}
