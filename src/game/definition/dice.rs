//! Reads a `[[dice]]` section.

use std::sync::Arc;

use super::faces;
use super::item::{self, Item, Section};
use crate::game::code::Code;
use crate::model::faces::{Faces, Names};
use crate::model::mistake::{Mistake, Span};

pub(super) const KEYS: &[&str] = &["name", "count", "faces", "weights", "replace", "from"];

pub(in crate::game) struct DiceText {
    pub(in crate::game) name: String,
    pub(in crate::game) count: Option<Code>,
    pub(in crate::game) faces: Arc<Faces>,
    /// Where the faces are written.
    pub(in crate::game) span: Span,
    pub(in crate::game) weights: Vec<Code>,
    /// For cards, the first section that draws from their deck, which may be this one.
    pub(in crate::game) deck: Option<usize>,
}

pub(super) fn read(
    name: String,
    section: &Section,
    text: &str,
    earlier: &[DiceText],
    names: &mut Names,
) -> Result<DiceText, Mistake> {
    let count = section.code("count", text)?;
    let replace = section
        .get("replace")
        .map(|item| item.get_ref().as_bool().ok_or_else(|| item::expected(item, "true or false")));
    let replace = replace.transpose()?;
    if let Some(from) = section.get("from") {
        let clash = ["faces", "weights"].into_iter().chain((replace == Some(true)).then_some("replace"));
        if let Some((key, item)) = clash.filter_map(|key| Some((key, section.get(key)?))).next() {
            return Err(Mistake::new(&item.span(), format!("`{key}` does not go with `from`"))
                .help("these cards come from the other section's deck, so leave it out"));
        }
        let deck = dealt_from(from, earlier)?;
        let (faces, span) = (deck.faces.clone(), from.span());
        return Ok(DiceText { name, count, faces, span, weights: Vec::new(), deck: deck.deck });
    }

    let faces_item = section.require("faces", "faces = 6")?;
    let faces = faces::read(faces_item, names)?;
    let weights = section.get("weights").map_or(Ok(Vec::new()), |item| weights(item, faces.count, text))?;
    let deck = (replace == Some(false)).then_some(earlier.len());
    Ok(DiceText { name, count, faces: faces.into(), span: faces_item.span(), weights, deck })
}

fn dealt_from<'a>(from: &Item, earlier: &'a [DiceText]) -> Result<&'a DiceText, Mistake> {
    let name = item::text(from)?;
    let known = earlier.iter().map(|dice| dice.name.as_str());
    match earlier.iter().find(|dice| dice.name == name) {
        None => Err(Mistake::unknown(&from.span(), "earlier section of dice", name, known)),
        Some(DiceText { deck: None, .. }) => {
            Err(Mistake::new(&from.span(), format!("`{name}` is not a deck"))
                .help(format!("add `replace = false` to the section of `{name}`")))
        }
        Some(deck) => Ok(deck),
    }
}

fn weights(item: &Item, faces: u32, text: &str) -> Result<Vec<Code>, Mistake> {
    let weights = item::list(item, "a list of weights, such as [1, 1, 2]")?;
    if weights.len() != faces as usize {
        return Err(Mistake::new(
            &item.span(),
            format!("there are {} weights for {faces} faces", weights.len()),
        )
        .help("give one weight for each face, and write decimals with a point, as in 0.5"));
    }
    weights.iter().map(|weight| item::code(weight, text)).collect()
}
