//! Replaces runs of gates that read only a few small values with one look-up.
//!
//! This is how logic is fitted to the look-up tables of an FPGA, by priority cuts and area flow (Mishchenko,
//! Cho, Chatterjee and Brayton, 2007). A *cut* of a gate is a set of wires that decide its value.

use foldhash::HashMap;
use smallvec::SmallVec;

use super::circuit::{Circuit, Gate, Wire};
use super::column::Width;
use super::grid::{DIGITS, Grid};
use super::op::{Op, SHUFFLED, cost_in_vectors, cost_of_lookup};

/// The cuts of a gate that its readers build on.
const KEPT_CUTS: usize = 6;
/// A gate with more has hardly ever a cut that is small enough.
const MAX_OPERANDS: usize = 8;
/// A larger circuit would take longer to cover than most runs take.
const MAX_GATES: usize = 1 << 13;

/// In ascending order. Each wire has at least two values, so seven make the largest table.
type Cut = SmallVec<[Wire; 7]>;

/// Every wire that `outputs` need keeps its value, and also its width and its bounds, which others rely on.
pub(super) fn cover(circuit: &mut Circuit, outputs: &[Wire], has_shuffles: bool) {
    let order = circuit.schedule(outputs);
    if order.len() > MAX_GATES {
        return;
    }
    let best = best_cuts(circuit, &order, outputs, has_shuffles);
    let (before, cost) = (circuit.gates.clone(), circuit.cost(outputs, has_shuffles));
    // A look-up must not be built on the very gate that it replaces.
    circuit.forget_gates();
    let mut is_needed = vec![false; before.len()];
    outputs.iter().for_each(|&output| is_needed[output] = true);
    for &wire in order.iter().rev() {
        match &best[wire] {
            _ if !is_needed[wire] => {}
            None => before[wire].operands.iter().for_each(|&operand| is_needed[operand] = true),
            Some(cut) => {
                cut.iter().for_each(|&leaf| is_needed[leaf] = true);
                let grid = Grid::new(circuit, cut.to_vec());
                let table = values_over(circuit, &grid, wire);
                let entry = grid.look_up(circuit, &|place| table[place]);
                let entry = circuit.convert(entry, before[wire].width);
                circuit.gates[wire] = Gate { bounds: before[wire].bounds, ..circuit.gates[entry].clone() };
            }
        }
    }
    // Shares are only a guess, so the whole may have come out worse.
    if circuit.has_failed || circuit.cost(outputs, has_shuffles) >= cost {
        (circuit.gates, circuit.has_failed) = (before, false);
    }
    circuit.forget_gates();
}

/// For each gate, the cut to look it up by, if that is cheaper than working it out.
fn best_cuts(circuit: &Circuit, order: &[Wire], outputs: &[Wire], has_shuffles: bool) -> Vec<Option<Cut>> {
    let (gates, readers) = (&circuit.gates, circuit.readers(order, outputs));
    let (mut cuts, mut best) = (vec![Vec::<Cut>::new(); gates.len()], vec![None; gates.len()]);
    // Each reader's share of what a gate costs, with all that it needs.
    let mut shares = vec![0f32; gates.len()];
    let entries = |cut: &Cut| cut.iter().map(|&leaf| circuit.bounds(leaf).size() as usize).product::<usize>();
    for &wire in order {
        let gate = &gates[wire];
        if circuit.fixed(wire).is_some() {
            cuts[wire].push(Cut::new());
            continue;
        }
        let paid = |wires: &[Wire]| wires.iter().map(|&wire| shares[wire]).sum::<f32>();
        let look_up = |cut: &Cut| {
            let place = match cut[..] {
                [only] if (0..16).contains(&circuit.bounds(only).low) => 0,
                _ if DIGITS.holds(circuit.joint_bounds(cut)) => cost_in_vectors(cut.len() + 1, Width::I8),
                _ => (3 * cut.len() as u32 - 2) * cost_in_vectors(2, Width::I8),
            };
            let widening = if gate.bounds.width() < gate.width { cost_in_vectors(2, gate.width) } else { 0 };
            (place + cost_of_lookup(entries(cut), gate.bounds, has_shuffles) + widening) as f32 + paid(cut)
        };
        let mut found = vec![Cut::new(); (1..=MAX_OPERANDS).contains(&gate.operands.len()).into()];
        for &operand in &gate.operands {
            let unions = found.iter().flat_map(|ours| cuts[operand].iter().map(|theirs| union(ours, theirs)));
            found = unions.filter(|cut| entries(cut) <= SHUFFLED).collect();
            found.sort_by_cached_key(|cut| (look_up(cut) as u32, cut.clone()));
            found.dedup();
            found.truncate(KEPT_CUTS);
        }
        let mut least = circuit.cost_of(wire, has_shuffles) as f32 + paid(&gate.operands);
        if let Some(cut) = found.first().filter(|cut| look_up(cut) < least) {
            (least, best[wire]) = (look_up(cut), Some(cut.clone()));
        }
        let is_small = gate.bounds.size() <= SHUFFLED as u64 && gate.bounds.width() == Width::I8;
        found.extend((is_small && gate.op != Op::Convert).then(|| Cut::from_slice(&[wire])));
        (cuts[wire], shares[wire]) = (found, least / readers[wire] as f32);
    }
    best
}

fn union(ours: &Cut, theirs: &Cut) -> Cut {
    let mut union = ours.clone();
    for &leaf in theirs {
        if let Err(place) = union.binary_search(&leaf) {
            union.insert(place, leaf);
        }
    }
    union
}

/// The value of `root` at each place of a grid over one of its cuts.
fn values_over(circuit: &Circuit, grid: &Grid, root: Wire) -> Vec<i64> {
    let places: Vec<Vec<i64>> = (0..grid.size() as usize).map(|place| grid.values(place)).collect();
    let of_leaf =
        |(digit, &leaf): (usize, &Wire)| (leaf, places.iter().map(|values| values[digit]).collect());
    let mut known: HashMap<Wire, Vec<i64>> = grid.wires.iter().enumerate().map(of_leaf).collect();
    let (mut pending, mut operands) = (vec![root], Vec::new());
    while let Some(&wire) = pending.last() {
        let gate = &circuit.gates[wire];
        if let Some(&unknown) = gate.operands.iter().find(|operand| !known.contains_key(operand)) {
            pending.push(unknown);
            continue;
        }
        let columns: Vec<&Vec<i64>> = gate.operands.iter().map(|operand| &known[operand]).collect();
        // Values that never come together may lead outside the gate's bounds.
        let value = |place: usize| {
            operands.clear();
            operands.extend(columns.iter().map(|column| column[place]));
            gate.op.apply(&operands).clamp(gate.bounds.low, gate.bounds.high)
        };
        let values = (0..places.len()).map(value).collect();
        known.insert(wire, values);
        pending.pop();
    }
    known.remove(&root).unwrap_or_default()
}
