//! Adds nodes to a graph. Equal nodes are shared, and constants are worked out at once.

use foldhash::HashMap;

use crate::game::mistake::{Checked, Mistake};
use crate::model::{Binary, Extent, Graph, Id, Node, Reads, Values};

#[derive(Default)]
pub(super) struct Builder {
    pub(super) graph: Graph,
    pub(super) places: Vec<Extent>,
    known: HashMap<Node, Id>,
    constants: Values,
}

impl Builder {
    pub(super) fn constant(&mut self, value: i64) -> Id {
        self.add(Node::Constant(value), &(0..0))
    }

    pub(super) fn binary(&mut self, operator: Binary, left: Id, right: Id, bytes: &Extent) -> Id {
        self.add(Node::Binary(operator, left, right), bytes)
    }

    pub(super) fn add(&mut self, node: Node, bytes: &Extent) -> Id {
        if let Some(id) = self.same_as(&node).or_else(|| self.known.get(&node).copied()) {
            return id;
        }
        // A fault is shown where its node is first written, so those that are often guarded in
        // one place and not in another are kept apart.
        let is_shared = match node {
            Node::Binary(Binary::Divide | Binary::Remainder, _, by) => {
                self.graph.constant(by).is_some_and(|by| by != 0)
            }
            Node::Lookup(..) => false,
            _ => true,
        };
        let (id, is_foldable) =
            (self.graph.nodes.len(), !node.is_group() && !matches!(node, Node::Constant(_)));
        if is_shared {
            self.known.insert(node.clone(), id);
        }
        self.push(node, bytes);
        if self.graph.reads[id] == Reads::Nothing {
            self.constants.work_out(&self.graph, &[id]);
            if let (Ok(value), true) = (self.constants.numbers[id], is_foldable) {
                self.graph.nodes[id] = Node::Constant(value);
            }
        }
        id
    }

    fn push(&mut self, node: Node, bytes: &Extent) {
        self.graph.reads.push(match node {
            Node::State(_) => Reads::State,
            Node::Dice(..) => Reads::Dice,
            _ => node.operands().iter().map(|&id| self.graph.reads[id]).max().unwrap_or(Reads::Nothing),
        });
        self.graph.nodes.push(node);
        self.places.push(bytes.clone());
    }

    /// An operand that `node` always equals.
    fn same_as(&self, node: &Node) -> Option<Id> {
        let is = |id: Id, value: i64| self.graph.constant(id) == Some(value);
        match *node {
            Node::If(condition, a, b) => {
                self.graph.constant(condition).map(|holds| if holds != 0 { a } else { b })
            }
            Node::And(a, b) if is(a, 0) || is(b, 1) => Some(a),
            Node::Or(a, b) if is(a, 1) || is(b, 0) => Some(a),
            Node::Binary(Binary::Add | Binary::Subtract, a, b) if is(b, 0) => Some(a),
            Node::Binary(Binary::Multiply | Binary::Divide, a, b) if is(b, 1) => Some(a),
            Node::And(a, b) | Node::Binary(Binary::Multiply, a, b) if is(a, 1) => Some(b),
            Node::Or(a, b) | Node::Binary(Binary::Add, a, b) if is(a, 0) => Some(b),
            _ => None,
        }
    }

    /// The value of a node, unless it reads state or dice.
    pub(super) fn fixed(&self, id: Id) -> Checked<Option<i64>> {
        let value = (self.graph.reads[id] == Reads::Nothing).then(|| self.constants.numbers[id]);
        value.transpose().map_err(|fault| Mistake::of(&self.places[fault.node], fault.problem.diagnostic()))
    }
}
