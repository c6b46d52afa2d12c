//! The words of `--help`, from the catalogues.

use clap::{Arg, ArgAction};

use super::flags::{OPERANDS, bare};
use super::language::say;
use crate::Command;
use crate::report::Message;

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
