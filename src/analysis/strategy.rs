//! Best play as a table, and in a sentence where one will do.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use crate::Diagnostic;
use crate::best::{Decision, Policy};
use crate::model::{Holding, Look, Meaning, Model, Pick};
use crate::report::tables::STRATEGY;
use crate::report::{Argument, Cell, Finding, Message, Role, Table};

/// A rule with more cases than these says less than the table does.
const MOST_CASES: usize = 4;

/// The layout of the table `strategy`.
pub(crate) struct Strategy<'a> {
    model: &'a Model,
    policy: &'a Policy,
    holdings: Vec<Holding>,
    /// All that is known at any choice.
    facts: Vec<&'a str>,
}

/// A lone number stays a number.
pub(super) fn option_cell(model: &Model, look: Look, members: &[i64]) -> Cell {
    match (look, members) {
        (Look::Plain(meaning @ Meaning::Number(_)), &[number]) => model.spell(meaning, number).into(),
        _ => model.spell_option(look, members).into(),
    }
}

/// The states and decks that bear on the play.
pub(super) fn holdings(model: &Model, policy: &Policy) -> Vec<Holding> {
    let bears = |holding: &Holding| holding.shape.places().iter().any(|it| policy.variables().contains(it));
    model.holdings().into_iter().filter(bears).collect()
}

impl<'a> Strategy<'a> {
    pub(crate) fn new(model: &'a Model, policy: &'a Policy) -> Self {
        let mut facts = Vec::new();
        for fact in (0..model.choices().list.len()).flat_map(|choice| policy.facts(choice)) {
            facts.extend((!facts.contains(&fact.name.as_str())).then_some(fact.name.as_str()));
        }
        Self { model, policy, holdings: holdings(model, policy), facts }
    }

    /// With no rows.
    pub(crate) fn table(&self) -> Table {
        let mut table = Table::new(&STRATEGY);
        let names =
            self.holdings.iter().map(|holding| holding.name.as_str()).chain(self.facts.iter().copied());
        names.enumerate().for_each(|(at, name)| _ = table.insert_column(at, name, Role::Text));
        table
    }

    fn each(&self, visit: &mut dyn FnMut(&[i64], Decision) -> ControlFlow<()>) {
        let mut states =
            Vec::from_iter(self.policy.states().map(|it| (self.policy.state(self.model, it), it)));
        states.sort_unstable();
        _ = states.iter().try_for_each(|(all, state)| {
            self.policy.decisions(*state, &|_, _| true, &mut |it| visit(all, it))
        });
    }

    /// Gives `take` each row, for every position that any play can reach.
    pub(crate) fn rows(
        &self,
        take: &mut dyn FnMut(Vec<Cell>) -> Result<(), Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let (model, mut ending) = (self.model, Ok(()));
        self.each(&mut |state, decision| {
            let (choice, facts) =
                (&model.choices().list[decision.choice], self.policy.facts(decision.choice));
            let mut row = Vec::from_iter(
                self.holdings.iter().map(|it| option_cell(model, it.look, &it.members(state))),
            );
            row.extend(self.facts.iter().map(|&name| {
                match facts.iter().zip(decision.known).rfind(|it| it.0.name == name) {
                    Some((fact, &value)) if value.len() == 1 => option_cell(model, fact.look, value),
                    Some((fact, value)) => fact.spell(model, value).into(),
                    None => Cell::Empty,
                }
            }));
            let (option, mean) = &decision.options[decision.best];
            row.extend([
                choice.name.as_str().into(),
                option_cell(model, choice.look, option),
                (*mean).into(),
            ]);
            row.push(decision.margin().into());
            ending = take(row);
            if ending.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        ending
    }

    /// A sentence for each choice that one value decides. The flag says whether that is all of them.
    pub(crate) fn sentences(&self) -> (Vec<Finding>, bool) {
        let (model, choices) = (self.model, &self.model.choices().list);
        // For each choice and each thing known at it, the option by its value, for as long as that decides it.
        let undecided =
            |at| vec![Some(BTreeMap::new()); 1 + self.holdings.len() + self.policy.facts(at).len()];
        let mut rules: Vec<Vec<Option<BTreeMap<i64, Message>>>> = (0..choices.len()).map(undecided).collect();
        self.each(&mut |state, decision| {
            if decision.options.len() < 2 {
                return ControlFlow::Continue(());
            }
            let (choice, option) = (&choices[decision.choice], &decision.options[decision.best].0);
            let is_whole =
                self.policy.facts(decision.choice).iter().zip(decision.known).any(|(fact, known)| {
                    choice.sees.iter().any(|it| it.node == choice.among && it.name == fact.name)
                        && *known == option
                });
            let option = match choice.pick {
                Pick::Reroll { .. } if option.is_empty() => "strategy-keep-none".into(),
                Pick::Reroll { .. } if is_whole => "strategy-keep-all".into(),
                _ => Message::literal(&model.spell_option(choice.look, option)),
            };
            let held = self.holdings.iter().map(|holding| holding.members(state));
            let values = [vec![0]].into_iter().chain(held).chain(decision.known.iter().map(|it| it.to_vec()));
            for (rule, value) in rules[decision.choice].iter_mut().zip(values) {
                rule.take_if(|rule| {
                    value.len() != 1 || *rule.entry(value[0]).or_insert(option.clone()) != option
                });
            }
            ControlFlow::Continue(())
        });
        let (mut sentences, mut is_whole) = (Vec::new(), true);
        for (at, rules) in
            rules.iter().enumerate().filter(|(_, it)| it[0].as_ref().is_none_or(|it| !it.is_empty()))
        {
            let held = self.holdings.iter().map(|it| (it.name.as_str(), it.look, "strategy-while"));
            let seen = self.policy.facts(at).iter().map(|it| (it.name.as_str(), it.look, "strategy-if"));
            let always =
                rules[0].as_ref().map(|it| Message::new("strategy-always").with("option", it[&0].clone()));
            let mut by_value = held.chain(seen).zip(&rules[1..]);
            let rule =
                always.or_else(|| by_value.find_map(|(subject, rule)| self.cases(subject, rule.as_ref()?)));
            is_whole &= rule.is_some();
            let sentence = |rule| {
                Message::new("strategy-rule").with("name", choices[at].name.as_str()).with("rule", rule)
            };
            sentences.extend(rule.map(sentence).map(Finding::note));
        }
        (sentences, is_whole)
    }

    /// Such as "roll while total <= 19, and otherwise hold".
    fn cases(&self, (name, look, key): (&str, Look, &str), rule: &BTreeMap<i64, Message>) -> Option<Message> {
        let (rule, is_number) = (Vec::from_iter(rule), matches!(look, Look::Plain(Meaning::Number(_))));
        let runs = Vec::from_iter(rule.chunk_by(|a, b| is_number && a.1 == b.1));
        let (last, runs) = runs.split_last().filter(|_| runs.len() <= MOST_CASES)?;
        let case = |(at, run): (usize, &&[(&i64, &Message)])| {
            let [low, high] = [run[0], run[run.len() - 1]].map(|it| self.model.spell_member(look, *it.0));
            let (key, test) = match (run.len(), at) {
                (1, _) => ("strategy-if", format!("{name} == {low}")),
                (_, 0) => (key, format!("{name} <= {high}")),
                _ => ("strategy-if", format!("{low} <= {name} <= {high}")),
            };
            Message::new(key).with("option", run[0].1.clone()).with("test", test).into()
        };
        let cases = Argument::Joined(runs.iter().enumerate().map(case).collect(), ", ");
        Some(Message::new("strategy-cases").with("cases", cases).with("option", last[0].1.clone()))
    }
}
