//! Puts the gates of a circuit in order, and gives each a column.

use super::circuit::{Circuit, Wire};
use super::column::{LaneColumn, Slot, Store, Width, shelf};
use super::op::{Instruction, Op};
use crate::kernel::Backend;
use crate::stream::second::LANES;

/// The most memory for the columns of a program.
const MAX_BYTES: usize = 16 << 20;

#[derive(Debug)]
pub(super) struct Program {
    instructions: Vec<Instruction>,
    /// Where each stage starts among the instructions, and where the last ends.
    starts: Vec<usize>,
    /// Where each gate's value is. Only those of the outputs last until the end.
    slots: Vec<Option<Slot>>,
}

/// The gates that `outputs` need, each just before its first reader, so that few are kept at once.
pub(super) fn schedule(circuit: &Circuit, outputs: &[Wire]) -> Vec<Wire> {
    let (mut order, mut is_seen) = (Vec::new(), vec![false; circuit.gates.len()]);
    let mut pending: Vec<(Wire, bool)> = outputs.iter().rev().map(|&output| (output, false)).collect();
    while let Some((wire, is_ready)) = pending.pop() {
        if is_ready {
            order.push(wire);
        } else if !std::mem::replace(&mut is_seen[wire], true) {
            pending.push((wire, true));
            pending.extend(circuit.gates[wire].operands.iter().rev().map(|&operand| (operand, false)));
        }
    }
    order
}

impl Program {
    /// The program for the outputs of some `stages`, and the columns of its shelf. `None` if they take
    /// too much memory.
    pub(super) fn new(circuit: &Circuit, stages: &[&[Wire]]) -> Option<(Self, Vec<LaneColumn>)> {
        let outputs = &stages.concat();
        let order = schedule(circuit, outputs);
        let mut readers = vec![0; circuit.gates.len()];
        let reads = order.iter().flat_map(|&wire| &circuit.gates[wire].operands);
        reads.chain(outputs).for_each(|&wire| readers[wire] += 1);

        let mut program =
            Self { instructions: Vec::new(), starts: vec![0], slots: vec![None; circuit.gates.len()] };
        // How many instructions it takes to reach each gate.
        let mut reached = vec![0; circuit.gates.len()];
        let (mut columns, mut bytes) = (Vec::new(), 0);
        let mut free = Width::ALL.map(|_| Vec::new());
        for wire in order {
            let gate = &circuit.gates[wire];
            let mut fresh = |value| {
                bytes += LANES * gate.width.bytes();
                columns.push(LaneColumn::filled(gate.width, value));
                (bytes <= MAX_BYTES).then_some(Slot(shelf::PROGRAM, columns.len() - 1))
            };
            let out = match gate.op {
                Op::Input(slot) => slot,
                Op::Constant(value) => fresh(value)?,
                _ => free[gate.width as usize].pop().or_else(|| fresh(0))?,
            };
            program.slots[wire] = Some(out);
            let Some(&first) = gate.operands.first() else {
                continue;
            };
            let operands = gate.operands.iter().map(|&operand| program.slot(operand)).collect();
            let indexes = circuit.bounds(first).high.max(0).unsigned_abs() + 1;
            program.instructions.push(Instruction::new(gate.op.clone(), out, operands, indexes));
            reached[wire] = program.instructions.len();
            for &operand in &gate.operands {
                readers[operand] -= 1;
                if readers[operand] == 0 && !circuit.gates[operand].operands.is_empty() {
                    free[circuit.gates[operand].width as usize].push(program.slot(operand));
                }
            }
        }
        for (stage, outputs) in stages.iter().enumerate() {
            program
                .starts
                .push(outputs.iter().map(|&wire| reached[wire]).fold(program.starts[stage], usize::max));
        }
        Some((program, columns))
    }

    #[inline(always)]
    pub(super) fn slot(&self, wire: Wire) -> Slot {
        self.slots[wire].expect("the wire is an output, or comes before its reader")
    }

    /// The stages before must have run.
    #[inline(never)]
    pub(super) fn run(&self, stage: usize, backend: Backend, store: &mut Store) {
        backend.vectorised(
            #[inline(always)]
            || {
                for instruction in &self.instructions[self.starts[stage]..self.starts[stage + 1]] {
                    instruction.run(backend, store);
                }
            },
        );
    }
}
