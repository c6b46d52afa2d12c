//! Reads options, sights and states as people type them.

use super::Model;
use super::choice::Look;
use super::label::Meaning;
use crate::number::Decimal;

/// Cuts `text` at each of `marks` that is outside brackets and quotes.
pub(crate) fn pieces<'a>(text: &'a str, marks: &[char]) -> Vec<&'a str> {
    let (mut depth, mut quote) = (0, None);
    let is_cut = |c: char| {
        match c {
            _ if quote == Some(c) => quote = None,
            _ if quote.is_some() => {}
            '\'' | '"' => quote = Some(c),
            '[' | '(' | '{' => depth += 1,
            ']' | ')' | '}' => depth -= 1,
            _ => return depth == 0 && marks.contains(&c),
        }
        false
    };
    text.split(is_cut).map(str::trim).filter(|piece| !piece.is_empty()).collect()
}

/// The words of a card in any order, less the names of its attributes, as in `{ rank = 14, suit = 'spades' }`.
fn words(text: &str) -> Vec<String> {
    let values = text.split(',').map(|part| part.rsplit(['=', ':']).next().unwrap_or(part));
    let words = values.flat_map(|value| value.split(|c: char| !c.is_alphanumeric() && c != '-'));
    let mut words = Vec::from_iter(words.filter(|word| !word.is_empty()).map(str::to_lowercase));
    words.sort_unstable();
    words
}

impl Model {
    fn read_member(&self, look: Look, text: &str) -> Option<i64> {
        let bare = text.trim().trim_matches(['\'', '"']);
        match look {
            Look::Plain(Meaning::Number(scale)) => bare.parse::<Decimal>().ok()?.units_of(scale),
            Look::Plain(Meaning::Condition) => bare.parse::<bool>().ok().map(i64::from),
            Look::Plain(Meaning::Name) => {
                self.wording.names.id(bare).or_else(|| self.wording.names.id(text.trim()))
            }
            Look::Faces(pool) => {
                let (dice, wanted) = (&self.graph.pools[pool], words(bare));
                let faces = 0..i64::from(dice.faces.as_ref()?.count);
                faces
                    .map(|face| dice.look(face))
                    .find(|&face| words(&self.spell_member(look, face)) == wanted)
            }
        }
    }

    /// One value, or several parted by commas or spaces, with or without brackets.
    pub(crate) fn read_members(&self, look: Look, text: &str) -> Option<Vec<i64>> {
        let text = text.trim();
        let inner = text.strip_prefix('[').and_then(|text| text.strip_suffix(']')).unwrap_or(text);
        let all =
            |marks: &[char]| pieces(inner, marks).into_iter().map(|it| self.read_member(look, it)).collect();
        let by_commas: Option<Vec<i64>> = all(&[',']);
        by_commas.or_else(|| all(&[',', ' '])).or_else(|| Some(vec![self.read_member(look, text)?]))
    }
}
