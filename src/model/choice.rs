//! The choices of a game, and the order in which they and the dice make up a throw.
//!
//! An option is a list of integers, and is put in a pool as if it had been thrown. A reroll changes the faces
//! of its dice in place, so a node has the value of the moment at which it is worked out.

use std::any::Any;
use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use super::graph::{Graph, Reads};
use super::label::Meaning;
use super::node::{Id, Node};
use super::order::PoolStage;
use super::wording::Extent;
use crate::sorting::Arrange;

/// One choice in a throw. A reroll that is repeated is one for each time.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Choice {
    /// Such as `keep_2`, and the `keep` of its section.
    pub(crate) name: String,
    pub(crate) section: String,
    pub(crate) pick: Pick,
    /// The group from which an option is picked.
    pub(crate) among: Id,
    pub(crate) allow: Option<Id>,
    /// This and `rule` are groups.
    pub(crate) otherwise: Option<Id>,
    pub(crate) rule: Option<Id>,
    pub(crate) sees: Vec<Sight>,
    /// Whether the options can tell the player something that is not seen.
    pub(crate) has_telling_options: bool,
    /// The `Dice` nodes of the pools that get the option: that of the section, and that of this time alone.
    pub(crate) taken: [Id; 2],
    pub(crate) look: Look,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Pick {
    One,
    Part,
    /// `among` is the dice. The cards that go are added to the pool of `discards`.
    Reroll {
        at_most: Option<Id>,
        discards: Option<Id>,
    },
}

/// A value or a group that the player is shown.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Sight {
    pub(crate) name: String,
    pub(crate) node: Id,
    pub(crate) look: Look,
}

/// What the integers of an option or a sight stand for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Look {
    Plain(Meaning),
    /// Whole faces of this pool.
    Faces(usize),
}

/// The mean that the player cares for. What is asked of a game does not change it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Goal {
    pub(crate) payout: Id,
    pub(crate) final_payout: Id,
    pub(crate) scale: i64,
    pub(crate) is_least: bool,
}

/// Where the parts of a choice are written.
#[derive(Clone, Debug, Default)]
pub(crate) struct ChoicePlaces {
    pub(crate) name: Extent,
    /// `allow`, or else what gives the options.
    pub(crate) options: Extent,
    pub(crate) otherwise: Extent,
    pub(crate) rule: Extent,
}

/// The nodes that read dice, and must be worked out for each part of a choice.
#[derive(Debug)]
pub(crate) struct Needs {
    pub(crate) seen: Vec<Id>,
    pub(crate) offered: Vec<Id>,
    pub(crate) allowed: Vec<Id>,
    pub(crate) ruled: Vec<Id>,
    pub(crate) rethrown: Vec<Id>,
}

#[derive(Debug)]
pub(crate) struct Choices {
    pub(crate) list: Vec<Choice>,
    pub(crate) places: Vec<ChoicePlaces>,
    pub(crate) goal: Goal,
    pub(crate) needs: Vec<Needs>,
    /// The pools that are thrown before each choice, and then after the last. Each is thrown as late as it can
    /// be. What is hidden might as well not have been thrown yet, and that is far less to reckon with.
    pub(crate) stages: Vec<Vec<PoolStage>>,
    /// For each node, whether the order of its members is read.
    pub(crate) is_ordered: Vec<bool>,
    /// For each pool, whether its dice are sorted as soon as they are thrown.
    pub(crate) is_sorted: Vec<bool>,
    /// Best play, once the module above that finds it has done so.
    pub(crate) policy: OnceLock<Arc<dyn Any + Send + Sync>>,
}

impl Choice {
    /// The nodes that decide its options.
    pub(crate) fn offering(&self) -> impl Iterator<Item = Id> {
        let at_most = if let Pick::Reroll { at_most, .. } = self.pick { at_most } else { None };
        [self.among].into_iter().chain(at_most).chain(self.otherwise).chain(self.allow)
    }

    pub(crate) fn seeing(&self) -> impl Iterator<Item = Id> {
        self.sees.iter().map(|sight| sight.node)
    }

    pub(crate) fn roots(&self) -> impl Iterator<Item = Id> {
        Vec::from_iter(self.offering().chain(self.seeing()).chain(self.rule)).into_iter()
    }

    /// The pool that it throws again, if it does.
    pub(crate) fn rerolled(&self, graph: &Graph) -> Option<usize> {
        matches!(self.pick, Pick::Reroll { .. }).then(|| graph.pool_of(self.among))
    }

    /// The nodes that decide what the dice are like when they are thrown again.
    pub(crate) fn rethrowing(&self, graph: &Graph) -> Vec<Id> {
        let pool = self.rerolled(graph).map(|pool| &graph.pools[pool]);
        pool.map_or(Vec::new(), |pool| [&[pool.sides], &pool.weights[..]].concat())
    }

    pub(crate) fn discards(&self, graph: &Graph) -> Option<usize> {
        let Pick::Reroll { discards, .. } = self.pick else { return None };
        discards.map(|discards| graph.pool_of(discards))
    }
}

impl Graph {
    /// The pool of a `Dice` node.
    pub(crate) fn pool_of(&self, id: Id) -> usize {
        let Node::Dice(pool, _) = self.nodes[id] else { unreachable!("only dice come here") };
        pool
    }

    /// As [`needed_by`](Self::needed_by), but only the nodes that read dice.
    pub(crate) fn thrown_for(&self, roots: impl IntoIterator<Item = Id>) -> Vec<Id> {
        let (mut waiting, mut found) = (Vec::from_iter(roots), BTreeSet::new());
        while let Some(id) = waiting.pop() {
            if self.reads[id] == Reads::Dice && found.insert(id) {
                waiting.extend(self.nodes[id].operands());
            }
        }
        found.into_iter().collect()
    }

    /// The pools whose faces `roots` read.
    pub(crate) fn pools_read(&self, roots: impl IntoIterator<Item = Id>) -> BTreeSet<usize> {
        let pool = |id: Id| if let Node::Dice(pool, _) = self.nodes[id] { Some(pool) } else { None };
        self.thrown_for(roots).into_iter().filter_map(pool).collect()
    }

    fn ordered_groups(&self) -> Vec<bool> {
        let mut is_ordered = vec![false; self.nodes.len()];
        for (id, node) in self.nodes.iter().enumerate().rev() {
            match *node {
                Node::Member(group, _) | Node::Index(group, _) => is_ordered[group] = true,
                Node::Modified(_, step) if step.modifier.keeps_or_drops() => {}
                _ if is_ordered[id] && node.is_group() => {
                    node.operands().into_iter().for_each(|operand| is_ordered[operand] = true)
                }
                _ => {}
            }
        }
        is_ordered
    }
}

impl Choices {
    /// The error is a choice that reads one which is not made yet, and that one.
    pub(crate) fn new(
        graph: &Graph,
        list: Vec<Choice>,
        places: Vec<ChoicePlaces>,
        goal: Goal,
    ) -> Result<Self, (Extent, [String; 2])> {
        let (mut is_there, mut stages) = (vec![false; graph.pools.len()], Vec::new());
        let in_order = |mut pools: Vec<usize>| {
            // A pool's node comes after all that the pool reads.
            pools.arrange_by_key(|&pool| graph.pools[pool].node);
            let stage = |pool: usize| (pool, graph.thrown_for(graph.pools[pool].operands()));
            Vec::from_iter(pools.into_iter().map(stage))
        };
        for (choice, place) in list.iter().zip(&places) {
            let (own, mut thrown) = (choice.taken.map(|id| graph.pool_of(id)), Vec::new());
            let mut waiting = Vec::from_iter(graph.pools_read(choice.allow));
            waiting.retain(|pool| !own.contains(pool));
            waiting.extend(graph.pools_read(choice.roots().filter(|&id| Some(id) != choice.allow)));
            choice.discards(graph).into_iter().for_each(|discards| is_there[discards] = true);
            while let Some(pool) = waiting.pop() {
                if std::mem::replace(&mut is_there[pool], true) {
                    continue;
                }
                let later = list.iter().find(|later| later.taken.contains(&graph.pools[pool].node));
                if let Some(later) = later {
                    return Err((place.name.clone(), [choice.name.clone(), later.section.clone()]));
                }
                thrown.extend(graph.pools[pool].chosen.is_none().then_some(pool));
                waiting.extend(graph.pools_read(graph.pools[pool].operands()));
            }
            own.into_iter().for_each(|pool| is_there[pool] = true);
            stages.push(in_order(thrown));
        }
        let is_left = |&pool: &usize| !is_there[pool] && graph.pools[pool].chosen.is_none();
        stages.push(in_order((0..graph.pools.len()).filter(is_left).collect()));

        let (is_ordered, mut is_sorted) = (graph.ordered_groups(), vec![true; graph.pools.len()]);
        for (node, _) in graph.nodes.iter().zip(&is_ordered).filter(|&(_, &is_ordered)| is_ordered) {
            if let Node::Dice(pool, _) = *node {
                is_sorted[pool] = false;
            }
        }
        list.iter().filter_map(|choice| choice.rerolled(graph)).for_each(|pool| is_sorted[pool] = true);
        let needs = list.iter().map(|choice| Needs {
            seen: graph.thrown_for(choice.seeing()),
            offered: graph.thrown_for(choice.offering().filter(|&id| Some(id) != choice.allow)),
            allowed: graph.thrown_for(choice.allow),
            ruled: graph.thrown_for(choice.rule),
            rethrown: graph.thrown_for(choice.rethrowing(graph)),
        });
        let (needs, policy) = (needs.collect(), OnceLock::new());
        Ok(Self { list, places, goal, needs, stages, is_ordered, is_sorted, policy })
    }

    /// Whether the player is shown a group's members in their own order, and not ascending.
    pub(crate) fn is_seen_in_order(&self, graph: &Graph, group: Id) -> bool {
        match graph.nodes[group] {
            Node::Dice(pool, _) => !self.is_sorted[pool],
            _ => self.is_ordered[group],
        }
    }

    /// Of a pool that the player fills.
    pub(crate) fn look_of(&self, graph: &Graph, pool: usize) -> Option<Look> {
        let fills =
            |it: &&Choice| it.taken.contains(&graph.pools[pool].node) || it.discards(graph) == Some(pool);
        self.list.iter().find(fills).map(|choice| choice.look)
    }

    /// Whether each choice has a rule, so that the game can be played without being solved.
    pub(crate) fn are_all_ruled(&self) -> bool {
        self.list.iter().all(|choice| choice.rule.is_some())
    }

    pub(crate) fn roots(&self) -> impl Iterator<Item = Id> {
        self.list.iter().flat_map(Choice::roots).chain([self.goal.payout, self.goal.final_payout])
    }
}
