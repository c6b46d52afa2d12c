//! Best play as people read it: each position, and what each of its options is worth.

use std::ops::ControlFlow;

use super::budget::Unsolved;
use super::draw::CardDraw;
use super::layer::Ties;
use super::plan::Fact;
use super::policy::Policy;
use super::tree::GAP;
use super::turn::{Turn, Worth, snapped};
use crate::model::Model;
use crate::sorting::Arrange;

/// An option, and the mean of all that is still to be paid if it is taken.
type OptionMeans = Vec<(Vec<i64>, f64)>;

/// One position in which the player chooses.
pub(crate) struct Decision<'a> {
    /// The place of the choice in the throw.
    pub(crate) choice: usize,
    /// The value of each of the choice's [facts](Policy::facts).
    pub(crate) known: &'a [&'a [i64]],
    pub(crate) options: OptionMeans,
    /// The place of the option that is taken.
    pub(crate) best: usize,
}

impl Decision<'_> {
    /// How much less than the best an option is worth. What counts as equal loses nothing.
    pub(crate) fn loss(&self, option: usize) -> f64 {
        loss(self.options[self.best].1, self.options[option].1)
    }

    /// The lead over the next best option, if there is another.
    pub(crate) fn margin(&self) -> Option<f64> {
        (0..self.options.len())
            .filter(|&other| other != self.best)
            .map(|other| self.loss(other))
            .reduce(f64::min)
    }
}

/// The distance between two means, or 0 if they count as equal.
pub(crate) fn loss(best: f64, mean: f64) -> f64 {
    tidy(snapped((best - mean).abs(), Ties::Near(0.0).slack(best)))
}

/// Without the last digits, which are only rounding, so that 20 is not shown as 19.999999999999996.
fn tidy(value: f64) -> f64 {
    format!("{value:.12e}").parse().unwrap_or(value)
}

impl Fact {
    pub(crate) fn spell(&self, model: &Model, value: &[i64]) -> String {
        Vec::from_iter(value.split(|&it| it == GAP).map(|part| model.spell_option(self.look, part)))
            .join("; ")
    }
}

impl Policy {
    /// What the player knows of the throw at a choice, as far as it still matters.
    pub(crate) fn facts(&self, choice: usize) -> &[Fact] {
        &self.space.tree.plan.phases[choice].facts
    }

    /// The variables of the state that bear on the play.
    pub(crate) fn variables(&self) -> &[usize] {
        &self.space.tree.plan.variables
    }

    /// Each state in which any play can make a throw, the nearest first.
    pub(crate) fn states(&self) -> impl Iterator<Item = usize> {
        (0..self.space.len()).filter(|&state| self.space.turn(state).is_some())
    }

    /// All the variables of one of those.
    pub(crate) fn state(&self, model: &Model, state: usize) -> Vec<i64> {
        self.space.state(model, state)
    }

    /// How many positions there are in all.
    pub(crate) fn size(&self) -> u64 {
        let choices =
            |turn: &Turn| turn.layers.iter().filter(|it| it.is_choice()).map(|it| it.positions()).sum();
        let turns = self.states().filter_map(|state| self.space.turn(state));
        turns.map(|turn| turn.draw.as_ref().map_or_else(|| choices(turn), |draw| draw.hands()) as u64).sum()
    }

    fn mean_of(&self, value: f64, worth: &Worth) -> f64 {
        tidy(self.payout(snapped(value, worth.ties().slack(0.0))))
    }

    pub(super) fn options(
        &self,
        turn: &Turn,
        choice: usize,
        position: usize,
        worth: &Worth,
    ) -> (OptionMeans, usize) {
        let (tree, values) = (&self.space.tree, turn.options(choice, position, worth));
        let menu = tree.records.get(turn.layers[2 * choice + 1].labels[position]).iter();
        let weighed =
            |(&option, value)| (tree.groups.get(option as u32).to_vec(), self.mean_of(value, worth));
        (menu.zip(values.clone()).map(weighed).collect(), worth.ties().pick(values))
    }

    pub(super) fn holds(&self, draw: &CardDraw, hand: &[usize], worth: &Worth) -> (OptionMeans, usize) {
        let holds = draw.options(hand, &worth.sums);
        let weighed =
            |&(hold, value): &(u8, f64)| (draw.kept(hand, hold).collect(), self.mean_of(value, worth));
        (holds.iter().map(weighed).collect(), worth.ties().pick(holds.iter().map(|hold| hold.1)))
    }

    /// Visits each position of a state that `is_wanted`, given its choice and what is known in it.
    pub(crate) fn decisions(
        &self,
        state: usize,
        is_wanted: &dyn Fn(usize, &[&[i64]]) -> bool,
        visit: &mut dyn FnMut(Decision) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (tree, mut own) = (&self.space.tree, Worth::default());
        let Some(turn) = self.space.turn(state) else { return ControlFlow::Continue(()) };
        self.weigh(state, turn, &mut own);
        let worth = self.worth(state, &own);
        if let Some(draw) = &turn.draw {
            let visited = draw.each_hand(|_, hand| {
                let looks = Vec::from_iter(draw.kept(hand, u8::MAX));
                if !is_wanted(0, &[&looks]) || draw.hand_of(&looks) != hand {
                    return Ok(());
                }
                let (options, best) = self.holds(draw, hand, worth);
                visit(Decision { choice: 0, known: &[&looks], options, best })
                    .continue_value()
                    .ok_or(Unsolved::Cancelled)
            });
            return if visited.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
        }
        for choice in 0..turn.layers.len() / 2 {
            let known = |&position: &i64| {
                Vec::from_iter(
                    tree.records.get(tree.record_of(position)).iter().map(|&it| tree.groups.get(it as u32)),
                )
            };
            let positions = tree.lists.get(turn.layers[2 * choice].targets).iter().map(known).zip(0..);
            let mut positions = Vec::from_iter(positions.filter(|(known, _)| is_wanted(choice, known)));
            positions.arrange_by(&Ord::cmp);
            for (known, position) in positions {
                let (options, best) = self.options(turn, choice, position, worth);
                visit(Decision { choice, known: &known, options, best })?;
            }
        }
        ControlFlow::Continue(())
    }
}
