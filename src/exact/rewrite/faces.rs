//! Pools that are read face by face are thrown so: how many dice show the first face, how many of the
//! others show the second, and so on. Rules that set pools against each other at each face can then
//! forget one face before the next is thrown, where a table of whole pools would hold every pair of them.

use std::cell::RefCell;
use std::collections::BTreeMap;

use foldhash::HashMap;
use num_integer::Integer;

use super::counts::{Counted, Turns, groups_under};
use super::rewriter::Rewriter;
use crate::exact::budget::{Budget, LOOKUP};
use crate::exact::lanes::{self, Lane, pool_of};
use crate::exact::pool;
use crate::model::{
    Aggregate, Aspect, Binary, Dice, GameFile, Graph, Id, MAX_DICE, Model, Modifier, Node, Pool, Relation,
    Step,
};
use crate::sorting::{Arrange, gathered};

/// A pool of which fewer counts are read has a small table as it is.
const FEWEST_COUNTS: usize = 3;
/// No more dice than these are as quickly read by their places.
const FEW_PLACES: usize = 3;
/// The most faces of all pools together.
const MOST_FACES: usize = 1000;

/// For the one node of the dice of each pool, the weight of each value that they can show.
type Weights = BTreeMap<Id, BTreeMap<i64, u64>>;

/// The model with such pools, if it has any. It throws other dice, so it cannot show a fault.
pub(in crate::exact) fn by_faces(model: &Model, budget: &mut Budget) -> Option<Model> {
    looped_by_faces(model).and_then(|model| rewritten(&model, budget)).or_else(|| rewritten(model, budget))
}

/// The game loaded again, if it has a loop that reads many dice by their places and need not.
fn looped_by_faces(model: &Model) -> Option<Model> {
    let is_late = |node: &Node| match *node {
        Node::Member(_, index) => index >= FEW_PLACES,
        Node::Index(_, place) => model.graph.constant(place) > Some(FEW_PLACES as i64),
        _ => false,
    };
    model.graph.nodes.iter().any(is_late).then_some(())?;
    let load = |loops_by_faces| GameFile { loops_by_faces, ..(*model.file).clone() }.model().ok();
    let looped = load(true).filter(|looped| looped.graph != model.graph && looped.scale == model.scale)?;
    // A model may be another than its file's, as that of a second figure is.
    load(false).filter(|own| own.graph == model.graph && own.roots().eq(model.roots())).map(|_| looped)
}

fn rewritten(model: &Model, budget: &mut Budget) -> Option<Model> {
    let graph = &*model.graph;
    let needed = graph.needed_by(model.roots());
    let (readers, weights) = fit_readers(graph, &needed, budget)?;
    let turns = turns(graph, &readers, &weights);
    // The hands of a deck take their turns at each face in the order of their nodes.
    let (known, decks) = (RefCell::new(HashMap::<Id, Counted>::default()), RefCell::new(Left::default()));
    Some(Rewriter::each_node(model, &|new, node| {
        let (origin, known) = (new.origin, &mut *known.borrow_mut());
        if let Node::Binary(compare @ Binary::Compare(_), size, bound) = graph.nodes[origin]
            && let (&Node::Aggregate(Aggregate::Size, group), Some(most)) =
                (&graph.nodes[size], graph.constant(bound))
            && let Some(group) = known.get(&group).filter(|_| readers.binary_search(&size).is_ok())
        {
            let size = new.size_up_to(most.saturating_add(1).max(0), group, &turns);
            return new.binary(compare, size, new.ids[bound]);
        } else if readers.binary_search(&origin).is_err() {
            return new.push(node);
        }
        for group in groups_under(graph, origin).expect("the reader is fit") {
            if !known.contains_key(&group) {
                let counted = match pool_of(graph, group) {
                    Some((pool, _)) => {
                        new.throw_by_faces(pool, &weights[&group], &turns, &mut decks.borrow_mut())
                    }
                    None => new.counted(&graph.nodes[group], known),
                };
                known.insert(group, counted);
            }
        }
        new.read(&graph.nodes[origin], known, &turns)
    }))
}

/// The nodes to work out from counts, ascending. Those that share a pool or a deck all are, or none is.
fn fit_readers(graph: &Graph, needed: &[Id], budget: &mut Budget) -> Option<(Vec<Id>, Weights)> {
    let reads_groups = |id: &Id| !graph.nodes[*id].is_group() && lanes::groups(graph, *id).next().is_some();
    let source = |pool: usize| graph.pools[pool].deck.unwrap_or(pool);
    let mut clusters: Vec<(Vec<Id>, Vec<Id>)> = Vec::new();
    let mut cluster_of = BTreeMap::<usize, usize>::new();
    for reader in needed.iter().copied().filter(reads_groups) {
        let mut dice = lanes::inputs_of(graph, reader).1;
        dice.retain(|&group| pool_of(graph, group).is_some());
        let mut cluster = (vec![reader], dice.clone());
        for (pool, _) in dice.iter().filter_map(|&id| pool_of(graph, id)) {
            if let Some(&earlier) = cluster_of.get(&source(pool)) {
                let (readers, dice) = std::mem::replace(&mut cluster, std::mem::take(&mut clusters[earlier]));
                cluster.0.extend(readers);
                cluster.1.extend(dice);
            }
        }
        cluster.1.sort_unstable();
        cluster.1.dedup();
        let pools = cluster.1.iter().filter_map(|&id| pool_of(graph, id));
        cluster_of.extend(pools.map(|(pool, _)| (source(pool), clusters.len())));
        budget.spend(LOOKUP * cluster.1.len() as u64).ok()?;
        clusters.push(cluster);
    }

    let (mut fit, mut all) = (Vec::new(), Weights::new());
    for (readers, dice) in clusters {
        let counts = readers.iter().filter(|&&id| match graph.nodes[id] {
            Node::Count(.., bound) => graph.constant(bound).is_some(),
            _ => false,
        });
        let is_listed = |&id: &Id| {
            let is_dice = |group| Lane::of(graph, group).is_none_or(|lane| lane.has_dice);
            let is_sum = matches!(graph.nodes[id], Node::Aggregate(Aggregate::Sum | Aggregate::Size, group) | Node::Count(group, ..) if matches!(graph.nodes[group], Node::Join(_)));
            !is_sum && !lanes::can_read(graph, &graph.nodes[id]) && lanes::groups(graph, id).any(is_dice)
        };
        if (counts.count() >= FEWEST_COUNTS && !dice.is_empty()
            || dice.len() <= lanes::MOST_POOLS && readers.iter().any(is_listed))
            && readers.iter().all(|&id| groups_under(graph, id).is_some())
            && let Some(weights) = weights_of(graph, &dice, budget)
        {
            fit.extend(readers);
            all.extend(weights);
        }
    }
    fit.sort_unstable();
    (!all.is_empty() && all.values().map(BTreeMap::len).sum::<usize>() <= MOST_FACES).then_some((fit, all))
}

/// `None` unless each pool is seen in one way, and is so many like dice or a hand from a deck that never changes.
fn weights_of(graph: &Graph, nodes: &[Id], budget: &mut Budget) -> Option<Weights> {
    let mut all = Weights::new();
    for (at, &id) in nodes.iter().enumerate() {
        let (number, view) = pool_of(graph, id)?;
        let pool = &graph.pools[number];
        let clashes = |(other, its_view): (usize, Aspect)| {
            other == number || pool.deck.is_some() && graph.pools[other].deck == pool.deck && its_view != view
        };
        (!nodes[..at].iter().filter_map(|&id| pool_of(graph, id)).any(clashes)).then_some(())?;
        pool.operands().skip(1).all(|id| graph.constant(id).is_some()).then_some(())?;
        let die = Dice::one_pool(pool, 1, &|id| Ok(graph.constant(id).unwrap_or(0))).ok()?;
        let hands = graph.pools.iter().filter(|other| pool.deck.is_some() && other.deck == pool.deck);
        let cards: Option<u64> =
            hands.map(|hand| u32::try_from(graph.constant(hand.count)?).ok().map(u64::from)).sum();
        (die.sides as usize <= MOST_FACES && cards? <= die.tickets()).then_some(())?;
        for (value, weight) in pool::one_die((number, pool), die, view, budget)? {
            *all.entry(id)
                .or_default()
                .entry(Some(value).filter(|&value| Counted::can_hold(value))?)
                .or_default() += weight;
        }
    }
    Some(all)
}

/// The turn of each value, from 1: from the end that is ranked first, or else as the rules name them.
fn turns(graph: &Graph, readers: &[Id], weights: &Weights) -> Turns {
    let mut values = Vec::from_iter(weights.values().flat_map(|weights| weights.keys().copied()));
    values.sort_unstable();
    values.dedup();
    let nodes = readers.iter().flat_map(|&id| groups_under(graph, id).into_iter().flatten().chain([id]));
    let is_from_top = nodes.filter_map(|id| match graph.nodes[id] {
        Node::Modified(_, Step { modifier, .. }) if modifier.keeps_or_drops() => {
            Some(matches!(modifier, Modifier::KeepHighest | Modifier::DropHighest))
        }
        Node::Highest(..) | Node::Beats(..) | Node::Aggregate(Aggregate::Run, _) => Some(true),
        _ => None,
    });
    let named = Vec::from_iter(readers.iter().filter_map(|&id| match graph.nodes[id] {
        Node::Count(_, Relation::Equal, bound) => graph.constant(bound),
        _ => None,
    }));
    match is_from_top.max() {
        Some(true) => values.reverse(),
        Some(false) => {}
        None => values
            .sort_by_cached_key(|value| named.iter().position(|name| name == value).unwrap_or(usize::MAX)),
    }
    gathered(values.into_iter().zip(1..))
}

/// For each deck and each of its values, the nodes of the cards that earlier hands have left of later values,
/// and of this one.
type Left = HashMap<(usize, i64), [Id; 2]>;

impl Rewriter<'_> {
    fn throw_by_faces(
        &mut self,
        pool: usize,
        weights: &BTreeMap<i64, u64>,
        turns: &Turns,
        left: &mut Left,
    ) -> Counted {
        let Pool { count: size, deck, .. } = self.renumbered_pool(pool);
        let (mut dice, mut later, mut counts) = (size, weights.values().sum::<u64>(), BTreeMap::new());
        let mut in_turn =
            Vec::from_iter(weights.iter().map(|(&value, &weight)| (turns[&value], value, weight)));
        in_turn.arrange_by_key(|&(turn, ..)| turn);
        for (turn, value, weight) in in_turn {
            later -= weight;
            let unit = if deck.is_some() { 1 } else { later.gcd(&weight) };
            let mut sides = [later, weight].map(|weight| self.constant((weight / unit) as i64));
            sides = deck.and_then(|deck| left.get(&(deck, value))).copied().unwrap_or(sides);
            let count = if later == 0 { dice } else { self.successes(dice, sides, deck.is_some(), turn) };
            dice = self.binary(Binary::Subtract, dice, count);
            if let Some(deck) = deck {
                let rest = [(sides[0], dice), (sides[1], count)]
                    .map(|(had, gone)| self.binary(Binary::Subtract, had, gone));
                left.insert((deck, value), rest);
            }
            counts.insert(value, count);
        }
        let is_sound = self.is_within(size, MAX_DICE as i64);
        Counted { counts, size: Some(size), is_sound }
    }

    /// Among so many dice or cards, given the weights of failure and success.
    fn successes(&mut self, count: Id, weights: [Id; 2], are_cards: bool, turn: usize) -> Id {
        let (sides, number) = (self.constant(2), self.graph.pools.len());
        let (plain, deck) = (Pool::plain(String::new(), count, sides, 0), are_cards.then_some(number));
        let node =
            self.add_pool(Pool { lowest: 0, weights: weights.into(), is_chance: !are_cards, deck, ..plain });
        self.graph.turns.insert(number, turn);
        self.push(Node::Aggregate(Aggregate::Sum, node))
    }
}
