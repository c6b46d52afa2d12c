//! What a model is made from.

use std::collections::BTreeMap;

use crate::number::{Amount, Decimal};

/// The text of a game, ready to be adjusted and then checked as a [`model`](Self::model).
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct GameFile {
    /// The built-in name, the path or the expression, as the user gave it.
    pub(crate) origin: String,
    pub(crate) text: String,
    /// Whether the text is one expression, and not TOML.
    pub(crate) is_expression: bool,
    pub(crate) settings: BTreeMap<String, Decimal>,
    pub(crate) stake: Option<Amount>,
    pub(crate) of: Option<String>,
    pub(crate) given: Option<String>,
    pub(crate) by: Option<String>,
    /// Rules for choices, each as `name=expression`.
    pub(crate) strategy: Vec<String>,
    /// Forces the version that the text is read as, as a checkpoint of the first release does.
    pub(crate) version: Option<u32>,
    /// Whether a loop over a few dice takes a turn for each face and not for each die, which suits the solver.
    pub(crate) loops_by_faces: bool,
}
