//! Reads a `[[dice]]` section.

use std::sync::Arc;

use super::code::Code;
use super::faces;
use super::item::{self, Item, Section};
use crate::game::mistake::{Checked, Mistake};
use crate::model::Extent;
use crate::model::faces::{FaceNames, Faces};

pub(super) const KEYS: &[&str] = &["name", "count", "faces", "weights", "replace", "from"];

pub(in crate::game) struct DiceText {
    pub(in crate::game) name: String,
    pub(in crate::game) count: Option<Code>,
    pub(in crate::game) faces: Arc<Faces>,
    /// Where the faces are written.
    pub(in crate::game) bytes: Extent,
    pub(in crate::game) weights: Vec<Code>,
    /// For cards, the first section that draws from their deck, which may be this one.
    pub(in crate::game) deck: Option<usize>,
}

impl DiceText {
    /// The number of dice, if no parameter can change it.
    pub(in crate::game) fn written_count(&self) -> Option<usize> {
        self.count.as_ref().map_or(Some(1), |count| count.text().parse().ok())
    }
}

pub(super) fn read(
    name: String,
    section: &Section,
    text: &str,
    earlier: &[DiceText],
    names: &mut FaceNames,
) -> Checked<DiceText> {
    let count = section.code("count", text)?;
    let replace = section
        .get("replace")
        .map(|item| item.get_ref().as_bool().ok_or_else(|| item::expected(item, "noun-truth")));
    let replace = replace.transpose()?;
    if let Some(from) = section.get("from") {
        let clash = ["faces", "weights"].into_iter().chain((replace == Some(true)).then_some("replace"));
        if let Some((key, item)) = clash.filter_map(|key| Some((key, section.get(key)?))).next() {
            return Err(Mistake::new(&item.span(), "error-key-beside-from").with("key", key));
        }
        let deck = dealt_from(from, earlier)?;
        let (faces, bytes) = (deck.faces.clone(), from.span());
        return Ok(DiceText { name, count, faces, bytes, weights: Vec::new(), deck: deck.deck });
    }

    let faces_item = section.require("faces", "faces = 6")?;
    let faces = faces::read(faces_item, names)?;
    let weights = section.get("weights").map_or(Ok(Vec::new()), |item| weights(item, faces.count, text))?;
    let deck = (replace == Some(false)).then_some(earlier.len());
    Ok(DiceText { name, count, faces: faces.into(), bytes: faces_item.span(), weights, deck })
}

fn dealt_from<'a>(from: &Item, earlier: &'a [DiceText]) -> Checked<&'a DiceText> {
    let name = item::text(from)?;
    let known = earlier.iter().map(|dice| dice.name.as_str()).collect::<Vec<_>>();
    match earlier.iter().find(|dice| dice.name == name) {
        None => Err(Mistake::unknown(&from.span(), "error-unknown-deck", name, &known)),
        Some(DiceText { deck: None, .. }) => {
            Err(Mistake::new(&from.span(), "error-not-a-deck").quoting("name", name))
        }
        Some(deck) => Ok(deck),
    }
}

fn weights(item: &Item, faces: u32, text: &str) -> Checked<Vec<Code>> {
    let weights = item::list(item, "noun-weights")?;
    if weights.len() != faces as usize {
        return Err(Mistake::new(&item.span(), "error-weight-count")
            .with("weights", weights.len())
            .with("faces", faces));
    }
    weights.iter().map(|weight| item::code(weight, text)).collect()
}
