//! How an expression becomes a group, and a group its members.

use super::checker::{Checker, MAX_DEPTH, Makeup, PickedDice, Referent};
use crate::game::mistake::{Checked, Mistake};
use crate::game::parse::{Construct, Syntax, Tree};
use crate::game::term::{Operation, Piece, TermId, Type, Value};
use crate::model::MAX_MEMBERS;

impl<'a> Checker<'a> {
    /// Dice, a list, or a single value as a group of one.
    pub(super) fn group(&mut self, syntax: Tree<'a>) -> Checked<(TermId, Makeup)> {
        let meaning = self.meaning(syntax)?;
        self.grouped(meaning, syntax)
    }

    /// As [`group`](Self::group), for a reader that the first release did not have.
    pub(super) fn later_group(&mut self, syntax: Tree<'a>) -> Checked<(TermId, Makeup)> {
        let meaning = self.meaning(syntax)?;
        self.picked(meaning).and_then(|meaning| self.grouped(meaning, syntax))
    }

    /// The dice of a total that `if` picks. Anything else stays as it is.
    #[inline(never)]
    pub(super) fn picked(&mut self, meaning: Referent) -> Checked<Referent> {
        let Referent::Value(total) = meaning else { return Ok(meaning) };
        let Some(&pick) = self.picks.get(&total) else { return Ok(meaning) };
        self.depth += 1;
        let group = match pick.group {
            Some(group) => group,
            None if self.depth > MAX_DEPTH => return Err(self.past_limit(pick.syntax)),
            None => self.choice_of_groups(pick.condition, pick.branches, pick.syntax)?,
        };
        self.depth -= 1;
        self.picks.insert(total, PickedDice { group: Some(group), ..pick });
        Ok(Referent::Group(group, Makeup::DiceNotation))
    }

    #[inline(never)]
    pub(super) fn grouped(&mut self, meaning: Referent, syntax: Tree<'a>) -> Checked<(TermId, Makeup)> {
        // In the first release, what `if` picked was always one total.
        let meaning = match (meaning, self.definition.version) {
            (_, Some(1)) => meaning,
            (Referent::Value(total), None) if self.picks.contains_key(&total) && !self.is_inlined() => {
                return Err(Mistake::new(&syntax.bytes, "error-ambiguous-if").offering_versions());
            }
            _ => self.picked(meaning)?,
        };
        let group = match meaning {
            Referent::Group(group, makeup) => return Ok((group, makeup)),
            Referent::Dice(dice) if dice.index.is_none() => self.section(dice, syntax)?,
            Referent::Table(row) if self.is_several(meaning) => self.listed(row, syntax)?,
            Referent::Value(_) | Referent::Dice(_) | Referent::Table(_) => {
                let value = self.one_value(meaning, syntax)?;
                self.add(Operation::Alone(value), self.ty(value), syntax)?
            }
        };
        Ok((group, Makeup::Other))
    }

    #[inline(never)]
    pub(super) fn range(&mut self, ends: &'a [Syntax<'a>; 2], syntax: Tree<'a>) -> Checked<Referent> {
        let range = Operation::Range(self.whole_number(&ends[0])?, self.whole_number(&ends[1])?);
        Ok(Referent::Group(self.add(range, Type::Whole, syntax)?, Makeup::Other))
    }

    /// The members of a group, which must be known one by one.
    #[inline(never)]
    pub(super) fn members(&mut self, group: TermId, syntax: Tree<'a>) -> Checked<Vec<TermId>> {
        let (Value { node, below }, ty) = (self.lowered(group), self.ty(group));
        let members = self.lowering.pieces(node);
        let member = |piece| match piece {
            Piece::Copies { value, times } if self.lowering.builder.is(times, 1) => {
                Some(self.found(Value { node: value, below }, ty))
            }
            _ => None,
        };
        members
            .into_iter()
            .map(member)
            .collect::<Option<_>>()
            .ok_or_else(|| Mistake::new(&syntax.bytes, "error-list-expected"))
    }

    /// The value of each item, or the values of one that is a range.
    pub(super) fn values(&mut self, items: &'a [Syntax<'a>]) -> Checked<Vec<(TermId, Tree<'a>)>> {
        let mut values = Vec::new();
        for item in items {
            if !matches!(item.form, Construct::Range(_)) {
                values.push((self.value(item)?, item));
                continue;
            }
            let (range, _) = self.group(item)?;
            values.extend(self.members(range, item)?.into_iter().map(|member| (member, item)));
            if values.len() > MAX_MEMBERS {
                return Err(self.lowering.too_many_members());
            }
        }
        Ok(values)
    }

    pub(super) fn list(&mut self, items: &'a [Syntax<'a>], syntax: Tree<'a>) -> Checked<TermId> {
        let members = self.values(items)?;
        let ty = self.common_type(&members)?;
        self.add(Operation::List(members.iter().map(|&(member, _)| member).collect()), ty, syntax)
    }

    /// A group of these pieces, which keeps no order if one of `sources` keeps none.
    #[inline(never)]
    pub(super) fn derived(
        &mut self,
        operation: Operation<'a>,
        ty: Type,
        sources: &[TermId],
        syntax: Tree<'a>,
    ) -> Checked<TermId> {
        let group = self.add(operation, ty, syntax)?;
        if let Some(&origin) = sources.iter().find_map(|source| self.loose.get(source)) {
            self.loose.insert(group, origin);
        }
        Ok(group)
    }

    pub(super) fn needs_order(&mut self, group: TermId) {
        self.layout.ordered.extend(self.loose.get(&group));
    }
}
