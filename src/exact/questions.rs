//! What is asked of a throw: its payout, the next state, and what each rule does.

use foldhash::HashMap;
use num_bigint::BigUint;

use super::budget::{Budget, Stop};
use super::lanes::{dice_read, needed_by, pool_of};
use super::rows::Rows;
use super::weight::Weight;
use crate::model::{Graph, Id, Model, Rethrow};

/// Rules that read the same dice are asked about together. Asking about all at once would multiply
/// the rows of those that are independent.
pub(super) struct Questions {
    /// Each starts with what is given, if anything is. The first goes on with the payout and the next state.
    pub(super) nodes: Vec<Vec<Id>>,
    /// For each rule, its question and the column of `pays`. `paid` is the next.
    pub(super) rules: Vec<(usize, usize)>,
}

impl Questions {
    pub(super) fn of(model: &Model) -> Self {
        let dice = dice_read(&model.graph);
        let read_by =
            |nodes: &[Id]| nodes.iter().chain(&model.given).fold(BigUint::ZERO, |read, &id| read | &dice[id]);
        let next = model.rounds.iter().flat_map(|rounds| rounds.next.iter().copied());
        let mut nodes = vec![model.given.into_iter().chain([model.payout]).chain(next).collect::<Vec<_>>()];
        // The first question is asked in every state of a round, and the rules only once for like states.
        let mut by_dice = HashMap::from_iter(model.rounds.is_none().then(|| (read_by(&[model.payout]), 0)));
        let place = |asked: [Id; 2]| {
            let question = *by_dice.entry(read_by(&asked)).or_insert_with(|| {
                nodes.push(model.given.into_iter().collect());
                nodes.len() - 1
            });
            nodes[question].extend(asked);
            (question, nodes[question].len() - 2)
        };
        let rules = model.rules.iter().map(|rule| [rule.pays, rule.paid]).map(place).collect();
        Self { nodes, rules }
    }

    /// Whether any answer depends on dice that explode, and so is cut off.
    pub(super) fn have_explosions(&self, graph: &Graph) -> bool {
        let pools = needed_by(graph, &self.nodes.concat()).into_iter().filter_map(|id| pool_of(graph, id));
        let mut steps = pools.flat_map(|(pool, _)| &graph.pools[pool].steps);
        steps.any(|step| matches!(step.modifier.rethrow(), Some(Rethrow::Explode | Rethrow::Compound)))
    }
}

/// The weight of the rows in which a rule pays, and its payments above and below 0 by their weights.
pub(super) fn rule_weights<W: Weight>(
    rows: &Rows<W>,
    column: usize,
    is_kept: &dyn Fn(&[i64]) -> bool,
    budget: &mut Budget,
) -> Result<[W; 3], Stop> {
    let [mut pays, mut won, mut lost] = <[W; 3]>::default();
    budget.spend(4 * rows.len() as u64)?;
    // A rule with a fault would have given the payout one.
    for (row, weight) in rows.iter().filter(|(row, _)| row[column] != 0 && is_kept(row)) {
        budget.spend(20 + 2 * weight.words() as u64)?;
        let paid = row[column + 1];
        pays.add(weight);
        if paid < 0 { &mut lost } else { &mut won }.add_product(weight, &W::of(paid.unsigned_abs()));
    }
    Ok([pays, won, lost])
}
