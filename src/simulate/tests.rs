//! Runs and players against the readable stream.

use std::ops::ControlFlow;

use super::plan::MAX_THROWS;
use super::sums::{self, KeptTotal, Sums};
use super::*;
use crate::blocks::with_threads;
use crate::exact::tests::{file, model};
use crate::model::Model;
use crate::number::Amount;
use crate::report::{Dialect, RowSink};
use crate::stats::Tally;
use crate::stream::second::BLOCK_ROUNDS;
use crate::stream::{BLOCK_THROWS, StreamReader};
use crate::{Progress, exact};

fn finished(mut simulation: Simulation) -> Simulation {
    simulation.run(&Progress::new()).unwrap();
    assert_eq!(simulation.remaining(), 0);
    simulation
}

fn fault(model: &Model, throws: u64, seed: u64) -> String {
    Simulation::of(model, throws, seed).unwrap().run(&Progress::new()).unwrap_err().to_string()
}

fn rounds(model: &Model, seed: u64) -> impl Iterator<Item = (Option<i64>, u64)> {
    let (mut reader, progress) = (StreamReader::new(model, seed, 0), Progress::new());
    std::iter::repeat_with(move || reader.finish_round(&progress).unwrap())
}

fn read_slowly(model: &Model, throws: u64, seed: u64) -> Sums {
    let (mut sums, mut paid, mut counts) =
        (Sums::new(model.scale, throws), KeptTotal::default(), plan::OneByOne::default());
    let marks: Vec<u64> = sums::marks(throws).collect();
    for (thrown, (payout, length)) in (1..=throws).zip(rounds(model, seed)) {
        if let Some(payout) = payout {
            paid.add(KeptTotal { kept: 1, total: payout.into() });
            counts.add(payout, model.has_rounds().then_some(length));
        }
        marks.binary_search(&thrown).into_iter().for_each(|mark| sums.by_mark[mark] = paid);
    }
    let counts = counts.into_counts();
    Sums {
        throws,
        payouts: Tally::from_counts(counts.payouts, model.scale),
        lengths: Tally::from_counts(counts.lengths, 1),
        ..sums
    }
}

#[test]
fn counts_and_running_totals_are_those_of_the_stream_on_any_threads() {
    let cases = [
        (model("icosahedra"), 2 * BLOCK_THROWS + 77),
        (file("2d1000 * 0.5").given("d3 > 1").model().unwrap(), BLOCK_THROWS + 77),
        (file("d6").given("payout > 4").model().unwrap(), 30_000),
        (file("d6!").given("payout != 4").model().unwrap(), 2 * BLOCK_ROUNDS + 77),
        (model("craps-pass"), 2 * BLOCK_ROUNDS + 77),
        (model("3d6kh2ro1"), 3000),
    ];
    for (model, throws) in cases {
        let expected = read_slowly(&model, throws, 42);
        for threads in [1, 7] {
            let simulation = with_threads(threads, || finished(Simulation::of(&model, throws, 42).unwrap()));
            assert_eq!(simulation.sums, expected, "{}", model.name());
        }
    }
}

#[test]
fn a_stopped_run_equals_a_shorter_one_and_can_go_on() {
    let icosahedra = |throws| Simulation::of(&model("icosahedra"), throws, 42).unwrap();
    let (mut stopped, progress) = (icosahedra(1_000_000_000), Progress::new());
    stopped.run_while(&progress, &|| progress.done() < 3 * BLOCK_THROWS).unwrap();
    assert!(stopped.remaining() > 0 && stopped.done() == progress.done());
    let shorter = finished(icosahedra(stopped.done()));
    assert_eq!(stopped.histogram().unwrap(), shorter.histogram().unwrap());
    assert!(stopped.running_totals().eq(shorter.running_totals()));

    let counts: Vec<u64> =
        finished(stopped).histogram().unwrap().into_iter().map(|(_, count)| count).collect();
    assert_eq!(counts, [239994160, 360001606, 230011362, 119990587, 50002285]);
}

#[test]
fn one_thread_can_watch_and_cancel_its_own_work() {
    const ENOUGH: u64 = 3 << 20;
    let watch = || {
        let thread = std::thread::current().id();
        Progress::observed(move |done| {
            assert_eq!(std::thread::current().id(), thread);
            if done < ENOUGH { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })
    };
    with_threads(1, || {
        for game in ["icosahedra", "20d6"].map(model) {
            let mut simulation = Simulation::of(&game, MAX_THROWS, 1).unwrap();
            simulation.run(&watch()).unwrap();
            assert_eq!(simulation.done(), ENOUGH);

            let (mut players, progress) = (Players::of(&game, 1 << 30, 1 << 10, 1).unwrap(), watch());
            players.run(&progress).unwrap();
            assert_eq!((progress.done(), players.remaining()), (ENOUGH, (1 << 30) - (ENOUGH >> 10)));
        }
        // Face by face, as a chain, and outcome by outcome.
        for game in ["60d100kh30", "free-spins", "d4000 * d4000 % 7"] {
            let progress = watch();
            let solved = exact::solve(&model(game), 1, &progress);
            assert!(matches!(solved, Err(exact::SolveError::Cancelled)), "{game}");
            assert!((ENOUGH..2 * ENOUGH).contains(&progress.done()), "{game}: {}", progress.done());
        }
    });
}

#[test]
fn small_games_are_looked_up_in_a_table() {
    let has_table = |name| plan::ThrowPlan::new(&model(name)).table.is_some();
    let games = ["icosahedra", "poker-dice", "risk", "9d6", "d6!"];
    assert_eq!(games.map(has_table), [true, true, true, false, false]);
}

#[test]
fn notation_throws_what_the_same_dice_in_a_file_do() {
    let counts = |name| finished(Simulation::of(&model(name), 100_000, 1).unwrap()).histogram().unwrap();
    assert_eq!(counts("4d6kh3"), counts("4d6-drop-lowest"));
    let weighted = |dice: &str| {
        let text = format!("default = 'sum(d)'\n[[dice]]\nname = 'd'\ncount = 30\n{dice}");
        finished(Simulation::of(&model(&text), 5000, 1).unwrap()).sums
    };
    assert_eq!(weighted("faces = [1, 5, 9]\nweights = [0.5, 0, 1.5]"), weighted("faces = [1, 9, 9, 9]"));
}

#[test]
fn a_log_counts_what_a_run_does() {
    for (name, throws) in [("pig", BLOCK_ROUNDS + 9), ("9d6", 5000)] {
        let mut logged = Simulation::of(&model(name), throws, 3).unwrap();
        let (plain, mut log) =
            (finished(logged.clone()), RowSink::new("log", &logged.log_columns(), Dialect::Plain));
        logged.run_logged(&Progress::new(), &mut log).unwrap();
        assert_eq!(logged.sums, plain.sums);
        assert_eq!(Ok(log.rows()), plain.lengths().map_or(Ok(throws), |lengths| lengths.sum().try_into()));
    }
}

#[test]
fn a_run_is_lengthened_to_the_first_block_that_is_precise_enough() {
    let (model, variance) = (model("d6!"), 10.64);
    let lengthened = |throws, half_width: &str, variance| {
        let run = Simulation::of(&model, throws, 9).unwrap();
        run.with_precision(half_width.parse().unwrap(), variance).map(finished)
    };
    assert_eq!(lengthened(1000, "1", None).unwrap().done(), 1000);
    // 1.96^2 x 10.64 / 0.005^2 is 6.2 blocks.
    let run = lengthened(1000, "0.005", None).unwrap();
    assert_eq!(run.sums, finished(Simulation::of(&model, 7 * BLOCK_ROUNDS, 9).unwrap()).sums);
    assert_eq!(lengthened(1000, "0.005", Some(2.0 * variance)).unwrap().done(), 13 * BLOCK_ROUNDS);
    assert_eq!(lengthened(1000, "1e-9", Some(variance)).unwrap_err().code(), "too-precise");

    let mut hopeless =
        Simulation::of(&model, 1000, 9).unwrap().with_precision("1e-9".parse().unwrap(), None).unwrap();
    assert!(hopeless.run(&Progress::new()).unwrap_err().to_string().contains("10^15"));
}

#[test]
fn a_fault_counts_only_if_a_throw_of_the_run_meets_it() {
    for text in ["100 // (d999 - 7)", "100 // (d999 - 7) + 3d99", "100 // (d999 - 7) + d6!"] {
        let model = model(text);
        let first = turns(&model, 5).position(|turn| turn.is_err()).unwrap() as u64;
        let plain = finished(Simulation::of(&model, first, 5).unwrap());
        let precise = Simulation::of(&model, first, 5).unwrap().with_precision(1000.into(), None).unwrap();
        assert_eq!(finished(precise).sums, plain.sums);
        assert!(fault(&model, first + 1, 5).starts_with("division by zero on the throw d999 = 7"));
    }
}

#[test]
fn a_round_that_goes_on_for_ever_is_a_fault_that_shows_its_state() {
    let text = "until = 'n < 0'\nfinal = 1\nstate = [{ name = 'n', start = 0, next = 'if(n == 0 and d2 == 1, -1, n + 1)' }]";
    assert!(fault(&model(text), 1000, 1).contains("10^7 throws in the state n = 10000000"));
}

#[test]
fn the_limits_are_kept() {
    let game = model("icosahedra");
    assert!(Simulation::of(&game, MAX_THROWS, 0).is_ok());
    for throws in [0, MAX_THROWS + 1] {
        assert_eq!(Simulation::of(&game, throws, 0).unwrap_err().code(), "throws-out-of-range");
    }
}

/// One player after another: their totals, and how many are ruined.
fn play_slowly(players: &Players) -> (Tally, u64) {
    let model = players.model();
    let (stake, mut stream) = (model.stake().map_or(0, Amount::ticks), rounds(model, players.seed));
    let (mut totals, mut all_ruined) = (Vec::new(), 0);
    for _ in 0..players.count {
        let (mut total, mut ruined) = (0, false);
        for (payout, _) in stream.by_ref().take(players.throws as usize) {
            ruined |= players.bankroll.is_some_and(|bankroll| bankroll.ticks() + total < stake);
            if !ruined {
                total += i128::from(payout.unwrap() * (Amount::TICKS_PER_UNIT / model.scale)) - stake;
            }
        }
        totals.push((total, 1));
        all_ruined += u64::from(ruined);
    }
    (Tally::from_counts(totals, Amount::TICKS_PER_UNIT), all_ruined)
}

#[test]
fn players_take_their_own_stretch_of_the_stream() {
    let cases = [
        ("icosahedra", "10", Some("200"), 12_000, 100),
        ("icosahedra", "8.4", Some("8.3999"), 10, 5),
        ("icosahedra", "8.4", Some("300"), 2, BLOCK_THROWS + 5),
        ("poker-dice", "1.8125", Some("7.5"), 30, 7001),
        ("craps-field", "1", Some("3"), 60, 20_000),
        ("3d100 * 0.01", "1.5", Some("4"), 300, 301),
        ("free-spins", "2", Some("30"), 1000, 301),
        ("d1100000", "1", None, 1_100_000, 1),
    ];
    for (game, stake, bankroll, count, throws) in cases {
        let model = file(game).stake(stake.parse().unwrap()).model().unwrap();
        let mut players = Players::of(&model, count, throws, 5).unwrap();
        players.bankroll = bankroll.map(|amount| amount.parse().unwrap());
        let progress = Progress::new();
        players.run(&progress).unwrap();
        assert!((players.totals.clone(), players.ruined) == play_slowly(&players), "{game}");
        assert_eq!((progress.done(), players.remaining()), (count * throws, 0));
    }
}

#[cfg(feature = "files")]
#[test]
fn too_many_payouts_lose_the_histogram_and_survive_a_checkpoint() {
    let folder = tempfile::tempdir().unwrap();
    let whole = Simulation::of(&model("d4000000"), 2 * BLOCK_THROWS, 1).unwrap();
    let mut saved = whole.clone();
    Checkpoint::open(folder.path().join("run")).unwrap().run(&mut saved, &Progress::new()).unwrap();
    assert!(saved.histogram().is_none());
    assert_eq!(merge([folder.path().join("run")]).unwrap().sums, finished(whole).sums);
}

#[cfg(feature = "files")]
#[test]
fn shards_of_any_game_merge_into_the_whole_run() {
    let folder = tempfile::tempdir().unwrap();
    let given = file("(n)d6! * x").set("n", 2).set_decimal("x", "0.5".parse().unwrap()).given("d2 == 1");
    for (name, model) in [("rounds", model("free-spins")), ("given", given.of("payout + 1").model().unwrap())]
    {
        let whole = Simulation::of(&model, 2 * BLOCK_ROUNDS + 5, 1).unwrap();
        let paths = ["1/2", "2/2"].map(|shard| {
            let path = folder.path().join(format!("{name}{}", &shard[..1]));
            let mut share = whole.clone().with_shard(shard.parse().unwrap()).unwrap();
            Checkpoint::open(&path).unwrap().run(&mut share, &Progress::new()).unwrap();
            path
        });
        assert_eq!(merge(paths).unwrap().sums, finished(whole).sums);
    }
}
