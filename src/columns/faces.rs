//! What the dice of a pool show, from the tickets that the dealer draws.

use super::arithmetic::DENSE_ENTRIES;
use super::circuit::{Circuit, Wire};
use super::groups::WireGroup;
use crate::model::faces::{FaceSeries, FaceValues};
use crate::model::{Aspect, Dice, Pool, Relation};

pub(super) struct PoolWires {
    /// For notation the faces, and for a section the tickets.
    pub(super) tickets: WireGroup,
    pub(super) weights: TicketWeights,
}

pub(super) enum TicketWeights {
    Even,
    Fixed(Dice),
    /// The running sums of all the weights but the last, and the weight of a ticket.
    Varying(Vec<Wire>, Wire),
}

impl PoolWires {
    /// What each die shows.
    pub(super) fn view(&self, circuit: &mut Circuit, pool: &Pool, view: Aspect) -> WireGroup {
        let Some(faces) = &pool.faces else {
            return self.tickets.clone();
        };
        let parts: Vec<&FaceValues> = match view {
            Aspect::Attribute(attribute) => vec![&faces.attributes[attribute].values],
            Aspect::Whole => faces.identity.iter().collect(),
        };
        let is_shift = matches!((&self.weights, &parts[..]), (TicketWeights::Even, [FaceValues { series: FaceSeries::Steps { step: 1, .. }, length, .. }]) if *length == faces.count);
        let value = |&ticket: &Wire| {
            let is_small = circuit.bounds(ticket).size()
                <= DENSE_ENTRIES / (self.tickets.members.len() as u64).div_ceil(64);
            let face = match &self.weights {
                TicketWeights::Even if is_small && !is_shift => {
                    return circuit.tabulate(ticket, &|face| pool.value(view, face));
                }
                TicketWeights::Even => ticket,
                TicketWeights::Fixed(dice) if is_small => {
                    return circuit.tabulate(ticket, &|ticket| pool.value(view, dice.face(ticket as u64)));
                }
                TicketWeights::Fixed(dice) => {
                    circuit.rank(dice.cumulative.iter().map(|&sum| sum as i64).collect(), ticket)
                }
                TicketWeights::Varying(sums, unit) => {
                    let weight = circuit.multiply(ticket, *unit);
                    circuit.count(sums, Relation::AtMost, weight)
                }
            };
            let values: Vec<Wire> = parts.iter().map(|values| face_value(circuit, values, face)).collect();
            circuit.sum(&values)
        };
        WireGroup { members: self.tickets.members.iter().map(value).collect(), ..self.tickets }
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
