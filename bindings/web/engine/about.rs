//! What the page builds its forms, its gallery and its completions from.

use icosasim::game::{GameFile, functions};
use icosasim::report::{Locale, Message};
use icosasim::words::TileSet;
use icosasim::{Command, Diagnostic, Field};
use serde_json::{Value, json};

pub(crate) fn about(locale: Locale) -> Result<Value, Diagnostic> {
    let translated = |key: String, original| locale.say(&Message::translating(key, original));
    let command = |command: Command| {
        let fields = Value::from_iter(command.fields().map(|each| field(command, each, locale)));
        (command.name().to_owned(), fields)
    };
    let game = |name| Ok(json!({ "name": name, "text": GameFile::built_in(name)?.text() }));
    let tiles =
        |(code, name)| json!({ "code": code, "name": translated(format!("game-tiles-{code}"), name) });
    Ok(json!({
        "commands": Value::Object(Command::all().map(command).collect()),
        "games": GameFile::all_built_in_names().map(game).collect::<Result<Vec<_>, Diagnostic>>()?,
        "tileSets": Vec::from_iter(TileSet::built_in().map(tiles)),
        "functions": Vec::from_iter(functions()),
    }))
}

fn field(command: Command, field: &Field, locale: Locale) -> Value {
    let help = command.help(field.name);
    json!({
        "name": field.name,
        "arity": field.arity.name(),
        "namesFiles": field.names_files,
        "choices": field.choices,
        "help": locale.has(&help).then(|| locale.say(&help)),
    })
}
