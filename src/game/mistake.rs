//! Mistakes at places in the texts of a game.

use crate::message::{Argument, Message};
use crate::model::{Extent, MAX_MEMBERS, Sources};
use crate::sorting::Arrange;
use crate::{Diagnostic, Offer};

/// An error whose place is not yet looked up in the game's sources.
pub(super) struct Mistake {
    pub(super) bytes: Extent,
    diagnostic: Diagnostic,
    pub(super) proposals: Vec<Proposal>,
}

/// One thing that may have been meant.
pub(super) struct Proposal {
    /// The key of a few words that say which it is.
    pub(super) label: &'static str,
    /// From the last in the text to the first.
    pub(super) edits: Vec<Edit>,
}

/// A place, what stands there, and what could instead.
pub(super) type Edit = (Extent, String, String);

pub(super) type Checked<T> = Result<T, Mistake>;

// The builders have hundreds of callers, and inlining them would only lengthen the build.
impl Mistake {
    #[inline(never)]
    pub(super) fn new(bytes: &Extent, key: &str) -> Self {
        Self::of(bytes, Diagnostic::new(key))
    }

    pub(super) fn of(bytes: &Extent, diagnostic: Diagnostic) -> Self {
        Self { bytes: bytes.clone(), diagnostic, proposals: Vec::new() }
    }

    /// `name` is not among `known`.
    pub(super) fn unknown(bytes: &Extent, key: &str, name: &str, known: &[&str]) -> Self {
        let mistake = Self::new(bytes, key).quoting("name", name).advise(suggest(name, known));
        nearest(name, known).into_iter().fold(mistake, |mistake, near| mistake.respelling(name, near))
    }

    pub(super) fn too_many_members(bytes: &Extent) -> Self {
        Self::new(bytes, "error-too-many-members").with("limit", MAX_MEMBERS)
    }

    pub(super) fn code(&self) -> &str {
        self.diagnostic.code()
    }

    #[inline(never)]
    pub(super) fn with(self, name: &'static str, value: impl Into<Argument>) -> Self {
        Self { diagnostic: self.diagnostic.with(name, value), ..self }
    }

    /// Gives `$name` some of the user's text, which may be of any length.
    #[inline(never)]
    pub(super) fn quoting(self, name: &'static str, text: &str) -> Self {
        self.with(name, brief(text))
    }

    #[inline(never)]
    pub(super) fn advise(self, help: impl Into<Message>) -> Self {
        Self { diagnostic: self.diagnostic.advise(help), ..self }
    }

    #[inline(never)]
    pub(super) fn offering(self, offer: Offer) -> Self {
        Self { diagnostic: self.diagnostic.offering([offer]), ..self }
    }

    /// Offers `new` in place of `old`, which stands at `bytes`.
    pub(super) fn replacing(self, bytes: &Extent, old: &str, new: &str) -> Self {
        self.editing(vec![(bytes.clone(), old.to_owned(), new.to_owned())])
    }

    /// Offers each version at the top of a file that has none.
    pub(super) fn offering_versions(self) -> Self {
        let top = |line: &str| vec![(0..0, String::new(), line.to_owned())];
        self.meaning("means-first-version", top("version = 1\n"))
            .meaning("means-second-version", top("version = 2\n"))
    }

    /// Offers all these edits at once.
    pub(super) fn editing(self, edits: Vec<Edit>) -> Self {
        self.meaning("means-plain", edits)
    }

    /// The same, as the meaning that `label` names.
    pub(super) fn meaning(mut self, label: &'static str, mut edits: Vec<Edit>) -> Self {
        edits.arrange_by_key(|(bytes, ..)| std::cmp::Reverse((bytes.start, bytes.end)));
        edits.dedup();
        self.proposals.extend((!edits.is_empty()).then_some(Proposal { label, edits }));
        self
    }

    /// Names the meaning of the last offer.
    pub(super) fn labelled(mut self, label: &'static str) -> Self {
        self.proposals.last_mut().into_iter().for_each(|proposal| proposal.label = label);
        self
    }

    /// Offers `new` in place of `old`, which stands where the mistake is.
    pub(super) fn respelling(self, old: &str, new: &str) -> Self {
        let bytes = self.bytes.clone();
        self.replacing(&bytes, old, new)
    }

    pub(super) fn placed(self, sources: &Sources) -> Diagnostic {
        self.diagnostic.at(sources.span(&self.bytes))
    }
}

/// Adds `entry` to the table of `text` that has a value at `bytes`, however that table is written.
pub(super) fn beside(text: &str, bytes: &Extent, entry: &str) -> Edit {
    let after = &text[bytes.end..];
    let (at, gap) = match after.trim_start().starts_with([',', '}']) {
        true => (bytes.end, ", "),
        false => (bytes.end + after.find('\n').unwrap_or(after.len()), "\n"),
    };
    (at..at, String::new(), format!("{gap}{entry}"))
}

/// Names are cut to this many characters, which also bounds the cost of comparing them.
const LONGEST_NAME: usize = 60;

pub(super) fn brief(name: &str) -> String {
    match name.char_indices().nth(LONGEST_NAME) {
        Some((end, _)) => format!("{}...", &name[..end]),
        None => name.to_owned(),
    }
}

/// The one of `known` that `name` is probably a slip for.
pub(super) fn nearest<'a>(name: &str, known: &[&'a str]) -> Option<&'a str> {
    let name = brief(name).to_lowercase();
    let distance = |candidate: &str| match brief(candidate).to_lowercase() {
        longer if name.len() > 2 && longer.starts_with(&name) => 1,
        other => strsim::osa_distance(&name, &other),
    };
    let (edits, nearest) =
        known.iter().map(|&known| (distance(known), known)).min_by_key(|&(edits, _)| edits)?;
    (edits <= name.chars().count().div_ceil(3)).then_some(nearest)
}

pub(super) fn did_you_mean(text: &str) -> Message {
    Message::new("mend-did-you-mean").with("text", brief(text))
}

/// Advice for a `name` that is not among `known`: the nearest one, or else the choices.
pub(super) fn suggest(name: &str, known: &[&str]) -> Message {
    const MOST_LISTED: usize = 12;
    let listed = known.iter().take(MOST_LISTED).chain((known.len() > MOST_LISTED).then_some(&"..."));
    let choices: Vec<String> = listed.map(|known| brief(known)).collect();
    match nearest(name, known) {
        Some(nearest) => did_you_mean(nearest),
        None if known.is_empty() => "mend-no-choices".into(),
        None => Message::new("mend-choose").with("choices", choices.join(", ")),
    }
}
