//! Best play. It is a pass and not another evaluator: it gives a [`Policy`], under which a game with choices is an
//! ordinary game, for `stream` to play and for `exact` to solve.
//!
//! | step | files |
//! | --- | --- |
//! | which state and which dice matter, and for how long | `plan` |
//! | one throw, as layers of chance and choice that states share | `hands`, `throws`, `builder`, `tree`, `layer`, `turn` |
//! | the same in fewer sums, for rerolls of dice and of cards | `shortcut`, `draw` |
//! | every state that can be reached | `space` |
//! | what each is worth | `values`, `cycles`, `equations`, `policy` |
//! | what follows from that | `guide`, `habits`, `decisions`, `playbook`, `course` |

mod budget;
mod builder;
mod course;
mod cycles;
mod decisions;
mod draw;
mod equations;
mod guide;
mod habits;
mod hands;
mod layer;
mod numbered;
mod plan;
mod playbook;
mod policy;
mod shares;
mod shortcut;
mod space;
#[cfg(test)]
mod tests;
mod throws;
mod tree;
mod turn;
mod values;

pub(crate) use budget::Unsolved;
pub(crate) use course::{Next, StateThrow};
pub(crate) use decisions::{Decision, loss};
pub(crate) use guide::{Guide, WeighedOption, prepare};
pub(crate) use playbook::{Play, Playbook};
pub(crate) use policy::{Policy, is_asked};
