//! Monte Carlo dice and Scrabble statistics, set beside the exact values.

pub mod analysis;
mod progress;
pub mod report;
mod stats;
pub mod words;

pub use progress::Progress;
