//! Reads one table of `[lookups]`.

use std::collections::BTreeMap;

use super::item::{self, Item};
use crate::game::mistake::{Checked, Mistake};
use crate::model::Extent;
use crate::model::faces::FaceNames;

/// A table whose names are replaced by their ids.
pub(in crate::game) struct LookupTable {
    pub(in crate::game) name: String,
    pub(in crate::game) entries: BTreeMap<i64, i64>,
    /// Where each key is written, if the keys are names.
    pub(in crate::game) named_keys: Vec<(i64, Extent)>,
    /// The decimal places of the values, or `None` if they are names.
    pub(in crate::game) places: Option<u32>,
}

pub(super) fn read(name: &str, item: &Item, names: &mut FaceNames) -> Checked<LookupTable> {
    let wanted = "noun-lookup";
    let mut named_keys = Vec::new();
    let entries: Vec<(i64, &Item)> = if item.get_ref().is_table() {
        let entries = item::entries(item, wanted)?;
        let numbered = entries.iter().map(|&(key, _, value)| Some((key.parse().ok()?, value)));
        numbered.collect::<Option<_>>().unwrap_or_else(|| {
            named_keys = entries.iter().map(|(key, bytes, _)| (names.add(key), bytes.clone())).collect();
            named_keys.iter().zip(&entries).map(|(&(id, _), &(.., value))| (id, value)).collect()
        })
    } else {
        (1..).zip(item::list(item, wanted)?).collect()
    };

    let (_, first) = entries.first().ok_or_else(|| Mistake::new(&item.span(), "error-empty-lookup"))?;
    let places = match first.get_ref().as_str() {
        Some(_) => None,
        None => Some(
            entries
                .iter()
                .try_fold(0, |most, (_, value)| Ok(item::number(value)?.places().unwrap_or(0).max(most)))?,
        ),
    };
    let mut table = BTreeMap::new();
    for (key, item) in entries {
        let too_long = || Mistake::new(&item.span(), "error-lookup-too-fine");
        let value = match places {
            Some(places) => item::number(item)?.units_at(places).ok_or_else(too_long)?,
            None => names.add(item::text(item)?),
        };
        if table.insert(key, value).is_some() {
            return Err(Mistake::new(&item.span(), "error-repeated-key"));
        }
    }
    Ok(LookupTable { name: name.to_owned(), entries: table, named_keys, places })
}
