//! The sum of a number of dice that other dice decide, by Horner's rule. Each product then has a short factor,
//! where mixing the sum of each number of dice would multiply long counts together.

use super::Throw;
use super::answers::count_dice;
use super::cells::Cells;
use crate::exact::budget::{Budget, Stop, product};
use crate::exact::lanes::{self, Lane};
use crate::exact::pool::spacing;
use crate::exact::rows::Rows;
use crate::exact::weight::{Shortcuts, WeightSeries};
use crate::model::{Aggregate, MAX_DICE, Node};

/// With fewer numbers of dice, or a die of more values, the sums by themselves are quicker.
const FEWEST_COUNTS: usize = if cfg!(test) { 3 } else { 32 };
const WIDEST_DIE: usize = 12;

impl<W: Shortcuts> Throw<'_, W> {
    /// What a stage draws, if `table` has only the number of those dice, and nothing else needs that.
    pub(super) fn compound(
        &mut self,
        stage: usize,
        table: &Rows<W>,
        budget: &mut Budget,
    ) -> Result<Option<Rows<W>>, Stop> {
        let Some(source) = self.adding_source(stage).filter(|_| table.len() >= FEWEST_COUNTS) else {
            return Ok(None);
        };
        let counts: Option<Vec<usize>> = table.iter().map(|(row, _)| usize::try_from(row[0]).ok()).collect();
        let most = counts.and_then(|counts| counts.into_iter().max());
        let Some(most) = most.filter(|&most| most <= MAX_DICE.min(2 * table.len())) else { return Ok(None) };
        let depth = self.depth;
        let one = self.solve_source(source, &[1], budget)?;
        let values = || one.iter().map(|(row, _)| row[0]);
        let is_cut = std::mem::replace(&mut self.depth, depth).lost > depth.lost;
        let Some(spacing) = spacing(values()).filter(|_| !is_cut && values().all(Cells::is_plain)) else {
            return Ok(None);
        };
        let (mut weights, mut die) = (one.values.clone(), WeightSeries::default());
        W::reduce(&mut weights);
        values().zip(&weights).for_each(|(value, weight)| die.add_at(value / spacing, weight));
        if die.len() > WIDEST_DIE {
            return Ok(None);
        }
        count_dice(
            &mut self.most_dice,
            *self.sources[source].pools.keys().next().expect("it has a pool"),
            most,
        )?;
        budget.foresee(product([most, most / 2, die.len(), die.len() - 1, 4]))?;
        let (total, mut factor, mut sum) = (W::total(&weights), W::of(1), WeightSeries::default());
        for count in (0..=most as i64).rev() {
            sum.add_die(&die, budget)?;
            table.get(&[count]).into_iter().for_each(|weight| sum.add_at(0, &weight.times(&factor)));
            factor = factor.times(&total);
        }
        sum.into_rows(spacing, budget).map(Some)
    }

    /// The source that a stage draws, if it is one figure that adds up over dice, and only its count varies.
    fn adding_source(&self, stage: usize) -> Option<usize> {
        let (graph, stage) = (&self.evaluator.model.graph, &self.stages[stage]);
        let source = &self.sources[stage.draws?];
        let (&[count], &[reader]) = (&self.stages[stage.from[0]].columns[..], &source.readers[..]) else {
            return None;
        };
        let (Node::Aggregate(Aggregate::Sum | Aggregate::Size, group) | Node::Count(group, ..)) =
            graph.nodes[reader]
        else {
            return None;
        };
        let pool = &graph.pools[lanes::pool_of(graph, lanes::base(graph, group).0)?.0];
        let reads_count = |&id: &usize| lanes::inputs_of(graph, id).0.contains(&count);
        let is_only_count =
            source.inputs == [count] && pool.count == count && pool.operands().skip(1).all(|id| id != count);
        let is_needed = stage.columns.contains(&count) || stage.work.iter().chain([&reader]).any(reads_count);
        let adds = !Lane::of(graph, group)?.has_keeps && lanes::keeps_places(pool) && pool.deck.is_none();
        let is_fit = !W::IS_APPROXIMATE
            && self.trail.is_none()
            && self.guessed.is_empty()
            && stage.side_guards[1].is_empty();
        stage.draws.filter(|_| is_fit && is_only_count && adds && !is_needed)
    }
}
