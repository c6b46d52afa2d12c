//! Reads the `faces` of a die, in each of the ways they can be written.

use std::collections::HashMap;
use std::hash::Hash;

use toml::de::{DeTable, DeValue};

use super::code::check_name;
use super::item::{self, Item};
use crate::game::mistake::{Checked, Mistake};
use crate::model::faces::{Attribute, FaceNames, FaceSeries, FaceValues, Faces, MAX_FACES};
use crate::sorting::Arrange;

const MAX_ATTRIBUTES: usize = 32;

/// A list of tables may have a key to pass over, which is `ignored`.
pub(super) fn read(item: &Item, ignored: Option<&str>, names: &mut FaceNames) -> Checked<Faces> {
    let plain = |attribute: Attribute| Faces {
        count: attribute.values.length,
        attributes: vec![attribute],
        identity: Vec::new(),
    };
    match item.get_ref() {
        DeValue::Integer(_) => match item::integer(item)? {
            ..=0 => Err(Mistake::new(&item.span(), "error-die-without-faces")),
            last => counted("", item, 1, last, 1).map(plain),
        },
        DeValue::String(text) => range("", item, text, 1).map(plain),
        DeValue::Table(table) => combinations(item, table, names),
        _ => {
            let faces = item::list(item, "noun-faces")?;
            if faces[0].get_ref().is_table() {
                return listed_tables(faces, ignored, names);
            }
            Ok(plain(attribute("", &faces.iter().collect::<Vec<_>>(), 1, names)?.0))
        }
    }
}

fn too_many_faces(item: &Item) -> Mistake {
    Mistake::new(&item.span(), "error-too-many-faces")
}

/// `"0..36"`
fn range(name: &str, item: &Item, text: &str, stride: u32) -> Checked<Attribute> {
    let ends = text
        .split_once("..")
        .and_then(|(first, last)| first.trim().parse().ok().zip(last.trim().parse().ok()));
    match ends {
        Some((first, last)) if first <= last => counted(name, item, first, last, stride),
        _ => Err(Mistake::new(&item.span(), "error-bad-face-range")),
    }
}

fn counted(name: &str, item: &Item, first: i64, last: i64, stride: u32) -> Checked<Attribute> {
    let rise = u32::try_from(last.abs_diff(first)).ok().filter(|&rise| rise < MAX_FACES);
    let values = FaceValues::range(first, rise.ok_or_else(|| too_many_faces(item))? + 1, stride);
    Ok(Attribute { name: name.to_owned(), values, names: Vec::new() })
}

/// `faces = { colour = ["red", "blue"], number = "1..5" }`, the last attribute varying fastest.
fn combinations(item: &Item, table: &DeTable, names: &mut FaceNames) -> Checked<Faces> {
    let mut faces = Faces { count: 1, attributes: Vec::new(), identity: Vec::new() };
    for name in attribute_names(item, table)?.into_iter().rev() {
        let (values, stride) = (&table[name], faces.count);
        let (attribute, identity) = if let Some(text) = values.get_ref().as_str() {
            let attribute = range(name, values, text, stride)?;
            // As `first_alike` would have it.
            let step = if attribute.values.length == 1 { 1 } else { stride.into() };
            let identity = FaceValues { series: FaceSeries::Steps { first: 0, step }, ..attribute.values };
            (attribute, identity)
        } else {
            let items =
                item::list(values, "noun-values").map_err(|mistake| mistake.advise("mend-weights"))?;
            let (attribute, values) = attribute(name, &items.iter().collect::<Vec<_>>(), stride, names)?;
            (attribute, first_alike(values, stride))
        };
        let count = stride.checked_mul(attribute.values.length).filter(|&count| count <= MAX_FACES);
        faces.count = count.ok_or_else(|| too_many_faces(item))?;
        faces.attributes.insert(0, attribute);
        faces.identity.push(identity);
    }
    Ok(faces)
}

/// `faces = [{ colour = "red", number = 1 }, { colour = "blue", number = 4 }]`
fn listed_tables(items: &[Item], ignored: Option<&str>, names: &mut FaceNames) -> Checked<Faces> {
    let wanted = "noun-like-first-face";
    let tables = items.iter().map(|face| item::table(face, wanted)).collect::<Result<Vec<_>, _>>()?;
    let keys = attribute_names(&items[0], tables[0])?;
    for (face, table) in items.iter().zip(&tables) {
        let section = item::Section::new(table, face.span(), &keys)?;
        for key in &keys {
            section.require(key, "").map_err(|mistake| mistake.advise("mend-same-attributes"))?;
        }
    }
    let mut attributes = Vec::new();
    let mut looks = vec![Vec::new(); items.len()];
    if keys.len() == 1 && ignored.is_some() {
        return Err(Mistake::new(&items[0].span(), "error-attribute-count").with("limit", MAX_ATTRIBUTES));
    }
    for name in keys.into_iter().filter(|&key| Some(key) != ignored) {
        let (attribute, values) =
            attribute(name, &tables.iter().map(|table| &table[name]).collect::<Vec<_>>(), 1, names)?;
        attributes.push(attribute);
        looks.iter_mut().zip(values).for_each(|(look, value)| look.push(value));
    }
    Ok(Faces { count: items.len() as u32, attributes, identity: vec![first_alike(looks, 1)] })
}

/// The keys of a table of attributes, in alphabetical order.
fn attribute_names<'a>(item: &Item, table: &'a DeTable) -> Checked<Vec<&'a str>> {
    if !(1..=MAX_ATTRIBUTES).contains(&table.len()) {
        return Err(Mistake::new(&item.span(), "error-attribute-count").with("limit", MAX_ATTRIBUTES));
    }
    table.keys().try_for_each(|key| check_name(key.get_ref(), &key.span()))?;
    let mut names: Vec<&str> = table.keys().map(|key| key.get_ref().as_ref()).collect();
    // The order numbers the outcomes, so it must not depend on how toml stores its keys.
    names.arrange_by_key(|name| (name.to_lowercase(), *name));
    Ok(names)
}

/// An attribute that takes these values in turn, and the values themselves.
fn attribute(
    name: &str,
    items: &[&Item],
    stride: u32,
    names: &mut FaceNames,
) -> Checked<(Attribute, Vec<i64>)> {
    let named = items[0].get_ref().is_str();
    let values = items.iter().map(|item| match item.get_ref() {
        DeValue::String(text) if named => Ok(names.add(text)),
        DeValue::Integer(_) if !named => item::integer(item),
        DeValue::String(_) | DeValue::Integer(_) => Err(Mistake::new(&item.span(), "error-mixed-faces")),
        _ => Err(item::expected(item, "noun-face-value")),
    });
    let values = values.collect::<Result<Vec<i64>, _>>()?;
    let mut taken = if named { values.clone() } else { Vec::new() };
    taken.sort_unstable();
    taken.dedup();
    Ok((
        Attribute { name: name.to_owned(), values: FaceValues::listed(&values, stride), names: taken },
        values,
    ))
}

/// For each of `looks`, `stride` times the index of the first that equals it.
fn first_alike<T: Hash + Eq>(looks: Vec<T>, stride: u32) -> FaceValues {
    let mut firsts = HashMap::new();
    let values = looks
        .into_iter()
        .zip(0..)
        .map(|(look, index)| *firsts.entry(look).or_insert(index) * i64::from(stride));
    FaceValues::listed(&values.collect::<Vec<_>>(), stride)
}
