//! Groups that can be read as numbers are, and those that are no lanes are listed.

use std::borrow::Cow;

use super::rewriter::{Rewriter, with_operands};
use crate::exact::lanes::{self, Lane};
use crate::model::{
    Aggregate, Binary, Graph, Id, Model, Modifier, Node, Problem, Reads, Relation, Step, Unary,
};

/// A longer list is added up member by member, so that a table need not hold them all.
const SHORT_LIST: usize = 8;
/// The most dice among which an index may choose without the pool being listed.
const MOST_CHOICES: i64 = 1000;

/// The model with totals of joins and of long lists as arithmetic, and indices as single dice.
pub(super) fn simplified(model: &Model) -> Cow<'_, Model> {
    let may_change = |node: &Node| {
        matches!(node, Node::Index(..) | Node::Join(_) | Node::When(..))
            || matches!(node, Node::List(members) if members.len() > SHORT_LIST)
    };
    if !model.graph.nodes.iter().any(may_change) {
        return Cow::Borrowed(model);
    }
    Cow::Owned(Rewriter::each_node(model, &|new, node| {
        let simpler = match node {
            Node::Join(ref parts) if parts.len() == 1 => Some(parts[0]),
            Node::Index(group, place) => new.index(group, place),
            Node::Aggregate(_, group) | Node::Count(group, ..) => new.total(&node, group),
            _ => None,
        };
        simpler.unwrap_or_else(|| new.push(node))
    }))
}

/// The model in which lanes are read only by nodes that can, and are otherwise listed first.
pub(super) fn listed(model: &Model) -> Cow<'_, Model> {
    let may_change = |node: &Node| {
        matches!(
            node,
            Node::Index(..) | Node::Join(_) | Node::Without(..) | Node::When(..) | Node::Mapped(..)
        ) || matches!(node, Node::Modified(_, Step { modifier: Modifier::Only(_), .. }))
    };
    let graph = &model.graph;
    if !graph.nodes.iter().any(|node| may_change(node) || counts_one_card(graph, node))
        && !graph.has_dependent_dice()
    {
        return Cow::Borrowed(model);
    }
    Cow::Owned(Rewriter::each_node(model, &|new, node| {
        let node = match node {
            Node::Count(card, test, look) if counts_one_card(&new.graph, &node) => {
                Node::Binary(Binary::Compare(test), new.make(Node::Aggregate(Aggregate::Sum, card)), look)
            }
            _ => new.narrowed(node),
        };
        new.with_lists(node)
    }))
}

/// A deck that lasts is counted kind by kind. If one card is all that it deals, that need only be read once.
fn counts_one_card(graph: &Graph, node: &Node) -> bool {
    let Node::Count(cards, _, look) = *node else { return false };
    lanes::pool_of(graph, cards).is_some_and(|(number, _)| {
        let pool = &graph.pools[number];
        let hands = (0..graph.pools.len()).filter(|&hand| graph.pools[hand].deck == Some(number));
        graph.constant(look).is_some()
            && graph.constant(pool.count) == Some(1)
            && pool.steps.is_empty()
            && pool.weights.iter().any(|&weight| graph.reads[weight] != Reads::Nothing)
            && hands.eq([number])
    })
}

impl Rewriter<'_> {
    /// Adds a node, which reads lists in place of the lanes that it cannot read.
    fn with_lists(&mut self, node: Node) -> Id {
        let id = self.push(node.clone());
        if lanes::can_read(&self.graph, &node) || node.is_group() && Lane::of(&self.graph, id).is_some() {
            return id;
        }
        let listed = with_operands(&node, &mut |operand| match Lane::of(&self.graph, operand) {
            Some(Lane { has_dice: true, .. }) => self.make(Node::Join(vec![operand])),
            _ => operand,
        });
        if listed == node { id } else { self.push(listed) }
    }

    /// A node that reads the highest or lowest few of a join needs only those of the parts so far.
    fn narrowed(&mut self, node: Node) -> Node {
        let (group, modifier, number) = match node {
            Node::Modified(
                group,
                Step { modifier: modifier @ (Modifier::KeepHighest | Modifier::KeepLowest), number },
            ) => (group, modifier, self.graph.constant(number)),
            Node::Highest(group, rank) => (group, Modifier::KeepHighest, self.graph.constant(rank)),
            Node::Aggregate(Aggregate::Max, group) => (group, Modifier::KeepHighest, Some(1)),
            Node::Aggregate(Aggregate::Min, group) => (group, Modifier::KeepLowest, Some(1)),
            _ => return node,
        };
        let (Node::Join(parts), Some(number @ 1..)) = (self.graph.nodes[group].clone(), number) else {
            return node;
        };
        if Lane::of(&self.graph, group).is_some() {
            return node;
        }
        let (step, mut best) = (Step { modifier, number: self.constant(number) }, None);
        for part in parts {
            let part =
                if lanes::is_listed(&self.graph, part) { self.graph.nodes[part].operands()[0] } else { part };
            let mut kept = self.with_lists(Node::Modified(part, step));
            if let Some(best) = best {
                let both = self.with_lists(Node::Join(vec![best, kept]));
                kept = self.with_lists(Node::Modified(both, step));
            }
            best = Some(self.make(Node::Join(vec![kept])));
        }
        with_operands(&node, &mut |id| best.filter(|_| id == group).unwrap_or(id))
    }

    /// What `reader` reads from `group`, as arithmetic on its parts.
    fn total(&mut self, reader: &Node, group: Id) -> Option<Id> {
        let (base, changes) = lanes::base(&self.graph, group);
        let ranks = |&id: &Id| matches!(self.graph.nodes[id], Node::Modified(_, step) if step.modifier.keeps_or_drops());
        let adds = matches!(reader, Node::Aggregate(Aggregate::Sum | Aggregate::Size, _) | Node::Count(..))
            && !changes.iter().any(ranks);
        let of_part = |new: &mut Self, part: Id| {
            let (mut old, mut changed) = (base, part);
            for &change in &changes {
                let node =
                    with_operands(&new.graph.nodes[change], &mut |id| if id == old { changed } else { id });
                (old, changed) = (change, new.make(node));
            }
            let reader = with_operands(reader, &mut |id| if id == group { changed } else { id });
            new.total(&reader, changed).unwrap_or_else(|| new.make(reader))
        };
        let (operator, parts): (_, Vec<Id>) = match self.graph.nodes[base].clone() {
            Node::Join(parts) if adds => {
                (Binary::Add, parts.into_iter().map(|part| of_part(self, part)).collect())
            }
            Node::When(condition, part) if adds => {
                let (total, none) = (of_part(self, part), self.constant(0));
                return Some(self.make(Node::If(condition, total, none)));
            }
            Node::List(members) if members.len() > SHORT_LIST && changes.is_empty() => match *reader {
                Node::Aggregate(Aggregate::Sum, _) => (Binary::Add, members),
                Node::Aggregate(Aggregate::Min, _) => (Binary::Min, members),
                Node::Aggregate(Aggregate::Max, _) => (Binary::Max, members),
                Node::Count(_, test, bound) => {
                    let holds = |member| self.binary(Binary::Compare(test), member, bound);
                    (Binary::Add, members.into_iter().map(holds).collect())
                }
                _ => return None,
            },
            _ => return None,
        };
        parts.into_iter().reduce(|total, part| self.binary(operator, total, part))
    }

    /// A member of a pool, as a choice among single dice.
    fn index(&mut self, group: Id, place: Id) -> Option<Id> {
        let (dice, changes) = lanes::base(&self.graph, group);
        let pool = &self.graph.pools[lanes::pool_of(&self.graph, dice)?.0];
        Lane::of(&self.graph, group)
            .filter(|lane| !lane.has_keeps && !lane.may_drop && lanes::keeps_places(pool))?;
        let (count, [least, most]) = (pool.count, range(&self.graph, place, 8).unwrap_or([1, i64::MAX]));
        let known = self.graph.constant(count);
        let (least, most) = (least.max(1), most.min(known.unwrap_or(i64::MAX)));
        if most.saturating_sub(least) >= MOST_CHOICES {
            return None;
        }
        let never = self.constant(0);
        let missing = self.push(Node::Binary(Binary::Require(Problem::NoSuchIndex), never, never));
        let mut chosen = missing;
        for at in (least..=most).rev() {
            let mut member = self.make(Node::Member(dice, usize::try_from(at - 1).ok()?));
            for &change in &changes {
                member = match self.graph.nodes[change] {
                    Node::Mapped(_, table) => self.make(Node::Lookup(table, member)),
                    Node::Modified(_, Step { modifier, number }) => {
                        let bound = if modifier == Modifier::RaiseTo { Binary::Max } else { Binary::Min };
                        self.binary(bound, member, number)
                    }
                    _ => return None,
                };
            }
            let at = self.constant(at);
            let is_there = self.binary(Binary::Compare(Relation::AtLeast), count, at);
            let member = self.choice(is_there, member, missing);
            let is_chosen = self.binary(Binary::Compare(Relation::Equal), place, at);
            chosen = self.choice(is_chosen, member, chosen);
        }
        Some(chosen)
    }
}

/// Bounds on a node's value, if they can be seen within `depth` nodes of it.
pub(super) fn range(graph: &Graph, id: Id, depth: u32) -> Option<[i64; 2]> {
    let inner = |id| range(graph, id, depth.checked_sub(1)?);
    Some(match graph.nodes[id] {
        Node::Constant(value) => [value; 2],
        Node::Unary(Unary::Limit(_), a) => inner(a)?,
        Node::Binary(Binary::Compare(_), ..) | Node::And(..) | Node::Or(..) | Node::Unary(Unary::Not, _) => {
            [0, 1]
        }
        Node::If(_, a, b) => inner(a).zip(inner(b)).map(|(a, b)| [a[0].min(b[0]), a[1].max(b[1])])?,
        Node::Binary(Binary::Add, a, b) => {
            let (a, b) = (inner(a)?, inner(b)?);
            [a[0].checked_add(b[0])?, a[1].checked_add(b[1])?]
        }
        Node::Aggregate(Aggregate::Sum, dice) => {
            let pool = &graph.pools[lanes::pool_of(graph, dice)?.0];
            (pool.faces.is_none() && pool.steps.is_empty()).then_some(())?;
            let (count, sides) = (graph.constant(pool.count)?, graph.constant(pool.sides)?);
            [count.checked_mul(pool.lowest)?, count.checked_mul(lanes::face_at(pool, sides.checked_sub(1)?))?]
        }
        _ => return None,
    })
}
