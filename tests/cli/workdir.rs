//! A scratch folder to run the binary in.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

pub(crate) struct Workdir(TempDir);

impl Workdir {
    pub(crate) fn new() -> Self {
        #[cfg(unix)]
        heed_ctrl_c();
        Self(TempDir::new().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// A part of a workbook.
    pub(crate) fn unzipped(&self, name: &str, part: &str) -> String {
        let mut archive = zip::ZipArchive::new(fs::File::open(self.path(name)).unwrap()).unwrap();
        std::io::read_to_string(archive.by_name(part).unwrap()).unwrap()
    }

    /// The binary with these arguments, split at spaces, in an English locale.
    pub(crate) fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_icosasim"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        for name in ["LANGUAGE", "LC_ALL", "LC_MESSAGES", "LC_NUMERIC", "RAYON_NUM_THREADS"] {
            command.env_remove(name);
        }
        command.env("LANG", "C");
        command
    }

    /// Runs with `input` on standard input.
    pub(crate) fn run(&self, arguments: &str, input: impl Into<Vec<u8>>) -> Output {
        assert_cmd::Command::from_std(self.command(arguments)).write_stdin(input).output().unwrap()
    }

    /// Standard output of a run that must succeed.
    #[track_caller]
    pub(crate) fn stdout(&self, arguments: &str) -> String {
        let output = self.run(arguments, "");
        assert!(output.status.success(), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    /// The report of a run that must succeed.
    #[track_caller]
    pub(crate) fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.stdout(&format!("{arguments} --format json"))).unwrap()
    }

    /// Standard error of a run that must exit with `code`.
    #[track_caller]
    pub(crate) fn failure(&self, arguments: &str, code: i32) -> String {
        let output = self.run(arguments, "");
        let stderr = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(code), "{arguments}: {stderr}");
        stderr
    }
}

/// The row of a JSON table whose `statistic` or `key` is `name`.
#[track_caller]
pub(crate) fn row<'a>(table: &'a Value, name: &str) -> &'a Value {
    let found = table.as_array().unwrap().iter().find(|row| row["statistic"] == name || row["key"] == name);
    found.unwrap_or_else(|| panic!("no row {name} in {table}"))
}

/// One column of a JSON table, as a JSON array.
pub(crate) fn column(table: &Value, name: &str) -> Value {
    table.as_array().unwrap().iter().map(|row| row[name].clone()).collect()
}

/// Tests that are started in the background ignore Ctrl-C, and so would their children. A signal that has a
/// handler gets its default back in a child.
#[cfg(unix)]
fn heed_ctrl_c() {
    static HANDLED: std::sync::Once = std::sync::Once::new();
    let always = std::sync::Arc::new(true.into());
    HANDLED.call_once(|| {
        signal_hook::flag::register_conditional_default(libc::SIGINT, always).unwrap();
    });
}

/// Sends a signal, named as for `kill -s`.
#[cfg(unix)]
pub(crate) fn signal(child: &std::process::Child, name: &str) {
    assert!(
        Command::new("sh")
            .arg("-c")
            .arg(format!("kill -s {name} {}", child.id()))
            .status()
            .unwrap()
            .success()
    );
}

/// Waits until `condition` holds. The limit is only there to end a test that has failed.
#[cfg(unix)]
#[track_caller]
pub(crate) fn wait_for(what: &str, mut condition: impl FnMut() -> bool) {
    use std::time::{Duration, Instant};

    let started = Instant::now();
    while !condition() {
        assert!(started.elapsed() < Duration::from_secs(60), "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(2));
    }
}

/// Waits for the end of a process that was sent this signal, and tells whether it was the proper one:
/// death by Ctrl-C itself, or for SIGTERM the code 130.
#[cfg(unix)]
#[track_caller]
pub(crate) fn is_interrupted(child: &mut std::process::Child, signal: &str) -> bool {
    use std::os::unix::process::ExitStatusExt;

    wait_for("the process to end", || child.try_wait().unwrap().is_some());
    let status = child.wait().unwrap();
    if signal == "INT" { status.signal() == Some(libc::SIGINT) } else { status.code() == Some(130) }
}
