//! The commands and their flags, which are the fields of a request and the program's own options.

use crate::report::{Locale, Message};
use crate::{Arity, Command, Field};
use clap::builder::{OsStringValueParser, PossibleValuesParser};
use clap::{Arg, ArgAction, ValueHint};

use super::language::say;

/// The id of the arguments that come without a flag.
pub(super) const OPERANDS: &str = "operands";

/// Values that may well start with `-`. Of others, only a negative number may, so that a forgotten value is noticed.
const DASHED: [&str; 12] =
    ["game", "of", "given", "by", "title", "stake", "bankroll", "rtp", "mean", "step", "precision", "shard"];

/// The flags that help lists apart, under the message of each heading.
const SECTIONS: [(&str, &[&str]); 4] = [
    ("heading-solving", &["solve", "rtp", "mean", "at_least", "at_most", "step"]),
    ("heading-filters", &["min_length", "max_length", "playable", "unique", "lowercase_only"]),
    (
        "heading-reading",
        &["encoding", "column", "skip_lines", "text", "delimiter", "no_quotes", "sheet", "weight"],
    ),
    ("heading-output", &["out", "format", "table", "csv", "xlsx", "html", "charts", "force", "title"]),
];

pub(super) fn flag(field: &str) -> String {
    field.replace('_', "-")
}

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
    Arg::new(name).long(flag(name)).allow_hyphen_values(DASHED.contains(&name))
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

/// The whole command line, with its help in the user's language.
pub(super) fn described() -> clap::Command {
    let help = clap::Command::new("help").about(say("help-of-help"));
    let top = bare(&|_| true).mut_subcommands(|command| {
        let name = command.get_name().to_owned();
        describe(command, &name, &name)
    });
    let usage = format!("{}\nicosasim <{}>", usage(&top, "icosasim", "simulate"), say("heading-command"));
    let indent = " ".repeat(say("heading-usage").chars().count() + 1);
    let top =
        describe(top, "icosasim", "simulate").override_usage(usage.replace('\n', &format!("\n{indent}")));
    top.subcommand_help_heading(say("heading-commands")).disable_help_subcommand(true).subcommand(help)
}

/// `name` has the command's own messages, and `fields` those of its flags.
fn describe(command: clap::Command, name: &str, fields: &str) -> clap::Command {
    let command = command.mut_args(|arg| {
        let help = help_of(&arg, fields);
        let section =
            SECTIONS.iter().find(|(_, flags)| flags.contains(&arg.get_id().as_str()) && fields != "man");
        let heading = section
            .map_or(if arg.is_positional() { "heading-operands" } else { "heading-options" }, |it| it.0);
        let value = arg.get_action().takes_values().then(|| say(help.attribute("value")));
        // The catalogues name the choices and the aliases, in their own words.
        let aliases = Vec::from_iter(arg.get_visible_aliases().into_iter().flatten().map(str::to_owned));
        let arg = arg.visible_alias(None).aliases(aliases).hide_possible_values(value.is_some());
        arg.help(say(help)).help_heading(say(heading)).value_names(value)
    });
    let (about, heading) =
        (Message::new(format!("help-of-{name}")), command.get_styles().get_usage().to_owned());
    let examples = say(about.attribute("examples")).replace('\n', "\n  ");
    let usage = usage(&command, &format!("icosasim {name}"), fields);
    (command.about(say(about)).override_usage(usage))
        .help_template(format!(
            "{{about}}\n\n{heading}{}{heading:#} {{usage}}\n\n{{all-args}}{{after-help}}",
            say("heading-usage")
        ))
        .after_help(format!("{}\n  {examples}", say("heading-examples")))
}

/// `command` may also be `man` or `completions`, which are no requests.
fn help_of(arg: &Arg, command: &str) -> Message {
    let name = arg.get_id().as_str();
    let Some(command) = Command::named(command) else {
        return if name == "out" { "help-man-out".into() } else { Message::new(format!("help-{name}")) };
    };
    match command.operands().filter(|_| name == OPERANDS) {
        Some(field) if field.name == "game" => command.help("named"),
        Some(field) => command.help(field.name),
        None => command.help(name),
    }
}

/// Such as `icosasim players [OPTIONS] --count <M> [GAME]`.
fn usage(command: &clap::Command, start: &str, fields: &str) -> String {
    let shown =
        command.get_arguments().filter(|arg| arg.is_required_set() || arg.is_positional()).map(|arg| {
            let value = say(help_of(arg, fields).attribute("value"));
            let more = if matches!(arg.get_action(), ArgAction::Append) { "..." } else { "" };
            match arg.get_long() {
                Some(flag) => format!(" --{flag} <{value}>"),
                None if arg.is_required_set() => format!(" <{value}>{more}"),
                None => format!(" [{value}]{more}"),
            }
        });
    format!("{start} [{}]{}", say("heading-any-options"), shown.collect::<String>())
}
