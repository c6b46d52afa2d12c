//! Which payouts stay as they are when the stake changes.

use super::dice::rule_name;
use super::histogram::exact_cell;
use crate::model::{Entry, GameFile, Model};
use crate::report::{Argument, Finding, Message};

/// More rules are only counted.
const MAX_NAMED: usize = 12;

/// For a game that is played at another stake than its own.
pub(super) fn changed(model: &Model) -> Option<Finding> {
    model.file.stake.and(model.stake())?;
    let own = GameFile { stake: None, by: None, ..(*model.file).clone() }.model().ok()?;
    let [stake, written] = [model.stake()?, own.stake()?].map(|stake| exact_cell(&stake.exact()));
    let message = Message::new("stake-fixed-payouts").with("stake", stake).with("own", written);
    Some(Finding::caution(message.with("game", model.name()).with("payouts", fixed(model, &own)?)))
}

/// For the first and the last variant of a game whose stake is swept.
pub(super) fn swept(first: &Model, last: &Model) -> Option<Finding> {
    let message = Message::new("stake-swept-payouts").with("game", last.name());
    Some(Finding::caution(message.with("payouts", fixed(last, first)?)))
}

fn fixed(model: &Model, other: &Model) -> Option<Argument> {
    let places = (model.stake() != other.stake()).then(|| model.fixed_payouts(other))?;
    let item = |&place: &usize| {
        let (name, pay) = match model.rules.get(place) {
            Some(_) if model.file.is_expression => return Message::literal(model.file.text()).into(),
            Some(rule) => (rule_name(model, &rule.name), rule.pay.as_str()),
            None => {
                let last = model.outline().iter().find(|(part, ..)| *part == Entry::Final);
                ("rule-final".into(), last.map_or("", |(.., text)| text.as_str()))
            }
        };
        Message::new("stake-rule").with("name", name).with("pay", pay).into()
    };
    let mut items: Vec<Argument> = places.iter().take(MAX_NAMED).map(item).collect();
    let more = places.len().saturating_sub(MAX_NAMED);
    items.extend((more > 0).then(|| Message::new("stake-more-rules").with("count", more).into()));
    (!items.is_empty()).then_some(Argument::List(items))
}
