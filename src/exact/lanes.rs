//! How nodes read dice. A *lane* is a group that can be read face by face: dice, with what is done
//! to each of them, and then what is kept. Any other group is *listed*: each set of its members is
//! handed to the interpreter. A `Join` of one group stands for that list, which a table can hold.

use foldhash::HashSet;
use num_bigint::BigUint;

use crate::model::{Aggregate, Aspect, Graph, Id, Modifier, Node, Pool, Reads, Step};

/// More pools than this in one lane would have too many counts of dice that are still to come.
pub(super) const MOST_POOLS: usize = 6;

#[derive(Clone, Copy, Default)]
pub(super) struct Lane {
    pub(super) has_dice: bool,
    pub(super) has_keeps: bool,
    /// Whether a filter or a table may drop members, so that it can be ranked only from the top.
    pub(super) may_drop: bool,
}

impl Lane {
    pub(super) fn of(graph: &Graph, group: Id) -> Option<Self> {
        let (base, changes) = base(graph, group);
        let parts = parts(graph, base)?;
        let pools: Vec<(usize, Aspect)> = parts.iter().filter_map(|&part| pool_of(graph, part)).collect();
        let mut lane = Self { has_dice: !pools.is_empty(), ..Self::default() };
        for (at, &change) in changes.iter().enumerate() {
            match graph.nodes[change] {
                Node::Modified(_, Step { modifier: Modifier::RaiseTo | Modifier::LowerTo, .. }) => {}
                Node::Modified(_, Step { modifier, .. }) if modifier.keeps_or_drops() => {
                    lane.has_keeps = true;
                    if lane.may_drop && matches!(modifier, Modifier::KeepLowest | Modifier::DropLowest) {
                        return None;
                    }
                }
                _ if lane.has_keeps => return None,
                Node::Mapped(_, table) if at == 0 && pools.len() == parts.len() => {
                    let has = |&(pool, view): &(usize, Aspect)| has_every_face(graph, table, pool, view);
                    lane.may_drop = !pools.iter().all(has);
                }
                _ => lane.may_drop = true,
            }
        }
        Some(lane)
    }
}

fn has_every_face(graph: &Graph, table: usize, pool: usize, view: Aspect) -> bool {
    let pool = &graph.pools[pool];
    let has = |index| graph.lookups[table].contains_key(&pool.value(view, face_at(pool, index)));
    pool.steps.is_empty() && graph.constant(pool.sides).is_some_and(|sides| (0..sides).all(has))
}

/// The face with this index from 0.
pub(super) fn face_at(pool: &Pool, index: i64) -> i64 {
    pool.listed.get(index as usize).copied().unwrap_or(pool.lowest + index)
}

/// Whether each die of the pool stays one die, in its place.
pub(super) fn keeps_places(pool: &Pool) -> bool {
    pool.steps.iter().all(|step| match step.modifier.rethrow() {
        Some(how) => !how.adds_dice(),
        None => matches!(step.modifier, Modifier::RaiseTo | Modifier::LowerTo),
    })
}

/// What a group is made from, and the nodes that then modify or map it, in order.
pub(super) fn base(graph: &Graph, mut group: Id) -> (Id, Vec<Id>) {
    let mut changes = Vec::new();
    while let Node::Modified(inner, _) | Node::Mapped(inner, _) = graph.nodes[group] {
        changes.push(std::mem::replace(&mut group, inner));
    }
    changes.reverse();
    (group, changes)
}

/// The dice and the lists that a lane starts from, if `base` can start one.
pub(super) fn parts(graph: &Graph, base: Id) -> Option<Vec<Id>> {
    let is_plain = |id: Id| matches!(graph.nodes[id], Node::Dice(..) | Node::List(_));
    let Node::Join(parts) = &graph.nodes[base] else { return is_plain(base).then(|| vec![base]) };
    if parts.len() < 2 || !parts.iter().all(|&part| is_plain(part)) {
        return None;
    }
    let pools: Vec<(usize, Aspect)> = parts.iter().filter_map(|&part| pool_of(graph, part)).collect();
    let fits = |(at, &(pool, view)): (usize, &(usize, Aspect))| {
        view == pools[0].1
            && !has_thrown_weights(graph, pool)
            && pools[..at].iter().all(|other| other.0 != pool)
    };
    let members = parts.iter().flat_map(|&part| graph.nodes[part].operands());
    let thrown = members.filter(|&member| graph.reads[member] == Reads::Dice).count();
    (pools.len() <= MOST_POOLS && thrown <= 2 && pools.iter().enumerate().all(fits)).then(|| parts.clone())
}

/// Such a pool is best solved after those that it reads, and not with them.
fn has_thrown_weights(graph: &Graph, pool: usize) -> bool {
    graph.pools[pool].weights.iter().any(|&weight| graph.reads[weight] == Reads::Dice)
}

pub(super) fn pool_of(graph: &Graph, id: Id) -> Option<(usize, Aspect)> {
    if let Node::Dice(pool, view) = graph.nodes[id] { Some((pool, view)) } else { None }
}

/// Whether the walk over the faces can work out `node`, which has groups for operands.
pub(super) fn can_read(graph: &Graph, node: &Node) -> bool {
    let lane = |group| Lane::of(graph, group);
    let is_whole = |group| {
        lane(group).is_some_and(|lane| !lane.may_drop)
            && !pools_of(graph, group).any(|pool| has_thrown_weights(graph, pool))
    };
    match *node {
        Node::Member(..) => true,
        Node::Aggregate(Aggregate::Min, group) => lane(group).is_some_and(|lane| !lane.may_drop),
        Node::Aggregate(_, group) | Node::Count(group, ..) | Node::Highest(group, _) => lane(group).is_some(),
        Node::Beats(a, b) => is_whole(a) && is_whole(b),
        Node::Modified(..) | Node::Mapped(..) | Node::Index(..) | Node::Without(..) | Node::When(..) => false,
        Node::Join(_) | Node::List(_) | Node::Dice(..) | Node::Constant(_) | Node::State(_) => false,
        Node::Unary(..) | Node::Binary(..) | Node::And(..) | Node::Or(..) | Node::If(..) => false,
        Node::Lookup(..) | Node::HasKey(..) => false,
    }
}

pub(super) fn is_listed(graph: &Graph, id: Id) -> bool {
    matches!(&graph.nodes[id], Node::Join(parts) if parts.len() == 1) && graph.reads[id] == Reads::Dice
}

/// The groups that a number, or a listed group, reads.
pub(super) fn groups(graph: &Graph, id: Id) -> impl Iterator<Item = Id> {
    let reads = !graph.nodes[id].is_group() || is_listed(graph, id);
    let operands = if reads { graph.nodes[id].operands() } else { Vec::new() };
    operands.into_iter().filter(|&operand| graph.nodes[operand].is_group())
}

fn pools_of(graph: &Graph, group: Id) -> impl Iterator<Item = usize> {
    parts(graph, base(graph, group).0).into_iter().flatten().filter_map(|part| Some(pool_of(graph, part)?.0))
}

/// The pools that a node itself reads.
pub(super) fn pools_read(graph: &Graph, id: Id) -> impl Iterator<Item = usize> {
    groups(graph, id).flat_map(|group| pools_of(graph, group))
}

/// The numbers and listed groups that a node reads, by itself or through other groups, and those groups.
pub(super) fn inputs_of(graph: &Graph, id: Id) -> (Vec<Id>, Vec<Id>) {
    let (mut inputs, mut groups, mut unread) = (Vec::new(), Vec::new(), graph.nodes[id].operands());
    let mut seen = HashSet::default();
    while let Some(operand) = unread.pop() {
        let node = &graph.nodes[operand];
        if !node.is_group() || is_listed(graph, operand) {
            inputs.push(operand);
        } else if !matches!(node, Node::Join(_) | Node::Without(..)) || seen.insert(operand) {
            groups.push(operand);
            unread.extend(node.operands());
        }
    }
    inputs.reverse();
    (inputs, groups)
}

/// The pool, and before it the earlier hands of its deck, which may leave too few cards for it.
pub(super) fn with_earlier_hands(graph: &Graph, pool: usize) -> impl Iterator<Item = usize> {
    let deck = graph.pools[pool].deck;
    (deck.unwrap_or(pool)..=pool).filter(move |&other| graph.pools[other].deck == deck)
}

/// `roots` and every node that they read, also through pools, ascending.
pub(super) fn needed_by(graph: &Graph, roots: &[Id]) -> Vec<Id> {
    let (mut is_needed, mut unread) = (vec![false; graph.nodes.len()], roots.to_vec());
    while let Some(id) = unread.pop() {
        if !std::mem::replace(&mut is_needed[id], true) {
            unread.extend(graph.nodes[id].operands());
            let pools = pool_of(graph, id).into_iter().flat_map(|(pool, _)| with_earlier_hands(graph, pool));
            unread.extend(pools.flat_map(|pool| graph.pools[pool].operands()));
        }
    }
    (0..is_needed.len()).filter(|&id| is_needed[id]).collect()
}

/// What a node is made from. For dice, that is what their pool reads.
pub(super) fn operands(graph: &Graph, id: Id) -> Vec<Id> {
    match pool_of(graph, id) {
        Some((pool, _)) => graph.pools[pool].operands().collect(),
        None => graph.nodes[id].operands(),
    }
}

/// For each node, a bit for each pool that it depends on. The hands of a deck share the bit of the first.
pub(super) fn dice_read(graph: &Graph) -> Vec<BigUint> {
    let mut dice: Vec<BigUint> = Vec::with_capacity(graph.nodes.len());
    for id in 0..graph.nodes.len() {
        let thrown = operands(graph, id).into_iter().filter(|&operand| graph.reads[operand] == Reads::Dice);
        let mut read = thrown.fold(BigUint::ZERO, |read, operand| read | &dice[operand]);
        if let Some((pool, _)) = pool_of(graph, id) {
            read.set_bit(graph.pools[pool].deck.unwrap_or(pool) as u64, true);
        }
        dice.push(read);
    }
    dice
}
