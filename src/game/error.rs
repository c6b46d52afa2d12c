//! What can be wrong with a game, and how a mistake in its file is shown.

use std::io;
use std::ops::Range;
use std::path::PathBuf;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

/// Why a game could not be loaded. The message says what is wrong, where, and how to mend it.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GameError {
    /// There is no such built-in game or file.
    #[error("{0}")]
    NotFound(String),
    /// The file could not be read.
    #[error("cannot read the game file {}", path.display())]
    #[non_exhaustive]
    Read {
        /// The file.
        path: PathBuf,
        /// What the system said.
        source: io::Error,
    },
    /// The file has a mistake, or passes a limit.
    #[error("{0}")]
    Invalid(String),
    /// [`GameFile::set`](super::GameFile::set) named a parameter that the game does not have.
    #[error("{0}")]
    UnknownParam(String),
}

/// Bytes of the game file.
pub(super) type Span = Range<usize>;

/// A fault at a place in the game file.
#[derive(Debug)]
pub(super) struct Mistake {
    message: String,
    span: Span,
    help: Option<String>,
}

impl Mistake {
    pub(super) fn new(span: &Span, message: impl Into<String>) -> Self {
        Self { message: message.into(), span: span.clone(), help: None }
    }

    pub(super) fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// `name` is not among `known`. `what` completes "unknown ...".
    pub(super) fn unknown<'a>(
        span: &Span,
        what: &str,
        name: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        Self::new(span, format!("unknown {what} `{}`", brief(name))).help(suggest(name, known))
    }

    /// The message, over the line of `text` with a caret under the fault.
    pub(super) fn in_file(&self, origin: &str, text: &str) -> GameError {
        let boundary =
            |at: usize| (0..=at.min(text.len())).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0);
        let start = boundary(self.span.start);
        let line_end = text[start..].find('\n').map_or(text.len(), |length| start + length);
        let caret = AnnotationKind::Primary.span(start..boundary(self.span.end).clamp(start, line_end));
        let report = Level::ERROR
            .no_name()
            .primary_title(&self.message)
            .element(Snippet::source(text).path(origin).annotation(caret))
            .elements(self.help.iter().map(|help| Level::HELP.message(help)));
        GameError::Invalid(Renderer::plain().render(&[report]))
    }
}

/// Names are cut to this many characters, which also bounds the cost of comparing them.
const LONGEST_NAME: usize = 60;

pub(super) fn brief(name: &str) -> String {
    match name.char_indices().nth(LONGEST_NAME) {
        Some((end, _)) => format!("{}...", &name[..end]),
        None => name.to_owned(),
    }
}

/// Advice for a `name` that is not among `known`: the nearest one, or else the choices.
pub(super) fn suggest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const MOST_LISTED: usize = 12;
    let name = brief(name).to_lowercase();
    let known: Vec<String> = known.into_iter().map(brief).collect();
    let distance = |candidate: &str| match candidate.to_lowercase() {
        longer if name.len() > 2 && longer.starts_with(&name) => 1,
        other => strsim::osa_distance(&name, &other),
    };
    let nearest =
        known.iter().map(|candidate| (distance(candidate), candidate)).min_by_key(|&(edits, _)| edits);
    match nearest {
        None => "there are none".to_owned(),
        Some((edits, candidate)) if edits <= name.chars().count().div_ceil(3) => {
            format!("did you mean `{candidate}`?")
        }
        Some(_) if known.len() > MOST_LISTED => {
            format!("choose from {}, ...", known[..MOST_LISTED].join(", "))
        }
        Some(_) => format!("choose from {}", known.join(", ")),
    }
}
