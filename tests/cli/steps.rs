//! Fractions, names and second figures, through every command.

use serde_json::json;

use crate::workdir::{Workdir, column, row};

/// A name like `win` or `total` is also what people call a column, or a row below the throws.
const NAMES: &str = "r=2d6;if(r>=10,'win',if(r>=7,'total','loss'))";

/// Draws until the ace, from a deck that lasts.
const ROUNDS: &str = r#"
version = 2
until = "card == 'ace'"
final = "if(count >= 2, 'late', 'early')"
dice = [{ name = "card", faces = ["ace", "two of cups", "three"], replace = false, reshuffle = false }]
state = [{ name = "count", start = 0, next = "count + 1" }]
"#;

#[track_caller]
fn assert_log_is_right(dir: &Workdir, game: &str) {
    dir.stdout(&format!("{game} --throws 300 --seed 1 --log log.csv"));
    let file = &dir.json(&format!("check log.csv --game {game}"))["files"][0];
    let found = ["throws", "impossible", "mispaid", "verdict"].map(|name| &file[name]);
    assert_eq!(json!(found), json!([300, 0, 0, "agrees"]), "{game}");
}

#[test]
fn thirds_stay_exact_for_players_and_beside_sevenths() {
    let dir = Workdir::new();
    let players = dir.json("players (3*d2-2)/3 --count 100 --throws 2 --stake 0.5 --bankroll 0.9 --seed 1");
    // After 1/3, a player has less than 0.9 but can still pay.
    assert_eq!(column(&players["histogram"], "total"), json!([-1.0 / 3.0, 2.0 / 3.0, 5.0 / 3.0]));
    let compared = dir.json("compare d2/3 d3/7");
    assert_eq!(column(&compared["histogram"], "payout")[2], 1.0 / 3.0);
    assert_eq!(compared["beats"][0]["d3/7"], 5.0 / 6.0);
    assert_eq!(row(&dir.json("odds chance(p) --set p=1/3")["run"], "param_p")["value"], "1/3");
    assert_eq!(row(&dir.json("odds chance(p) --solve p --mean 25%")["summary"], "solved")["exact"], 0.25);
}

#[test]
fn names_have_chances_and_no_mean() {
    let dir = Workdir::new();
    let odds = dir.json(&format!("odds {NAMES}"));
    assert_eq!(column(&odds["histogram"], "payout"), json!(["win", "total", "loss"]));
    assert_eq!(column(&odds["histogram"], "ways"), json!([6, 15, 15]));
    assert_eq!(column(&odds["summary"], "statistic"), json!(["outcomes"]));

    let run = dir.json(&format!("{NAMES} --throws 10 --precision 0.01 --seed 1 --charts charts"));
    for name in run["histogram"].as_array().unwrap() {
        assert!(name["ci_high"].as_f64().unwrap() - name["ci_low"].as_f64().unwrap() < 0.02);
    }
    assert!(run["convergence"].is_null() && dir.read("charts/payouts.svg").contains(">loss<"));

    let swept = dir.json("compare if(d4>n,'hit','miss') --sweep n=1..2");
    assert_eq!(column(&swept["games"], "hit"), json!([0.75, 0.5]));
    let refusal = dir.failure(&format!("samples {NAMES} --count 5001 --size 2"), 2);
    assert!(refusal.contains("5,000 samples") && refusal.contains("payout == 'win'"), "{refusal}");
    assert!(dir.failure(&format!("odds {NAMES} --stake 1"), 2).contains("leave out the stake"));
    dir.stdout(&format!("samples {NAMES} --count 2 --size 2 --of payout=='win'"));
}

#[test]
fn check_reads_names_in_any_case_and_rounded_fractions() {
    let dir = Workdir::new();
    dir.write("names.csv", "Win;6\nTOTAL;15\nloss;15\n");
    assert_eq!(
        column(&dir.json(&format!("check names.csv --game {NAMES}"))["histogram"], "count"),
        json!([6, 15, 15])
    );
    dir.write("thirds.csv", "payout\n1/3\n0.333\n0.6666667\n1\n");
    assert_eq!(column(&dir.json("check thirds.csv --game d3/3")["histogram"], "count"), json!([2, 1, 1]));
}

#[test]
fn logs_name_what_they_show_and_are_read_back() {
    let dir = Workdir::new();
    dir.write("ace.toml", ROUNDS);
    assert_log_is_right(&dir, "ace.toml");
    assert!(dir.read("log.csv").starts_with("throw,round,count,card,next_count,payout\n"));
    assert_log_is_right(&dir, "f(n)=(n)d6;count=d4;(f(count)+f(1))/7");
    assert!(dir.read("log.csv").starts_with("throw,(n)d6_1,(n)d6_2,count,payout\n"));
    dir.write("many.toml", "[[rules]]\npay = 'max([sum(2d6) for i in 1..13])'");
    assert_log_is_right(&dir, "many.toml");
    assert!(dir.read("log.csv").starts_with("throw,2d6,payout\n"));
    assert_log_is_right(&dir, NAMES);
    let played = dir.run(&format!("play {NAMES} --seed 1"), "1\n3\n").stdout;
    assert!(["r: ", "The result is "].iter().all(|text| String::from_utf8_lossy(&played).contains(text)));
}

#[test]
fn names_take_their_tickets_and_their_rows_in_the_order_of_the_text() {
    let dir = Workdir::new();
    let odds = dir.json("odds r=d{'x','b','m'};r=='m' --by r");
    assert_eq!(column(&odds["by"], "value"), json!(["x", "b", "m"]));
    let counts =
        |game: &str| column(&dir.json(&format!("{game} --throws 1000 --seed 1"))["histogram"], "count");
    assert_eq!(counts("d{'x','b','m'}"), counts("d3"));
}

#[test]
fn a_second_figure_splits_odds_shards_and_logs_alike() {
    let dir = Workdir::new();
    let odds = dir.json("odds a=d2;a+d2 --by a");
    assert_eq!(
        odds["by"],
        json!([{"value": 1, "probability": 0.5, "mean": 2.5}, {"value": 2, "probability": 0.5, "mean": 3.5}])
    );
    assert_eq!(odds["joint"][0], json!({"payout": 2, "1": 0.25, "2": 0.0}));
    assert!(dir.failure("odds a=d2000;a --by a", 2).contains("too many values"));

    dir.write("ace.toml", ROUNDS);
    let run = "ace.toml --given throws>1 --by throws --seed 1 --throws";
    for shard in 1..=2 {
        dir.stdout(&format!("{run} 600000 --shard {shard}/2 --checkpoint {shard}.json"));
    }
    let merged = dir.json("merge 1.json 2.json");
    assert_eq!(column(&merged["by"], "exact_probability"), json!([0.5, 0.5]));
    assert_eq!(merged, dir.json(&format!("{run} 600000")));

    let logged = dir.json(&format!("{run} 100 --log log.csv"));
    assert_eq!(logged, dir.json(&format!("{run} 100")));
    let throws = |at: usize| logged["by"][at]["count"].as_u64().unwrap() as usize * (at + 2);
    assert_eq!(dir.read("log.csv").lines().count(), 1 + throws(0) + throws(1));
}
