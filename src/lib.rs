//! Monte Carlo dice and Scrabble statistics, set beside the exact values.

pub mod analysis;
pub mod exact;
pub mod game;
mod kernel;
mod progress;
pub mod report;
pub mod simulate;
mod stats;
mod stream;
pub mod words;

pub use progress::Progress;
