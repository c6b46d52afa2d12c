//! What each option is worth in one position, which is given as in `total = 12, d = [3, 3, 5]`.

use std::ops::ControlFlow;

use unicode_normalization::UnicodeNormalization;

use super::strategy::{holdings, option_cell};
use crate::best::Policy;
use crate::model::{Holding, Look, Model, pieces};
use crate::report::tables::OPTIONS;
use crate::report::{Finding, Message, Report, Table, View};
use crate::sorting::Arrange;
use crate::{Diagnostic, Offer};

/// Each name with the text of its value.
fn assignments(text: &str) -> Result<Vec<(String, String)>, Diagnostic> {
    let mut all = Vec::<(String, String)>::new();
    for piece in pieces(&text.nfc().collect::<String>(), &[',', ';', '\n']) {
        match (piece.split_once('=').filter(|_| !piece.starts_with('{')), all.last_mut()) {
            (Some((name, value)), _) => {
                all.push((name.replace(' ', ""), value.trim_start_matches('=').trim().to_owned()))
            }
            // A list may go without its brackets.
            (None, Some((_, list))) => *list += &format!(", {piece}"),
            (None, None) => return Err(Diagnostic::new("error-bad-position")),
        }
    }
    match all.iter().enumerate().find(|(at, (name, _))| all[..*at].iter().any(|(earlier, _)| earlier == name))
    {
        Some((_, (name, _))) => Err(Diagnostic::new("error-position-repeats").with("name", name.as_str())),
        None => Ok(all),
    }
}

/// A position that has been read, but not yet looked for.
pub(crate) struct Position {
    text: String,
    choice: usize,
    /// Each name, what it is set to, and the state if it is one.
    given: Vec<(String, Vec<i64>, Option<Holding>)>,
}

impl Position {
    /// Refuses what is wrong whatever the play, so that nobody waits for the solver to be told of a slip.
    pub(crate) fn read(model: &Model, text: &str, choice: Option<&str>) -> Result<Self, Diagnostic> {
        let list = &model.choices().list;
        let find = |name: &str| {
            let found = list.iter().position(|it| it.name == name || it.section == name);
            let known = Vec::from_iter(list.iter().map(|it| it.name.as_str())).join(", ");
            let error = Diagnostic::new("error-unknown-choice").with("name", name);
            found.ok_or_else(|| {
                error.advise(Message::new("mend-choose").with("choices", known)).in_field("choice", name)
            })
        };
        let choice = choice.map_or(Ok(0), find)?;
        let mut known: Vec<(String, Look, Option<Holding>)> =
            model.holdings().into_iter().map(|it| (it.name.clone(), it.look, Some(it))).collect();
        for (at, earlier) in list[..=choice].iter().enumerate() {
            known.extend(earlier.sees.iter().map(|sight| (sight.name.clone(), sight.look, None)));
            known.extend(
                earlier
                    .has_telling_options
                    .then(|| (format!("{}_options", earlier.name), earlier.look, None)),
            );
            known.extend((at < choice).then(|| (earlier.name.clone(), earlier.look, None)));
        }
        let mut names = Vec::from_iter(known.iter().map(|it| it.0.clone()));
        names.dedup();
        let read = |(name, value): (String, String)| {
            let unknown = || {
                let error = Diagnostic::new("error-not-in-position").with("name", name.as_str());
                let later = list.iter().find(|later| later.sees.iter().any(|sight| sight.name == name));
                let advice = match names.is_empty() {
                    true => "mend-no-position".into(),
                    false => Message::new("mend-position").with("names", names.join(", ")),
                };
                let error = error.with("choice", list[choice].name.as_str()).advise(advice);
                error.offering(later.map(|later| Offer::set("choice", &later.name)))
            };
            let (_, look, holding) =
                known.remove(known.iter().position(|it| it.0 == name).ok_or_else(unknown)?);
            let unreadable = || {
                Diagnostic::new("error-position-value")
                    .with("name", name.as_str())
                    .with("text", value.as_str())
            };
            let members = model.read_members(look, &value).ok_or_else(unreadable)?;
            Ok((name, members, holding))
        };
        let given = assignments(text).and_then(|all| all.into_iter().map(read).collect());
        Ok(Self {
            text: text.to_owned(),
            choice,
            given: given.map_err(|error: Diagnostic| error.in_field("at", text))?,
        })
    }

    /// The one state that is meant. What is not given is as it starts, if that can come up with the rest.
    fn state(&self, model: &Model, policy: &Policy) -> Result<usize, Diagnostic> {
        let (bearing, start) = (holdings(model, policy), policy.state(model, 0));
        let given = |holding: &Holding| self.given.iter().find(|it| it.0 == holding.name).map(|it| &it.1[..]);
        let fits =
            |state: &[i64]| bearing.iter().all(|it| given(it).is_none_or(|members| it.holds(state, members)));
        let found =
            Vec::from_iter(policy.states().map(|it| (it, policy.state(model, it))).filter(|it| fits(&it.1)));
        let free = Vec::from_iter(bearing.iter().filter(|holding| given(holding).is_none()));
        let is_at_start = |state: &[i64]| free.iter().all(|it| it.members(state) == it.members(&start));
        match (found.iter().find(|it| is_at_start(&it.1)), &found[..]) {
            (Some((state, _)), _) | (_, [(state, _)]) => Ok(*state),
            (_, []) => {
                let mut unreached = self.given.iter().filter_map(|(name, members, holding)| {
                    let holding = holding.as_ref()?;
                    policy
                        .states()
                        .all(|it| !holding.holds(&policy.state(model, it), members))
                        .then_some(name)
                });
                Err(impossible(unreached.next()))
            }
            (_, [(_, first), ..]) => {
                let varies = |holding: &&&Holding| {
                    found.iter().any(|it| holding.members(&it.1) != holding.members(first))
                };
                let example = |it: &&Holding| {
                    format!("{} = {}", it.name, model.spell_option(it.look, &it.members(first)))
                };
                Err(incomplete(free.iter().filter(varies).map(example)))
            }
        }
    }

    /// Adds the table `options` to `report`, and puts it first.
    pub(crate) fn show(&self, model: &Model, policy: &Policy, report: &mut Report) -> Result<(), Diagnostic> {
        let blame = |error: Diagnostic| error.in_field("at", &self.text);
        let (state, facts) = (self.state(model, policy).map_err(blame)?, policy.facts(self.choice));
        let mut given = Vec::from_iter(
            facts.iter().map(|fact| Some(self.given.iter().find(|it| it.0 == fact.name)?.1.clone())),
        );
        let mut found = Vec::new();
        // Dice whose order plays no part are known in ascending order.
        for _ in 0..2 {
            let fits = |known: &[&[i64]]| {
                given.iter().zip(known).all(|(given, known)| given.as_ref().is_none_or(|it| it == known))
            };
            _ = policy.decisions(state, &|choice, known| choice == self.choice && fits(known), &mut |it| {
                let losses = Vec::from_iter((0..it.options.len()).map(|option| it.loss(option)));
                found.push((Vec::from_iter(it.known.iter().map(|it| it.to_vec())), it.options, losses));
                if found.len() < 2 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
            if !found.is_empty() {
                break;
            }
            given.iter_mut().flatten().for_each(|members| members.sort_unstable());
        }
        let (options, losses) = match &found[..] {
            [(_, options, losses)] => (options, losses),
            [] => return Err(blame(impossible(None))),
            [(known, ..), ..] => {
                let missing = facts.iter().zip(known).zip(&given).filter(|(_, given)| given.is_none());
                return Err(blame(incomplete(
                    missing.map(|((fact, value), _)| format!("{} = {}", fact.name, fact.spell(model, value))),
                )));
            }
        };

        let (choice, mut table) = (&model.choices().list[self.choice], Table::new(&OPTIONS));
        let mut rows = Vec::from_iter(options.iter().zip(losses));
        rows.arrange_by(&|a, b| a.1.total_cmp(b.1));
        for ((option, mean), loss) in &rows {
            table.push([option_cell(model, choice.look, option), (*mean).into(), (**loss).into()]);
        }
        let (option, mean) = rows[0].0;
        let verdict = Message::new("strategy-here").with("name", choice.name.as_str()).with("mean", *mean);
        report
            .findings
            .insert(0, Finding::restating(verdict.with("option", model.spell_option(choice.look, option))));
        report.tables.insert(2, table);
        report.screen = vec![View::of(&OPTIONS)];
        for (field, value) in [("at", &self.text), ("choice", &choice.name)] {
            report.request.push(field, value.as_ref());
            report.record(field, value);
        }
        Ok(())
    }
}

/// `name` is that of a state that never has the value given, if there is one.
fn impossible(name: Option<&String>) -> Diagnostic {
    let advice = name
        .map_or("mend-see-positions".into(), |it| Message::new("mend-never-held").with("name", it.as_str()));
    Diagnostic::new("error-impossible-position").advise(advice)
}

fn incomplete(missing: impl Iterator<Item = String>) -> Diagnostic {
    Diagnostic::new("error-incomplete-position").with("example", Vec::from_iter(missing).join("; "))
}
