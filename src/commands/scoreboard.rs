//! What `play` has thrown and won so far, as a report.

use super::question::{Answered, Question};
use crate::message::{Argument, Message};
use crate::model::Model;
use crate::number::Decimal;
use crate::report::tables::{PLAY_SUMMARY, THROW};
use crate::report::{Finding, Kind, Line, Report, Table};
use crate::simulate::Turn;
use crate::{Diagnostic, Offer, Request, analysis};

pub(super) struct Scoreboard<'a> {
    model: &'a Model,
    /// Whether best play is known, or there are no choices.
    is_solved: bool,
    latest: Option<Turn>,
    pub(super) throws: u64,
    paid: Decimal,
    /// If the results are names, how often each came up.
    results: Vec<(&'a str, u64)>,
    /// Of the throws that are over.
    choices: Vec<Answered>,
}

impl<'a> Scoreboard<'a> {
    pub(super) fn new(model: &'a Model, is_solved: bool) -> Self {
        let results = model.results.iter().flatten().map(|name| (name.as_str(), 0)).collect();
        Self { model, is_solved, latest: None, throws: 0, paid: 0.into(), results, choices: Vec::new() }
    }

    pub(super) fn add(&mut self, turn: Turn, choices: Vec<Answered>) -> Result<(), Diagnostic> {
        self.choices.extend(choices);
        let paid = self.paid.checked_add(turn.payout.unwrap_or(0.into()));
        self.paid = paid.ok_or_else(|| Diagnostic::new("error-winnings-too-large"))?;
        for (name, times) in &mut self.results {
            *times += u64::from(Some(*name) == turn.result.as_deref());
        }
        (self.latest, self.throws) = (Some(turn), self.throws + 1);
        Ok(())
    }

    /// Its text is the `question` that is waiting, or else the latest throw. Its first finding is the total so far.
    pub(super) fn report(&self, request: &Request, question: Option<&Question>) -> Report {
        let latest = || self.latest.iter().flat_map(|turn| self.lines(turn)).chain(self.costs()).collect();
        let lines = question.map_or_else(latest, Question::lines).into_iter().map(Line::Plain).collect();
        let tables =
            self.tables().into_iter().chain(question.into_iter().flat_map(Question::tables)).collect();
        let throws = Offer::set("throws", self.throws + u64::from(question.is_some()));
        let request = request.mended(&throws).unwrap_or_else(|| request.clone());

        let mut findings = vec![Finding::restating(self.with_loss(self.total().with("count", self.throws)))];
        findings.extend(self.model.notes().iter().cloned().map(Finding::caution));
        findings.extend((!self.is_solved).then(|| Finding::note("play-unsolved")));
        Report::of_lines(Kind::Play, &request, lines, tables).concluded(findings)
    }

    fn tables(&self) -> Vec<Table> {
        let (mut summary, mut throw) = (Table::new(&PLAY_SUMMARY), Table::new(&THROW));
        let has_names = !self.results.is_empty();
        let cell = |amount: Option<Decimal>| amount.filter(|_| !has_names).map(analysis::decimal_cell).into();
        summary.push(["throws".into(), self.throws.into()]);
        summary.push(["total_paid".into(), cell(Some(self.paid))]);
        if let Some(turn) = &self.latest {
            for (name, amount) in [("payout", turn.payout), ("round_payout", turn.round_payout)] {
                summary.push([name.into(), turn.result.as_deref().map_or(cell(amount), Into::into)]);
            }
            for (name, value) in turn.dice.iter().chain(&turn.values).chain(&turn.state) {
                throw.push([name.as_str().into(), value.as_str().into()]);
            }
        }
        self.loss().into_iter().for_each(|loss| summary.push(["loss".into(), loss.into()]));
        [summary, throw]
            .into_iter()
            .chain(self.model.has_choices().then(|| Answered::table(&self.choices)))
            .collect()
    }

    /// What all the choices have cost, if any was made and that is known.
    fn loss(&self) -> Option<f64> {
        self.choices.iter().map(Answered::loss).sum::<Option<f64>>().filter(|_| !self.choices.is_empty())
    }

    fn with_loss(&self, total: Message) -> Message {
        let Some(loss) = self.loss() else { return total };
        let key = if loss == 0.0 { "play-total-best" } else { "play-total-cost" };
        Message::new(key).with("total", total).with("loss", loss)
    }

    /// What the choices of the latest throw cost.
    fn costs(&self) -> impl Iterator<Item = Message> {
        self.choices.iter().filter(|choice| choice.throw == self.throws).filter_map(Answered::line)
    }

    fn total(&self) -> Message {
        if self.results.is_empty() {
            return self.paying("play-total", self.paid);
        }
        let item = |&(name, times): &(&str, u64)| {
            Message::new("by-value").with("text", name).with("value", times).into()
        };
        Message::new("play-results")
            .with("results", Argument::Joined(self.results.iter().map(item).collect(), ", "))
    }

    fn paying(&self, key: &str, amount: Decimal) -> Message {
        let amount = Argument::Ungrouped(amount.to_string());
        match analysis::unit(self.model) {
            Some(unit) => Message::new(key)
                .with("amount", Message::new("amount-in-unit").with("amount", amount).with("unit", unit)),
            None => Message::new(key).with("amount", amount),
        }
    }

    fn lines(&self, turn: &Turn) -> Vec<Message> {
        let (mut lines, has_rounds) = (self.dice(turn), self.model.has_rounds());
        let payout = turn.payout.unwrap_or(0.into());
        let state = Vec::from_iter(turn.state.iter().map(|(name, value)| format!("{name} = {value}")));
        lines.extend(turn.values.iter().map(|(name, value)| Message::literal(&format!("{name} = {value}"))));
        lines.extend((!state.is_empty()).then(|| Message::new("play-state").with("state", state.join(", "))));
        if !self.results.is_empty() {
            lines.extend(turn.result.as_deref().map(|name| Message::new("play-result").with("name", name)));
            return lines;
        }
        lines.extend((payout != 0.into() || !has_rounds).then(|| self.paying("play-wins", payout)));
        lines.extend(
            turn.round_payout.filter(|_| has_rounds).map(|payout| self.paying("play-round-over", payout)),
        );
        lines
    }

    fn dice(&self, turn: &Turn) -> Vec<Message> {
        let labels = turn.dice.iter().map(|(label, _)| label);
        let has_icosahedra = labels.eq(["d1_colour", "d1_number", "d2_colour", "d2_number"])
            && self.model.outcomes().is_some_and(|outcomes| outcomes.count == 400);
        if !has_icosahedra {
            return turn
                .dice
                .iter()
                .map(|(label, face)| Message::literal(&format!("{label}: {face}")))
                .collect();
        }
        let line = |(die, [(_, colour), (_, number)]): (u32, &[(String, String); 2])| {
            let is_known = ["blue", "white", "red", "black"].contains(&colour.as_str());
            let colour =
                if is_known { Message::new(format!("play-{colour}")) } else { Message::literal(colour) };
            Message::new("play-icosahedron")
                .with("die", die)
                .with("number", number.as_str())
                .with("colour", colour)
        };
        (1..).zip(turn.dice.as_chunks().0).map(line).collect()
    }
}
