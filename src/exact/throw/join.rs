//! Makes a table from two others, or from one and the dice that its rows throw.

use std::rc::Rc;

use super::changes::Changes;
use super::mixer::Mixer;
use super::plan::{Guard, Stage};
use super::source::fair_sum;
use super::{Throw, pair};
use crate::exact::budget::{Budget, LOOKUP, Stop, product};
use crate::exact::rows::Rows;
use crate::exact::weight::{Shortcuts, Weight};
use crate::model::{Fault, Node, Reads};
use crate::sorting::Arrange;

/// Guards gain nothing in smaller joins.
const FEWEST_PAIRS: u64 = if cfg!(test) { 4 } else { 256 };

type Row<'t, W> = (&'t [i64], &'t W);

fn hold(guards: &[Guard], numbers: &[Result<i64, Fault>]) -> bool {
    guards.iter().all(|&(condition, truth)| numbers[condition].is_ok_and(|value| (value != 0) == truth))
}

/// One row of zeros.
fn blank<W: Weight>(width: usize, weight: W) -> Rows<W> {
    let mut rows = Rows::new(width);
    *rows.entry(&vec![0; width]) = weight;
    rows
}

impl<W: Shortcuts> Throw<'_, W> {
    /// Takes each row of one table with each of another, and works out the stage's nodes.
    pub(super) fn join(&mut self, stage: usize, budget: &mut Budget) -> Result<Rows<W>, Stop> {
        let (graph, values) = (&self.evaluator.model.graph, &self.evaluator.values);
        let Stage { from, draws, work, columns, side_guards, is_pair, .. } = &self.stages[stage];
        let mut from = [from.first().copied(), from.get(1).copied()];
        let mut tables = from.map(|from| from.and_then(|from| self.tables[from].take()));
        if let (Some(source), Some(table)) = (*draws, &tables[0]) {
            return self.draw(stage, table, source, budget);
        }
        let mut guards = Vec::new();
        if let [Some(first), Some(second)] = &tables {
            if *is_pair
                && self.trail.is_none()
                && let Node::Binary(operator, _, last) = graph.nodes[work[0]]
                && let Some(rows) =
                    pair::join(operator, [first, second], fair_sum(graph, last, values), budget)?
            {
                return Ok(rows);
            }
            // The table that may not matter is the inner one. An example must show dice that truly fall.
            if self.trail.is_none() && product([first.len(), second.len()]) >= FEWEST_PAIRS {
                let fails =
                    |guard: &Guard| graph.reads[guard.0] == Reads::State && !hold(&[*guard], &values.numbers);
                let swaps = !side_guards[1].is_empty()
                    && (side_guards[0].is_empty() || side_guards[1].iter().any(fails));
                guards.clone_from(&side_guards[usize::from(swaps)]);
                from.rotate_left(swaps.into());
                tables.rotate_left(swaps.into());
            }
        }
        let ([inner, outer], one) = (tables, W::of(1));
        let inner = inner.unwrap_or_else(|| Rc::new(blank(0, W::of(1))));
        let outer = outer.as_ref().map_or_else(|| vec![(&[][..], &one)], |outer| outer.iter().collect());
        let mut rows = Rows::new(columns.len());
        let [live, idle] = self.part(from[1], outer, &guards);
        self.cross(stage, (from[1], &live), (from[0], &inner, &one), &mut rows, budget)?;
        if !idle.is_empty() {
            let whole = blank(inner.key(0).len(), W::total(&inner.values));
            self.cross(stage, (from[1], &idle), (from[0], &whole, &one), &mut rows, budget)?;
        }
        Ok(rows)
    }

    /// The rows of a stage's table in which all `guards` hold, and the others.
    fn part<'t>(
        &mut self,
        stage: Option<usize>,
        rows: Vec<Row<'t, W>>,
        guards: &[Guard],
    ) -> [Vec<Row<'t, W>>; 2] {
        let Some(stage) = stage.filter(|_| !guards.is_empty()) else { return [rows, Vec::new()] };
        let numbers = &mut self.evaluator.values.numbers;
        let is_live = |(row, _): &Row<W>| {
            self.cells.load(&self.stages[stage].columns, row, numbers);
            hold(guards, numbers)
        };
        rows.into_iter().partition(is_live).into()
    }

    /// Solves `source` for each value that `table` has of its inputs.
    fn draw(
        &mut self,
        stage: usize,
        table: &Rows<W>,
        source: usize,
        budget: &mut Budget,
    ) -> Result<Rows<W>, Stop> {
        if let Some(sum) = self.compound(stage, table, budget)? {
            let (mut rows, one) = (Rows::new(self.stages[stage].columns.len()), W::of(1));
            self.cross(stage, (None, &[(&[], &one)]), (Some(source), &sum, &one), &mut rows, budget)?;
            return Ok(rows);
        }
        let (from, ids) = (self.stages[stage].from[0], self.sources[source].inputs.clone());
        let is_guessed = |id| self.guessed.iter().any(|guessed| guessed.0 == id);
        let place =
            |&id| self.stages[from].columns.iter().position(|&column| column == id && !is_guessed(id));
        let places: Vec<Option<usize>> = ids.iter().map(place).collect();
        let mut inputs: Vec<i64> =
            ids.iter().zip(&places).map(|(&id, place)| place.map_or_else(|| self.known(id), |_| 0)).collect();
        let guards =
            if self.trail.is_some() { Vec::new() } else { self.stages[stage].side_guards[1].clone() };
        budget.spend(product([table.len(), LOOKUP as usize + 8 * ids.len()]))?;
        let [live, idle] = self.part(Some(from), table.iter().collect(), &guards);
        let mut alike = Rows::<Vec<_>>::new(ids.len());
        for (row, weight) in live {
            inputs
                .iter_mut()
                .zip(&places)
                .for_each(|(input, place)| *input = place.map_or(*input, |at| row[at]));
            alike.entry(&inputs).push((row, weight));
        }

        let mut mixer = Mixer::new(self.stages[stage].columns.len());
        let (before, lost, mut most_lost) = (budget.spent(), self.depth.lost, self.depth.lost);
        // The most dice come first, so that the common denominator seldom grows.
        let mut alike = Vec::from_iter(alike.iter());
        alike.arrange_by_key(|&(inputs, _)| std::cmp::Reverse(inputs));
        for (done, &(inputs, rows)) in (1..).zip(&alike) {
            // A throw loses what one of these tables does, and not what all do.
            self.depth.lost = lost;
            let thrown = match self.memos[source].tables.get(inputs).cloned().flatten() {
                Some(thrown) => thrown,
                None => {
                    let thrown = Rc::new(self.solve_source(source, inputs, budget)?);
                    self.remember(source, inputs, &thrown);
                    thrown
                }
            };
            most_lost = most_lost.max(self.depth.lost);
            let factor = mixer.admit(&thrown, budget)?;
            self.cross(stage, (Some(from), rows), (Some(source), &thrown, &factor), &mut mixer.rows, budget)?;
            budget
                .foresee(((budget.spent() - before) / done).saturating_mul(alike.len() as u64 - done) / 8)?;
        }
        self.depth.lost = most_lost;
        let unthrown = blank(self.sources[source].readers.len(), W::of(1));
        let factor = mixer.admit(&unthrown, budget)?;
        self.cross(stage, (Some(from), &idle), (Some(source), &unthrown, &factor), &mut mixer.rows, budget)?;
        Ok(mixer.rows)
    }

    /// Adds to `rows` each outer row with each inner one, their weights multiplied by `factor`.
    fn cross(
        &mut self,
        stage: usize,
        (outer_stage, outer): (Option<usize>, &[Row<W>]),
        (inner_stage, inner, factor): (Option<usize>, &Rows<W>, &W),
        rows: &mut Rows<W>,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let Some((_, ours)) = outer.get(outer.len() / 2) else { return Ok(()) };
        let (graph, values) = (&self.evaluator.model.graph, &mut self.evaluator.values);
        let Stage { work, columns, unordered, column_guards, listed, lists, .. } = &self.stages[stage];
        let [outer_columns, inner_columns] = [outer_stage, inner_stage]
            .map(|stage| stage.map_or(&[][..], |stage| &self.stages[stage].columns));
        let (ours, theirs) = (ours.times(factor), &inner.values[inner.len() / 2]);
        let cost = LOOKUP * (1 + 4 * (listed.len() + lists.len()) as u64)
            + 8 * (work.len() + columns.len() + inner_columns.len()) as u64
            + ours.cost(theirs);
        budget.foresee(product([outer.len(), inner.len()]).saturating_mul(cost))?;
        let (spill, is_scaled) = (ours.times(theirs).spill(), *factor != W::of(1));
        let (mut key, mut sorted) = (vec![0; columns.len()], Vec::new());
        let lengths = [outer.len(), inner.len()];
        let pairs = if listed.is_empty() && lists.is_empty() { product(lengths) } else { 0 };
        let mut changes = Changes::new(graph, work, [outer_columns, inner_columns], pairs);
        let row =
            |table: usize, at: usize| if table == 0 { outer[at] } else { (inner.key(at), &inner.values[at]) };
        let [slow, fast] = changes.order();
        for (slow_row, slow_weight) in (0..lengths[slow]).map(|at| row(slow, at)) {
            changes.load(&self.cells, slow, slow_row, values);
            let scaled = is_scaled.then(|| slow_weight.times(factor));
            for (fast_row, weight) in (0..lengths[fast]).map(|at| row(fast, at)) {
                // A large table misses the cache.
                budget.spend(cost + if rows.len() > 1 << 15 { 3 * LOOKUP } else { 0 })?;
                changes.load(&self.cells, fast, fast_row, values);
                listed
                    .iter()
                    .for_each(|&id| values.suppose_members(id, self.cells.members(values.numbers[id])));
                changes.work_out(graph, values);
                for &id in lists {
                    values.numbers[id] =
                        values.members(id).map(|members| self.cells.group(members.iter().copied()));
                    budget.hold(self.cells.bytes())?;
                }
                key.iter_mut()
                    .zip(columns)
                    .for_each(|(cell, &id)| *cell = self.cells.cell(values.numbers[id]));
                for (place, guards) in column_guards {
                    if self.trail.is_none() && !hold(guards, &values.numbers) {
                        key[*place] = 0;
                    }
                }
                unordered.iter().for_each(|list| list.simplify(&mut key, &mut sorted));
                if let Some(trail) = &mut self.trail {
                    let rows = [slow_row, fast_row];
                    trail.record(
                        stage,
                        &key,
                        [(outer_stage, rows[slow]), (inner_stage, rows[fast])],
                        budget,
                    )?;
                }
                rows.entry(&key).add_product(scaled.as_ref().unwrap_or(slow_weight), weight);
                budget.hold(rows.bytes() + rows.len() as u64 * spill)?;
            }
        }
        Ok(())
    }
}
