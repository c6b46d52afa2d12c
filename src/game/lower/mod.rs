//! From each term to the nodes and pools of a graph, in which constants are worked out.

mod builder;
mod fractions;
mod groups;
mod lowering;
mod payouts;
mod pools;

mod states;
mod tables;
mod terms;

pub(super) use lowering::Lowering;
pub(super) use payouts::Payout;
pub(super) use states::{StateReach, Variable};
