//! Mistakes at places in the texts of a game.

use std::ops::Range;
use std::sync::Arc;

use crate::diagnostic::{self, Diagnostic};
use crate::message::Message;

/// Bytes of the game's [`Sources`].
pub(crate) type Span = Range<usize>;

/// A fault at a place in the game file.
#[derive(Debug)]
pub(crate) struct Mistake {
    message: String,
    span: Span,
    help: Option<String>,
}

impl Mistake {
    pub(crate) fn new(span: &Span, message: impl Into<String>) -> Self {
        Self { message: message.into(), span: span.clone(), help: None }
    }

    pub(crate) fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// `name` is not among `known`. `what` completes "unknown ...".
    pub(crate) fn unknown<'a>(
        span: &Span,
        what: &str,
        name: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        Self::new(span, format!("unknown {what} `{}`", brief(name))).help(suggest(name, known))
    }
}

/// The texts that make up a game, each with its name. Spans count through them one after another.
#[derive(Debug, Default)]
pub(crate) struct Sources(Vec<(usize, String, Arc<str>)>);

impl Sources {
    /// Returns where the text starts.
    pub(crate) fn add(&mut self, origin: &str, text: &str) -> usize {
        let start = self.0.last().map_or(0, |(start, _, text)| start + text.len() + 1);
        self.0.push((start, origin.to_owned(), text.into()));
        start
    }

    pub(crate) fn error(&self, Mistake { message, span, help }: &Mistake) -> Diagnostic {
        let (offset, origin, text) = &self.0[self.0.partition_point(|&(start, ..)| start <= span.start) - 1];
        let span =
            diagnostic::Span::in_text(origin, text, span.start - offset..span.end.saturating_sub(*offset));
        let diagnostic = Diagnostic::new(Message::literal(message)).at(span);
        help.iter().fold(diagnostic, |diagnostic, help| diagnostic.advise(Message::literal(help)))
    }
}

/// Names are cut to this many characters, which also bounds the cost of comparing them.
const LONGEST_NAME: usize = 60;

pub(crate) fn brief(name: &str) -> String {
    match name.char_indices().nth(LONGEST_NAME) {
        Some((end, _)) => format!("{}...", &name[..end]),
        None => name.to_owned(),
    }
}

/// Advice for a `name` that is not among `known`: the nearest one, or else the choices.
pub(crate) fn suggest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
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
