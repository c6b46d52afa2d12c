//! Dice and their faces, and the numbering of outcomes.

use std::collections::HashMap;
use std::fmt;

use super::error::Span;

pub(super) const MAX_OUTCOMES: u32 = 1 << 24;
pub(super) const MAX_DICE: usize = 64;

/// What a face shows, or one attribute of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FaceValue<'a> {
    /// A number, such as the pips of an ordinary die.
    Number(i64),
    /// A name, such as a colour.
    Name(&'a str),
}

impl fmt::Display for FaceValue<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Name(name) => name.fmt(f),
        }
    }
}

/// The names on a game's faces, numbered so that rules can treat them as integers.
#[derive(Clone, Debug, Default)]
pub(super) struct Names {
    texts: Vec<String>,
    ids: HashMap<String, i64>,
}

impl Names {
    pub(super) fn add(&mut self, text: &str) -> i64 {
        *self.ids.entry(text.to_owned()).or_insert_with(|| {
            self.texts.push(text.to_owned());
            self.texts.len() as i64 - 1
        })
    }

    pub(super) fn id(&self, text: &str) -> Option<i64> {
        self.ids.get(text).copied()
    }

    pub(super) fn text(&self, id: i64) -> &str {
        &self.texts[id as usize]
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &str> {
        self.texts.iter().map(String::as_str)
    }
}

/// A value for every face, without listing the faces: a die may have millions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Wheel {
    /// 1, 2, 3, ...
    Counting,
    /// Each value in turn, held for `stride` faces, and then round again.
    Cycle { values: Vec<i64>, stride: u32 },
}

impl Wheel {
    pub(super) fn at(&self, face: u32) -> i64 {
        match self {
            Self::Counting => i64::from(face) + 1,
            Self::Cycle { values, stride } => values[(face / stride % values.len() as u32) as usize],
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Attribute {
    /// Empty on a plain die, whose faces have a single value.
    pub(super) name: String,
    pub(super) wheel: Wheel,
    /// The ids of the names it takes, ascending; empty if it takes numbers.
    pub(super) names: Vec<i64>,
}

/// The faces of one kind of die.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Faces {
    pub(super) count: u32,
    /// In alphabetical order.
    pub(super) attributes: Vec<Attribute>,
    /// These add up to the index of the first face that looks the same. Empty on a plain die.
    pub(super) identity: Vec<Wheel>,
}

impl Faces {
    pub(super) fn is_plain(&self) -> bool {
        self.identity.is_empty()
    }
}

/// Like dice that share a name: one `[[dice]]` section.
#[derive(Clone, Debug)]
pub(super) struct Dice {
    pub(super) name: String,
    /// How many of the game's dice come before these.
    pub(super) first: usize,
    pub(super) count: usize,
    pub(super) faces: Faces,
    /// Where the faces are written.
    pub(super) span: Span,
}

/// All the dice of a game, in stream order.
#[derive(Clone, Debug, Default)]
pub(crate) struct DiceSet {
    pub(super) groups: Vec<Dice>,
    pub(super) names: Names,
}

impl DiceSet {
    pub(super) fn count(&self) -> usize {
        self.groups.last().map_or(0, |dice| dice.first + dice.count)
    }

    pub(super) fn outcomes(&self) -> u32 {
        self.groups.iter().map(|dice| dice.faces.count.pow(dice.count as u32)).product()
    }

    /// Writes the face of each die into `faces`. An outcome is the face indexes in mixed radix,
    /// the first die most significant.
    pub(super) fn turn_up(&self, mut outcome: u32, faces: &mut [u32; MAX_DICE]) {
        for dice in self.groups.iter().rev() {
            for face in faces[dice.first..][..dice.count].iter_mut().rev() {
                *face = outcome % dice.faces.count;
                outcome /= dice.faces.count;
            }
        }
    }

    /// Each attribute of each die, with the die's index in its group.
    fn attributes(&self) -> impl Iterator<Item = (&Dice, usize, &Attribute)> {
        self.groups.iter().flat_map(|dice| {
            (0..dice.count).flat_map(move |die| {
                dice.faces.attributes.iter().map(move |attribute| (dice, die, attribute))
            })
        })
    }

    /// A name for each of [`values`](Self::values): `a`, `d1` or `d1_colour`.
    pub(crate) fn columns(&self) -> impl Iterator<Item = String> {
        self.attributes().map(|(dice, die, attribute)| {
            let number = if dice.count > 1 { (die + 1).to_string() } else { String::new() };
            let joint = if dice.faces.is_plain() { "" } else { "_" };
            format!("{}{number}{joint}{}", dice.name, attribute.name)
        })
    }

    /// What the dice show in an outcome: die by die, and within a die attribute by attribute.
    pub(crate) fn values(&self, outcome: u32) -> impl Iterator<Item = FaceValue<'_>> {
        let mut faces = [0; MAX_DICE];
        self.turn_up(outcome, &mut faces);
        self.attributes().map(move |(dice, die, attribute)| {
            let value = attribute.wheel.at(faces[dice.first + die]);
            if attribute.names.is_empty() {
                FaceValue::Number(value)
            } else {
                FaceValue::Name(self.names.text(value))
            }
        })
    }

    /// An outcome in words, for errors.
    pub(super) fn describe(&self, outcome: u32) -> String {
        let parts =
            self.columns().zip(self.values(outcome)).map(|(column, value)| format!("{column} = {value}"));
        parts.collect::<Vec<_>>().join(", ")
    }
}
