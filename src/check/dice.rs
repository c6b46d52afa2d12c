//! Finds the columns of a game's dice, and reads the faces of a row from them.

use std::collections::HashMap;

use super::faces::{FaceNames, MAX_FACES};
use super::names::{COUNT, DIE, FREQUENCY, PAYOUT, attribute_names, number_in};
use crate::input::CellKind;
use crate::input::names::{has, plain};
use crate::input::table::Row;
use crate::model::{Dice, Evaluator, Model, Pool, Problem, ThrowColumn};
use crate::simulate::dice_apart;

/// Where the values of one attribute are.
#[derive(Clone, Copy, Debug)]
enum Location {
    /// One die's, as the whole cell.
    Cell(usize),
    /// One die's, as this word of the cell: the 3 of `blue 3`.
    Word(usize, usize),
    /// Those of all the pool's dice, parted by spaces, in this part of a cell whose parts are parted by `|`.
    Words(usize, Option<usize>),
}

/// For each pool and each of its attributes, the places of its dice in order.
#[derive(Clone, Debug)]
pub(super) struct DiceColumns(Vec<Vec<Vec<Location>>>);

/// The names of each pool's attributes. Those of a plain die are empty.
fn attributes(model: &Model) -> Vec<Vec<&str>> {
    fn names(pool: &Pool) -> Vec<&str> {
        let faces = pool.faces.as_ref().filter(|faces| !faces.is_plain());
        faces.map_or(vec![""], |faces| faces.attributes.iter().map(|shown| &*shown.name).collect())
    }
    model.graph.pools.iter().map(names).collect()
}

impl DiceColumns {
    /// Those of `header` that have the names of a log's `columns`, if it has them all.
    fn as_logged(model: &Model, columns: Vec<ThrowColumn>, header: &[String]) -> Option<Self> {
        let mut free: Vec<usize> = (0..header.len()).collect();
        let mut as_logged =
            Self(attributes(model).iter().map(|names| vec![Vec::new(); names.len()]).collect());
        let is_logged = columns.into_iter().all(|column| {
            let is_named = |&at: &usize| {
                plain(header[at].trim_end_matches('_').trim_start_matches('\'')) == plain(&column.name)
            };
            let Some(at) = free.iter().position(is_named) else { return false };
            let (at, is_shared) = (free.remove(at), !column.copies.is_empty());
            for (part, &pool) in [column.pool].iter().chain(&column.copies).enumerate() {
                let words = Location::Words(at, is_shared.then_some(part));
                as_logged.0[pool][column.attribute].push(column.die.map_or(words, |_| Location::Cell(at)));
            }
            true
        });
        is_logged.then_some(as_logged)
    }

    /// The columns of `header` that a log names, or that people would, such as `Color del dado 2`.
    pub(super) fn by_name(model: &Model, header: &[String]) -> Option<Self> {
        // A row does not show the dice that were thrown again, so such a game is checked by its payouts.
        if model.has_choices() {
            return None;
        }
        let logs = [model.columns(), dice_apart(model)];
        if let Some(found) = logs.into_iter().find_map(|columns| Self::as_logged(model, columns, header)) {
            return found.if_readable(model);
        }
        let (all, mut free) = (attributes(model).concat(), Vec::from_iter(0..header.len()));
        let names_attribute =
            |at: usize, name: &str| has(&header[at], &[&plain(name), attribute_names(name)]);
        // So are `WB1` to `WB5`, in a game of five dice.
        let stem =
            |at: usize| number_in(&header[at]).map(|_| plain(&header[at]).replace(char::is_numeric, ""));
        let dice: usize = Evaluator::new(model).dice().map_or(0, |dice| dice.iter().map(|it| it.count).sum());
        let mut stems = HashMap::<String, usize>::new();
        (0..header.len()).filter_map(stem).for_each(|stem| *stems.entry(stem).or_default() += 1);
        let is_one_of_all = |at: usize| dice > 2 && stem(at).is_some_and(|stem| stems[&stem] == dice);
        let is_pool =
            |at: usize| model.graph.pools.iter().any(|pool| has(&header[at], &[&plain(&pool.name)]));
        let is_die = |at: usize| {
            (has(&header[at], &[DIE]) || is_pool(at) || is_one_of_all(at))
                && !all.iter().any(|name| names_attribute(at, name))
        };
        let figures = [PAYOUT, COUNT, FREQUENCY, "sum suma total throw lanzamiento tirada tiro"];
        free.retain(|&at| !header[at].is_empty() && !has(&header[at], &figures));
        // A die's own number decides, and otherwise the order does.
        let mut take = |die: usize, fits: &dyn Fn(usize) -> bool| {
            let find = |number| free.iter().position(|&at| fits(at) && number_in(&header[at]) == number);
            find(Some(die as u64)).or_else(|| find(None)).map(|at| free.remove(at))
        };
        let found = Self::die_by_die(model, |die, names| {
            let column = |name: &&str| take(die, &|at| names_attribute(at, name)).map(Location::Cell);
            names.iter().map(column).collect::<Option<_>>().or_else(|| {
                let at = take(die, &is_die)?;
                let place =
                    |word| if names.len() == 1 { Location::Cell(at) } else { Location::Word(at, word) };
                Some((0..names.len()).map(place).collect())
            })
        })?;
        // With more dice than the game has, it is not clear which are its own.
        let is_numbered = |&at: &usize| number_in(&header[at]).is_some();
        let is_spare = |at: &usize| is_die(*at) && is_numbered(at) == found.columns().iter().any(is_numbered);
        (!free.iter().any(is_spare)).then_some(found)
    }

    /// Die by die and attribute by attribute, in the first of these columns.
    pub(super) fn in_order(model: &Model, columns: &[usize]) -> Option<Self> {
        let mut columns = columns.iter().copied().map(Location::Cell);
        Self::die_by_die(model, |_, names| names.iter().map(|_| columns.next()).collect())
    }

    /// `find` gets the number of a die from 1 and the names of its attributes, and gives their places.
    fn die_by_die(
        model: &Model,
        mut find: impl FnMut(usize, &[&str]) -> Option<Vec<Location>>,
    ) -> Option<Self> {
        if model.graph.has_dependent_dice() {
            return None;
        }
        let (mut pools, mut die) = (Vec::new(), 0);
        for (dice, names) in Evaluator::new(model).dice().ok()?.iter().zip(attributes(model)) {
            let mut places = vec![Vec::new(); names.len()];
            for _ in 0..dice.count {
                die += 1;
                places.iter_mut().zip(find(die, &names)?).for_each(|(places, place)| places.push(place));
            }
            pools.push(places);
        }
        Self(pools).if_readable(model)
    }

    fn if_readable(self, model: &Model) -> Option<Self> {
        let are_small = model.graph.pools.iter().flat_map(|pool| &pool.faces).all(|it| it.count <= MAX_FACES);
        (are_small && !self.columns().is_empty()).then_some(self)
    }

    /// Ascending.
    pub(super) fn columns(&self) -> Vec<usize> {
        let places = self.0.iter().flatten().flatten();
        let mut columns: Vec<usize> =
            places.map(|&(Location::Cell(at) | Location::Word(at, _) | Location::Words(at, _))| at).collect();
        columns.sort_unstable();
        columns.dedup();
        columns
    }

    /// Throws the row's faces in `evaluator`, and leaves in `dice` those of each pool that was thrown.
    /// `None` if the row shows what they cannot.
    pub(super) fn read(
        &self,
        row: &Row,
        faces: &[FaceNames],
        dice: &mut [Dice],
        evaluator: &mut Evaluator,
    ) -> Option<()> {
        let cell = |at: usize| &**row.cell(at);
        let is_fraction = |at: usize| row.cell(at).kind == CellKind::Number && cell(at).contains('.');
        let (mut values, mut of_die) = (Vec::with_capacity(16), Vec::with_capacity(4));
        let mut parts: HashMap<usize, Vec<&str>> = HashMap::new();
        let mut read = |pool: usize, dice: &Dice, thrown: &mut Vec<i64>| {
            let (attributes, faces) = (&self.0[pool], &faces[pool]);
            values.clear();
            for (attribute, places) in attributes.iter().enumerate() {
                for &place in places {
                    match place {
                        Location::Cell(at) if is_fraction(at) && faces.are_whole() => return None,
                        Location::Cell(at) => values.push(faces.value(attribute, cell(at))?),
                        Location::Word(at, word) => {
                            let mut words = cell(at).split([' ', '-', '_']).filter(|word| !word.is_empty());
                            values.push(faces.value(attribute, words.nth(word)?)?);
                        }
                        Location::Words(at, None) => faces.values(attribute, cell(at), &mut values)?,
                        Location::Words(at, Some(part)) => {
                            let parts = parts.entry(at).or_insert_with(|| cell(at).split('|').collect());
                            faces.values(attribute, parts.get(part)?, &mut values)?;
                        }
                    }
                }
            }
            let count = values.len() / attributes.len();
            for die in 0..count {
                of_die.clear();
                of_die.extend(values.iter().skip(die).step_by(count));
                thrown.push(faces.face(&of_die)?);
            }
            let is_face = |&face: &i64| dice.index_of(face).is_some_and(|index| dice.weight(index) > 0);
            // Dice that are thrown again may be more than were asked for, and show more than their sides.
            (!dice.steps.is_empty() || (count == dice.count && thrown.iter().all(is_face))).then_some(())
        };
        let thrown = evaluator.throw(|pool, present, thrown| {
            if dice[pool] != *present {
                dice[pool].clone_from(present);
            }
            // Nobody sees which problem it is.
            read(pool, present, thrown).ok_or(Problem::Sides)
        });
        (thrown.is_ok() && has_no_card_too_often(dice, &evaluator.values.faces, faces)).then_some(())
    }
}

fn has_no_card_too_often(dice: &[Dice], thrown: &[Vec<i64>], faces: &[FaceNames]) -> bool {
    (0..dice.len()).filter(|&pool| dice[pool].deck.is_some() && !faces[pool].has_repeats).all(|pool| {
        let of_deck = dice.iter().zip(thrown).filter(|(other, _)| other.deck == dice[pool].deck);
        let drawn = || of_deck.clone().flat_map(|(_, cards)| cards);
        let copies = |card: i64| dice[pool].weight((card - dice[pool].lowest) as u32) as usize;
        thrown[pool].iter().all(|&card| drawn().filter(|&&other| other == card).count() <= copies(card))
    })
}
