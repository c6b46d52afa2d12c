//! Reading the command line, with its mistakes in the user's language.

use std::ffi::OsString;
use std::path::Path;
use std::sync::OnceLock;

use crate::game::GameFile;
use crate::report::Message;
use crate::{Command, Diagnostic};
use clap::ArgMatches;
use clap::error::{ContextKind, ErrorKind};

use super::{flags, help, language};

/// The program's name comes first.
static ARGUMENTS: OnceLock<Vec<OsString>> = OnceLock::new();

/// `None` if help or the version was asked for, and has been printed.
pub(super) fn parse(mut arguments: Vec<OsString>) -> Result<Option<ArgMatches>, Diagnostic> {
    ARGUMENTS.get_or_init(|| arguments.clone());
    language::choose(words());
    if let Some((word, command)) = words().next().and_then(mistyped_command) {
        return Err(Diagnostic::new("error-unknown-command")
            .with("word", word)
            .with("command", command)
            .usage());
    }
    if let Ok(matches) =
        flags::bare(&|command| words().any(|word| word == command)).try_get_matches_from(&arguments)
    {
        return Ok(Some(matches));
    }
    // `help odds` is `odds --help`.
    if arguments.get(1).is_some_and(|word| word == "help") {
        arguments.remove(1);
        arguments.push("--help".into());
    }
    match help::described().try_get_matches_from(arguments) {
        Err(help) if !help.use_stderr() => Ok(help.print().map(|()| None)?),
        Err(error) => Err(explained(&error).usage()),
        Ok(matches) => Ok(Some(matches)),
    }
}

fn explained(error: &clap::Error) -> Diagnostic {
    let context = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
    let [argument, value, choices, other] =
        [ContextKind::InvalidArg, ContextKind::InvalidValue, ContextKind::ValidValue, ContextKind::PriorArg]
            .map(context);
    let (key, tip) = match error.kind() {
        ErrorKind::UnknownArgument => {
            let near = Some(context(ContextKind::SuggestedArg)).filter(|near| !near.is_empty());
            let near = near.map(|near| Message::new("tip-near").with("flag", near));
            ("error-unknown-argument", misplaced_command().or(near).or_else(|| dashed_operand(&argument)))
        }
        ErrorKind::InvalidValue if argument.starts_with("--csv ") => {
            ("error-not-a-choice", Some("tip-csv".into()))
        }
        ErrorKind::InvalidValue if value.is_empty() => ("error-no-value", None),
        ErrorKind::InvalidValue => ("error-not-a-choice", None),
        ErrorKind::TooManyValues => ("error-needless-value", None),
        ErrorKind::MissingRequiredArgument => ("error-missing-argument", None),
        ErrorKind::ArgumentConflict if argument == other => ("error-repeated-argument", None),
        ErrorKind::ArgumentConflict => ("error-conflicting-arguments", misplaced_command()),
        ErrorKind::InvalidUtf8 => ("error-not-unicode", None),
        _ => ("error-bad-arguments", misplaced_command()),
    };
    let argument = if argument.is_empty() { context(ContextKind::InvalidSubcommand) } else { argument };
    let error = Diagnostic::new(key).with("argument", argument).with("value", value).with("choices", choices);
    error.with("other", other).advise(tip.unwrap_or("tip-help".into()))
}

/// Without a command first, a command further on is taken for the name of a game.
pub(super) fn or_misplaced_command(error: Diagnostic) -> Diagnostic {
    match misplaced_command().filter(|_| error.code() == "no-game") {
        Some(tip) => error.usage().advise(tip),
        None => error,
    }
}

fn words() -> impl Iterator<Item = String> {
    ARGUMENTS.get().into_iter().flatten().skip(1).map(|word| word.to_string_lossy().into_owned())
}

fn commands() -> impl Iterator<Item = &'static str> {
    Command::all().map(Command::name).chain(["completions", "man", "help"])
}

/// The tip for a word such as `-d6`, of which clap has seen only the `unknown` short option.
fn dashed_operand(unknown: &str) -> Option<Message> {
    let is_meant = |word: &String| word.starts_with(unknown) && word != unknown && !word.starts_with("--");
    let word = words().find(is_meant).filter(|_| unknown.starts_with('-'))?;
    Some(Message::new("tip-dashes").with("word", &*shlex::try_quote(&word).ok()?))
}

fn misplaced_command() -> Option<Message> {
    let (place, command) = words().enumerate().find(|(_, word)| commands().any(|command| command == word))?;
    (place > 0).then(|| Message::new("tip-order").with("command", command))
}

/// `word` and the command that it is a slip for, unless it could name a game.
fn mistyped_command(word: String) -> Option<(String, &'static str)> {
    let is_word = word.len() >= 3 && word.chars().all(char::is_alphabetic);
    let is_known = || commands().any(|command| command == word) || GameFile::built_in(&word).is_ok();
    if !is_word || is_known() || Path::new(&word).is_file() {
        return None;
    }
    let typed = word.to_lowercase();
    let slips = |command: &&str| strsim::damerau_levenshtein(&typed, command);
    let is_near = |command: &&str| slips(command) <= typed.len() / 3 || command.starts_with(&typed);
    commands().filter(is_near).min_by_key(slips).map(|command| (word, command))
}
