//! From what a game file says to a model.

use std::path::Path;
use std::sync::Arc;

use super::check::{Checked, Checker};
use super::parse::{Parsed, parse};
use super::payouts::{Clause, Payout, places};
use super::syntax::Form;
use super::types::{Meaning, Type, Value};
use super::warnings::MOST_WARNINGS;
use crate::Diagnostic;
use crate::game::code::Code;
use crate::game::definition::{Combine, Definition, DiceText};
use crate::model::GameFile;
use crate::model::mistake::{Mistake, Sources, brief, suggest};
use crate::model::{Evaluator, Id, Model, Node, Param, Reads, Rounds, Wording};
use crate::number::Decimal;

pub(in crate::game) fn compile(file: GameFile) -> Result<Model, Diagnostic> {
    let mut sources = Sources::default();
    sources.add(if file.is_expression { "expression" } else { &file.origin }, &file.text);
    let mut alone = |origin, text: &Option<String>| {
        text.as_ref().map(|text| Code::alone(text, sources.add(origin, text)))
    };
    let (of, given) = (alone("of", &file.of), alone("given", &file.given));
    let definition = if file.is_expression {
        Ok(Definition::paying(Code::alone(&file.text, 0)))
    } else {
        Definition::parse(&file.text)
    };
    let definition = definition.map_err(|mistake| sources.error(&mistake))?;

    let mut checker = Checker::new(&definition);
    let course = checker.game(&file, of.as_ref(), given.as_ref());
    let params =
        checker.params(&file, course.is_ok() || !(file.is_expression || of.is_some() || given.is_some()))?;
    let Course { payout, given, rounds } = course.map_err(|mistake| sources.error(&mistake))?;
    checker.order_pools();
    let reads_stake = checker.used.contains("stake") && !definition.declared.contains("stake");
    let Checker { nodes, warnings, size, .. } = checker;

    let warnings = warnings.iter().take(MOST_WARNINGS).map(|mistake| sources.error(mistake)).collect();
    let Definition { name, about, unit, stake, names, outline, combine, .. } = definition;
    let stem = || Path::new(&file.origin).file_stem().unwrap_or_default().to_string_lossy().into_owned();
    // What is reported in place of the payout is not money.
    let is_payout = of.is_none();
    let model = Model {
        name: name.unwrap_or_else(stem),
        about,
        unit: unit.filter(|_| is_payout),
        stake: file.stake.or(stake.map(|(stake, _)| stake)).filter(|_| is_payout),
        params,
        graph: nodes.graph.into(),
        rules: payout.rules.into(),
        rules_add_up: combine == Combine::Sum,
        reads_stake,
        payout: payout.total.id,
        scale: 10i64.pow(payout.total.ty.places()),
        is_condition: payout.is_condition,
        given,
        rounds,
        wording: Arc::new(Wording { sources, spans: nodes.spans, names, warnings, outline }),
        size,
        file: file.into(),
    };
    let first_throw = Evaluator::new(&model);
    first_throw.dice().map_err(|fault| first_throw.in_state(fault))?;
    Ok(model)
}

/// How a game goes.
struct Course {
    payout: Payout,
    given: Option<Id>,
    rounds: Option<Rounds>,
}

impl Checker<'_> {
    pub(super) fn parse<'c>(&self, code: &'c Code) -> Parsed<'c> {
        parse(code, &self.declared)
    }

    fn bind(&mut self, name: &str, number: Decimal) {
        let value = self.constant(number, Type::with_places(number.places), &(0..0));
        self.declared.insert(name.to_owned());
        self.meanings.insert(name.to_owned(), Meaning::Value(value));
    }

    /// Gives a meaning to a word of the language, unless the game has taken it as a name.
    fn bind_word(&mut self, word: &str, value: Value) {
        if !self.declared.contains(word) {
            self.meanings.insert(word.to_owned(), Meaning::Value(value));
        }
    }

    /// Settings that the file does not declare are the free names of expressions.
    fn bind_free_names(&mut self, file: &GameFile) {
        for (name, &number) in &file.settings {
            if !self.definition.declared.contains(name) && !self.meanings.contains_key(name) {
                self.bind(name, number);
            }
        }
    }

    /// The parameters in force. With `all_is_read`, a setting that nothing has read is refused.
    fn params(&self, file: &GameFile, all_is_read: bool) -> Result<Vec<Param>, Diagnostic> {
        let written = &self.definition.params;
        let is_free = |name: &String| {
            self.used.contains(name)
                && self.declared.contains(name)
                && !self.definition.declared.contains(name)
        };
        if let Some(name) =
            file.settings.keys().find(|&name| all_is_read && !written.contains_key(name) && !is_free(name))
        {
            let advice = suggest(
                name,
                written.keys().chain(file.settings.keys().filter(|name| is_free(name))).map(String::as_str),
            );
            return Err(Diagnostic::new("error-unknown-parameter")
                .with("game", file.origin.as_str())
                .with("name", brief(name))
                .advise(crate::message::Message::literal(&advice))
                .usage());
        }
        let mut in_force = written.clone();
        in_force.extend(file.settings.clone());
        Ok(in_force
            .into_iter()
            .map(|(name, value)| Param { written: written.get(&name).copied(), name, value })
            .collect())
    }

    fn game(&mut self, file: &GameFile, of: Option<&Code>, given: Option<&Code>) -> Checked<Course> {
        let definition = self.definition;
        let start = self.declare(file)?;
        self.name_values()?;

        let mut clauses = Vec::new();
        for rule in &definition.rules {
            let name = rule.name.as_deref().or(rule.when.as_ref().map(Code::text)).unwrap_or("always");
            clauses.push(self.clause(name, rule.when.as_ref(), Some(&rule.pay))?);
        }
        clauses.push(self.clause("default", None, definition.default.as_ref())?);
        self.tested.clear();
        let (until, last) = self.ending()?;
        let places = places(clauses.iter().chain(&last).map(|clause| clause.pay));
        let (besides, last) = if start.is_empty() { (last, None) } else { (None, last) };
        let mut payout = self.payout(clauses, besides, definition.combine, places);
        self.bind_word("payout", payout.total);
        if !start.is_empty() {
            // What the rules pay adds up over a round, so only `final` alone can be a condition.
            let is_final_condition = last.as_ref().is_some_and(|last| last.pay.ty == Type::Condition);
            payout.is_condition = is_final_condition && self.nodes.graph.constant(payout.total.id) == Some(0);
        }
        let rounds = (!start.is_empty()).then(|| self.rounds(start, until, last, places)).transpose()?;

        if let (Some(code), Some(_)) = (of.or(given), &rounds) {
            return Err(Mistake::new(
                &code.whole(),
                "this is for games of one throw, and the game has state",
            )
            .help("copy the game's file, and change what its rules or `final` pay"));
        }
        self.bind_free_names(file);
        let own_pools = self.nodes.graph.pools.len();
        if let Some(code) = of {
            payout = self.reported(code)?;
        }
        let condition = given.map(|code| self.condition(code)).transpose()?;
        for (code, id) in [of.zip(Some(payout.total.id)), given.zip(condition)].into_iter().flatten() {
            self.warn_of_fresh_dice(code, id, own_pools);
        }
        self.check_means(of.is_some())?;
        self.warn(file, of.is_some());
        Ok(Course { payout, given: condition, rounds })
    }

    /// Declares all but the `[let]` values, and returns the state at the start of a round.
    fn declare(&mut self, file: &GameFile) -> Checked<Vec<i64>> {
        let definition = self.definition;
        if let Some(stake) =
            file.stake.or(definition.stake.as_ref().map(|(stake, _)| *stake)).map(Decimal::from)
        {
            let value = self.constant(stake, Type::Decimal(stake.places), &(0..0));
            self.bind_word("stake", value);
        }
        for (name, &number) in &definition.params {
            self.bind(name, file.settings.get(name).copied().unwrap_or(number));
        }
        if file.is_expression {
            self.bind_free_names(file);
        }
        for (index, lookup) in definition.lookups.iter().enumerate() {
            self.meanings.insert(lookup.name.clone(), Meaning::Table(index));
        }
        for (index, state) in definition.states.iter().enumerate() {
            let value = self.add(Node::State(index), Type::Whole, &state.next.whole());
            self.meanings.insert(state.name.clone(), Meaning::Value(value));
        }
        definition.dice.iter().try_for_each(|section| self.declare_dice(section))?;
        let start = definition.states.iter().map(|state| {
            let id = self.state_value(&state.start)?;
            let why = "`start` may read parameters; throw for anything else in the first throw of the round";
            self.check_reads(id, Reads::Nothing, &state.start.whole(), why)?;
            Ok(self.nodes.fixed(id)?.unwrap_or_default())
        });
        start.collect()
    }

    fn state_value(&mut self, code: &Code) -> Checked<Id> {
        let Value { id, ty } = self.payment(code)?;
        if ty.places() == 0 { Ok(id) } else { Err(self.mismatch(&code.whole(), Type::Whole, ty)) }
    }

    fn name_values(&mut self) -> Checked<()> {
        for (name, code) in &self.definition.lets {
            let syntax = self.parse(code)?;
            let meaning = self.meaning(&syntax)?;
            match &syntax.form {
                Form::Dice(dice) => self.nodes.graph.pools[self.notation[&dice.position]].name = name.clone(),
                Form::List(_) => self.warn_of_totals(meaning, &syntax),
                _ => {}
            }
            self.meanings.insert(name.clone(), meaning);
        }
        Ok(())
    }

    /// `until` and `final`.
    fn ending(&mut self) -> Checked<(Id, Option<Clause>)> {
        let Definition { until, final_payout, states, lets, .. } = self.definition;
        let why = "`until` and `final` read the new state; keep what they need in a [[state]]";
        // Only constant [let] values stay. Others were worked out on the old state, and would seem to speak of the new.
        let meanings = self.meanings.clone();
        for (name, _) in lets {
            if !matches!(meanings[name], Meaning::Value(value) if self.nodes.graph.reads[value.id] == Reads::Nothing)
            {
                self.meanings.remove(name);
            }
        }
        let mut ending = (self.nodes.constant(1, &(0..0)), None);
        if let Some(code) = until {
            let id = self.condition(code)?;
            self.check_reads(id, Reads::State, &code.whole(), why)?;
            if self.nodes.fixed(id)? == Some(0) {
                let help = if states.is_empty() {
                    "add a [[state]] for `until` to read"
                } else {
                    "make `until` read the state"
                };
                return Err(
                    Mistake::new(&code.whole(), "this is never true, so a round can never end").help(help)
                );
            }
            // Rounds that do not end are shown here.
            self.nodes.spans[id] = code.whole();
            ending.0 = id;
        }
        if let Some(code) = final_payout {
            let clause = self.clause("final", None, Some(code))?;
            self.check_reads(clause.pay.id, Reads::State, &code.whole(), why)?;
            ending.1 = Some(clause);
        }
        self.meanings = meanings;
        Ok(ending)
    }

    fn rounds(&mut self, start: Vec<i64>, until: Id, last: Option<Clause>, places: u32) -> Checked<Rounds> {
        let states = &self.definition.states;
        let next = states.iter().map(|state| self.state_value(&state.next)).collect::<Result<_, _>>()?;
        let final_payout = match last {
            Some(Clause { pay, span, .. }) => {
                let pay = self.rescale(pay, places, &span);
                self.limited(pay, places, &span)
            }
            None => self.nodes.constant(0, &(0..0)),
        };
        Ok(Rounds {
            names: states.iter().map(|state| state.name.clone()).collect(),
            start,
            next,
            until,
            final_payout,
        })
    }

    /// One rule that pays `code`, in place of the game's own.
    fn reported(&mut self, code: &Code) -> Checked<Payout> {
        let clauses = vec![self.clause(code.text(), None, Some(code))?, self.clause("default", None, None)?];
        let places = places(clauses.iter().map(|clause| clause.pay));
        Ok(self.payout(clauses, None, Combine::Sum, places))
    }

    /// Refuses a game that throws nothing or pays nothing.
    fn check_means(&self, is_reported: bool) -> Checked<()> {
        let Definition { rules, default, final_payout, states, .. } = self.definition;
        let missing = |key, help: &str| Err(Mistake::new(&(0..0), format!("`{key}` is missing")).help(help));
        if self.nodes.graph.pools.is_empty() && states.is_empty() {
            return missing("dice", "add a [[dice]] section, or write dice such as 2d6 in a rule");
        }
        if rules.is_empty() && default.is_none() && final_payout.is_none() && !is_reported {
            let rule = format!("[[rules]]\npay = \"{}\"", self.likely_payout());
            return missing(
                "rules",
                &format!("say what a throw pays, with lines such as these at the end:\n{rule}"),
            );
        }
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
}
