//! Ctrl-C and SIGTERM.
//!
//! Work that [heeds](heeding) a `Progress` stops by itself, and may then take the time to save what
//! it has. Whatever else the program is doing, a watchdog ends it after a short grace, and clears
//! away its temporary files. A second signal ends it at once.

use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};
use std::{fs, io, process, thread};

use icosasim::Diagnostic;
use icosasim::Progress;

/// What a shell sees after either signal.
pub(crate) const EXIT_CODE: u8 = 130;

const TICK: Duration = Duration::from_millis(20);
/// How long in all the program may go on without heeding a signal.
const GRACE: Duration = Duration::from_millis(600);
/// Signals closer together than this are one. `timeout` sends its signal twice.
const ECHO: Duration = Duration::from_millis(100);

static ASKED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
#[cfg(unix)]
static BY_KEYBOARD: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
/// Set during work that heeds signals, and for good once such work has been stopped by one.
static HEEDED: AtomicBool = AtomicBool::new(false);
/// How many threads are within [`unheeding`].
static UNHEEDING: AtomicUsize = AtomicUsize::new(0);
static LITTER: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
static UNBROKEN: Mutex<()> = Mutex::new(());

/// Takes over the signals, if that is not done yet.
pub(crate) fn catch() -> Result<(), Diagnostic> {
    static CAUGHT: OnceLock<io::Result<()>> = OnceLock::new();
    CAUGHT
        .get_or_init(install)
        .as_ref()
        .copied()
        .map_err(|cause| Diagnostic::new("error-no-signals").with("cause", cause))
}

/// A new handle that the signals cancel.
pub(crate) fn progress() -> Progress {
    Progress::cancelled_by(Arc::clone(&ASKED))
}

fn install() -> io::Result<()> {
    let is_repeat = Arc::new(AtomicBool::new(false));
    handle_signals(&is_repeat)?;
    thread::Builder::new().spawn(move || keep_watch(&is_repeat)).map(drop)
}

#[cfg(unix)]
fn handle_signals(is_repeat: &Arc<AtomicBool>) -> io::Result<()> {
    use signal_hook::consts::{SIGINT, SIGTERM, SIGXFSZ};
    use signal_hook::flag;

    // A script starts its background jobs with Ctrl-C ignored. This is the one safe way to ask whether it is.
    if ctrlc::try_set_handler(|| ()).is_ok() {
        flag::register_conditional_default(SIGINT, Arc::clone(is_repeat))?;
        flag::register(SIGINT, Arc::clone(&BY_KEYBOARD))?;
        flag::register(SIGINT, Arc::clone(&ASKED))?;
    }
    flag::register_conditional_shutdown(SIGTERM, EXIT_CODE.into(), Arc::clone(is_repeat))?;
    flag::register(SIGTERM, Arc::clone(&ASKED))?;
    // Past `ulimit -f`, a write then fails like any other, instead of killing the process.
    flag::register(SIGXFSZ, Arc::<AtomicBool>::default()).map(drop)
}

#[cfg(windows)]
fn handle_signals(is_repeat: &Arc<AtomicBool>) -> io::Result<()> {
    let is_repeat = Arc::clone(is_repeat);
    let handler = move || if is_repeat.load(SeqCst) { end_process() } else { ASKED.store(true, SeqCst) };
    ctrlc::set_handler(handler).map_err(io::Error::other)
}

fn keep_watch(is_repeat: &AtomicBool) -> ! {
    while !is_asked() {
        thread::sleep(TICK);
    }
    let (asked, mut unheeded) = (Instant::now(), Duration::ZERO);
    while unheeded < GRACE {
        let before = Instant::now();
        thread::sleep(TICK);
        is_repeat.store(asked.elapsed() >= ECHO, SeqCst);
        if !HEEDED.load(SeqCst) || UNHEEDING.load(SeqCst) > 0 {
            unheeded += before.elapsed();
        }
    }
    let _unbroken = UNBROKEN.lock();
    let litter = LITTER.lock().unwrap_or_else(PoisonError::into_inner);
    // A folder goes only if it is empty, which may take several passes.
    let remove = |path: &&PathBuf| fs::remove_file(path).or_else(|_| fs::remove_dir(path)).is_ok();
    while litter.iter().filter(remove).count() > 0 {}
    end_process()
}

pub(crate) fn is_asked() -> bool {
    ASKED.load(SeqCst)
}

/// A shell stops a loop or a script only if its command died of Ctrl-C, and not for an exit code.
pub(crate) fn end_process() -> ! {
    #[cfg(unix)]
    if BY_KEYBOARD.load(SeqCst) {
        let _ = signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGINT);
    }
    process::exit(EXIT_CODE.into())
}

/// Runs work that stops soon after a handle from [`progress`] is cancelled.
pub(crate) fn heeding<T>(work: impl FnOnce() -> T) -> T {
    HEEDED.store(true, SeqCst);
    let result = work();
    HEEDED.store(is_asked(), SeqCst);
    result
}

/// Runs a step that may be long and cannot be cancelled, such as a write to a pipe.
pub(crate) fn unheeding<T>(step: impl FnOnce() -> T) -> T {
    UNHEEDING.fetch_add(1, SeqCst);
    let result = step();
    UNHEEDING.fetch_sub(1, SeqCst);
    result
}

/// Runs a short step that the watchdog must not cut in two.
pub(crate) fn unbroken<T>(step: impl FnOnce() -> T) -> T {
    let _unbroken = UNBROKEN.lock();
    step()
}

/// While this lives, the watchdog removes a file or an empty folder before it ends the process.
pub(crate) struct Litter(PathBuf);

impl Litter {
    pub(crate) fn at(path: &Path) -> Self {
        LITTER.lock().unwrap_or_else(PoisonError::into_inner).push(path.to_owned());
        Self(path.to_owned())
    }
}

impl Drop for Litter {
    fn drop(&mut self) {
        LITTER.lock().unwrap_or_else(PoisonError::into_inner).retain(|path| *path != self.0);
    }
}
