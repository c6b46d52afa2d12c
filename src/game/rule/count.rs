//! Checks `in` and `count`.

use super::check::{Checked, Checker};
use super::syntax::{Form, Operator, Syntax};
use super::types::{Group, Meaning, Value};
use crate::model::mistake::{Mistake, Span};
use crate::model::{Binary, Comparison, Id, Node, Summary};

impl Checker<'_> {
    /// `left in right`
    pub(super) fn membership(&mut self, left: &Syntax, right: &Syntax, span: &Span) -> Checked<Node> {
        if let Form::Range(ends) = &right.form {
            let mut values = Vec::new();
            for syntax in [left, &ends[0], &ends[1]] {
                values.push((self.number(syntax)?, &syntax.span));
            }
            let (ids, _) = self.align(&values)?;
            if let [Form::Number(low), Form::Number(high)] = [&ends[0].form, &ends[1].form]
                && low > high
            {
                return Err(
                    Mistake::new(&right.span, "this range is empty").help("write the lower end first")
                );
            }
            let above = self.nodes.binary(Binary::Compare(Comparison::AtLeast), ids[0], ids[1], span);
            return Ok(Node::And(
                above,
                self.nodes.binary(Binary::Compare(Comparison::AtMost), ids[0], ids[2], span),
            ));
        }
        self.check_shown(right, left)?;
        self.check_shown(left, right)?;
        let count = match self.meaning(right)? {
            Meaning::Table(table) => return Ok(Node::HasKey(table, self.key(table, left)?)),
            meaning => {
                self.warn_of_totals(meaning, right);
                let group = self.as_group(meaning, right)?;
                self.count(group, Comparison::Equal, left, span)?
            }
        };
        Ok(Node::Binary(Binary::Compare(Comparison::Unequal), count, self.nodes.constant(0, span)))
    }

    /// `count(group, value)`
    pub(super) fn count_equal(&mut self, group: &Syntax, value: &Syntax, span: &Span) -> Checked<Id> {
        self.check_shown(group, value)?;
        self.check_shown(value, group)?;
        let group = self.group(group)?;
        self.count(group, Comparison::Equal, value, span)
    }

    /// `count(group >= value)` and `count(group in values)`. `None` if `test` is no comparison.
    pub(super) fn count_passing(&mut self, test: &Syntax, span: &Span) -> Checked<Option<Id>> {
        let Form::Infix(
            operator @ (Operator::Binary(Binary::Compare(_)) | Operator::In | Operator::NotIn),
            sides,
        ) = &test.form
        else {
            return Ok(None);
        };
        let [left, right] = &**sides;
        self.check_shown(left, right)?;
        let group = self.group(left)?;
        let passing = match (*operator, &right.form) {
            (Operator::Binary(Binary::Compare(comparison)), _) => {
                if !matches!(comparison, Comparison::Equal | Comparison::Unequal) {
                    self.check_numbers(group, left)?;
                }
                return self.count(group, comparison, right, span).map(Some);
            }
            (_, Form::Range(ends)) => {
                self.check_numbers(group, left)?;
                let from = self.count(group, Comparison::AtLeast, &ends[0], span)?;
                let beyond = self.count(group, Comparison::Greater, &ends[1], span)?;
                let (within, zero) =
                    (self.nodes.binary(Binary::Subtract, from, beyond, span), self.nodes.constant(0, span));
                self.nodes.binary(Binary::Max, within, zero, span)
            }
            (_, Form::List(items)) => self.count_among(group, items, span)?,
            _ => {
                return Err(Mistake::new(&right.span, "expected a list or a range here")
                    .help("write `count(d in [1, 6])`"));
            }
        };
        if *operator == Operator::In {
            return Ok(Some(passing));
        }
        let size = self.nodes.add(Node::Summary(Summary::Size, group.id), span);
        Ok(Some(self.nodes.binary(Binary::Subtract, size, passing, span)))
    }

    /// The members that equal any of `items`. An item that repeats an earlier one adds nothing.
    fn count_among(&mut self, group: Group, items: &[Syntax], span: &Span) -> Checked<Id> {
        const MOST_ITEMS: usize = 1000;
        if items.len() > MOST_ITEMS {
            return Err(Mistake::new(span, "this list passes the limit of 1,000 values").help("use a range"));
        }
        let (group, values) = self.comparable(group, items, span)?;
        let zero = self.nodes.constant(0, span);
        let (mut total, mut earlier) = (zero, Vec::new());
        for value in values {
            let list = self.nodes.add(Node::List(earlier.clone()), span);
            let repeats = self.nodes.add(Node::Count(list, Comparison::Equal, value), span);
            let is_new = self.nodes.binary(Binary::Compare(Comparison::Equal), repeats, zero, span);
            let equal = self.nodes.add(Node::Count(group, Comparison::Equal, value), span);
            let added = self.nodes.add(Node::If(is_new, equal, zero), span);
            total = self.nodes.binary(Binary::Add, total, added, span);
            earlier.push(value);
        }
        Ok(total)
    }

    fn count(&mut self, group: Group, comparison: Comparison, bound: &Syntax, span: &Span) -> Checked<Id> {
        let (group, bounds) = self.comparable(group, std::slice::from_ref(bound), span)?;
        Ok(self.nodes.add(Node::Count(group, comparison, bounds[0]), span))
    }

    /// The nodes of `group` and of `items`, with equally many places if they are numbers.
    fn comparable(&mut self, group: Group, items: &[Syntax], span: &Span) -> Checked<(Id, Vec<Id>)> {
        let (base, steps) = self.nodes.graph.unmodified(group.id);
        let is_list = matches!(self.nodes.graph.nodes[base], Node::List(_));
        let (mut ty, mut values) = (group.ty, Vec::new());
        for item in items {
            let value = self.value(item)?;
            // Dice cannot be given decimal places.
            let joined = ty.join(value.ty).filter(|ty| is_list || ty.places() == 0);
            ty = joined.ok_or_else(|| self.mismatch(&item.span, group.ty, value.ty))?;
            values.push(value);
        }
        let mut id = group.id;
        if ty.places() > group.ty.places() {
            let members = self.nodes.graph.nodes[base].operands().into_iter();
            let members = members.map(|id| self.rescale(Value { id, ty: group.ty }, ty.places(), span));
            let list = Node::List(members.collect());
            id = self.nodes.add(list, span);
            // A list is only ever kept from, so its modifiers need no rescaling.
            for (_, step) in steps {
                id = self.nodes.add(Node::Modified(id, step), span);
            }
        }
        Ok((id, values.into_iter().map(|value| self.rescale(value, ty.places(), span)).collect()))
    }
}
