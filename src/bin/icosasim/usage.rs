//! Reading the command line, with better tips than clap's where it cannot know what was meant.

use std::env;
use std::path::Path;

use clap::Parser;
use clap::error::{ContextKind, ContextValue, ErrorKind};
use icosasim::game::{GameError, GameFile};

use crate::failure::Usage;
use crate::language;

/// A failure to parse, and a request for help, come back as a `clap::Error`.
pub(crate) fn parse<Cli: Parser>() -> anyhow::Result<Cli> {
    if let Some((word, command)) = words().next().and_then(mistyped_command::<Cli>) {
        return Err(Usage(format!("there is no command or game '{word}'; did you mean '{command}'?")).into());
    }
    let matches = Cli::command().try_get_matches();
    matches.inspect(language::choose).and_then(|matches| Cli::from_arg_matches(&matches)).map_err(
        |mut error| {
            error.remove(ContextKind::Usage);
            // Clap's tip is to pass the argument as a value, though of `-d6` it has seen only `-d`.
            let unknown = error.get(ContextKind::InvalidArg).map(ToString::to_string).unwrap_or_default();
            if unknown.starts_with('-')
                && error.remove(ContextKind::Suggested).is_some()
                && let Some(tip) = dashed_value(&unknown)
            {
                error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
            }
            if error.kind() == ErrorKind::InvalidValue && unknown.starts_with("--csv ") {
                let tip = "--csv only chooses a dialect; --out DIR writes CSV files, and --format csv prints a table";
                error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
            }
            let may_be_order =
                matches!(error.kind(), ErrorKind::UnknownArgument | ErrorKind::ArgumentConflict);
            if let Some(tip) = misplaced_command::<Cli>().filter(|_| may_be_order) {
                error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
            }
            error.into()
        },
    )
}

/// Without a command first, a command further on is taken for the name of a game.
pub(crate) fn or_misplaced_command<Cli: Parser>(error: anyhow::Error) -> anyhow::Error {
    match (error.downcast_ref().map(GameError::code), misplaced_command::<Cli>()) {
        (Some("no-game"), Some(tip)) => Usage(tip).into(),
        _ => error,
    }
}

fn words() -> impl Iterator<Item = String> {
    env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned())
}

fn commands<Cli: Parser>() -> Vec<String> {
    let cli = Cli::command();
    cli.get_subcommands().map(|command| command.get_name()).chain(["help"]).map(str::to_owned).collect()
}

/// The tip for a word that was taken for the `unknown` short option and some more.
fn dashed_value(unknown: &str) -> Option<String> {
    let word =
        words().find(|word| word.starts_with(unknown) && word != unknown && !word.starts_with("--"))?;
    let word = shlex::try_quote(&word).ok()?;
    Some(format!(
        "if {word} is a game, a file or a word, put it after the options and `--`, as in `-- {word}`"
    ))
}

fn misplaced_command<Cli: Parser>() -> Option<String> {
    let commands = commands::<Cli>();
    let (place, command) = words().enumerate().find(|(_, word)| commands.contains(word))?;
    (place > 0).then(|| format!("put the command first, as in `icosasim {command} --help`"))
}

/// `word` and the command that it is a slip for, unless it could name a game.
fn mistyped_command<Cli: Parser>(word: String) -> Option<(String, String)> {
    if word.len() < 3 || !word.chars().all(char::is_alphabetic) {
        return None;
    }
    let (commands, typed) = (commands::<Cli>(), word.to_lowercase());
    if commands.contains(&word) || GameFile::built_in(&word).is_ok() || Path::new(&word).is_file() {
        return None;
    }
    let slips = |command: &String| strsim::damerau_levenshtein(&typed, command);
    let is_near = |command: &String| slips(command) <= typed.len() / 3 || command.starts_with(&typed);
    commands.into_iter().filter(is_near).min_by_key(slips).map(|command| (word, command))
}
