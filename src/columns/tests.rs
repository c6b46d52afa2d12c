//! Columns against the readable stream, on chosen games and on random ones.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Dxsm;

use super::{Halt, Machine};
use crate::Progress;
use crate::exact::tests::model;
use crate::kernel::{Backend, Kernel, OrderedDraws};
use crate::model::{GameFile, LEFT_OUT, Model};
use crate::stats::Tally;
use crate::stream::second::LANES;
use crate::stream::{Stream, StreamReader};

/// Who plays a game's rounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Player {
    Columns,
    /// A round has a fault, which the readable stream must word.
    StreamForFault,
    /// The game is sound, but beyond columns.
    Stream,
}

fn agrees(model: &Model, rounds: usize) -> bool {
    player(model, rounds) == Player::Columns
}

/// What columns play must be just what the readable stream does, and alike on every kernel.
fn player(model: &Model, rounds: usize) -> Player {
    let (seed, block, progress) = (7, 3, Progress::new());
    let mut reader = StreamReader::new(model, seed, block);
    let expected: Result<Vec<_>, _> = (0..rounds).map(|_| reader.finish_round(&progress)).collect();
    let is_played = |backend| {
        let Some(mut machine) = Machine::new(model, backend) else {
            return false;
        };
        let mut list = Vec::new();
        let play = |machine: &mut Machine, mut list: Option<&mut Vec<i64>>| match Stream::of(model) {
            Stream::Second => machine.play_block(seed, block, rounds as u64, list, &progress),
            Stream::First(outcomes) => {
                let mut draws = OrderedDraws::new(backend, outcomes.count, seed);
                (0..rounds).step_by(LANES).try_for_each(|first| {
                    let draws = draws.columns_from((block << 20) + first as u64, LANES);
                    machine.play_draws(&draws[..LANES.min(rounds - first)], list.as_deref_mut())
                })
            }
        };
        let case = model.file.text();
        match (play(&mut machine, Some(&mut list)), &expected) {
            (Ok(()), Ok(expected)) => {
                let paid = expected.iter().map(|round| round.0.unwrap_or(LEFT_OUT));
                assert!(list.iter().copied().eq(paid), "{case}");
                machine.take_counts();
                play(&mut machine, None).unwrap();
                let counts = machine.take_counts();
                let payouts: Tally = expected.iter().filter_map(|round| Some((round.0?.into(), 1))).collect();
                let lengths: Tally = expected
                    .iter()
                    .filter(|round| model.has_rounds() && round.0.is_some())
                    .map(|round| (round.1.into(), 1))
                    .collect();
                assert_eq!(
                    [counts.payouts, counts.lengths].map(Tally::from_iter),
                    [payouts, lengths],
                    "{case}"
                );
                true
            }
            (Ok(()), Err(stop)) => panic!("{case}\nmissed {stop:?}"),
            (Err(Halt::Failed(error)), Ok(_)) => panic!("{case}\ninvented {error:?}"),
            (Err(_), _) => false,
        }
    };
    let in_columns = is_played(Backend::Portable);
    for backend in [Kernel::Avx2, Kernel::Avx512].into_iter().filter_map(Backend::new) {
        assert_eq!(is_played(backend), in_columns, "{backend:?}: {}", model.file.text());
    }
    match expected {
        _ if in_columns => Player::Columns,
        Err(_) => Player::StreamForFault,
        Ok(_) => Player::Stream,
    }
}

#[test]
fn every_built_in_game() {
    for name in GameFile::all_built_in_names() {
        assert!(agrees(&model(name), 9000), "{name}");
    }
}

#[test]
fn notation_of_every_kind() {
    let cases = [
        "20d20kh5",
        "30d10cs>=8",
        "8d8",
        "300d6",
        "200d6dl150",
        "run(20d12) * 100 + same(60d9) + distinct(60d99)",
        "beats(5d6, 9d4)",
        "d6!",
        "10d10!!kh5",
        "8d10!cs>=8",
        "4d6ro1dl1",
        "2d6rr<=2",
        "4dF! - d%",
        "3d6!!>=5ro<=2!7kl2",
        "d2!!",
        "3d4097 + d16777216",
        "d5000 * d7 - 2d20",
        "9d1 + 0d6 + d4096 + 13d2",
        "d5000!>=4000",
        "20d6min3max5 / 7 % 4",
        "(20d6 - 70) / 3 + (20d6 - 70) % 5 + 1000 / (d9 - 10)",
        "abs(20d6 - 70) * 1000000007 / 1000",
        "20d6 * 0.125 * 0.2",
    ];
    for text in cases {
        assert!(agrees(&model(text), 2500), "{text}");
    }
}

#[test]
fn decks_weights_and_dice_that_follow_the_state() {
    let counted = "until = 'n == 0'\ndefault = 'sum(a) * 7 + n'\nstate = [{ name = 'n', start = 9, next = 'max(n - d2, 0)' }]";
    let sections = [
        "count = 'n', faces = 6",
        "count = 'n / 4', faces = 9000",
        "count = 'n', faces = 70, replace = false",
        "count = 7, faces = 4100, replace = false",
        "count = 'n % 2', faces = [3, -1, 8], weights = ['n', '2 * n', '9 - n']",
        "faces = [3, -1, 8], weights = ['n', 2, 0], replace = false",
        "count = 4, faces = [3, -1, 8], weights = [0.0001, 2, 0.5]",
        "count = 7, faces = [3, -1, 8], weights = ['n', '2 * n', '90 - 9 * n']",
        "count = 'n', faces = [3, -1, 8], weights = ['n * n * n * n', 4, 5], replace = false",
        "count = 3, faces = [3, -1, 8], weights = [1000000007, 2000000000, 5]",
        "count = 'n', faces = [3, -1, 8], weights = ['n * n * n * 100000', '7 * n', 5000000]",
    ];
    for section in sections {
        let text = format!("{counted}\ndice = [{{ name = 'a', {section} }}]");
        assert!(agrees(&model(&text), 3000), "{section}");
    }
    let hands = "default = 'sum(a.rank) - 3 * max(b.rank) + same(b) + far[a[1].rank * 100000]'
        lookups.far = { 100000 = 5, 200000 = -9, 300000 = 2.5 }
        dice = [{ name = 'a', count = 5, replace = false, faces = { rank = '1..3', suit = ['x', 'y'] }, weights = [1, 2, 3, 0, 5, 6] },
                { name = 'b', count = 12, from = 'a' }]";
    assert!(agrees(&model(hands), 3000));
}

#[test]
fn a_state_that_outgrows_every_narrow_width() {
    let text = "until = 'n > 1000000000000'\nfinal = 'n % 1000'\nstate = [{ name = 'n', start = 1, next = 'n * d3 + d(min(n, 50))' }]";
    assert!(agrees(&model(text), 3000));
}

fn in_rounds(pay: &str) -> Model {
    model(&format!(
        "until = 'n == 0'\ndefault = '{pay}'\nstate = [{{ name = 'n', start = 3, next = 'n - 1' }}]"
    ))
}

#[test]
fn sides_and_modifiers_that_follow_the_state() {
    let cases = [
        "3d6kh2ro1",
        "3d6min2!",
        "5d6dl(n)ro<=2max4!!>=6kl2rr1",
        "2d(n + 1)",
        "9d(n * n * n) + (n)d(n * 2000)",
        "(n)d(n * n + 1)!",
        "4d(n + 2)rr<=(n)!!",
        "5d6!>=(n + 3)",
        "if(n > 1, (n * 2 - 3)d(n - 1) + 2d(n)!, 0)",
        "if(n == 1, (n * d3 * 3000000000000000000) % 7, 0)",
    ];
    for pay in cases {
        assert!(agrees(&in_rounds(pay), 2500), "{pay}");
    }
}

#[test]
fn a_fault_is_worded_by_the_readable_stream() {
    for pay in ["6 / (d6 - n)", "2d(n - 1)", "d(n)!", "d6 * 3000000000000000000 % 7"] {
        assert_eq!(player(&in_rounds(pay), 700), Player::StreamForFault, "{pay}");
    }
}

#[test]
fn what_is_beyond_columns_goes_to_the_readable_stream() {
    assert_eq!(player(&in_rounds("run(10000d20000)"), 2), Player::Stream);
}

/// Writes random expressions, many of which have faults.
struct GameWriter {
    random: Pcg64Dxsm,
    /// What the sizes of dice may read.
    sizes: &'static [&'static str],
}

impl GameWriter {
    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        choices.choose(&mut self.random).unwrap()
    }

    /// Fills in each `N`, `G`, `C`, `S` and `O` with a number, a group, a condition, a size or an operator.
    fn fill(&mut self, template: &str, depth: u32) -> String {
        let part = |letter| self.part(letter, depth).unwrap_or_else(|| letter.to_string());
        template.chars().map(part).collect()
    }

    fn part(&mut self, letter: char, depth: u32) -> Option<String> {
        let template = match (letter, depth) {
            ('N', 0) => {
                self.pick(&["S", "0", "1", "3", "(-2)", "100", "d6", "d300", "a[1]", "sum(a)", "(S)d4"])
            }
            ('N', _) => self.pick(&[
                "(N + N)",
                "(N - N)",
                "(N * N)",
                "(N / N)",
                "(N % N)",
                "(N / 3)",
                "(N % 7)",
                "abs(N)",
                "if(C, N, N)",
                "min(N, N)",
                "max(G)",
                "min(G)",
                "sum(G)",
                "same(G)",
                "distinct(G)",
                "run(G)",
                "count(G O N)",
                "count(G, N)",
                "highest(G, N % 3 + 1)",
                "beats(G, G)",
                "count(G in N..N)",
                "if(N in t, t[N % 3], 1)",
                "N",
            ]),
            ('G', 0) => {
                self.pick(&["a", "b", "3d4", "(S)d6", "(S)d5!", "2d3!!", "4d6ro1", "5d9dl1", "4d5dh2min2"])
            }
            ('G', _) => self.pick(&["[N, N, N]", "keep_highest(G, N % 4)", "keep_lowest(G, N)", "G", "G"]),
            ('C', 0) => "N O N",
            ('C', _) => self.pick(&["N O N", "(C and C)", "(C or C)", "(not C)", "N in G", "N in [1, 2, 5]"]),
            ('O', _) => self.pick(&["==", "!=", "<", "<=", ">", ">="]),
            ('S', _) => self.pick(self.sizes),
            _ => return None,
        };
        let depth = if self.random.random_ratio(1, 4) { 0 } else { depth.saturating_sub(1) };
        Some(self.fill(template, depth))
    }
}

#[test]
fn every_random_game_without_a_fault_runs_in_columns() {
    let declared = "lookups.t = { 0 = 4, 1 = -70, 2 = 900, 5 = 1 }\ndice = [{ name = 'a', count = 2, faces = [-1, 0, 2, 2, 5] }, ";
    let kinds: [(&[&str], String); 3] = [
        (&["1", "2"], format!("default = 'N'\n{declared}{{ name = 'b', faces = 3 }}]")),
        (&["0", "2", "7"], format!("rules = [{{ when = 'C', pay = 'N' }}]\n{declared}{{ name = 'b', count = 3, faces = 5, replace = false }}]")),
        (
            &["n", "2", "abs(s) % 3"],
            format!(
                "until = 'n == 0 or s == 3'\nfinal = 's'\ndefault = 'N'\n{declared}{{ name = 'b', count = 'n', faces = 5 }}]
                state = [{{ name = 'n', start = 4, next = 'n - 1' }}, {{ name = 's', start = 0, next = 'N' }}]"
            ),
        ),
    ];
    for ((seed, (sizes, template)), without_fault) in (0..).zip(kinds).zip([251, 238, 203]) {
        let mut writer = GameWriter { random: Pcg64Dxsm::seed_from_u64(seed), sizes };
        let mut in_columns = 0;
        for _ in 0..300 {
            let model = model(&writer.fill(&template, 3));
            let player = player(&model, 700);
            assert_ne!(player, Player::Stream, "it has no fault, and left columns:\n{}", model.file.text());
            in_columns += u32::from(player == Player::Columns);
        }
        assert_eq!(in_columns, without_fault);
    }
}
