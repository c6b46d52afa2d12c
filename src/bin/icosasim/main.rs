//! The command line: makes a request of its arguments, runs it, and shows the report or the error.

mod arguments;
mod bar;
mod failure;
mod flags;
mod interrupt;
mod interruptible;
mod keyboard;
mod language;
mod manual;
mod output;
mod terminal;
mod usage;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::ArgMatches;
use icosasim::report::{Kind, printable};
use icosasim::{Command, Diagnostic, Request};

use crate::output::{Options, Output};
use crate::terminal::Terminal;

fn main() -> ExitCode {
    let mut asked = None;
    let result = usage::parse().and_then(|matches| {
        let Some(matches) = matches else { return Ok(()) };
        let (name, given) = matches.subcommand().unwrap_or(("simulate", &matches));
        match Command::named(name) {
            Some(command) => answer(asked.insert(arguments::request(command, given)?), given),
            None => manual::write(name, given),
        }
    });
    failure::exit_code(result.map_err(usage::or_misplaced_command), asked.as_ref())
}

fn answer(request: &Request, given: &ArgMatches) -> Result<(), Diagnostic> {
    request.check()?;
    let command = request.command();
    let options = flags::has_output(command).then(|| Options::of(request, given));
    let output = options.map(|options| Output::open(options, Kind::of(command))).transpose()?;
    output.iter().try_for_each(|output| output.protect(request))?;
    let terminal = Terminal::new(command, given, output)?;
    let mut report = icosasim::run(request, &terminal)?;

    report.set_locale(language::locale());
    report.set_command(arguments::command_line(report.request()));
    let (shortfall, speed) = (report.shortfall().cloned(), terminal.speed.take());
    match terminal.output {
        Some(output) => output.finish(report)?,
        // Its throws have been shown already.
        None if command == Command::Play => writeln!(
            io::stdout(),
            "{}",
            printable(&language::spaced(&report.findings()[0].text(language::locale())))
        )?,
        None => report.write_text(io::stdout())?,
    }
    speed.into_iter().for_each(|speed| failure::tell(language::say(speed)));
    shortfall.map_or(Ok(()), Err)
}
