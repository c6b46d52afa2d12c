//! Tests that cross the formats, on reports made up for the purpose.

use proptest::test_runner::{Config, RngSeed};

pub(super) fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
