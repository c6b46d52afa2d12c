//! The functions of the rule language, and the arguments that each takes.

use super::check::{Checked, Checker};
use super::syntax::Syntax;
use super::types::{Group, Meaning, Type, Value};
use crate::model::mistake::{Mistake, Span};
use crate::model::{Binary, Modifier, Node, Summary, Unary};

/// Each function with an example of its use.
const FUNCTIONS: [(&str, &str); 13] = [
    ("if", "if(sum(d) > 7, 10, 0)"),
    ("abs", "abs(d[1] - d[2])"),
    ("sum", "sum(d)"),
    ("min", "min(d)"),
    ("max", "max(d)"),
    ("count", "count(d, 6)` or `count(d >= 5)"),
    ("same", "same(d)"),
    ("distinct", "distinct(d)"),
    ("run", "run(d)"),
    ("highest", "highest(d, 2)"),
    ("keep_highest", "keep_highest(d, 3)"),
    ("keep_lowest", "keep_lowest(d, 3)"),
    ("beats", "beats(3d6, 2d6)"),
];

impl Checker<'_> {
    pub(super) fn call(
        &mut self,
        name: &str,
        name_span: &Span,
        arguments: &[Syntax],
        span: &Span,
    ) -> Checked<Meaning> {
        let whole = |id| Value { id, ty: Type::Whole };
        Ok(Meaning::Value(match (name, arguments) {
            ("if", [condition, branches @ ..]) if branches.len() == 2 => {
                let around = self.tested.len();
                let condition = self.test(condition)?;
                let (ids, ty) = self.alike(branches)?;
                self.tested.truncate(around);
                self.add(Node::If(condition, ids[0], ids[1]), ty, span)
            }
            ("abs", [number]) => {
                let Value { id, ty } = self.number(number)?;
                self.add(Node::Unary(Unary::Abs, id), ty, span)
            }
            ("sum", _) => self.summary(Summary::Sum, arguments, span)?,
            ("min", _) => self.summary(Summary::Min, arguments, span)?,
            ("max", _) => self.summary(Summary::Max, arguments, span)?,
            ("same", [_]) => self.summary(Summary::Same, arguments, span)?,
            ("distinct", [_]) => self.summary(Summary::Distinct, arguments, span)?,
            ("run", [_]) => self.summary(Summary::Run, arguments, span)?,
            ("count", [group, value]) => whole(self.count_equal(group, value, span)?),
            ("count", [test]) => {
                whole(self.count_passing(test, span)?.ok_or_else(|| self.misused(name, name_span, span))?)
            }
            ("highest", [group, rank]) => self.highest(group, rank)?,
            ("keep_highest", [group, number]) => return self.keep(Modifier::KeepHighest, group, number),
            ("keep_lowest", [group, number]) => return self.keep(Modifier::KeepLowest, group, number),
            ("beats", [ours, theirs]) => {
                let node = Node::Beats(self.whole_numbers(ours)?.id, self.whole_numbers(theirs)?.id);
                self.add(node, Type::Whole, span)
            }
            _ => return Err(self.misused(name, name_span, span)),
        }))
    }

    fn misused(&self, name: &str, name_span: &Span, span: &Span) -> Mistake {
        match FUNCTIONS.iter().find(|&&(known, _)| known == name) {
            Some((_, example)) => Mistake::new(span, format!("wrong arguments for `{name}`"))
                .help(format!("write it like `{example}`")),
            None if self.declared.contains(name) => {
                let fresh = if name == "d" { "; a fresh die is written 1d(n)" } else { "" };
                Mistake::new(name_span, format!("`{name}` is not a function"))
                    .help(format!("did you mean `{name}[...]`?{fresh}"))
            }
            None => Mistake::unknown(name_span, "function", name, FUNCTIONS.map(|(known, _)| known)),
        }
    }

    /// A summary of one group, or of several values as in `max(a, b)`.
    fn summary(&mut self, summary: Summary, arguments: &[Syntax], span: &Span) -> Checked<Value> {
        let first = &arguments[0];
        let group = match (summary, arguments) {
            // Totals add up as their dice do, so they deserve no warning.
            (Summary::Sum, [_]) => self.meaning(first).and_then(|meaning| self.as_group(meaning, first)),
            (_, [_]) => self.group(first),
            _ => self.list(arguments, span),
        }?;
        self.summarise(summary, group, first, span)
    }

    #[inline(never)]
    fn summarise(&mut self, summary: Summary, group: Group, syntax: &Syntax, span: &Span) -> Checked<Value> {
        let ty = match summary {
            Summary::Sum | Summary::Min | Summary::Max => self.check_numbers(group, syntax)?,
            Summary::Run if group.ty != Type::Whole => {
                return Err(self.mismatch(&syntax.span, Type::Whole, group.ty));
            }
            _ => Type::Whole,
        };
        if let (Summary::Min | Summary::Max, Node::List(members)) =
            (summary, &self.nodes.graph.nodes[group.id])
        {
            let operator = if summary == Summary::Min { Binary::Min } else { Binary::Max };
            let members = members.clone();
            let id = members[1..]
                .iter()
                .fold(members[0], |best, &next| self.nodes.binary(operator, best, next, span));
            return Ok(Value { id, ty });
        }
        Ok(self.add(Node::Summary(summary, group.id), ty, span))
    }

    fn highest(&mut self, syntax: &Syntax, rank: &Syntax) -> Checked<Value> {
        let group = self.group(syntax)?;
        let (ty, id) = (self.check_numbers(group, syntax)?, self.expect(rank, Type::Whole)?);
        // A rank that is worked out may be guarded, so only a bare one is refused here.
        if let (Some(written), Some(size), 0) = (self.nodes.graph.constant(id), group.size, rank.height)
            && !(1..=size as i64).contains(&written)
        {
            return Err(Mistake::new(&rank.span, format!("expected a rank from 1 to {size}"))
                .help("1 is the highest"));
        }
        Ok(self.add(Node::Highest(group.id, id), ty, &rank.span))
    }

    fn keep(&mut self, modifier: Modifier, syntax: &Syntax, number: &Syntax) -> Checked<Meaning> {
        let group = self.group(syntax)?;
        self.check_numbers(group, syntax)?;
        let id = self.expect(number, Type::Whole)?;
        Ok(Meaning::Group(self.modified(group, modifier, id, &number.span)))
    }

    fn whole_numbers(&mut self, syntax: &Syntax) -> Checked<Group> {
        let group = self.group(syntax)?;
        if group.ty == Type::Whole {
            Ok(group)
        } else {
            Err(self.mismatch(&syntax.span, Type::Whole, group.ty))
        }
    }

    pub(super) fn check_numbers(&self, group: Group, syntax: &Syntax) -> Checked<Type> {
        if group.ty.is_number() {
            Ok(group.ty)
        } else {
            Err(self.mismatch(&syntax.span, Type::Whole, group.ty))
        }
    }
}
