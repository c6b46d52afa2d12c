//! Decides which columns of a file hold what, from its first rows. docs/check.md has the rules.

use std::borrow::Cow;
use std::collections::HashSet;

use super::dice::DiceColumns;
use super::faces::FaceNames;
use super::names::{self, has, plain};
use super::number::{Paid, Payouts};
use crate::input::{Split, column_number, count_lines, excerpt, is_comment, trim, whole_number};
use crate::message::{Locale, Message};
use crate::model::{Dice, Evaluator, Model};
use crate::simulate::log_names;
use crate::{Diagnostic, Offer};

/// The most lines of title above a header.
const MAX_TITLE_ROWS: usize = 30;
const SAMPLE_ROWS: usize = 1000;
/// No cell holds a line end, so this leaves each line whole.
const WHOLE_LINES: Split = Split { delimiter: b'\n', has_quotes: true };

pub(super) struct Layout {
    pub(super) split: Split,
    /// Where the throws start in the head.
    pub(super) body: usize,
    /// Empty if the file has none.
    pub(super) header: Vec<Cow<'static, str>>,
    pub(super) payout: Option<usize>,
    /// How many throws each row stands for.
    pub(super) count: Option<usize>,
    pub(super) round: Option<usize>,
    pub(super) dice: Option<DiceColumns>,
    /// Every column of numbers, read or not.
    numbers: Vec<usize>,
}

struct Row {
    start: usize,
    line: u64,
    text: String,
    cells: Vec<Cow<'static, str>>,
}

impl Row {
    fn error(&self, key: &str) -> Diagnostic {
        Diagnostic::new(key).with("row", &*self.text).on_line(self.line)
    }
}

/// The head of a file, split one way, and the game that it should be of.
pub(super) struct Sample<'a> {
    model: &'a Model,
    payouts: &'a Payouts<'a>,
    faces: &'a [FaceNames],
    split: Split,
    header: Option<Row>,
    rows: Vec<Row>,
}

/// A comment, and not a row that starts with a spreadsheet's error.
pub(super) fn is_note(line: &str) -> bool {
    const ERRORS: [&str; 8] = ["#DIV/", "#N/", "#REF", "#VAL", "#NAME", "#NUM", "#¡", "#¿"];
    is_comment(trim(line)) && !ERRORS.iter().any(|error| line.starts_with(error))
}

pub(super) fn is_footer(cells: &[Cow<str>], payouts: &Payouts) -> bool {
    let first = cells.iter().find(|cell| !cell.is_empty()).filter(|cell| payouts.named(cell).is_none());
    first.is_some_and(|cell| cell.starts_with(char::is_alphabetic) && has(cell, names::FOOTER))
}

/// The column of the row's first cell that is not empty, if that is a word such as `Moda`.
fn label(cells: &[Cow<str>], payouts: &Payouts) -> Option<usize> {
    let (at, first) = cells.iter().enumerate().find(|(_, cell)| !cell.is_empty())?;
    (first.starts_with(char::is_alphabetic) && payouts.read(first).is_none()).then_some(at)
}

/// Gives `error` the first of the names that are the game's results.
pub(super) fn with_results(error: Diagnostic, model: &Model) -> Diagnostic {
    let names = model.results.iter().flatten().take(10).map(|name| format!("`{name}`"));
    error.with("names", names.collect::<Vec<_>>().join(", "))
}

/// The header in the words of CSV, if it is that of the game's own log. A workbook may have translated it.
fn as_logged(model: &Model, header: &[Cow<str>]) -> Option<Vec<Cow<'static, str>>> {
    let is_said_as = |(name, cell): (&String, &Cow<str>)| {
        let said = |locale: Locale| locale.say(&Message::translating(format!("label-{name}"), name));
        name == cell.trim_start_matches('\'')
            || Locale::languages().filter_map(Locale::from_tag).any(|it| said(it) == *cell)
    };
    let fits = |names: &Vec<String>| names.len() <= header.len() && names.iter().zip(header).all(is_said_as);
    let names = [false, true].into_iter().map(|has_samples| log_names(model, has_samples)).find(fits)?;
    let rest = header[names.len()..].iter().map(Cow::to_string);
    Some(names.into_iter().chain(rest).map(Cow::from).collect())
}

fn most<T>(items: &[T], passes: impl Fn(&T) -> bool) -> bool {
    items.iter().filter(|item| passes(item)).count() * 2 > items.len()
}

impl<'a> Sample<'a> {
    /// Takes the first of `splits` that parts most rows, or else none.
    pub(super) fn new(
        head: &str,
        splits: &[Split],
        model: &'a Model,
        payouts: &'a Payouts,
        faces: &'a [FaceNames],
    ) -> Self {
        let split_by =
            |split| Self { model, payouts, faces, split, header: None, rows: Vec::new() }.filled(head);
        if let &[only] = splits {
            return split_by(only);
        }
        let top = head.lines().next().unwrap_or_default();
        let parts_log = |split: &&Split| as_logged(model, &Vec::from_iter(split.cells(top))).is_some();
        if let Some(&split) = splits.iter().find(parts_log) {
            return split_by(split);
        }
        let present =
            splits.iter().chain([&Split::SPACES]).filter(|split| head.contains(char::from(split.delimiter)));
        let is_table =
            |sample: &Self| most(&sample.rows, |row| row.cells.len() > 1) && !sample.is_one_column();
        present.map(|&split| split_by(split)).find(is_table).unwrap_or_else(|| split_by(WHOLE_LINES))
    }

    /// The throws start at the first row with as many numbers as the later rows have. A header has none.
    fn filled(mut self, head: &str) -> Self {
        let (joined, mut start, mut line) = (self.split.joined(head), 0, 1);
        for text in joined.split_inclusive('\n').take(SAMPLE_ROWS + MAX_TITLE_ROWS) {
            let cells = self.split.cells(text.trim_end_matches('\n'));
            let cells: Vec<Cow<str>> = cells.map(|cell| cell.into_owned().into()).collect();
            let is_note = is_note(text)
                && cells.first().is_none_or(|first| first != "#" || self.split == Split::SPACES);
            if !is_note && cells.iter().any(|cell| cell.contains(char::is_alphanumeric)) {
                self.rows.push(Row { start, line, text: excerpt(trim(text)), cells });
            }
            (start, line) = (start + text.len(), line + count_lines(text.as_bytes()));
        }
        if self.rows.first().is_some_and(|row| as_logged(self.model, &row.cells).is_some()) {
            let header = self.rows.remove(0);
            self.rows.retain(|row| !is_footer(&row.cells, self.payouts) && row.cells != header.cells);
            return Self { header: Some(header), ..self };
        }
        let numbers = |row: &Row| row.cells.iter().filter(|cell| self.payouts.read(cell).is_some()).count();
        let throws = self.rows.iter().filter(|row| !is_footer(&row.cells, self.payouts));
        let mut usual: Vec<usize> = throws.map(numbers).filter(|&count| count > 0).collect();
        usual.sort_unstable();
        let usual = usual.get(usual.len() / 2).copied().unwrap_or(1);
        let titles = &self.rows[..self.rows.len().min(MAX_TITLE_ROWS)];
        let filled = |row: &Row| row.cells.iter().filter(|cell| !cell.is_empty()).count();
        let is_result = |cell: &&Cow<str>| self.payouts.named(cell).is_some();
        let is_name =
            |cell: &Cow<str>| (has(cell, names::PAYOUT) || has(cell, names::FOOTER)) && !is_result(&cell);
        // A column may be named like a result.
        let results =
            |row: &Row| row.cells.iter().filter(is_result).filter(|_| row.cells.iter().any(is_name)).count();
        let is_known = |row: &Row| filled(row) >= usual && numbers(row) == results(row);
        let is_throw = |row: &Row| numbers(row) >= usual && !row.cells.iter().any(is_name);
        let first = titles.iter().position(is_throw).unwrap_or(titles.len());
        // Rows between a header and the first usual one are throws that lack a number.
        let header = titles[..first].iter().rposition(is_known);
        let header = header
            .filter(|&at| titles[at + 1..first].iter().all(|row| row.cells.len() == titles[at].cells.len()));
        let above = self.rows.drain(..header.map_or(first, |at| at + 1)).next_back();
        self.header = above.filter(|_| header.is_some());
        self.rows.retain(|row| {
            !is_footer(&row.cells, self.payouts)
                && self.header.as_ref().is_none_or(|header| header.cells != row.cells)
        });
        let starts_with_number =
            |at: usize| self.rows[0].cells.get(at).is_some_and(|cell| self.payouts.read(cell).is_some());
        let is_figure = |row: &Row| label(&row.cells, self.payouts).is_some_and(starts_with_number);
        let figures = self.rows.iter().rev().take_while(|row| is_figure(row)).count();
        self.rows.truncate(self.rows.len() - figures);
        self
    }

    /// Whether what parts the rows is the comma of `1,95` or the space of `5 cents`.
    fn is_one_column(&self) -> bool {
        let whole = |row: &Row| row.cells.join(&char::from(self.split.delimiter).to_string());
        let has_decimals =
            |row: &Row| self.payouts.scale > 1 || row.cells.get(1).is_none_or(|cell| cell.starts_with('0'));
        let is_payout = |row: &&Row| {
            self.payouts.can_be(&whole(row)) && (self.split == Split::SPACES || has_decimals(row))
        };
        let is_named_apart =
            self.header.as_ref().is_some_and(|header| header.cells.len() > 1) && self.split != Split::SPACES;
        b", ".contains(&self.split.delimiter)
            && !is_named_apart
            && self.rows.iter().filter(is_payout).count() * 3 > self.rows.len() * 2
    }

    fn cells(&self, at: usize) -> Vec<&str> {
        self.rows.iter().map(|row| row.cells.get(at).map_or("", Cow::as_ref)).collect()
    }

    fn holds_numbers(&self, at: usize) -> bool {
        most(&self.cells(at), |cell| self.payouts.read(cell).is_some())
    }

    fn holds_payouts(&self, at: usize) -> bool {
        most(&self.cells(at), |cell| self.payouts.can_be(cell))
    }

    /// Whether the column goes 1, 2, 3.
    fn numbers_rows(&self, at: usize) -> bool {
        let numbers: Option<Vec<u64>> = self.cells(at).into_iter().map(whole_number).collect();
        numbers.is_some_and(|numbers| {
            most(&numbers.windows(2).collect::<Vec<_>>(), |pair| pair[1].wrapping_sub(pair[0]) == 1)
                && numbers.is_sorted_by(u64::lt)
        })
    }

    fn holds_counts(&self, at: usize) -> bool {
        self.cells(at).into_iter().all(|cell| whole_number(cell).is_some())
    }

    /// Whether the columns are a payout and its count.
    fn is_tally(&self, payout: usize, count: usize) -> bool {
        let is_distinct = self.cells(payout).into_iter().collect::<HashSet<_>>().len() == self.rows.len();
        is_distinct && self.holds_payouts(payout) && self.holds_counts(count) && !self.numbers_rows(count)
    }

    /// Whether the column lists payouts in ascending order, each once, as a table of frequencies does.
    fn lists_payouts(&self, at: usize) -> bool {
        let units =
            |cell| if let Some(Paid::Units(units)) = self.payouts.read(cell) { Some(units) } else { None };
        let listed: Option<Vec<i128>> = self.cells(at).into_iter().map(units).collect();
        listed.is_some_and(|listed| listed.len() > 2 && listed.is_sorted_by(i128::lt))
            && self.holds_payouts(at)
    }

    /// The column among `numeric` that counts each `payout`, where no name says so.
    fn unnamed_counts(&self, payout: usize, numeric: &[usize]) -> Result<Option<usize>, Diagnostic> {
        let is_whole = |&at: &usize| {
            at != payout
                && most(&self.cells(at), |cell| whole_number(cell).is_some())
                && !self.numbers_rows(at)
        };
        let name = |at: usize| self.header.as_ref().and_then(|header| header.cells.get(at));
        let is_other =
            |name: &Cow<str>| has(name, names::VALUE) || has(name, names::DERIVED) || name.contains('%');
        let whole: Vec<usize> = numeric.iter().copied().filter(is_whole).collect();
        let free: Vec<usize> = whole.iter().copied().filter(|&at| !name(at).is_some_and(is_other)).collect();
        let is_table = self.lists_payouts(payout);
        match free[..] {
            [count] if self.is_tally(payout, count) && (is_table || numeric == [payout, count]) => {
                Ok(Some(count))
            }
            _ if is_table && !whole.is_empty() => {
                Err(self.header.as_ref().unwrap_or(&self.rows[0]).error("error-unclear-counts"))
            }
            _ => Ok(None),
        }
    }

    fn holds_dice(&self, columns: &DiceColumns) -> bool {
        let mut evaluator = Evaluator::new(self.model);
        let mut dice = vec![Dice::default(); self.faces.len()];
        let read = self
            .rows
            .iter()
            .filter_map(|row| columns.read(&row.cells, self.faces, &mut dice, &mut evaluator));
        read.count() * 4 >= self.rows.len()
    }

    pub(super) fn layout(self, column: Option<&str>) -> Result<Layout, Diagnostic> {
        let nothing = || match self.model.results {
            Some(_) => with_results(Diagnostic::new("error-no-results"), self.model),
            None => Diagnostic::new("error-no-numbers"),
        };
        let first = self.rows.first().ok_or_else(nothing)?;
        let (top, written) =
            (self.header.as_ref().unwrap_or(first), self.header.as_ref().map_or(&[][..], |row| &row.cells));
        let logged_header = as_logged(self.model, written);
        let header = logged_header.as_deref().unwrap_or(written);
        let width = self.rows.iter().map(|row| row.cells.len()).max().unwrap_or(0).min(1 << 14);
        let numbers: Vec<usize> = (0..width).filter(|&at| self.holds_numbers(at)).collect();
        let mut numeric = numbers.clone();
        let named = |among: &[usize], words| -> Vec<usize> {
            let is_named = |at: &usize| {
                header.get(*at).is_some_and(|name| has(name, words) && !has(name, names::DERIVED))
            };
            among.iter().copied().filter(is_named).collect()
        };

        // Unnamed dice may follow the number of the throw, and only a payout may follow them.
        let by_name = DiceColumns::by_name(self.model, header);
        let ends_row = |dice: &DiceColumns| {
            dice.columns().last().is_some_and(|last| (last + 1..=last + 2).contains(&width))
        };
        let in_order = || {
            DiceColumns::in_order(self.model, usize::from(width > 2 && self.numbers_rows(0))).filter(ends_row)
        };
        let is_ambiguous = |dice: &DiceColumns| {
            let is_table = self.lists_payouts(0) && self.payouts.can_be(&first.cells[0]);
            is_table
                || dice.columns().len() == 1
                || (width == 2 && (self.numbers_rows(0) || self.is_tally(0, 1)))
        };
        let is_unnamed = |dice: &DiceColumns| {
            let others = [names::PAYOUT, names::COUNT, names::FREQUENCY];
            others.iter().all(|words| named(&dice.columns(), words).is_empty())
        };
        let dice = by_name.filter(|dice| self.model.has_rounds() || self.holds_dice(dice));
        let dice = dice.or_else(|| {
            in_order().filter(|dice| {
                column.is_none() && !is_ambiguous(dice) && is_unnamed(dice) && self.holds_dice(dice)
            })
        });
        let of_dice = dice.as_ref().map(DiceColumns::columns).unwrap_or_default();
        // In a log, the states and `[let]` values may have any names, and are none of what is looked for.
        let logged = log_names(self.model, false);
        let of_log = |name: &str| header.iter().position(|cell| cell == name);
        let logged_payout = of_log("throw").and(of_log("payout"));
        let is_aside = |at: usize| {
            let is_logged = |name: &Cow<str>| logged.iter().any(|logged| logged == name) && name != "round";
            logged_payout.is_some_and(|payout| at != payout && header.get(at).is_some_and(is_logged))
        };
        numeric.retain(|&at| !of_dice.contains(&at) && (column.is_some() || !is_aside(at)));
        let round = named(&numeric, names::ROUND).first().copied().filter(|_| self.model.has_rounds());
        let counts = [names::COUNT, names::FREQUENCY].iter().flat_map(|words| named(&numeric, words));
        let mut count = counts.into_iter().find(|&at| self.holds_counts(at) && !self.numbers_rows(at));
        numeric.retain(|&at| ![round, count].contains(&Some(at)));

        let unclear = |key, columns: &[usize]| {
            let choice = |&at: &usize| {
                written.get(at).filter(|name| !name.is_empty()).map_or((at + 1).to_string(), Cow::to_string)
            };
            top.error(key).offering(columns.iter().take(6).map(|at| Offer::Set("column", choice(at))))
        };
        let mut candidates = match column {
            Some(column) => {
                let by_name = || written.iter().position(|name| plain(name) == plain(column));
                let missing = || unclear("error-no-payout-column", &numeric).with("column", excerpt(column));
                vec![column_number(column).filter(|&at| at < width).or_else(by_name).ok_or_else(missing)?]
            }
            None => logged_payout
                .filter(|&at| logged_header.is_some() || numeric.contains(&at))
                .map_or_else(|| named(&numeric, names::PAYOUT), |at| vec![at]),
        };
        if candidates.len() > 1 && candidates.iter().any(|&at| self.holds_payouts(at)) {
            candidates.retain(|&at| self.holds_payouts(at));
        } else if candidates.is_empty() {
            candidates = named(&numeric, names::VALUE);
            candidates.retain(|&at| self.holds_payouts(at));
        }
        if candidates.is_empty() {
            // Beside a count, 1, 2, 3 are the faces of a die, and not the numbers of the throws.
            let is_tally =
                |at| matches!(numeric[..], [left, right, ..] if left == at && self.is_tally(left, right));
            let is_left = |&at: &usize| {
                is_tally(at)
                    || (numeric.len() == 1 && dice.is_none() && self.holds_payouts(at))
                    || !self.numbers_rows(at)
            };
            candidates = numeric.iter().copied().filter(is_left).collect();
            let needs_evidence = dice.is_some() || self.model.results.is_some() || candidates.len() > 1;
            candidates.retain(|&at| !needs_evidence || self.holds_payouts(at));
            if let [left, right] = candidates[..]
                && is_tally(left)
                && !self.numbers_rows(left)
                && !self.cells(right).iter().all(|cell| self.payouts.can_be(cell))
            {
                candidates.pop();
            }
        }
        let payout = match candidates[..] {
            _ if self.rows.len() == 1 && self.header.is_none() && numeric.len() > 3 => {
                return Err(top.error("error-throws-in-one-row"));
            }
            [only] => Some(only),
            [] if dice.is_some() => None,
            [] if numeric.is_empty() || self.model.results.is_some() => return Err(nothing()),
            [] => return Err(unclear("error-unclear-payouts", &numeric)),
            _ => return Err(unclear("error-unclear-payouts", &candidates)),
        };
        if let (Some(payout), None, None, None) = (payout, count, round, &dice) {
            count = self.unnamed_counts(payout, &numeric)?;
        }
        let count = count.filter(|&count| payout != Some(count));
        let (split, body, header) = (self.split, first.start, written.to_vec());
        Ok(Layout { split, body, header, payout, count, round, dice, numbers })
    }
}

impl Layout {
    /// Whether the row may be a figure such as `Moda;;;7`: its label stands where the throws have a number,
    /// or it has no number for a die. A word alone among the payouts is more likely a mistake.
    pub(super) fn may_be_figure(&self, cells: &[Cow<str>], payouts: &Payouts) -> bool {
        let Some(at) = label(cells, payouts) else { return false };
        let has_digit = cells.iter().any(|cell| cell.contains(|c: char| c.is_ascii_digit()));
        let is_blank =
            |at: usize| cells.get(at).is_none_or(|cell| cell.is_empty()) && self.numbers.contains(&at);
        (self.numbers.contains(&at) && (has_digit || self.payout != Some(at)))
            || self.dice.iter().flat_map(DiceColumns::columns).any(is_blank)
    }

    /// Such as "payouts in column 3 (`pago`), dice in columns 1 and 2".
    pub(super) fn describe(&self) -> Message {
        let one = |what: &str, at: Option<usize>| {
            let name = self.header.get(at?).map(|name| format!(" (`{}`)", excerpt(name))).unwrap_or_default();
            Some(Message::new("check-column").with("what", what).with("column", format!("{}{name}", at? + 1)))
        };
        let dice = self.dice.as_ref().and_then(|dice| match dice.columns()[..] {
            [first, .., last] => {
                Some(Message::new("check-columns").with("first", first + 1).with("last", last + 1))
            }
            ref only => one("dice", only.first().copied()),
        });
        let parts = [one("payouts", self.payout), one("counts", self.count), one("rounds", self.round), dice];
        let next =
            |list: Message, item: Message| Message::new("list-next").with("list", list).with("item", item);
        parts.into_iter().flatten().reduce(next).unwrap_or(Message::literal(""))
    }
}
