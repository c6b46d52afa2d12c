//! The files of `data/messages`, which are in Fluent's syntax (projectfluent.org).

use std::sync::OnceLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentResource, FluentValue};

macro_rules! catalogue {
    ($language:literal) => {
        catalogue!($language: "reports" "diagnostics" "games" "files" "runs" "requests" "program" "help")
    };
    ($language:literal: $($file:literal)*) => {
        ($language, concat!($(include_str!(concat!("../../data/messages/", $language, "/", $file, ".ftl"))),*))
    };
}

/// Each language with its messages. The first is the default.
pub(super) const CATALOGUES: &[(&str, &str)] = &[catalogue!("en"), catalogue!("es")];

/// How messages spell the fields of a request, which is for each front end to choose.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum FieldStyle {
    /// As in `min_length=7`.
    #[default]
    Keyword,
    /// As in `--min-length 7`.
    Flag,
}

impl FieldStyle {
    fn field(self, name: &str, value: Option<&str>) -> String {
        let value = value.map(quoted);
        match self {
            Self::Keyword => {
                format!("`{name}{}`", value.map(|value| format!("={value}")).unwrap_or_default())
            }
            Self::Flag => {
                format!(
                    "--{}{}",
                    name.replace('_', "-"),
                    value.map(|value| format!(" {value}")).unwrap_or_default()
                )
            }
        }
    }

    fn command(self, name: &str) -> String {
        if self == Self::Flag { format!("icosasim {name}") } else { name.to_owned() }
    }
}

fn quoted(value: &str) -> String {
    if value.contains(char::is_alphanumeric)
        && value.chars().all(|c| c.is_alphanumeric() || "=.,:/_-+%".contains(c))
    {
        return value.to_owned();
    }
    let escaped = |c: char| "\"$`\\".contains(c).then_some('\\').into_iter().chain([c]);
    format!("\"{}\"", value.chars().flat_map(escaped).collect::<String>())
}

/// A message names a field as `FIELD("stake")` or `FIELD("stake", "10")`, and a command as `COMMAND("list")`.
pub(super) fn bundle(catalogue: usize, style: FieldStyle) -> &'static FluentBundle<FluentResource> {
    static BUNDLES: [[OnceLock<FluentBundle<FluentResource>>; 2]; CATALOGUES.len()] =
        [const { [const { OnceLock::new() }; 2] }; CATALOGUES.len()];
    fn text<'a>(arguments: &'a [FluentValue], at: usize) -> Option<&'a str> {
        if let FluentValue::String(text) = arguments.get(at)? { Some(text) } else { None }
    }
    BUNDLES[catalogue][style as usize].get_or_init(|| {
        let (language, source) = CATALOGUES[catalogue];
        let mut bundle = FluentBundle::new_concurrent(language.parse().into_iter().collect());
        // Terminals and spreadsheets show the marks that would isolate each argument.
        bundle.set_use_isolating(false);
        let messages = FluentResource::try_new(source.to_owned()).map_err(|(_, errors)| errors);
        bundle
            .add_resource(messages.expect("a catalogue is valid Fluent"))
            .expect("a catalogue has each key once");
        let field = bundle.add_function("FIELD", move |given, _| {
            style.field(text(given, 0).unwrap_or_default(), text(given, 1)).into()
        });
        let command = bundle.add_function("COMMAND", move |given, _| {
            style.command(text(given, 0).unwrap_or_default()).into()
        });
        field.and(command).expect("no message is named like a function");
        bundle
    })
}
