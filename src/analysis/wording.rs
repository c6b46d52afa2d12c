//! Seeds as reports write them.

/// A seed of more than 15 digits is written in hex, which no spreadsheet rounds.
pub(super) fn seed_text(seed: u64) -> String {
    if seed < 10u64.pow(15) { seed.to_string() } else { format!("{seed:#x}") }
}
