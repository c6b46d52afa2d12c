//! `icosasim odds --solve` with `--at-least` or `--at-most`.

use crate::workdir::{Workdir, column, row};

fn solved(dir: &Workdir, question: &str) -> f64 {
    row(&dir.json(&format!("odds {question}"))["summary"], "solved")["exact"].as_f64().unwrap()
}

#[test]
fn the_first_value_to_reach_the_target_is_found() {
    let dir = Workdir::new();
    for (question, value) in [
        // The nearest are 46 and 16.
        ("birthday --solve people --mean 0.95 --at-least", 47.0),
        ("max((n)d6)==6 --solve n --mean 0.95 --at-least", 17.0),
        ("d20>=t --solve t --mean 0.24 --at-most", 17.0),
        // The figure only leaves the wanted side.
        ("d20>=t --solve t --mean 0.24 --at-least", 16.0),
        ("--stake 10 --solve jackpot --rtp 96.4% --at-most", 54.0),
        ("--solve stake --rtp 96% --at-least", 8.75),
        // The target is met exactly, and in the last two by many values.
        ("(n)d6 --solve n --mean 35 --at-least", 10.0),
        ("(n)d6 --solve n --mean 35 --at-most", 10.0),
        ("chance(p) --solve p --mean 30% --at-least", 0.3),
        ("d20>=t --solve t --set t=900 --mean 0 --at-most", 21.0),
        ("max((n)d6)>=1 --solve n --set n=40 --mean 1 --at-least", 1.0),
        // A peak that the strides step over, with and without a later crossing.
        ("d2*(n==27)+n/100 --solve n --mean 1 --at-least", 27.0),
        ("d2*(n==27) --solve n --mean 1 --at-least", 27.0),
        // No dice give no six, but the chance of just one comes down to the target at 20.
        ("count((n)d6==6)==1 --solve n --mean 0.11 --at-most", 20.0),
        ("d6+n --solve n --mean -10 --at-least", -13.0),
        ("(n)d6+5 --solve n --mean 3 --at-least", 0.0),
    ] {
        assert_eq!(solved(&dir, question), value, "{question}");
    }
}

#[test]
fn a_figure_that_rises_and_falls_gives_what_a_sweep_shows_from_any_start() {
    let dir = Workdir::new();
    let means = column(&dir.json("compare pig --sweep hold=1..45")["games"], "mean");
    let reaches = Vec::from_iter(means.as_array().unwrap().iter().map(|mean| mean.as_f64().unwrap() >= 7.5));
    let first =
        |wanted: bool| reaches.windows(2).position(|pair| pair == [!wanted, wanted]).unwrap() as f64 + 2.0;
    for start in [2, 20, 60] {
        let question = format!("pig --set hold={start} --solve hold --mean 7.5");
        assert_eq!(solved(&dir, &format!("{question} --at-least")), first(true));
        assert_eq!(solved(&dir, &format!("{question} --at-most")), first(false));
    }
}

#[test]
fn a_target_without_a_first_value_is_refused() {
    let dir = Workdir::new();
    for (question, code, said) in [
        // Coming within 1% is not reaching.
        ("d20*min(n,3) --solve n --mean 31.6 --at-least", 1, "the nearest is 31.5"),
        ("d6+min(n,3) --solve n --mean 9 --at-most", 1, "none is the first"),
        ("(n)d6 --solve n --mean 9 --at-least --at-most", 2, "--at-most"),
        ("d6 --at-least", 2, "--solve"),
    ] {
        let error = dir.failure(&format!("odds {question}"), code);
        assert!(error.contains(said), "{question}: {error}");
    }
}

#[test]
fn a_return_to_player_is_told_as_a_percentage() {
    let dir = Workdir::new();
    for (target, said) in [("100%", "is exactly 100%."), ("0.9620", "is 96%, which comes nearest to 96.2%.")]
    {
        let report = dir.stdout(&format!("odds --stake 10 --solve jackpot --rtp {target}"));
        assert!(report.replace('\n', " ").contains(said), "{report}");
    }
    let error = dir.failure("odds d20*min(n,3) --stake 50 --solve n --rtp 70% --at-least", 1);
    assert!(error.contains("at least 70%; the nearest is 63%,"), "{error}");
}
