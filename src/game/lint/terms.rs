//! Lints of single terms: misleading notation and arithmetic, and totals where groups are meant.

use super::linter::{Linter, MOST_WARNINGS};
use crate::game::mistake::{Checked, Mistake};
use crate::game::parse::{Construct, DiceNotation, Syntax};
use crate::game::resolve::{Function, resembled_section};
use crate::game::term::{Operation, Roll, Term, TermId};
use crate::model::{Aggregate, Binary, Modifier, Node, Reads, Rethrow, Step, Unary};

impl Linter<'_> {
    pub(super) fn terms(&mut self) -> Checked<()> {
        let mut sizes = Vec::new();
        for (id, term) in self.typed.terms.iter().enumerate() {
            sizes.push(self.written_size(term, &sizes));
            let Some(syntax) = term.syntax else { continue };
            if let Some(refusal) = self.refusal(term, syntax, &sizes) {
                return Err(refusal);
            }
            if self.warnings.len() < MOST_WARNINGS {
                let warning = self.warning(id, syntax);
                self.warnings.extend(warning.filter(|new| !self.warnings.iter().any(|old| old.is_like(new))));
            }
        }
        Ok(())
    }

    /// The size of a group, unless the state, the throw or an expression can change it.
    fn written_size(&self, term: &Term, sizes: &[Option<usize>]) -> Option<usize> {
        match &term.operation {
            Operation::List(members) => Some(members.len()),
            Operation::Alone(_) => Some(1),
            Operation::Section(section, _) => self.definition.dice[*section].written_count(),
            Operation::Roll(roll) => {
                let Roll { written, count, steps, .. } = &**roll;
                let keeps_size = |step: &Step<_>| step.modifier.rethrow().is_some_and(|how| !how.adds_dice());
                let is_written = (*written)?.count.as_ref().is_none_or(|count| count.height == 0);
                self.constant(*count)
                    .filter(|_| is_written && steps.iter().all(keeps_size))
                    .map(|size| size as usize)
            }
            &Operation::Modified(group, modifier, number) if !matches!(modifier, Modifier::Only(_)) => {
                let mut members = vec![0; sizes[group]?];
                Step { modifier, number: self.constant(number)? }
                    .apply(&mut members)
                    .ok()
                    .map(|()| members.len())
            }
            _ => None,
        }
    }

    fn refusal(&self, term: &Term, syntax: &Syntax, sizes: &[Option<usize>]) -> Option<Mistake> {
        match (&term.operation, &syntax.form) {
            (Operation::Roll(_), _) => {
                let ((section, mistake), graph) =
                    (resembled_section(self.definition, syntax)?, &self.typed.graph);
                (graph.constant(graph.pools[section].count) != Some(1)).then_some(mistake)
            }
            (&Operation::Aggregate(Aggregate::Sum, group), Construct::Dice(dice))
                if sizes[group] != Some(1) =>
            {
                crowded(dice, syntax)
            }
            (&Operation::Aggregate(Aggregate::Sum, group), Construct::Call(..)) => {
                self.summed_test(group, syntax, sizes)
            }
            // A rank that is worked out may be guarded, so only a bare one is refused.
            (&Operation::Highest(group, rank), _) if syntax.height == 0 && !term.is_inlined => {
                let (rank, size) = (self.constant(rank)?, sizes[group]?);
                (!(1..=size as i64).contains(&rank))
                    .then(|| Mistake::new(&syntax.bytes, "error-bad-rank").with("most", size))
            }
            (Operation::Within(_), Construct::Infix(_, sides)) => {
                let Construct::Range(ends) = &sides[1].form else { return None };
                let [Construct::Number(low), Construct::Number(high)] = [&ends[0].form, &ends[1].form] else {
                    return None;
                };
                let mistake = || Mistake::new(&sides[1].bytes, "error-empty-range");
                (low > high)
                    .then(|| mistake().respelling(&format!("{low}..{high}"), &format!("{high}..{low}")))
            }
            _ => None,
        }
    }

    /// Whether `syntax` is where one value will do as well as a group.
    fn is_joined(&self, syntax: &Syntax) -> bool {
        let takes_values = |call: &&Syntax| {
            matches!(self.resolution.function(call), Some(Function::Join | Function::Without | Function::If))
        };
        let mut arguments = self.trees.pieces().filter(takes_values).flat_map(|call| call.form.children());
        arguments.any(|argument| std::ptr::eq(argument, syntax))
    }

    /// `sum(5d6 >= 5)` would test one total, where those who write it mean each die.
    fn summed_test(&self, group: TermId, syntax: &Syntax, sizes: &[Option<usize>]) -> Option<Mistake> {
        let terms = &self.typed.terms;
        let Operation::Alone(test) = terms[group].operation else { return None };
        let Operation::Binary(Binary::Compare(_), total, _) = terms[test].operation else { return None };
        let Operation::Aggregate(Aggregate::Sum, dice) = terms[total].operation else { return None };
        let (Construct::Call(name, arguments), written) = (&syntax.form, terms[total].syntax?) else {
            return None;
        };
        let is_meant =
            matches!(written.form, Construct::Call(..)) || !matches!(arguments[0].form, Construct::Infix(..));
        let mistake = Mistake::new(&arguments[0].bytes, "error-summed-test");
        (!is_meant && sizes[dice] != Some(1)).then(|| mistake.replacing(&name.bytes, "sum", "count"))
    }

    fn warning(&self, id: TermId, syntax: &Syntax) -> Option<Mistake> {
        // Totals add up as their dice do.
        let is_summed = || {
            matches!(self.typed.terms.get(id + 1),
                Some(Term { operation: Operation::Aggregate(Aggregate::Sum, _), syntax: Some(call), .. })
                if call.form.children().into_iter().any(|argument| std::ptr::eq(argument, syntax)))
        };
        match (&self.typed.terms[id].operation, &syntax.form) {
            (&Operation::Binary(Binary::Divide, left, right), Construct::Quotient(..)) => {
                dropped_remainder(self.constant(left)?, self.constant(right)?, syntax)
            }
            (Operation::Roll(roll), _) => kept_explosions(roll.written?, syntax),
            (Operation::List(_), Construct::List(items)) if !is_summed() => listed_total(items),
            (&Operation::Alone(value), _) if !is_summed() => {
                let graph = &self.typed.graph;
                let help = match graph.nodes[self.typed.values[value].node] {
                    Node::Unary(Unary::Limit(_), _) => "mend-function-around-dice",
                    Node::Binary(Binary::Add, a, b) if graph.reads[a].min(graph.reads[b]) == Reads::Dice => {
                        "mend-list-dice"
                    }
                    _ => return None,
                };
                (!self.is_joined(syntax))
                    .then(|| Mistake::new(&syntax.bytes, "warning-total-as-group").advise(help))
            }
            _ => None,
        }
    }
}

/// `15d10>=8`, where it would be a sum.
fn crowded(dice: &DiceNotation, syntax: &Syntax) -> Option<Mistake> {
    let is_lone = dice.count.as_ref().is_none_or(|count| matches!(count.form, Construct::Number(1)));
    let (sign, number, bytes) = dice.crowded_by.as_ref().filter(|_| !is_lone)?;
    let (text, written) = (dice.text, format!("{}{sign}{number}", dice.text));
    let counted = format!("{text}cs{}={number}", sign.trim_end_matches('='));
    let total = format!("{text} {sign} {number}");
    let mistake = Mistake::new(&syntax.bytes, "error-ambiguous-comparison");
    let mistake = mistake.quoting("counted", &counted).quoting("total", &total);
    Some(mistake.replacing(bytes, &written, &counted).replacing(bytes, &written, &total))
}

/// In the first version `3/2` is 1, which is seldom what its author meant.
fn dropped_remainder(left: i64, right: i64, syntax: &Syntax) -> Option<Mistake> {
    left.checked_rem(right).filter(|&remainder| remainder != 0)?;
    let warning = Mistake::new(&syntax.bytes, "warning-dropped-remainder");
    Some(
        warning
            .with("division", format!("{left} / {right}"))
            .with("quotient", left.div_euclid(right).to_string()),
    )
}

fn kept_explosions(dice: &DiceNotation, syntax: &Syntax) -> Option<Mistake> {
    let mut modifiers = dice.modifiers.iter().map(|(modifier, _)| modifier);
    let is_kept = modifiers.any(|modifier| matches!(modifier, Modifier::Rethrow(Rethrow::Explode, _)))
        && modifiers.any(|modifier| matches!(modifier, Modifier::KeepHighest | Modifier::KeepLowest));
    (is_kept && dice.successes.is_none() && dice.text.contains('!')).then(|| {
        let compounded = dice.text.replacen('!', "!!", 1);
        let warning = Mistake::new(&syntax.bytes, "warning-kept-explosions").quoting("dice", &compounded);
        warning.respelling(dice.text, &compounded)
    })
}

fn listed_total(items: &[Syntax]) -> Option<Mistake> {
    let written: Vec<_> = items
        .iter()
        .filter_map(
            |item| if let Construct::Dice(dice) = &item.form { Some((dice, &item.bytes)) } else { None },
        )
        .collect();
    // `[3d6, 3d6]` means totals, since one pool would have been written `6d6`.
    if written.len() > 1 && written.iter().all(|(dice, _)| dice.text == written[0].0.text) {
        return None;
    }
    let (text, count, bytes) =
        written.iter().find_map(|(dice, bytes)| Some((dice.text, several(dice)?, *bytes)))?;
    let die = text.find(['d', 'D']).map_or(text, |at| &text[at..]);
    // Enough to be offered whole for any pool that a person would list.
    let apart = vec![die; count.min(1 + 1000 / die.len())].join(", ");
    let mut warning = Mistake::new(bytes, "warning-total-in-list").quoting("dice", text).with("count", count);
    if count <= 1000 / die.len() {
        warning = warning.respelling(text, &apart);
    }
    Some(warning.quoting("apart", &apart).respelling(text, &format!("sum({text})")))
}

/// How many dice these are, if they are several that could each be written by itself.
fn several(dice: &DiceNotation) -> Option<usize> {
    let is_die_by_die = |(modifier, _): &(Modifier, _)| {
        matches!(modifier, Modifier::Rethrow(..) | Modifier::RaiseTo | Modifier::LowerTo)
    };
    let Construct::Number(count @ 2..) = dice.count.as_ref()?.form else { return None };
    (dice.successes.is_none() && dice.modifiers.iter().all(is_die_by_die)).then_some(count as usize)
}
