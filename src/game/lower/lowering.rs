//! What is known so far of a game's graph.

use foldhash::{HashMap, HashSet};

use super::builder::GraphBuilder;
use crate::game::definition::Definition;
use crate::game::term::{Rank, TermId, Value};
use crate::model::{Id, Pool, Reach, Surveyor};

pub(in crate::game) struct Lowering<'a> {
    pub(super) definition: &'a Definition,
    pub(in crate::game) builder: GraphBuilder,
    /// Of each term so far.
    pub(in crate::game) values: Vec<Value>,
    /// Whether a denominator or a bound had to be guessed, and the numbers whose room was.
    pub(in crate::game) has_guessed: bool,
    pub(super) guesses: HashSet<Id>,
    pub(super) surveyor: Surveyor,
    /// For each pool after the sections: its rank, and whether it may go if nothing reads it.
    pub(super) rolled: Vec<(Rank, bool)>,
    /// The groups that are so many copies of one value: the value and how many.
    pub(super) copies: HashMap<Id, (Id, Id)>,
    /// The graph's tables for a level of a lookup: of one row, or of the ranks of its keys and all its rows.
    pub(super) rows: HashMap<(usize, usize, Option<i64>), (usize, usize)>,
}

impl<'a> Lowering<'a> {
    pub(in crate::game) fn new(definition: &'a Definition) -> Self {
        let mut builder = GraphBuilder::default();
        builder.graph.lookups =
            definition.lookups.iter().map(|lookup| lookup.levels[0].rows[0].clone()).collect();
        // Sections are declared in the order in which they read each other.
        builder.graph.pools = vec![Pool::plain(String::new(), 0, 0, 0); definition.dice.len()];
        let (values, surveyor, rolled, copies, rows) = Default::default();
        Self {
            definition,
            builder,
            values,
            has_guessed: false,
            guesses: HashSet::default(),
            surveyor,
            rolled,
            copies,
            rows,
        }
    }

    pub(in crate::game) fn whole(&mut self, node: Id) -> Value {
        Value { node, below: self.builder.constant(1) }
    }

    pub(super) fn each(&self, terms: &[TermId]) -> Vec<Value> {
        terms.iter().map(|&term| self.values[term]).collect()
    }

    /// What a number, or a member of a group, can be.
    pub(in crate::game) fn reach(&mut self, id: Id) -> Reach {
        self.surveyor.of(&self.builder.graph, id).0
    }

    /// How many members a group can have.
    pub(in crate::game) fn sizes(&mut self, group: Id) -> Reach {
        self.surveyor.of(&self.builder.graph, group).1
    }

    /// Whether `roots` rest on a guess, so that it may pay to learn how far the states go.
    pub(in crate::game) fn rests_on_guess(&self, roots: Vec<Id>) -> bool {
        let graph = &self.builder.graph;
        let needed = || graph.needed_by(roots.into_iter().chain(graph.pools.iter().flat_map(Pool::operands)));
        self.has_guessed || (!self.guesses.is_empty() && needed().iter().any(|id| self.guesses.contains(id)))
    }

    /// Takes it from now on that the state variables stay within these. Any others may be anything.
    pub(in crate::game) fn assume(&mut self, states: Vec<Reach>) {
        self.surveyor.assume(states);
    }
}
