//! Every way in which dice can fall, die by die: the twin of the face-by-face method for games
//! that cannot be enumerated.

use std::collections::{BTreeMap, HashMap};

use crate::model::{Dice, Evaluator, Rethrow, Step};

/// An explosion is followed until its chance is less.
const UNLIKELY: f64 = 1e-15;

/// Throws these faces. Returns the number and the dice of each pool that is not bad, in their order.
pub(super) fn replay(evaluator: &mut Evaluator, faces: &[Vec<i64>]) -> Vec<(usize, Dice)> {
    let mut pools = Vec::new();
    let thrown = evaluator.throw(|pool, dice, shown| {
        pools.push((pool, dice.clone()));
        shown.clone_from(&faces[pool]);
        Ok(())
    });
    thrown.map(|()| pools).unwrap()
}

/// The faces of each pool in the evaluator's state, with their chance.
pub(super) fn throws(evaluator: &mut Evaluator) -> Vec<(Vec<Vec<i64>>, f64)> {
    let graph = &evaluator.model.graph;
    let (mut throws, mut known) = (vec![(vec![Vec::new(); graph.pools.len()], 1.0)], HashMap::new());
    for (pool, _) in graph.order().unwrap() {
        for (before, chance) in std::mem::take(&mut throws) {
            let Some((_, dice)) = replay(evaluator, &before).into_iter().find(|other| other.0 == pool) else {
                throws.push((before, chance));
                continue;
            };
            let same_deck = graph
                .pools
                .iter()
                .zip(&before)
                .filter(|(other, _)| other.deck.is_some() && other.deck == dice.deck);
            let gone: Vec<i64> = same_deck.flat_map(|(_, faces)| faces).copied().collect();
            for (faces, its_chance) in
                &*known.entry((dice, gone)).or_insert_with_key(|(dice, gone)| falls(dice, gone))
            {
                if chance * its_chance >= UNLIKELY {
                    let mut after = before.clone();
                    after[pool].clone_from(faces);
                    throws.push((after, chance * its_chance));
                }
            }
        }
    }
    throws
}

/// The faces of one more die with their chances, when the cards `gone` have left the deck.
fn one_die(dice: &Dice, gone: &[i64]) -> Vec<(i64, f64)> {
    let gone = if dice.deck.is_some() { gone } else { &[] };
    let chance = |index| {
        let face = dice.face_at(index);
        let copies = dice.weight(index) as usize - gone.iter().filter(|&&card| card == face).count();
        (face, copies as f64 / (dice.tickets() as usize - gone.len()) as f64)
    };
    (0..dice.sides).map(chance).filter(|&(_, chance)| chance > 0.0).collect()
}

fn falls(dice: &Dice, gone: &[i64]) -> BTreeMap<Vec<i64>, f64> {
    let mut falls = BTreeMap::from([(Vec::new(), 1.0)]);
    for _ in 0..dice.count {
        let longer = falls.iter().flat_map(|(faces, chance): (&Vec<i64>, &f64)| {
            let next = one_die(dice, &[gone, faces].concat()).into_iter();
            next.map(move |(face, its_chance)| ([&faces[..], &[face]].concat(), chance * its_chance))
        });
        falls = longer.collect();
    }
    for &step in &dice.steps {
        let mut after = BTreeMap::new();
        for (faces, chance) in falls {
            modify(dice, step, faces, chance)
                .into_iter()
                .for_each(|(faces, chance)| *after.entry(faces).or_default() += chance);
        }
        falls = after;
    }
    falls
}

fn modify(dice: &Dice, step: Step<i64>, mut faces: Vec<i64>, chance: f64) -> BTreeMap<Vec<i64>, f64> {
    let Some(rethrow) = step.modifier.rethrow() else {
        step.apply(&mut faces).unwrap();
        return BTreeMap::from([(faces, chance)]);
    };
    let matches = |face: &i64| dice.matches(step, *face);
    let (waiting, done): (Vec<i64>, Vec<i64>) = faces.into_iter().partition(matches);
    // The dice that are done with, and those that wait for another throw.
    let (mut open, mut falls) = (BTreeMap::from([((done, waiting), chance)]), BTreeMap::new());
    while !open.is_empty() {
        for ((mut done, mut waiting), chance) in std::mem::take(&mut open) {
            let Some(old) = waiting.pop() else {
                done.sort_unstable();
                *falls.entry(done).or_default() += chance;
                continue;
            };
            for (new, its_chance) in one_die(dice, &[]).into_iter().filter(|_| chance >= UNLIKELY) {
                let (mut done, mut waiting) = (done.clone(), waiting.clone());
                done.extend(rethrow.adds_dice().then_some(old));
                let die = if rethrow == Rethrow::Compound { old + new } else { new };
                if rethrow.repeats() && matches(&new) { &mut waiting } else { &mut done }.push(die);
                done.sort_unstable();
                *open.entry((done, waiting)).or_default() += chance * its_chance;
            }
        }
    }
    falls
}
