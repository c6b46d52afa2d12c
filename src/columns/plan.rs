//! What the compiler tells the dealer.

use super::circuit::Wire;
use super::column::{Bounds, Width};
use super::program::Program;
use super::store::Store;
use crate::model::{Dice, Relation, Rethrow};
use crate::stream::Mapping;
use crate::stream::second::DrawLayout;

/// One job of the dealer, which fills a shelf of dice. A pool has one that draws its dice, and one
/// more wherever the circuit must work on them before some are thrown again.
#[derive(Debug)]
pub(super) struct Job {
    pub(super) pool: usize,
    /// In 16 bits.
    pub(super) count: Wire,
    /// The most dice before any explode.
    pub(super) most: usize,
    pub(super) is_count_fixed: bool,
    /// Of what a die gives before it is rethrown: for plain notation its face, and otherwise its choice.
    pub(super) faces: Bounds,
    pub(super) width: Width,
    pub(super) source: Source,
    pub(super) rethrows: Option<Rethrows>,
}

#[derive(Debug)]
pub(super) enum Source {
    /// Every lane parts its dice into draws alike, as far as it has any.
    Alike(Vec<DrawPlan>),
    /// Each lane parts them in its own way, or some need draws of 64 bits.
    Unlike {
        /// Those of the first die, in 64 bits.
        choices: Wire,
        is_deck: bool,
        /// The most slots that a lane takes.
        slots: usize,
    },
    /// A chance that varies: its numerator and denominator, in 16 or 64 bits. The dice are its faces.
    Chance([Wire; 2]),
    /// The circuit has made them of the last job's dice.
    Copied(Vec<Wire>),
}

/// The columns are as wide as the draw.
#[derive(Debug)]
pub(super) struct DrawPlan {
    pub(super) draw: DrawLayout,
    pub(super) choices: Vec<Wire>,
    /// The product of all the choices, and a limit. A draw can only be skipped if the low half of it times that
    /// product is below the limit, however few of the dice its lane has. `None` if no draw is skipped.
    pub(super) suspects: Option<[Wire; 2]>,
    /// By how many of the dice a lane has. Empty if their choices vary.
    pub(super) mappings: Vec<Mapping>,
}

#[derive(Debug)]
pub(super) struct Rethrows {
    pub(super) die: Die,
    /// Whether the die is the same in every lane, with a ticket for each face from the lowest up.
    pub(super) is_plain: bool,
    pub(super) steps: Vec<(Rethrow, Target)>,
    /// The job's share of the dice that a pool may throw again.
    pub(super) most: u32,
}

/// The faces that are thrown again.
#[derive(Debug)]
pub(super) enum Target {
    Between(Bounds),
    /// With a column of 64 bits.
    Compared(Relation, Wire),
    Among(Vec<i64>),
}

/// One die of a pool.
#[derive(Clone, Debug)]
pub(super) struct Die {
    /// It has the faces, and their weights unless those vary.
    pub(super) dice: Dice,
    pub(super) tickets: Wire,
    /// The running sums of all the weights but the last, and the weight of a ticket.
    pub(super) varying: Option<(Vec<Wire>, Wire)>,
}

/// The columns of the wires that a job names.
#[derive(Clone, Copy)]
pub(super) struct Columns<'a>(pub(super) &'a Program, pub(super) &'a Store);

impl Columns<'_> {
    #[inline]
    pub(super) fn get(self, wire: Wire, lane: usize) -> i64 {
        self.1.get(self.0[wire], lane)
    }
}
