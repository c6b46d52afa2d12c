//! What the lints can see.

use crate::game::check::{TermId, Typed};
use crate::game::definition::Definition;
use crate::game::lower::Lowered;
use crate::game::mistake::Mistake;
use crate::game::parse::Trees;
use crate::game::resolve::Resolution;

/// More than these would bury the report.
pub(super) const MOST_WARNINGS: usize = 10;

pub(super) struct Linter<'a> {
    pub(super) definition: &'a Definition,
    pub(super) trees: &'a Trees<'a>,
    pub(super) resolution: &'a Resolution<'a>,
    pub(super) typed: &'a Typed<'a>,
    pub(super) lowered: &'a Lowered,
    pub(super) warnings: Vec<Mistake>,
}

impl Linter<'_> {
    pub(super) fn constant(&self, term: TermId) -> Option<i64> {
        self.lowered.graph.constant(self.lowered.nodes[term])
    }
}
