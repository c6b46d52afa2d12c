//! Turns results into a [`Report`](crate::report::Report). Each command has its functions here.
//!
//! ```
//! use icosasim::{Progress, analysis, game::Game, simulate::Simulation};
//!
//! let mut simulation = Simulation::new(&Game::built_in("icosahedra")?, 1000, 42)?;
//! simulation.run(&Progress::new());
//! let report = analysis::simulation(&simulation);
//! let mean = report.table("summary").and_then(|summary| summary.cell("mean", "exact")?.to_f64());
//! assert_eq!(mean, Some(8.4));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod beside;
mod check;
mod compare;
mod description;
mod dice;
mod histogram;
mod inputs;
mod odds;
mod players;
mod samples;
mod search;
mod simulation;
mod solution;
mod words;

pub use check::check;
pub use compare::{CompareError, Comparison, Statistic, Sweep, compare};
#[doc(hidden)]
pub use dice::{about, plays, unit};
pub use odds::{odds, solved};
pub use players::{players, players_beside};
pub use samples::samples;
pub use search::{Search, SearchError, Target};
pub use simulation::{simulation, simulation_beside};
pub use words::{racks, score};
