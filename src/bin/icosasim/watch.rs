//! What surrounds long work: the threads, the progress bar and Ctrl-C.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::Context;
use icosasim::Progress;
use indicatif::{HumanBytes, ProgressBar, ProgressState, ProgressStyle};
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::numbers;

/// Work that ends sooner than this shows no bar.
const BAR_DELAY: Duration = Duration::from_millis(400);
const BAR_REFRESH: Duration = Duration::from_millis(100);

#[derive(clap::Args)]
pub(crate) struct WorkArgs {
    /// Threads to use; the results do not depend on it [default: all cores]
    #[arg(long, value_name = "T", value_parser = numbers::threads, allow_hyphen_values = true)]
    threads: Option<usize>,

    /// Show no progress bar and no timing
    #[arg(long, short)]
    pub(crate) quiet: bool,
}

/// What [`Progress::done`] counts.
#[derive(Clone, Copy)]
pub(crate) enum Unit {
    Bytes,
    /// Named in the plural, such as "throws".
    Items(&'static str),
}

impl Unit {
    pub(crate) fn rate(self, per_second: f64) -> String {
        match self {
            Self::Bytes => format!("{}/s", HumanBytes(per_second as u64)),
            Self::Items(name) if per_second >= 1e9 => format!("{:.2} G {name}/s", per_second / 1e9),
            Self::Items(name) if per_second >= 1e6 => format!("{:.1} M {name}/s", per_second / 1e6),
            Self::Items(name) => format!("{per_second:.0} {name}/s"),
        }
    }
}

impl WorkArgs {
    /// Sizes the thread pool. Call it once, before any parallel work.
    pub(crate) fn start_threads(&self) -> anyhow::Result<()> {
        rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.unwrap_or(0))
            .build_global()
            .context("cannot start the threads; ask for fewer with --threads")
    }

    /// Runs `work` under a progress bar. From here on, Ctrl-C and SIGTERM cancel the `Progress`
    /// instead of ending the process. Without a `total` the bar shows the rate alone.
    pub(crate) fn watch<T>(
        &self,
        total: Option<u64>,
        unit: Unit,
        work: impl FnOnce(&Progress) -> T,
    ) -> anyhow::Result<T> {
        let progress = &catch_interrupts()?;
        if self.quiet {
            return Ok(work(progress));
        }
        let style = style(total.is_some(), unit)?;
        Ok(thread::scope(|scope| {
            let (_running, ended) = mpsc::channel::<()>();
            scope.spawn(move || {
                let still_running = |wait| ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
                if !still_running(BAR_DELAY) {
                    return;
                }
                let bar = total.map_or_else(ProgressBar::no_length, ProgressBar::new).with_style(style);
                // What was done before the bar showed must not count toward its rate.
                bar.set_position(progress.done());
                bar.reset_eta();
                while still_running(BAR_REFRESH) {
                    bar.set_position(progress.done());
                }
                bar.finish_and_clear();
            });
            work(progress)
        }))
    }
}

/// From here on, Ctrl-C and SIGTERM cancel the returned handle instead of ending the process.
pub(crate) fn catch_interrupts() -> anyhow::Result<Progress> {
    let cancelled = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, Arc::clone(&cancelled)).context("cannot catch Ctrl-C")?;
    }
    Ok(Progress::cancelled_by(cancelled))
}

fn style(has_total: bool, unit: Unit) -> anyhow::Result<ProgressStyle> {
    let template = if has_total {
        "{wide_bar} {percent:>3}%  {rate}  {eta} left"
    } else {
        "{spinner} {rate}  {elapsed}"
    };
    let rate = move |state: &ProgressState, out: &mut dyn std::fmt::Write| {
        let _ = out.write_str(&unit.rate(state.per_sec()));
    };
    Ok(ProgressStyle::with_template(template)?.with_key("rate", rate))
}
