//! A run that writes down every throw.

use std::collections::HashSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use smallvec::SmallVec;

use super::plan::{OneByOne, ThrowPlan, unless_cancelled};
use super::simulation::Simulation;
use super::sums::{KeptTotal, Sums};
use crate::model::{
    Evaluator, FaceValue, LEFT_OUT, LetReader, Model, Outcomes, Rethrow, Spelt, ThrowCell, ThrowColumn,
    Values,
};
use crate::number::Amount;
use crate::report::{Batch, Cell, Field, RowSink};
use crate::stream::{self, BLOCK_THROWS, Stream, StreamReader};
use crate::{Diagnostic, Progress, blocks};

/// Cells that a thread encodes at a time.
const BATCH_CELLS: usize = 1 << 15;

/// The most dice of one piece of notation that get a column each.
const MAX_DICE_APART: i64 = 100;

/// How the throws of a log are parted into samples.
#[derive(Clone, Copy)]
pub(super) struct InSamples<'a> {
    pub(super) size: u64,
    /// One for each sample. Such a log is for people: each has a column for each die, and is numbered from 1.
    pub(super) names: Option<&'a [String]>,
}

impl Simulation {
    /// The columns of the log: `throw`, one for each value on the dice such as `d1_colour`, each `[let]`
    /// value, and `payout`. A game with state also has `round`, each state, and each again as `next_...`.
    /// A second figure comes last, as `by`.
    pub fn log_columns(&self) -> Vec<String> {
        log_names(self.model(), None)
    }

    /// As [`run`](Self::run), and writes a row for each throw that is kept to `log`.
    ///
    /// # Panics
    ///
    /// If `log` does not have the [`log_columns`](Self::log_columns).
    pub fn run_logged(&mut self, progress: &Progress, log: &mut RowSink) -> Result<(), Diagnostic> {
        self.run_logged_in_samples(None, progress, log)
    }

    /// The same, with first columns that say which of the `samples` a throw is in.
    pub(super) fn run_logged_in_samples(
        &mut self,
        samples: Option<InSamples>,
        progress: &Progress,
        sink: &mut RowSink,
    ) -> Result<(), Diagnostic> {
        if self.precision.is_some() && self.remaining() > 0 {
            // Counting is far quicker than writing, so the length is found first.
            let mut unlogged = self.clone();
            unlogged.run(&progress.apart())?;
            if unlogged.remaining() > 0 {
                return Ok(());
            }
            self.end_at(unlogged.throws);
        }
        let (plan, precision) = (self.plan.clone(), self.precision.take());
        let log = Log::new(&plan, samples);
        let written = match &plan.stream {
            Stream::First(outcomes) => self.log_outcomes(&log, outcomes, progress, sink),
            Stream::Second => self.log_rounds(&log, progress, sink),
        };
        self.precision = precision;
        written
    }

    /// Stream 1, whose rows are encoded on all threads.
    fn log_outcomes(
        &mut self,
        log: &Log,
        all: &Outcomes,
        progress: &Progress,
        sink: &mut RowSink,
    ) -> Result<(), Diagnostic> {
        let (empty, rows) = (sink.batch(), log.batch_rows());
        // Batches that have been written, and keep their memory.
        let spare = Mutex::new(Vec::new());
        let spare = || blocks::lock(&spare);
        while !self.pending().is_empty() && !progress.is_cancelled() {
            let (before, one_more) = (self.pending().start, AtomicBool::new(true));
            self.run_while(&Progress::new(), &|| one_more.swap(false, Ordering::Relaxed))?;
            let in_block = (self.pending().start - before) as usize;
            let outcomes: Vec<u32> =
                stream::outcomes(self.seed, all.count, before / BLOCK_THROWS).take(in_block).collect();
            let encode = |index: u64| {
                let (first, mut batch) =
                    (index as usize * rows, spare().pop().unwrap_or_else(|| empty.clone()));
                let outcomes = &outcomes[first..in_block.min(first + rows)];
                log.push_outcomes(all, before + first as u64, outcomes, &mut batch);
                batch
            };
            let write = |mut batch| sink.write(&mut batch).map(|()| spare().push(batch));
            blocks::try_in_order(0..in_block.div_ceil(rows) as u64, || true, || encode, write)?;
            progress.advance(in_block as u64);
        }
        Ok(())
    }

    /// Stream 2, on the readable stream. It can stop after any round.
    fn log_rounds(&mut self, log: &Log, progress: &Progress, sink: &mut RowSink) -> Result<(), Diagnostic> {
        let (size, model) = (log.plan.stream.block_size(), &log.plan.model);
        let (mut reader, mut batch) =
            (StreamReader::new(model, self.seed, self.pending().start / size), sink.batch());
        let mut throw =
            self.lengths().map_or(Ok(self.pending().start), |lengths| lengths.sum().try_into()).unwrap_or(0);
        // Only its end tells whether a round is kept, and what its second figure is, so this plays it first.
        let has_given = model.rounds.as_ref().is_some_and(|rounds| rounds.given.is_some());
        let ahead = model.by.as_ref().map(|by| &*by.model).or(has_given.then_some(model));
        let mut scout = ahead.map(|model| StreamReader::new(model, self.seed, self.pending().start / size));
        let mut stopped = (0..self.pending().start % size).try_for_each(|_| {
            scout
                .iter_mut()
                .chain([&mut reader])
                .try_for_each(|reader| reader.finish_round(progress).map(drop))
        });
        let (mut lets, mut cells, mut foreseen) = (LetReader::new(model), Vec::new(), None);
        let (rows, mut before_sample) = (log.batch_rows() as u64, 0);
        while stopped.is_ok() && !self.pending().is_empty() {
            let (first, mut counts, mut payouts) = (self.pending().start, OneByOne::default(), Vec::new());
            let (mut round, end, mut is_begun) = (first, self.pending().end.min(first + size), false);
            while round < end {
                // A round that has begun is played to its end.
                let is_cancelled = !is_begun && progress.is_cancelled();
                let thrown = match scout.as_mut().filter(|_| !is_begun) {
                    _ if is_cancelled => Err(Diagnostic::cancelled()),
                    Some(scout) => scout.finish_round(progress).and_then(|(payout, _)| {
                        foreseen = Some(payout.unwrap_or(LEFT_OUT));
                        reader.throw()
                    }),
                    None => reader.throw(),
                };
                let Ok(thrown) = thrown.map_err(|stop| stopped = Err(stop)) else { break };
                if !is_begun
                    && log.samples.is_some_and(|it| it.names.is_some() && round.is_multiple_of(it.size))
                {
                    before_sample = throw;
                }
                (throw, is_begun) = (throw + 1, thrown.round.is_none());
                if let Some(paid) = thrown.paid.filter(|_| foreseen != Some(LEFT_OUT)) {
                    log.show(&reader.before, &reader.evaluator.values, &mut lets, &mut cells);
                    // A name is the result of a whole round.
                    let paid = if model.results.is_some() { thrown.round.unzip().0 } else { Some(paid) };
                    log.push([round, throw - before_sample], &cells, paid, foreseen, &mut batch);
                }
                if throw.is_multiple_of(rows) {
                    sink.write(&mut batch)?;
                }
                if let Some((payout, length)) = thrown.round {
                    let payout = foreseen.unwrap_or(thrown.paid.map_or(LEFT_OUT, |_| payout));
                    counts.add(payout, model.has_rounds().then_some(length));
                    payouts.push(payout);
                    round += 1;
                }
            }
            let paid = &mut |first: u64| Ok(KeptTotal::of_list(model, &payouts[..first as usize]));
            self.sums.add(&Sums::of(counts.into_counts(), model, first..round, self.throws, paid)?);
            self.check_split()?;
            progress.advance(round - first);
        }
        sink.write(&mut batch)?;
        unless_cancelled(stopped)
    }
}

/// What a throw shows in one column. A name on a die is borrowed, since most cells are such.
enum Shown<'a> {
    Name(&'a str),
    Other(Cell),
}

/// The layout of a game's log.
struct Log<'a> {
    plan: &'a ThrowPlan,
    dice: Vec<ThrowColumn>,
    /// Places among the `[let]` values.
    lets: Vec<usize>,
    samples: Option<InSamples<'a>>,
    /// The cells of every outcome, for a small game with a pay table.
    shown: Vec<Vec<Shown<'a>>>,
}

impl<'a> Log<'a> {
    fn new(plan: &'a ThrowPlan, samples: Option<InSamples<'a>>) -> Self {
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

    fn batch_rows(&self) -> usize {
        BATCH_CELLS.div_ceil(self.dice.len() + self.lets.len() + 2)
    }

    /// Adds a row for each of `outcomes`, which follow `before` earlier throws and have no fault.
    fn push_outcomes(&self, all: &Outcomes, before: u64, outcomes: &[u32], batch: &mut Batch) {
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
    fn show(&self, before: &[i64], thrown: &Values, lets: &mut LetReader, cells: &mut Vec<Shown<'a>>) {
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
    fn push(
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
            row.extend(names.map(|names| Field::Text(&names[(round / size) as usize])));
        }
        row.push(throw.into());
        row.extend(model.has_rounds().then(|| Field::from(self.counted(round) + 1)));
        row.extend(cells.iter().map(|cell| match cell {
            Shown::Name(name) => Field::from(*name),
            Shown::Other(cell) => Field::from(cell),
        }));
        row.push((&paid).into());
        row.extend(figure.as_ref().map(Field::from));
        batch.push(&row);
    }
}

fn dice_columns(model: &Model, samples: Option<InSamples>) -> Vec<ThrowColumn> {
    if samples.is_some_and(|samples| samples.names.is_some()) { dice_apart(model) } else { model.columns() }
}

/// Notation has one column for all its dice. For a class it has one for each, if their number is fixed.
pub(crate) fn dice_apart(model: &Model) -> Vec<ThrowColumn> {
    let columns = model.columns();
    let count = |column: &ThrowColumn| {
        let pool = &model.graph.pools[column.pool];
        let is_fixed = !pool.is_chance
            && !pool.steps.iter().filter_map(|step| step.modifier.rethrow()).any(Rethrow::adds_dice);
        let count = model.graph.constant(pool.count).filter(|count| (1..=MAX_DICE_APART).contains(count));
        count.filter(|_| is_fixed && column.die.is_none() && column.copies.is_empty())
    };
    if columns.iter().all(|column| count(column) <= Some(1)) {
        return columns;
    }
    let (mut apart, mut numbers) = (Vec::new(), 1..);
    for column in &columns {
        let has_own_name = model.wording.lets.iter().any(|label| label.name == column.name);
        match count(column).filter(|&count| count > 1 || !has_own_name) {
            None => apart.push(column.clone()),
            Some(count) => apart.extend((0..count as usize).map(|die| {
                let name = match has_own_name {
                    true => format!("{}{}", column.name, die + 1),
                    false => format!("die_{}", numbers.next().unwrap_or(0)),
                };
                ThrowColumn { name, die: Some(die), ..column.clone() }
            })),
        }
    }
    apart
}

/// The columns of each kind of log: of a run, of samples, of a class, and of one student's sheet.
pub(crate) fn log_headers(model: &Model) -> [Vec<String>; 4] {
    let [numbered, named] =
        [None, Some(&[][..])].map(|names| log_names(model, Some(InSamples { size: 1, names })));
    [log_names(model, None), numbered, named.clone(), named[2..].to_vec()]
}

/// A name that is taken gets underscores after it. The `[let]` values are the last to choose.
pub(super) fn log_names(model: &Model, samples: Option<InSamples>) -> Vec<String> {
    let own = |names: &[Option<&str>]| Vec::from_iter(names.iter().flatten().map(|&name| name.to_owned()));
    let first = own(&[
        samples.map(|_| "sample"),
        samples.and_then(|it| it.names).map(|_| "name"),
        Some("throw"),
        model.has_rounds().then_some("round"),
    ]);
    let last = own(&[Some("payout"), model.by.as_ref().map(|_| "by")]);
    let mut taken: HashSet<String> = first.iter().chain(&last).cloned().collect();
    let mut free = |mut name: String| {
        while !taken.insert(name.clone()) {
            name.push('_');
        }
        name
    };
    let states = model.wording.states.iter().map(|label| &label.name);
    let before = states.clone().cloned().map(&mut free).collect();
    let dice = dice_columns(model, samples).into_iter().map(|column| free(column.name)).collect();
    let after = states.map(|name| free(format!("next_{name}"))).collect();
    let lets = model.logged_lets().map(|(_, label)| free(label.name.clone())).collect();
    [first, before, dice, lets, after, last].concat()
}
