//! The command line: parses arguments, runs one command, and turns its result into an exit code.

mod failure;
mod language;
mod numbers;
mod output;
mod watch;
mod words;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Words(words::Command),
}

fn main() -> ExitCode {
    failure::exit_code(match Cli::parse().command {
        Command::Words(command) => command.run(),
    })
}
