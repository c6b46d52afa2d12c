//! Makes a new graph from an old one, node by node.

use std::sync::Arc;

use foldhash::HashMap;

use crate::exact::lanes;
use crate::model::{Aspect, Binary, Graph, Id, Model, Node, Pool, Reads, Step};

pub(super) struct Rewriter<'a> {
    model: &'a Model,
    pub(super) graph: Graph,
    /// What each old node has become.
    pub(super) ids: Vec<Id>,
    /// The old node that each new one comes from, where its faults are shown.
    origins: Vec<Id>,
    pub(super) origin: Id,
    made: HashMap<Node, Id>,
}

impl<'a> Rewriter<'a> {
    pub(super) fn new(model: &'a Model) -> Self {
        let graph = Graph { lookups: model.graph.lookups.clone(), ..Graph::default() };
        let ids = vec![0; model.graph.nodes.len()];
        Self { model, graph, ids, origins: Vec::new(), origin: 0, made: HashMap::default() }
    }

    /// The model in which each node is what `change` makes of it, given it with its new operands.
    pub(super) fn each_node(model: &'a Model, change: &dyn Fn(&mut Self, Node) -> Id) -> Model {
        let mut rewriter = Self::new(model);
        rewriter.graph.pools.clone_from(&model.graph.pools);
        rewriter.graph.turns.clone_from(&model.graph.turns);
        let mut is_renumbered = vec![false; model.graph.pools.len()];
        for id in 0..model.graph.nodes.len() {
            if let Some((pool, _)) = lanes::pool_of(&model.graph, id)
                && !std::mem::replace(&mut is_renumbered[pool], true)
            {
                rewriter.graph.pools[pool] = rewriter.renumbered_pool(pool);
            }
            let node = rewriter.renumbered(id);
            rewriter.ids[id] = change(&mut rewriter, node);
        }
        let old_pools = &mut rewriter.graph.pools[..model.graph.pools.len()];
        old_pools.iter_mut().for_each(|pool| pool.node = rewriter.ids[pool.node]);
        rewriter.finish()
    }

    pub(super) fn push(&mut self, node: Node) -> Id {
        let reads = match node {
            Node::Dice(..) => Reads::Dice,
            Node::State(_) => Reads::State,
            _ => node.operands().iter().map(|&id| self.graph.reads[id]).max().unwrap_or(Reads::Nothing),
        };
        self.graph.nodes.push(node);
        self.graph.reads.push(reads);
        self.origins.push(self.origin);
        self.origins.len() - 1
    }

    /// As `push`, but only once for equal nodes.
    pub(super) fn make(&mut self, node: Node) -> Id {
        self.made.get(&node).copied().unwrap_or_else(|| {
            let id = self.push(node.clone());
            self.made.insert(node, id);
            id
        })
    }

    pub(super) fn constant(&mut self, value: i64) -> Id {
        self.make(Node::Constant(value))
    }

    pub(super) fn binary(&mut self, operator: Binary, a: Id, b: Id) -> Id {
        let known = self.graph.constant(a).zip(self.graph.constant(b));
        match known.and_then(|(a, b)| operator.apply(a, b).ok()) {
            Some(value) => self.constant(value),
            None => self.make(Node::Binary(operator, a, b)),
        }
    }

    pub(super) fn choice(&mut self, condition: Id, then: Id, otherwise: Id) -> Id {
        match self.graph.constant(condition) {
            Some(0) => otherwise,
            Some(_) => then,
            None => self.make(Node::If(condition, then, otherwise)),
        }
    }

    /// 0 if there are no parts.
    pub(super) fn fold(&mut self, operator: Binary, parts: Vec<Id>) -> Id {
        let all = parts.into_iter().reduce(|all, part| self.binary(operator, all, part));
        all.unwrap_or_else(|| self.constant(0))
    }

    /// Returns the node of its dice.
    pub(super) fn add_pool(&mut self, pool: Pool) -> Id {
        let node = self.push(Node::Dice(self.graph.pools.len(), Aspect::Attribute(0)));
        self.graph.pools.push(Pool { node, ..pool });
        node
    }

    /// An old node with its new operands. New nodes come from it until this is called again.
    pub(super) fn renumbered(&mut self, id: Id) -> Node {
        self.origin = id;
        with_operands(&self.model.graph.nodes[id], &mut |operand| self.ids[operand])
    }

    /// An old pool with its new operands.
    pub(super) fn renumbered_pool(&self, pool: usize) -> Pool {
        with_numbers(&self.model.graph.pools[pool], &mut |id| self.ids[id])
    }

    pub(super) fn finish(self) -> Model {
        let (mut model, mut rules) = (self.model.clone(), self.model.rules.to_vec());
        let mut roots: Vec<&mut Id> = model.given.iter_mut().chain([&mut model.payout]).collect();
        roots.extend(rules.iter_mut().flat_map(|rule| [&mut rule.pays, &mut rule.paid]));
        if let Some(rounds) = &mut model.rounds {
            roots.extend(rounds.next.iter_mut().chain(&mut rounds.given));
            roots.extend([&mut rounds.until, &mut rounds.final_payout]);
        }
        roots.into_iter().for_each(|id| *id = self.ids[*id]);
        let wording = Arc::make_mut(&mut model.wording);
        wording.places = self.origins.iter().map(|&id| wording.places[id].clone()).collect();
        wording.lets.clear();
        Model { graph: Arc::new(self.graph), rules: rules.into(), ..model }
    }
}

pub(super) fn with_numbers(pool: &Pool, new: &mut dyn FnMut(Id) -> Id) -> Pool {
    let mut pool = pool.clone();
    let numbers = pool.steps.iter_mut().map(|step| &mut step.number);
    let operands = [&mut pool.count, &mut pool.sides].into_iter().chain(&mut pool.weights).chain(numbers);
    operands.for_each(|id| *id = new(*id));
    pool
}

pub(super) fn with_operands(node: &Node, new: &mut dyn FnMut(Id) -> Id) -> Node {
    let mut node = node.clone();
    let operands = match &mut node {
        Node::Constant(_) | Node::State(_) | Node::Dice(..) => vec![],
        Node::Unary(_, a) | Node::Lookup(_, a) | Node::HasKey(_, a) => vec![a],
        Node::Member(a, _) | Node::Aggregate(_, a) | Node::Mapped(a, _) => vec![a],
        Node::Index(a, b) | Node::Without(a, b) | Node::When(a, b) => vec![a, b],
        Node::Binary(_, a, b) | Node::And(a, b) | Node::Or(a, b) => vec![a, b],
        Node::Count(a, _, b) | Node::Highest(a, b) | Node::Beats(a, b) => vec![a, b],
        Node::Modified(a, Step { number, .. }) => vec![a, number],
        Node::If(a, b, c) => vec![a, b, c],
        Node::List(members) | Node::Join(members) => members.iter_mut().collect(),
    };
    operands.into_iter().for_each(|operand| *operand = new(*operand));
    node
}
