//! From a throw to its row of the log.

use smallvec::SmallVec;

use super::columns::{InSamples, dice_columns};
use crate::model::{
    Evaluator, FaceValue, LEFT_OUT, LetReader, Outcomes, Spelt, ThrowCell, ThrowColumn, Values,
};
use crate::number::Amount;
use crate::report::{Batch, Cell, Field};
use crate::simulate::plan::ThrowPlan;
use crate::stream::Stream;

/// Cells that a thread encodes at a time.
const BATCH_CELLS: usize = 1 << 15;

/// What a throw shows in one column. A name on a die is borrowed, since most cells are such.
pub(super) enum Shown<'a> {
    Name(&'a str),
    Other(Cell),
}

/// The layout of a game's log.
pub(super) struct Log<'a> {
    pub(super) plan: &'a ThrowPlan,
    dice: Vec<ThrowColumn>,
    /// Places among the `[let]` values.
    lets: Vec<usize>,
    pub(super) samples: Option<InSamples<'a>>,
    /// The cells of every outcome, for a small game with a pay table.
    shown: Vec<Vec<Shown<'a>>>,
}

impl<'a> Log<'a> {
    pub(super) fn new(plan: &'a ThrowPlan, samples: Option<InSamples<'a>>) -> Self {
        let lets = plan.model.logged_lets().map(|(at, _)| at).collect();
        let mut log =
            Self { plan, dice: dice_columns(&plan.model, samples), lets, samples, shown: Vec::new() };
        if let (Stream::First(all), Some(_)) = (&plan.stream, &plan.table)
            && all.count as usize <= log.batch_rows()
        {
            let (mut values, mut lets) = (Evaluator::new(&plan.model).values, LetReader::new(&plan.model));
            let shown = (0..all.count).map(|outcome| {
                let mut cells = Vec::new();
                all.turn_up(outcome, &mut values.faces);
                log.show(&[], &values, &mut lets, &mut cells);
                cells
            });
            log.shown = shown.collect();
        }
        log
    }

    pub(super) fn batch_rows(&self) -> usize {
        BATCH_CELLS.div_ceil(self.dice.len() + self.lets.len() + 2)
    }

    /// Adds a row for each of `outcomes`, which follow `before` earlier throws and have no fault.
    pub(super) fn push_outcomes(&self, all: &Outcomes, before: u64, outcomes: &[u32], batch: &mut Batch) {
        let model = &self.plan.model;
        let (mut evaluator, mut lets, mut fresh) = (Evaluator::new(model), LetReader::new(model), Vec::new());
        let mut packer = model.by.as_ref().map(|by| Evaluator::new(&by.model));
        for (round, &outcome) in (before..).zip(outcomes) {
            let known = self.shown.get(outcome as usize);
            if known.is_none() {
                all.turn_up(outcome, &mut evaluator.values.faces);
                self.show(&[], &evaluator.values, &mut lets, &mut fresh);
            }
            let paid = match &self.plan.table {
                Some(table) => table.payout(outcome),
                None => evaluator.pay().ok().flatten().unwrap_or(LEFT_OUT),
            };
            if paid != LEFT_OUT {
                let packed = packer.as_mut().and_then(|packer| {
                    all.turn_up(outcome, &mut packer.values.faces);
                    packer.pay().ok()?
                });
                self.push(
                    [round, self.counted(round) + 1],
                    known.unwrap_or(&fresh),
                    Some(paid),
                    packed,
                    batch,
                );
            }
        }
    }

    /// Fills `cells` with the state `before` a throw, its dice and `[let]` values, and the state after it.
    pub(super) fn show(
        &self,
        before: &[i64],
        thrown: &Values,
        lets: &mut LetReader,
        cells: &mut Vec<Shown<'a>>,
    ) {
        let model = &self.plan.model;
        cells.clear();
        cells.extend(model.spell_state(before).map(|value| Shown::Other(value.into())));
        cells.extend(self.dice.iter().map(|column| match model.cell(column, &thrown.faces) {
            ThrowCell::One(FaceValue::Number(number)) => Shown::Other(number.into()),
            // A rounded third could not be read back as a face.
            ThrowCell::One(FaceValue::Fraction(number)) => Shown::Other(match number.places() {
                Some(_) => Spelt::Number(number).into(),
                None => number.to_string().into(),
            }),
            ThrowCell::One(FaceValue::Name(name)) => Shown::Name(name),
            ThrowCell::Several(values) => Shown::Other(values.into()),
        }));
        if !self.lets.is_empty() {
            let mut values = lets.read(before, thrown);
            cells.extend(self.lets.iter().map(|&at| Shown::Other(values[at].take().into())));
        }
        cells.extend(model.spell_state(&thrown.state).map(|value| Shown::Other(value.into())));
    }

    /// How many rounds come before this one in the log's count.
    fn counted(&self, round: u64) -> u64 {
        self.samples.filter(|samples| samples.names.is_some()).map_or(round, |samples| round % samples.size)
    }

    /// `round` is from 0 and `throw` from 1. `packed` is what the model's `by` pays.
    pub(super) fn push(
        &self,
        [round, throw]: [u64; 2],
        cells: &[Shown],
        paid: Option<i64>,
        packed: Option<i64>,
        batch: &mut Batch,
    ) {
        /// Past this many units, a float does not tell a fraction from its neighbours.
        const BLURRED: i64 = 1 << 48;
        let model = &self.plan.model;
        let paid = paid.map_or(Cell::Empty, |paid| match model.spell_payout(paid) {
            Spelt::Number(number) if paid.abs() > BLURRED && Amount::TICKS_PER_UNIT % model.scale != 0 => {
                number.to_string().into()
            }
            paid => paid.into(),
        });
        let figure = model.by.as_ref().map(|by| {
            Cell::from(packed.map(|packed| by.model.spell(by.meaning, by.unpack(packed.into()).1)))
        });
        let mut row: SmallVec<[Field; 16]> = SmallVec::new();
        if let Some(InSamples { size, names }) = self.samples {
            row.push((round / size + 1).into());
            if let Some(names) = names {
                row.push(Field::Text(&names[(round / size) as usize]));
            }
        }
        row.push(throw.into());
        if model.has_rounds() {
            row.push((self.counted(round) + 1).into());
        }
        for cell in cells {
            row.push(match cell {
                Shown::Name(name) => Field::from(*name),
                Shown::Other(cell) => Field::from(cell),
            });
        }
        row.push((&paid).into());
        if let Some(figure) = &figure {
            row.push(figure.into());
        }
        batch.push(&row);
    }
}
