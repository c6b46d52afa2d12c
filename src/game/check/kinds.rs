//! Conditions, numbers and whole numbers, and the type that several values have in common.

use super::checker::{Checker, Domain, doubled};
use crate::game::mistake::{Checked, Mistake};
use crate::game::parse::{Syntax, Tree};
use crate::game::resolve::resembled_section;
use crate::game::term::{Operation, TermId, Type};

impl<'a> Checker<'a> {
    pub(super) fn condition(&mut self, syntax: Tree<'a>) -> Checked<TermId> {
        let value = self.value(syntax)?;
        match self.ty(value) {
            Type::Condition | Type::Nothing => Ok(value),
            ty => Err(self.mismatch(syntax, Type::Condition, ty)),
        }
    }

    pub(super) fn number(&mut self, syntax: Tree<'a>) -> Checked<TermId> {
        let value = self.value(syntax)?;
        self.numeric(value, syntax).map(|_| value)
    }

    pub(super) fn whole_number(&mut self, syntax: Tree<'a>) -> Checked<TermId> {
        let value = self.value(syntax)?;
        self.whole(value, syntax)
    }

    /// A number or a group of numbers, which must be whole.
    #[inline(never)]
    pub(super) fn whole(&mut self, mut term: TermId, syntax: Tree<'a>) -> Checked<TermId> {
        self.numeric(term, syntax)?;
        if !self.is_whole(term) && !self.lowering.builder.graph.nodes[self.node(term)].is_group() {
            term = self.add(Operation::Reduced(term), Type::Whole, syntax)?;
        }
        if self.is_whole(term) {
            return Ok(term);
        }
        let (mistake, slashes) =
            (Mistake::new(&syntax.bytes, "error-decimal-as-whole"), doubled(syntax.pieces()));
        let (start, end) = (syntax.bare.start, syntax.bare.end);
        let floored =
            [(start, "floor("), (end, ")")].map(|(at, text)| (at..at, String::new(), text.to_owned()));
        Err(mistake.editing(slashes).editing(floored.into()))
    }

    /// The type that arithmetic gives to a number, or to a group of numbers.
    pub(super) fn numeric(&self, term: TermId, syntax: Tree<'a>) -> Checked<Type> {
        let ty = self.ty(term);
        if ty.is_number() { Ok(ty.arithmetic(ty)) } else { Err(self.mismatch(syntax, Type::Whole, ty)) }
    }

    /// The type that holds the values of both, if there is one.
    pub(super) fn join(&mut self, ours: Type, theirs: Type) -> Option<Type> {
        ours.goes_with(theirs).then(|| match (ours, theirs) {
            _ if ours == theirs => ours,
            (Type::Nothing, ty) | (ty, Type::Nothing) => ty,
            (Type::Name(ours), Type::Name(theirs)) => {
                self.domain(Domain { parts: vec![ours, theirs], ..Domain::default() })
            }
            _ => ours.arithmetic(theirs),
        })
    }

    /// The type that holds all these terms, each of which comes with where it is written.
    #[inline(never)]
    pub(super) fn common_type(&mut self, terms: &[(TermId, Tree<'a>)]) -> Checked<Type> {
        let mut ty = Type::Nothing;
        for &(term, item) in terms {
            ty = self.join(ty, self.ty(term)).ok_or_else(|| self.unlike(terms, item, ty, self.ty(term)))?;
        }
        Ok(ty)
    }

    /// As [`mismatch`](Self::mismatch), unless one of `items` is `d2` and was surely meant as `d[2]`.
    #[inline(never)]
    pub(super) fn unlike(
        &self,
        items: &[(TermId, Tree)],
        item: &Syntax,
        wanted: Type,
        found: Type,
    ) -> Mistake {
        let resembled = items.iter().find_map(|(_, item)| resembled_section(self.definition, item));
        resembled.map_or_else(|| self.mismatch(item, wanted, found), |(_, mistake)| mistake)
    }
}
