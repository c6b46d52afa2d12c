//! A run of throws, which can stop between any two blocks and go on later.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use super::sums::{self, Sums};
use super::{Kernel, MAX_THROWS, SetupError, Shard, on_every_thread};
use crate::Progress;
use crate::game::Game;
use crate::kernel::Counter;
use crate::stream::BLOCK_THROWS;

/// A run of throws, and the counts of those thrown so far.
#[derive(Clone, Debug)]
pub struct Simulation {
    pub(crate) game: Game,
    pub(crate) seed: u64,
    /// In the whole run, of which this may be a shard.
    pub(crate) throws: u64,
    pub(crate) shard: Shard,
    kernel: Kernel,
    pub(super) marks: Vec<u64>,
    /// Always of whole blocks from the start of the shard, without gaps.
    pub(super) sums: Sums,
}

impl Simulation {
    /// A run of `throws` throws that has not started yet.
    pub fn new(game: &Game, throws: u64, seed: u64) -> Result<Self, SetupError> {
        Self::new_shard(game, throws, seed, Shard::WHOLE)
    }

    /// One share of such a run. [`merge`](super::merge) joins the shares' checkpoints.
    pub fn new_shard(game: &Game, throws: u64, seed: u64, shard: Shard) -> Result<Self, SetupError> {
        if !(1..=MAX_THROWS).contains(&throws) {
            return Err(SetupError::Throws);
        }
        let marks = sums::marks(throws);
        let sums = Sums::new(game.payouts().len(), marks.len());
        Ok(Self { game: game.clone(), seed, throws, shard, kernel: Kernel::fastest(), marks, sums })
    }

    /// Uses `kernel` in place of the fastest. The counts are the same.
    pub fn with_kernel(self, kernel: Kernel) -> Result<Self, SetupError> {
        if kernel.is_supported() { Ok(Self { kernel, ..self }) } else { Err(SetupError::Kernel(kernel)) }
    }

    /// Throws until none remain or `progress` is cancelled. After cancelling, the counts equal
    /// those of a shorter run, and another call goes on from there.
    pub fn run(&mut self, progress: &Progress) {
        self.run_while(progress, || true);
    }

    /// The throws made so far.
    pub fn done(&self) -> u64 {
        self.sums.throws()
    }

    /// The throws still to make.
    pub fn remaining(&self) -> u64 {
        let pending = self.pending();
        pending.end - pending.start
    }

    /// Each possible payout, ascending, with how often it came up.
    pub fn counts(&self) -> Vec<(i64, u64)> {
        self.game.payouts().iter().copied().zip(self.sums.counts.iter().copied()).collect()
    }

    /// Throws so far and what they paid, at each mark passed. A shard alone cannot know this.
    pub(crate) fn running_totals(&self) -> impl Iterator<Item = (u64, i128)> {
        let known = if self.shard == Shard::WHOLE { self.done() } else { 0 };
        let totals = self.marks.iter().copied().zip(self.sums.paid_by_mark.iter().copied());
        totals.take_while(move |&(mark, _)| mark < known)
    }

    /// The throws of the stream that are still to make.
    pub(super) fn pending(&self) -> Range<u64> {
        let share = self.shard.range(self.throws);
        share.start + self.done()..share.end
    }

    pub(super) fn run_one_block(&mut self) {
        let allowed = AtomicBool::new(true);
        self.run_while(&Progress::new(), || allowed.swap(false, Ordering::Relaxed));
    }

    /// `go_on` is asked before each block.
    pub(super) fn run_while(&mut self, progress: &Progress, go_on: impl Fn() -> bool + Sync) {
        let pending = self.pending();
        if pending.is_empty() {
            return;
        }
        let counter =
            Counter::new(self.kernel, &self.game.table).expect("the kernel was checked when it was chosen");
        // Blocks are handed out in order, and a thread finishes the one it took. So however the
        // run stops, the finished blocks have no gaps.
        let next_block = AtomicU64::new(pending.start / BLOCK_THROWS);
        let parts = on_every_thread(|| {
            let mut sums = Sums::new(self.sums.counts.len(), self.marks.len());
            while !progress.is_cancelled() && go_on() {
                let block = next_block.fetch_add(1, Ordering::Relaxed);
                let throws = sums::block_range(block, pending.end);
                if throws.is_empty() {
                    break;
                }
                let count = |first| counter.count(self.seed, block, first);
                sums.add_block(throws.clone(), self.game.payouts(), &self.marks, count);
                progress.advance(throws.end - throws.start);
            }
            sums
        });
        parts.iter().for_each(|part| self.sums.add(part));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stream;

    fn icosahedra(throws: u64) -> Simulation {
        Simulation::new(&Game::built_in("icosahedra").unwrap(), throws, 42).unwrap()
    }

    #[test]
    fn counts_and_running_totals_are_those_of_the_stream_on_any_threads() {
        let throws = 5 * BLOCK_THROWS + 77;
        let mut expected = icosahedra(throws);
        let mut paid = 0;
        for (thrown, outcome) in (1..=throws).zip(stream::outcomes(42, 400, 0)) {
            expected.sums.counts[usize::from(expected.game.table.classes[outcome as usize])] += 1;
            paid += i128::from(expected.game.table.payout(outcome));
            if let Ok(mark) = expected.marks.binary_search(&thrown) {
                expected.sums.paid_by_mark[mark] = paid;
            }
        }
        for threads in [1, 2, 7] {
            let mut simulation = icosahedra(throws);
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| simulation.run(&Progress::new()));
            assert_eq!(simulation.sums, expected.sums);
        }
    }

    #[test]
    fn a_stopped_run_equals_a_shorter_one_and_can_go_on() {
        let (mut stopped, progress) = (icosahedra(1_000_000_000), Progress::new());
        stopped.run_while(&progress, || progress.done() < 3 * BLOCK_THROWS);
        assert!(stopped.remaining() > 0 && stopped.done() == progress.done());
        let mut shorter = icosahedra(stopped.done());
        shorter.run(&Progress::new());
        assert_eq!(stopped.counts(), shorter.counts());
        assert!(stopped.running_totals().eq(shorter.running_totals()));

        stopped.run(&progress);
        assert_eq!(stopped.sums.counts, [239994160, 360001606, 230011362, 119990587, 50002285]);
    }

    #[test]
    fn the_limits_are_kept() {
        let game = Game::built_in("icosahedra").unwrap();
        assert!(Simulation::new(&game, MAX_THROWS, 0).is_ok());
        for throws in [0, MAX_THROWS + 1] {
            assert_eq!(Simulation::new(&game, throws, 0).unwrap_err(), SetupError::Throws);
        }
    }
}
