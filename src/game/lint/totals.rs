//! Totals that stand where a group of dice is wanted.

use std::ptr;

use super::draft::{Splice, spliced};
use super::linter::{Linter, alike, holds, notation};
use crate::game::mistake::{Checked, Edit, Mistake};
use crate::game::parse::{Construct, Operator, Tree};
use crate::game::resolve::{Binding, Function};
use crate::game::term::{Operation, TermId};
use crate::model::Binary;

impl<'a> Linter<'a> {
    pub(super) fn totals(&self) -> Checked<()> {
        // For each term, whether it adds up no dice, one or several, with no `sum` to say so.
        let mut added: Vec<u8> = Vec::new();
        for (id, term) in self.typed.terms.iter().enumerate() {
            added.push(match self.dice_of(id) {
                Some(group) => 1 + u8::from(self.sizes[group] != Some(1)),
                None => self.operands(id).iter().map(|&operand| added[operand]).sum::<u8>().min(2),
            });
            let Some(syntax) = term.syntax.filter(|syntax| self.is_judged(syntax)) else { continue };
            let function = || self.parent(syntax).and_then(|call| self.resolution.function(call));
            // Totals add up as their dice do.
            let takes_totals =
                || matches!(function(), Some(Function::Sum | Function::Join | Function::Without));
            match &term.operation {
                Operation::Alone(_)
                    if self.resolution.binding(syntax) == Some(Binding::Payout) && !takes_totals() =>
                {
                    return Err(self.payout_as_group(syntax));
                }
                &Operation::Alone(value) if added[value] == 2 && !takes_totals() => {
                    return Err(self.total_as_group(value, syntax));
                }
                Operation::List(members) if function() != Some(Function::Sum) => {
                    self.listed_totals(members, syntax)?
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// The group of which the term is the total, or the only die.
    fn dice_of(&self, id: TermId) -> Option<TermId> {
        let term = &self.typed.terms[id];
        match term.operation {
            Operation::Index(group, _) if self.sizes[group] == Some(1) => {
                matches!(self.typed.terms[group].operation, Operation::Section(..)).then_some(group)
            }
            _ => self.summed(term),
        }
    }

    /// Those of written arithmetic.
    fn operands(&self, id: TermId) -> Vec<TermId> {
        match self.typed.terms[id].operation {
            Operation::Binary(Binary::Compare(_), ..) => Vec::new(),
            Operation::Binary(_, left, right) | Operation::Quotient(left, right) => vec![left, right],
            Operation::Abs(number) | Operation::Rounded(_, number) | Operation::Reduced(number) => {
                vec![number]
            }
            _ => Vec::new(),
        }
    }

    /// `max(2d6 + d8)` and `count(10d6 - 1 >= 4)`, whose `value` is used as a group at `place`.
    fn total_as_group(&self, value: TermId, place: Tree<'a>) -> Mistake {
        let (mut mistake, terms) = (Mistake::new(&place.bytes, "error-total-as-group"), &self.typed.terms);
        let whole = terms[value].syntax.unwrap_or(place);
        let (mut waiting, mut dice) = (vec![value], Vec::new());
        while let Some(id) = waiting.pop() {
            let Some(syntax) = terms[id].syntax.filter(|syntax| holds(whole.text, syntax.text)) else {
                continue;
            };
            match self.dice_of(id) {
                Some(_) => dice.push(syntax),
                None => waiting.extend(self.operands(id).into_iter().rev()),
            }
        }
        let is_added = |piece: Tree<'a>, sum: Tree<'a>| {
            let mut between = self.outwards(piece).skip(1).take_while(|outer| holds(sum.text, outer.text));
            between.all(|outer| matches!(outer.form, Construct::Infix(Operator::Binary(Binary::Add), _)))
        };
        let is_pool = |sum: &Tree<'a>| {
            let is_part = |piece: Tree<'a>| {
                dice.iter().any(|die| holds(die.text, piece.text) || holds(piece.text, die.text))
            };
            dice.iter().all(|die| is_added(die, sum)) && sum.pieces().all(is_part)
        };
        if let Some(sum) = self.around(&dice).filter(is_pool) {
            let texts = Vec::from_iter(dice.iter().map(|die| die.text)).join(", ");
            let mut group = if dice.len() > 1 { format!("join({texts})") } else { texts };
            if !ptr::eq(sum, whole) {
                let name = self.unused("x");
                group =
                    format!("[{} for {name} in {group}]", spliced(whole.text, &[(sum.text, name.clone())]));
            }
            mistake = mistake.meaning("means-each-die", self.respelt(whole.text, group));
        }
        mistake.meaning("means-one-total", self.respelt(place.text, format!("sum({})", place.text)))
    }

    /// `max(payout)`
    fn payout_as_group(&self, place: Tree<'a>) -> Mistake {
        let mut mistake = Mistake::new(&place.bytes, "error-total-as-group");
        if let Some(mut paid) = self.only_payout() {
            if let (Some(Function::Sum), [group]) =
                (self.resolution.function(paid), &paid.form.children()[..])
            {
                paid = group;
            }
            let name = self.throw_name();
            let named = || {
                self.naming(
                    &name,
                    paid.text,
                    &[paid],
                    &[(paid.text, name.clone()), (place.text, name.clone())],
                )
            };
            let edits: Vec<Edit> = match &paid.form {
                Construct::Word(_) | Construct::Attribute(..) => {
                    self.respelt(place.text, paid.text.to_owned())
                }
                Construct::Dice(dice) if dice.successes.is_none() => named(),
                Construct::Infix(Operator::Binary(Binary::Add), _) => named(),
                _ => Vec::new(),
            };
            mistake = mistake.meaning("means-each-die", edits);
        }
        mistake.meaning("means-one-total", self.respelt(place.text, "sum(payout)".into()))
    }

    /// What a game of one throw and one plain rule pays.
    pub(super) fn only_payout(&self) -> Option<Tree<'a>> {
        let [code] = self.definition.paying_codes().collect::<Vec<_>>()[..] else { return None };
        (self.typed.outcome.rounds.is_none() && self.definition.final_payout.is_none())
            .then(|| self.trees.of(code))
    }

    /// `count([2d6, d8] >= 5)`
    fn listed_totals(&self, members: &[TermId], list: Tree<'a>) -> Checked<()> {
        let (Construct::List(items), terms) = (&list.form, &self.typed.terms) else { return Ok(()) };
        // Each item that is dice, with their notation.
        let dice = members.iter().filter_map(|&member| {
            let group = &terms[self.summed(&terms[member])?];
            Some((terms[member].syntax?, notation(group.syntax?)?))
        });
        let dice = Vec::from_iter(dice);
        // `[3d6, 3d6]` means totals, since one pool would have been written `6d6`.
        let are_totals = match dice[..] {
            [(item, _)] => notation(item).is_none(),
            _ => dice.iter().all(|(_, each)| alike(each.text, dice[0].1.text)),
        };
        let several = dice.iter().filter(|(_, dice)| {
            dice.count.as_ref().is_some_and(|count| !matches!(count.form, Construct::Number(..=1)))
                && dice.modifiers.iter().all(|(modifier, _)| modifier.is_die_by_die())
        });
        let several = Vec::from_iter(several.map(|&(item, _)| item));
        let Some(first) = several.first().filter(|_| !are_totals && !items.is_empty()) else { return Ok(()) };
        let summed: Vec<Splice> =
            several.iter().map(|item| (item.text, format!("sum({})", item.text))).collect();
        let brackets =
            [(&list.text[..1], "join(".to_owned()), (&list.text[list.text.len() - 1..], ")".to_owned())];
        Err(Mistake::new(&first.bytes, "error-total-in-list")
            .meaning("means-each-die", self.edits(&brackets))
            .meaning("means-one-total", self.edits(&summed)))
    }
}
