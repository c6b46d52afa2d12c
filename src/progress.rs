//! Watching and cancelling long work.

use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use crate::Diagnostic;

type Observer = dyn Fn(u64) -> ControlFlow<()> + Send + Sync;

/// A handle on long work: how far it is, and a way to stop it. Clones share their state.
#[derive(Clone, Default)]
pub struct Progress {
    done: Arc<AtomicU64>,
    cancelled: Arc<AtomicBool>,
    observer: Option<Arc<Observer>>,
}

impl Progress {
    /// A handle with nothing done yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// A handle that counts as cancelled once `flag` is set, for use with a signal handler.
    pub fn cancelled_by(flag: Arc<AtomicBool>) -> Self {
        Self { cancelled: flag, ..Self::default() }
    }

    /// A handle that needs no second thread. The work itself tells `observer` how much is
    /// [done](Self::done), and stops if it breaks. That happens very often, so it should be quick.
    pub fn observed(observer: impl Fn(u64) -> ControlFlow<()> + Send + Sync + 'static) -> Self {
        Self { observer: Some(Arc::new(observer)), ..Self::default() }
    }

    /// Units of work finished so far: throws, racks or bytes of input.
    pub fn done(&self) -> u64 {
        self.done.load(Ordering::Relaxed)
    }

    /// Asks the work to stop soon.
    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    /// Whether the work was asked to stop.
    pub fn is_cancelled(&self) -> bool {
        self.observe();
        self.cancelled.load(Ordering::Relaxed)
    }

    /// Fails if the work was asked to stop.
    pub(crate) fn check(&self) -> Result<(), Diagnostic> {
        if self.is_cancelled() { Err(Diagnostic::cancelled()) } else { Ok(()) }
    }

    fn observe(&self) {
        if self.observer.as_ref().is_some_and(|observer| observer(self.done()).is_break()) {
            self.cancel();
        }
    }

    /// A handle that is cancelled with this one, and counts by itself.
    pub(crate) fn apart(&self) -> Self {
        let whole = self.clone();
        Self::observed(
            move |_| if whole.is_cancelled() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) },
        )
    }

    pub(crate) fn advance(&self, units: u64) {
        self.done.fetch_add(units, Ordering::Relaxed);
        self.observe();
    }
}

impl fmt::Debug for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Progress").field("done", &self.done).field("cancelled", &self.cancelled).finish()
    }
}
