//! The commands and their flags, which are the fields of a request and the program's own options.

use crate::report::Locale;
use crate::{Arity, Command, Field};
use clap::builder::{OsStringValueParser, PossibleValuesParser};
use clap::{Arg, ArgAction, ValueHint};

/// The id of the arguments that come without a flag.
pub(super) const OPERANDS: &str = "operands";

/// Values that may well start with `-`. Of others, only a negative number may, so that a forgotten value is noticed.
const DASHED: [&str; 12] =
    ["game", "of", "given", "by", "title", "stake", "bankroll", "rtp", "mean", "step", "precision", "shard"];

/// The command line without its help, which few runs need, and with the flags of the `wanted` commands alone.
pub(super) fn bare(wanted: &dyn Fn(&str) -> bool) -> clap::Command {
    let shells = PossibleValuesParser::new(["bash", "elvish", "fish", "powershell", "zsh"]);
    let shell = Arg::new("shell").value_parser(shells).required(true);
    let manual = [subcommand("completions", vec![shell]), subcommand("man", vec![path("out")])];
    let flags = |command: Command| if wanted(command.name()) { arguments(command) } else { Vec::new() };
    let commands = Command::all().map(|command| subcommand(command.name(), flags(command)));
    subcommand("icosasim", arguments(Command::Simulate))
        .bin_name("icosasim")
        .version(env!("CARGO_PKG_VERSION"))
        .disable_version_flag(true)
        .arg(option("version").short('V').action(ArgAction::Version))
        .subcommands(commands.chain(manual))
        .args_conflicts_with_subcommands(true)
        .max_term_width(100)
}

fn subcommand(name: &'static str, arguments: Vec<Arg>) -> clap::Command {
    let language = choice("lang", &Vec::from_iter(Locale::languages())).ignore_case(true);
    let help = option("help").short('h').action(ArgAction::Help);
    clap::Command::new(name).disable_help_flag(true).args(arguments).args([language, help])
}

fn arguments(command: Command) -> Vec<Arg> {
    let operands = command.operands();
    let has_flag =
        |field: &&Field| field.name == "game" || operands.is_none_or(|operands| operands.name != field.name);
    // At the keyboard, the player says how many.
    let is_asked = |field: &&Field| (command, field.name) == (Command::Play, "throws");
    // Help has its headings in the order of their first arguments.
    let mut all = Vec::from_iter(operands.map(|field| {
        let operands =
            values(Arg::new(OPERANDS), field).required(field.is_required && command != Command::Duel);
        if (field.name, field.arity) == ("game", Arity::One) {
            operands.conflicts_with("game")
        } else {
            operands
        }
    }));
    all.extend(command.fields().filter(has_flag).filter(|field| !is_asked(field)).map(of_field));
    if command.has_output() || command == Command::Tiles {
        all.extend([
            option("threads").allow_negative_numbers(true),
            option("quiet").short('q').action(ArgAction::SetTrue),
        ]);
    }
    if command.has_output() {
        let csv = choice("csv", &["plain", "excel", "excel-semicolon"]);
        all.extend([path("out"), choice("format", &["text", "csv", "json"]), option("table"), csv]);
        all.extend([
            path("xlsx"),
            path("html"),
            path("charts"),
            option("force").action(ArgAction::SetTrue),
            option("title"),
        ]);
    }
    all
}

fn of_field(field: &Field) -> Arg {
    match (field.name, field.arity) {
        ("log", _) => path("log"),
        (name, Arity::Switch) => option(name).action(ArgAction::SetTrue),
        (name, _) if !field.choices.is_empty() => choice(name, field.choices),
        (name, _) => {
            let arg = values(option(name), field).allow_negative_numbers(true).required(field.is_required);
            arg.visible_aliases((name == "throws").then_some("rounds"))
        }
    }
}

fn option(name: &'static str) -> Arg {
    Arg::new(name).long(name.replace('_', "-")).allow_hyphen_values(DASHED.contains(&name))
}

fn values(arg: Arg, field: &Field) -> Arg {
    let arg = arg.value_parser(OsStringValueParser::new());
    let arg = arg.action(if field.arity == Arity::Many { ArgAction::Append } else { ArgAction::Set });
    arg.value_hint(if field.names_files { ValueHint::AnyPath } else { ValueHint::Other })
}

fn path(name: &'static str) -> Arg {
    option(name).value_parser(clap::value_parser!(std::path::PathBuf))
}

fn choice(name: &'static str, choices: &[&'static str]) -> Arg {
    option(name).value_parser(PossibleValuesParser::new(choices))
}
