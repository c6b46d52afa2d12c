//! One share of a run's blocks.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use crate::Diagnostic;

/// Share K of N, written `K/N` with K from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    pub(super) index: u64,
    pub(super) count: u64,
}

impl Shard {
    pub(crate) const WHOLE: Self = Self { index: 1, count: 1 };

    /// The throws of this share in a run of `throws`. It starts on a block, and may be empty.
    pub(super) fn range(self, throws: u64, block: u64) -> Range<u64> {
        let blocks = u128::from(throws.div_ceil(block));
        let edge = |index: u64| (blocks * u128::from(index) / u128::from(self.count)) as u64 * block;
        edge(self.index - 1)..edge(self.index).min(throws)
    }
}

impl FromStr for Shard {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        let parts =
            text.split_once('/').and_then(|(index, count)| Some((index.parse().ok()?, count.parse().ok()?)));
        match parts {
            Some((index, count)) if (1..=count).contains(&index) => Ok(Self { index, count }),
            _ => Err(Diagnostic::new("error-not-a-shard").usage()),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stream::BLOCK_THROWS;

    #[test]
    fn shards_tile_the_run() {
        for throws in [1, BLOCK_THROWS, BLOCK_THROWS + 1, 7 * BLOCK_THROWS - 1, 10u64.pow(15)] {
            for count in [1, 2, 3, 7, 8, 1000] {
                let mut next = 0;
                for index in 1..=count {
                    let range = Shard { index, count }.range(throws, BLOCK_THROWS);
                    assert!(range.start == next && next <= range.end && next.is_multiple_of(BLOCK_THROWS));
                    next = range.end;
                }
                assert_eq!(next, throws);
            }
        }
    }

    #[test]
    fn what_is_no_shard_is_refused() {
        for text in ["0/4", "5/4", "1/0", "1", "1/2/3", "-1/4", "a/b", ""] {
            assert_eq!(text.parse::<Shard>().unwrap_err().code(), "not-a-shard", "{text}");
        }
    }
}
