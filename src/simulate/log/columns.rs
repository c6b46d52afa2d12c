//! Which columns a log has, and their names.

use std::collections::HashSet;

use crate::model::{Model, Rethrow, ThrowColumn};

/// The most dice of one piece of notation that get a column each.
const MAX_DICE_APART: i64 = 100;

/// How the throws of a log are parted into samples.
#[derive(Clone, Copy)]
pub(in crate::simulate) struct InSamples<'a> {
    pub(in crate::simulate) size: u64,
    /// One for each sample. Such a log is for people: each has a column for each die, and is numbered from 1.
    pub(in crate::simulate) names: Option<&'a [String]>,
}

pub(super) fn dice_columns(model: &Model, samples: Option<InSamples>) -> Vec<ThrowColumn> {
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
pub(in crate::simulate) fn log_names(model: &Model, samples: Option<InSamples>) -> Vec<String> {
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
