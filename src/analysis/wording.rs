//! Counts and seeds as reports write them.

use crate::report::grouped;

/// "1 throw", "1,000 throws"
pub(super) fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(&count.to_string()), if count == 1 { "" } else { "s" })
}

/// A seed of more than 15 digits is written in hex, which no spreadsheet rounds.
pub(super) fn seed_text(seed: u64) -> String {
    if seed < 10u64.pow(15) { seed.to_string() } else { format!("{seed:#x}") }
}
