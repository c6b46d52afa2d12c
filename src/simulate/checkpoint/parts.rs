//! The parts of a checkpoint, as JSON holds them.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::str::FromStr;

use num_bigint::BigInt;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::model::{GameFile, Model};
use crate::number::{Amount, Decimal};
use crate::sorting::gathered;
use crate::stats::{Digest, PowerSums, Tally};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::simulate) struct TallyRecord {
    pub(super) values: Vec<i64>,
    pub(super) counts: Vec<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) digest: Option<DigestRecord>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct DigestRecord {
    power_sums: [Quoted<BigInt>; 5],
    hits: u64,
}

impl TallyRecord {
    pub(in crate::simulate) fn of(tally: &Tally) -> Self {
        let (values, counts) =
            tally.bins().unwrap_or_default().iter().map(|&(value, count)| (value as i64, count)).unzip();
        let digest = tally
            .digest()
            .map(|digest| DigestRecord { power_sums: digest.sums.0.clone().map(Quoted), hits: digest.hits });
        Self { values, counts, digest }
    }

    /// `None` if the figures cannot be those of a tally.
    pub(in crate::simulate) fn into_tally(self, scale: i64) -> Option<Tally> {
        let total = self.counts.iter().try_fold(0u64, |total, &count| total.checked_add(count));
        let bins = self.values.iter().map(|&value| value.into()).zip(self.counts.iter().copied());
        let tally = match self.digest {
            None => Tally::from_counts(bins.filter(|&(_, count)| count > 0 && total.is_some()), scale),
            Some(DigestRecord { power_sums, hits }) => {
                Tally::from_digest(Digest { sums: PowerSums(power_sums.map(|sum| sum.0)), hits }, scale)
            }
        };
        (total.is_some() && self.values.len() == self.counts.len() && tally.hits() <= tally.count())
            .then_some(tally)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct GameRecord {
    pub(super) origin: String,
    pub(super) set: BTreeMap<String, Quoted<Decimal>>,
    pub(super) stake: Option<Quoted<Amount>>,
    pub(super) lines: Vec<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) is_expression: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) of: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) given: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) by: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) strategy: Vec<String>,
    /// Of the language in which it was read, which is 1 by default.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) version: Option<u32>,
}

impl GameRecord {
    pub(super) fn of(model: &Model) -> Self {
        let file = &model.file;
        Self {
            origin: file.origin.clone(),
            set: gathered(file.settings.iter().map(|(name, &value)| (name.clone(), Quoted(value)))),
            stake: file.stake.map(Quoted),
            lines: file.text.split('\n').map(str::to_owned).collect(),
            is_expression: file.is_expression,
            of: file.of.clone(),
            given: file.given.clone(),
            by: file.by.clone(),
            strategy: file.strategy.clone(),
            version: Some(model.version()),
        }
    }

    pub(super) fn file(&self) -> GameFile {
        let Self { origin, set, stake, lines, is_expression, of, given, by, strategy, version } =
            self.clone();
        let settings = gathered(set.into_iter().map(|(name, value)| (name, value.0)));
        let (stake, version) = (stake.map(|stake| stake.0), version.or(Some(1)));
        let text = GameFile::from_text(&origin, &lines.join("\n"));
        GameFile { settings, stake, is_expression, of, given, by, strategy, version, ..text }
    }
}

/// A value that JSON holds as a string.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::simulate) struct Quoted<T>(pub(in crate::simulate) T);

impl<T: Display> Serialize for Quoted<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Quoted<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map(Self).map_err(serde::de::Error::custom)
    }
}
