//! `--checkpoint`, `--shard` and `merge`.

use std::fs;

use serde_json::Value;

use crate::workdir::{Workdir, row};

const RUN: &str = "--throws 5000000 --seed 42";

fn shards(dir: &Workdir, run: &str, count: usize) {
    for index in 1..=count {
        dir.stdout(&format!("{run} --shard {index}/{count} --checkpoint {index}.json"));
    }
}

#[test]
fn shards_merge_to_the_bytes_of_the_whole_run() {
    let run = "--throws 5000001 --seed 0xffffffffffffffff --game g.toml --set pick=2 --stake 1.5";
    for count in [1, 3, 8] {
        let dir = Workdir::new();
        dir.write("g.toml", dir.stdout("show chuck-a-luck"));
        let whole = dir.stdout(&format!("{run} --format json --html whole.html --xlsx whole.xlsx"));
        shards(&dir, run, count);
        fs::remove_file(dir.path("g.toml")).unwrap();
        let files: Vec<String> = (1..=count).rev().map(|index| format!("{index}.json")).collect();
        assert_eq!(
            dir.stdout(&format!(
                "merge {} --format json --html merged.html --xlsx merged.xlsx",
                files.join(" ")
            )),
            whole
        );
        assert_eq!(dir.read("merged.html"), dir.read("whole.html"));
        assert_eq!(fs::read(dir.path("merged.xlsx")).unwrap(), fs::read(dir.path("whole.xlsx")).unwrap());
    }
}

/// Copies the files that a release wrote in this version of the format. Every later one must take them.
fn released(version: u32) -> Workdir {
    let dir = Workdir::new();
    for file in
        fs::read_dir(format!("{}/tests/data/checkpoint-v{version}", env!("CARGO_MANIFEST_DIR"))).unwrap()
    {
        let file = file.unwrap();
        fs::copy(file.path(), dir.path("").join(file.file_name())).unwrap();
    }
    dir
}

#[track_caller]
fn resume(dir: &Workdir, run: &str) -> Value {
    let resumed = dir.run(&format!("{run} --format json"), "");
    let said = String::from_utf8_lossy(&resumed.stderr);
    assert!(resumed.status.success() && said.contains("Resuming"), "{run}: {said}");
    serde_json::from_slice(&resumed.stdout).unwrap()
}

/// The throws and what they paid.
fn totals(report: &Value) -> [u64; 2] {
    ["throws", "total_paid"].map(|name| row(&report["summary"], name)["simulated"].as_u64().unwrap())
}

#[test]
fn version_1_files_resume_as_version_3_and_the_two_merge() {
    let (dir, run) = (released(1), "--throws 1e9 --seed 42 --stake 10 --set jackpot=40");
    let files = ["shard-1-finished.json", "shard-2-unfinished.json"];
    let merge = format!("merge {}", files.join(" "));
    let message = dir.failure(&merge, 1);
    assert!(message.contains("shard 2/2 in shard-2-unfinished.json is unfinished"), "{message}");
    resume(&dir, &format!("{run} --shard 2/2 --checkpoint {}", files[1]));
    assert_eq!(
        files.map(|file| serde_json::from_str::<Value>(&dir.read(file)).unwrap()["version"].clone()),
        [1, 3]
    );
    let merged = dir.json(&merge);
    assert_eq!((totals(&merged), merged), ([1_000_000_000, 8_900_117_555], dir.json(run)));
}

#[test]
fn version_2_files_resume_and_merge_to_the_figures_of_their_release() {
    let dir = released(2);
    assert_eq!(totals(&dir.json("merge rounds-1.json rounds-2.json")), [600_000, 592_160]);
    assert_eq!(totals(&dir.json("merge expression.json")), [300_000, 631_664]);
    let plain = resume(&dir, "20d6 --throws 1e8 --checkpoint unfinished.json");
    assert_eq!(totals(&plain), [100_000_000, 6_999_991_621]);
    let precise = resume(&dir, "d6! --precision 0.001 --checkpoint precision.json");
    assert_eq!(totals(&precise), [40_894_464, 171_786_379]);
}

#[test]
fn the_command_that_began_a_released_run_resumes_it_though_its_division_has_changed() {
    let runs = [(2, "8d6/2", "division.json", 13740), (1, "halves.toml", "division-file.json", 5036)];
    for (version, game, file, paid) in runs {
        let dir = released(version);
        dir.write("halves.toml", "[[rules]]\npay = '3d6/2'\n");
        let report = resume(&dir, &format!("{game} --throws 1000 --checkpoint {file} --html page.html"));
        assert_eq!(totals(&report), [1000, paid]);
        assert_eq!(row(&report["run"], "game_version")["value"], "1");
        assert!(dir.read("page.html").contains(&format!("--checkpoint {file}")));
    }
}

#[test]
fn a_new_shard_merges_with_a_released_one() {
    let dir = released(2);
    dir.stdout("craps-pass --throws 600000 --seed 42 --shard 2/2 --checkpoint new.json");
    assert_eq!(totals(&dir.json("merge rounds-1.json new.json")), [600_000, 592_160]);
}

#[test]
fn version_3_only_adds_to_version_2() {
    let dir = released(2);
    dir.stdout(
        "(n)d6!*x --set n=2 --set x=0.5 --given d2==1 --throws 300000 --seed 42 --checkpoint new.json",
    );
    let [new, mut old] = ["new.json", "expression.json"].map(|file| dir.read(file).parse::<Value>().unwrap());
    (old["version"], old["game"]["version"], old["checksum"]) = (3.into(), 2.into(), new["checksum"].clone());
    assert_eq!(new, old);
}

#[test]
fn a_file_with_the_name_of_its_game_does_not_change_a_checkpoint() {
    let (dir, run) = (Workdir::new(), "risk --throws 1000 --seed 1 --checkpoint run.json");
    let first = dir.json(run);
    dir.write("risk", "name = 'risk'\ndefault = 'd6'");
    assert_eq!(dir.json("merge run.json"), first);
    assert!(dir.failure(run, 1).contains("other dice or rules"));
}

#[test]
fn merge_names_every_fault() {
    let dir = Workdir::new();
    shards(&dir, RUN, 4);
    dir.stdout("--throws 5000000 --seed 43 --shard 1/4 --checkpoint 0-stray.json");
    dir.stdout(&format!("{RUN} --shard 2/5 --checkpoint fifth.json"));
    dir.write("copy.json", dir.read("3.json"));
    let message =
        dir.failure("merge 0-stray.json 1.json 3.json copy.json 4.json fifth.json none.json --out report", 1);
    for fault in
        ["0-stray.json is foreign", "fifth.json is foreign", "3/4 is repeated", "2/4 is missing", "none.json"]
    {
        assert!(message.contains(fault), "{fault}: {message}");
    }
    assert_eq!(message.lines().count(), 6);
    assert!(!dir.path("report").exists());
    dir.stdout(&format!("{RUN} --shard 1/18446744073709551615 --checkpoint tiny.json"));
    assert!(dir.failure("merge tiny.json", 1).contains("are missing"));
}

#[test]
fn a_resumed_run_takes_the_seed_of_its_file() {
    let dir = Workdir::new();
    let first = dir.stdout("--throws 1000 --checkpoint run.json");
    assert_eq!(dir.stdout("--throws 1000 --checkpoint run.json"), first);
}

#[test]
fn comments_paths_and_line_ends_make_no_different_run() {
    let dir = Workdir::new();
    let first = dir.stdout(&format!("{RUN} --checkpoint run.json"));
    dir.write("run.json", format!("\u{feff}{}", dir.read("run.json").replace('\n', "\r\n")));
    dir.write("copy.toml", dir.stdout("show icosahedra") + "# mine\n");
    assert_eq!(dir.stdout(&format!("{RUN} --checkpoint run.json --game copy.toml --set jackpot=30")), first);
}

#[test]
fn a_file_that_does_not_fit_is_refused_by_name_and_left_alone() {
    let dir = Workdir::new();
    dir.stdout(&format!("{RUN} --checkpoint run.json"));
    dir.write("swapped.toml", dir.stdout("show icosahedra").replace("[1, 2, 3, 4, 5]", "[2, 1, 3, 4, 5]"));
    let good = dir.read("run.json");
    let count = serde_json::from_str::<Value>(&good).unwrap()["counts"][0].to_string();
    let cases = [
        (good.clone(), "--throws 5000000 --seed 1".to_owned(), "its seed is 42, not 1"),
        (good.clone(), "--throws 6 --seed 42".to_owned(), "5000000 throws, not 6 throws"),
        (good.clone(), format!("{RUN} --game risk"), "icosahedra, not risk"),
        (good.clone(), format!("{RUN} --set jackpot=1"), "jackpot=30"),
        (good.clone(), format!("{RUN} --stake 1"), "stake"),
        (good.clone(), format!("{RUN} --game swapped.toml"), "other dice or rules"),
        (good.clone(), format!("{RUN} --shard 1/2"), "shard 1/1, not 1/2"),
        (good.replace(&count, "7"), RUN.to_owned(), "checksum"),
        (good.replace("pay = 5", "pay = 6"), RUN.to_owned(), "checksum"),
        (good[..good.len() / 2].to_owned(), RUN.to_owned(), "damaged"),
        (String::new(), RUN.to_owned(), "damaged"),
        ("[1]".to_owned(), RUN.to_owned(), "not an icosasim checkpoint"),
        (good.replace("\"version\": 3", "\"version\": 4, \"more\": 1"), RUN.to_owned(), "newer format"),
        (good.replace("\"stream\": 1", "\"stream\": 3"), RUN.to_owned(), "newer throw stream"),
    ];
    for (content, run, reason) in cases {
        dir.write("run.json", &content);
        let message = dir.failure(&format!("{run} --checkpoint run.json"), 1);
        assert!(message.contains("run.json") && message.contains(reason), "{reason}: {message}");
        assert_eq!(dir.read("run.json"), content);
    }
    assert!(dir.failure("--throws 1e15 --checkpoint nowhere/run.json", 1).contains("nowhere/run.json"));
    assert!(dir.failure("--throws 1e15 --checkpoint .", 1).contains("not a regular file"));
    assert!(dir.failure("--throws 1e15 --checkpoint new.json --html new.json", 2).contains("overwrite"));
}

#[cfg(unix)]
mod signals {
    use std::process::{Child, Command, Stdio};
    use std::thread::sleep;
    use std::time::Duration;

    use super::*;
    use crate::workdir::{column, signal};

    fn start(dir: &Workdir, arguments: &str) -> Child {
        dir.command(arguments).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
    }

    /// The checkpoint, once it holds at least `throws`. Every version seen on the way must be whole.
    fn saved(dir: &Workdir, child: &mut Child, throws: u64) -> Value {
        loop {
            let has_ended = child.try_wait().unwrap().is_some();
            if let Ok(bytes) = fs::read(dir.path("run.json")) {
                let record: Value = serde_json::from_slice(&bytes).unwrap();
                if record["throws_done"].as_u64().unwrap() >= throws {
                    return record;
                }
            }
            assert!(!has_ended, "the run ended without saving");
            sleep(Duration::from_millis(1));
        }
    }

    #[test]
    fn a_run_killed_at_any_moment_ends_with_the_same_bytes() {
        let (dir, run) = (Workdir::new(), "--throws 1e9 --seed 5");
        let slowly = format!("{run} --checkpoint run.json --kernel portable --threads 1");
        for (turn, milliseconds) in [0, 1, 2, 3, 4, 6, 8, 11, 15, 20, 27, 35].into_iter().enumerate() {
            let mut child = start(&dir, &slowly);
            sleep(Duration::from_millis(milliseconds));
            signal(&child, ["KILL", "TERM", "KILL", "INT"][turn % 4]);
            assert!(matches!(child.wait().unwrap().code(), None | Some(0 | 130)));
        }
        let resumed = dir.stdout(&format!("{run} --checkpoint run.json --threads 3 --format json"));
        assert_eq!(resumed, dir.stdout(&format!("{run} --format json")));
    }

    #[test]
    fn progress_is_saved_while_running_and_the_file_stays_locked() {
        let (dir, run) = (Workdir::new(), "--throws 1e15 --seed 5 --checkpoint run.json");
        let mut child = start(&dir, &format!("{run} --kernel portable --threads 1"));
        let record = saved(&dir, &mut child, 1);
        let second = dir.run(run, "");
        child.kill().unwrap();
        child.wait().unwrap();
        assert!(String::from_utf8_lossy(&second.stderr).contains("run.json is in use"));
        let shorter = dir.json(&format!("--throws {} --seed 5", record["throws_done"]));
        assert_eq!(column(&shorter["histogram"], "count"), record["counts"]);
    }

    #[test]
    fn sigterm_saves_and_a_failed_save_keeps_the_last_good_file() {
        let (dir, run) = (Workdir::new(), "--throws 1e15 --seed 5 --checkpoint run.json");
        let mut child = start(&dir, &format!("{run} --out report --threads 1"));
        saved(&dir, &mut child, 1);
        signal(&child, "TERM");
        assert_eq!(child.wait().unwrap().code(), Some(130));
        let done = &saved(&dir, &mut child, 0)["throws_done"];
        assert!(dir.read("report/run.csv").contains(&format!("\nthrows,{done}\n")));

        // A limit on file size fails a write halfway, as a full disk does.
        let good = dir.read("run.json");
        let script = format!("ulimit -f 1; exec \"$0\" {run}");
        let full = Command::new("sh")
            .args(["-c", &script, env!("CARGO_BIN_EXE_icosasim")])
            .current_dir(dir.path(""))
            .output()
            .unwrap();
        assert_eq!(full.status.code(), Some(1));
        assert!(String::from_utf8_lossy(&full.stderr).contains("cannot save the checkpoint run.json"));
        assert_eq!(dir.read("run.json"), good);
        assert_eq!(fs::read_dir(dir.path("")).unwrap().count(), 2);
    }
}
