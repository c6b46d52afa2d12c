//! Warnings about a game as a whole.

use std::collections::HashSet;

use super::check::Checker;
use crate::game::definition::{Definition, HOW_TO_WEIGHT};
use crate::model::GameFile;
use crate::model::mistake::{Mistake, brief, suggest};

/// More than these would bury the report.
pub(super) const MOST_WARNINGS: usize = 10;

impl Checker<'_> {
    pub(super) fn warn(&mut self, file: &GameFile, is_reported: bool) {
        let definition = self.definition;
        if let (Some(stake), Some((own, span))) = (file.stake, &definition.stake)
            && stake != *own
            && !is_reported
            && (definition.declared.contains("stake") || !self.used.contains("stake"))
        {
            let message =
                format!("the stake is {stake} in place of {own}, but the payouts do not scale with it");
            self.warnings
                .push(Mistake::new(span, message).help("rules that pay \"2 * stake\" and the like would"));
        }
        if let (None, Some(state)) = (&definition.until, definition.states.first()) {
            let mistake =
                Mistake::new(&state.next.whole(), "the game has no `until`, so every round is one throw");
            self.warnings.push(
                mistake.help("say at the top of the file when a round ends, as in until = \"total >= 20\""),
            );
        }
        self.warn_of_idle_attributes();
        self.warn_of_stray_keys();
    }

    /// Warns of a number on the faces that nothing reads: its author may expect it to load the die.
    fn warn_of_idle_attributes(&mut self) {
        let sections = &self.definition.dice;
        for (index, section) in
            sections.iter().enumerate().filter(|(index, dice)| dice.deck.is_none_or(|deck| deck == *index))
        {
            let sharing = (index..sections.len())
                .filter(|&other| other == index || sections[other].deck == Some(index));
            let is_used =
                |attribute| sharing.clone().any(|other| self.used_attributes.contains(&(other, attribute)));
            // Every combination of attributes is a face of its own, so no such attribute is a weight.
            if section.faces.is_plain() || (section.faces.identity.len() > 1 && is_used(None)) {
                continue;
            }
            for (position, attribute) in section.faces.attributes.iter().enumerate() {
                if attribute.names.is_empty() && !is_used(Some(position)) {
                    let message =
                        format!("no rule reads `{}`, and it does not make a face likelier", attribute.name);
                    self.warnings.push(Mistake::new(&section.span, message).help(HOW_TO_WEIGHT));
                }
            }
        }
    }

    /// A mistyped key would make `in` false without a word.
    fn warn_of_stray_keys(&mut self) {
        let Definition { dice, lookups, names, .. } = self.definition;
        let on_faces =
            dice.iter().flat_map(|dice| &dice.faces.attributes).flat_map(|attribute| &attribute.names);
        let in_tables = lookups
            .iter()
            .filter(|lookup| lookup.places.is_none())
            .flat_map(|lookup| lookup.entries.values());
        let shown: HashSet<i64> = on_faces.chain(in_tables).copied().collect();
        let stray =
            lookups.iter().flat_map(|lookup| &lookup.named_keys).filter(|(key, _)| !shown.contains(key));
        for (key, span) in stray.take(if shown.is_empty() { 0 } else { MOST_WARNINGS }) {
            let known = names.all().filter(|name| names.id(name).is_some_and(|id| shown.contains(&id)));
            let message = format!("no face shows `{}`", brief(names.text(*key)));
            self.warnings.push(Mistake::new(span, message).help(suggest(names.text(*key), known)));
        }
    }
}
