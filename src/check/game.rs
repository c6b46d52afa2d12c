//! What a file's cells are held against: the payouts, the faces and the log's names of one game.

use super::faces::FaceNames;
use super::names::{COUNT, DIE, FREQUENCY, INDEX, PAYOUT, SHARE, VALUE};
use super::number::Payouts;
use crate::Diagnostic;
use crate::input::Cell;
use crate::input::names::has;
use crate::input::table::{Row, is_total};
use crate::message::Locale;
use crate::model::{Evaluator, Model};
use crate::report::streamed_label;
use crate::simulate::log_headers;
use crate::stats::Distribution;

pub(super) struct Game<'a> {
    pub(super) model: &'a Model,
    pub(super) payouts: Payouts<'a>,
    pub(super) faces: Vec<FaceNames>,
    /// For each pool of a first throw, how many dice it has and how many sides.
    pub(super) dice: Vec<(usize, usize)>,
}

impl<'a> Game<'a> {
    pub(super) fn new(model: &'a Model, exact: Option<&'a Distribution>) -> Self {
        let dice = Evaluator::new(model)
            .dice()
            .into_iter()
            .flatten()
            .map(|it| (it.count, it.sides as usize))
            .collect();
        Self { model, payouts: Payouts::new(model, exact), faces: FaceNames::of(model), dice }
    }

    /// Whether the cell is a number, a result or the name of a face.
    pub(super) fn is_value(&self, cell: &Cell) -> bool {
        self.payouts.read(cell).is_some() || self.is_face_name(cell)
    }

    pub(super) fn is_face_name(&self, cell: &str) -> bool {
        self.faces.iter().any(|faces| faces.is_name(cell))
    }

    pub(super) fn is_name(cell: &str) -> bool {
        has(cell, &[PAYOUT, VALUE, COUNT, FREQUENCY, SHARE, DIE, INDEX])
    }

    /// Whether these cells of a row start with a label such as `Total`.
    pub(super) fn is_footer(&self, cells: &[Cell]) -> bool {
        cells.iter().find(|cell| !cell.is_empty()).is_some_and(|cell| is_total(cell) && !self.is_value(cell))
    }

    /// Whether these cells number the columns of a grid: from 1 at its top, or on past the payouts.
    pub(super) fn is_numbering(&self, cells: &[Cell], is_top: bool) -> bool {
        let numbers = Vec::from_iter(cells.iter().filter_map(Cell::whole));
        let is_beyond = |cell: &Cell| cell.whole().is_some() && !self.payouts.can_be(cell);
        numbers.len() > 4
            && numbers.windows(2).all(|pair| pair[1].checked_sub(pair[0]) == Some(1))
            && ((is_top && numbers[0] == 1) || cells.iter().any(is_beyond))
    }

    /// The column of the first cell that is not empty, if that is a word such as `Moda`.
    pub(super) fn label(&self, cells: &[Cell]) -> Option<usize> {
        let (at, first) = cells.iter().enumerate().find(|(_, cell)| !cell.is_empty())?;
        (first.starts_with(char::is_alphabetic) && !self.is_value(first)).then_some(at)
    }

    /// Gives `error` the first of the names that are the game's results.
    pub(super) fn with_results(&self, error: Diagnostic) -> Diagnostic {
        let names = self.model.results.iter().flatten().take(10).map(|name| format!("`{name}`"));
        error.with("names", names.collect::<Vec<_>>().join(", "))
    }

    /// The error for a file with nothing that looks like this game's throws.
    pub(super) fn nothing(&self) -> Diagnostic {
        match self.model.results {
            Some(_) => self.with_results(Diagnostic::new("error-no-results")),
            None => Diagnostic::new("error-no-numbers"),
        }
    }

    /// The names in the words of CSV, if `header` is that of the game's log. A workbook may have translated it.
    pub(super) fn as_logged(&self, header: &Row) -> Option<Vec<String>> {
        let is_said_as = |(name, cell): (&String, &Cell)| {
            let said = |locale: Locale| locale.say(&streamed_label(name));
            name == cell.trim_start_matches('\'')
                || Locale::languages().filter_map(Locale::from_tag).any(|it| said(it) == **cell)
        };
        let fits = |names: &Vec<String>| {
            names.len() <= header.cells.len() && names.iter().zip(&header.cells).all(is_said_as)
        };
        log_headers(self.model).into_iter().find(fits)
    }
}
