//! Reads the `faces` of a die, in each of the ways they can be written.

use std::collections::HashMap;
use std::hash::Hash;

use toml::de::{DeTable, DeValue};

use super::dice::{Attribute, Faces, MAX_OUTCOMES, Names, Wheel};
use super::error::Mistake;
use super::item::{self, Item};
use super::rule::check_name;

const MAX_ATTRIBUTES: usize = 32;
pub(super) const HOW_TO_WEIGHT: &str =
    "to make a face likelier, list it several times, as in faces = [\"seven\", \"bar\", \"bar\"]";

pub(super) fn read(item: &Item, names: &mut Names) -> Result<Faces, Mistake> {
    match item.get_ref() {
        DeValue::Integer(_) => numbered(item),
        DeValue::Table(table) => combinations(item, table, names),
        _ => {
            let faces = item::list(item, "a number of faces, a list of faces or a table of lists")?;
            if faces[0].get_ref().is_table() {
                return listed_tables(faces, names);
            }
            let (attribute, _) = attribute("", &faces.iter().collect::<Vec<_>>(), 1, names)?;
            Ok(Faces { count: faces.len() as u32, attributes: vec![attribute], identity: Vec::new() })
        }
    }
}

pub(super) fn too_many_outcomes(item: &Item) -> Mistake {
    Mistake::new(&item.span(), "these dice take the game past the limit of 2^24 (16,777,216) outcomes")
        .help("use fewer dice or fewer faces")
}

/// `faces = 6`
fn numbered(item: &Item) -> Result<Faces, Mistake> {
    let count = match item::integer(item)? {
        ..=0 => return Err(Mistake::new(&item.span(), "a die needs at least one face")),
        count => u32::try_from(count).map_err(|_| too_many_outcomes(item))?,
    };
    let pips = Attribute { name: String::new(), wheel: Wheel::Counting, names: Vec::new() };
    Ok(Faces { count, attributes: vec![pips], identity: Vec::new() })
}

/// `faces = { colour = ["red", "blue"], number = [1, 2] }`, the last attribute varying fastest.
fn combinations(item: &Item, table: &DeTable, names: &mut Names) -> Result<Faces, Mistake> {
    let mut faces = Faces { count: 1, attributes: Vec::new(), identity: Vec::new() };
    for name in attribute_names(item, table)?.into_iter().rev() {
        let items = item::list(&table[name], "a list of values, such as [1, 2, 3]")
            .map_err(|mistake| mistake.help(HOW_TO_WEIGHT))?;
        let stride = faces.count;
        let count = stride.checked_mul(items.len() as u32).filter(|&count| count <= MAX_OUTCOMES);
        faces.count = count.ok_or_else(|| too_many_outcomes(item))?;
        let (attribute, values) = attribute(name, &items.iter().collect::<Vec<_>>(), stride, names)?;
        faces.attributes.insert(0, attribute);
        faces.identity.push(first_alike(values, stride));
    }
    Ok(faces)
}

/// `faces = [{ colour = "red", number = 1 }, { colour = "blue", number = 4 }]`
fn listed_tables(items: &[Item], names: &mut Names) -> Result<Faces, Mistake> {
    let wanted = "a table like the first face";
    let tables = items.iter().map(|face| item::table(face, wanted)).collect::<Result<Vec<_>, _>>()?;
    let keys = attribute_names(&items[0], tables[0])?;
    for (face, table) in items.iter().zip(&tables) {
        let section = item::Section::new(table, face.span(), &keys)?;
        for key in &keys {
            section.require(key, "it here: every face has the attributes of the first")?;
        }
    }
    let mut attributes = Vec::new();
    let mut looks = vec![Vec::new(); items.len()];
    for name in keys {
        let (attribute, values) =
            attribute(name, &tables.iter().map(|table| &table[name]).collect::<Vec<_>>(), 1, names)?;
        attributes.push(attribute);
        looks.iter_mut().zip(values).for_each(|(look, value)| look.push(value));
    }
    Ok(Faces { count: items.len() as u32, attributes, identity: vec![first_alike(looks, 1)] })
}

/// The keys of a table of attributes, in alphabetical order.
fn attribute_names<'a>(item: &Item, table: &'a DeTable) -> Result<Vec<&'a str>, Mistake> {
    if !(1..=MAX_ATTRIBUTES).contains(&table.len()) {
        return Err(Mistake::new(&item.span(), format!("a face has from 1 to {MAX_ATTRIBUTES} attributes")));
    }
    table.keys().try_for_each(|key| check_name(key.get_ref(), &key.span()))?;
    let mut names: Vec<&str> = table.keys().map(|key| key.get_ref().as_ref()).collect();
    // The order numbers the outcomes, so it must not depend on how toml stores its keys.
    names.sort_by_key(|name| (name.to_lowercase(), *name));
    Ok(names)
}

/// An attribute that takes these values in turn, and the values themselves.
fn attribute(
    name: &str,
    items: &[&Item],
    stride: u32,
    names: &mut Names,
) -> Result<(Attribute, Vec<i64>), Mistake> {
    let named = items[0].get_ref().is_str();
    let values = items.iter().map(|item| match item.get_ref() {
        DeValue::String(text) if named => Ok(names.add(text)),
        DeValue::Integer(_) if !named => item::integer(item),
        DeValue::String(_) | DeValue::Integer(_) => {
            Err(Mistake::new(&item.span(), "numbers and names are mixed here")
                .help("use one kind, or give each face both, as in { sign = \"skull\", pips = 0 }"))
        }
        _ => Err(item::expected(item, "a whole number or a name in quotes")),
    });
    let values = values.collect::<Result<Vec<i64>, _>>()?;
    let mut taken = if named { values.clone() } else { Vec::new() };
    taken.sort_unstable();
    taken.dedup();
    let wheel = Wheel::Cycle { values: values.clone(), stride };
    Ok((Attribute { name: name.to_owned(), wheel, names: taken }, values))
}

/// For each of `looks`, `stride` times the index of the first that equals it.
fn first_alike<T: Hash + Eq>(looks: Vec<T>, stride: u32) -> Wheel {
    let mut firsts = HashMap::new();
    let values = looks
        .into_iter()
        .zip(0..)
        .map(|(look, index)| *firsts.entry(look).or_insert(index) * i64::from(stride));
    Wheel::Cycle { values: values.collect(), stride }
}
