//! The one driver of parallel work: it hands numbered blocks to threads, and takes their results
//! in order. So however the work stops, what was taken is that of a shorter run.

use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};
use std::sync::{Condvar, Mutex, PoisonError};

use rayon::prelude::*;

/// Blocks that each thread may be ahead of the oldest unfinished one, which bounds the memory.
const LEAD: u64 = 16;

struct Queue<T, Take> {
    /// The blocks that no thread has begun.
    fresh: Range<u64>,
    next_to_take: u64,
    /// Results from here on are not wanted.
    end: u64,
    waiting: BTreeMap<u64, T>,
    take: Take,
}

/// Works through `blocks` on the current thread pool, while `go_on` holds.
///
/// `worker` is called once on each thread, and what it returns does blocks. It gives `None` to
/// abandon one, which ends the work there. `take` gets each result in turn, and may end it too.
/// Neither may use the pool, whose threads can be waiting for them.
pub(crate) fn in_order<T: Send, Worker: FnMut(u64) -> Option<T>>(
    blocks: Range<u64>,
    go_on: impl Fn() -> bool + Sync,
    worker: impl Fn() -> Worker + Sync,
    take: impl FnMut(T) -> ControlFlow<()> + Send,
) {
    let threads = (rayon::current_num_threads() as u64).min(blocks.end.saturating_sub(blocks.start));
    let (next_to_take, end) = (blocks.start, blocks.end);
    let queue = Mutex::new(Queue { fresh: blocks, next_to_take, end, waiting: BTreeMap::new(), take });
    let has_room = Condvar::new();
    let lock = || queue.lock().unwrap_or_else(PoisonError::into_inner);
    // A thread that panics must not leave the others waiting for its block.
    let give_up = || {
        lock().end = 0;
        has_room.notify_all();
    };
    on_threads(threads as usize, &|| {
        let _guard = OnPanic(give_up);
        let mut work = worker();
        let mut queue = lock();
        loop {
            let is_far_ahead = |queue: &mut Queue<_, _>| {
                (queue.next_to_take + LEAD * threads..queue.end).contains(&queue.fresh.start)
            };
            queue = has_room.wait_while(queue, is_far_ahead).unwrap_or_else(PoisonError::into_inner);
            if queue.fresh.start >= queue.end || !go_on() {
                return;
            }
            let block = queue.fresh.start;
            queue.fresh.start += 1;
            drop(queue);
            let result = work(block);
            queue = lock();
            queue.finish(block, result);
            has_room.notify_all();
        }
    });
}

/// Not generic, so that rayon's machinery is compiled once for all kinds of block.
fn on_threads(threads: usize, work: &(dyn Fn() + Sync)) {
    (0..threads).into_par_iter().with_max_len(1).for_each(|_| work());
}

impl<T, Take: FnMut(T) -> ControlFlow<()>> Queue<T, Take> {
    fn finish(&mut self, block: u64, result: Option<T>) {
        match result {
            Some(result) => drop(self.waiting.insert(block, result)),
            None => self.end = self.end.min(block),
        }
        while self.next_to_take < self.end
            && let Some(result) = self.waiting.remove(&self.next_to_take)
        {
            self.next_to_take += 1;
            if (self.take)(result).is_break() {
                self.end = self.next_to_take;
            }
        }
    }
}

struct OnPanic<F: Fn()>(F);

impl<F: Fn()> Drop for OnPanic<F> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn taken(abandoned: u64, last: u64) -> Vec<u64> {
        let mut taken = Vec::new();
        let work = |block: u64| {
            // Some blocks are slow, so that others overtake them.
            std::thread::sleep(std::time::Duration::from_micros(if block % 97 == 5 { 3000 } else { 0 }));
            (block != abandoned).then_some(block)
        };
        let take = |block| {
            taken.push(block);
            if block == last { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(5).build().unwrap();
        pool.install(|| in_order(3..500, || true, || work, take));
        taken
    }

    #[test]
    fn results_come_in_order_and_without_gaps_however_the_work_ends() {
        assert_eq!(taken(999, 999), Vec::from_iter(3..500));
        assert_eq!(taken(102, 999), Vec::from_iter(3..102));
        assert_eq!(taken(999, 199), Vec::from_iter(3..200));
    }
}
