//! What surrounds long work: the threads and the progress bar.

use std::num::NonZero;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Context;
use icosasim::Progress;
use icosasim::report::{Argument, Message};
use indicatif::{FormattedDuration, ProgressBar, ProgressStyle};

use crate::language::say;
use crate::{interrupt, numbers};

/// More threads than this for each core only get in each other's way.
const THREADS_PER_CORE: usize = 4;
/// Work that ends sooner than this shows no bar.
const BAR_DELAY: Duration = Duration::from_millis(400);
const BAR_REFRESH: Duration = Duration::from_millis(100);

#[derive(clap::Args)]
pub(crate) struct WorkArgs {
    /// Threads to use, up to four for each core; the results do not depend on it [default: all cores]
    #[arg(long, value_name = "T", value_parser = numbers::within::<usize>(1..=u64::MAX), allow_hyphen_values = true)]
    threads: Option<usize>,

    /// Show no progress bar and no timing
    #[arg(long, short)]
    pub(crate) quiet: bool,
}

/// What [`Progress::done`] counts.
#[derive(Clone, Copy)]
pub(crate) enum Unit {
    Bytes,
    /// Such as "throws", which the message `unit-throws` names.
    Items(&'static str),
}

impl Unit {
    pub(crate) fn rate(self, per_second: f64) -> String {
        let (rate, decimals, prefix) = match per_second {
            1e9.. => (per_second / 1e9, 2, "G"),
            1e6.. => (per_second / 1e6, 1, "M"),
            _ => (per_second, 0, ""),
        };
        let things = match self {
            Self::Bytes => format!("{prefix}B"),
            Self::Items(name) => format!("{prefix} {}", say(Message::new(format!("unit-{name}")))),
        };
        say(Message::new("rate")
            .with("rate", Argument::Fixed(rate, decimals))
            .with("things", things.trim_start()))
    }
}

impl WorkArgs {
    /// Sizes the thread pool. Call it once, before any parallel work.
    pub(crate) fn start_threads(&self) -> anyhow::Result<()> {
        let most = THREADS_PER_CORE * thread::available_parallelism().map_or(1, NonZero::get);
        rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.unwrap_or(0).min(most))
            .build_global()
            .context("cannot start the threads; ask for fewer with --threads")
    }

    /// Runs one phase of the work under a progress bar. Ctrl-C and SIGTERM cancel the `Progress`,
    /// which `work` must heed. Without a `total` the bar shows the rate alone.
    pub(crate) fn watch<T>(
        &self,
        total: Option<u64>,
        unit: Unit,
        work: impl FnOnce(&Progress) -> T,
    ) -> anyhow::Result<T> {
        let (mut work, mut result) = (Some(work), None);
        self.under_bar(total, unit, &mut |progress| result = work.take().map(|work| work(progress)))?;
        Ok(result.expect("the work has been run"))
    }

    /// Calls `work` once. It is not generic, so that it is compiled once for all phases.
    fn under_bar(
        &self,
        total: Option<u64>,
        unit: Unit,
        work: &mut dyn FnMut(&Progress),
    ) -> anyhow::Result<()> {
        let progress = &interrupt::catch()?;
        let mut work = || interrupt::heeding(|| work(progress));
        if self.quiet {
            work();
            return Ok(());
        }
        let style = ProgressStyle::with_template(
            total.map_or("{spinner} {msg}", |_| "{wide_bar} {percent:>3}%  {msg}"),
        )?;
        let started = Instant::now();
        thread::scope(|scope| {
            let (_running, ended) = mpsc::channel::<()>();
            scope.spawn(move || {
                let still_running = |wait| ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
                if !still_running(BAR_DELAY) {
                    return;
                }
                let bar = total.map_or_else(ProgressBar::no_length, ProgressBar::new).with_style(style);
                while still_running(BAR_REFRESH) {
                    bar.set_message(pace(progress.done(), total, unit, started.elapsed()));
                    bar.set_position(progress.done());
                }
                bar.finish_and_clear();
            });
            work();
        });
        Ok(())
    }
}

/// The rate since the start, which is steadier than a recent one, and the time left or else spent.
fn pace(done: u64, total: Option<u64>, unit: Unit, elapsed: Duration) -> String {
    let per_second = done as f64 / elapsed.as_secs_f64();
    let left = total
        .and_then(|total| Duration::try_from_secs_f64(total.saturating_sub(done) as f64 / per_second).ok());
    match left {
        Some(left) => say(Message::new("pace-left")
            .with("rate", unit.rate(per_second))
            .with("time", FormattedDuration(left).to_string())),
        None => format!("{}  {}", unit.rate(per_second), FormattedDuration(elapsed)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pace_is_right_from_the_first_look() {
        let pace = |done| pace(done, Some(62_000_000_000), Unit::Items("throws"), Duration::from_millis(500));
        // The words and the decimal mark are the locale's.
        let figures = |text: String| text.replace(|c: char| !c.is_ascii_digit() && c != 'G', "");
        assert_eq!([figures(pace(1_000_000_000)), figures(pace(0))], ["200G000030", "0000000"]);
    }
}
