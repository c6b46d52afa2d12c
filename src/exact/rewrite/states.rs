//! Fewer states for a round, where the rules cannot tell some apart.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::HashMap;

use super::decks::MOST_FACES;
use super::groups::range;
use super::kinds::kinds;
use crate::exact::budget::{Budget, Stop};
use crate::model::{Binary, Graph, Id, Model, Node, Reads, Relation, Rounds, Shape};

/// The variable that counts what is left of one face of a lasting deck.
struct Counter {
    face: usize,
    variable: usize,
    /// Its `next` is the full count if `renewed`, and otherwise `left`.
    renewed: Id,
    left: Id,
}

/// The model with one count for each kind of card, and with running totals that stop once they have
/// passed all that they are compared with.
pub(super) fn merged<'a>(mut model: Cow<'a, Model>, budget: &mut Budget) -> Result<Cow<'a, Model>, Stop> {
    let Some(rounds) = model.rounds.clone() else { return Ok(model) };
    for deck in 0..model.graph.pools.len() {
        for alike in alike_counters(&model, deck, budget)?.into_iter().filter(|alike| alike.len() > 1) {
            let model = model.to_mut();
            let all = alike.iter().map(|counter| rounds.start[counter.variable]).sum();
            let (none, full) = (append(model, Node::Constant(0)), append(model, Node::Constant(all)));
            let next = append(model, Node::If(alike[0].renewed, full, alike[0].left));
            for (at, &Counter { variable, .. }) in alike.iter().enumerate() {
                let rounds = rounds_of(model);
                (rounds.start[variable], rounds.next[variable]) =
                    if at == 0 { (all, next) } else { (0, none) };
            }
        }
    }
    for variable in 0..rounds.next.len() {
        if let Some(cap) = cap(&model, &rounds, variable) {
            let model = model.to_mut();
            let cap = append(model, Node::Constant(cap));
            rounds_of(model).next[variable] =
                append(model, Node::Binary(Binary::Min, rounds.next[variable], cap));
        }
    }
    Ok(model)
}

fn rounds_of(model: &mut Model) -> &mut Rounds {
    model.rounds.as_mut().expect("the game has rounds")
}

/// Adds a node that can have no fault of its own.
fn append(model: &mut Model, node: Node) -> Id {
    let graph = Arc::make_mut(&mut model.graph);
    graph.reads.push(node.operands().iter().map(|&id| graph.reads[id]).max().unwrap_or(Reads::Nothing));
    graph.nodes.push(node);
    Arc::make_mut(&mut model.wording).places.push(0..0);
    graph.nodes.len() - 1
}

/// The least value from which on a hidden total that never falls gives the same answers.
fn cap(model: &Model, rounds: &Rounds, variable: usize) -> Option<i64> {
    let (graph, next) = (&*model.graph, rounds.next[variable]);
    let Node::Binary(Binary::Add, a, b) = graph.nodes[next] else { return None };
    let is_total = |id: Id| id == next || graph.nodes[id] == Node::State(variable);
    let gain = if is_total(a) { b } else { Some(a).filter(|_| is_total(b))? };
    let is_shown = model.wording.states.iter().any(|label| label.shape == Shape::One(variable));
    if is_shown
        || is_total(gain)
        || range(graph, gain, 8)?[0] < 0
        || model.roots().filter(|&id| is_total(id)).count() > 1
    {
        return None;
    }
    let mut cap = 0;
    for id in graph.needed_by(model.roots()).into_iter().filter(|&id| id != next) {
        let bound = match graph.nodes[id] {
            Node::Binary(Binary::Compare(_), a, b) if is_total(a) => b,
            Node::Binary(Binary::Compare(_), a, b) if is_total(b) => a,
            ref node if node.operands().into_iter().any(is_total) => return None,
            _ => continue,
        };
        cap = cap.max(graph.constant(bound)?.checked_add(1)?);
    }
    Some(cap)
}

/// The counters of a deck, by the kind of their face and by what they add to each sum of what is left.
fn alike_counters(model: &Model, deck: usize, budget: &mut Budget) -> Result<Vec<Vec<Counter>>, Stop> {
    let (graph, mut alike) = (&*model.graph, BTreeMap::<(usize, Vec<i64>), Vec<Counter>>::new());
    let (weights, rounds) = (&graph.pools[deck].weights, model.rounds.as_ref().expect("the game has rounds"));
    if graph.pools[deck].deck != Some(deck) || weights.len() > MOST_FACES as usize {
        return Ok(Vec::new());
    }
    let counters: Vec<Counter> =
        (0..weights.len()).filter_map(|face| counter(graph, rounds, deck, face)).collect();
    if counters.len() < 2 || counters.iter().any(|counter| counter.renewed != counters[0].renewed) {
        return Ok(Vec::new());
    }
    // What the game asks for, other than the dealing itself.
    let mut roots: Vec<Id> = model.roots().chain([counters[0].renewed]).collect();
    let hands = graph.pools.iter().filter(|pool| pool.deck == Some(deck)).count();
    for counter in &counters {
        for id in [vec![rounds.next[counter.variable]], vec![weights[counter.face]; hands]].concat() {
            roots.iter().position(|&root| root == id).map(|at| roots.swap_remove(at));
        }
    }
    let (kinds, sums) =
        (kinds(graph, (deck, weights.len()), &roots, budget)?, sums(graph, &counters, &roots));
    for (at, counter) in counters.into_iter().enumerate() {
        alike
            .entry((kinds[counter.face], sums.iter().map(|sum| sum[at]).collect()))
            .or_default()
            .push(counter);
    }
    Ok(alike.into_values().collect())
}

/// The counter of a face, if its weight is a variable that only loses the cards that are drawn.
fn counter(graph: &Graph, rounds: &Rounds, deck: usize, face: usize) -> Option<Counter> {
    let pool = &graph.pools[deck];
    let Node::State(variable) = graph.nodes[pool.weights[face]] else { return None };
    let Node::If(renewed, full, left) = graph.nodes[rounds.next[variable]] else { return None };
    let (mut rest, mut hands) = (left, Vec::new());
    while let Node::Binary(Binary::Subtract, before, drawn) = graph.nodes[rest] {
        let Node::Count(cards, Relation::Equal, look) = graph.nodes[drawn] else { return None };
        let Node::Dice(hand, view) = graph.nodes[cards] else { return None };
        let is_look =
            |&face: &usize| graph.constant(look) == Some(pool.value(view, pool.lowest + face as i64));
        let held = (0..pool.weights.len()).filter(|&face| graph.constant(pool.weights[face]) != Some(0));
        hands.push(held.filter(is_look).eq([face]).then_some(hand)?);
        rest = before;
    }
    let is_plain = rest == pool.weights[face]
        && graph.constant(full) == Some(rounds.start[variable])
        && hands
            .into_iter()
            .rev()
            .eq((0..graph.pools.len()).filter(|&hand| graph.pools[hand].deck == Some(deck)));
    is_plain.then_some(Counter { face, variable, renewed, left })
}

/// All that `roots` see of the counters: some sums, each with its multiple of each counter.
fn sums(graph: &Graph, counters: &[Counter], roots: &[Id]) -> Vec<Vec<i64>> {
    let (mut sums, mut seen) = (HashMap::<Id, Vec<i64>>::default(), roots.to_vec());
    for id in graph.needed_by(roots.iter().copied()) {
        let terms = match graph.nodes[id] {
            Node::State(variable) => {
                sums.insert(
                    id,
                    counters.iter().map(|counter| (counter.variable == variable).into()).collect(),
                );
                continue;
            }
            Node::Binary(Binary::Add, a, b) => Some([(a, 1), (b, 1)]),
            Node::Binary(Binary::Subtract, a, b) => Some([(a, 1), (b, -1)]),
            Node::Binary(Binary::Multiply, a, b) => {
                [(a, b), (b, a)].into_iter().find_map(|(a, b)| Some([(a, graph.constant(b)?), (b, 0)]))
            }
            _ => None,
        };
        let multiple = |at: usize| {
            let term = |(id, times): (Id, i64)| sums.get(&id).map_or(0, |sum| sum[at]).checked_mul(times);
            term(terms?[0])?.checked_add(term(terms?[1])?)
        };
        match (0..counters.len()).map(multiple).collect() {
            Some(sum) => drop(sums.insert(id, sum)),
            None => seen.extend(graph.nodes[id].operands()),
        }
    }
    seen.into_iter().filter_map(|id| sums.remove(&id)).collect()
}
