//! Reads the throws of one file, and plays each by the rules.

use std::collections::HashMap;

use foldhash::fast::RandomState;

use super::faces::{self, Bias, FaceCounts};
use super::game::Game;
use super::layout::Layout;
use super::names::{DERIVED, FIGURE};
use super::number::Paid;
use crate::Diagnostic;
use crate::input::names::has;
use crate::input::table::Row;
use crate::input::{Cell, CellKind, excerpt};
use crate::message::Message;
use crate::model::{Dice, Evaluator};
use crate::stats::Tally;

/// Of one file, so that no count of throws or of faces can overflow.
const MAX_THROWS: u64 = 10_u64.pow(15);
/// Distinct payouts that wait to be added to the tally.
const MAX_WAITING: usize = 1 << 16;
/// The most rows of figures, such as the mode, below the throws.
const MAX_FIGURES: usize = 100;
/// The first payouts, by which a copy is known.
const MAX_START: usize = 512;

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
    /// Rows, or cells of a grid, that have no throw or only part of one.
    pub(crate) left_out: u64,
    pub(super) least_likely_face: Option<Bias>,
    /// The first payouts in their order. A table of counts has none.
    pub(super) start: Vec<i128>,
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

pub(super) struct Replay<'a> {
    layout: &'a Layout,
    game: &'a Game<'a>,
    dice_columns: Vec<usize>,
    evaluator: Evaluator<'a>,
    /// As each pool was last thrown.
    dice: Vec<Dice>,
    face_counts: Vec<Option<FaceCounts>>,
    round: Option<Round>,
    waiting: HashMap<i128, u64, RandomState>,
    pub(super) aside: Aside,
    /// Of the payouts so far, which a row at the end may give without a label.
    total: i128,
    record: Record,
}

/// The rows that were not taken for throws.
#[derive(Default)]
pub(super) struct Aside {
    /// They are figures if no throw follows them.
    labelled: Vec<Row<'static>>,
    /// The line of another table's header, below some throws.
    other_header: Option<u64>,
    /// Totals, comments and the like.
    pub(super) skipped: u64,
    /// In a file of one column, the empty rows since the last throw.
    gap: u64,
}

impl<'a> Replay<'a> {
    pub(super) fn new(layout: &'a Layout, game: &'a Game) -> Self {
        let record = Record {
            read_as: layout.describe(),
            throws: 0,
            payouts: Tally::new(game.model.scale),
            impossible: Wrong::default(),
            mispaid: Wrong::default(),
            can_be_mispaid: layout.payout.is_some() && layout.dice.is_some(),
            left_out: 0,
            least_likely_face: None,
            start: Vec::new(),
        };
        let (evaluator, face_counts) =
            (Evaluator::new(game.model), game.faces.iter().map(|_| None).collect());
        let dice_columns = layout.dice.iter().flat_map(|dice| dice.columns()).collect();
        let dice = vec![Dice::default(); game.faces.len()];
        let (round, waiting, aside, total) = Default::default();
        Self {
            layout,
            game,
            dice_columns,
            evaluator,
            dice,
            face_counts,
            round,
            waiting,
            aside,
            total,
            record,
        }
    }

    /// Skips the row, holds it back or takes it as a throw.
    pub(super) fn row(&mut self, row: &Row) -> Result<(), Diagnostic> {
        let (game, own) = (self.game, self.layout.own_cells(row));
        let is_plain = own.first().is_some_and(|cell| cell.starts_with(|c: char| c.is_ascii_digit()));
        let is_empty = |cell: &Cell| {
            !cell.contains(char::is_alphanumeric) && cell.kind == CellKind::Text && !game.is_value(cell)
        };
        if !is_plain && own.iter().all(is_empty) {
            self.aside.gap += u64::from(self.layout.columns.len() == 1 && self.round.is_some());
            return Ok(());
        } else if !is_plain && self.is_other_header(row) {
            self.aside.other_header.get_or_insert(row.line);
            self.aside.skipped += 1;
            return Ok(());
        } else if (!is_plain
            && (row.is_comment() || self.layout.is_footer(row, game) || row.cells == self.layout.header))
            || (!self.layout.grid.is_empty() && game.is_numbering(own, self.round.is_none()))
        {
            self.aside.skipped += 1;
            return Ok(());
        } else if !is_plain && self.aside.labelled.len() < MAX_FIGURES && self.may_be_figure(row) {
            self.aside.labelled.push(Row::of(row.line, row.cells.iter().map(Cell::detached)));
            return Ok(());
        } else if self.is_unfinished(row) {
            self.record.left_out += 1;
            return Ok(());
        }
        if let Some(line) = self.aside.other_header {
            return Err(Diagnostic::new("error-second-table").on_line(line));
        }
        self.record.left_out += std::mem::take(&mut self.aside.gap);
        for held in std::mem::take(&mut self.aside.labelled) {
            match self.is_unfinished(&held) {
                true => self.record.left_out += 1,
                false => self.take_all(&held).map_err(|error| error.on_line(held.line))?,
            }
        }
        self.take_all(row).map_err(|error| error.on_line(row.line))
    }

    fn take_all(&mut self, row: &Row) -> Result<(), Diagnostic> {
        if self.layout.grid.is_empty() {
            return self.take(row, &self.layout.payout);
        }
        for &at in &self.layout.grid {
            match row.cell(at) {
                cell if cell.is_blank() && !self.game.is_value(cell) => self.record.left_out += 1,
                _ => self.take(row, &Some(at))?,
            }
        }
        Ok(())
    }

    fn is_other_header(&self, row: &Row) -> bool {
        let (own, header) = (self.layout.own_cells(row), &self.layout.header);
        self.round.is_some()
            && !row.text.contains(|c: char| c.is_ascii_digit())
            && !own.iter().any(|cell| self.game.is_value(cell))
            && own.iter().filter(|cell| Game::is_name(cell)).count() > 1
            && !row.is_comment()
            && row.cells != *header
    }

    /// Whether the row may be a figure such as `Moda;;;7`, whose label stands where the throws have a number.
    /// A word alone among the payouts is more likely a mistake.
    fn may_be_figure(&self, row: &Row) -> bool {
        let Layout { payout, count, values, columns, .. } = self.layout;
        let Some(at) = self.game.label(self.layout.own_cells(row)).map(|at| columns.start + at) else {
            return false;
        };
        if count.is_some_and(|count| row.cell(count).whole().is_some())
            && !has(row.cell(at), &[FIGURE, DERIVED])
        {
            return false;
        }
        let has_digit = row.cells.iter().any(|cell| cell.contains(|c: char| c.is_ascii_digit()));
        values.contains(&at) && row.cell(at).kind == CellKind::Text && (has_digit || *payout != Some(at))
    }

    /// Whether a cell that is needed is blank. Some games leave dice unthrown, and name a result only at its end.
    fn is_unfinished(&mut self, row: &Row) -> bool {
        let (Layout { payout, count, dice, .. }, Game { model, faces, .. }) = (self.layout, self.game);
        let is_blank = |&at: &usize| row.cell(at).is_blank() && !self.game.is_value(row.cell(at));
        let needs_payout = self.layout.grid.is_empty() && (model.results.is_none() || !model.has_rounds());
        if count.iter().chain(payout.iter().filter(|_| needs_payout)).any(is_blank) {
            return true;
        }
        let Some(dice) = dice.as_ref().filter(|_| self.dice_columns.iter().any(is_blank)) else {
            return false;
        };
        // The dice of a new round are not those that the last one left.
        let is_new = self.round.as_ref().is_none_or(|open| open.has_ended || open.is_impossible);
        let mut fresh = is_new.then(|| Evaluator::new(model));
        dice.read(row, faces, &mut self.dice, fresh.as_mut().unwrap_or(&mut self.evaluator)).is_none()
    }

    fn take(&mut self, row: &Row, payout: &Option<usize>) -> Result<(), Diagnostic> {
        let (Layout { count, round, dice, .. }, Game { model, payouts, .. }) = (self.layout, self.game);
        let (cell, line) = (|at: &Option<usize>| at.map(|at| row.cell(at)), row.line);
        let about = |key: &str, cell: &str| Diagnostic::new(key).with("cell", excerpt(cell));
        let times =
            cell(count).map_or(Ok(1), |cell| cell.whole().ok_or_else(|| about("error-not-a-count", cell)))?;
        let written = match cell(payout).map(|cell| (cell, payouts.read(cell))) {
            // A name is written only where a round ends.
            Some((cell, None)) if cell.is_blank() && dice.is_none() => return Ok(()),
            Some((cell, None)) if cell.is_blank() => None,
            Some((cell, None)) if model.results.is_some() => {
                return Err(self.game.with_results(about("error-not-a-result", cell)));
            }
            Some((cell, None)) => return Err(about("error-not-a-payout", cell)),
            Some((cell, Some(Paid::Blurred))) => return Err(about("error-ambiguous-rounding", cell)),
            Some((cell, Some(Paid::Ambiguous))) => return Err(about("error-ambiguous-payout", cell)),
            written => written.and_then(|(_, paid)| paid),
        };
        let is_no_face = |cell: &&Cell| !matches!(cell.kind, CellKind::Text | CellKind::Number);
        if let Some(cell) = self.dice_columns.iter().map(|&at| row.cell(at)).find(is_no_face) {
            return Err(about("error-not-a-face", cell));
        } else if times > MAX_THROWS - self.record.throws.min(MAX_THROWS) {
            return Err(Diagnostic::new("error-counts-too-large"));
        } else if times == 0 {
            return Ok(());
        } else if written == Some(Paid::Units(self.total))
            && self.record.throws > 9
            && dice.is_none()
            && !payouts.is_possible(self.total)
        {
            self.aside.skipped += 1;
            return Ok(());
        }

        let goes_on = |open: &Round| {
            cell(round).map_or(dice.is_some() && !open.has_ended && !open.is_impossible, |label| {
                **label == open.label
            })
        };
        let mut open = self.round.take_if(|open| goes_on(open)).unwrap_or_else(|| {
            self.end_round();
            let label = cell(round).unwrap_or(Cell::EMPTY).to_string();
            Round { label, line, times, paid: Some(0), ..Round::default() }
        });
        let due = dice.as_ref().and_then(|_| self.play(row, times, &mut open));
        let paid =
            written.map_or(due, |written| if let Paid::Units(units) = written { Some(units) } else { None });
        let is_alone = !model.has_rounds();
        let is_impossible = paid.is_none_or(|paid| is_alone && !self.game.payouts.is_possible(paid))
            || (dice.is_some() && due.is_none());
        let said = |due: Option<i128>| (line, row.shown(), due.map(|due| due as i64));
        if is_impossible && !open.is_impossible {
            self.record.impossible.add(times, || said(None));
        }
        if due.is_some() && due != paid {
            self.record.mispaid.add(times, || said(due));
        }
        self.total = self.total.saturating_add(paid.unwrap_or(0));
        open.is_impossible |= is_impossible;
        open.paid = open.paid.zip(paid).map(|(before, paid)| before + paid);
        self.round = Some(open);
        Ok(())
    }

    /// What the rules pay for the row's dice. `None` if they cannot fall so.
    fn play(&mut self, row: &Row, times: u64, open: &mut Round) -> Option<i128> {
        let rounds = self.evaluator.model.rounds.as_ref();
        let columns = self.layout.dice.as_ref().filter(|_| rounds.is_none() || !open.has_ended)?;
        columns.read(row, &self.game.faces, &mut self.dice, &mut self.evaluator)?;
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
            if self.layout.count.is_none() && self.record.start.len() < MAX_START {
                self.record.start.push(paid);
            }
            if !round.is_impossible && (is_cut_short || !self.game.payouts.is_possible(paid)) {
                let paid = self.evaluator.model.spell_payout(paid as i64);
                self.record.impossible.add(round.times, || (round.line, paid.to_string(), None));
            }
        }
        if self.waiting.len() >= MAX_WAITING {
            self.record.payouts.add_counts(self.waiting.drain());
        }
    }

    pub(super) fn finish(mut self) -> Result<Record, Diagnostic> {
        // Throwing may have stopped in the middle of the last round.
        self.round.take_if(|last| self.layout.dice.is_some() && !last.has_ended && !last.is_impossible);
        self.end_round();
        self.record.payouts.add_counts(self.waiting);
        self.record.least_likely_face = faces::least_likely(self.evaluator.model, &self.face_counts);
        let (mut record, skipped) = (self.record, self.aside.skipped + self.aside.labelled.len() as u64);
        if skipped > 0 {
            record.read_as =
                Message::new("check-skipped").with("layout", record.read_as).with("count", skipped);
        }
        if record.throws == 0 { Err(Diagnostic::new("error-no-throws-in-file")) } else { Ok(record) }
    }
}
