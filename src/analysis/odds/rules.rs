//! What each rule adds to the mean.

use num_rational::BigRational;
use num_traits::Zero;

use crate::analysis::dice::rule_name;
use crate::analysis::histogram::ways_cell;
use crate::exact::Solution;
use crate::model::{Entry, Model};
use crate::report::tables::RULES;
use crate::report::{Cell, Role, Table};
use crate::stats::{Figure, ratio, to_float};

pub(super) fn table(model: &Model, solution: &Solution) -> Table {
    let exactly = |figure: &Option<Figure>| match figure.as_ref()? {
        Figure::Fraction(value) => Some(value.clone()),
        Figure::Float(value) => BigRational::from_float(*value),
    };
    let has_mean = model.results.is_none();
    let rules = model.rules.iter().zip(&solution.rules);
    let mut rows: Vec<_> = rules
        .map(|(rule, odds)| {
            (rule.name.as_str(), odds.times.clone(), exactly(&odds.mean_paid).filter(|_| has_mean))
        })
        .collect();
    let mut table = Table::new(&RULES);
    rows.iter().for_each(|(name, ..)| table.translate(name, rule_name(model, name)));
    table.is_off_page = model.file.is_expression || model.file.of.is_some() || (!has_mean && rows.len() <= 2);
    let mean = solution.payout.moments.as_ref().map(|moments| &moments.mean);
    if model.outline().iter().any(|(part, ..)| *part == Entry::Final) && model.file.of.is_none() && has_mean {
        // It pays once, and is all that the rules leave of the mean.
        let by_rules: Option<BigRational> = rows.iter().map(|(.., paid)| paid.as_ref()).sum();
        let rest = mean.zip(by_rules).map(|(mean, paid)| mean - paid);
        rows.push(("final", Some(Figure::Fraction(ratio(1, 1))), rest));
        table.translate("final", "rule-final".into());
    }
    if model.has_rounds() {
        table.add_known_column("times", Role::Number);
    }
    for (name, times, paid) in rows {
        let chance = times.as_ref().filter(|_| !model.has_rounds());
        let ways = chance.and_then(Figure::fraction).zip(solution.outcomes.clone());
        let ways = ways.map(|(chance, all)| chance * ratio(all, 1)).filter(BigRational::is_integer);
        let ways = ways.map_or(Cell::Empty, |ways| ways_cell(ways.numer().magnitude()));
        let share = paid.as_ref().zip(mean.filter(|mean| !mean.is_zero())).map(|(paid, mean)| paid / mean);
        let [paid, share] = [paid, share].map(|figure| Cell::from(figure.as_ref().map(to_float)));
        let mut row = vec![ways, chance.map(Figure::to_float).into(), paid, share];
        row.extend(model.has_rounds().then(|| times.as_ref().map(Figure::to_float).into()));
        table.push_after(name.into(), row);
    }
    table
}
