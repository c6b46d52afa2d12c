use serde_json::json;

use crate::workdir::{Workdir, column, row};

#[test]
fn seed_42_gives_the_documented_counts() {
    let report = Workdir::new().json("--throws 1e9 --seed 42");
    assert_eq!(
        column(&report["histogram"], "count"),
        json!([239994160, 360001606, 230011362, 119990587, 50002285])
    );
    assert_eq!(row(&report["summary"], "total_paid")["simulated"], 8_400_094_705u64);
    assert_eq!(row(&report["summary"], "mean")["exact"], 8.4);
    assert_eq!(row(&report["summary"], "variance")["exact"], 113.44);
    assert_eq!(report["fit"][0]["df"], 4);
    assert_eq!(report["convergence"].as_array().unwrap().len(), 28);
}

#[test]
fn counts_pass_two_to_the_32() {
    let dir = Workdir::new();
    dir.write(
        "sure.toml",
        "dice = [{ name = 'd', faces = 512 }]\nrules = [{ when = 'd > 1', pay = 1000000000000 }]",
    );
    let report = dir.json("--game sure.toml --throws 4.4e9 --seed 1");
    let counts = [0, 1].map(|bin| report["histogram"][bin]["count"].as_u64().unwrap());
    assert!(counts[1] > 1 << 32 && counts[0] + counts[1] == 4_400_000_000);
    assert!(report["fit"][0]["p_value"].as_f64().unwrap() > 0.001);
}

#[test]
fn reports_do_not_depend_on_threads_or_kernel() {
    let dir = Workdir::new();
    let report = |options| dir.stdout(&format!("--throws 5000001 --seed 7 --format json {options}"));
    assert_eq!(report("--threads 1"), report("--threads 5 --kernel portable"));
}

#[test]
fn the_default_run_fits_one_screen_and_can_be_repeated() {
    let dir = Workdir::new();
    let screen = dir.stdout("");
    assert!(
        screen.lines().count() <= 23 && screen.lines().all(|line| line.chars().count() <= 80),
        "{screen}"
    );
    assert!(screen.contains("with theory") && screen.contains('█') && !screen.contains('\x1b'));
    let seed = screen.lines().next().unwrap().rsplit(' ').next().unwrap();
    assert!(seed.len() <= 15);
    assert_eq!(dir.stdout(&format!("simulate --seed {seed}")), screen);
}

#[test]
fn one_throw_gives_empty_cells_and_no_verdict() {
    let dir = Workdir::new();
    let report = dir.json("--throws 1 --seed 42");
    assert_eq!(row(&report["summary"], "mean")["simulated"], 5.0);
    assert!(
        row(&report["summary"], "variance")["simulated"].is_null() && report["fit"][0]["p_value"].is_null()
    );
    assert_eq!(column(&report["histogram"], "count"), json!([0, 1, 0, 0, 0]));
    assert_eq!(column(&report["convergence"], "throws"), json!([1]));
    let screen = dir.stdout("--throws 1 --seed 42");
    assert!(screen.contains("too few throws") && !screen.contains("NaN"));
}

#[test]
fn the_log_holds_the_throws_that_are_counted() {
    let dir = Workdir::new();
    let mut report = dir.json("--throws 1100000 --seed 42 --log log.csv");
    let note = report["notes"].as_array_mut().unwrap().pop().unwrap();
    assert_eq!(note["code"], "long-csv");
    assert!(note["text"].as_str().unwrap().starts_with("log.csv has "), "{note}");
    assert_eq!(report, dir.json("--throws 1100000 --seed 42"));
    let log = dir.read("log.csv");
    assert!(log.starts_with(
        "throw,d1_colour,d1_number,d2_colour,d2_number,payout\n1,white,2,black,5,5\n2,white,5,white,4,15\n"
    ));
    let mut paid = 0;
    for (number, line) in (1..).zip(log.lines().skip(1)) {
        assert_eq!(line.split(',').next().unwrap().parse(), Ok(number));
        paid += line.rsplit(',').next().unwrap().parse::<u64>().unwrap();
    }
    assert_eq!(row(&report["summary"], "total_paid")["simulated"], paid);
}

#[test]
fn log_columns_never_clash() {
    let dir = Workdir::new();
    dir.write("g.toml", "dice = [{ name = 'd', count = 2, faces = 1 }, { name = 'd1', faces = 1 }, { name = 'payout', faces = ['=x'] }]\nrules = [{ pay = -1 }]");
    dir.stdout("--game g.toml --throws 1 --log log.csv");
    assert!(dir.read("log.csv").starts_with("throw,d1,d2,d1_,payout_,payout\n1,1,1,1,"));
}

#[test]
fn a_long_seed_is_written_in_hex() {
    let report = Workdir::new().json("--throws 1 --seed 18446744073709551615");
    assert_eq!(row(&report["run"], "seed")["value"], "0xffffffffffffffff");
}

#[test]
fn bad_arguments_get_an_example() {
    let dir = Workdir::new();
    let cases = [
        ("--throws 0", "1000000"),
        ("--throws -5", "1000000"),
        ("--throws 1.5", "1000000"),
        ("--throws 1e400", "10^15"),
        ("--throws 1000000000000001", "10^15"),
        ("--seed -1", "42"),
        ("--seed 18446744073709551616", "42"),
        ("--threads 0", "at least 1"),
        ("--kernel sse", "portable"),
        ("--stake -1", "8.5"),
        ("--set jackpot", "jackpot=40"),
        ("--set jakpot=1", "`jackpot`"),
        ("--shard 0/4", "1/4"),
        ("--shard 0/4 --seed 1 --checkpoint c.json", "1/4"),
        ("--shard 1/4 --seed 1", "--checkpoint"),
        ("--shard 1/4 --checkpoint c.json", "--seed"),
        ("--log log.csv", "--throws"),
        ("--seed 5 play", "command first"),
        ("odds -3d6", "as in `-- -3d6`"),
        ("--thows 5", "--throws"),
        ("odss", "'odds'"),
        ("player --count 5", "'players'"),
        ("Score words.txt", "'score'"),
        ("--out report.XLSX", "`--xlsx report.XLSX`"),
        ("players --count 1 --throws 1 --stake 1 --bankroll 1.000", "1000"),
        ("players --count 1e9 --throws 1e9", "10^15"),
        ("players --count 1 --throws 1 --bankroll 5", "--stake 10"),
    ];
    for (arguments, example) in cases {
        let message = dir.failure(arguments, 2);
        assert!(message.lines().count() <= 7 && message.contains(example), "{arguments}: {message}");
    }
}

#[test]
fn options_are_read_as_people_type_them() {
    let dir = Workdir::new();
    dir.write("list.txt", "cat\ndog\n");
    let top = dir.json("score list.txt --top 1e3 --min-length 1e0 --max-length 1k --skip-lines 0e0");
    assert_eq!(column(&top["top"], "word"), json!(["cat", "dog"]));
    assert!(!dir.failure("racks list.txt --weight 5", 2).contains("-- --weight"));

    let cores = std::thread::available_parallelism().unwrap().get();
    let said = String::from_utf8(dir.run("--throws 1000 --threads 1e6", "").stderr).unwrap();
    assert!(said.contains(&format!(" {} threads", 4 * cores)), "{said}");
    let said = dir.command("--throws 1000").env("RAYON_NUM_THREADS", "1000").output().unwrap().stderr;
    assert!(String::from_utf8(said).unwrap().contains(&format!(" {} threads", 4 * cores)));
}

/// The log shows when the throws have begun, so the signal cannot come too early.
#[cfg(unix)]
#[test]
fn ctrl_c_reports_the_finished_throws() {
    use std::fs::File;
    use std::io::Read;
    use std::process::Stdio;

    let dir = Workdir::new();
    let mut command = dir.command("--throws 1e15 --seed 3 --out stopped --log -");
    let mut child =
        command.stdout(Stdio::piped()).stderr(File::create(dir.path("stderr")).unwrap()).spawn().unwrap();
    let (mut pipe, mut log) = (child.stdout.take().unwrap(), Vec::with_capacity(64 << 20));
    pipe.read_exact(&mut [0]).unwrap();
    crate::workdir::signal(&child, "INT");
    pipe.read_to_end(&mut log).unwrap();
    let throws = log.iter().filter(|&&byte| byte == b'\n').count() - 1;
    assert!(crate::workdir::is_interrupted(&mut child, "INT"));
    assert!(
        dir.read("stopped/run.csv").contains("interrupted,1") && dir.read("stderr").contains("interrupted")
    );

    dir.stdout(&format!("--throws {throws} --seed 3 --out whole"));
    for table in ["summary", "histogram", "fit", "convergence"] {
        assert_eq!(dir.read(&format!("stopped/{table}.csv")), dir.read(&format!("whole/{table}.csv")));
    }
}
