//! The kinds of card in a deck: faces that no rule tells apart are of one kind.

use foldhash::HashMap;

use crate::exact::budget::{Budget, LOOKUP, Stop, product};
use crate::exact::lanes;
use crate::model::{Aggregate, Graph, Id, Node, Reads, Values};

/// What a node sees of the deck.
#[derive(Clone, Copy, PartialEq)]
enum Sight {
    /// It is a constant.
    Nothing,
    /// One card of a pool, and constants.
    Card(usize, usize),
    /// It is a group with something of each card of a hand.
    Each,
    /// It adds something for each card of a hand.
    Total,
    More,
}

/// For each of `sides` faces, the first that gives all of `roots` the same values in its place.
pub(super) fn kinds(
    graph: &Graph,
    (deck, sides): (usize, usize),
    roots: &[Id],
    budget: &mut Budget,
) -> Result<Vec<usize>, Stop> {
    let hands = || (0..graph.pools.len()).filter(|&pool| graph.pools[pool].deck == Some(deck));
    let roots: Vec<Id> =
        roots.iter().copied().chain(graph.pools.iter().flat_map(|pool| pool.operands())).collect();
    let (mut sights, mut cards) = (vec![Sight::More; graph.nodes.len()], vec![1; graph.pools.len()]);
    let (mut work, mut seen) = (Vec::new(), roots.clone());
    for id in graph.needed_by(roots) {
        let operands = graph.nodes[id].operands();
        let mut varying = operands.iter().map(|&id| sights[id]).filter(|&sight| sight != Sight::Nothing);
        let common = varying.next().filter(|&first| varying.all(|other| other == first));
        sights[id] = match (&graph.nodes[id], common) {
            _ if graph.reads[id] == Reads::Nothing => Sight::Nothing,
            (&Node::Dice(pool, _), _) if graph.pools[pool].deck == Some(deck) => {
                if graph.constant(graph.pools[pool].count) == Some(1) {
                    Sight::Card(pool, 0)
                } else {
                    Sight::Each
                }
            }
            (_, Some(card @ Sight::Card(..))) => card,
            (&Node::Member(group, index), Some(Sight::Each)) => {
                lanes::pool_of(graph, group).map_or(Sight::More, |(pool, _)| {
                    cards[pool] = cards[pool].max(index + 1);
                    Sight::Card(pool, index)
                })
            }
            (Node::Mapped(..), Some(Sight::Each)) => Sight::Each,
            (Node::Modified(_, step), Some(Sight::Each)) if !step.modifier.keeps_or_drops() => Sight::Each,
            (Node::Aggregate(Aggregate::Sum | Aggregate::Size, _) | Node::Count(..), Some(Sight::Each)) => {
                Sight::Total
            }
            _ => Sight::More,
        };
        if sights[id] == Sight::More { seen.extend(operands) } else { work.push(id) }
    }
    seen.retain(|&id| !matches!(sights[id], Sight::Nothing | Sight::More));

    let most_cards = cards.iter().copied().max().unwrap_or(1);
    budget.spend(product([sides, work.len() + seen.len(), LOOKUP as usize + most_cards]))?;
    let (mut values, mut firsts) = (Values::default(), HashMap::default());
    values.faces = vec![Vec::new(); graph.pools.len()];
    let kind = |face: usize| {
        hands()
            .for_each(|pool| values.faces[pool] = vec![graph.pools[pool].lowest + face as i64; cards[pool]]);
        values.work_out(graph, &work);
        let look =
            |&id: &Id| (values.numbers[id], values.members(id).ok().and_then(|all| all.first().copied()));
        *firsts.entry(seen.iter().map(look).collect::<Vec<_>>()).or_insert(face)
    };
    Ok((0..sides).map(kind).collect())
}
