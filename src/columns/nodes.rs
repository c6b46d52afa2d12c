//! Turns the nodes of a model into a circuit.
//!
//! Every node is worked out in every lane. A flag beside each value says where it has a fault, and
//! counts only if the value is used, just as in `Values`.

use super::circuit::{Circuit, Wire};
use super::column::Bounds;
use super::groups::WireGroup;
use super::plan::Die;
use crate::model::{Binary, Graph, Id, Node, Relation, Step, Unary};

#[derive(Clone)]
pub(super) struct PoolWires {
    /// For notation the faces, and for a section the tickets of its `die`.
    pub(super) group: WireGroup,
    pub(super) die: Option<Die>,
    /// The flag of a bad pool.
    pub(super) bad: Wire,
}

/// The wires of a model's nodes, for one meaning of the state.
pub(super) struct Wiring<'a> {
    graph: &'a Graph,
    pub(super) state: Vec<Wire>,
    pub(super) pools: Vec<Option<PoolWires>>,
    /// For each node that is wired, its value and its fault flag. The value of a group is idle.
    values: Vec<Option<(Wire, Wire)>>,
    groups: Vec<Option<WireGroup>>,
}

impl<'a> Wiring<'a> {
    pub(super) fn new(graph: &'a Graph, state: Vec<Wire>) -> Self {
        let nodes = graph.nodes.len();
        Self {
            graph,
            state,
            pools: vec![None; graph.pools.len()],
            values: vec![None; nodes],
            groups: vec![None; nodes],
        }
    }

    /// Wires `roots` and all that they read.
    pub(super) fn wire(&mut self, circuit: &mut Circuit, roots: impl IntoIterator<Item = Id>) {
        self.wire_in_order(circuit, self.graph.needed_by(roots));
    }

    /// Wires nodes whose operands are wired, or come before them.
    pub(super) fn wire_in_order(&mut self, circuit: &mut Circuit, ids: impl IntoIterator<Item = Id>) {
        for id in ids {
            if self.values[id].is_none() {
                self.values[id] = Some(self.node(circuit, id));
            }
        }
    }

    /// The value and the fault flag of a node that is wired.
    pub(super) fn get(&self, id: Id) -> (Wire, Wire) {
        self.values[id].expect("a node comes after its operands")
    }

    pub(super) fn group(&self, id: Id) -> &WireGroup {
        self.groups[id].as_ref().expect("a group comes before its readers")
    }

    fn node(&mut self, circuit: &mut Circuit, id: Id) -> (Wire, Wire) {
        let (node, zero) = (&self.graph.nodes[id], circuit.constant(0));
        let lazy = |circuit: &mut Circuit, (flag, fault), (_, then), (_, otherwise)| {
            let branch_fault = circuit.select(flag, then, otherwise);
            circuit.max(fault, branch_fault)
        };
        let (of, mut made) = (|id| self.get(id).0, None);
        // All but the first four need every operand, and may add a fault to theirs.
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
            Node::When(flag, group) => {
                let (flag, fault) = (self.get(flag), self.get(group));
                self.groups[id] = Some(circuit.when(flag.0, self.group(group)));
                return (zero, lazy(circuit, flag, fault, (zero, zero)));
            }
            Node::Constant(value) => (circuit.constant(value), zero),
            Node::State(variable) => (self.state[variable], zero),
            Node::Unary(operator, a) => unary(circuit, operator, of(a)),
            Node::Binary(operator, a, b) => circuit.binary(operator, of(a), of(b)),
            Node::HasKey(table, key) => (circuit.look_up(&self.graph.lookups[table], of(key)).0, zero),
            Node::Lookup(table, key) => {
                let (is_found, entry) = circuit.look_up(&self.graph.lookups[table], of(key));
                (entry, circuit.not(is_found))
            }
            Node::Member(group, die) => {
                let place = circuit.constant(die as i64 + 1);
                (circuit.index(self.group(group), place), is_no_place(circuit, place, self.group(group)))
            }
            Node::Index(group, place) => (
                circuit.index(self.group(group), of(place)),
                is_no_place(circuit, of(place), self.group(group)),
            ),
            Node::Aggregate(aggregate, group) => circuit.aggregate(aggregate, self.group(group)),
            Node::Count(group, comparison, bound) => {
                (circuit.count_in(self.group(group), comparison, of(bound)), zero)
            }
            Node::Highest(group, rank) => (
                circuit.highest(self.group(group), of(rank)),
                is_no_place(circuit, of(rank), self.group(group)),
            ),
            Node::Beats(ours, theirs) => (circuit.beats(self.group(ours), self.group(theirs)), zero),
            Node::Dice(pool, view) => {
                let PoolWires { group, die, bad } =
                    self.pools[pool].as_ref().expect("a pool comes before its readers");
                let shown = die.as_ref().map(|die| die.view(circuit, &self.graph.pools[pool], view, group));
                made = shown.or_else(|| Some(group.clone()));
                (zero, *bad)
            }
            Node::List(ref members) => {
                let size = circuit.constant(members.len() as i64);
                let members = members.iter().map(|&member| of(member)).collect();
                made = Some(WireGroup::first(members, size));
                (zero, zero)
            }
            Node::Modified(group, Step { modifier, number }) => {
                made = Some(circuit.modified(self.group(group), modifier, of(number)));
                (zero, circuit.is_negative_keep(modifier, of(number)))
            }
            Node::Join(ref groups) => {
                let flagged = groups.iter().flat_map(|&group| circuit.flagged(self.group(group))).collect();
                made = Some(circuit.gathered(flagged));
                (zero, zero)
            }
            Node::Without(group, unwanted) => {
                made = Some(circuit.without(self.group(group), self.group(unwanted)));
                (zero, zero)
            }
            Node::Mapped(group, table) => {
                made = Some(circuit.mapped(self.group(group), &|circuit, key| {
                    let (is_found, entry) = circuit.look_up(&self.graph.lookups[table], key);
                    (entry, is_found)
                }));
                (zero, zero)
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
            let (negative, fault) = circuit.binary(Binary::Subtract, zero, a);
            let larger = circuit.max(a, negative);
            (circuit.max(larger, zero), fault)
        }
        Unary::Limit(most) => {
            let allowed = Bounds::new(-most, most);
            (circuit.clamp(a, allowed), circuit.outside(a, allowed))
        }
    }
}

/// Whether a place or a rank, from 1, lies outside a group.
fn is_no_place(circuit: &mut Circuit, place: Wire, group: &WireGroup) -> Wire {
    let too_low = circuit.compare_constant(Relation::Less, place, 1);
    let too_high = circuit.compare(Relation::Greater, place, group.size);
    circuit.max(too_low, too_high)
}
