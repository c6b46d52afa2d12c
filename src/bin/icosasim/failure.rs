//! How a command ends: messages on standard error, and the exit code.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::error::{ContextKind, ErrorKind};

/// Arguments that cannot work, found after parsing. Exits with 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct Usage(pub(crate) String);

/// The user stopped the work. Exits with 130, and says nothing more.
#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
pub(crate) struct Interrupted;

/// Writes to standard error, with control characters made harmless. Unlike `eprintln!`, it does
/// not panic when standard error is closed.
pub(crate) fn tell(message: impl Display) {
    let mut stderr = io::stderr().lock();
    for line in message.to_string().split('\n') {
        let _ = writeln!(stderr, "{}", icosasim::report::printable(line));
    }
}

pub(crate) fn exit_code(result: anyhow::Result<()>) -> ExitCode {
    let Err(error) = result else {
        return ExitCode::SUCCESS;
    };
    let closed_pipe = error
        .chain()
        .filter_map(|cause| cause.downcast_ref::<io::Error>())
        .any(|cause| cause.kind() == io::ErrorKind::BrokenPipe);
    if closed_pipe {
        return ExitCode::SUCCESS;
    }
    if error.is::<Interrupted>() {
        return ExitCode::from(130);
    }
    tell(format_args!("error: {error:#}"));
    ExitCode::from(if error.is::<Usage>() { 2 } else { 1 })
}

/// Prints help or the version, or else makes one line of clap's complaint.
pub(crate) fn from_parser(error: clap::Error) -> anyhow::Result<()> {
    if !error.use_stderr() {
        return Ok(error.print()?);
    }
    let rendered = error.render().to_string();
    let paragraphs = rendered.trim_start_matches("error: ").split("\n\n");
    let mut parts: Vec<String> = paragraphs
        .filter(|paragraph| {
            !paragraph.starts_with("Usage:") && !paragraph.starts_with("For more information")
        })
        .map(|paragraph| paragraph.lines().map(str::trim).collect::<Vec<_>>().join(" "))
        .collect();
    let is_game_file = |kind| error.get(kind).is_some_and(|text| text.to_string().ends_with(".toml"));
    match error.kind() {
        _ if is_game_file(ContextKind::InvalidArg) || is_game_file(ContextKind::InvalidSubcommand) => {
            parts.push("name a game file with --game, as in `icosasim --game my-game.toml`".to_owned());
        }
        ErrorKind::ValueValidation | ErrorKind::InvalidValue => {}
        ErrorKind::ArgumentConflict if error.get(ContextKind::InvalidSubcommand).is_some() => {
            parts.push("put the command first, as in `icosasim play --seed 5`".to_owned());
        }
        _ => parts.push("--help has examples".to_owned()),
    }
    Err(Usage(parts.join("; ")).into())
}
