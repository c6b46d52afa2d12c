//! What the lints can see.

use crate::game::check::Typed;
use crate::game::definition::Definition;
use crate::game::mistake::Mistake;
use crate::game::parse::Trees;
use crate::game::resolve::Resolution;
use crate::game::term::TermId;

/// More than these would bury the report.
pub(super) const MOST_WARNINGS: usize = 10;

pub(super) struct Linter<'a> {
    pub(super) definition: &'a Definition,
    pub(super) trees: &'a Trees<'a>,
    pub(super) resolution: &'a Resolution<'a>,
    pub(super) typed: &'a Typed<'a>,
    pub(super) warnings: Vec<Mistake>,
}

impl Linter<'_> {
    pub(super) fn constant(&self, term: TermId) -> Option<i64> {
        self.typed.graph.constant(self.typed.values[term].node)
    }
}
