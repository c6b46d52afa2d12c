//! Checks the parts of a game in turn.

use std::collections::{HashMap, HashSet};

use super::checker::{Checker, Reference, Referent};
use super::payouts::{CheckedPayout, PackedPayout};
use super::rounds::CheckedRound;
use crate::game::definition::{Code, Definition};
use crate::game::mistake::{Checked, Mistake};
use crate::game::parse::Construct;
use crate::game::resolve::Binding;
use crate::game::term::{
    Clause, DieKind, LookupRow, Operation, Payment, Rank, Roll, Term, TermId, Type, Value,
};
use crate::model::faces::FaceNames;
use crate::model::{Choices, Extent, Graph, Id, Label, Rounds, Shape};

/// A game whose types are right, with its graph.
pub(in crate::game) struct Typed<'a> {
    pub(in crate::game) terms: Vec<Term<'a>>,
    pub(in crate::game) values: Vec<Value>,
    pub(in crate::game) graph: Graph,
    /// Where each node is written.
    pub(in crate::game) places: Vec<Extent>,
    pub(in crate::game) outcome: Outcome,
    pub(in crate::game) choices: Option<Choices>,
    pub(in crate::game) names: FaceNames,
    pub(in crate::game) states: Vec<Label>,
    /// Each section with an attribute that is read of it, or `None` for its whole faces.
    pub(in crate::game) attributes_read: HashSet<(usize, Option<usize>)>,
    /// For each comprehension, the group that it goes through.
    pub(in crate::game) looped: HashMap<TermId, TermId>,
    /// The pieces of syntax that are worked out in a throw. It decides how a game is solved, and so must
    /// never change for a game that was released.
    pub(in crate::game) size: u64,
}

/// What is reported of a game.
pub(in crate::game) struct Outcome {
    pub(in crate::game) paid: CheckedPayout,
    /// Of a game of one throw.
    pub(in crate::game) given: Option<Id>,
    pub(in crate::game) rounds: Option<Rounds>,
    pub(in crate::game) split: Option<PackedPayout>,
    pub(in crate::game) lets: Vec<Label>,
}

impl<'a> Checker<'a> {
    pub(super) fn game(&mut self) -> Checked<Outcome> {
        let Definition { dice, rules, default, .. } = self.definition;
        let has_rounds = self.has_rounds();
        self.name_constants();
        for &thing in &self.resolution.order {
            match thing {
                Binding::State(state) => self.declare_state(state)?,
                Binding::Left(section) => {
                    self.weigh(section)?;
                    if has_rounds
                        && dice[section].reshuffle.as_ref().is_some_and(|code| code.text() != "true")
                    {
                        self.make_lasting(section)?;
                    }
                }
                Binding::Dice(section) => self.declare_dice(section)?,
                Binding::Let(index) => self.name_value(index)?,
                Binding::Function(function) => self.measure(function),
                Binding::Choice(choice) => self.declare_choice(choice)?,
                Binding::Stake
                | Binding::Time(..)
                | Binding::Parameter(_)
                | Binding::Table(_)
                | Binding::Local(_)
                | Binding::Payout
                | Binding::Throws => {}
            }
        }
        self.finish_choices()?;
        let mut clauses = Vec::new();
        for rule in rules {
            let name = rule.name.as_deref().or(rule.when.as_ref().map(Code::text)).unwrap_or("always");
            clauses.push(self.clause(name, rule.when.as_ref(), Some(&rule.pay))?);
        }
        clauses.push(self.clause("default", None, default.as_ref())?);
        let lets = self.label_values()?;
        if !has_rounds {
            return self.one_throw(clauses, lets);
        }
        let CheckedRound { paid, rounds, split } = self.round(clauses)?;
        Ok(Outcome { paid, given: None, rounds: Some(rounds), split, lets })
    }

    fn one_throw(&mut self, clauses: Vec<Clause>, lets: Vec<Label>) -> Checked<Outcome> {
        let Definition { dice, until, final_payout, of, given, by, combine, .. } = self.definition;
        if let Some(code) = until {
            let term = self.test(code)?;
            self.ending(term, code)?;
        }
        for code in dice.iter().flat_map(|section| &section.reshuffle) {
            self.test(code)?;
        }
        let besides = final_payout.as_ref().map(|code| self.clause("final", None, Some(code))).transpose()?;
        let mut paid = self.paid(Payment { clauses, besides, last: None, combine: *combine }, false)?;
        self.name_payout(&paid)?;
        self.set_goal(&paid)?;
        self.kept.push(paid.payout.total);
        let one = self.constant(1, Type::Whole);
        self.meanings.insert(Binding::Throws, Referent::Value(one));

        self.is_asked = true;
        if let Some(code) = of {
            let rule = self.clause(code.text(), None, Some(code))?;
            let payment = self.only(Some(rule), None)?;
            paid = self.paid(payment, false)?;
        }
        let given = given.as_ref().map(|code| self.test(code)).transpose()?.map(|given| self.node(given));
        let mut split = None;
        if let Some(code) = by {
            let figure = self.payable(code)?;
            let (figure, radix, meaning) = self.figure(figure, code)?;
            split = Some(PackedPayout {
                total: self.packed(paid.payout.total, radix, figure),
                always: self.node(one),
                rounds: None,
                radix,
                meaning,
            });
        }
        Ok(Outcome { paid, given, rounds: None, split, lets })
    }

    fn name_constants(&mut self) {
        let stake = self.resolution.stake.map(|stake| (Binding::Stake, stake, Type::Fraction));
        let parameters = self.resolution.parameters.iter().enumerate();
        for (binding, value, ty) in stake
            .into_iter()
            .chain(parameters.map(|(at, &(_, value))| (Binding::Parameter(at), value, Type::of(value))))
        {
            let value = self.decimal(value, ty);
            self.meanings.insert(binding, Referent::Value(value));
        }
        let place = self.constant(0, Type::Whole);
        for table in 0..self.definition.lookups.len() {
            self.meanings
                .insert(Binding::Table(table), Referent::Table(LookupRow { table, level: 0, place }));
        }
    }

    fn name_value(&mut self, index: usize) -> Checked<()> {
        let (name, code) = &self.definition.lets[index];
        let syntax = self.trees.of(code);
        let meaning = self.meaning(syntax)?;
        self.meanings.insert(Binding::Let(index), meaning);
        match &syntax.form {
            Construct::Dice(dice) => self.lowering.name_pool(dice.position, name),
            Construct::Call(call, _) if self.resolution.throws(syntax) => {
                self.lowering.name_pool(call.position, name)
            }
            _ => {}
        }
        Ok(())
    }

    fn label_values(&mut self) -> Checked<Vec<Label>> {
        let mut labels = Vec::new();
        for (index, (name, code)) in self.definition.lets.iter().enumerate() {
            let (meaning, syntax) = (self.meanings[&Binding::Let(index)], self.trees.of(code));
            let term = match meaning {
                Referent::Table(_) | Referent::Dice(Reference { attribute: None, .. }) => continue,
                Referent::Group(group, _) => group,
                _ if self.is_several(meaning) => self.grouped(meaning, syntax)?.0,
                Referent::Value(_) | Referent::Dice(_) => self.one_value(meaning, syntax)?,
            };
            let (value @ Value { node, below }, ty) = (self.lowered(term), self.ty(term));
            self.kept.extend([node, below]);
            let scale = self.lowering.scale(value);
            let shape = match (self.lowering.builder.graph.nodes[node].is_group(), scale) {
                _ if matches!(ty, Type::Face(_)) => continue,
                (true, None) => continue,
                (true, Some(_)) => Shape::Group(node),
                (false, Some(_)) => Shape::One(node),
                (false, None) => Shape::Ratio(node, below),
            };
            labels.push(Label { name: name.clone(), shape, meaning: self.spelling(ty, scale.unwrap_or(1)) });
        }

        Ok(labels)
    }

    pub(super) fn finish(mut self, outcome: Outcome) -> Checked<Typed<'a>> {
        self.refuse_stray_names()?;
        let throws =
            |code| self.reaches(self.trees.of(code), false, &|this, piece| this.resolution.throws(piece));
        if self.lowering.builder.graph.pools.is_empty() && self.definition.codes().any(throws) {
            // A loop of no turns is like `0d6`.
            let (count, sides) = (self.constant(0, Type::Whole), self.constant(1, Type::Whole));
            let (rank, die) = (
                Rank { is_asked: false, position: (0, 0), path: Vec::new() },
                DieKind::Plain { lowest: 1, sides },
            );
            let roll = Roll {
                written: None,
                name: "0d1".into(),
                rank,
                count,
                die,
                steps: Vec::new(),
                targets: Vec::new(),
            };
            self.term(Operation::Roll(roll.into()), Type::Whole, None)?;
        }
        let Outcome { paid, given, rounds, split, .. } = &outcome;
        let mut roots = std::mem::take(&mut self.kept);
        roots.extend(paid.payout.rules.iter().flat_map(|rule| [rule.pays, rule.paid]).chain(*given));
        roots.extend(split.as_ref().map(|split| split.total));
        roots.extend(
            rounds.iter().chain(split.iter().flat_map(|split| &split.rounds)).flat_map(Rounds::roots),
        );
        self.lowering.number_pools(roots);
        let (builder, values) = (self.lowering.builder, self.lowering.values);
        let (list, places) = self.choices.into_iter().unzip::<_, _, Vec<_>, _>();
        let choices = self
            .goal
            .filter(|_| !list.is_empty())
            .map(|goal| Choices::new(&builder.graph, list, places, goal));
        let choices = choices.transpose().map_err(|(bytes, [name, later])| {
            Mistake::new(&bytes, "error-choice-read-early").quoting("name", &name).quoting("later", &later)
        })?;
        Ok(Typed {
            choices,
            terms: self.terms,
            values,
            graph: builder.graph,
            places: builder.places,
            outcome,
            names: self.names,
            states: self.states.into_values().collect(),
            attributes_read: self.attributes_read,
            looped: self.looped,
            size: self.size,
        })
    }
}
