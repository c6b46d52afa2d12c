//! Which names can be read where.

use std::collections::BTreeSet;

use foldhash::HashMap;

/// What a name stands for. Each number is an index among the game's things of that kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::game) enum Binding {
    Stake,
    Parameter(usize),
    Table(usize),
    State(usize),
    Dice(usize),
    Let(usize),
    /// The deck that a section draws from, as the throw begins.
    Left(usize),
    Function(usize),
    Choice(usize),
    /// One time of a choice that is repeated, from 1.
    Time(usize, usize),
    /// A function's parameters, and then the elements of the loops around it.
    Local(usize),
    Payout,
    Throws,
}

/// Names that hide those of the scopes around them.
#[derive(Default)]
pub(super) struct Scope<'a> {
    names: HashMap<&'a str, Binding>,
    outer: Option<&'a Scope<'a>>,
    locals: usize,
}

impl<'a> Scope<'a> {
    pub(super) fn inner(&self) -> Scope<'_> {
        Scope { names: HashMap::default(), outer: Some(self), locals: self.locals }
    }

    pub(super) fn bind(&mut self, name: &'a str, binding: Binding) {
        self.names.insert(name, binding);
    }

    pub(super) fn bind_local(&mut self, name: &'a str) {
        self.bind(name, Binding::Local(self.locals));
        self.locals += 1;
    }

    fn outwards(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |scope| scope.outer)
    }

    pub(super) fn find(&self, name: &str) -> Option<Binding> {
        self.outwards().find_map(|scope| scope.names.get(name).copied())
    }

    pub(super) fn find_outermost(&self, name: &str) -> Option<Binding> {
        self.outwards().last()?.names.get(name).copied()
    }

    pub(super) fn names(&self) -> BTreeSet<&str> {
        self.outwards().flat_map(|scope| scope.names.keys().copied()).collect()
    }
}
