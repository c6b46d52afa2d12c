//! Takes the rows of totals off the ends of a table. `total` and `sum` are words too, so it takes a second sign.

use super::{Account, Form, Skip};
use crate::input::table::is_total;
use crate::input::{Cell, HEAD_ROWS, decimal, tokens};
use crate::sorting::Arrange;

/// The most rows of totals, means and the like.
const MAX_ROWS: usize = 4;

/// `bytes` are the last lines of a list, or its first. Returns how many were taken.
pub(super) fn remove(bytes: &mut Vec<u8>, are_last: bool, form: &Form, account: &mut Account) -> u64 {
    let (mut lines, mut rows) = (bytes.split_inclusive(|&byte| byte == b'\n'), Vec::new());
    for line in
        std::iter::from_fn(|| if are_last { lines.next_back() } else { lines.next() }).take(2 * HEAD_ROWS)
    {
        let start = line.as_ptr().addr() - bytes.as_ptr().addr();
        let (span, line) =
            (start..start + line.len(), str::from_utf8(line).unwrap_or_default().trim_end_matches('\n'));
        let Ok(label) = form.entry(line) else { continue };
        if rows.is_empty() && !is_total(&label) {
            return 0;
        }
        let number = |cell: Cell| cell.whole().map(|it| it as f64).or_else(|| decimal(&cell));
        let numbers = Vec::from_iter(form.cells(line).into_iter().map(Cell::new).map(number));
        rows.push((span, label, numbers));
    }
    let is_labelled = |label: &str| is_total(label) && tokens(label).count() <= 3;
    let (outer, others) =
        rows.split_at(rows.iter().take(MAX_ROWS).take_while(|row| is_labelled(&row.1)).count());
    let stands_out = |label: &str, numbers: &[Option<f64>]| {
        let sum = |at: usize| others.iter().filter_map(|row| *row.2.get(at)?).sum::<f64>();
        let is_capital = |label: &str| label.starts_with(char::is_uppercase);
        let is_cased_apart =
            is_capital(label) && others.iter().filter(|row| is_capital(&row.1)).count() * 2 < others.len();
        let is_sum = |(at, number): (usize, &Option<f64>)| {
            number.is_some_and(|it| is_cased_apart || it >= sum(at) * 0.99)
        };
        !others.is_empty() && numbers.iter().enumerate().any(is_sum)
    };
    let count = outer.iter().rposition(|row| stands_out(&row.1, &row.2)).map_or(0, |at| at + 1);
    let mut spans = Vec::from_iter(outer[..count].iter().map(|row| row.0.clone()));
    spans.arrange_by_key(|span| span.start);
    while let Some(span) = spans.pop() {
        bytes.drain(span);
    }
    account.skip_many(Skip::Total, count as u64);
    count as u64
}
