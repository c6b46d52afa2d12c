//! Spreads the chunks of a list over the threads, with a result that does not depend on them.
//!
//! Each worker reads its own next chunk, so the bytes are still in its cache when it works on them, and
//! memory holds one chunk a thread. Steps that depend on order wait for their turn.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use rayon::prelude::*;

use super::TileSet;
use super::error::{Cause, Error};
use super::list::{Account, Lines, Origin, Reader, Reading, WordList};
use crate::Progress;
use crate::input::{Chunk, Fault};

/// Of all the words of a list, so that no total can overflow.
const MAX_WEIGHT: u64 = 10_u64.pow(13);

/// One thread's share of the work.
pub(super) trait Worker: Send {
    /// Works on `lines`, and accounts for each of them.
    fn work(&mut self, lines: Lines, turn: &Turn, account: &mut Account) -> Result<(), Error>;
}

/// One worker for each thread.
pub(super) fn workers<W>(make: impl FnMut() -> W) -> Vec<W> {
    std::iter::repeat_with(make).take(rayon::current_num_threads()).collect()
}

/// Gives every line of `list` to one of `workers`. Of several errors, the first in the list is returned.
pub(super) fn scan(
    list: WordList,
    tiles: &TileSet,
    workers: &mut [impl Worker],
    progress: &Progress,
) -> Result<Reading, Error> {
    let name = list.0.name.clone();
    let opened =
        Reader::open(list, tiles.country(), progress).map_err(|fault| Cause::List(name, fault).into());
    let reading = opened.and_then(|(reader, origin)| share(reader, origin, workers));
    // Ctrl-C also ends the program that feeds a pipe, which must not pass for the end of the list.
    if progress.is_cancelled() { Err(Cause::Cancelled.into()) } else { reading }
}

fn share(reader: Reader, origin: Origin, workers: &mut [impl Worker]) -> Result<Reading, Error> {
    let queue = Mutex::new(Queue { reader, taken: 0, ended: false });
    let order = Order::default();
    let accounts: Vec<Account> =
        workers.par_iter_mut().with_max_len(1).map(|worker| run(worker, &queue, &origin, &order)).collect();
    if let Some((_, error)) = lock(&order.state).failure.take() {
        return Err(error);
    }
    let (reader, name) =
        (queue.into_inner().unwrap_or_else(PoisonError::into_inner).reader, origin.name.clone());
    reader.close(origin, &accounts).map_err(|fault| Cause::List(name, fault).into())
}

fn run(worker: &mut impl Worker, queue: &Mutex<Queue>, origin: &Origin, order: &Order) -> Account {
    let (mut chunk, mut entries, mut account) = (Chunk::default(), Default::default(), Account::default());
    while lock(&order.state).failure.is_none() {
        let Some((index, read)) = lock(queue).take(origin, &mut chunk) else { break };
        let turn = Turn { order, index };
        let lines = read.and_then(|()| origin.lines(&chunk, &mut entries, &mut account));
        let lines = lines.map_err(|fault| Cause::List(origin.name.clone(), fault).into());
        if let Err(error) = lines
            .and_then(|lines| order.weigh(lines))
            .and_then(|lines| worker.work(lines, &turn, &mut account))
        {
            turn.fail(error);
        }
    }
    account
}

/// A panic reaches the caller through rayon, so a poisoned lock needs no second one.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

struct Queue {
    reader: Reader,
    taken: u64,
    ended: bool,
}

impl Queue {
    /// Fills `chunk`, and returns its number and whether it could be read.
    fn take(&mut self, origin: &Origin, chunk: &mut Chunk) -> Option<(u64, Result<(), Fault>)> {
        if self.ended {
            return None;
        }
        let read = self.reader.next(origin, chunk);
        self.ended = !matches!(read, Ok(true));
        self.taken += 1;
        read.map(|is_filled| is_filled.then_some(())).transpose().map(|read| (self.taken - 1, read))
    }
}

/// A step that chunks take in the order of the list. If one chunk takes it, all must.
#[derive(Clone, Copy)]
pub(super) enum Step {
    DropRepeats,
    WriteRows,
}

#[derive(Default)]
struct Order {
    state: Mutex<OrderState>,
    changed: Condvar,
}

impl Order {
    fn weigh<'a>(&self, lines: Lines<'a>) -> Result<Lines<'a>, Error> {
        let total = &mut lock(&self.state).weight;
        *total = lines.weights.iter().fold(*total, |total, &weight| total.saturating_add(weight));
        if *total > MAX_WEIGHT { Err(Cause::Heavy.into()) } else { Ok(lines) }
    }
}

#[derive(Default)]
struct OrderState {
    /// For each step, the chunk whose turn it is.
    next: [u64; 2],
    /// The earliest chunk that failed so far.
    failure: Option<(u64, Error)>,
    /// Of the chunks so far.
    weight: u64,
}

/// A chunk's place in the list.
pub(super) struct Turn<'a> {
    order: &'a Order,
    index: u64,
}

impl Turn<'_> {
    /// Runs `action` once every earlier chunk has taken `step`. Fails if one of them failed.
    pub(super) fn in_order(
        &self,
        step: Step,
        action: impl FnOnce() -> Result<(), Error>,
    ) -> Result<(), Error> {
        let is_moot =
            |state: &OrderState| state.failure.as_ref().is_some_and(|&(index, _)| index < self.index);
        let must_wait = |state: &mut OrderState| state.next[step as usize] < self.index && !is_moot(state);
        let state = self.order.changed.wait_while(lock(&self.order.state), must_wait);
        if is_moot(&state.unwrap_or_else(PoisonError::into_inner)) {
            return Err(Cause::Cancelled.into());
        }
        action()?;
        lock(&self.order.state).next[step as usize] += 1;
        self.order.changed.notify_all();
        Ok(())
    }

    fn fail(&self, error: Error) {
        let failure = &mut lock(&self.order.state).failure;
        if failure.as_ref().is_none_or(|&(index, _)| self.index < index) {
            *failure = Some((self.index, error));
        }
        self.order.changed.notify_all();
    }
}

impl Drop for Turn<'_> {
    /// A caller's reader or writer may panic, and the other workers must not then wait for ever.
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.fail(Cause::Cancelled.into());
        }
    }
}
