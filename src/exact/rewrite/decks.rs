//! A deck's hands are as a rule solved together. Where one hand decides the size of the next, or many
//! cards are read one by one, they are dealt in turn: each becomes a pool of its own, whose weights
//! are what the earlier ones have left of each kind.

use std::collections::BTreeSet;

use foldhash::HashMap;

use super::kinds::kinds;
use super::rewriter::Rewriter;
use crate::exact::budget::{Budget, Stop};
use crate::exact::lanes;
use crate::model::{Aspect, Binary, Graph, Id, Model, Node, Pool, Problem, Relation};
use crate::sorting::gathered;

/// A deck with more faces is not looked into.
pub(super) const MOST_FACES: i64 = 4096;
/// With more sets of cards that may be gone, dealing in turn is out of reach.
const MOST_SETS: f64 = 1e5;
/// Fewer combinations of single cards are as quickly solved together.
const FEW_DEALS: f64 = 1e5;
const MOST_SINGLES: i64 = 64;

/// How the rules read a hand.
#[derive(Clone, Default)]
struct HandUse {
    cards: BTreeSet<usize>,
    is_read_whole: bool,
}

/// A deck that is being dealt.
struct Deck {
    kinds: Vec<usize>,
    /// The nodes of what is left of each face, and of all, once the first hand is reached.
    left: Option<(Vec<Id>, Id)>,
}

/// `None` if every deck is best left as it is.
pub(super) fn dealt_in_turn(model: &Model, budget: &mut Budget) -> Result<Option<Model>, Stop> {
    let graph = &*model.graph;
    if graph.pools.iter().all(|pool| pool.deck.is_none()) {
        return Ok(None);
    }
    let (roots, mut uses) = (model.roots().collect::<Vec<_>>(), vec![HandUse::default(); graph.pools.len()]);
    for id in graph.needed_by(roots.iter().copied()) {
        for (pool, _) in graph.nodes[id].operands().into_iter().filter_map(|id| lanes::pool_of(graph, id)) {
            match graph.nodes[id] {
                Node::Member(_, index) => drop(uses[pool].cards.insert(index)),
                _ => uses[pool].is_read_whole = true,
            }
        }
    }
    let mut decks = HashMap::default();
    for deck in (0..graph.pools.len()).filter(|&pool| graph.pools[pool].deck == Some(pool)) {
        let kinds = kinds_to_deal(graph, deck, &uses, &roots, budget)?;
        decks.extend(kinds.map(|kinds| (deck, Deck { kinds, left: None })));
    }
    Ok((!decks.is_empty()).then(|| deal(model, &uses, decks)))
}

/// The kind of each face, if the deck is better dealt in turn.
fn kinds_to_deal(
    graph: &Graph,
    deck: usize,
    uses: &[HandUse],
    roots: &[Id],
    budget: &mut Budget,
) -> Result<Option<Vec<usize>>, Stop> {
    let hands = || graph.pools.iter().zip(uses).filter(|(pool, _)| pool.deck == Some(deck));
    let read = lanes::needed_by(graph, &hands().flat_map(|(pool, _)| pool.operands()).collect::<Vec<_>>());
    let mut pools_read = read.into_iter().filter_map(|id| lanes::pool_of(graph, id));
    let reads_itself = pools_read.any(|(pool, _)| graph.pools[pool].deck == Some(deck));
    let singles: usize = hands().map(|(_, used)| used.cards.len()).sum();
    let sides = graph.constant(graph.pools[deck].sides).filter(|sides| (1..=MOST_FACES).contains(sides));
    let Some(sides) = sides.filter(|_| reads_itself || singles > 3) else { return Ok(None) };
    let kinds = kinds(graph, (deck, sides as usize), roots, budget)?;
    let count = kinds.iter().enumerate().filter(|(face, kind)| face == *kind).count() as f64;

    let cards = |(pool, used): (&Pool, &HandUse)| match used.is_read_whole {
        true => vec![graph.constant(pool.count).unwrap_or(1).clamp(0, 10_000)],
        false => vec![1; used.cards.len()],
    };
    let gone: i64 = hands().flat_map(cards).rev().skip(1).sum();
    let Some(sets) = sets(graph, deck, &kinds, gone as usize) else { return Ok(None) };
    let deals: f64 = (0..singles).map(|_| count).product();
    Ok((reads_itself || deals > FEW_DEALS.max(10.0 * sets)).then_some(kinds))
}

/// The most sets of kinds that can be gone at once, while `gone` cards are dealt. `None` if they are too many.
fn sets(graph: &Graph, deck: usize, kinds: &[usize], gone: usize) -> Option<f64> {
    let mut copies = vec![0; kinds.len()];
    for (face, &kind) in kinds.iter().enumerate() {
        let weight = graph.pools[deck].weights.get(face).map_or(Some(1), |&weight| graph.constant(weight));
        copies[kind] += weight.map_or(gone, |weight| weight.clamp(0, gone as i64) as usize);
    }
    // By the number of cards.
    let mut sets = vec![1.0];
    for copies in copies.into_iter().filter(|&copies| copies > 0) {
        let with_kind = |cards: usize| sets.iter().take(cards + 1).skip(cards.saturating_sub(copies)).sum();
        sets = (0..(sets.len() + copies).min(gone + 1)).map(with_kind).collect();
        if sets.iter().any(|&sets: &f64| sets > MOST_SETS) {
            return None;
        }
    }
    sets.into_iter().reduce(f64::max)
}

fn deal(model: &Model, uses: &[HandUse], mut decks: HashMap<usize, Deck>) -> Model {
    let (old, mut new) = (&*model.graph, Rewriter::new(model));
    // How many single cards each pool becomes, if it does, and the number of its first new pool.
    let singles = |pool: usize| {
        let HandUse { cards, is_read_whole } = &uses[pool];
        let count = old.constant(old.pools[pool].count).filter(|count| (2..=MOST_SINGLES).contains(count))?;
        let is_dealt = decks.contains_key(&old.pools[pool].deck?);
        (is_dealt && !is_read_whole && *cards.last()? < count as usize).then_some(count as usize)
    };
    let singles: Vec<Option<usize>> = (0..old.pools.len()).map(singles).collect();
    let mut firsts = Vec::new();
    for (pool, singles) in old.pools.iter().zip(&singles) {
        firsts.push(new.graph.pools.len());
        new.graph.pools.extend(vec![pool.clone(); singles.unwrap_or(1)]);
    }

    let mut is_copied = vec![false; old.nodes.len()];
    let mut copy = |new: &mut Rewriter, ids: Vec<Id>| {
        for id in ids.into_iter().filter(|&id| !std::mem::replace(&mut is_copied[id], true)) {
            let node = new.renumbered(id);
            let single = |group| lanes::pool_of(old, group).filter(|&(pool, _)| singles[pool].is_some());
            new.ids[id] = match old.nodes[id] {
                Node::Dice(pool, view) => new.make(Node::Dice(firsts[pool], view)),
                Node::Member(group, index) => match single(group) {
                    Some((pool, view)) if Some(index) < singles[pool] => {
                        let card = new.make(Node::Dice(firsts[pool] + index, view));
                        new.push(Node::Member(card, 0))
                    }
                    _ => new.push(node),
                },
                _ => new.push(node),
            };
        }
    };
    for (number, _) in old.order().expect("the language refuses a circle of pools") {
        copy(&mut new, old.needed_by(old.pools[number].operands()));
        let (pool, first) = (new.renumbered_pool(number), firsts[number]);
        new.origin = pool.node;
        let Some(deck) = pool.deck.and_then(|deck| decks.get_mut(&deck)) else {
            let node = new.make(Node::Dice(first, Aspect::Attribute(0)));
            new.graph.pools[first] = Pool { node, deck: pool.deck.map(|deck| firsts[deck]), ..pool };
            continue;
        };
        let enough = deck.take(&mut new, &pool);
        for card in 0..singles[number].unwrap_or(1) {
            let (name, count, is_read) = match singles[number] {
                Some(_) => (
                    format!("{}{}", pool.name, card + 1),
                    new.constant(1),
                    uses[number].cards.contains(&card),
                ),
                None => (
                    pool.name.clone(),
                    pool.count,
                    uses[number].is_read_whole || !uses[number].cards.is_empty(),
                ),
            };
            let count = new.binary(Binary::Require(Problem::DeckTooSmall), count, enough);
            deck.add_hand(&mut new, first + card, Pool { name, count, ..pool.clone() }, is_read);
        }
    }
    copy(&mut new, (0..old.nodes.len()).collect());
    new.graph.turns = gathered(old.turns.iter().map(|(&pool, &turn)| (firsts[pool], turn)));
    new.finish()
}

impl Deck {
    /// Counts out the cards of a hand, and returns the node of whether there were enough.
    fn take(&mut self, new: &mut Rewriter, pool: &Pool) -> Id {
        let (_, all) = self.left.get_or_insert_with(|| {
            let (zero, one) = (new.constant(0), new.constant(1));
            let (mut left, mut all) = (vec![zero; self.kinds.len()], zero);
            for (face, &kind) in self.kinds.iter().enumerate() {
                let copies = pool.weights.get(face).copied().unwrap_or(one);
                let is_sound = new.binary(Binary::Compare(Relation::AtLeast), copies, zero);
                let copies = new.binary(Binary::Require(Problem::Weights), copies, is_sound);
                left[kind] = new.binary(Binary::Add, left[kind], copies);
                all = new.binary(Binary::Add, all, copies);
            }
            (left, all)
        });
        let enough = new.binary(Binary::Compare(Relation::AtMost), pool.count, *all);
        *all = new.binary(Binary::Subtract, *all, pool.count);
        enough
    }

    /// Cards that are not read change no chance, and so may as well stay in the deck.
    fn add_hand(&mut self, new: &mut Rewriter, number: usize, pool: Pool, is_read: bool) {
        let (left, _) = self.left.as_mut().expect("the cards were counted out");
        let (weights, node) = (left.clone(), new.make(Node::Dice(number, Aspect::Attribute(0))));
        let is_plain = pool.faces.as_ref().is_none_or(|faces| faces.is_plain());
        let view = if is_plain { Aspect::Attribute(0) } else { Aspect::Whole };
        let cards = new.make(Node::Dice(number, view));
        for face in (0..left.len()).filter(|&face| is_read && self.kinds[face] == face) {
            let look = new.constant(pool.value(view, pool.lowest + face as i64));
            let drawn = new.make(Node::Count(cards, Relation::Equal, look));
            left[face] = new.binary(Binary::Subtract, left[face], drawn);
        }
        new.graph.pools[number] = Pool { weights, node, deck: Some(number), ..pool };
    }
}
