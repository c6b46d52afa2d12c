//! Turns results into a [`Report`](crate::report::Report).

mod comparison;
mod words;

pub use words::*;
