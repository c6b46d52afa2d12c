//! What the player sees and may do at a choice. This is the readable definition of it.

use std::collections::HashSet;

use super::Model;
use super::choice::{Choices, Look, Pick, Sight};
use super::fault::Fault;
use super::graph::Values;
use super::label::Meaning;
use super::wording::Extent;
use crate::Diagnostic;

/// The most parts of a group that are looked through.
const MAX_PARTS: u64 = 1 << 20;

/// One choice of a game, in a throw that has come as far as it.
#[derive(Clone, Copy)]
pub(crate) struct Moment<'a> {
    model: &'a Model,
    choices: &'a Choices,
    choice: usize,
}

/// Every part of an ascending group with at least `fewest` members: the largest first, and then in order.
fn parts(group: &[i64], fewest: usize) -> Vec<Vec<i64>> {
    let mut parts = vec![Vec::new()];
    for alike in group.chunk_by(i64::eq) {
        let longer =
            |part: &Vec<i64>| Vec::from_iter((0..=alike.len()).map(|n| [part, &alike[..n]].concat()));
        parts = parts.iter().flat_map(longer).collect();
    }
    parts.retain(|part| part.len() >= fewest);
    parts.sort_by(|a, b| b.len().cmp(&a.len()).then_with(|| a.cmp(b)));
    parts
}

/// Of two ascending groups.
fn is_part(part: &[i64], group: &[i64]) -> bool {
    let mut rest = group.iter();
    part.iter().all(|member| rest.any(|other| other == member))
}

impl Moment<'_> {
    fn error(self, values: &Values, key: &str, bytes: &Extent) -> Diagnostic {
        let error = Diagnostic::new(key).with("name", self.choices.list[self.choice].name.as_str());
        let when = self.model.circumstances(&values.state, Some(&values.faces));
        error.with("when", when).at(self.model.wording.sources.span(bytes))
    }

    fn fault(self, values: &Values, fault: Fault) -> Diagnostic {
        self.model.error(fault, &values.state, Some(&values.faces))
    }

    /// The members of a group, ascending.
    fn sorted(self, values: &Values, group: usize) -> Result<Vec<i64>, Diagnostic> {
        let mut members = values.members(group).map_err(|fault| self.fault(values, fault))?.to_vec();
        members.sort_unstable();
        Ok(members)
    }

    /// Works out what the player sees, for [`sight`](Self::sight).
    pub(crate) fn look(self, values: &mut Values) {
        values.work_out(&self.model.graph, &self.choices.needs[self.choice].seen);
    }

    /// Puts what `sight` shows in `seen`.
    pub(crate) fn sight(self, values: &Values, sight: &Sight, seen: &mut Vec<i64>) -> Result<(), Diagnostic> {
        let (node, fault) = (&self.model.graph.nodes[sight.node], |fault| self.fault(values, fault));
        seen.clear();
        if !node.is_group() {
            seen.push(values.numbers[sight.node].map_err(fault)?);
            return Ok(());
        }
        seen.extend(values.members(sight.node).map_err(fault)?);
        if !self.choices.is_seen_in_order(&self.model.graph, sight.node) {
            seen.sort_unstable();
        }
        Ok(())
    }

    /// The fewest members that a part of `all` may have.
    pub(crate) fn fewest_kept(self, values: &Values, all: usize) -> Result<usize, Diagnostic> {
        let Pick::Reroll { at_most: Some(most), .. } = self.choices.list[self.choice].pick else {
            return Ok(0);
        };
        let most = values.numbers[most].map_err(|fault| self.fault(values, fault))?;
        Ok((all as i64).saturating_sub(most).clamp(0, all as i64 + 1) as usize)
    }

    fn is_allowed(self, values: &mut Values, option: &[i64]) -> Result<bool, Diagnostic> {
        let (graph, choice) = (&self.model.graph, &self.choices.list[self.choice]);
        let Some(allow) = choice.allow else { return Ok(true) };
        let own = choice.taken.map(|id| graph.pool_of(id));
        own.into_iter().for_each(|pool| option.clone_into(&mut values.faces[pool]));
        values.work_out(graph, &self.choices.needs[self.choice].allowed);
        let holds = values.numbers[allow].map_err(|fault| self.fault(values, fault))?;
        own.into_iter().for_each(|pool| values.faces[pool].clear());
        Ok(holds != 0)
    }

    /// The options in their order, and how many were tried.
    pub(crate) fn options(self, values: &mut Values) -> Result<(Vec<Vec<i64>>, usize), Diagnostic> {
        let (choice, places) = (&self.choices.list[self.choice], &self.choices.places[self.choice]);
        values.work_out(&self.model.graph, &self.choices.needs[self.choice].offered);
        let group = self.sorted(values, choice.among)?;
        let (all, tried) = if choice.pick == Pick::One {
            let (members, mut seen) = (values.members(choice.among).unwrap_or_default(), HashSet::new());
            (
                members.iter().filter(|&member| seen.insert(member)).map(|&one| vec![one]).collect(),
                group.len(),
            )
        } else {
            let count =
                group.chunk_by(i64::eq).fold(1, |all: u64, alike| all.saturating_mul(alike.len() as u64 + 1));
            if count.saturating_mul(1 + group.len() as u64 / 32) > MAX_PARTS {
                return Err(self
                    .error(values, "error-too-many-options", &places.options)
                    .with("limit", MAX_PARTS));
            }
            (parts(&group, self.fewest_kept(values, group.len())?), count as usize)
        };
        let mut options = Vec::new();
        for option in all {
            if self.is_allowed(values, &option)? {
                options.push(option);
            }
        }
        if options.is_empty() {
            let otherwise =
                choice.otherwise.ok_or_else(|| self.error(values, "error-no-option", &places.options))?;
            let option = self.sorted(values, otherwise)?;
            if matches!(choice.pick, Pick::Reroll { .. }) && !is_part(&option, &group) {
                return Err(self.error(values, "error-otherwise-not-held", &places.otherwise));
            }
            options.push(option);
        }
        Ok((options, tried))
    }

    /// The option that the choice's rule takes, if it has a rule. Where no option is allowed, `otherwise` is taken.
    pub(crate) fn ruled(self, values: &mut Values) -> Result<Option<Vec<i64>>, Diagnostic> {
        let (choice, needs) = (&self.choices.list[self.choice], &self.choices.needs[self.choice]);
        let Some(rule) = choice.rule else { return Ok(None) };
        values.work_out(&self.model.graph, &needs.offered);
        values.work_out(&self.model.graph, &needs.ruled);
        let (group, wanted) = (self.sorted(values, choice.among)?, self.sorted(values, rule));
        if let Ok(option) = &wanted
            && is_part(option, &group)
            && option.len() >= self.fewest_kept(values, group.len())?
            && self.is_allowed(values, option)?
        {
            return wanted.map(Some);
        }
        let (mut options, _) = self.options(values)?;
        let first = &options[0];
        let is_offered = is_part(first, &group) && first.len() >= self.fewest_kept(values, group.len())?;
        if !(is_offered && self.is_allowed(values, first)?) {
            return Ok(options.pop());
        }
        let error = self.error(values, "error-forbidden-option", &self.choices.places[self.choice].rule);
        let error = error.with("option", self.model.spell_option(choice.look, &wanted?));
        Err(error.with("options", self.model.spell_options(choice.look, &options)))
    }

    /// Takes an option, and returns how many dice are to be thrown again. Those that are kept stay in their pool.
    pub(crate) fn take(self, values: &mut Values, option: &[i64]) -> usize {
        let (graph, choice) = (&self.model.graph, &self.choices.list[self.choice]);
        choice.taken.into_iter().for_each(|id| option.clone_into(&mut values.faces[graph.pool_of(id)]));
        let Some(pool) = choice.rerolled(graph) else { return 0 };
        let (mut faces, mut kept) = (std::mem::take(&mut values.faces[pool]), option.iter().peekable());
        let (all, discards) = (faces.len(), choice.discards(graph));
        faces.retain(|&face| {
            let look = graph.pools[pool].look(face);
            let is_kept = kept.next_if_eq(&&look).is_some();
            discards.into_iter().filter(|_| !is_kept).for_each(|discards| values.faces[discards].push(look));
            is_kept
        });
        discards.into_iter().for_each(|discards| values.faces[discards].sort_unstable());
        values.faces[pool] = faces;
        all - option.len()
    }
}

impl Model {
    /// Of a game that has some.
    pub(crate) fn choices(&self) -> &Choices {
        self.choices.as_deref().expect("the game has choices")
    }

    /// The choice with this place in a throw.
    pub(crate) fn moment(&self, choice: usize) -> Moment<'_> {
        Moment { model: self, choices: self.choices(), choice }
    }

    /// An option or a sight as people are shown it, and may type it.
    pub(crate) fn spell_option(&self, look: Look, members: &[i64]) -> String {
        let spelt = Vec::from_iter(members.iter().map(|&member| self.spell_member(look, member)));
        match spelt.iter().any(|member| member.contains(' ')) {
            _ if spelt.is_empty() => "[]".to_owned(),
            true => spelt.join(", "),
            false => spelt.join(" "),
        }
    }

    pub(crate) fn spell_member(&self, look: Look, member: i64) -> String {
        let pool = match look {
            // A rule may give a number where the options are true and false.
            Look::Plain(Meaning::Condition) if !(0..=1).contains(&member) => return member.to_string(),
            Look::Plain(meaning) => return self.spell(meaning, member).to_string(),
            Look::Faces(pool) => pool,
        };
        let dice = &self.graph.pools[pool];
        let shown = (0..dice.faces.as_ref().map_or(0, |faces| faces.attributes.len()))
            .filter(|attribute| !dice.hidden.contains(attribute));
        Vec::from_iter(shown.map(|attribute| self.face_value(pool, attribute, member).to_string())).join(" ")
    }

    /// The first few.
    pub(crate) fn spell_options(&self, look: Look, options: &[Vec<i64>]) -> String {
        const MOST: usize = 13;
        let spelt = options.iter().take(MOST).map(|option| self.spell_option(look, option));
        Vec::from_iter(spelt.chain((options.len() > MOST).then(|| "...".to_owned()))).join("; ")
    }
}
