//! `samples`

use serde_json::{Value, json};

use crate::workdir::{Workdir, column, row};

/// The 97.5% point of t with 39 degrees of freedom, from SciPy.
const T_39: f64 = 2.022690920036761;

fn number(cell: &Value) -> f64 {
    cell.as_f64().unwrap()
}

/// The rows of a log without quoted cells: its sample and its payout.
fn logged(log: &str) -> Vec<(usize, f64)> {
    let at = |name| log.lines().next().unwrap().split(',').position(|column| column == name).unwrap();
    let rows = log.lines().skip(1).map(|line| line.split(',').collect::<Vec<_>>());
    rows.map(|cells| (cells[at("sample")].parse().unwrap(), cells[at("payout")].parse().unwrap())).collect()
}

#[test]
fn the_key_is_what_each_student_works_out() {
    let dir = Workdir::new();
    for (game, exact) in [("icosahedra", 8.4), ("20d6*1.25", 87.5), ("craps-pass", 488.0 / 495.0)] {
        let run = format!("samples {game} --count 30 --size 40 --seed 7");
        let key = dir.json(&format!("{run} --table samples --log data.csv"))["samples"].take();
        let (data, report) = (logged(&dir.read("data.csv")), dir.json(&run));
        assert!(report.get("samples").is_none() && key.as_array().unwrap().len() == 30);
        let mut covering = 0.0;
        for student in 1..=30 {
            let own: Vec<f64> = data.iter().filter(|row| row.0 == student).map(|row| row.1).collect();
            // A round takes several rows, of which only the last pays here.
            let (total, squares) =
                (own.iter().sum::<f64>(), own.iter().map(|payout| payout * payout).sum::<f64>());
            let (mean, std_dev) = (total / 40.0, ((squares - total * total / 40.0) / 39.0).sqrt());
            let reach = T_39 * std_dev / 40_f64.sqrt();
            let covers = f64::from((mean - exact).abs() <= reach);
            covering += covers;
            let answers =
                [("sample", student as f64), ("total", total), ("mean", mean), ("std_dev", std_dev)];
            for (name, answer) in answers.into_iter().chain([
                ("ci_low", mean - reach),
                ("ci_high", mean + reach),
                ("covers", covers),
            ]) {
                assert!(
                    (number(&key[student - 1][name]) - answer).abs() < 1e-9,
                    "{game}: {name} of {student}"
                );
            }
        }
        assert_eq!((number(&row(&report["summary"], "coverage")["simulated"]) * 30.0).round(), covering);
        assert_eq!(report["paths"][39]["sample_20"], key[19]["mean"]);
    }
}

#[test]
fn the_samples_are_the_throws_of_players_on_any_threads() {
    let dir = Workdir::new();
    for (game, count, size) in [("risk", 30_000, 73), ("d6", 3, 1_100_000), ("30d10cs>=8", 20_000, 7)] {
        let run = format!("samples {game} --count {count} --size {size} --seed 3");
        let (samples, players) =
            (dir.json(&run), dir.json(&format!("players {game} --count {count} --throws {size} --seed 3")));
        let seen = |report: &Value, name: &str, factor: f64| -> Vec<(f64, Value)> {
            let rows = report["histogram"].as_array().unwrap().iter().filter(|row| row["count"] != 0);
            rows.map(|row| ((number(&row[name]) * factor).round(), row["count"].clone())).collect()
        };
        assert_eq!(seen(&samples, "mean", size.into()), seen(&players, "total", 1.0), "{game}");
        assert_eq!(samples, dir.json(&format!("{run} --threads 1 --out r")));
        assert_eq!(dir.read("r/samples.csv").lines().count(), count + 1);
        assert_eq!(samples["paths"].as_array().unwrap().last().unwrap()["throws"], size);
    }
}

#[test]
fn the_means_lie_under_the_normal_curve_and_95_in_100_intervals_cover() {
    let dir = Workdir::new();
    let report =
        dir.json("samples d6 --count 2e4 --size 300 --seed 1 --charts svg --xlsx key.xlsx --lang es");
    assert!((number(&row(&report["summary"], "coverage")["simulated"]) - 0.95).abs() < 0.005);
    assert!(
        (number(&row(&report["summary"], "std_dev")["exact"]) - (35.0_f64 / 12.0 / 300.0).sqrt()).abs()
            < 1e-12
    );
    for bin in report["histogram"].as_array().unwrap() {
        assert!((number(&bin["normal"]) - number(&bin["probability"])).abs() < 2e-5, "{bin}");
    }
    assert!(dir.read("svg/intervals.svg").contains("No la contiene") && dir.path("svg/paths.svg").exists());
    assert!(!dir.read("svg/means.svg").contains("no está a escala"));
}

#[test]
fn what_is_undefined_is_left_empty() {
    let dir = Workdir::new();
    let one =
        dir.json("samples --count 2 --size 1 --seed 42 --table samples --html one.html")["samples"].take();
    assert_eq!(
        [column(&one, "total"), column(&one, "ci_low"), column(&one, "covers")],
        [json!([5, 15]), json!([null, null]), json!([null, null])]
    );
    let constant = dir.json("samples d1*0.1 --count 1 --size 3 --html constant.html");
    assert_eq!(row(&constant["summary"], "coverage")["simulated"], 1.0);
    assert!(constant["histogram"][0]["normal"].is_null());
    assert!(dir.failure("samples --count 1e9 --size 1e9", 2).contains("10^15"));
    assert!(
        dir.failure("samples 6/(d6-1) --count 100 --size 10 --out r", 1).contains("zero")
            && !dir.path("r").exists()
    );
}

#[test]
fn the_students_workbook_has_no_answers() {
    let dir = Workdir::new();
    dir.stdout("samples --count 3 --size 4 --seed 7 --log data.xlsx --xlsx key.xlsx");
    assert_eq!(dir.unzipped("data.xlsx", "xl/workbook.xml").matches("<sheet ").count(), 1);
    assert_eq!(dir.unzipped("data.xlsx", "xl/worksheets/sheet1.xml").matches("<row ").count(), 13);
    assert!(dir.unzipped("key.xlsx", "xl/workbook.xml").contains("name=\"samples\""));
}

#[test]
fn few_samples_are_printed_as_text() {
    let dir = Workdir::new();
    let text = dir.stdout("samples --count 100 --size 5 --table samples --out r");
    assert!(text.starts_with("sample  total") && text.lines().count() == 101, "{text}");
    assert_eq!(dir.read("r/samples.csv").lines().count(), 101);
    assert!(dir.failure("samples --count 101 --size 5 --table samples", 2).contains("add --format csv"));
}
