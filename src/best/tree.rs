//! All the turns of a game, and the tables that they share.
//!
//! A *world* is the faces of the dice that still matter. A *position* is what the player knows: a *record* of
//! what was seen, and the weight of each world that agrees with it. Histories that leave the same position go on
//! as one.

use num_bigint::BigUint;

use super::numbered::Numbered;
use super::plan::PlayPlan;
use super::turn::Turn;
use crate::Diagnostic;
use crate::model::{Fault, Graph, Id, Model, Values};

/// Stands between the options in a fact that lists parts of a group.
pub(super) const GAP: i64 = i64::MIN;

#[derive(Debug, Default)]
pub(super) struct TurnTree {
    pub(super) plan: PlayPlan,
    pub(super) turns: Vec<Turn>,
    /// How many dice are to be thrown again. Then for each pool that has any, its number, its size and its faces.
    pub(super) worlds: Numbered,
    /// Options, and the values of facts.
    pub(super) groups: Numbered,
    /// Lists of those: records, and the options of a position.
    pub(super) records: Numbered,
    /// A record, and then pairs of a world and a weight.
    pub(super) positions: Numbered,
    /// The values of the plan's figures, and a world that gives each.
    pub(super) classes: Numbered,
    pub(super) examples: Vec<u32>,
    /// What layers lead to: lists of positions, of spreads or of classes.
    pub(super) lists: Numbered,
    pub(super) weights: Vec<BigUint>,
    pub(super) faults: Vec<Fault>,
    /// Whether exploding dice were cut short.
    pub(super) is_cut: bool,
}

impl TurnTree {
    pub(super) fn new(plan: PlayPlan) -> Self {
        Self { plan, ..Self::default() }
    }

    /// The classes that a turn can end in.
    pub(super) fn classes_of(&self, turn: &Turn) -> &[i64] {
        self.lists.get(turn.last().targets)
    }

    /// The number of a position's record.
    pub(super) fn record_of(&self, position: i64) -> u32 {
        self.positions.get(position as u32)[0] as u32
    }

    /// Puts a world in `values`, and returns how many dice are to be thrown again.
    pub(super) fn load_world(&self, world: u32, values: &mut Values) -> usize {
        values.faces.iter_mut().for_each(Vec::clear);
        values.bad_pools.clear();
        values.bad_pools.resize(values.faces.len(), None);
        let row = self.worlds.get(world);
        let mut rest = &row[1..];
        while let [pool, size, after @ ..] = rest {
            let (faces, after) = after.split_at((*size).max(0) as usize);
            values.faces[*pool as usize].extend(faces);
            values.bad_pools[*pool as usize] = (*size < 0).then(|| self.faults[!*size as usize]);
            rest = after;
        }
        row[0] as usize
    }

    /// Gives the plan's figures the values of a class.
    pub(super) fn load_class(&self, graph: &Graph, class: u32, values: &mut Values) {
        let mut row = self.classes.get(class);
        for &id in &self.plan.figures {
            let (cells, rest) = row[1..].split_at(row[0].max(0) as usize);
            values.numbers[id] = match row[0] {
                ..0 => Err(self.faults[!row[0] as usize]),
                _ if graph.nodes[id].is_group() => {
                    values.suppose_members(id, cells);
                    Ok(0)
                }
                _ => Ok(cells[0]),
            };
            row = rest;
        }
    }

    /// The error for a fault that a throw of this class meets in the state of `values`.
    pub(super) fn error(&self, model: &Model, fault: Fault, class: u32, values: &Values) -> Diagnostic {
        let mut example = values.clone();
        self.load_world(self.examples[class as usize], &mut example);
        model.error(fault, &example.state, Some(&example.faces))
    }
}

/// A fault is a negative number in place of a size.
pub(super) fn fault_code(faults: &mut Vec<Fault>, fault: Fault) -> i64 {
    let place = faults.iter().position(|&known| known == fault).unwrap_or(faults.len());
    faults.extend((place == faults.len()).then_some(fault));
    !(place as i64)
}

/// Adds the size and the values of each of `ids` to `row`.
pub(super) fn sign(graph: &Graph, ids: &[Id], values: &Values, faults: &mut Vec<Fault>, row: &mut Vec<i64>) {
    for &id in ids {
        match values.numbers[id] {
            Err(fault) => row.push(fault_code(faults, fault)),
            Ok(number) if !graph.nodes[id].is_group() => row.extend([1, number]),
            Ok(_) => {
                let members = values.members(id).unwrap_or_default();
                row.push(members.len() as i64);
                row.extend(members);
            }
        }
    }
}

/// The options of a choice as one fact.
pub(super) fn offered(options: &[Vec<i64>]) -> Vec<i64> {
    if options.iter().all(|option| option.len() == 1) { options.concat() } else { options.join(&GAP) }
}
