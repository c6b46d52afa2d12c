//! Reads one table of `[lookups]`.

use std::collections::BTreeMap;

use toml::de::DeValue;

use super::code::Code;
use super::item::{self, Item};
use crate::game::mistake::{Checked, Mistake};
use crate::model::Extent;
use crate::model::faces::FaceNames;
use crate::number::{Decimal, lcm};

/// A table whose names are replaced by their ids. Tables within it make further levels.
pub(in crate::game) struct LookupTable {
    pub(in crate::game) name: String,
    pub(in crate::game) levels: Vec<Level>,
    /// The denominator of the values, or `None` if they are names.
    pub(in crate::game) scale: Option<i64>,
    /// Whether it is written as an expression, in which `in` looks at a list's members and not at its keys.
    pub(in crate::game) is_expression: bool,
}

/// All the tables at one depth. The first level has one.
#[derive(Default)]
pub(in crate::game) struct Level {
    /// Except in the last level, a value is the place of a row in the next.
    pub(in crate::game) rows: Vec<BTreeMap<i64, i64>>,
    /// Where each key is written, if the keys are names.
    pub(in crate::game) named_keys: Vec<(i64, Extent)>,
}

impl LookupTable {
    /// Whether the tables at this depth are lists of values, whose keys count from 1.
    pub(in crate::game) fn has_lists_at(&self, level: usize) -> bool {
        let is_list = |row: &BTreeMap<i64, i64>| {
            row.keys().next() == Some(&1) && row.keys().next_back() == Some(&(row.len() as i64))
        };
        matches!(&self.levels[level..], [last] if last.named_keys.is_empty() && last.rows.iter().all(is_list))
    }

    pub(in crate::game) fn values(&self) -> impl Iterator<Item = i64> {
        self.levels.last().into_iter().flat_map(|level| &level.rows).flat_map(BTreeMap::values).copied()
    }
}

/// In the first version, a table of nothing but texts such as "1/3" has names.
pub(super) fn read(
    name: &str,
    item: &Item,
    version: Option<u32>,
    names: &mut FaceNames,
) -> Checked<LookupTable> {
    let too_long = |item: &Item| Mistake::new(&item.span(), "error-lookup-too-fine");
    let (mut levels, mut tables) = (Vec::new(), vec![item]);
    loop {
        let mut level = Level::default();
        let mut keys =
            tables.iter().filter_map(|table| table.get_ref().as_table()).flat_map(|table| table.keys());
        let is_named = keys.any(|key| key.get_ref().parse::<i64>().is_err());
        let rows = tables.iter().map(|table| entries(table, is_named, &mut level, names));
        let rows = rows.collect::<Checked<Vec<_>>>()?;
        tables = rows.iter().flatten().map(|&(_, item)| item).collect();

        let first = tables[0].get_ref();
        let is_last = !first.is_table() && !first.is_array();
        let are_fractions = tables.iter().all(|item| item::fraction(item).is_ok())
            && (version > Some(1) || tables.iter().any(|item| !item.get_ref().is_str()));
        let common = |scale: i64, item: &&Item| {
            let own = item::fraction(item).map(Decimal::scale)?;
            lcm(scale, own).ok_or_else(|| too_long(item))
        };
        let are_numbers = is_last && (!first.is_str() || are_fractions);
        let scale = are_numbers.then(|| tables.iter().try_fold(1, common)).transpose()?;
        let mut next_rows = 0..;
        for row in rows {
            let mut table = BTreeMap::new();
            for ((key, item), next_row) in row.into_iter().zip(&mut next_rows) {
                let value = match scale {
                    Some(scale) => item::fraction(item)?.units_of(scale).ok_or_else(|| too_long(item))?,
                    None if is_last => names.add(item::text(item)?),
                    None => next_row,
                };
                if table.insert(key, value).is_some() {
                    return Err(Mistake::new(&item.span(), "error-repeated-key"));
                }
            }
            level.rows.push(table);
        }
        levels.push(level);
        if is_last {
            return Ok(LookupTable { name: name.to_owned(), levels, scale, is_expression: false });
        }
    }
}

/// Lists of constants within a list, such as `[[1, 2], [3, 4]]`, which a game on one line names.
pub(super) fn nested(
    name: &str,
    code: &Code,
    version: Option<u32>,
    names: &mut FaceNames,
) -> Option<Checked<LookupTable>> {
    // This is no TOML, so `1.000` is left for the parser to refuse.
    let is_ambiguous =
        |word: &str| word.parse::<Decimal>().is_err_and(|error| error.code() == "ambiguous-number");
    let is_plain = !code.raw.contains(['{', '#']) && !code.raw.split(['[', ']', ',']).any(is_ambiguous);
    let item = DeValue::parse(code.text()).ok().filter(|_| is_plain)?;
    item.get_ref().as_array()?.first()?.get_ref().as_array()?;
    let start = code.raw.len() - code.raw.trim_start().len();
    let table = read(name, &item, version, names);
    Some(table.map(|table| LookupTable { is_expression: true, ..table }).map_err(|mut mistake| {
        mistake.bytes = code.locate(start + mistake.bytes.start, start + mistake.bytes.end);
        mistake
    }))
}

/// The keys and values of a table, or of a list, whose keys count from 1.
fn entries<'a>(
    item: &'a Item<'a>,
    is_named: bool,
    level: &mut Level,
    names: &mut FaceNames,
) -> Checked<Vec<(i64, &'a Item<'a>)>> {
    let wanted = "noun-lookup";
    if !item.get_ref().is_table() && !is_named {
        return Ok((1..).zip(item::list(item, wanted)?).collect());
    }
    let mut entries = Vec::new();
    for (key, bytes, value) in item::entries(item, if is_named { "noun-table" } else { wanted })? {
        let key = key.parse().ok().filter(|_| !is_named).unwrap_or_else(|| names.add(key));
        level.named_keys.extend(is_named.then_some((key, bytes)));
        entries.push((key, value));
    }
    if entries.is_empty() { Err(Mistake::new(&item.span(), "error-empty-lookup")) } else { Ok(entries) }
}
