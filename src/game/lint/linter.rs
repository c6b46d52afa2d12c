//! What the lints can see.

use std::collections::HashMap;
use std::ptr;

use crate::game::check::Typed;
use crate::game::definition::{Code, Definition};
use crate::game::parse::{Construct, DiceNotation, Operator, Syntax, Tree, Trees};
use crate::game::resolve::{Function, Resolution};
use crate::game::term::{Operation, Roll, Term, TermId};
use crate::model::{Aggregate, Binary, GameFile, Modifier, Step};
use crate::sorting::Arrange;

/// How a piece puts its operands together.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Joint {
    /// Arithmetic, a list, or `min` or `max` of several values.
    Sum,
    Comparison,
    And,
    Or,
    Index,
    Loop,
    If,
    /// `beats` and `join`
    Groups,
    Other,
}

pub(super) struct Linter<'a> {
    pub(super) definition: &'a Definition,
    pub(super) file: &'a GameFile,
    pub(super) trees: &'a Trees<'a>,
    pub(super) resolution: &'a Resolution<'a>,
    pub(super) typed: &'a Typed<'a>,
    /// Every expression, in the order of the text.
    pub(super) codes: Vec<&'a Code>,
    parents: HashMap<*const Syntax<'a>, Tree<'a>>,
    /// For each term, the size of its group, unless the state, the throw or an expression can change it.
    pub(super) sizes: Vec<Option<usize>>,
}

impl<'a> Linter<'a> {
    pub(super) fn new(
        definition: &'a Definition,
        file: &'a GameFile,
        trees: &'a Trees<'a>,
        resolution: &'a Resolution<'a>,
        typed: &'a Typed<'a>,
    ) -> Self {
        let bodies = definition.functions.iter().map(|function| &function.body);
        let mut codes = Vec::from_iter(definition.codes().chain(bodies));
        codes.arrange_by_key(|code| code.whole().start);
        let mut parents = HashMap::new();
        for parent in trees.pieces() {
            parents.extend(parent.form.children().into_iter().map(|child| (ptr::from_ref(child), parent)));
        }
        let mut linter =
            Self { definition, file, trees, resolution, typed, codes, parents, sizes: Vec::new() };
        for term in &typed.terms {
            linter.sizes.push(linter.written_size(term));
        }
        linter
    }

    fn written_size(&self, term: &Term) -> Option<usize> {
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
                let mut members = vec![0; self.sizes[group]?];
                let step = Step { modifier, number: self.constant(number)? };
                step.apply(&mut members).ok().map(|()| members.len())
            }
            _ => None,
        }
    }

    pub(super) fn constant(&self, term: TermId) -> Option<i64> {
        self.typed.graph.constant(self.typed.values[term].node)
    }

    /// The group that `term` adds up, if nothing but its place says so.
    pub(super) fn summed(&self, term: &Term) -> Option<TermId> {
        let Operation::Aggregate(Aggregate::Sum, group) = term.operation else { return None };
        let is_group = |function| {
            matches!(
                function,
                Function::KeepHighest | Function::KeepLowest | Function::Join | Function::Without
            )
        };
        self.resolution.function(term.syntax?).is_none_or(is_group).then_some(group)
    }

    pub(super) fn joint(&self, syntax: Tree<'a>) -> Joint {
        use Function::{Abs, Beats, Ceil, Floor, If, Join, Max, Mean, Min, Round, Sum};
        match (&syntax.form, self.resolution.function(syntax)) {
            (Construct::Infix(Operator::And, _), _) => Joint::And,
            (Construct::Infix(Operator::Or, _), _) => Joint::Or,
            (
                Construct::Infix(Operator::In | Operator::NotIn | Operator::Binary(Binary::Compare(_)), _),
                _,
            )
            | (Construct::Chain(..), _) => Joint::Comparison,
            (Construct::Infix(..) | Construct::Quotient(..) | Construct::Negative(_), _)
            | (Construct::List(_) | Construct::Range(_), _)
            | (_, Some(Abs | Floor | Ceil | Round | Sum)) => Joint::Sum,
            (Construct::Call(_, values), Some(Min | Max | Mean))
                if values.len() > 1 || matches!(values[0].form, Construct::List(_)) =>
            {
                Joint::Sum
            }
            (Construct::Index(_), _) => Joint::Index,
            (Construct::Comprehension(_), _) => Joint::Loop,
            (_, Some(If)) => Joint::If,
            (_, Some(Beats | Join)) => Joint::Groups,
            _ => Joint::Other,
        }
    }

    pub(super) fn is_asked(&self, piece: Tree) -> bool {
        piece.bytes.start > self.file.text.len()
    }

    /// `version = 1` settles what the file means, but not what is asked of it.
    pub(super) fn is_judged(&self, piece: Tree) -> bool {
        !self.definition.is_first_version() || self.is_asked(piece)
    }

    /// Every piece of every expression, in the order of the expressions.
    pub(super) fn pieces(&self) -> impl Iterator<Item = Tree<'a>> {
        Vec::from_iter(self.codes.iter().flat_map(|code| in_order(self.trees.of(code)))).into_iter()
    }

    pub(super) fn parent(&self, piece: Tree<'a>) -> Option<Tree<'a>> {
        self.parents.get(&ptr::from_ref(piece)).copied()
    }

    /// `piece` and all that hold it, from the inside out.
    pub(super) fn outwards(&self, piece: Tree<'a>) -> impl Iterator<Item = Tree<'a>> {
        std::iter::successors(Some(piece), |piece| self.parent(piece))
    }

    /// The smallest piece that holds all these, if they are in one expression.
    pub(super) fn around(&self, pieces: &[Tree<'a>]) -> Option<Tree<'a>> {
        self.outwards(pieces.first()?).find(|outer| pieces.iter().all(|piece| holds(outer.text, piece.text)))
    }
}

pub(super) fn in_order<'a>(syntax: Tree<'a>) -> impl Iterator<Item = Tree<'a>> {
    let mut waiting = vec![syntax];
    std::iter::from_fn(move || {
        waiting.pop().inspect(|next| waiting.extend(next.form.children().into_iter().rev()))
    })
}

pub(super) fn notation<'a>(syntax: Tree<'a>) -> Option<&'a DiceNotation<'a>> {
    if let Construct::Dice(dice) = &syntax.form { Some(dice) } else { None }
}

pub(super) fn is_same(ours: Tree, theirs: &DiceNotation) -> bool {
    notation(ours).is_some_and(|ours| alike(ours.head, theirs.head))
}

/// Where `part` starts, if it is a slice of `text` itself and no copy.
pub(super) fn offset(text: &str, part: &str) -> Option<usize> {
    part.as_ptr().addr().checked_sub(text.as_ptr().addr()).filter(|start| start + part.len() <= text.len())
}

pub(super) fn holds(text: &str, part: &str) -> bool {
    offset(text, part).is_some()
}

/// Without the spaces, and in lower case.
pub(super) fn spelling(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|c| !c.is_whitespace()).map(|c| c.to_ascii_lowercase())
}

pub(super) fn alike(ours: &str, theirs: &str) -> bool {
    spelling(ours).eq(spelling(theirs))
}
