//! How a round goes on and ends. The model's `until`, `final` and `given` read the state alone, so whatever
//! reads the last throw is worked out with the throw, and kept in a hidden variable that is 0 until the end.

use std::collections::HashMap;

use super::checker::{Checker, Referent};
use super::payouts::{CheckedPayout, PackedPayout};
use crate::game::definition::{Code, Definition};
use crate::game::mistake::{Checked, Mistake};
use crate::game::parse::Syntax;
use crate::game::resolve::Binding;
use crate::game::term::{Clause, Payment, TermId, Type, Value};
use crate::model::{Binary, Id, MAX_ROUND, Meaning, Node, Reach, Reads, Rounds};

/// Checks a condition, or something to pay.
type CodeCheck<'a> = fn(&mut Checker<'a>, &Code) -> Checked<TermId>;

#[derive(Default)]
struct Course {
    /// What each state stands for after a throw, read from the throw.
    new: Vec<Referent>,
    /// What has been worked out with the throw, by where its code starts.
    thrown: HashMap<usize, TermId>,
    /// What the rules pay for a throw, until the round's own `payout` takes its name.
    pay: Option<TermId>,
}

pub(super) struct CheckedRound {
    pub(super) paid: CheckedPayout,
    pub(super) rounds: Rounds,
    pub(super) split: Option<PackedPayout>,
}

impl<'a> Checker<'a> {
    pub(super) fn has_rounds(&self) -> bool {
        let reads_dice = |this: &Self, piece: &Syntax| {
            this.resolution.throws(piece)
                || matches!(
                    this.resolution.binding(piece),
                    Some(Binding::Dice(_) | Binding::Left(_) | Binding::Choice(_) | Binding::Time(..))
                )
        };
        let Definition { states, until, .. } = self.definition;
        !states.is_empty()
            || until.as_ref().is_some_and(|until| self.reaches(self.trees.of(until), true, &reads_dice))
    }

    /// Whether it needs more than the new state.
    fn reads_throw(&self, code: &Code) -> bool {
        self.reaches(self.trees.of(code), false, &|this, piece| match this.resolution.binding(piece) {
            Some(Binding::Dice(_) | Binding::Left(_) | Binding::Payout | Binding::Throws) => true,
            Some(Binding::Choice(_) | Binding::Time(..)) => true,
            Some(named @ Binding::Let(_)) => {
                let term = match this.meanings[&named] {
                    Referent::Value(term) | Referent::Group(term, _) => term,
                    Referent::Table(row) => row.place,
                    Referent::Dice(_) => return true,
                };
                let Value { node, below } = this.lowered(term);
                [node, below].iter().any(|&id| this.lowering.builder.graph.reads[id] != Reads::Nothing)
            }
            _ => this.resolution.throws(piece),
        })
    }

    fn is_word(&self, code: &Code, binding: Binding) -> bool {
        self.resolution.binding(self.trees.of(code)) == Some(binding)
    }

    /// On the state in which a round ends, unless it needs more.
    fn on_last_state(&mut self, code: &Code, check: CodeCheck<'a>) -> Checked<Option<TermId>> {
        if self.reads_throw(code) {
            return Ok(None);
        }
        self.assume(true);
        let term = check(self, code);
        self.assume(false);
        term.map(Some)
    }

    /// Worked out with the throw, as if it were the last. Its dice are thrown once.
    fn with_throw(&mut self, course: &mut Course, code: &Code, check: CodeCheck<'a>) -> Checked<TermId> {
        if let Some(&term) = course.thrown.get(&code.whole().start) {
            return Ok(term);
        }
        let mentions = |binding| {
            self.trees.of(code).pieces().any(|piece| self.resolution.binding(piece) == Some(binding))
        };
        let (reads_payout, reads_throws) = (mentions(Binding::Payout), mentions(Binding::Throws));
        if let Some(pay) = course.pay.take_if(|_| reads_payout) {
            self.name_round_payout(course, pay, code)?;
        }
        if reads_throws && !self.meanings.contains_key(&Binding::Throws) {
            let one = self.constant(1, Type::Whole);
            let throws = self.running_total("throws", one, Reach::between(0, i64::MAX));
            self.meanings.insert(Binding::Throws, Referent::Value(throws));
        }
        let swap = |this: &mut Self, meanings: &mut Vec<Referent>| {
            for (state, meaning) in meanings.iter_mut().enumerate() {
                *meaning = this.meanings.insert(Binding::State(state), *meaning).unwrap_or(*meaning);
            }
        };
        swap(self, &mut course.new);
        let term = check(self, code)?;
        swap(self, &mut course.new);
        course.thrown.insert(code.whole().start, term);
        Ok(term)
    }

    /// The sum of `each` over the throws so far, this one too.
    fn running_total(&mut self, name: &str, each: TermId, bounds: Reach) -> TermId {
        let (variable, before) = self.variable(name.to_owned(), 0, bounds);
        let node = self.lowering.builder.binary(Binary::Add, before, self.node(each));
        self.variables[variable].next = node;
        self.found(Value { node, ..self.lowered(each) }, self.ty(each))
    }

    fn name_round_payout(&mut self, course: &mut Course, pay: TermId, question: &Code) -> Checked<()> {
        let is_paid = self.known(pay) != Some(0.into());
        let mut payout = if is_paid { self.running_total("payout", pay, Reach::ANY) } else { pay };
        if let Some(code) = &self.definition.final_payout {
            let last = self.with_throw(course, code, Self::payable)?;
            let is_name = !self.ty(last).is_number();
            payout = if is_name {
                last
            } else {
                self.arithmetic(Binary::Add, payout, last, self.trees.of(question))?
            };
        }
        self.meanings.insert(Binding::Payout, Referent::Value(payout));
        Ok(())
    }

    /// Whether the round ends with this throw.
    fn ended(&mut self, course: &mut Course) -> Checked<Id> {
        match &self.definition.until {
            Some(code) => self.with_throw(course, code, Self::test).map(|term| self.node(term)),
            None => Ok(self.lowering.builder.constant(1)),
        }
    }

    /// What `code` comes to at the end of a round, as the last state has it. `is_given` says that it is needed
    /// only of the rounds that count.
    fn at_end(
        &mut self,
        course: &mut Course,
        code: &Code,
        check: CodeCheck<'a>,
        is_given: bool,
    ) -> Checked<TermId> {
        if let Some(term) = self.on_last_state(code, check)? {
            return Ok(term);
        }
        let (term, mut is_needed) = (self.with_throw(course, code, check)?, self.ended(course)?);
        if let Some(given) = self.definition.given.as_ref().filter(|_| is_given) {
            let counts = self.with_throw(course, given, Self::test)?;
            is_needed = self.lowering.builder.add(Node::And(is_needed, self.node(counts)));
        }
        self.lowering.builder.bytes = code.whole();
        let scale = self.lowering.common_scale(vec![(self.lowered(term), &code.whole())])?;
        let units = self.lowering.units(self.lowered(term), scale);
        let next =
            if units == is_needed { units } else { self.lowering.builder.guarded(is_needed, units, 0) };
        let reach = self.lowering.reach(next);
        let (variable, node) =
            self.variable(code.text().to_owned(), 0, Reach::between(reach.low.min(0), reach.high.max(0)));
        self.variables[variable].next = next;
        let below = self.lowering.builder.constant(scale);
        Ok(self.found(Value { node, below }, self.ty(term)))
    }

    pub(super) fn round(&mut self, clauses: Vec<Clause>) -> Checked<CheckedRound> {
        let Definition { states, until, final_payout, of, given, by, combine, .. } = self.definition;
        let course = &mut Course::default();
        let plain_until =
            until.as_ref().filter(|code| !self.reads_throw(code)).map(|code| self.test(code)).transpose()?;
        let mut last = None;
        if let Some(code) = final_payout {
            last = self.on_last_state(code, Self::payable)?.map(|pay| self.paying("final", code, pay));
        }
        let payment = |last| Payment { clauses: clauses.clone(), besides: None, last, combine: *combine };
        let paid = self.paid(payment(last.clone().filter(|last| self.ty(last.pay).is_number())), true)?;
        course.pay = Some(self.name_payout(&paid)?);
        course.new = (0..states.len()).map(|state| self.advance(state)).collect::<Checked<_>>()?;

        let until = until.as_ref().map(|code| {
            Ok((plain_until.map_or_else(|| self.at_end(course, code, Self::test, false), Ok)?, code))
        });
        let (until, always) = (until.transpose()?, self.lowering.builder.constant(1));
        let ending = until.map_or(always, |(term, _)| self.node(term));
        self.deal_decks(course)?;
        if !self.definition.choices.is_empty() {
            // The player seeks the game's own payout, whatever is asked.
            if let Some(code) = final_payout.as_ref().filter(|_| last.is_none()) {
                let pay = self.at_end(course, code, Self::payable, false)?;
                last = Some(self.paying("final", code, pay));
            }
            let own = self.paid(payment(last.clone()), true)?;
            self.set_goal(&own)?;
        }
        let late_final = final_payout.as_ref().filter(|_| last.is_none());
        let mut roots =
            Vec::from_iter(late_final.map(|code| self.with_throw(course, code, Self::payable)).transpose()?);
        roots.extend(course.pay);
        self.kept.extend(roots.into_iter().map(|term| self.lowering.values[term].node));

        self.is_asked = true;
        let given = given.as_ref().map(|code| self.at_end(course, code, Self::test, false)).transpose()?;
        let payment = match of.as_ref().filter(|code| !self.is_word(code, Binding::Payout)) {
            Some(code) => self.asked_payment(course, code)?,
            None => {
                if let Some(code) = late_final {
                    let pay = self.at_end(course, code, Self::payable, true)?;
                    last = Some(self.paying("final", code, pay));
                }
                payment(last)
            }
        };
        let paid = self.paid(payment, true)?;
        let given = given.map(|given| self.node(given));
        let rounds = self.rounds(ending, paid.payout.last, given);
        let split = by.as_ref().map(|code| self.split_round(course, code, &paid, &rounds)).transpose()?;
        self.tell_decks();
        let ends = [&rounds].into_iter().chain(split.iter().flat_map(|split| &split.rounds));
        let choices = self.choices.iter().flat_map(|(choice, _)| choice.roots());
        self.survey(
            course,
            ends.flat_map(Rounds::roots).chain([paid.payout.total]).chain(choices).collect(),
        )?;
        // Only now is it known that no bag lacks a kind which would make it true.
        until.map(|(term, code)| self.ending(term, code)).transpose()?;
        Ok(CheckedRound { paid, rounds, split })
    }

    /// Gives the counts of each deck that lasts their `next`.
    fn deal_decks(&mut self, course: &mut Course) -> Checked<()> {
        for deck in self.decks.clone() {
            let Some(code) = &self.definition.dice[deck.section].reshuffle else { continue };
            // Rounds that are over are alike, whatever cards they leave.
            let (ended, reshuffles) = (self.ended(course)?, self.with_throw(course, code, Self::test)?);
            let renewed = self.lowering.builder.add(Node::Or(ended, self.node(reshuffles)));
            let discards = self.discards_of(deck.section, deck.aspect)?;
            self.deal(&deck, discards, renewed);
        }
        Ok(())
    }

    /// What `of` reports in place of the round's payout.
    fn asked_payment(&mut self, course: &mut Course, of: &Code) -> Checked<Payment> {
        // A count of the throws needs no state.
        if self.is_word(of, Binding::Throws) {
            let one = self.constant(1, Type::Whole);
            let rule = self.paying(of.text(), of, one);
            return self.only(Some(rule), None);
        }
        let pay = self.at_end(course, of, Self::payable, true)?;
        let last = self.paying(of.text(), of, pay);
        self.only(None, Some(last))
    }

    /// Rounds that do not end are shown at `until`.
    pub(super) fn ending(&mut self, term: TermId, code: &Code) -> Checked<()> {
        let (node, builder) = (self.lowering.values[term].node, &mut self.lowering.builder);
        if builder.fixed(node)? == Some(0) {
            let help = if self.definition.states.is_empty() { "mend-add-state" } else { "mend-read-state" };
            return Err(Mistake::new(&code.whole(), "error-until-never-true").advise(help));
        }
        builder.places[node] = code.whole();
        Ok(())
    }

    /// With the variables so far.
    fn rounds(&self, until: Id, final_payout: Id, given: Option<Id>) -> Rounds {
        let all = || self.variables.iter();
        let (names, start) = all().map(|variable| (variable.name.clone(), variable.start)).unzip();
        Rounds {
            names,
            start,
            next: all().map(|variable| variable.next).collect(),
            until,
            final_payout,
            given,
        }
    }

    fn split_round(
        &mut self,
        course: &mut Course,
        code: &Code,
        paid: &CheckedPayout,
        rounds: &Rounds,
    ) -> Checked<PackedPayout> {
        let [zero, one] = [0, 1].map(|number| self.lowering.builder.constant(number));
        let (each, (last, radix, meaning)) = if self.is_word(code, Binding::Throws) {
            (one, (zero, 2 * MAX_ROUND as i64 + 1, Meaning::Number(1)))
        } else {
            let figure = self.at_end(course, code, Self::payable, true)?;
            self.assume(true);
            (zero, self.figure(figure, code)?)
        };
        self.assume(false);
        let (total, last) =
            (self.packed(paid.payout.total, radix, each), self.packed(paid.payout.last, radix, last));
        Ok(PackedPayout {
            total,
            always: one,
            rounds: Some(self.rounds(rounds.until, last, rounds.given)),
            radix,
            meaning,
        })
    }

    /// Finds how far the states go, where that would spare a guess or show what a bag can hold.
    fn survey(&mut self, course: &mut Course, roots: Vec<Id>) -> Checked<()> {
        let mut outgrown = self.outgrown(&course.new);
        // While a bag is known to grow, there will be another try anyway.
        let is_last_try = outgrown.iter().all(|(_, held)| held.is_none());
        if is_last_try
            && (!outgrown.is_empty() || self.assumed.is_some() || self.lowering.rests_on_guess(roots))
        {
            let ended = self.ended(course)?;
            let found = self.lowering.survey(&self.variables, ended);
            self.surveyed = Some(found.clone());
            self.assumed = Some(found);
            self.assume(false);
            outgrown = self.outgrown(&course.new);
        }
        outgrown.into_iter().for_each(|(state, held)| self.grow(state, held));
        Ok(())
    }
}
