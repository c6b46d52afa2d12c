//! Sums, counts, divisions and tables, each in the cheapest instructions that its bounds allow.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use num_integer::Integer;

use super::circuit::{Circuit, Wire};
use super::column::{Bounds, Width};
use super::grid::Grid;
use super::op::Op;
use crate::model::{Binary, Relation};

/// The most entries in a table that is indexed directly.
pub(super) const DENSE_ENTRIES: u64 = 1 << 14;
/// The most entries in a table that stands in for a slow instruction.
const PAIRS: u64 = 1 << 10;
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
        let largest = each.magnitude();
        let room = (each.width().bounds().high.unsigned_abs() / largest).min(BATCH as u64) as usize;
        let batch = if room < 2 { BATCH } else { room };
        let bounds = self.sum_bounds(&wires);
        if wires.len() <= batch || (wires.len() <= BATCH && bounds.join(each).width() == each.width()) {
            return self.gate(Op::Sum, &wires, bounds);
        }
        let sums: Vec<Wire> = wires.chunks(batch).map(|batch| self.sum(batch)).collect();
        self.sum(&sums)
    }

    /// The sum, and a flag that is 1 at least where it passes 64 bits.
    pub(super) fn checked_sum(&mut self, wires: &[Wire]) -> (Wire, Wire) {
        let largest = |&wire: &Wire| i128::from(self.bounds(wire).magnitude());
        if wires.iter().map(largest).sum::<i128>() <= i64::MAX.into() {
            return (self.sum(wires), self.constant(0));
        }
        wires.iter().fold((self.constant(0), self.constant(0)), |(sum, any), &next| {
            let (sum, fault) = self.binary(Binary::Add, sum, next);
            (sum, self.max(any, fault))
        })
    }

    /// As `Binary::apply`: the result, and the flag of a fault.
    pub(super) fn binary(&mut self, operator: Binary, a: Wire, b: Wire) -> (Wire, Wire) {
        let (ours, theirs, zero) = (self.bounds(a), self.bounds(b), self.constant(0));
        let is_safe = [ours.low, ours.high]
            .iter()
            .all(|&a| [theirs.low, theirs.high].iter().all(|&b| operator.apply(a, b).is_ok()));
        let by_zero = |circuit: &mut Self| circuit.compare_constant(Relation::Equal, b, 0);
        let is_unsigned = ours.low >= 0 && theirs.low >= 0 && operator != Binary::Subtract;
        let mut bounds = Bounds::new(if is_unsigned { 0 } else { i64::MIN }, i64::MAX);
        match (operator, self.fixed(b)) {
            (Binary::Add, _) if is_safe => return (self.add(a, b), zero),
            (Binary::Subtract, _) if is_safe => return (self.subtract(a, b), zero),
            (Binary::Multiply, _) if is_safe => return (self.multiply(a, b), zero),
            (Binary::Divide, _) if ours.low > i64::MIN => return (self.divide(a, b), by_zero(self)),
            (Binary::Remainder, _) => return (self.remainder(a, b), by_zero(self)),
            (Binary::Min, _) => return (self.min(a, b), zero),
            (Binary::Max, _) => return (self.max(a, b), zero),
            (Binary::Compare(comparison), _) => return (self.compare(comparison, a, b), zero),
            (Binary::Require(_), _) => return (a, by_zero(self)),
            (Binary::Power, exponent) => {
                if let Ok(most) =
                    operator.apply(ours.magnitude().clamp(1, i64::MAX as u64) as i64, theirs.high.max(0))
                    && ours.low > i64::MIN
                {
                    if let Some(exponent @ 0..64) = exponent {
                        return (
                            (0..exponent).fold(self.constant(1), |power, _| self.multiply(power, a)),
                            zero,
                        );
                    }
                    bounds = Bounds::new(if ours.low >= 0 { 0 } else { -most }, most);
                    return (
                        self.slowly(operator, a, b, bounds),
                        self.compare_constant(Relation::Less, b, 0),
                    );
                }
            }
            (Binary::Add | Binary::Subtract | Binary::Multiply | Binary::Divide, _) => {}
        }
        let fault = self.by_pair(a, b, &|a, b| operator.apply(a, b).is_err().into());
        let fault = fault.unwrap_or_else(|| self.gate(Op::Fails(operator), &[a, b], Bounds::FLAG));
        (self.slowly(operator, a, b, bounds), fault)
    }

    /// An operation that vectors do not have. It gives 0 where it has a fault.
    fn slowly(&mut self, operator: Binary, a: Wire, b: Wire, bounds: Bounds) -> Wire {
        let by_table = self.by_pair(a, b, &|a, b| operator.apply(a, b).unwrap_or(0));
        by_table.unwrap_or_else(|| self.gate(Op::Apply(operator), &[a, b], bounds))
    }

    /// Of values that are not negative.
    pub(super) fn gcd(&mut self, a: Wire, b: Wire) -> Wire {
        match self.fixed(a) {
            Some(0) => b,
            Some(1) => a,
            _ => self.by_pair(a, b, &|a, b| a.gcd(&b)).unwrap_or_else(|| {
                self.gate(Op::Gcd, &[a, b], self.joint_bounds(&[a, b]).join(Bounds::FLAG))
            }),
        }
    }

    /// `entry` of two values, if they can make few enough pairs for a table.
    fn by_pair(&mut self, a: Wire, b: Wire, entry: &dyn Fn(i64, i64) -> i64) -> Option<Wire> {
        let pairs = Grid::new(self, vec![a, b]);
        let at = |place| {
            let values = pairs.values(place);
            entry(values[0], values[1])
        };
        (pairs.size() <= PAIRS).then(|| pairs.look_up(self, &at))
    }

    /// How many of `members` stand in `comparison` to `bound`.
    pub(super) fn count(&mut self, members: &[Wire], comparison: Relation, bound: Wire) -> Wire {
        let size = self.constant(members.len() as i64);
        self.count_of_first(size, members, comparison, bound)
    }

    /// The same for the first `size` of them, which are all unless they and `bound` are bytes.
    pub(super) fn count_of_first(
        &mut self,
        size: Wire,
        members: &[Wire],
        comparison: Relation,
        bound: Wire,
    ) -> Wire {
        use Relation::{AtLeast, AtMost, Equal, Greater, Less, Unequal};
        if let ([only], Some(1)) = (members, self.fixed(size)) {
            return self.compare(comparison, *only, bound);
        }
        let limits = self.bounds(bound).width().bounds();
        let (comparison, bound) = match (comparison, self.fixed(bound)) {
            (AtLeast, Some(least)) if least > limits.low => (Greater, self.constant(least - 1)),
            (AtMost, Some(most)) if most < limits.high => (Less, self.constant(most + 1)),
            _ => (comparison, bound),
        };
        let (side, is_opposite) = match comparison {
            Equal | Unequal => (Ordering::Equal, comparison == Unequal),
            Greater | AtMost => (Ordering::Greater, comparison == AtMost),
            Less | AtLeast => (Ordering::Less, comparison == AtLeast),
        };
        let mut counts = Vec::new();
        for (batch, taken) in self.batches(size, members, BATCH) {
            let bounds = Bounds::new(0, batch.len() as i64);
            counts.push(match self.fixed(taken) {
                Some(taken) => self.gate(
                    Op::Count(side),
                    &[&[bound], &batch[..taken as usize]].concat(),
                    Bounds::new(0, taken),
                ),
                None => self.gate(Op::CountOfFirst(side), &[&[taken, bound], batch].concat(), bounds),
            });
        }
        let count = self.sum(&counts);
        let count = if is_opposite { self.subtract(size, count) } else { count };
        self.clamp(count, Bounds::new(0, members.len() as i64))
    }

    /// The sum of the first `size` of `members`, which are bytes.
    pub(super) fn sum_of_first(&mut self, size: Wire, members: &[Wire]) -> Wire {
        let each = self.joint_bounds(members);
        let room = (i8::MAX as u64 / each.magnitude().max(1)).clamp(1, BATCH as u64) as usize;
        let mut sums = Vec::new();
        for (batch, taken) in self.batches(size, members, room) {
            let Bounds { low, high } = self.bounds(taken);
            let bounds =
                Bounds::new((each.low * low).min(each.low * high), (each.high * low).max(each.high * high));
            sums.push(match self.fixed(taken) {
                Some(taken) => self.sum(&batch[..taken as usize]),
                None => self.gate(Op::SumOfFirst, &[&[taken], batch].concat(), bounds),
            });
        }
        self.sum(&sums)
    }

    /// `members` in batches of this `length`, each with how many of it are among the first `size`.
    fn batches<'m>(&mut self, size: Wire, members: &'m [Wire], length: usize) -> Vec<(&'m [Wire], Wire)> {
        let taken = |(index, batch): (usize, &'m [Wire])| {
            let rest = self.add_constant(size, -((index * length) as i64));
            (batch, self.clamp(rest, Bounds::new(0, batch.len() as i64)))
        };
        members.chunks(length).enumerate().map(taken).collect()
    }

    /// The Euclidean quotient, which is anything where `b` is 0.
    pub(super) fn divide(&mut self, a: Wire, b: Wire) -> Wire {
        let Bounds { low, high } = self.bounds(a);
        if let Some(by @ 1..) = self.fixed(b) {
            let bounds = Bounds::new(low.div_euclid(by), high.div_euclid(by));
            return self
                .divide_by_product(a, by)
                .unwrap_or_else(|| self.slowly(Binary::Divide, a, b, bounds));
        }
        let largest = i128::from(self.bounds(a).magnitude());
        let least = if low >= 0 && self.bounds(b).low >= 0 { 0 } else { -largest };
        let bounds = self.spanning(&[least, largest]);
        self.slowly(Binary::Divide, a, b, bounds)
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
        let bounds = Bounds::new(0, self.bounds(b).magnitude().saturating_sub(1) as i64);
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
            _ => self.slowly(Binary::Remainder, a, b, bounds),
        }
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
        let Bounds { low, high } = self.bounds(key);
        // Nested lookups share one table, of which a key may reach only a small part.
        let (keys, values): (Vec<i64>, Vec<i64>) = table.range(low..=high).unzip();
        if keys.is_empty() {
            return (self.constant(0), self.constant(0));
        }
        if self.bounds(key).size() <= DENSE_ENTRIES {
            let is_found = self.tabulate(key, &|key| table.contains_key(&key).into());
            return (is_found, self.tabulate(key, &|key| table.get(&key).copied().unwrap_or(values[0])));
        }
        let index = self.rank(keys[1..].to_vec(), key);
        let nearest = self.entry(&keys, index);
        (self.compare(Relation::Equal, nearest, key), self.entry(&values, index))
    }
}
