//! Walks a table in place of the rules, for a game with few states.
//!
//! The rules see the dice only through *figures*, such as a sum or a count. A table gives the
//! transition for each state that can be reached and each combination of figures. States that lead
//! alike share a row, and figures that lead alike a column, which often leaves few enough entries
//! for byte shuffles.

use super::circuit::{Circuit, Wire};
use super::grid::{Grid, Numbering};
use super::nodes::Wiring;
use crate::model::{Evaluator, Id, Model, Node, Reads, Rounds};

/// The table is made again whenever the state outgrows its bounds, so it must be quick to make.
const MAX_ENTRIES: u64 = 1 << 12;
const MAX_WORK: u64 = 1 << 18;

/// What a throw leads to: as wires, or as numbers for one state and one throw.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Transition<T> {
    /// The start of the next round, if this one ends.
    pub(super) next: Vec<T>,
    /// With the final payment.
    pub(super) paid: T,
    pub(super) ends: T,
    /// Whether it ends a round that counts.
    pub(super) is_kept: T,
    pub(super) fault: T,
}

/// The same as `direct`, if a table is small enough and cheaper.
pub(super) fn by_table(
    circuit: &mut Circuit,
    wiring: &Wiring,
    model: &Model,
    rounds: &Rounds,
    direct: &Transition<Wire>,
    has_shuffles: bool,
) -> Option<Transition<Wire>> {
    let (figures, rest) = figures(model, rounds);
    let figure_wires =
        figures.iter().map(|&id| (circuit.fixed(wiring.get(id).1) == Some(0)).then_some(wiring.get(id).0));
    let states = Grid::new(circuit, wiring.state[..rounds.start.len()].to_vec());
    let throws = Grid::new(circuit, figure_wires.collect::<Option<_>>()?);
    let entries = states.size().saturating_mul(throws.size());
    if entries > MAX_ENTRIES || entries * model.graph.nodes.len() as u64 > MAX_WORK || circuit.has_failed {
        return None;
    }

    let (mut transitions, mut evaluator) = (Numbering::default(), Evaluator::new(model));
    let mut rows: Vec<Option<Vec<i64>>> = vec![None; states.size() as usize];
    let mut pending = vec![states.place(&rounds.start)?];
    while let Some(place) = pending.pop() {
        if rows[place].is_some() {
            continue;
        }
        let row = (0..throws.size() as usize).map(|throw| {
            evaluator.set_state(&states.values(place));
            let figures: Vec<(Id, i64)> = figures.iter().copied().zip(throws.values(throw)).collect();
            let result = evaluator.suppose(rounds, &figures, &rest);
            let (paid, last) = result.unwrap_or((0, Some(0)));
            let next = if last.is_some() { &rounds.start } else { &evaluator.values.state };
            pending.extend(states.place(next));
            let (ends, fault) = (last.is_some().into(), result.is_err().into());
            let is_kept = (last.is_some() && evaluator.keeps(rounds) != Ok(false)).into();
            transitions.number(Transition {
                next: next.clone(),
                paid: paid + last.unwrap_or(0),
                ends,
                is_kept,
                fault,
            })
        });
        rows[place] = Some(row.collect());
    }

    let walked = walk(circuit, [&states, &throws], rows, &transitions.items);
    let cost = |Transition { next, paid, ends, is_kept, fault }: &Transition<Wire>| {
        circuit.cost(&[next, &[*paid, *ends, *is_kept, *fault][..]].concat(), has_shuffles)
    };
    (cost(&walked) < cost(direct)).then_some(walked)
}

/// The values that are read from groups of dice, and the nodes that read the dice through them.
fn figures(model: &Model, rounds: &Rounds) -> (Vec<Id>, Vec<Id>) {
    let graph = &model.graph;
    let mut holds_dice = vec![false; graph.nodes.len()];
    for (id, node) in graph.nodes.iter().enumerate() {
        holds_dice[id] = matches!(node, Node::Dice(..))
            || (node.is_group() && node.operands().iter().any(|&group| holds_dice[group]));
    }
    let (mut figures, mut rest, mut is_needed) = (Vec::new(), Vec::new(), vec![false; graph.nodes.len()]);
    rounds.next.iter().chain([&model.payout]).for_each(|&root| is_needed[root] = true);
    for id in (0..graph.nodes.len()).rev().filter(|&id| graph.reads[id] == Reads::Dice) {
        let operands = graph.nodes[id].operands();
        if is_needed[id] && operands.iter().any(|&operand| holds_dice[operand]) {
            figures.push(id);
        } else if is_needed[id] {
            operands.into_iter().for_each(|operand| is_needed[operand] = true);
            rest.push(id);
        }
    }
    rest.reverse();
    (figures, rest)
}

/// Wires the look-ups. `rows` has the number of each transition, for each state that is reached.
fn walk(
    circuit: &mut Circuit,
    [states, throws]: [&Grid; 2],
    rows: Vec<Option<Vec<i64>>>,
    transitions: &[Transition<i64>],
) -> Transition<Wire> {
    let (mut distinct_rows, mut distinct_columns) = (Numbering::default(), Numbering::default());
    let row_of: Vec<i64> =
        rows.into_iter().map(|row| row.map_or(0, |row| distinct_rows.number(row))).collect();
    let column = |throw: usize| distinct_rows.items.iter().map(|row| row[throw]).collect::<Vec<i64>>();
    let column_of: Vec<i64> =
        (0..throws.size() as usize).map(|throw| distinct_columns.number(column(throw))).collect();
    let height = distinct_rows.items.len() as i64;

    let row = states.look_up(circuit, &|place| row_of[place]);
    let column = throws.look_up(circuit, &|place| column_of[place] * height);
    let entry = circuit.add(row, column);
    let number = circuit.entry(&distinct_columns.items.concat(), entry);
    let mut field = |of: &dyn Fn(&Transition<i64>) -> i64| {
        circuit.entry(&Vec::from_iter(transitions.iter().map(of)), number)
    };
    Transition {
        next: (0..states.wires.len())
            .map(|variable| field(&|transition| transition.next[variable]))
            .collect(),
        paid: field(&|transition| transition.paid),
        ends: field(&|transition| transition.ends),
        is_kept: field(&|transition| transition.is_kept),
        fault: field(&|transition| transition.fault),
    }
}
