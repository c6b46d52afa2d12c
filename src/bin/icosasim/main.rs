//! The command line: parses arguments, runs one command, and turns its result into an exit code.

mod built_in;
mod dice;
mod failure;
mod interrupt;
mod interruptible;
mod language;
mod manual;
mod numbers;
mod output;
mod remedies;
mod usage;
mod watch;
mod words;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use icosasim::disk;

/// Monte Carlo dice and Scrabble statistics, set beside the exact values
#[derive(Parser)]
#[command(version, bin_name = "icosasim", args_conflicts_with_subcommands = true, max_term_width = 100)]
#[command(after_help = "Examples:
  icosasim --throws 1e9 --seed 42 --out reports/dice
  icosasim odds --game craps-field
  icosasim score words.txt --tiles es --xlsx words.xlsx
  icosasim players --help")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,

    #[command(flatten)]
    simulate: dice::simulate::Args,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Dice(dice::Command),
    #[command(flatten)]
    Words(words::Command),
    #[command(flatten)]
    BuiltIn(built_in::Command),
    #[command(flatten)]
    Manual(manual::Command),
}

fn main() -> ExitCode {
    failure::exit_code(usage::parse::<Cli>().and_then(|cli| match cli.command {
        None => cli.simulate.run().map_err(usage::or_misplaced_command::<Cli>),
        Some(Command::Dice(command)) => command.run(),
        Some(Command::Words(command)) => command.run(),
        Some(Command::BuiltIn(command)) => command.run(),
        Some(Command::Manual(command)) => command.run(Cli::command()),
    }))
}
