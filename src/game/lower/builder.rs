//! Adds nodes to a graph. Equal nodes are shared, and constants are worked out at once.

use std::collections::BTreeMap;

use foldhash::HashMap;

use crate::game::mistake::{Checked, Mistake};
use crate::model::{Binary, Extent, Graph, Id, Node, Problem, Reads, Relation, Values};

#[derive(Default)]
pub(in crate::game) struct GraphBuilder {
    pub(in crate::game) graph: Graph,
    pub(in crate::game) places: Vec<Extent>,
    /// Where the nodes that are being added are written.
    pub(in crate::game) bytes: Extent,
    /// The numbers that lists and tables hold, all told.
    pub(in crate::game) bulk: usize,
    known: HashMap<(Node, Option<usize>), Id>,
    tables: HashMap<BTreeMap<i64, i64>, usize>,
    constants: Values,
}

impl GraphBuilder {
    pub(in crate::game) fn constant(&mut self, value: i64) -> Id {
        self.add(Node::Constant(value))
    }

    pub(in crate::game) fn is(&self, id: Id, value: i64) -> bool {
        self.graph.constant(id) == Some(value)
    }

    pub(in crate::game) fn binary(&mut self, operator: Binary, left: Id, right: Id) -> Id {
        self.add(Node::Binary(operator, left, right))
    }

    /// As `binary`, with a constant on the right.
    pub(in crate::game) fn by(&mut self, operator: Binary, left: Id, right: i64) -> Id {
        let right = self.constant(right);
        self.binary(operator, left, right)
    }

    pub(in crate::game) fn test(&mut self, left: Id, test: Relation, right: i64) -> Id {
        self.by(Binary::Compare(test), left, right)
    }

    /// `value` where `condition` holds, and otherwise `or`.
    pub(in crate::game) fn guarded(&mut self, condition: Id, value: Id, or: i64) -> Id {
        if self.is(value, or) {
            return value;
        }
        let or = self.constant(or);
        self.add(Node::If(condition, value, or))
    }

    pub(super) fn require(&mut self, value: Id, condition: Id, problem: Problem) -> Id {
        self.binary(Binary::Require(problem), value, condition)
    }

    pub(in crate::game) fn fault(&mut self, problem: Problem) -> Id {
        let zero = self.constant(0);
        self.require(zero, zero, problem)
    }

    pub(super) fn table(&mut self, entries: BTreeMap<i64, i64>) -> usize {
        self.bulk += entries.len();
        *self.tables.entry(entries).or_insert_with_key(|entries| {
            self.graph.lookups.push(entries.clone());
            self.graph.lookups.len() - 1
        })
    }

    pub(in crate::game) fn add(&mut self, node: Node) -> Id {
        if let Some(id) = self.same_as(&node) {
            return id;
        }
        // A fault is shown where its node is first written, so those that are often guarded in
        // one place and not in another are kept apart.
        let is_shared = match node {
            Node::Binary(Binary::Divide | Binary::Remainder, _, by) => {
                self.graph.constant(by).is_some_and(|by| by != 0)
            }
            Node::Lookup(..) | Node::Index(..) | Node::Binary(Binary::Require(_), ..) => false,
            _ => true,
        };
        if let Node::List(members) | Node::Join(members) = &node {
            self.bulk += members.len();
        }
        let key = (node, (!is_shared).then_some(self.bytes.start));
        if let Some(&id) = self.known.get(&key) {
            return id;
        }
        let (mut id, node) = (self.graph.nodes.len(), key.0.clone());
        let is_group = node.is_group();
        self.push(node);
        if self.graph.reads[id] == Reads::Nothing {
            self.constants.work_out(&self.graph, &[id]);
            match self.constants.numbers[id] {
                Ok(_) if is_group => self.bulk += self.constants.members(id).map_or(0, <[_]>::len),
                Ok(value) => {
                    self.graph.nodes[id] = Node::Constant(value);
                    // Equal constants are one node, or what reads them could not be shared either.
                    id = *self.known.entry((Node::Constant(value), None)).or_insert(id);
                }
                Err(_) => {}
            }
        }
        self.known.insert(key, id);
        id
    }

    fn push(&mut self, node: Node) {
        self.graph.reads.push(match node {
            Node::State(_) => Reads::State,
            Node::Dice(..) => Reads::Dice,
            _ => node.operands().iter().map(|&id| self.graph.reads[id]).max().unwrap_or(Reads::Nothing),
        });
        self.graph.nodes.push(node);
        self.places.push(self.bytes.clone());
    }

    /// An operand that `node` always equals.
    fn same_as(&self, node: &Node) -> Option<Id> {
        let is = |id: Id, value: i64| self.is(id, value);
        match *node {
            Node::If(condition, a, b) => {
                self.graph.constant(condition).map(|holds| if holds != 0 { a } else { b })
            }
            Node::And(a, b) if is(a, 0) || is(b, 1) => Some(a),
            Node::Or(a, b) if is(a, 1) || is(b, 0) => Some(a),
            Node::Binary(Binary::Add | Binary::Subtract, a, b) if is(b, 0) => Some(a),
            Node::Binary(Binary::Multiply | Binary::Divide | Binary::Power | Binary::Require(_), a, b)
                if is(b, 1) =>
            {
                Some(a)
            }
            Node::And(a, b) | Node::Binary(Binary::Multiply, a, b) if is(a, 1) => Some(b),
            Node::Or(a, b) | Node::Binary(Binary::Add, a, b) if is(a, 0) => Some(b),
            _ => None,
        }
    }

    /// The value of a node, unless it reads state or dice.
    pub(in crate::game) fn fixed(&self, id: Id) -> Checked<Option<i64>> {
        let value = (self.graph.reads[id] == Reads::Nothing).then(|| self.constants.numbers[id]);
        value.transpose().map_err(|fault| Mistake::of(&self.places[fault.node], fault.problem.diagnostic()))
    }

    /// The same for a group.
    pub(in crate::game) fn fixed_members(&self, group: Id) -> Checked<Option<Vec<i64>>> {
        Ok(self.fixed(group)?.and_then(|_| Some(self.constants.members(group).ok()?.to_vec())))
    }
}
