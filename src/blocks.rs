//! The one driver of parallel work: it hands numbered blocks to threads, and takes their results
//! in order. So however the work stops, what was taken is that of a shorter run.

use std::ops::{ControlFlow, Range};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

/// Blocks that each thread may be ahead of the oldest unfinished one, which bounds the memory.
const LEAD: u64 = 16;
/// How many steps of a block's work can [wait for their turn](Turn::take_step).
const STEPS: usize = 2;

/// Works through `blocks` on the current thread pool, while `go_on` holds.
///
/// `worker` is called at most once on each thread, and what it returns does blocks. It gives `None` to
/// abandon one, which ends the work there. `take` gets each result in turn, and may end it too.
/// A block may share out work of its own, but `take` may not.
pub(crate) fn in_order<T: Send, Worker: FnMut(u64) -> Option<T>>(
    blocks: Range<u64>,
    go_on: impl Fn() -> bool + Sync,
    worker: impl Fn() -> Worker + Sync,
    mut take: impl FnMut(T) -> ControlFlow<()> + Send,
) {
    let count = blocks.end.saturating_sub(blocks.start);
    share((threads() as u64).min(count) as usize, LEAD, &mut take, &|_, queue| {
        let mut work = worker();
        while let Some(turn) = queue.next(&mut |turn| turn.block < count && go_on()) {
            queue.finish(&turn, work(blocks.start + turn.block));
        }
    });
}

/// As [`in_order`], for work in which every block has a result. It ends with the first error of `take`.
pub(crate) fn try_in_order<T: Send, E: Send, Worker: FnMut(u64) -> T>(
    blocks: Range<u64>,
    go_on: impl Fn() -> bool + Sync,
    worker: impl Fn() -> Worker + Sync,
    mut take: impl FnMut(T) -> Result<(), E> + Send,
) -> Result<(), E> {
    let worker = || {
        let mut work = worker();
        move |block| Some(work(block))
    };
    let mut ending = Ok(());
    in_order(blocks, go_on, worker, |result| {
        ending = take(result);
        if ending.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    ending
}

/// Runs `work` on up to `threads` threads, each of which gets its number and draws blocks from the queue.
/// The results of `lead` blocks for each thread may wait for `take`.
pub(crate) fn share<T: Send>(
    threads: usize,
    lead: u64,
    take: &mut Take<T>,
    work: &(dyn Fn(usize, &Queue<T>) + Sync),
) {
    let state = Mutex::new(State { taken: 0, end: u64::MAX, turns: [0; STEPS] });
    let ledger = Ledger { lead: lead * threads as u64, fresh: Mutex::new(0), state, changed: Condvar::new() };
    let waiting = (0..ledger.lead).map(|_| None).collect();
    let queue = Queue { ledger, results: Mutex::new((waiting, take)) };
    queue.ledger.run(threads, &|thread| work(thread, &queue));
}

type Take<'a, T> = dyn FnMut(T) -> ControlFlow<()> + Send + 'a;

/// Where threads draw their blocks, and hand in the results.
pub(crate) struct Queue<'a, T> {
    ledger: Ledger,
    /// Those that wait for earlier ones, in a ring as long as the lead, and who takes them.
    results: Mutex<(Vec<Option<T>>, &'a mut Take<'a, T>)>,
}

impl<T> Queue<'_, T> {
    /// The next block, unless `pull` says that there is none. Threads pull one at a time and in the order
    /// of the blocks, so this is where a block is read from a stream.
    pub(crate) fn next(&self, pull: &mut dyn FnMut(&Turn) -> bool) -> Option<Turn<'_>> {
        self.ledger.next(pull)
    }

    /// Hands in a block's result. Without one, the work ends before the block.
    pub(crate) fn finish(&self, turn: &Turn, result: Option<T>) {
        let Some(result) = result else { return self.ledger.end_at(turn.block) };
        let (waiting, take) = &mut *lock(&self.results);
        let slot = |block| (block % self.ledger.lead) as usize;
        waiting[slot(turn.block)] = Some(result);
        while let Some(result) = self.ledger.due().and_then(|block| waiting[slot(block)].take()) {
            self.ledger.note_taken(take(result));
        }
    }
}

/// All of a queue that does not depend on the type of its results, so that it is compiled once.
struct Ledger {
    lead: u64,
    /// The first block that no thread has drawn. It is held while one is pulled, which stops no other work.
    fresh: Mutex<u64>,
    state: Mutex<State>,
    changed: Condvar,
}

struct State {
    taken: u64,
    /// Blocks from here on are not wanted.
    end: u64,
    /// For each step, the block whose turn it is.
    turns: [u64; STEPS],
}

impl Ledger {
    fn run(&self, threads: usize, work: &(dyn Fn(usize) + Sync)) {
        let guarded = |thread| {
            let _guard = EndOnPanic(self);
            work(thread);
        };
        match threads {
            0 => {}
            1 => guarded(0),
            _ => pool::spread(threads, &guarded),
        }
    }

    fn next(&self, pull: &mut dyn FnMut(&Turn) -> bool) -> Option<Turn<'_>> {
        let mut fresh = lock(&self.fresh);
        let turn = Turn { ledger: self, block: *fresh };
        if !turn.wait(&|state| turn.block < state.taken + self.lead) {
            return None;
        } else if !pull(&turn) {
            self.end_at(turn.block);
            return None;
        }
        *fresh += 1;
        Some(turn)
    }

    /// The block whose result is to be taken next.
    fn due(&self) -> Option<u64> {
        let state = lock(&self.state);
        (state.taken < state.end).then_some(state.taken)
    }

    fn note_taken(&self, flow: ControlFlow<()>) {
        self.change(&|state| {
            state.taken += 1;
            state.end = if flow.is_break() { state.end.min(state.taken) } else { state.end };
        });
    }

    fn end_at(&self, block: u64) {
        self.change(&|state| state.end = state.end.min(block));
    }

    fn change(&self, change: &dyn Fn(&mut State)) {
        change(&mut lock(&self.state));
        self.changed.notify_all();
    }
}

/// A block's place in the order.
pub(crate) struct Turn<'a> {
    ledger: &'a Ledger,
    block: u64,
}

impl Turn<'_> {
    /// Runs `action` once every earlier block has taken `step`, unless the work ends before this block. If
    /// one block takes a step, all must, and one whose action fails is the last.
    pub(crate) fn take_step<E>(
        &self,
        step: usize,
        action: &mut dyn FnMut() -> Result<(), E>,
    ) -> Option<Result<(), E>> {
        let outcome = self.wait(&|state| state.turns[step] == self.block).then(action)?;
        if outcome.is_err() {
            self.make_last();
        }
        self.ledger.change(&|state| state.turns[step] += 1);
        Some(outcome)
    }

    /// Ends the work after this block, so that no later one waits for it.
    pub(crate) fn make_last(&self) {
        self.ledger.end_at(self.block + 1);
    }

    /// Returns whether the block is still wanted.
    fn wait(&self, is_ready: &dyn Fn(&State) -> bool) -> bool {
        let must_wait = |state: &mut State| self.block < state.end && !is_ready(state);
        let state = self.ledger.changed.wait_while(lock(&self.ledger.state), must_wait);
        self.block < state.unwrap_or_else(PoisonError::into_inner).end
    }
}

/// A thread that panics must not leave the others waiting for its block.
struct EndOnPanic<'a>(&'a Ledger);

impl Drop for EndOnPanic<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.end_at(0);
        }
    }
}

/// A panic reaches the caller through the pool, so a poisoned lock needs no second one.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) use pool::threads;

#[cfg(feature = "threads")]
mod pool {
    use std::cell::Cell;

    /// How many threads work is shared among.
    pub(crate) fn threads() -> usize {
        rayon::current_num_threads()
    }

    thread_local!(static DEPTH: Cell<u32> = const { Cell::new(0) });

    struct Busy;

    impl Drop for Busy {
        fn drop(&mut self) {
            DEPTH.set(DEPTH.get() - 1);
        }
    }

    pub(super) fn spread(threads: usize, work: &(dyn Fn(usize) + Sync)) {
        let run = &|thread| {
            DEPTH.set(DEPTH.get() + 1);
            let _busy = Busy;
            work(thread);
        };
        rayon::scope(|scope| {
            for thread in 1..threads {
                // Rayon lends out a thread that waits in the middle of a block. It must leave this share to
                // the others, or it could come to wait for its own block.
                scope.spawn(move |_| {
                    if DEPTH.get() == 0 {
                        run(thread);
                    }
                });
            }
            run(0);
        });
    }
}

#[cfg(not(feature = "threads"))]
mod pool {
    pub(crate) fn threads() -> usize {
        1
    }

    pub(super) fn spread(_: usize, work: &(dyn Fn(usize) + Sync)) {
        work(0);
    }
}

/// Runs `work` with a pool of so many threads, of which its own is one.
#[cfg(test)]
pub(crate) fn with_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    #[cfg(feature = "threads")]
    return rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work);
    #[cfg(not(feature = "threads"))]
    return (threads, work()).1;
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
        with_threads(5, || in_order(3..500, || true, || work, take));
        taken
    }

    #[test]
    fn results_come_in_order_and_without_gaps_however_the_work_ends() {
        assert_eq!(taken(999, 999), Vec::from_iter(3..500));
        assert_eq!(taken(102, 999), Vec::from_iter(3..102));
        assert_eq!(taken(999, 199), Vec::from_iter(3..200));
    }

    #[test]
    fn a_block_may_share_out_work_of_its_own() {
        fn sum(blocks: u64, work: &(dyn Fn(u64) -> u64 + Sync)) -> u64 {
            let mut sum = 0;
            let add = |part| {
                sum += part;
                ControlFlow::Continue(())
            };
            in_order(0..blocks, || true, || |block| Some(work(block)), add);
            sum
        }
        for _ in 0..20 {
            assert_eq!(
                with_threads(4, || sum(200, &|outer| sum(100, &|inner| outer * inner))),
                19_900 * 4950
            );
        }
    }
}
