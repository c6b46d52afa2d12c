//! Turns results into a [`Report`](crate::report::Report).

mod comparison;
mod dice;
mod odds;
mod players;
mod simulation;
mod words;

pub use odds::odds;
pub use players::players;
pub use simulation::simulation;
pub use words::*;
