//! Puts named values together again from their integers.

use std::iter;

use super::graph::Values;
use super::label::{Meaning, Shape, Spelt};
use super::{Id, Model};
use crate::number::Decimal;

impl Shape {
    pub(crate) fn places(&self) -> Vec<usize> {
        match self {
            Self::One(place) | Self::Group(place) => vec![*place],
            Self::Ratio(above, below) => vec![*above, *below],
            Self::List(members) => members.iter().flat_map(Self::places).collect(),
            Self::Prefix(size, members) => members.iter().flat_map(Self::places).chain([*size]).collect(),
            Self::Bag(kinds) => kinds.iter().map(|&(_, place)| place).collect(),
        }
    }
}

impl Model {
    pub(crate) fn spell(&self, meaning: Meaning, value: i64) -> Spelt<'_> {
        match meaning {
            Meaning::Number(denominator) => Spelt::Number(Decimal::scaled(value, denominator)),
            Meaning::Condition => Spelt::Condition(value != 0),
            Meaning::Name => Spelt::Name(self.wording.names.text(value)),
        }
    }

    /// The value of each of `Wording::states`, given all the variables.
    pub(crate) fn spell_state(&self, state: &[i64]) -> impl Iterator<Item = Spelt<'_>> {
        self.wording.states.iter().map(move |label| {
            self.assemble(&label.shape, label.meaning, &|variable| Some(vec![state[variable]]))
                .expect("a state has no fault")
        })
    }

    /// `read` gives the integer in a place, or those of a group.
    fn assemble(
        &self,
        shape: &Shape,
        meaning: Meaning,
        read: &dyn Fn(usize) -> Option<Vec<i64>>,
    ) -> Option<Spelt<'_>> {
        let (one, spell) = (|place| Some(read(place)?[0]), |value| self.spell(meaning, value));
        Some(match *shape {
            Shape::One(place) => spell(one(place)?),
            Shape::Ratio(above, below) => {
                let below = one(below).filter(|&below| below != 0)?;
                self.spell(Meaning::Number(below.checked_abs()?), one(above)?.checked_mul(below.signum())?)
            }
            Shape::List(ref members) => {
                let members = members.iter().map(|member| self.assemble(member, meaning, read));
                Spelt::Group(members.collect::<Option<_>>()?)
            }
            Shape::Prefix(size, ref members) => {
                let members = members.get(..one(size)?.try_into().ok()?)?;
                self.assemble(&Shape::List(members.to_vec()), meaning, read)?
            }
            Shape::Bag(ref kinds) => {
                let mut members = Vec::new();
                for &(value, count) in kinds {
                    members.extend(iter::repeat_n(spell(value), one(count)?.try_into().ok()?));
                }
                Spelt::Group(members)
            }
            Shape::Group(group) => Spelt::Group(read(group)?.into_iter().map(spell).collect()),
        })
    }
}

/// Works out the `[let]` values of throws, even those that the rules do not need.
pub(crate) struct LetReader<'a> {
    model: &'a Model,
    needed: Vec<Id>,
    values: Values,
}

impl<'a> LetReader<'a> {
    pub(crate) fn new(model: &'a Model) -> Self {
        let needed = model.graph.needed_by(model.wording.lets.iter().flat_map(|label| label.shape.places()));
        Self { model, needed, values: Values::default() }
    }

    /// Each of `Wording::lets`, or `None` where it has a fault, for the dice of `thrown` and the
    /// `state` in which they were thrown.
    pub(crate) fn read(&mut self, state: &[i64], thrown: &Values) -> Vec<Option<Spelt<'a>>> {
        let (model, values) = (self.model, &mut self.values);
        state.clone_into(&mut values.state);
        values.faces.clone_from(&thrown.faces);
        values.bad_pools.clone_from(&thrown.bad_pools);
        values.work_out(&model.graph, &self.needed);
        let read = |id: Id| match model.graph.nodes[id].is_group() {
            true => values.members(id).ok().map(<[_]>::to_vec),
            false => values.numbers[id].ok().map(|number| vec![number]),
        };
        model.wording.lets.iter().map(|label| model.assemble(&label.shape, label.meaning, &read)).collect()
    }
}
