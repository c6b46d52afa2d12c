//! Where something goes wrong while a game is played.

use super::node::Id;
use super::problem::Problem;

/// A problem, and the node that met it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Fault {
    pub(crate) problem: Problem,
    pub(crate) node: Id,
}

impl Problem {
    pub(crate) fn at(self, node: Id) -> Fault {
        Fault { problem: self, node }
    }
}
