//! The language of the keyboard games.

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Language {
    /// English
    En,
    /// Spanish
    Es,
}

impl Language {
    /// The language of the user's locale, or English.
    pub(crate) fn of_locale() -> Self {
        match sys_locale::get_locale().as_deref().and_then(|tag| tag.split('-').next()) {
            Some("es") => Self::Es,
            _ => Self::En,
        }
    }
}
