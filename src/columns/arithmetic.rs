//! Sums, counts, divisions and tables, each in the cheapest instructions that its bounds allow.

use std::collections::BTreeMap;

use super::circuit::{Circuit, Wire};
use super::column::{Bounds, Width};
use super::op::Op;
use crate::model::Relation;

/// The most entries in a table that is indexed directly.
pub(super) const DENSE_ENTRIES: u64 = 1 << 14;
/// The most operands of one instruction, so that they are still in the cache when it reads them.
const BATCH: usize = 64;

impl Circuit {
    fn sum_bounds(&mut self, wires: &[Wire]) -> Bounds {
        let total = |end: fn(Bounds) -> i64| {
            wires.iter().map(|&wire| i128::from(end(self.bounds(wire)))).sum::<i128>()
        };
        self.spanning(&[total(|bounds| bounds.low), total(|bounds| bounds.high)])
    }

    /// Adds as many at a time as their width has room for, and then adds those sums.
    pub(super) fn sum(&mut self, wires: &[Wire]) -> Wire {
        let wires: Vec<Wire> = wires.iter().copied().filter(|&wire| self.fixed(wire) != Some(0)).collect();
        match wires[..] {
            [] => return self.constant(0),
            [only] => return only,
            [a, b] => return self.add(a, b),
            _ => {}
        }
        let each = self.joint_bounds(&wires);
        let largest = each.low.unsigned_abs().max(each.high.unsigned_abs());
        let room = (each.width().bounds().high.unsigned_abs() / largest).min(BATCH as u64) as usize;
        let batch = if room < 2 { BATCH } else { room };
        let bounds = self.sum_bounds(&wires);
        if wires.len() <= batch || (wires.len() <= BATCH && bounds.join(each).width() == each.width()) {
            return self.gate(Op::Sum, &wires, bounds);
        }
        let sums: Vec<Wire> = wires.chunks(batch).map(|batch| self.sum(batch)).collect();
        self.sum(&sums)
    }

    /// How many of `members` stand in `comparison` to `bound`.
    pub(super) fn count(&mut self, members: &[Wire], comparison: Relation, bound: Wire) -> Wire {
        use Relation::{AtLeast, AtMost, Equal, Greater, Less, Unequal};
        if let [only] = members {
            return self.compare(comparison, *only, bound);
        }
        let (comparison, bound) = match (comparison, self.fixed(bound)) {
            (AtLeast, Some(least)) if least > i64::MIN => (Greater, self.constant(least - 1)),
            (AtMost, Some(most)) if most < i64::MAX => (Less, self.constant(most + 1)),
            _ => (comparison, bound),
        };
        let (op, is_opposite) = match comparison {
            Equal | Unequal => (Op::CountEqual, comparison == Unequal),
            Greater | AtMost => (Op::CountGreater, comparison == AtMost),
            Less | AtLeast => (Op::CountLess, comparison == AtLeast),
        };
        let mut counts = Vec::new();
        for batch in members.chunks(BATCH) {
            let operands: Vec<Wire> = [bound].into_iter().chain(batch.iter().copied()).collect();
            counts.push(self.gate(op.clone(), &operands, Bounds::new(0, batch.len() as i64)));
        }
        let (count, all) = (self.sum(&counts), self.constant(members.len() as i64));
        if is_opposite { self.subtract(all, count) } else { count }
    }

    /// The Euclidean quotient, which is anything where `b` is 0.
    pub(super) fn divide(&mut self, a: Wire, b: Wire) -> Wire {
        let Bounds { low, high } = self.bounds(a);
        if let Some(by @ 1..) = self.fixed(b) {
            let bounds = Bounds::new(low.div_euclid(by), high.div_euclid(by));
            return self.divide_by_product(a, by).unwrap_or_else(|| self.gate(Op::Divide, &[a, b], bounds));
        }
        let largest = i128::from(low.unsigned_abs().max(high.unsigned_abs()));
        let least = if low >= 0 && self.bounds(b).low >= 0 { 0 } else { -largest };
        let bounds = self.spanning(&[least, largest]);
        self.gate(Op::Divide, &[a, b], bounds)
    }

    /// Division by a constant as a product and a shift (Granlund and Montgomery, 1994).
    fn divide_by_product(&mut self, a: Wire, by: i64) -> Option<Wire> {
        let Bounds { low, high } = self.bounds(a);
        if by == 1 {
            return Some(a);
        }
        // Multiples of the divisor are added until nothing is negative.
        let added = -low.div_euclid(by).min(0);
        let (lift, divisor) = (added.checked_mul(by)?, i128::from(by));
        let top = i128::from(high.checked_add(lift)?);
        let factor = |bits: u32| ((1i128 << bits) + divisor - 1) / divisor;
        let bits = (1..63).find(|&bits| (factor(bits) * divisor - (1 << bits)) * top < 1 << bits)?;
        i64::try_from(factor(bits) * top).ok()?;
        let lifted = self.add_constant(a, lift);
        let product = self.multiply_constant(lifted, factor(bits) as i64);
        let Bounds { low, high } = self.bounds(product);
        let quotient = self.gate(Op::ShiftRight(bits), &[product], Bounds::new(low >> bits, high >> bits));
        Some(self.add_constant(quotient, -added))
    }

    /// The Euclidean remainder, which is anything where `b` is 0.
    pub(super) fn remainder(&mut self, a: Wire, b: Wire) -> Wire {
        let Bounds { low, high } = self.bounds(b);
        let bounds = Bounds::new(0, low.unsigned_abs().max(high.unsigned_abs()).saturating_sub(1) as i64);
        match self.fixed(b) {
            Some(1..) if bounds.holds(self.bounds(a)) => a,
            Some(1..) if self.bounds(a).width() < Width::I64 => {
                let quotient = self.divide(a, b);
                let whole = self.multiply(quotient, b);
                match (self.fixed(a), self.fixed(whole)) {
                    (Some(a), Some(whole)) => self.constant(a - whole),
                    _ => self.gate(Op::Subtract, &[a, whole], bounds),
                }
            }
            _ => self.gate(Op::Remainder, &[a, b], bounds),
        }
    }

    /// `entry` of `key`, whose bounds hold at most `DENSE_ENTRIES` values.
    pub(super) fn tabulate(&mut self, key: Wire, entry: &dyn Fn(i64) -> i64) -> Wire {
        let Bounds { low, high } = self.bounds(key);
        // A few idle entries are cheaper than a subtraction.
        let first = if (0..16).contains(&low) { 0 } else { low };
        let mut table: Vec<i64> = (first..=high).map(|key| entry(key.max(low))).collect();
        let bounds =
            table.iter().map(|&entry| Bounds::only(entry)).reduce(Bounds::join).unwrap_or(Bounds::only(0));
        table.resize(table.len().next_power_of_two().max(16), bounds.low);
        let first = self.constant(first);
        let index = self.subtract(key, first);
        self.gate(Op::Lookup(table.into()), &[index], bounds)
    }

    /// How many of the ascending `entries` are at most `value`.
    pub(super) fn rank(&mut self, entries: Vec<i64>, value: Wire) -> Wire {
        let rank = |value: i64| entries.partition_point(|&entry| entry <= value) as i64;
        let Bounds { low, high } = self.bounds(value);
        let bounds = Bounds::new(rank(low), rank(high));
        self.gate(Op::Rank(entries.into()), &[value], bounds)
    }

    /// The entry of a list of any length.
    pub(super) fn entry(&mut self, list: &[i64], index: Wire) -> Wire {
        self.tabulate(index, &|index| list[index.clamp(0, list.len() as i64 - 1) as usize])
    }

    /// Whether `table` has `key`, and its entry if so.
    pub(super) fn look_up(&mut self, table: &BTreeMap<i64, i64>, key: Wire) -> (Wire, Wire) {
        let (keys, values): (Vec<i64>, Vec<i64>) = table.iter().unzip();
        if self.bounds(key).size() <= DENSE_ENTRIES {
            let is_found = self.tabulate(key, &|key| table.contains_key(&key).into());
            return (is_found, self.tabulate(key, &|key| table.get(&key).copied().unwrap_or(values[0])));
        }
        let index = self.rank(keys[1..].to_vec(), key);
        let nearest = self.entry(&keys, index);
        (self.compare(Relation::Equal, nearest, key), self.entry(&values, index))
    }
}
