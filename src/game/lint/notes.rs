//! What is true of a game that has one meaning, and belongs beside its figures.

use std::collections::BTreeSet;

use super::linter::{Linter, notation};
use crate::game::definition::Definition;
use crate::game::mistake::brief;
use crate::game::resolve::Binding;
use crate::message::Message;
use crate::model::Rethrow;

fn is_constant(binding: Binding) -> bool {
    matches!(binding, Binding::Stake | Binding::Parameter(_) | Binding::Local(_))
}

impl Linter<'_> {
    pub(super) fn notes(&self) -> Vec<Message> {
        self.own_dice().chain(self.rerolled_explosions()).chain(self.old_state()).collect()
    }

    /// Questions that throw dice, and read nothing of the game.
    fn own_dice(&self) -> impl Iterator<Item = Message> {
        self.definition.questions().filter_map(|code| {
            let pieces = || self.trees.of(code).pieces();
            let is_apart = pieces().filter_map(|piece| self.resolution.binding(piece)).all(is_constant);
            (is_apart && pieces().any(|piece| self.resolution.throws(piece)))
                .then(|| Message::new("note-own-dice").with("question", brief(code.text())))
        })
    }

    /// A `[let]` value of the state alone, which the end of a round reads as it was before the throw.
    fn old_state(&self) -> Option<Message> {
        let Definition { until, final_payout, lets, .. } = self.definition;
        let ends = until.iter().chain(final_payout).flat_map(|code| self.trees.of(code).pieces());
        let read = ends.filter_map(|piece| {
            if let Some(Binding::Let(at)) = self.resolution.binding(piece) { Some(at) } else { None }
        });
        let (name, _) = BTreeSet::from_iter(read).into_iter().map(|at| &lets[at]).find(|(_, code)| {
            let pieces = || self.trees.of(code).pieces();
            let named = || pieces().filter_map(|piece| self.resolution.binding(piece));
            let is_state = |binding| matches!(binding, Binding::State(_));
            named().any(is_state)
                && named().all(|binding| is_state(binding) || is_constant(binding))
                && !pieces().any(|piece| self.resolution.throws(piece))
        })?;
        Some(Message::new("note-old-state").with("name", brief(name)))
    }

    /// Roll20 rerolls the dice that explosions add, wherever the reroll is written.
    fn rerolled_explosions(&self) -> Option<Message> {
        let dice = self.pieces().filter_map(notation).find(|dice| {
            let hows = || dice.modifiers.iter().filter_map(|(modifier, _)| modifier.rethrow());
            let rerolls = |how| matches!(how, Rethrow::Once | Rethrow::WhileMatching);
            hows().any(rerolls) && !hows().all(rerolls)
        })?;
        Some(Message::new("note-modifiers-in-turn").with("dice", brief(dice.text)))
    }
}
