//! Turns the nodes of a model into a circuit.
//!
//! Every node is worked out in every lane. A flag beside each value says where it has a fault, and
//! counts only if the value is used, just as in `Values`.

use super::circuit::{Circuit, Wire};
use super::column::Bounds;
use super::faces::PoolWires;
use super::groups::WireGroup;
use crate::model::{Aggregate, Binary, Graph, Id, Modifier, Node, Relation, Step, Unary};

/// The wires of a model's nodes, for one meaning of the state.
pub(super) struct Wiring<'a> {
    graph: &'a Graph,
    pub(super) state: Vec<Wire>,
    pub(super) pools: Vec<PoolWires>,
    /// For each node that is wired, its value and its fault flag. The value of a group is idle.
    values: Vec<Option<(Wire, Wire)>>,
    groups: Vec<Option<WireGroup>>,
}

impl<'a> Wiring<'a> {
    pub(super) fn new(graph: &'a Graph, state: Vec<Wire>) -> Self {
        let nodes = graph.nodes.len();
        Self { graph, state, pools: Vec::new(), values: vec![None; nodes], groups: vec![None; nodes] }
    }

    /// Wires `roots` and all that they read.
    pub(super) fn wire(&mut self, circuit: &mut Circuit, roots: impl IntoIterator<Item = Id>) {
        for id in self.graph.needed_by(roots) {
            if self.values[id].is_none() {
                self.values[id] = Some(self.node(circuit, id));
            }
        }
    }

    /// The value and the fault flag of a node that is wired.
    pub(super) fn get(&self, id: Id) -> (Wire, Wire) {
        self.values[id].expect("a node comes after its operands")
    }

    fn group(&self, id: Id) -> &WireGroup {
        self.groups[id].as_ref().expect("a group comes before its readers")
    }

    fn node(&mut self, circuit: &mut Circuit, id: Id) -> (Wire, Wire) {
        let (node, zero) = (&self.graph.nodes[id], circuit.constant(0));
        let lazy = |circuit: &mut Circuit, (flag, fault), (_, then), (_, otherwise)| {
            let branch_fault = circuit.select(flag, then, otherwise);
            circuit.max(fault, branch_fault)
        };
        let (of, mut made) = (|id| self.get(id).0, None);
        // All but the first three need every operand, and may add a fault to theirs.
        let (value, own_fault) = match *node {
            Node::And(a, b) => {
                let (a, b) = (self.get(a), self.get(b));
                return (circuit.min(a.0, b.0), lazy(circuit, a, b, (zero, zero)));
            }
            Node::Or(a, b) => {
                let (a, b) = (self.get(a), self.get(b));
                return (circuit.max(a.0, b.0), lazy(circuit, a, (zero, zero), b));
            }
            Node::If(flag, a, b) => {
                let (flag, a, b) = (self.get(flag), self.get(a), self.get(b));
                return (circuit.select(flag.0, a.0, b.0), lazy(circuit, flag, a, b));
            }
            Node::Index(..) | Node::Join(_) | Node::Without(..) | Node::When(..) | Node::Mapped(..) => {
                unreachable!("handed over")
            }
            Node::Constant(value) => (circuit.constant(value), zero),
            Node::State(variable) => (self.state[variable], zero),
            Node::Unary(operator, a) => unary(circuit, operator, of(a)),
            Node::Binary(operator, a, b) => binary(circuit, operator, of(a), of(b)),
            Node::HasKey(table, key) => (circuit.look_up(&self.graph.lookups[table], of(key)).0, zero),
            Node::Lookup(table, key) => {
                let (is_found, entry) = circuit.look_up(&self.graph.lookups[table], of(key));
                (entry, circuit.not(is_found))
            }
            Node::Member(group, die) => {
                let is_present = circuit.is_present(self.group(group), die);
                (self.group(group).members.get(die).copied().unwrap_or(zero), circuit.not(is_present))
            }
            Node::Aggregate(summary, group) => {
                let is_empty = circuit.compare_constant(Relation::Equal, self.group(group).size, 0);
                let needs_one = matches!(summary, Aggregate::Min | Aggregate::Max);
                (circuit.summary(summary, self.group(group)), if needs_one { is_empty } else { zero })
            }
            Node::Count(group, comparison, bound) => {
                (circuit.count_in(self.group(group), comparison, of(bound)), zero)
            }
            Node::Highest(group, rank) => {
                let too_low = circuit.compare_constant(Relation::Less, of(rank), 1);
                let too_high = circuit.compare(Relation::Greater, of(rank), self.group(group).size);
                (circuit.highest(self.group(group), of(rank)), circuit.max(too_low, too_high))
            }
            Node::Beats(ours, theirs) => (circuit.beats(self.group(ours), self.group(theirs)), zero),
            Node::Dice(pool, view) => {
                made = Some(self.pools[pool].view(circuit, &self.graph.pools[pool], view));
                (zero, zero)
            }
            Node::List(ref members) => {
                let size = circuit.constant(members.len() as i64);
                let members = members.iter().map(|&member| of(member)).collect();
                made = Some(WireGroup { members, size, order: None });
                (zero, zero)
            }
            Node::Modified(group, Step { modifier, number }) => {
                let keeps = !matches!(modifier, Modifier::RaiseTo | Modifier::LowerTo);
                let fault =
                    if keeps { circuit.compare_constant(Relation::Less, of(number), 0) } else { zero };
                made = Some(circuit.modified(self.group(group), modifier, of(number)));
                (zero, fault)
            }
        };
        self.groups[id] = made;
        let add_fault = |fault, operand| circuit.max(fault, self.get(operand).1);
        (value, node.operands().into_iter().fold(own_fault, add_fault))
    }
}

fn unary(circuit: &mut Circuit, operator: Unary, a: Wire) -> (Wire, Wire) {
    let zero = circuit.constant(0);
    match operator {
        Unary::Not => (circuit.not(a), zero),
        Unary::Abs => {
            let negative = circuit.subtract(zero, a);
            let larger = circuit.max(a, negative);
            (circuit.max(larger, zero), zero)
        }
        Unary::DropPlaces(power) => {
            let power = circuit.constant(power);
            let remainder = circuit.remainder(a, power);
            (circuit.divide(a, power), circuit.compare(Relation::Unequal, remainder, zero))
        }
        Unary::Limit(most) => {
            let allowed = Bounds::new(-most, most);
            (circuit.clamp(a, allowed), circuit.outside(a, allowed))
        }
    }
}

fn binary(circuit: &mut Circuit, operator: Binary, a: Wire, b: Wire) -> (Wire, Wire) {
    let value = match operator {
        Binary::Power | Binary::Require(_) => unreachable!("handed over"),
        Binary::Add => circuit.add(a, b),
        Binary::Subtract => circuit.subtract(a, b),
        Binary::Multiply => circuit.multiply(a, b),
        Binary::Min => circuit.min(a, b),
        Binary::Max => circuit.max(a, b),
        Binary::Compare(comparison) => circuit.compare(comparison, a, b),
        Binary::Divide => circuit.divide(a, b),
        Binary::Remainder => circuit.remainder(a, b),
    };
    let divides = matches!(operator, Binary::Divide | Binary::Remainder);
    (value, if divides { circuit.compare_constant(Relation::Equal, b, 0) } else { circuit.constant(0) })
}
