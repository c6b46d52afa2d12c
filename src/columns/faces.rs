//! One die of a pool in a circuit: its tickets, what it shows, and whether it can be thrown at all.

use super::arithmetic::DENSE_ENTRIES;
use super::circuit::{Circuit, Wire};
use super::column::Bounds;
use super::groups::WireGroup;
use super::op::SHUFFLED;
use super::plan::Die;
use crate::model::faces::{FaceSeries, FaceValues, MAX_FACES};
use crate::model::{Aspect, Dice, Id, Modifier, Pool, Relation, Step};

/// Up to this many faces, comparing a ticket with each beats a table that shuffles cannot reach.
const FEW_FACES: usize = 8;
/// Larger weights are reduced one by one, so that no sum or product passes 64 bits.
const SMALL_WEIGHT: i64 = 1 << 20;

impl Circuit {
    /// As `Dice::one_pool`, given the wire of each node. The flag says where the sides or weights are bad.
    pub(super) fn die(&mut self, pool: &Pool, of: &dyn Fn(Id) -> Wire) -> (Die, Wire) {
        let mut dice = Dice { lowest: pool.lowest, sides: 1, listed: pool.listed.clone(), ..Dice::default() };
        if pool.weights.iter().chain([&pool.sides]).all(|&id| self.fixed(of(id)).is_some()) {
            let plain = Pool { steps: Vec::new(), ..pool.clone() };
            let fixed = Dice::one_pool(&plain, 1, &|id| Ok(self.bounds(of(id)).low));
            let (bad, dice) = (self.constant(fixed.is_err().into()), fixed.unwrap_or(dice));
            return (Die { tickets: self.constant(dice.tickets() as i64), dice, varying: None }, bad);
        }
        let (mut tickets, mut varying, mut faults) = (of(pool.sides), None, Vec::new());
        dice.sides = self.bounds(tickets).high.clamp(1, MAX_FACES.into()) as u32;
        let mut allowed = Bounds::new(1, MAX_FACES.into());
        if !pool.weights.is_empty() {
            allowed.high = pool.most_tickets() as i64;
            let mut weights: Vec<Wire> = pool.weights.iter().map(|&weight| of(weight)).collect();
            let (total, mut unit) = (self.known_sum(&weights), self.constant((!pool.reduces()).into()));
            for weight in &mut weights {
                faults.push(self.compare_constant(Relation::Less, *weight, 0));
                *weight = self.clamp(*weight, Bounds::new(0, i64::MAX));
                unit = self.gcd(unit, *weight);
            }
            if self.joint_bounds(&weights).high > SMALL_WEIGHT {
                for weight in &mut weights {
                    let reduced = self.divide(*weight, unit);
                    *weight = self.clamp(reduced, Bounds::new(0, allowed.high + 1));
                }
                unit = self.constant(1);
            }
            let mut sums = vec![self.constant(0)];
            weights.into_iter().for_each(|weight| sums.push(self.add(sums[sums.len() - 1], weight)));
            let total = total.filter(|_| !pool.reduces()).unwrap_or(sums[sums.len() - 1]);
            (tickets, varying) = (self.divide(total, unit), Some((sums[1..sums.len() - 1].to_vec(), unit)));
        }
        faults.push(self.outside(tickets, allowed));
        (Die { dice, tickets: self.clamp(tickets, allowed), varying }, self.any(&faults))
    }

    /// The flag of a modifier that keeps a negative number of dice, or would throw every face again for ever.
    pub(super) fn is_bad_step(
        &mut self,
        pool: &Pool,
        die: &Die,
        step: Step<Id>,
        of: &dyn Fn(Id) -> Wire,
    ) -> Wire {
        let number = of(step.number);
        if !step.modifier.rethrow().is_some_and(|how| how.repeats()) {
            return self.is_negative_keep(step.modifier, number);
        }
        let is_listed =
            |circuit: &Self, face| pool.targets[circuit.bounds(number).low as usize].contains(&face);
        let mut escapes = Vec::new();
        if pool.weights.is_empty() && pool.listed.is_empty() {
            let (lowest, highest) =
                (self.constant(pool.lowest), self.add_constant(die.tickets, pool.lowest - 1));
            match step.modifier {
                Modifier::Rethrow(_, Relation::Unequal) => {
                    let [above, below] = [(lowest, number), (number, highest)]
                        .map(|(a, b)| self.compare(Relation::AtMost, a, b));
                    escapes.push(self.min(above, below));
                }
                Modifier::Rethrow(_, test) => {
                    let matches = [lowest, highest].map(|face| self.compare(test, face, number));
                    escapes.extend(matches.map(|matches| self.not(matches)));
                }
                _ => {
                    let listed = (pool.lowest..).take_while(|&face| is_listed(self, face)).count();
                    escapes.push(self.compare_constant(Relation::Greater, die.tickets, listed as i64));
                }
            }
        } else {
            for index in 0..die.dice.sides {
                let face = die.dice.face_at(index);
                let matches = if let Modifier::Rethrow(_, test) = step.modifier {
                    let face = self.constant(face);
                    self.compare(test, face, number)
                } else {
                    self.constant(is_listed(self, face).into())
                };
                let weight = pool.weights.get(index as usize).map_or_else(|| self.constant(1), |&id| of(id));
                let is_possible = self.compare_constant(Relation::Greater, weight, 0);
                escapes.push(self.compare(Relation::Greater, is_possible, matches));
            }
        }
        let escapes = self.any(&escapes);
        self.not(escapes)
    }
}

impl Die {
    /// What dice with these `tickets` show.
    pub(super) fn view(
        &self,
        circuit: &mut Circuit,
        pool: &Pool,
        view: Aspect,
        tickets: &WireGroup,
    ) -> WireGroup {
        let parts: Vec<&FaceValues> = match (&pool.faces, view) {
            (None, _) => Vec::new(),
            (Some(faces), Aspect::Attribute(attribute)) => vec![&faces.attributes[attribute].values],
            (Some(faces), Aspect::Whole) => faces.identity.iter().collect(),
        };
        let (dice, sums) = (&self.dice, &self.dice.cumulative);
        let is_shift = sums.is_empty()
            && match parts[..] {
                [FaceValues { series: FaceSeries::Steps { step: 1, .. }, length, .. }] => {
                    *length == dice.sides
                }
                _ => pool.faces.is_none() && pool.listed.is_empty(),
            };
        let is_compared = pool.faces.is_none()
            && (sums.len() == 2
                || ((1..=FEW_FACES).contains(&sums.len()) && dice.tickets() > SHUFFLED as u64));
        let value = |&ticket: &Wire| {
            let is_small =
                circuit.bounds(ticket).size() <= DENSE_ENTRIES / (tickets.members.len() as u64).div_ceil(64);
            let index = match &self.varying {
                Some((sums, unit)) => {
                    let weight = circuit.multiply(ticket, *unit);
                    circuit.count(sums, Relation::AtMost, weight)
                }
                None if is_compared => {
                    let sums: Vec<Wire> =
                        sums[..sums.len() - 1].iter().map(|&sum| circuit.constant(sum as i64)).collect();
                    circuit.count(&sums, Relation::AtMost, ticket)
                }
                None if is_small && !is_shift => {
                    return circuit.tabulate(ticket, &|ticket| pool.value(view, dice.face(ticket as u64)));
                }
                None if sums.is_empty() => ticket,
                None => circuit.rank(sums.iter().map(|&sum| sum as i64).collect(), ticket),
            };
            if !pool.listed.is_empty() {
                return circuit.entry(&pool.listed, index);
            }
            let values: Vec<Wire> = parts.iter().map(|values| face_value(circuit, values, index)).collect();
            if pool.faces.is_some() { circuit.sum(&values) } else { circuit.add_constant(index, pool.lowest) }
        };
        WireGroup::first(tickets.members.iter().map(value).collect(), tickets.size)
    }
}

/// As `FaceValues::at`.
fn face_value(circuit: &mut Circuit, values: &FaceValues, face: Wire) -> Wire {
    let (stride, length) = (circuit.constant(values.stride.into()), circuit.constant(values.length.into()));
    let turns = circuit.divide(face, stride);
    let place = circuit.remainder(turns, length);
    match &values.series {
        FaceSeries::Steps { first, step } => {
            let rise = circuit.multiply_constant(place, *step);
            circuit.add_constant(rise, *first)
        }
        FaceSeries::Listed(list) => circuit.entry(list, place),
    }
}
