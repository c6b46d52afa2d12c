//! Builds the instructions that work out some values. It knows the bounds of every value, picks
//! widths by them, and leaves out whatever they decide.

use foldhash::HashMap;

use super::column::{Bounds, Width};
use super::op::Op;
use super::store::Slot;
use crate::model::Relation;

/// Operands in all, which bounds the time and memory that building takes.
const MAX_SIZE: usize = 1 << 19;

/// A value in a circuit: its place among the gates.
pub(super) type Wire = usize;

#[derive(Clone, Debug)]
pub(super) struct Gate {
    pub(super) op: Op,
    pub(super) operands: Vec<Wire>,
    pub(super) width: Width,
    /// They hold in every lane, even one that has a fault.
    pub(super) bounds: Bounds,
}

#[derive(Debug, Default)]
pub(super) struct Circuit {
    pub(super) gates: Vec<Gate>,
    known: HashMap<(Op, Vec<Wire>, Width), Wire>,
    size: usize,
    /// Set when a value may pass 64 bits or the circuit grows too large. It is then of no use.
    pub(super) has_failed: bool,
}

impl Circuit {
    pub(super) fn bounds(&self, wire: Wire) -> Bounds {
        self.gates[wire].bounds
    }

    pub(super) fn joint_bounds(&self, wires: &[Wire]) -> Bounds {
        wires.iter().map(|&wire| self.bounds(wire)).reduce(Bounds::join).unwrap_or(Bounds::only(0))
    }

    pub(super) fn fixed(&self, wire: Wire) -> Option<i64> {
        let Bounds { low, high } = self.bounds(wire);
        (low == high).then_some(low)
    }

    /// The gates that `outputs` need, each just before its first reader, so that few are kept at once.
    pub(super) fn schedule(&self, outputs: &[Wire]) -> Vec<Wire> {
        let (mut order, mut is_seen) = (Vec::new(), vec![false; self.gates.len()]);
        let mut pending: Vec<(Wire, bool)> = outputs.iter().rev().map(|&output| (output, false)).collect();
        while let Some((wire, is_ready)) = pending.pop() {
            if is_ready {
                order.push(wire);
            } else if !std::mem::replace(&mut is_seen[wire], true) {
                pending.push((wire, true));
                pending.extend(self.gates[wire].operands.iter().rev().map(|&operand| (operand, false)));
            }
        }
        order
    }

    /// How often each gate is read by those in `order`. An output has one reader more.
    pub(super) fn readers(&self, order: &[Wire], outputs: &[Wire]) -> Vec<u32> {
        let mut readers = vec![0; self.gates.len()];
        let reads = order.iter().flat_map(|&wire| &self.gates[wire].operands);
        reads.chain(outputs).for_each(|&wire| readers[wire] += 1);
        readers
    }

    pub(super) fn cost_of(&self, wire: Wire, has_shuffles: bool) -> u32 {
        let Gate { op, operands, width, bounds } = &self.gates[wire];
        let keys = operands.first().map_or(*bounds, |&first| self.bounds(first));
        op.cost(operands.len(), [keys, *bounds], *width, has_shuffles)
    }

    /// Of all the gates that `outputs` need.
    pub(super) fn cost(&self, outputs: &[Wire], has_shuffles: bool) -> u64 {
        self.schedule(outputs).into_iter().map(|wire| u64::from(self.cost_of(wire, has_shuffles))).sum()
    }

    /// From now on, gates are made anew even if they are there already.
    pub(super) fn forget_gates(&mut self) {
        self.known.clear();
    }

    fn intern(&mut self, op: Op, operands: Vec<Wire>, width: Width, bounds: Bounds) -> Wire {
        *self.known.entry((op.clone(), operands.clone(), width)).or_insert_with(|| {
            self.size += operands.len();
            self.has_failed |= self.size > MAX_SIZE;
            self.gates.push(Gate { op, operands, width, bounds });
            self.gates.len() - 1
        })
    }

    pub(super) fn constant(&mut self, value: i64) -> Wire {
        self.intern(Op::Constant(value), Vec::new(), Bounds::only(value).width(), Bounds::only(value))
    }

    pub(super) fn input(&mut self, slot: Slot, width: Width, bounds: Bounds) -> Wire {
        if bounds.size() == 1 {
            self.constant(bounds.low)
        } else {
            self.intern(Op::Input(slot), Vec::new(), width, bounds)
        }
    }

    /// The same value in another width, which must hold it.
    pub(super) fn convert(&mut self, wire: Wire, width: Width) -> Wire {
        let Gate { op, operands, width: present, bounds } = &self.gates[wire];
        match op {
            _ if *present == width => wire,
            Op::Constant(_) => self.intern(op.clone(), Vec::new(), width, *bounds),
            Op::Convert => self.convert(operands[0], width),
            _ => self.intern(Op::Convert, vec![wire], width, *bounds),
        }
    }

    /// The same value, in a column that is no input.
    pub(super) fn detached(&mut self, wire: Wire) -> Wire {
        let Gate { op, width, bounds, .. } = &self.gates[wire];
        if matches!(op, Op::Input(_)) { self.intern(Op::Convert, vec![wire], *width, *bounds) } else { wire }
    }

    /// `op` on `operands`, whose result the caller knows to lie within `bounds`.
    pub(super) fn gate(&mut self, op: Op, operands: &[Wire], bounds: Bounds) -> Wire {
        if bounds.size() == 1 || self.has_failed {
            return self.constant(bounds.low);
        }
        if matches!(op, Op::Lookup(_) | Op::Rank(_)) {
            let index = self.convert(operands[0], self.bounds(operands[0]).width());
            return self.intern(op, vec![index], bounds.width(), bounds);
        }
        let width = self.joint_bounds(operands).join(bounds).width();
        let operands = operands.iter().map(|&operand| self.convert(operand, width)).collect();
        self.intern(op, operands, width, bounds)
    }

    /// The bounds of `candidates`. If they pass 64 bits, the circuit fails.
    pub(super) fn spanning(&mut self, candidates: &[i128]) -> Bounds {
        let fitting = |end: Option<&i128>| i64::try_from(*end?).ok();
        let ends = fitting(candidates.iter().min()).zip(fitting(candidates.iter().max()));
        self.has_failed |= ends.is_none();
        ends.map_or(Bounds::only(0), |(low, high)| Bounds::new(low, high))
    }

    /// An operation whose extremes lie at those of its operands.
    fn monotone(&mut self, op: Op, a: Wire, b: Wire, apply: fn(i128, i128) -> i128) -> Wire {
        let ends = |Bounds { low, high }| [i128::from(low), i128::from(high)];
        let corners = ends(self.bounds(a)).map(|a| ends(self.bounds(b)).map(|b| apply(a, b)));
        let bounds = self.spanning(corners.as_flattened());
        let is_ordered = matches!(op, Op::Subtract | Op::Greater);
        self.gate(op, &if is_ordered { [a, b] } else { [a.min(b), a.max(b)] }, bounds)
    }

    pub(super) fn add(&mut self, a: Wire, b: Wire) -> Wire {
        match (self.fixed(a), self.fixed(b)) {
            (Some(0), _) => b,
            (_, Some(0)) => a,
            _ => self.monotone(Op::Add, a, b, |a, b| a + b),
        }
    }

    pub(super) fn add_constant(&mut self, a: Wire, b: i64) -> Wire {
        let b = self.constant(b);
        self.add(a, b)
    }

    pub(super) fn subtract(&mut self, a: Wire, b: Wire) -> Wire {
        if self.fixed(b) == Some(0) { a } else { self.monotone(Op::Subtract, a, b, |a, b| a - b) }
    }

    pub(super) fn multiply(&mut self, a: Wire, b: Wire) -> Wire {
        match (self.fixed(a), self.fixed(b)) {
            (Some(1), _) => b,
            (_, Some(1)) => a,
            (Some(_), None) => self.multiply(b, a),
            (None, Some(by)) => {
                match self.scaled(a).and_then(|(base, factor)| Some((base, factor.checked_mul(by)?))) {
                    Some((base, factor)) => self.multiply_constant(base, factor),
                    None => self.monotone(Op::Multiply, a, b, |a, b| a * b),
                }
            }
            _ => self.monotone(Op::Multiply, a, b, |a, b| a * b),
        }
    }

    /// The value and the constant that `wire` is the product of, if it was made so.
    fn scaled(&self, wire: Wire) -> Option<(Wire, i64)> {
        let Gate { op: Op::Multiply, operands, .. } = &self.gates[wire] else { return None };
        (0..2).find_map(|side| Some((operands[side], self.fixed(operands[1 - side])?)))
    }

    pub(super) fn multiply_constant(&mut self, a: Wire, b: i64) -> Wire {
        let b = self.constant(b);
        self.multiply(a, b)
    }

    /// Of flags, this is `and`.
    pub(super) fn min(&mut self, a: Wire, b: Wire) -> Wire {
        match (self.bounds(a), self.bounds(b)) {
            (ours, theirs) if a == b || ours.high <= theirs.low => a,
            (ours, theirs) if theirs.high <= ours.low => b,
            _ => self.monotone(Op::Min, a, b, i128::min),
        }
    }

    /// Of flags, this is `or`.
    pub(super) fn max(&mut self, a: Wire, b: Wire) -> Wire {
        match (self.bounds(a), self.bounds(b)) {
            (ours, theirs) if a == b || ours.low >= theirs.high => a,
            (ours, theirs) if theirs.low >= ours.high => b,
            _ => self.monotone(Op::Max, a, b, i128::max),
        }
    }

    /// Whether any of these flags is 1.
    pub(super) fn any(&mut self, flags: &[Wire]) -> Wire {
        flags.iter().fold(self.constant(0), |any, &flag| self.max(any, flag))
    }

    /// The sum of two values that were made as `total - part` and `part`, like the weights of a chance.
    pub(super) fn known_sum(&self, parts: &[Wire]) -> Option<Wire> {
        let unconverted =
            |wire: Wire| if self.gates[wire].op == Op::Convert { self.gates[wire].operands[0] } else { wire };
        let &[rest, part] = parts else { return None };
        let Gate { op, operands, .. } = &self.gates[rest];
        (*op == Op::Subtract && unconverted(operands[1]) == unconverted(part)).then(|| operands[0])
    }

    pub(super) fn clamp(&mut self, a: Wire, Bounds { low, high }: Bounds) -> Wire {
        let (low, high) = (self.constant(low), self.constant(high));
        let raised = self.max(a, low);
        self.min(raised, high)
    }

    /// The flag that `flag` is the opposite of, if it was made so.
    fn negated(&self, flag: Wire) -> Option<Wire> {
        let Gate { op, operands, .. } = &self.gates[flag];
        (*op == Op::Subtract
            && self.fixed(operands[0]) == Some(1)
            && Bounds::FLAG.holds(self.bounds(operands[1])))
        .then(|| operands[1])
    }

    pub(super) fn not(&mut self, flag: Wire) -> Wire {
        let one = self.constant(1);
        self.negated(flag).unwrap_or_else(|| self.subtract(one, flag))
    }

    pub(super) fn compare(&mut self, comparison: Relation, a: Wire, b: Wire) -> Wire {
        let (ours, theirs) = (self.bounds(a), self.bounds(b));
        let opposite = match comparison {
            Relation::Greater => return self.monotone(Op::Greater, a, b, |a, b| (a > b).into()),
            Relation::Less => return self.compare(Relation::Greater, b, a),
            Relation::AtMost => return self.compare(Relation::AtLeast, b, a),
            Relation::AtLeast if theirs.size() == 1 && theirs.low > i64::MIN => {
                return self.compare_constant(Relation::Greater, a, theirs.low - 1);
            }
            Relation::AtLeast if ours.size() == 1 && ours.high < i64::MAX => {
                return self.compare_constant(Relation::Less, b, ours.high + 1);
            }
            Relation::AtLeast => self.compare(Relation::Less, a, b),
            Relation::Unequal => self.compare(Relation::Equal, a, b),
            Relation::Equal if ours.high < theirs.low || theirs.high < ours.low => self.constant(1),
            Relation::Equal if a == b || ours.join(theirs).size() == 1 => self.constant(0),
            Relation::Equal if ours == Bounds::FLAG && theirs == Bounds::only(0) => a,
            Relation::Equal => return self.gate(Op::Equal, &[a.min(b), a.max(b)], Bounds::FLAG),
        };
        self.not(opposite)
    }

    pub(super) fn compare_constant(&mut self, comparison: Relation, a: Wire, b: i64) -> Wire {
        let b = self.constant(b);
        self.compare(comparison, a, b)
    }

    /// Whether `a` lies outside `bounds`.
    pub(super) fn outside(&mut self, a: Wire, bounds: Bounds) -> Wire {
        let below = self.compare_constant(Relation::Less, a, bounds.low);
        let above = self.compare_constant(Relation::Greater, a, bounds.high);
        self.max(below, above)
    }

    pub(super) fn select(&mut self, flag: Wire, then: Wire, otherwise: Wire) -> Wire {
        if let Some(opposite) = self.negated(flag) {
            return self.select(opposite, otherwise, then);
        }
        match (self.fixed(flag), self.fixed(then), self.fixed(otherwise)) {
            (Some(0), ..) => otherwise,
            (Some(_), ..) => then,
            (_, Some(1), Some(0)) => flag,
            _ if then == otherwise => then,
            // As where a fault is guarded against.
            _ if self.negated(then) == Some(flag) => {
                let zero = self.constant(0);
                self.select(flag, zero, otherwise)
            }
            (_, Some(0), None) if !self.has_failed => {
                let bounds = self.joint_bounds(&[then, otherwise]);
                let operands = vec![self.convert(flag, Width::I8), self.convert(otherwise, bounds.width())];
                self.intern(Op::Unless, operands, bounds.width(), bounds)
            }
            _ => self.gate(Op::Select, &[flag, then, otherwise], self.joint_bounds(&[then, otherwise])),
        }
    }

    pub(super) fn select_or(&mut self, flag: Wire, then: Wire, otherwise: i64) -> Wire {
        let otherwise = self.constant(otherwise);
        self.select(flag, then, otherwise)
    }
}
