//! What the compiler tells the dealer about each pool.

use super::column::{Bounds, Width};
use crate::model::{Relation, Rethrow};
use crate::stream::second::DrawLayout;

/// How to throw one pool. `C` names a column: first as a wire, then as a slot.
#[derive(Debug)]
pub(super) struct PoolPlan<C> {
    pub(super) count: C,
    /// The most dice before any explode.
    pub(super) most: usize,
    /// What a die gives before it is rethrown: for notation its face, and otherwise its choice.
    pub(super) faces: Bounds,
    pub(super) width: Width,
    pub(super) draws: Vec<DrawPlan<C>>,
    pub(super) rethrows: Vec<(Rethrow, Relation, i64)>,
}

/// The columns are as wide as the draw.
#[derive(Debug)]
pub(super) struct DrawPlan<C> {
    pub(super) draw: DrawLayout,
    pub(super) outcomes: C,
    /// At least the mapping's threshold. `None` if no draw is skipped.
    pub(super) threshold: Option<C>,
    pub(super) choices: Vec<C>,
}

impl<C: Copy> PoolPlan<C> {
    pub(super) fn explodes(&self) -> bool {
        self.rethrows.iter().any(|(how, ..)| *how == Rethrow::Explode)
    }

    pub(super) fn map<D>(&self, mut rename: impl FnMut(C) -> D) -> PoolPlan<D> {
        let draws = self.draws.iter().map(|plan| DrawPlan {
            draw: plan.draw.clone(),
            outcomes: rename(plan.outcomes),
            threshold: plan.threshold.map(&mut rename),
            choices: plan.choices.iter().copied().map(&mut rename).collect(),
        });
        let (draws, rethrows) = (draws.collect(), self.rethrows.clone());
        let (most, faces, width) = (self.most, self.faces, self.width);
        PoolPlan { count: rename(self.count), most, faces, width, draws, rethrows }
    }
}
