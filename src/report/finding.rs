//! What a report concludes.

use crate::Diagnostic;
use crate::message::{Argument, Locale, Message};

/// One conclusion of a report, or a remark on it.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    kind: FindingKind,
    code: String,
    pub(super) message: Message,
    /// The same after "warning:" or "error:", which a diagnostic needs among sentences but not in a table.
    headed: Option<Message>,
    /// Whether it only puts into words what the tables show, so that `notes` leaves it out.
    pub(super) is_restated: bool,
}

/// What sort of thing a [`Finding`] says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FindingKind {
    /// What was observed passes the test against theory.
    Agrees,
    /// It fails that test.
    Disagrees,
    /// No test could be made.
    Untested,
    /// A figure in words, or the terms on which it was found.
    Note,
    /// A reason not to take some figure at face value.
    Caution,
}

impl Finding {
    pub(crate) fn new(kind: FindingKind, message: impl Into<Message>) -> Self {
        let message = message.into();
        Self {
            kind,
            code: message.key.clone(),
            message,
            headed: None,
            is_restated: kind == FindingKind::Agrees,
        }
    }

    /// A figure of the tables, in words.
    pub(crate) fn restating(message: impl Into<Message>) -> Self {
        Self { is_restated: true, ..Self::note(message) }
    }

    pub(crate) fn note(message: impl Into<Message>) -> Self {
        Self::new(FindingKind::Note, message)
    }

    pub(crate) fn caution(message: impl Into<Message>) -> Self {
        Self::new(FindingKind::Caution, message)
    }

    /// What sort of thing it says.
    pub fn kind(&self) -> FindingKind {
        self.kind
    }

    /// Which finding it is, such as `run-interrupted`. Unlike the wording, it stays the same in later releases.
    pub fn code(&self) -> &str {
        &self.code
    }

    /// A number that it mentions, unrounded, such as the verdict's `p`.
    pub fn figure(&self, name: &str) -> Option<f64> {
        match &self.message.arguments.iter().find(|argument| argument.0 == name)?.1 {
            Argument::Cell(cell) => cell.to_f64(),
            Argument::Fixed(value, _) => Some(*value),
            _ => None,
        }
    }

    /// The finding in whole sentences.
    pub fn text(&self, locale: Locale) -> String {
        locale.say(self.headed.as_ref().unwrap_or(&self.message))
    }
}

/// A warning, or the error of one file among several.
impl From<&Diagnostic> for Finding {
    fn from(diagnostic: &Diagnostic) -> Self {
        let headed = Some(diagnostic.headed(diagnostic.line()));
        Self { code: diagnostic.code().to_owned(), headed, ..Self::caution(diagnostic.line()) }
    }
}
