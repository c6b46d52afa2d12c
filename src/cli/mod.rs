//! The command line: makes a request of its arguments, runs it, and shows the report or the error.

mod arguments;
mod bar;
mod failure;
mod flags;
mod help;
mod interrupt;
mod interruptible;
mod keyboard;
mod language;
mod manual;
mod options;
mod output;
mod print;
mod terminal;
mod usage;

use std::ffi::OsString;
use std::io::{self, Write};

use crate::report::printable;
use crate::{Command, Diagnostic, Request};
use clap::ArgMatches;

pub use self::language::system_locale;
use self::options::OutputOptions;
use self::output::Output;
use self::terminal::Terminal;
pub use self::terminal::thread_count;

/// Runs the command line, whose first argument is the program's name, and returns its exit code.
///
/// It takes over the process's signals, threads and language for good, and may end the process. So call it once,
/// as the whole of a program.
pub fn main(arguments: Vec<OsString>) -> u8 {
    let mut asked = None;
    let result = usage::parse(arguments).and_then(|matches| {
        let Some(matches) = matches else { return Ok(()) };
        let (name, given) = matches.subcommand().unwrap_or(("simulate", &matches));
        match Command::named(name) {
            Some(command) => answer(asked.insert(arguments::request(command, given)?), given),
            None => manual::write(name, given),
        }
    });
    // Only a program in Rust does this as it ends.
    let _ = io::stdout().flush();
    failure::exit_code(result.map_err(usage::or_misplaced_command), asked.as_ref())
}

fn answer(request: &Request, given: &ArgMatches) -> Result<(), Diagnostic> {
    request.check()?;
    let command = request.command();
    let options = command.has_output().then(|| OutputOptions::of(request, given));
    let output = options.map(|options| Output::open(options, request)).transpose()?;
    let terminal = Terminal::new(command, given, output)?;
    let mut report = crate::run(request, &terminal)?;

    report.set_locale(language::locale());
    report.set_command(report.request().command_line());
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
