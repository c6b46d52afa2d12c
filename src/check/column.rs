//! What the name and the first cells of a column show of it.

use std::collections::HashSet;

use super::game::Game;
use super::names::{COUNT, DERIVED, DIE, FREQUENCY, INDEX, SHARE, VALUE};
use super::number::Paid;
use crate::input::names::{has, plain};
use crate::input::table::share;
use crate::input::{Cell, decimal};

#[derive(Clone, Debug)]
pub(super) struct Column {
    pub(super) at: usize,
    pub(super) name: String,
    /// How many of its cells are not blank. What follows is said of those.
    pub(super) height: usize,
    /// Most are numbers, results or faces.
    pub(super) has_values: bool,
    /// Most are payouts of the game, and all are.
    pub(super) has_payouts: bool,
    pub(super) has_only_payouts: bool,
    /// It is named as shares or percentages, and it has such cells.
    pub(super) is_called_shares: bool,
    has_fractions: bool,
    has_whole_numbers: bool,
    /// It goes up or down by ones, and it goes up from 0 or 1.
    pub(super) steps: bool,
    pub(super) may_number_rows: bool,
    pub(super) is_sorted: bool,
    /// It has each payout once, as a table of frequencies does: in order, or most of them.
    pub(super) is_list: bool,
}

impl Column {
    /// `own` are those of its `cells` that are one person's.
    pub(super) fn new(at: usize, name: &str, cells: &[&Cell], own: &[&Cell], game: &Game) -> Self {
        let payouts = &game.payouts;
        let numbers: Vec<u64> = own.iter().filter_map(|cell| cell.whole()).collect();
        let steps = (numbers.is_sorted_by(u64::lt) || numbers.is_sorted_by(u64::gt))
            && share(6, &Vec::from_iter(numbers.windows(2)), |pair| pair[0].abs_diff(pair[1]) == 1);
        let units =
            |cell: &&Cell| if let Some(Paid::Units(units)) = payouts.read(cell) { Some(units) } else { None };
        let listed: Vec<i128> = own.iter().filter_map(units).collect();
        let is_full = listed.len() > 1 && payouts.possible.is_some_and(|all| listed.len() * 2 > all.len());
        // Numbers that step may be those of the rows, so more of them must be payouts.
        let if_stepping = if has(name, &[DIE]) { 8 } else { 10 };
        let is_list = listed.iter().collect::<HashSet<_>>().len() == listed.len()
            && listed.len() * 3 > own.len() * 2
            && (is_full || (listed.len() > 2 && listed.is_sorted()))
            && share(if steps { if_stepping } else { 6 }, &listed, |&units| payouts.is_possible(units));
        let is_fraction = |cell: &&Cell| {
            let mut parts = cell.trim_end_matches('%').splitn(2, '/');
            cell.whole().is_none() && parts.all(|part| decimal(part.trim()).is_some())
        };
        Self {
            at,
            name: name.to_owned(),
            height: cells.len(),
            has_values: share(6, cells, |cell| game.is_value(cell)),
            has_payouts: share(6, cells, |cell| payouts.can_be(cell)),
            has_only_payouts: share(10, cells, |cell| payouts.can_be(cell)),
            is_called_shares: name.contains('%') || has(name, &[SHARE]) || plain(name).contains("per cent"),
            has_fractions: share(3, cells, is_fraction),
            has_whole_numbers: share(6, cells, |cell| cell.whole().is_some()),
            steps,
            may_number_rows: steps && numbers[0] <= 1,
            is_sorted: numbers.is_sorted(),
            is_list,
        }
    }

    /// Whether its name has one of these words, and none such as `expected`.
    pub(super) fn is_called(&self, names: &[&str]) -> bool {
        has(&self.name, names) && !has(&self.name, &[DERIVED])
    }

    pub(super) fn has_shares(&self) -> bool {
        self.height > 0 && (self.is_called_shares || self.has_fractions)
    }

    pub(super) fn may_count(&self) -> bool {
        self.has_whole_numbers && !self.has_shares() && !self.steps && !has(&self.name, &[DERIVED])
    }

    pub(super) fn is_called_counts(&self) -> bool {
        self.may_count() && self.is_called(&[COUNT, FREQUENCY])
    }

    /// Whether it numbers the rows. Beside counts, 1, 2, 3 are more likely the faces of a die.
    pub(super) fn is_index(&self, has_counts: bool) -> bool {
        let is_called_index = self.is_called(&[INDEX]) && !self.is_called(&[VALUE, DIE]);
        self.steps && (is_called_index || !(has_counts || self.is_list))
    }

    /// Whether it is neither shares nor worked out from the payouts.
    pub(super) fn may_be_thrown(&self) -> bool {
        let is_share =
            self.is_called_shares || (self.has_fractions && !self.has_payouts && !self.is_called(&[VALUE]));
        self.has_values && !is_share && !has(&self.name, &[DERIVED])
    }
}
