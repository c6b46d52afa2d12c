//! The faces of a die, and what they show.

use std::collections::HashMap;
use std::fmt;

use super::node::Aspect;
use crate::number::Decimal;

pub(crate) const MAX_FACES: u32 = 1 << 24;

/// What a face shows, or one attribute of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FaceValue<'a> {
    /// A number, such as the pips of an ordinary die.
    Number(i64),
    /// A face of a die such as `d{0.5, 1.5}`.
    Fraction(Decimal),
    /// A name, such as a colour.
    Name(&'a str),
}

impl fmt::Display for FaceValue<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Fraction(number) => number.fmt(f),
            Self::Name(name) => name.fmt(f),
        }
    }
}

/// The names on a game's faces, numbered so that rules can treat them as integers.
#[derive(Clone, Debug, Default)]
pub(crate) struct FaceNames {
    texts: Vec<String>,
    ids: HashMap<String, i64>,
}

impl FaceNames {
    pub(crate) fn add(&mut self, text: &str) -> i64 {
        *self.ids.entry(text.to_owned()).or_insert_with(|| {
            self.texts.push(text.to_owned());
            self.texts.len() as i64 - 1
        })
    }

    pub(crate) fn id(&self, text: &str) -> Option<i64> {
        self.ids.get(text).copied()
    }

    pub(crate) fn text(&self, id: i64) -> &str {
        &self.texts[id as usize]
    }
}

/// A value for every face, without listing the faces: a die may have millions. Each of `length`
/// values is held for `stride` faces, and then they come round again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct FaceValues {
    pub(crate) series: FaceSeries,
    pub(crate) length: u32,
    pub(crate) stride: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum FaceSeries {
    Steps { first: i64, step: i64 },
    Listed(Vec<i64>),
}

impl FaceValues {
    pub(crate) fn range(first: i64, length: u32, stride: u32) -> Self {
        Self { series: FaceSeries::Steps { first, step: 1 }, length, stride }
    }

    /// Values in even steps are kept as such, so that faces are equal however they are written.
    pub(crate) fn listed(values: &[i64], stride: u32) -> Self {
        let step = values.get(1).map_or(Some(1), |second| second.checked_sub(values[0]));
        let is_even = |step: &i64| values.windows(2).all(|pair| pair[1].checked_sub(pair[0]) == Some(*step));
        let series = match step.filter(is_even) {
            Some(step) => FaceSeries::Steps { first: values[0], step },
            None => FaceSeries::Listed(values.to_vec()),
        };
        Self { series, length: values.len() as u32, stride }
    }

    #[inline]
    pub(crate) fn at(&self, face: u32) -> i64 {
        let place =
            if self.stride == 1 && face < self.length { face } else { face / self.stride % self.length };
        match &self.series {
            // The sum fits, though the product may not.
            FaceSeries::Steps { first, step } => first.wrapping_add(step.wrapping_mul(place.into())),
            FaceSeries::Listed(values) => values[place as usize],
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Attribute {
    /// Empty on a plain die, whose faces have a single value.
    pub(crate) name: String,
    pub(crate) values: FaceValues,
    /// The ids of the names it takes, ascending; empty if it takes numbers.
    pub(crate) names: Vec<i64>,
}

/// The faces of one kind of die.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Faces {
    pub(crate) count: u32,
    /// In alphabetical order.
    pub(crate) attributes: Vec<Attribute>,
    /// These add up to the index of the first face that looks the same. Empty on a plain die.
    pub(crate) identity: Vec<FaceValues>,
}

impl Faces {
    pub(crate) fn is_plain(&self) -> bool {
        self.identity.is_empty()
    }

    #[inline]
    pub(crate) fn value(&self, aspect: Aspect, face: u32) -> i64 {
        match aspect {
            Aspect::Attribute(attribute) => self.attributes[attribute].values.at(face),
            Aspect::Whole => self.identity.iter().map(|values| values.at(face)).sum(),
        }
    }
}
