//! Says what a game is, so that its report can be read without its file.

use super::dice::{about, is_bare_value, play, rule_name};
use super::histogram::{exact_cell, in_words, value_cell};
use super::stakes;
use crate::model::{Entry, Model, Param, Rule};
use crate::report::{Argument, Finding, Message};
use crate::stats::Distribution;

/// A page lists this many of a game's parts at most, and this many characters of each.
const MAX_ITEMS: usize = 40;
const MAX_CHARACTERS: usize = 300;
/// More payouts are given by their ends.
const MAX_LISTED_PAYOUTS: usize = 8;

/// The game, part by part, in the order in which a throw is worked out.
pub(super) fn describe(model: &Model) -> Vec<Message> {
    let parts = |wanted: &'static [Entry]| {
        let parts = model.outline().iter().filter(|(part, ..)| wanted.contains(part));
        parts.map(|(kind, name, text)| part(model, *kind, name, text))
    };
    let mut items: Vec<Message> = about(model).into_iter().collect();
    let has_steps = model.file.is_expression && !model.outline().is_empty();
    if model.file.is_expression && !has_steps {
        items.push(quoting("describe-expression", model.file.text()));
    }
    items.extend(parts(&[Entry::Dice, Entry::Let, Entry::Lookup, Entry::Choice]));
    if !model.params.is_empty() {
        items.push(Message::new("describe-parameters").with("list", parameters(model.params.iter())));
    }
    if let Some(of) = &model.file.of {
        items.push(quoting("describe-of", of));
    } else if has_steps {
        items.extend(model.rules.first().map(|only| quoting("describe-result", &only.pay)));
    } else if let (Some((default, rules)), false) = (model.rules.split_last(), model.file.is_expression) {
        items.extend(rules.iter().map(|each| rule(model, each)));
        if rules.len() > 1 {
            items.push(if model.rules_add_up { "describe-sum" } else { "describe-first" }.into());
        }
        if !["", "0"].contains(&default.pay.as_str()) {
            items.push(Message::new("describe-default").with("pay", shortened(&default.pay)));
        }
    }
    items.extend(parts(&[Entry::State, Entry::Until, Entry::Final]));
    items.extend(
        model.file.given.iter().map(|given| quoting("describe-given", given).with("play", play(model))),
    );
    items.extend(model.file.by.iter().map(|by| quoting("describe-by", by)));
    let price = Message::new("describe-stake").with("play", play(model));
    items.extend(model.stake().map(|stake| price.with("stake", exact_cell(&stake.exact()))));
    if items.len() > MAX_ITEMS {
        let rest = items.split_off(MAX_ITEMS - 1).len() as u64;
        items.push(Message::new("describe-more").with("count", rest));
    }
    items
}

/// How the game differs from its file.
pub(super) fn changes(
    model: &Model,
    payouts: Option<&Distribution>,
) -> impl Iterator<Item = Finding> + use<> {
    changed_parameters(model, payouts).into_iter().chain(stakes::changed(model))
}

/// The parameters that were set, and what the game then pays. A parameter may be only a part of a
/// payout, as the icosahedra's `jackpot` is.
fn changed_parameters(model: &Model, payouts: Option<&Distribution>) -> Option<Finding> {
    let mut changed = model.params.iter().filter(|param| param.written != Some(param.value)).peekable();
    changed.peek()?;
    let with = |key| Message::new(key).with("list", parameters(changed));
    let pays = !model.is_condition && model.results.is_none() && !is_bare_value(model);
    let Some(payouts) = payouts.filter(|exact| exact.unaccounted().is_none() && pays) else {
        return Some(Finding::note(with("changes")));
    };
    let cell = |&value: &i128| Argument::from(value_cell(value, payouts.scale()));
    let sentence = match payouts.values() {
        [least, .., most] if payouts.values().len() > MAX_LISTED_PAYOUTS => {
            with("changes-pay-between").with("least", cell(least)).with("most", cell(most))
        }
        few => with("changes-pay").with("payouts", Argument::List(few.iter().map(cell).collect())),
    };
    Some(Finding::note(sentence))
}

fn parameters<'a>(params: impl Iterator<Item = &'a Param>) -> Argument {
    let item = |param: &Param| {
        let written = param.written.filter(|&written| written != param.value);
        let message = Message::new(if written.is_some() { "parameter-changed" } else { "parameter" });
        let message = message.with("name", param.name.as_str()).with("value", in_words(param.value));
        message.with("written", written.map(in_words)).into()
    };
    Argument::List(params.map(item).collect())
}

fn part(model: &Model, part: Entry, name: &str, text: &str) -> Message {
    let key = match part {
        Entry::Dice => "describe-any-dice",
        Entry::Let if name.contains('(') => "describe-function",
        Entry::Let | Entry::Lookup => "describe-named",
        Entry::State => "describe-state",
        Entry::Choice => "describe-choice",
        Entry::Until => "describe-until",
        Entry::Final => "describe-final",
    };
    let counted = (part == Entry::Dice).then(|| dice(model, name, text)).flatten();
    counted.unwrap_or_else(|| quoting(key, text)).with("name", name)
}

/// `None` if their number depends on the state.
fn dice(model: &Model, name: &str, written: &str) -> Option<Message> {
    let pool = model.graph.pools.iter().find(|pool| pool.name == name)?;
    let (count, faces) = (model.graph.constant(pool.count)?, model.graph.constant(pool.sides)?);
    let said = [format!("count = {count}"), format!("faces = {faces}"), "replace = false".to_owned()];
    let rest: Vec<&str> =
        written.split(", ").filter(|entry| !said.iter().any(|known| known == entry)).collect();
    let dice = Message::new(if pool.deck.is_some() { "describe-cards" } else { "describe-dice" });
    let message =
        quoting(if rest.is_empty() { "describe-plain" } else { "describe-detailed" }, &rest.join(", "));
    Some(message.with("dice", dice.with("count", count).with("faces", faces)))
}

fn rule(model: &Model, rule: &Rule) -> Message {
    // A rule without a name is called by its condition.
    let is_named = rule.name != rule.when.as_deref().unwrap_or("always");
    let pays = Message::new(if rule.when.is_some() { "describe-pays-when" } else { "describe-pays" });
    let pays = pays.with("paid", if model.results.is_some() { "name" } else { "number" });
    let pays = pays.with("pay", shortened(&rule.pay)).with("when", rule.when.as_deref().map(shortened));
    Message::new(if is_named { "describe-named-rule" } else { "describe-rule" })
        .with("name", rule_name(model, &rule.name))
        .with("pays", pays)
}

fn quoting(key: &str, text: &str) -> Message {
    Message::new(key).with("text", shortened(text))
}

fn shortened(text: &str) -> String {
    text.char_indices()
        .nth(MAX_CHARACTERS)
        .map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}
