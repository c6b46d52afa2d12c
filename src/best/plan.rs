//! What can be told of a game before any throw: which state and which dice matter, and for how long.

use std::collections::BTreeSet;

use super::hands::Fold;
use super::numbered::fingerprint;
use crate::model::{Choices, Graph, Id, Look, Model, Node, Reads, Sight};

/// Something that the player has learnt in this throw.
#[derive(Clone, Debug)]
pub(crate) struct Fact {
    pub(crate) name: String,
    pub(crate) look: Look,
    pub(super) source: FactSource,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum FactSource {
    Seen(Sight),
    /// The options of the choice with this place.
    Offered(usize),
    Taken(usize),
}

/// The dice that are thrown before a choice, and that choice. The last phase of a throw has dice alone.
#[derive(Debug, Default)]
pub(super) struct ThrowPhase {
    /// Places among the choices' stages.
    pub(super) pools: Vec<usize>,
    /// The nodes of the state that the throwing reads, and that the choice reads.
    pub(super) throw_key: Vec<Id>,
    pub(super) choice_key: Vec<Id>,
    /// The pools that still matter at the choice, and after it.
    pub(super) live: Vec<usize>,
    pub(super) live_after: Vec<usize>,
    /// What the player knows at the choice. Those from `fresh` on are learnt in this phase.
    pub(super) facts: Vec<Fact>,
    pub(super) fresh: usize,
    /// The places of those that still matter after it. One past the end stands for the option taken.
    pub(super) carried: Vec<usize>,
    /// Whether the options are the same whatever the dice show.
    pub(super) has_fixed_options: bool,
}

#[derive(Debug, Default)]
pub(super) struct PlayPlan {
    pub(super) follows_rules: bool,
    /// What is asked of a throw, the next value of each of `variables` among it.
    pub(super) roots: Vec<Id>,
    /// The variables of the state that bear on the roots.
    pub(super) variables: Vec<usize>,
    pub(super) phases: Vec<ThrowPhase>,
    /// All that the roots read of the throw: nodes that read dice and no state. Throws that agree in them
    /// are of one *class*.
    pub(super) figures: Vec<Id>,
    pub(super) figure_nodes: Vec<Id>,
    /// For each pool, what is read of it, if that can all take one die at a time.
    pub(super) folds: Vec<Option<Vec<Fold>>>,
    /// For each deck, the pools that hold its cards.
    pub(super) holders: Vec<Vec<usize>>,
    /// Whether the throw is a hand of cards and one draw, after which only the hand matters.
    pub(super) is_one_draw: bool,
    reads_state: Vec<bool>,
}

/// The nodes of the state alone through which `roots` read it.
fn state_key(graph: &Graph, roots: Vec<Id>) -> Vec<Id> {
    let operands = graph.thrown_for(roots.clone()).into_iter().flat_map(|id| graph.nodes[id].operands());
    let found = operands.chain(roots).filter(|&id| graph.reads[id] == Reads::State);
    BTreeSet::from_iter(found).into_iter().collect()
}

/// Every node that `roots` depend on, in this throw or through the state in any before it.
fn bearing(model: &Model, mut waiting: Vec<Id>) -> (Vec<bool>, Vec<usize>) {
    let (graph, mut variables) = (&model.graph, BTreeSet::new());
    let mut bears = vec![false; graph.nodes.len()];
    while let Some(id) = waiting.pop() {
        match (&graph.nodes[id], &model.rounds) {
            _ if std::mem::replace(&mut bears[id], true) => {}
            (&Node::State(variable), Some(rounds)) => {
                // A state is shown whole or not at all.
                let labels = model.wording.states.iter().map(|label| label.shape.places());
                let all =
                    labels.into_iter().find(|places| places.contains(&variable)).unwrap_or(vec![variable]);
                waiting.extend(all.into_iter().filter(|&it| variables.insert(it)).map(|it| rounds.next[it]));
            }
            (&Node::Dice(pool, _), _) => {
                waiting.extend(graph.pools[pool].operands().chain([graph.pools[pool].node]))
            }
            (node, _) => waiting.extend(node.operands()),
        }
    }
    (bears, variables.into_iter().collect())
}

impl PlayPlan {
    /// `is_asked` adds the model's own figures to what the player seeks.
    pub(super) fn new(model: &Model, follows_rules: bool, is_asked: bool) -> Self {
        let (graph, choices) = (&*model.graph, model.choices());
        let (mut roots, mut ends) = (vec![choices.goal.payout], vec![choices.goal.final_payout]);
        ends.extend(model.rounds.iter().map(|rounds| rounds.until));
        if is_asked {
            let rules = model.rules.iter().flat_map(|rule| [rule.pays, rule.paid]);
            roots.extend(rules.chain(model.given).chain([model.payout]));
            ends.extend(
                model.rounds.iter().flat_map(|rounds| rounds.given.into_iter().chain([rounds.final_payout])),
            );
        }
        let rules = choices.list.iter().filter_map(|choice| choice.rule).filter(|_| follows_rules);
        let own =
            choices.list.iter().flat_map(|choice| choice.offering().chain(choice.seeing())).chain(rules);
        let own = Vec::from_iter(own);
        let (bears, variables) = bearing(model, [&roots[..], &ends, &own].concat());
        roots.extend(model.rounds.iter().flat_map(|rounds| variables.iter().map(|&it| rounds.next[it])));

        let mut reads_state = vec![false; graph.nodes.len()];
        for (id, node) in graph.nodes.iter().enumerate().filter(|&(id, _)| bears[id]) {
            reads_state[id] =
                matches!(node, Node::State(_)) || node.operands().iter().any(|&it| reads_state[it]);
        }
        let thrown = graph.thrown_for(roots.clone());
        let read = thrown.iter().filter(|&&id| reads_state[id]).flat_map(|&id| graph.nodes[id].operands());
        let figures =
            read.chain(roots.clone()).filter(|&id| graph.reads[id] == Reads::Dice && !reads_state[id]);
        let figures = Vec::from_iter(BTreeSet::from_iter(figures));

        let mut holders = vec![Vec::new(); graph.pools.len()];
        let hands = graph.pools.iter().enumerate().filter_map(|(at, pool)| Some((pool.deck?, at)));
        let discards = choices
            .list
            .iter()
            .filter_map(|it| graph.pools[it.rerolled(graph)?].deck.zip(it.discards(graph)));
        BTreeSet::from_iter(hands.chain(discards))
            .into_iter()
            .for_each(|(deck, pool)| holders[deck].push(pool));

        let (figure_nodes, folds) = (graph.thrown_for(figures.clone()), folds(graph, &bears, &own));
        let (phases, is_one_draw) = (Vec::new(), false);
        let mut plan = Self {
            follows_rules,
            roots,
            variables,
            phases,
            figures,
            figure_nodes,
            folds,
            holders,
            is_one_draw,
            reads_state,
        };
        plan.follow_pools(graph, choices, &bears);
        plan.follow_facts(graph, choices);
        plan
    }

    /// Goes back from the end of the throw, and gathers the pools that are still to be read.
    fn follow_pools(&mut self, graph: &Graph, choices: &Choices, bears: &[bool]) {
        let mut live = graph.pools_read(self.roots.clone());
        for (at, stages) in choices.stages.iter().enumerate().rev() {
            let (mut phase, mut thrown) = (ThrowPhase::default(), Vec::new());
            if let Some(choice) = choices.list.get(at) {
                let own = choice.taken.map(|id| graph.pool_of(id));
                if let Some(pool) = choice.rerolled(graph) {
                    let is_forgotten =
                        own.iter().chain(&choice.discards(graph)).all(|pool| !live.contains(pool));
                    self.is_one_draw =
                        is_forgotten && graph.pools[pool].deck.is_some() && choices.list.len() == 1;
                    live.extend(graph.pools_read(choice.rethrowing(graph)).into_iter().chain([pool]));
                    live.extend(graph.pools[pool].deck.iter().flat_map(|&deck| &self.holders[deck]));
                }
                phase.live_after = live.iter().copied().collect();
                let offering =
                    Vec::from_iter(choice.offering().chain(choice.rule.filter(|_| self.follows_rules)));
                let read = graph.pools_read(offering.clone());
                phase.has_fixed_options = read.iter().all(|pool| own.contains(pool));
                live.extend(read);
                live.retain(|pool| !own.contains(pool));
                phase.choice_key = state_key(graph, offering);
                thrown.extend(choice.seeing().filter(|&id| !is_chosen(graph, id)));
                thrown.extend(choice.offering().filter(|_| choice.has_telling_options));
            }
            phase.live = live.iter().copied().collect();
            for (place, &(pool, _)) in
                stages.iter().enumerate().filter(|(_, it)| bears[graph.pools[it.0].node])
            {
                phase.pools.push(place);
                thrown.extend(graph.pools[pool].operands());
                live.extend(graph.pools[pool].deck.iter().flat_map(|&deck| &self.holders[deck]));
            }
            live.extend(graph.pools_read(thrown.clone()));
            let own = choices.list.get(at).map(|choice| choice.taken.map(|id| graph.pool_of(id)));
            live.retain(|pool| own.is_none_or(|own| !own.contains(pool)));
            thrown.extend(
                at.checked_sub(1).into_iter().flat_map(|before| choices.list[before].rethrowing(graph)),
            );
            phase.throw_key = state_key(graph, thrown);
            self.phases.insert(0, phase);
        }
    }

    /// Goes on from the start, and keeps of what the player learns all that bears on dice which are still live.
    fn follow_facts(&mut self, graph: &Graph, choices: &Choices) {
        let mut facts = Vec::<Fact>::new();
        for (at, (choice, phase)) in choices.list.iter().zip(&mut self.phases).enumerate() {
            // Cards that are out of the game still tell what a hidden card of their deck is not.
            let is_hidden = |pool: &&usize| {
                let mut seen = choices.list.iter().take(at + 2).flat_map(|choice| choice.seeing());
                graph.pools[**pool].chosen.is_none()
                    && seen.all(|id| !matches!(graph.nodes[id], Node::Dice(it, _) if it == **pool))
            };
            let tells = |pool: usize, live: &[usize]| {
                let mates = self.holders.iter().filter(|holders| holders.contains(&pool)).flatten();
                live.contains(&pool) || mates.filter(is_hidden).any(|mate| live.contains(mate))
            };
            phase.fresh = facts.len();
            for sight in &choice.sees {
                let is_known = facts
                    .iter()
                    .any(|it| matches!(&it.source, FactSource::Seen(seen) if seen.node == sight.node));
                if !is_known
                    && (!is_chosen(graph, sight.node) || tells(graph.pool_of(sight.node), &phase.live))
                {
                    facts.push(Fact {
                        name: sight.name.clone(),
                        look: sight.look,
                        source: FactSource::Seen(sight.clone()),
                    });
                }
            }
            if choice.has_telling_options {
                let name = format!("{}_options", choice.name);
                facts.push(Fact { name, look: choice.look, source: FactSource::Offered(at) });
            }
            phase.facts = facts.clone();
            let Some(next) = choices.list.get(at + 1) else { break };

            facts.push(Fact { name: choice.name.clone(), look: choice.look, source: FactSource::Taken(at) });
            let changed = Vec::from_iter(choice.rerolled(graph).into_iter().chain(choice.discards(graph)));
            let matters = |fact: &Fact| {
                let mut pools = match fact.source {
                    FactSource::Seen(ref sight) => graph.pools_read([sight.node]),
                    FactSource::Offered(at) => graph.pools_read(choices.list[at].offering()),
                    FactSource::Taken(at) => graph.pools_read(choices.list[at].taken),
                };
                if let FactSource::Taken(earlier) = fact.source {
                    // The dice that were kept are all that is known of those that are not seen again.
                    let earlier = &choices.list[earlier];
                    pools.extend(
                        earlier.rerolled(graph).filter(|_| next.seeing().all(|id| id != earlier.among)),
                    );
                } else if pools.iter().any(|pool| changed.contains(pool)) {
                    return false;
                }
                pools.iter().any(|&pool| tells(pool, &phase.live_after))
            };
            phase.carried = (0..facts.len()).filter(|&at| matters(&facts[at])).collect();
            facts = phase.carried.iter().map(|&at| facts[at].clone()).collect();
        }
        self.is_one_draw &= self.phases[0].pools.len() == 1 && self.phases[0].facts.len() == 1;
    }

    /// The nodes to work out for `roots`, once the state and the figures are known.
    pub(super) fn after_figures(&self, graph: &Graph, roots: impl IntoIterator<Item = Id>) -> Vec<Id> {
        graph.thrown_for(roots).into_iter().filter(|&id| self.reads_state[id]).collect()
    }

    /// The number by which a state is found, given all its variables.
    pub(super) fn fingerprint(&self, state: &[i64]) -> u128 {
        self.variables.iter().map(|&at| fingerprint(at, state[at])).fold(0, u128::wrapping_add)
    }

    pub(super) fn reads_state(&self, id: Id) -> bool {
        self.reads_state[id]
    }
}

/// Whether it is a pool that the player has filled, such as that of the discards.
fn is_chosen(graph: &Graph, id: Id) -> bool {
    matches!(graph.nodes[id], Node::Dice(pool, _) if graph.pools[pool].chosen.is_some())
}

/// `whole` are nodes that are wanted as they are.
fn folds(graph: &Graph, bears: &[bool], whole: &[Id]) -> Vec<Option<Vec<Fold>>> {
    let mut folds = Vec::from_iter(graph.pools.iter().map(|pool| pool.deck.is_none().then(Vec::new)));
    let readers = graph.nodes.iter().enumerate().filter(|&(id, _)| bears[id]);
    let reads = readers.flat_map(|(id, node)| node.operands().into_iter().map(move |read| (Some(id), read)));
    for (reader, read) in reads.chain(whole.iter().map(|&id| (None, id))) {
        let Node::Dice(pool, aspect) = graph.nodes[read] else { continue };
        match (&mut folds[pool], reader.and_then(|reader| Fold::of(graph, reader, aspect))) {
            (Some(all), Some(fold)) => all.push(fold),
            (all, _) => *all = None,
        }
    }
    folds
}
