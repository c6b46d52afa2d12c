//! Dice that explode have no fixed places, so those that an index can reach become single dice.

use super::groups::range;
use super::rewriter::Rewriter;
use crate::exact::lanes;
use crate::model::{
    Aggregate, Binary, Graph, Id, Model, Modifier, Node, Pool, Problem, Relation, Rethrow, Step,
};

/// A loop over exploding dice has more places, and the last of them is a fault that no throw lives to see.
const MOST_PLACES: i64 = 64;

/// The model with such dice, if it has any.
pub(super) fn unexploded(model: &Model) -> Option<Model> {
    let graph = &*model.graph;
    graph.pools.iter().find(|pool| !lanes::keeps_places(pool))?;
    let mut places = vec![0; graph.nodes.len()];
    for id in graph.needed_by(model.roots()) {
        let Node::Index(group, place) = graph.nodes[id] else { continue };
        for dice in lanes::inputs_of(graph, id).1.into_iter().filter(|&id| explodes(graph, id)) {
            let [_, most] =
                range(graph, place, 8).filter(|range| dice == group && range[1] <= MOST_PLACES)?;
            places[dice] = most.max(places[dice]).max(1);
        }
    }
    places.iter().find(|&&places| places > 0)?;
    Some(Rewriter::each_node(model, &|new, node| match (&graph.nodes[new.origin], node) {
        (&Node::Dice(pool, _), node) if places[new.origin] > 0 => {
            // Every pool has a node, even if nothing reads it.
            new.push(node);
            new.one_by_one(pool, places[new.origin])
        }
        (&Node::Index(old, _), Node::Index(group, place)) if places[old] > 0 => {
            let (singles, zero) = (new.graph.nodes[group].operands(), new.constant(0));
            let missing = new.push(Node::Binary(Binary::Require(Problem::NoSuchIndex), zero, zero));
            (1..=places[old]).zip(singles).fold(missing, |otherwise, (at, single)| {
                let count = new.graph.pools[lanes::pool_of(&new.graph, single).expect("it is a die").0].count;
                let (at, die) = (new.constant(at), new.make(Node::Aggregate(Aggregate::Sum, single)));
                let (is_chosen, die) = (
                    new.binary(Binary::Compare(Relation::Equal), place, at),
                    new.choice(count, die, missing),
                );
                new.choice(is_chosen, die, otherwise)
            })
        }
        (_, node) => new.push(node),
    }))
}

/// Whether these are so many dice, to which only their last modifier adds more.
fn explodes(graph: &Graph, id: Id) -> bool {
    lanes::pool_of(graph, id).is_some_and(|(pool, _)| {
        let mut pool = graph.pools[pool].clone();
        matches!(pool.steps.pop(), Some(Step { modifier: Modifier::Rethrow(how, _), .. }) if how.adds_dice())
            && lanes::keeps_places(&pool)
            && graph.constant(pool.count).is_some_and(|count| count > 0)
    })
}

impl Rewriter<'_> {
    /// The first `places` dice of a pool, and then the others in no order.
    fn one_by_one(&mut self, pool: usize, places: i64) -> Id {
        let whole = self.graph.pools[pool].clone();
        let (dice, zero) = (self.graph.constant(whole.count).unwrap_or(0), self.constant(0));
        let Some((&last @ Step { modifier: Modifier::Rethrow(how, test), number }, earlier)) =
            whole.steps.split_last()
        else {
            unreachable!("`explodes` passes no other pool")
        };
        let with = |count: Id, steps: &[Step<Id>]| Pool { count, steps: steps.to_vec(), ..whole.clone() };
        // The extra dice that are yet to be thrown. They come after all others, and are plain.
        let (mut owed, mut parts) = (zero, Vec::new());
        for place in 1..=places {
            let is_extra = place > dice;
            let count = if is_extra {
                self.binary(Binary::Compare(Relation::Greater), owed, zero)
            } else {
                self.constant(1)
            };
            let die = self.add_pool(with(count, if is_extra { &[] } else { earlier }));
            if is_extra {
                owed = self.binary(Binary::Subtract, owed, count);
            }
            if !is_extra || how == Rethrow::Explode {
                let matches = self.make(Node::Count(die, test, number));
                owed = self.binary(Binary::Add, owed, matches);
            }
            parts.push(die);
        }
        let others = self.constant((dice - places).max(0));
        parts.push(self.add_pool(with(others, &whole.steps)));
        parts.push(self.add_pool(with(owed, &[last][..usize::from(how == Rethrow::Explode)])));
        self.push(Node::Join(parts))
    }
}
