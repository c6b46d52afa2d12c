//! Tables over a few values with narrow bounds.

use std::hash::Hash;

use foldhash::HashMap;

use super::circuit::{Circuit, Wire};
use super::column::Bounds;
use super::op::{Op, SHUFFLED, Table};

/// The values of which one instruction makes a place.
pub(super) const DIGITS: Bounds = Bounds::new(0, i8::MAX as i64);

impl Circuit {
    /// `entry` of `key`, whose bounds hold few enough values for a table.
    pub(super) fn tabulate(&mut self, key: Wire, entry: &dyn Fn(i64) -> i64) -> Wire {
        let Bounds { low, high } = self.bounds(key);
        // A few idle entries are cheaper than a subtraction.
        let first = if (0..16).contains(&low) { 0 } else { low };
        let table: Vec<i64> = (first..=high).map(|key| entry(key.max(low))).collect();
        let bounds =
            table.iter().map(|&entry| Bounds::only(entry)).reduce(Bounds::join).unwrap_or(Bounds::only(0));
        let first = self.constant(first);
        let index = self.subtract(key, first);
        self.gate(Op::Lookup(Table::new(table, bounds).into()), &[index], bounds)
    }
}

/// Every combination of the values of some wires, in mixed radix.
pub(super) struct Grid {
    pub(super) wires: Vec<Wire>,
    bounds: Vec<Bounds>,
}

impl Grid {
    pub(super) fn new(circuit: &Circuit, wires: Vec<Wire>) -> Self {
        Self { bounds: wires.iter().map(|&wire| circuit.bounds(wire)).collect(), wires }
    }

    pub(super) fn size(&self) -> u64 {
        self.bounds.iter().map(|bounds| bounds.size()).fold(1, u64::saturating_mul)
    }

    pub(super) fn place(&self, values: &[i64]) -> Option<usize> {
        self.bounds.iter().zip(values).rev().try_fold(0, |place, (bounds, &value)| {
            bounds
                .holds(Bounds::only(value))
                .then(|| place * bounds.size() as usize + (value - bounds.low) as usize)
        })
    }

    pub(super) fn values(&self, mut place: usize) -> Vec<i64> {
        let digit = |bounds: &Bounds| {
            let digit = place % bounds.size() as usize;
            place /= bounds.size() as usize;
            bounds.low + digit as i64
        };
        self.bounds.iter().map(digit).collect()
    }

    /// `entry` of the place of the wires' values.
    pub(super) fn look_up(&self, circuit: &mut Circuit, entry: &dyn Fn(usize) -> i64) -> Wire {
        let varies = |&(_, bounds): &(Wire, Bounds)| bounds.size() > 1;
        let (wires, bounds): (Vec<Wire>, Vec<Bounds>) =
            self.wires.iter().copied().zip(self.bounds.iter().copied()).filter(varies).unzip();
        let mut place = circuit.constant(0);
        if let ([wire], [bounds]) = (&wires[..], &bounds[..]) {
            return circuit.tabulate(*wire, &|value| entry((value - bounds.low) as usize));
        } else if self.size() <= SHUFFLED as u64 && DIGITS.holds(circuit.joint_bounds(&wires)) {
            let (mut factors, mut factor) = (vec![0], 1);
            for bounds in bounds {
                factors.push(factor);
                (factors[0], factor) =
                    (factors[0] - factor * bounds.low as i16, factor * bounds.size() as i16);
            }
            place = circuit.gate(Op::Linear(factors.into()), &wires, Bounds::new(0, self.size() as i64 - 1));
        } else {
            for (&wire, bounds) in wires.iter().zip(&bounds).rev() {
                let low = circuit.constant(bounds.low);
                let (high, digit) =
                    (circuit.multiply_constant(place, bounds.size() as i64), circuit.subtract(wire, low));
                place = circuit.add(high, digit);
            }
        }
        circuit.tabulate(place, &|place| entry(place as usize))
    }
}

/// Gives distinct things the numbers 0, 1, 2 and so on.
#[derive(Default)]
pub(super) struct Numbering<T> {
    pub(super) items: Vec<T>,
    numbers: HashMap<T, i64>,
}

impl<T: Clone + Eq + Hash> Numbering<T> {
    pub(super) fn number(&mut self, item: T) -> i64 {
        *self.numbers.entry(item).or_insert_with_key(|item| {
            self.items.push(item.clone());
            self.items.len() as i64 - 1
        })
    }
}
