//! Reads the throws of one file, and plays each by the rules.

use std::borrow::Cow;
use std::collections::HashMap;

use foldhash::fast::RandomState;

use super::faces::{self, Bias, FaceCounts, FaceNames};
use super::layout::{Layout, Sample, is_footer, is_note, with_results};
use super::number::{Paid, Payouts};
use crate::input::{Chunk, Cut, Input, Text, count_lines, excerpt, trim, whole_number};
use crate::message::Message;
use crate::model::{Dice, Evaluator, Model};
use crate::stats::Tally;
use crate::{Diagnostic, Progress};

/// Of one file, so that no count of throws or of faces can overflow.
const MAX_THROWS: u64 = 10_u64.pow(15);
/// Distinct payouts that wait to be added to the tally.
const MAX_WAITING: usize = 1 << 16;
/// The most rows of figures, such as the mode, below the throws.
const MAX_FIGURES: usize = 100;

/// The rows of a file that are wrong in one way.
#[derive(Clone, Debug, Default)]
pub(crate) struct Wrong {
    /// A row with a count is that many.
    pub(crate) rows: u64,
    /// The line of the first, what it says, and what the rules pay if that is known.
    pub(crate) first: Option<(u64, String, Option<i64>)>,
}

impl Wrong {
    fn add(&mut self, times: u64, first: impl FnOnce() -> (u64, String, Option<i64>)) {
        self.rows += times;
        self.first.get_or_insert_with(first);
    }
}

/// What a file holds.
#[derive(Clone, Debug)]
pub(crate) struct Record {
    pub(crate) read_as: Message,
    /// Or rounds. Those whose payout is unknown, or finer than the game's, are not in `payouts`.
    pub(crate) throws: u64,
    pub(crate) payouts: Tally,
    /// Rows with a payout or a face that the game does not have.
    pub(crate) impossible: Wrong,
    pub(crate) mispaid: Wrong,
    /// Whether the file has both dice and payouts, so that a row can be mispaid.
    pub(crate) can_be_mispaid: bool,
    pub(super) least_likely_face: Option<Bias>,
}

/// A round that has begun. In a game without state, it is one row.
#[derive(Default)]
struct Round {
    label: String,
    line: u64,
    times: u64,
    /// `None` once a row's payout is unknown.
    paid: Option<i128>,
    is_impossible: bool,
    /// By the rules.
    has_ended: bool,
}

struct Replay<'a> {
    layout: &'a Layout,
    payouts: &'a Payouts<'a>,
    faces: &'a [FaceNames],
    evaluator: Evaluator<'a>,
    /// As each pool was last thrown.
    dice: Vec<Dice>,
    face_counts: Vec<Option<FaceCounts>>,
    round: Option<Round>,
    waiting: HashMap<i128, u64, RandomState>,
    /// Labelled rows with their lines. They are figures if no throw follows them.
    labelled: Vec<(String, u64)>,
    skipped: u64,
    record: Record,
}

impl Record {
    pub(super) fn read(
        input: Input,
        model: &Model,
        payouts: &Payouts,
        faces: &[FaceNames],
        progress: &Progress,
    ) -> Result<Self, Diagnostic> {
        let mut text = Text::open(input, Some("es"), progress)?;
        let head = text.head()?;
        let sample = Sample::new(&head, &text.settings.splits(), model, payouts, faces);
        let layout = sample.layout(text.settings.column.as_deref())?;
        if payouts.possible.is_none() && layout.dice.is_none() {
            return Err(Diagnostic::new("error-nothing-to-test-against"));
        }
        text.skip(&head[..layout.body])?;

        let (mut replay, mut chunk) = (Replay::new(&layout, model, payouts, faces), Chunk::default());
        while text.next(Cut::Rows(layout.split), &mut chunk)? {
            let (mut line, mut cells) = (chunk.first_line, Vec::new());
            for row in chunk.text(&text.decoding)?.split_terminator('\n') {
                cells.clear();
                cells.extend(layout.split.cells(row));
                replay.row(row, &cells, line)?;
                line += 1 + if row.contains('\r') { count_lines(row.as_bytes()) } else { 0 };
            }
        }
        replay.finish()
    }
}

impl<'a> Replay<'a> {
    fn new(layout: &'a Layout, model: &'a Model, payouts: &'a Payouts, faces: &'a [FaceNames]) -> Self {
        let record = Record {
            read_as: layout.describe(),
            throws: 0,
            payouts: Tally::new(model.scale),
            impossible: Wrong::default(),
            mispaid: Wrong::default(),
            can_be_mispaid: layout.payout.is_some() && layout.dice.is_some(),
            least_likely_face: None,
        };
        let (evaluator, face_counts) = (Evaluator::new(model), faces.iter().map(|_| None).collect());
        let (dice, waiting) = (vec![Dice::default(); faces.len()], HashMap::default());
        let (round, labelled, skipped) = (None, Vec::new(), 0);
        Self {
            layout,
            payouts,
            faces,
            evaluator,
            dice,
            face_counts,
            round,
            waiting,
            labelled,
            skipped,
            record,
        }
    }

    /// Skips the row, holds it back or takes it as a throw.
    fn row(&mut self, row: &str, cells: &[Cow<str>], line: u64) -> Result<(), Diagnostic> {
        let Layout { header, payout, split, .. } = self.layout;
        let is_plain = row.starts_with(|c: char| c.is_ascii_digit());
        // A form may have numbered rows that were never filled in.
        let is_unfilled = payout.and_then(|at| cells.get(at)).is_none_or(|cell| cell.is_empty())
            && cells.iter().skip(1).all(|cell| cell.is_empty())
            && (header.len() > 1 || cells.len() > 1);
        let is_text = || {
            let has_result = payout.and_then(|at| self.payouts.named(cells.get(at)?)).is_some();
            (!row.contains(char::is_alphanumeric) && !has_result)
                || is_note(row)
                || is_footer(cells, self.payouts)
        };
        if is_unfilled || (!is_plain && (is_text() || cells == &header[..])) {
            self.skipped += u64::from(row.contains(char::is_alphanumeric));
            return Ok(());
        }
        if !is_plain && self.labelled.len() < MAX_FIGURES && self.layout.may_be_figure(cells, self.payouts) {
            self.labelled.push((row.to_owned(), line));
            return Ok(());
        }
        for (row, line) in std::mem::take(&mut self.labelled) {
            let cells: Vec<_> = split.cells(&row).collect();
            self.take(&row, &cells, line).map_err(|error| error.on_line(line))?;
        }
        self.take(row, cells, line).map_err(|error| error.on_line(line))
    }

    fn take(&mut self, row: &str, cells: &[Cow<str>], line: u64) -> Result<(), Diagnostic> {
        let Layout { payout, count, round, dice, .. } = self.layout;
        let cell = |at: &Option<usize>| at.map(|at| cells.get(at).map_or("", AsRef::as_ref));
        let about = |key: &str, cell| Diagnostic::new(key).with("cell", excerpt(cell));
        let times = cell(count)
            .map_or(Ok(1), |cell| whole_number(cell).ok_or_else(|| about("error-not-a-count", cell)))?;
        let model = self.evaluator.model;
        let written = match cell(payout).map(|cell| (cell, self.payouts.read(cell))) {
            // A name is written only where a round ends.
            Some(("", _)) if model.results.is_some() && model.has_rounds() => match dice {
                Some(_) => None,
                None => return Ok(()),
            },
            Some((cell, None)) if model.results.is_some() => {
                let cell = if cell.is_empty() { trim(row) } else { cell };
                return Err(with_results(about("error-not-a-result", cell), model));
            }
            Some((cell, Some(Paid::Blurred))) => return Err(about("error-ambiguous-rounding", cell)),
            Some((cell, None)) => {
                return Err(about("error-not-a-payout", if cell.is_empty() { trim(row) } else { cell }));
            }
            Some((cell, Some(Paid::Ambiguous))) => return Err(about("error-ambiguous-payout", cell)),
            written => written.and_then(|(_, paid)| paid),
        };
        if times > MAX_THROWS - self.record.throws.min(MAX_THROWS) {
            return Err(Diagnostic::new("error-counts-too-large"));
        } else if times == 0 {
            return Ok(());
        }

        let goes_on = |open: &Round| {
            cell(round)
                .map_or(dice.is_some() && !open.has_ended && !open.is_impossible, |label| label == open.label)
        };
        let mut open = self.round.take_if(|open| goes_on(open)).unwrap_or_else(|| {
            self.end_round();
            let label = cell(round).unwrap_or_default().to_owned();
            Round { label, line, times, paid: Some(0), ..Round::default() }
        });
        let due = dice.as_ref().and_then(|_| self.play(cells, times, &mut open));
        let paid =
            written.map_or(due, |written| if let Paid::Units(units) = written { Some(units) } else { None });
        let is_alone = !model.has_rounds();
        let is_impossible = paid.is_none_or(|paid| is_alone && !self.payouts.is_possible(paid))
            || (dice.is_some() && due.is_none());
        let said = |due: Option<i128>| (line, excerpt(trim(row)), due.map(|due| due as i64));
        if is_impossible && !open.is_impossible {
            self.record.impossible.add(times, || said(None));
        }
        if due.is_some() && due != paid {
            self.record.mispaid.add(times, || said(due));
        }
        open.is_impossible |= is_impossible;
        open.paid = open.paid.zip(paid).map(|(before, paid)| before + paid);
        self.round = Some(open);
        Ok(())
    }

    /// What the rules pay for the row's dice. `None` if they cannot fall so.
    fn play(&mut self, cells: &[Cow<str>], times: u64, open: &mut Round) -> Option<i128> {
        let rounds = self.evaluator.model.rounds.as_ref();
        let columns = self.layout.dice.as_ref().filter(|_| rounds.is_none() || !open.has_ended)?;
        columns.read(cells, self.faces, &mut self.dice, &mut self.evaluator)?;
        for ((counts, dice), faces) in
            self.face_counts.iter_mut().zip(&self.dice).zip(&self.evaluator.values.faces)
        {
            if counts.is_none() {
                *counts = FaceCounts::new(dice);
            }
            counts.iter_mut().for_each(|counts| counts.add(dice, faces, times));
        }
        let paid = self.evaluator.pay().ok()??;
        let last = rounds.map_or(Ok(Some(0)), |rounds| self.evaluator.advance(rounds)).ok()?;
        open.has_ended = last.is_some();
        Some(i128::from(paid) + i128::from(last.unwrap_or(0)))
    }

    fn end_round(&mut self) {
        let Some(round) = self.round.take() else { return };
        self.evaluator.restart();
        self.record.throws += round.times;
        let is_cut_short = self.layout.dice.is_some() && !round.has_ended;
        if let Some(paid) = round.paid {
            *self.waiting.entry(paid).or_default() += round.times;
            if !round.is_impossible && (is_cut_short || !self.payouts.is_possible(paid)) {
                let paid = self.evaluator.model.spell_payout(paid as i64);
                self.record.impossible.add(round.times, || (round.line, paid.to_string(), None));
            }
        }
        if self.waiting.len() >= MAX_WAITING {
            self.record.payouts.add_counts(self.waiting.drain());
        }
    }

    fn finish(mut self) -> Result<Record, Diagnostic> {
        // Throwing may have stopped in the middle of the last round.
        self.round.take_if(|last| self.layout.dice.is_some() && !last.has_ended && !last.is_impossible);
        self.end_round();
        self.record.payouts.add_counts(self.waiting);
        self.record.least_likely_face = faces::least_likely(self.evaluator.model, &self.face_counts);
        self.skipped += self.labelled.len() as u64;
        if self.skipped > 0 {
            self.record.read_as =
                Message::new("check-skipped").with("layout", self.record.read_as).with("count", self.skipped);
        }
        if self.record.throws == 0 {
            Err(Diagnostic::new("error-no-throws-in-file"))
        } else {
            Ok(self.record)
        }
    }
}
