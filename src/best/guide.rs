//! Makes the choices of throws as they are played.

use super::plan::FactSource;
use super::policy::Policy;
use super::tree::offered;
use super::turn::{Turn, Worth};
use crate::model::{Model, Values};
use crate::{Diagnostic, Progress};

pub(crate) struct Guide<'a> {
    model: &'a Model,
    /// The state of this throw, unless the policy does not know it.
    state: Option<(&'a Policy, usize, &'a Turn)>,
    /// The place in its layer of the position at the latest choice, and then of that after it.
    position: usize,
    /// The options taken in that state, if they are listed. If not, it has been weighed.
    habit: Option<&'a [u8]>,
    own: Worth,
    record: Vec<i64>,
    seen: Vec<i64>,
}

/// An option, and the mean of all that is still to be paid if it is taken, where that is known.
pub(crate) type WeighedOption = (Vec<i64>, Option<f64>);

/// Makes sure that a model can be played: it has no choices, a rule for each, or its policy.
pub(crate) fn prepare(model: &Model, progress: &Progress) -> Result<(), Diagnostic> {
    if model.choices.as_ref().is_none_or(|choices| choices.are_all_ruled()) || Policy::known(model).is_some()
    {
        return Ok(());
    }
    Policy::of(model, 1, &progress.apart()).map(drop).map_err(|halt| halt.error(model, 1))
}

impl<'a> Guide<'a> {
    pub(crate) fn new(model: &'a Model) -> Self {
        let (own, record, seen) = Default::default();
        Self { model, state: None, position: 0, habit: None, own, record, seen }
    }

    /// Finds the position at a choice. Dice that explode past all reckoning can leave the policy behind.
    fn locate(&mut self, choice: usize, values: &mut Values) -> Result<(), Diagnostic> {
        if choice == 0 {
            let find = |policy: &'a Policy| {
                let state = policy.space.find(&values.state)?;
                Some((policy, state, policy.space.turn(state)?))
            };
            (self.state, self.position) = (Policy::known(self.model).and_then(find), 0);
            self.habit =
                self.state.and_then(|(policy, state, turn)| policy.visit(state, turn, &mut self.own));
        }
        let Some((policy, _, turn)) = self.state.filter(|(.., turn)| turn.draw.is_none()) else {
            return Ok(());
        };
        let (tree, moment, layer) = (&policy.space.tree, self.model.moment(choice), &turn.layers[2 * choice]);
        self.record.clear();
        if let Some(before) =
            choice.checked_sub(1).map(|before| tree.lists.get(turn.layers[2 * before + 1].targets))
        {
            self.record.extend(tree.records.get(tree.record_of(before[self.position])));
        }
        moment.look(values);
        let phase = &tree.plan.phases[choice];
        for fact in &phase.facts[phase.fresh..] {
            match &fact.source {
                FactSource::Seen(sight) => moment.sight(values, sight, &mut self.seen)?,
                _ => self.seen = offered(&moment.options(values)?.0),
            }
            self.record.push(tree.groups.find(&self.seen).map_or(-1, i64::from));
        }
        let (targets, edges) = (tree.lists.get(layer.targets), &layer.net.to[layer.net.edges(self.position)]);
        let edge =
            |record| edges.binary_search_by_key(&record, |&to| tree.record_of(targets[to as usize])).ok();
        match tree.records.find(&self.record).and_then(edge) {
            Some(edge) => self.position = edges[edge] as usize,
            None => self.state = None,
        }
        Ok(())
    }

    /// The options of a choice, and the place of that which best play takes. Choices must come in their order,
    /// and each be [taken](Self::take).
    pub(crate) fn weigh(
        &mut self,
        choice: usize,
        values: &mut Values,
    ) -> Result<(Vec<WeighedOption>, usize), Diagnostic> {
        self.locate(choice, values)?;
        if let Some(((policy, state, turn), _)) = self.state.zip(self.habit.take()) {
            policy.weigh(state, turn, &mut self.own);
        }
        self.options(choice, values)
    }

    fn options(&self, choice: usize, values: &mut Values) -> Result<(Vec<WeighedOption>, usize), Diagnostic> {
        let Some((policy, state, turn)) = self.state else {
            let moment = self.model.moment(choice);
            let options =
                moment.ruled(values)?.map_or_else(|| moment.options(values), |it| Ok((vec![it], 1)))?.0;
            return Ok((options.into_iter().map(|option| (option, None)).collect(), 0));
        };
        let worth = policy.worth(state, &self.own);
        let (options, best) = match &turn.draw {
            Some(draw) => policy.holds(draw, &draw.hand_of(&self.hand(values)), worth),
            None => policy.options(turn, choice, self.position, worth),
        };
        Ok((options.into_iter().map(|(option, mean)| (option, Some(mean))).collect(), best))
    }

    fn hand(&self, values: &Values) -> Vec<i64> {
        let graph = &self.model.graph;
        let pool = graph.pool_of(self.model.choices().list[0].among);
        values.faces[pool].iter().map(|&face| graph.pools[pool].look(face)).collect()
    }

    /// Goes on with the option at this place.
    pub(crate) fn take(&mut self, choice: usize, option: usize) {
        if let Some((.., turn)) = self.state.filter(|(.., turn)| turn.draw.is_none()) {
            let net = &turn.layers[2 * choice + 1].net;
            self.position = net.to[net.edges(self.position).start + option] as usize;
        }
    }

    /// Puts in `option` what the choice's rule takes, or else best play.
    pub(crate) fn choose(
        &mut self,
        choice: usize,
        values: &mut Values,
        option: &mut Vec<i64>,
    ) -> Result<(), Diagnostic> {
        if !self.model.choices().are_all_ruled() {
            if Policy::known(self.model).is_none() {
                prepare(self.model, &Progress::new())?;
            }
            self.locate(choice, values)?;
        }
        let Some((policy, state, turn)) = self.state else {
            *option = self.options(choice, values)?.0.swap_remove(0).0;
            return Ok(());
        };
        let (tree, worth) = (&policy.space.tree, policy.worth(state, &self.own));
        option.clear();
        if let Some(draw) = &turn.draw {
            let hand = draw.hand_of(&self.hand(values));
            let holds = draw.options(&hand, &worth.sums);
            option.extend(draw.kept(&hand, holds[worth.ties().pick(holds.iter().map(|hold| hold.1))].0));
        } else {
            let before: usize = (0..choice).map(|earlier| turn.layers[2 * earlier + 1].positions()).sum();
            let best = match self.habit {
                Some(taken) => taken[before + self.position].into(),
                None => worth.ties().pick(turn.options(choice, self.position, worth)),
            };
            let menu = tree.records.get(turn.layers[2 * choice + 1].labels[self.position]);
            option.extend(tree.groups.get(menu[best] as u32));
            self.take(choice, best);
        }
        Ok(())
    }
}
