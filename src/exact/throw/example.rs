//! A throw that has a fault, found by solving again and going back along the trail.

use foldhash::HashMap;

use super::Throw;
use super::reading::Question;
use super::source::DiceSource;
use super::trail::{StageRow, Trail};
use crate::exact::SolveError;
use crate::exact::budget::{Budget, LOOKUP, Stop};
use crate::exact::pool::Sighting;
use crate::exact::weight::Shortcuts;
use crate::model::{Dice, Evaluator, Fault, Id, Rethrow, Step};
use crate::sorting::Arrange;

/// Finds the fault that counts, among the values of the first question's nodes.
type FaultFinder<'a> = &'a dyn Fn(&[Result<i64, Fault>]) -> Option<Fault>;

impl<W: Shortcuts> Throw<'_, W> {
    /// The error for a `fault` that `find` found in a throw from the evaluator's state.
    pub(in crate::exact) fn error(
        &mut self,
        fault: Fault,
        find: FaultFinder,
        budget: &mut Budget,
    ) -> SolveError {
        if self.evaluator.each_pool().any(|dice| dice == Err(fault)) {
            return SolveError::Fault(self.evaluator.in_state(fault));
        }
        match budget.attempt(1, |budget| self.example(fault, find, budget)) {
            // Enumeration will find one.
            Ok(None) if self.evaluator.model.enumerable().is_some() => SolveError::GaveUp,
            Ok(None) => SolveError::Fault(self.evaluator.in_state(fault)),
            Ok(Some(faces)) => {
                shown(&mut self.evaluator, &faces, &self.stages[self.answers[0]].columns, fault, find)
            }
            Err(stop) => stop.into(),
        }
    }

    /// The faces of a throw that has `fault`, or else another.
    pub(in crate::exact) fn example(
        &mut self,
        fault: Fault,
        find: FaultFinder,
        budget: &mut Budget,
    ) -> Result<Vec<Vec<i64>>, Stop> {
        let (choices, count) = self.possible_guesses(budget)?;
        let mut other = None;
        for number in 0..count {
            self.guess(&choices, number);
            self.trail = Some(Trail::default());
            for (row, _) in self.follow(0, budget)?.iter() {
                let (cells, guesses) = row.split_at(row.len() - choices.len());
                let found = find(&Vec::from_iter(cells.iter().map(|&cell| self.value(cell))));
                if guesses == self.guesses && (found == Some(fault) || found.is_some() && other.is_none()) {
                    let sightings = self.sightings((self.answers[0], row.to_vec()), budget)?;
                    let faces = in_order(&mut self.evaluator.clone(), &self.sources, &sightings, budget)?;
                    if found == Some(fault) {
                        return Ok(faces);
                    }
                    // Of several faults in one list, tables may keep any.
                    other = Some(faces);
                }
            }
        }
        other.ok_or(Stop::Exhausted)
    }

    fn sightings(&mut self, last: StageRow, budget: &mut Budget) -> Result<Vec<Sighting>, Stop> {
        let (mut sightings, mut unread) = (Vec::new(), vec![last]);
        while let Some((stage, row)) = unread.pop() {
            if stage < self.sources.len() {
                let inputs: Vec<_> =
                    self.inputs(stage).into_iter().map(|cell| self.cells.value(cell)).collect();
                let (graph, source) = (&self.evaluator.model.graph, &self.sources[stage]);
                let question = Question::of(graph, source, &inputs, self.depth, budget)?;
                sightings.extend(question.example::<W>(
                    source,
                    (&row, &mut self.cells),
                    self.depth,
                    budget,
                )?);
                continue;
            }
            let origins = &self.trail.as_ref().expect("the trail was kept").origins[&(stage, row)];
            // A source that is drawn comes next, and reads its inputs from the outer row.
            if let Some((outer, row)) = origins.first() {
                self.cells.load(&self.stages[*outer].columns, row, &mut self.evaluator.values.numbers);
            }
            unread.extend_from_slice(origins);
        }
        Ok(sightings)
    }
}

/// The error for the fault that `find` finds among `nodes` when these faces are thrown.
fn shown(
    evaluator: &mut Evaluator,
    faces: &[Vec<i64>],
    nodes: &[Id],
    fault: Fault,
    find: FaultFinder,
) -> SolveError {
    replay(evaluator, faces);
    let paid = evaluator.pay().err();
    let values: Vec<_> = nodes.iter().map(|&id| evaluator.value(id)).collect();
    let fault = find(&values).or(paid).unwrap_or(fault);
    SolveError::Fault(evaluator.model.error(fault, &evaluator.values.state, Some(faces)))
}

/// The faces of every pool. Each turn settles at least one more of those that read dice.
fn in_order(
    evaluator: &mut Evaluator,
    sources: &[DiceSource],
    sightings: &[Sighting],
    budget: &mut Budget,
) -> Result<Vec<Vec<i64>>, Stop> {
    let graph = &evaluator.model.graph;
    let mut shown = vec![Vec::new(); graph.pools.len()];
    for _ in 0..=shown.len() {
        budget.spend(LOOKUP * (graph.nodes.len() + sightings.len()) as u64)?;
        let all = replay(evaluator, &shown);
        let is_read = |pool| sources.iter().any(|source| source.pools.contains_key(&pool));
        if std::mem::replace(&mut shown, faces(&all, sightings, is_read)) == shown {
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
fn faces(dice: &[Dice], sightings: &[Sighting], is_read: impl Fn(usize) -> bool) -> Vec<Vec<i64>> {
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
    for &Sighting { pool, position, faces: ref alike, count } in sightings {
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
        indexed.arrange_by(&Ord::cmp);
        indexed.iter().for_each(|&(position, face)| faces.insert(position.min(faces.len()), face));
    }
    faces
}
