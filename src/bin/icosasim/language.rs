//! The language of everything but errors and help. It is chosen once, as the command line is read.

use std::sync::{LazyLock, OnceLock};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use icosasim::report::{Locale, Message};

static CHOSEN: OnceLock<Locale> = OnceLock::new();
static OF_SYSTEM: LazyLock<Option<String>> = LazyLock::new(sys_locale::get_locale);

/// [`choose`] finds this option in whichever command has it.
#[derive(clap::Args)]
pub(crate) struct LanguageArgs {
    /// The language of text, pages and charts [default: the locale's]; when given, also of a workbook's sheets and columns
    #[arg(long, value_parser = PossibleValuesParser::new(Locale::languages()).map(in_system_region), ignore_case = true)]
    lang: Option<Locale>,
}

/// The region decides the decimal mark, whichever the language.
fn in_system_region(language: String) -> Locale {
    let region = OF_SYSTEM.as_deref().and_then(|tag| tag.find('-').map(|at| &tag[at..]));
    Locale::from_tag(&(language + region.unwrap_or_default())).unwrap_or_default()
}

pub(crate) fn choose(matches: &clap::ArgMatches) {
    let command = matches.subcommand().map_or(matches, |(_, command)| command);
    if let Ok(Some(&locale)) = command.try_get_one::<Locale>("lang") {
        CHOSEN.get_or_init(|| locale);
    }
}

/// What `--lang` asked for.
pub(crate) fn chosen() -> Option<Locale> {
    CHOSEN.get().copied()
}

/// The chosen language, or the system's, or English.
pub(crate) fn locale() -> Locale {
    chosen().or_else(|| Locale::from_tag(OF_SYSTEM.as_deref()?)).unwrap_or_default()
}

/// For a terminal, where not every font has a space that does not break.
pub(crate) fn say(message: impl Into<Message>) -> String {
    locale().say(&message.into()).replace('\u{a0}', " ")
}
