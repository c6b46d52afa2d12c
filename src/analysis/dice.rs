//! The parts shared by every report on a dice game.

use super::histogram::{histogram_of, value_cell};
use super::inputs::Inputs;
use crate::model::Model;
use crate::report::{Cell, Finding, Kind, Message, Schema, Table};
use crate::stats::Summary;

/// Units that show a game without a stake to be played for money.
const MONEY: [&str; 12] = [
    "cents",
    "centavos",
    "céntimos",
    "dollars",
    "dólares",
    "euros",
    "pesos",
    "coins",
    "monedas",
    "chips",
    "credits",
    "créditos",
];

/// The inputs that choose `model`. The rows give the values in force, and the inputs only those
/// that the user changed.
pub(super) fn game_inputs(kind: Kind, model: &Model) -> Inputs {
    let (mut inputs, file) = (Inputs::new(kind), &model.file);
    inputs.note("game", model.name());
    if file.origin != model.name() {
        inputs.note("game_file", &file.origin);
    }
    model.params.iter().for_each(|param| inputs.note(&format!("param_{}", param.name), param.value));
    model.stake().into_iter().for_each(|stake| inputs.note("stake", stake));

    inputs.field("game", &file.origin);
    file.settings.iter().for_each(|(name, value)| inputs.field("set", &format!("{name}={value}")));
    file.stake.into_iter().for_each(|stake| inputs.field("stake", &stake.to_string()));
    inputs.option("of", file.of.as_ref());
    inputs.option("given", file.given.as_ref());
    inputs.option("by", file.by.as_ref());
    file.strategy.iter().for_each(|rule| inputs.field("strategy", rule));
    if !file.strategy.is_empty() {
        inputs.note("strategy", file.strategy.join("; "));
    }
    inputs
}

pub(super) fn warnings(model: &Model) -> impl Iterator<Item = Finding> {
    model.notes().iter().cloned().map(Finding::caution)
}

/// What a title calls the game.
pub(super) fn subject(model: &Model) -> Message {
    let qualified = |game, (key, text): (&str, &Option<String>)| match text {
        Some(text) => Message::new(key).with("game", game).with("text", text.as_str()),
        None => game,
    };
    let qualifiers = [("subject-of", &model.file.of), ("subject-given", &model.file.given)];
    qualifiers.into_iter().fold(Message::literal(model.name()), qualified)
}

/// What a game is played in, as the end of the keys `count-`, `label-`, `one-of-` and `axis-share-of-`.
pub(crate) fn plays(model: &Model) -> &'static str {
    if model.has_rounds() { "rounds" } else { "throws" }
}

/// "1,000 throws"
pub(super) fn trials(model: &Model, count: u64) -> Message {
    Message::count(plays(model), count)
}

/// A table whose column or row `throws` is called "rounds" in a game that has those.
pub(super) fn table_of_plays(schema: &Schema, model: &Model) -> Table {
    Table::new(schema).relabelled("throws", Message::label(plays(model)))
}

pub(super) fn payout_histogram(schema: &Schema, payouts: &Summary, model: &Model) -> Option<Table> {
    Some(histogram_of(schema, payouts, model.results.as_deref())?.relabelled("payout", payout_label(model)))
}

/// A payout in the model's scale, or the name that it stands for.
pub(super) fn payout_cell(model: &Model, units: i128) -> Cell {
    if model.results.is_some() {
        model.spell_payout(units as i64).into()
    } else {
        value_cell(units, model.scale)
    }
}

/// "throw" or "round".
pub(super) fn play(model: &Model) -> Message {
    Message::new(format!("one-of-{}", plays(model)))
}

/// `text` from the game's file, which is translated under `key` while the file is a built-in one.
fn translated(model: &Model, key: &str, text: &str) -> Message {
    let key = format!("game-{}", key.replace(' ', "-"));
    if model.file.is_built_in(model.name()) {
        Message::translating(key, text)
    } else {
        Message::literal(text)
    }
}

/// The game's description, in the reader's language if the game is built in.
pub(crate) fn about(model: &Model) -> Option<Message> {
    model.about().map(|about| translated(model, &format!("about-{}", model.name()), about))
}

pub(super) fn rule_name(model: &Model, name: &str) -> Message {
    if name == "default" { "rule-default".into() } else { translated(model, &format!("rule-{name}"), name) }
}

/// A unit that a built-in game has is translated in any game, since games start as copies of those.
pub(crate) fn unit(model: &Model) -> Option<Message> {
    model.unit().map(|unit| Message::translating(format!("game-unit-{unit}"), unit))
}

/// "Payout (cents)"
pub(super) fn with_unit(label: impl Into<Message>, model: &Model) -> Message {
    match unit(model).filter(|_| model.results.is_none()) {
        Some(unit) => Message::new("label-in-unit").with("label", label.into()).with("unit", unit),
        None => label.into(),
    }
}

/// Whether what is reported is the value of an expression, which nobody would call a payout.
pub(super) fn is_bare_value(model: &Model) -> bool {
    (model.file.is_expression || model.file.of.is_some()) && model.stake().is_none()
}

pub(super) fn is_for_money(model: &Model) -> bool {
    model.stake().is_some() || model.unit().is_some_and(|unit| MONEY.contains(&unit))
}

/// "payout", "result" for a name, or "value" for what is counted in points, throws or the like.
pub(super) fn payout_label(model: &Model) -> Message {
    if model.results.is_some() {
        return Message::label("result");
    }
    let is_value =
        is_bare_value(model) || ((model.unit().is_some() || model.is_condition) && !is_for_money(model));
    Message::label(if is_value { "value" } else { "payout" })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::GameFile;
    use crate::report::Locale;

    #[test]
    fn the_built_in_games_are_translated() {
        for locale in Locale::languages().skip(1).filter_map(Locale::from_tag) {
            for name in GameFile::all_built_in_names() {
                let model = GameFile::built_in(name).unwrap().model().unwrap();
                let rules = model.rules.iter().map(|rule| rule_name(&model, &rule.name));
                for message in rules.chain(about(&model)).chain(unit(&model)) {
                    assert!(locale.has(&message), "`{}` lacks {message:?}", locale.language());
                }
            }
        }
    }
}
