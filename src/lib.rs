//! Monte Carlo dice and Scrabble statistics, set beside the exact values.
//!
//! ```
//! use icosasim::{Progress, analysis, exact, game::GameFile, simulate::Simulation};
//!
//! let model = GameFile::open("20d20kh5")?.model()?;
//! let solution = exact::solve(&model, 1, &Progress::new())?;
//! assert_eq!(solution.mean().map(f64::round), Some(88.0));
//!
//! let mut simulation = Simulation::of(&model, 1_000_000, 42)?;
//! simulation.run(&Progress::new())?;
//! analysis::simulation_beside(&simulation, Some(&solution)).write_text(std::io::stdout())?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`run`] answers a [`Request`] as the command line would, and the [`guide`] shows how. These are its parts:
//!
//! | module | for |
//! | --- | --- |
//! | [`game`] | loading a game from a file, a name or dice notation |
//! | [`exact`] | its exact odds |
//! | [`simulate`] | throwing it, with players, checkpoints and shards |
//! | [`check`] | testing recorded throws against it |
//! | [`words`] | scoring word lists, and the odds of racks |
//! | [`analysis`] | making a report of any of these |
//! | [`report`] | reading its tables, or writing it as text, CSV, JSON, a workbook or a page |
//! | [`save`] | putting those in files, with care for what is there |
//!
//! But for [`cli`], the library returns values, and never prints or exits. A seed gives the same results in
//! every release, on any machine and any number of threads.

pub mod analysis;
mod best;
mod blocks;
pub mod check;
#[cfg(feature = "cli")]
pub mod cli;
mod columns;
mod commands;
mod diagnostic;
#[cfg(feature = "files")]
mod disk;
pub mod exact;
pub mod game;
mod request;
#[doc = include_str!("../docs/library.md")]
pub mod guide {}
mod input;
mod kernel;
mod message;
mod model;
mod number;
mod progress;
pub mod report;
#[cfg(all(feature = "files", feature = "workbooks"))]
pub mod save;
pub mod simulate;
mod sorting;
mod stats;
mod stream;
pub mod words;

#[cfg(feature = "files")]
pub use commands::LocalHost;
pub use commands::{Host, Memory, Outline, Phase, Remark, SharedRun, Unit, payouts, run};
pub use diagnostic::{Diagnostic, DiagnosticKind, Offer, Span};
pub use progress::Progress;
pub use request::{Arity, Command, Field, Request};
