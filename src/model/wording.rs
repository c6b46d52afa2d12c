//! What only reports and messages need of a model. Nothing here bears on what is thrown or paid.

use std::ops::Range;
use std::sync::Arc;

use super::faces::FaceNames;
use super::label::Label;
use crate::Span;
use crate::message::Message;

#[derive(Clone, Debug)]
pub(crate) struct Wording {
    pub(crate) name: String,
    pub(crate) about: Option<String>,
    pub(crate) unit: Option<String>,
    pub(crate) sources: Sources,
    /// Where each node is written.
    pub(crate) places: Vec<Extent>,
    pub(crate) names: FaceNames,
    /// The `[let]` values, and the states that are not hidden, in the order written.
    pub(crate) lets: Vec<Label>,
    pub(crate) states: Vec<Label>,
    /// What every report says of the game.
    pub(crate) notes: Vec<Message>,
    /// The `[[dice]]`, `[let]`, `[lookups]`, `[[state]]`, `until` and `final` as they are written.
    pub(crate) outline: Vec<(Entry, String, String)>,
}

/// A kind of entry in a game's outline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Entry {
    /// A name, and its keys as they are written.
    Dice,
    Let,
    Lookup,
    State,
    Choice,
    /// These have no name.
    Until,
    Final,
}

/// A place in a game's [`Sources`].
pub(crate) type Extent = Range<usize>;

/// The texts that make up a game, each with its start and its name. Bytes count through them one after another.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sources(Vec<(usize, String, Arc<str>)>);

impl Sources {
    /// Returns where the text starts.
    pub(crate) fn add(&mut self, origin: &str, text: &str) -> usize {
        let start = self.0.last().map_or(0, |(start, _, text)| start + text.len() + 1);
        self.0.push((start, origin.to_owned(), text.into()));
        start
    }

    /// Which of the texts has these bytes.
    pub(crate) fn index(&self, bytes: &Extent) -> usize {
        self.0.partition_point(|&(start, ..)| start <= bytes.start) - 1
    }

    pub(crate) fn span(&self, bytes: &Extent) -> Span {
        let (start, origin, text) = &self.0[self.index(bytes)];
        Span::in_text(origin, text, bytes.start - start..bytes.end.saturating_sub(*start))
    }
}
