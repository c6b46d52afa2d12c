//! Lints of a game as a whole.

use std::collections::HashSet;

use super::linter::{Linter, MOST_WARNINGS};
use crate::game::definition::{Definition, DiceText};
use crate::game::mistake::{Checked, Mistake};
use crate::game::parse::Construct;
use crate::model::GameFile;

impl Linter<'_> {
    pub(super) fn game(&mut self, file: &GameFile) -> Checked<()> {
        let Definition { stake, states, until, of, .. } = self.definition;
        if self.typed.graph.pools.is_empty() && states.is_empty() {
            return Err(Mistake::new(&(0..0), "error-game-without-dice"));
        }
        if self.definition.paying_codes().chain(&self.definition.final_payout).chain(of).next().is_none() {
            return Err(Mistake::new(&(0..0), "error-game-without-rules").with("pay", self.likely_payout()));
        }

        if let (Some(stake), Some((own, bytes))) = (file.stake, stake)
            && stake != *own
            && of.is_none()
            && !self.resolution.reads_stake
        {
            let warning = Mistake::new(bytes, "warning-stake-not-read");
            self.warnings.push(warning.with("stake", stake.to_string()).with("own", own.to_string()));
        }
        if let (None, Some(state)) = (until, states.first()) {
            self.warnings.push(Mistake::new(&state.next.whole(), "warning-no-until"));
        }
        self.idle_attributes();
        self.stray_keys();
        Ok(())
    }

    /// Something that a game without rules could pay.
    fn likely_payout(&self) -> String {
        let Definition { dice, lets, states, .. } = self.definition;
        let Some(DiceText { name, faces, .. }) = dice.first() else {
            let name = lets.last().map(|(name, _)| name).or(states.first().map(|state| &state.name));
            return name.cloned().unwrap_or_default();
        };
        match faces.attributes.iter().find(|attribute| attribute.names.is_empty()) {
            Some(_) if faces.is_plain() => format!("sum({name})"),
            Some(number) => format!("sum({name}.{})", number.name),
            None => format!("same({name})"),
        }
    }

    /// Warns of a number on the faces that nothing reads: its author may expect it to load the die.
    fn idle_attributes(&mut self) {
        let sections = &self.definition.dice;
        let owner = |section: usize| sections[section].deck.unwrap_or(section);
        let read = self.typed.attributes_read.iter().map(|&(section, attribute)| (owner(section), attribute));
        let read: HashSet<_> = read.collect();
        for (index, DiceText { faces, bytes, .. }) in sections.iter().enumerate() {
            // Every combination of attributes is a face of its own, so no such attribute is a weight.
            let is_combined = faces.identity.len() > 1 && read.contains(&(index, None));
            if owner(index) != index || faces.is_plain() || is_combined {
                continue;
            }
            for (position, attribute) in faces.attributes.iter().enumerate() {
                if attribute.names.is_empty() && !read.contains(&(index, Some(position))) {
                    let warning =
                        Mistake::new(bytes, "warning-idle-attribute").quoting("name", &attribute.name);
                    self.warnings.push(warning.advise("mend-weights"));
                }
            }
        }
    }

    /// A mistyped key would make `in` false without a word.
    fn stray_keys(&mut self) {
        let Definition { dice, lookups, names, .. } = self.definition;
        let on_faces =
            dice.iter().flat_map(|dice| &dice.faces.attributes).flat_map(|attribute| &attribute.names);
        let in_tables =
            lookups.iter().filter(|lookup| lookup.scale.is_none()).flat_map(|lookup| lookup.values());
        let shown: HashSet<i64> = on_faces.copied().chain(in_tables).collect();
        let quoted: HashSet<i64> = self
            .trees
            .pieces()
            .filter_map(|piece| if let Construct::Quoted(name) = piece.form { names.id(name) } else { None })
            .collect();
        let known: Vec<_> =
            names.all().filter(|name| names.id(name).is_some_and(|id| shown.contains(&id))).collect();
        let stray = lookups
            .iter()
            .flat_map(|lookup| &lookup.levels)
            .flat_map(|level| &level.named_keys)
            .filter(|(key, _)| !shown.contains(key) && !quoted.contains(key));
        for (key, bytes) in stray.take(if shown.is_empty() { 0 } else { MOST_WARNINGS }) {
            self.warnings.push(Mistake::unknown(bytes, "warning-stray-key", names.text(*key), &known));
        }
    }
}
