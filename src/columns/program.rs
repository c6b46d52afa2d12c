//! Puts the gates of a circuit in order, and gives each a column.

use std::ops::Index;

use foldhash::HashMap;

use super::circuit::{Circuit, Wire};
use super::column::Width;
use super::instruction;
use super::op::Op;
use super::store::{Column, Slot, Store, shelf};
use crate::kernel::Backend;
use crate::stream::second::LANES;

/// The most memory for the columns of a program.
const MAX_BYTES: usize = 16 << 20;

#[derive(Debug, Default)]
pub(super) struct Program {
    /// What each does, the column that it writes, and how many `operands` it takes.
    instructions: Vec<(Op, Column, usize)>,
    operands: Vec<Column>,
    /// Where each stage starts among the instructions and among the operands, and where the last ends.
    starts: Vec<[usize; 2]>,
    /// Where each gate's value is. Only those of the outputs last until the end.
    columns: Vec<Option<Column>>,
    /// All but the inputs.
    owned: Vec<Column>,
    /// By shelf: each input's place there, its wire, and where it is among the operands.
    inputs: Vec<Vec<(usize, Wire, Vec<usize>)>>,
}

impl Index<Wire> for Program {
    type Output = Column;

    #[inline(always)]
    fn index(&self, wire: Wire) -> &Column {
        self.columns[wire].as_ref().expect("the wire is an output, or comes before its reader")
    }
}

impl Program {
    /// The program for the outputs of some `stages`. `None` if its columns take too much memory. The last
    /// stage writes the `next` value of a variable straight to the state, where nothing still needs the old one.
    pub(super) fn new(
        circuit: &Circuit,
        stages: &[&[Wire]],
        next: &[Wire],
        store: &mut Store,
    ) -> Option<Self> {
        let (outputs, early) = (&stages.concat(), stages[..stages.len() - 1].concat());
        let before_next = next.iter().flat_map(|&wire| &circuit.gates[wire].operands).copied();
        let order = circuit
            .schedule(&Vec::from_iter(early.iter().copied().chain(before_next).chain(outputs.clone())));
        let last_stage = circuit.schedule(&early).len();
        let old = state_inputs(circuit, &order);
        let places: HashMap<Wire, usize> = next.iter().copied().zip(0..).collect();
        let mut readers = circuit.readers(&order, outputs);
        let mut program =
            Self { starts: vec![[0; 2]], columns: vec![None; circuit.gates.len()], ..Self::default() };
        // How far the program has come with each gate, and which operands read an input.
        let (mut reached, mut reads) =
            (vec![[0; 2]; circuit.gates.len()], vec![Vec::new(); circuit.gates.len()]);
        let (mut bytes, mut free) = (0, Width::ALL.map(|_| Vec::new()));
        for (turn, &wire) in order.iter().enumerate() {
            let gate = &circuit.gates[wire];
            let is_unread =
                |&&place: &&usize| turn >= last_stage && old.get(&place).is_none_or(|&old| readers[old] == 0);
            let home = places.get(&wire).filter(is_unread).map(|&place| store[Slot(shelf::STATE, place)]);
            let mut fresh = |value| {
                bytes += LANES * gate.width.bytes();
                program.owned.push(store.filled(gate.width, value));
                program.owned.last().copied().filter(|_| bytes <= MAX_BYTES)
            };
            let out = match gate.op {
                Op::Input(_) => Column::UNLINKED,
                Op::Constant(value) => fresh(value)?,
                _ => (home.filter(|home| home.width == gate.width))
                    .or_else(|| free[gate.width as usize].pop())
                    .or_else(|| fresh(0))?,
            };
            program.columns[wire] = Some(out);
            for &operand in &gate.operands {
                readers[operand] -= 1;
                match circuit.gates[operand].op {
                    Op::Input(_) => reads[operand].push(program.operands.len()),
                    Op::Constant(_) => {}
                    _ if readers[operand] == 0 => {
                        free[program[operand].width as usize].push(program[operand])
                    }
                    _ => {}
                }
                program.operands.push(program[operand]);
            }
            if !gate.operands.is_empty() {
                program.instructions.push((gate.op.clone(), out, gate.operands.len()));
                reached[wire] = [program.instructions.len(), program.operands.len()];
            }
        }
        for wire in order {
            if let Op::Input(slot) = circuit.gates[wire].op {
                program.inputs.resize_with(program.inputs.len().max(slot.0 + 1), Vec::new);
                program.inputs[slot.0].push((slot.1, wire, std::mem::take(&mut reads[wire])));
            }
        }
        for (stage, outputs) in stages.iter().enumerate() {
            let end = outputs.iter().map(|&wire| reached[wire]).fold(program.starts[stage], Ord::max);
            program.starts.push(end);
        }
        Some(program)
    }

    /// Reads a shelf's columns from now on. It must have all that the program needs, in their widths.
    pub(super) fn link(&mut self, shelf: usize, store: &Store) {
        for (place, wire, reads) in self.inputs.get(shelf).into_iter().flatten() {
            let column = store.shelves[shelf][*place];
            self.columns[*wire] = Some(column);
            reads.iter().for_each(|&read| self.operands[read] = column);
        }
    }

    /// Gives its columns back. It cannot run after that.
    pub(super) fn release(&mut self, store: &mut Store) {
        std::mem::take(self).owned.into_iter().rev().for_each(|column| store.release(column));
    }

    /// The stages before must have run.
    #[inline]
    pub(super) fn run(&self, stage: usize, backend: Backend, store: &mut Store) {
        let ([start, first_operand], [end, _]) = (self.starts[stage], self.starts[stage + 1]);
        if start < end {
            run(backend, &self.instructions[start..end], &self.operands[first_operand..], store);
        }
    }
}

/// The wire of each variable of the state that the gates in `order` read.
fn state_inputs(circuit: &Circuit, order: &[Wire]) -> HashMap<usize, Wire> {
    let variable = |&wire: &Wire| match circuit.gates[wire].op {
        Op::Input(Slot(shelf::STATE, place)) => Some((place, wire)),
        _ => None,
    };
    order.iter().filter_map(variable).collect()
}

#[inline(never)]
fn run(backend: Backend, instructions: &[(Op, Column, usize)], operands: &[Column], store: &mut Store) {
    let pages = store.pages();
    backend.vectorised(
        #[inline(always)]
        move || {
            let (pages, mut rest) = (&mut *pages, operands);
            for (op, out, count) in instructions {
                let operands;
                (operands, rest) = rest.split_at(*count);
                instruction::run(backend, op, *out, operands, pages);
            }
        },
    );
}
