//! The state of a round as the player knows it: by name, and not by variable.

use super::choice::Look;
use super::label::{Meaning, Shape};
use super::{Model, Node};

/// A state, or what is left of a deck that lasts.
pub(crate) struct Holding {
    pub(crate) name: String,
    pub(crate) look: Look,
    pub(crate) shape: Shape,
}

impl Model {
    /// The states, and then the decks that last.
    pub(crate) fn holdings(&self) -> Vec<Holding> {
        let states = self.wording.states.iter();
        let mut all = Vec::from_iter(states.map(|it| Holding {
            name: it.name.clone(),
            look: Look::Plain(it.meaning),
            shape: it.shape.clone(),
        }));
        let named = Vec::from_iter(all.iter().flat_map(|holding| holding.shape.places()));
        for (at, pool) in self.graph.pools.iter().enumerate().filter(|&(at, pool)| pool.deck == Some(at)) {
            let count = |(face, &weight): (i64, &usize)| match self.graph.nodes[weight] {
                Node::State(variable) if !named.contains(&variable) => Some((pool.look(face), variable)),
                _ => None,
            };
            let kinds = Vec::from_iter((0..).zip(&pool.weights).filter_map(count));
            let look = match pool.faces.as_ref().filter(|faces| faces.is_plain()) {
                Some(faces) if faces.attributes[0].names.is_empty() => Look::Plain(Meaning::Number(1)),
                Some(_) => Look::Plain(Meaning::Name),
                None => Look::Faces(at),
            };
            let name = format!("left({})", pool.name);
            all.extend((!kinds.is_empty()).then_some(Holding { name, look, shape: Shape::Bag(kinds) }));
        }
        all
    }
}

impl Holding {
    /// What it holds, given all the variables.
    pub(crate) fn members(&self, state: &[i64]) -> Vec<i64> {
        let each = |places: Vec<usize>| places.into_iter().map(|place| state[place]);
        match &self.shape {
            Shape::Bag(kinds) => kinds
                .iter()
                .flat_map(|&(kind, count)| std::iter::repeat_n(kind, state[count] as usize))
                .collect(),
            Shape::Prefix(size, _) => each(self.shape.places()).take(state[*size] as usize).collect(),
            shape => each(shape.places()).collect(),
        }
    }

    /// Whether it holds just `members`. A bag has no order.
    pub(crate) fn holds(&self, state: &[i64], members: &[i64]) -> bool {
        let Shape::Bag(kinds) = &self.shape else { return self.members(state) == members };
        let copies = |kind: i64| members.iter().filter(|&&member| member == kind).count() as i64;
        kinds.iter().all(|&(kind, count)| state[count] == copies(kind))
            && kinds.iter().map(|&(_, count)| state[count]).sum::<i64>() == members.len() as i64
    }
}
