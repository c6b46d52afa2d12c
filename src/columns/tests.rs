//! Columns against the readable stream, on chosen games and on random ones.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Dxsm;

use super::assumptions::Assumptions;
use super::circuit::Circuit;
use super::nodes::Wiring;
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
        let model = model(name);
        if !["yahtzee", "video-poker"].contains(&name) {
            assert!(agrees(&model, if model.has_choices() { 3000 } else { 9000 }), "{name}");
        }
    }
}

#[test]
fn choices_by_best_play_and_by_rules() {
    let built_in = |name| GameFile::built_in(name).unwrap();
    let text = |text| GameFile::from_text("game", text);
    let games = [
        text(include_str!("../../tests/data/choices/bold-play.toml")),
        text(include_str!("../../tests/data/choices/red-and-black.toml")),
        built_in("pig-turn").strategy("move=if(total < 13, 'roll', 'hold')"),
        built_in("pig-turn").given("payout > 0"),
        built_in("three-doors").strategy("door=5 - opened"),
        text(
            "version = 2\ndice = [{ name = 'a', count = 3, faces = 4 }, { name = 'b', count = 'bet', faces = 6 }]
            choices = [
                { name = 'kept', subset_of = 'a', allow = 'size(kept) <= 2' },
                { name = 'bet', options = '0..3' },
                { name = 'side', options = [-1, 1], sees = ['b'] },
            ]
            rules = [{ pay = 'side * (sum(b) - sum(kept) - 4) - 2 * bet + same(a) * size(kept)' }]",
        ),
        text(
            "version = 2\ndice = [{ name = 'a', count = 2, faces = 6 }]\nrules = [{ pay = 'a[at] - a[3 - at] + at' }]
            choices = [{ name = 'at', options = [1, 2], sees = ['a'] }]",
        ),
    ];
    for game in games {
        let model = game.model().unwrap_or_else(|error| panic!("{error}"));
        assert!(agrees(&model, 3000), "{}", model.file.text());
    }
    let forbidden = built_in("pig-turn").strategy("move='roll'").model().unwrap();
    assert_eq!(player(&forbidden, 3000), Player::StreamForFault);
    let rerolls = text(include_str!("../../tests/data/choices/threes.toml")).model().unwrap();
    assert_eq!(player(&rerolls, 10), Player::Stream);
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
        "20d6min3max5 // 7 % 4",
        "(20d6 - 70) // 3 + (20d6 - 70) % 5 + 1000 // (d9 - 10)",
        "abs(20d6 - 70) * 1000000007 // 1000",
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
        "count = 'n // 4', faces = 9000",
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
fn a_state_whose_variables_trade_places_and_a_wait_that_pays_steadily() {
    let trade = "until = 'last == 1'\ndefault = 'a - 2 * b'\nstate = [
        { name = 'a', start = 1, next = 'b' },
        { name = 'b', start = 300, next = 'a' },
        { name = 'last', start = 0, next = 'd9' },
    ]";
    assert!(agrees(&model(trade), 3000));
    for pay in [0, 1, -3, 1000] {
        let wait = format!(
            "until = 'last == 1'\ndefault = {pay}\nstate = [{{ name = 'last', start = 0, next = 'd60' }}]"
        );
        assert!(agrees(&model(&wait), 1500), "{pay}");
    }
}

/// The bounds of the payout need 16 bits, and a table of it would need only 8.
#[test]
fn a_payout_that_is_smaller_than_its_bounds() {
    let text = "version = 2\nuntil = 'n == 1'\nfinal = 'm // 9999'\nlet.a = 'd12'
        default = 'a * a * 3 - (a - 1) * (a + 1) * 3 + a * (13 - a)'
        state = [{ name = 'n', start = 0, next = 'n + 1' }, { name = 'm', start = 0, next = 'd5000' }]";
    assert!(agrees(&model(text), 3000));
}

#[test]
fn a_chance_that_the_first_bits_do_not_settle() {
    // That is one draw in 65,536. The denominators lie either side of what 16 bits hold.
    for text in ["binomial(200, d32748/32749)", "binomial(200, d3/3)", "binomial(200, d40000/40001)"] {
        assert!(agrees(&model(text), 2000), "{text}");
    }
}

/// A look-up that is lost would only make games slower, so nothing else would tell.
#[test]
fn look_ups_make_a_slot_machine_cheaper() {
    let model = model(include_str!("../../tests/data/steps/slot-lines.toml"));
    let (mut circuit, mut wiring) = (Circuit::default(), Wiring::new(&model.graph, Vec::new()));
    super::pools::wire(
        &mut circuit,
        &mut wiring,
        (&model, &super::choices::Decider::ByRules),
        &Assumptions::new(&model),
    );
    wiring.wire(&mut circuit, [model.payout]);
    let payout = [wiring.get(model.payout).0];
    let before = circuit.cost(&payout, true);
    let kinds =
        |circuit: &Circuit| Vec::from_iter(circuit.gates.iter().map(|gate| (gate.width, gate.bounds)));
    let old_kinds = kinds(&circuit);
    super::cover::cover(&mut circuit, &payout, true);
    assert!(kinds(&circuit).starts_with(&old_kinds));
    let after = circuit.cost(&payout, true);
    assert!(4 * after < 3 * before, "{before} became {after}");
}

#[test]
fn a_fault_is_worded_by_the_readable_stream() {
    for pay in ["6 // (d6 - n)", "2d(n - 1)", "d(n)!", "d6 * 3000000000000000000 % 7"] {
        assert_eq!(player(&in_rounds(pay), 700), Player::StreamForFault, "{pay}");
    }
}

#[test]
fn what_is_beyond_columns_goes_to_the_readable_stream() {
    assert_eq!(player(&in_rounds("run(10000d20000)"), 2), Player::Stream);
}

#[test]
fn games_in_steps() {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/steps")).unwrap();
    let texts: Vec<String> =
        files.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap()).collect();
    assert!(texts.len() >= 8);
    for text in texts {
        assert!(agrees(&model(&text), 1500), "{text}");
    }
}

#[test]
fn games_of_one_line() {
    let cases = [
        "(d6+d6)/2",
        "count(100d2,1)/100 >= 0.55",
        "10d6/10 > 3.5",
        "mean(30d6)",
        "if(d6 == 6, 3/2, 0)",
        "8d6//2 + ceil(3d6/2) + round(d10/4)",
        "2^d4",
        "2 < d6 < 5",
        "r = 5d6; same(r) == 3 and distinct(r) == 2",
        "max(d20, d20) + (d20 >= 11)",
        "3d{1,1,2,3}",
        "d{0: 127/128, 100: 1/128}",
        "binomial(10, 1/3) == 3",
        "max([sum(2d6) for i in 1..24]) == 12",
        "size([x for x in 5d6 if x % 2 == 0])",
        "hit(bonus) = if(d20 + bonus >= 15, 2d6, 0); hit(5) + hit(5)",
        "count(join(2d6, d8) >= 5)",
        "6d10xo",
        "3d6xkh2",
        "d8rr[1,3,5,7]",
        // Dice that read dice.
        "(d4)d6",
        "((d20)d6!)d4kh3",
        "(d9)d(d100)",
        "(d3)d(d9 * 3000)ro<=(d20 * 100)",
        "5d6!>=(d4 + 2)",
        "(d5)d{1: d4, 2: d6 - 1, 7: 2}rr[2]xo",
        "3d{-5, 0, 9, 9}!!kh2ro<=0",
        "n = d6 - 2; if(n > 0, (n)d(n), 0)",
        "4d{1: 1, 2: 40000000000, 3: 30000000000}ro2",
        "binomial(d30, 400000000/1000000007)",
        "binomial(40, d9/(d9 + 9))",
        "binomial(d20, d1000 * 999983/1000000007)",
        "k = d6; if(k < 5, binomial(3, k/4), 7)",
        // Sums and counts of a varying number of dice.
        "(d200)d6 + count((d150)d9 >= 4) * 1000",
        "(d90)d{-128, 5, 127} + (d40)dF",
        "a = (d70)d100; k = d100; count(a < k) - 100 * count(a <= k) + 9999 * count(a != 7) + count(a, k)",
        "count((d9)d6 >= -128) + count((d9)d6 <= 127) + count((d9)d6 >= d300) + (d12)d6kh(d9)",
        // Runs of small values, which become look-ups.
        "a = d7 - 4; b = d5 - 3; if(a * b % 3 == 1, a * a * 50 - b, max(a, b) // 2 - 200) + 30d2",
        "a = d3; b = d4; c = d2; d = d5; ((a * b + c) % d + min(a, d) * c) * 1000003 + 30d2",
        "a = d20; b = d6; if(b != 3 and a % (b - 3) == 0, (a * 7 + 1) % 11 // 2, 5) + 30d2",
        // Powers and groups.
        "(d9 - 5)^(d20 - 1) % 1000 + d3000^3 + (d2000^(d4 - 1)) % 77",
        "n = d200; if(n < 9, n^n, 0)",
        "a = 6d6; b = without(a, 3d6); size(b) * 100 + sum(b) + same(b) + run(b)",
        "a = join((d3)d6, 5d8kh3, [d4, 2]); a[d6] * 100 + highest(a, 4) + distinct(a)",
        "a = [x * x for x in 7d6dl2 if x != 4]; i = d5; if(i <= size(a), a[i], 0)",
        "k = d6; a = [x for x in 8d6 if x >= k]; beats(a, 4d6) + sum(keep_lowest(a, 2))",
    ];
    for text in cases {
        assert!(
            agrees(
                &GameFile::expression(text).unlinted().model().unwrap_or_else(|error| panic!("{error}")),
                2000
            ),
            "{text}"
        );
    }
}

#[test]
fn hands_from_a_deck_that_lasts() {
    for copies in [2, 4, 8, 1000] {
        let text = format!(
            "until = 'n == 5'\ndefault = 'sum(a) - 2 * sum(b) + 3 * sum(c)'
            state = [{{ name = 'n', start = 0, next = 'n + 1' }}]
            dice = [
                {{ name = 'a', count = 2, faces = 13, weights = {:?}, replace = false, reshuffle = 'size(left(a)) < 16' }},
                {{ name = 'b', count = 'sum(a) % 3', from = 'a' }},
                {{ name = 'c', count = '1 + sum(b) % 4', from = 'a' }},
            ]",
            [copies; 13]
        );
        assert!(agrees(&model(&text), 1500), "{text}");
    }
}

#[test]
fn rounds_that_are_left_out() {
    for (game, given) in [("craps-pass", "throws > 1"), ("craps-pass", "point == 4"), ("pig", "payout > 0")] {
        assert!(agrees(&GameFile::built_in(game).unwrap().given(given).model().unwrap(), 3000), "{given}");
    }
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
    /// `M` and `H` are a number and a group of a game in steps, and `R` is from 1 to 4 and may read dice.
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
            ('R', 0) => self.pick(&["S", "d4", "v", "w", "3"]),
            ('R', _) => self.pick(&["(M % 4 + 1)", "v", "w", "S"]),
            ('M', 0) => self.pick(&["R", "d6", "sum(b)", "binomial(R, R / 5)", "binomial(3, v / (R + 4))"]),
            ('M', _) => self.pick(&[
                "(M - M)",
                "(M * M)",
                "(M // R)",
                "(R - 2)^(R)",
                "round(M / R)",
                "if(M O M, M, M)",
                "if(v > 2, sum((v - 3)d(v - 2)ro1), M)",
                "if(w > 1, sum(2d(w)!), M)",
                "sum(H)",
                "size(H)",
                "same(H)",
                "run(H)",
                "count(H O R)",
                "beats(H, H)",
                "pick(H, R)",
                "pick(H, R)",
                "max(join(H, [R]))",
            ]),
            ('H', 0) => self.pick(&[
                "b",
                "(R)d6",
                "(R * 5)d(R * R)",
                "(R)d(R * 3000)",
                "(R)d5xo>=(R)",
                "4d6kh(R)rr[1, 4]",
                "3d6dl1min(R)xo",
                "(R)d{-2, 3, 3, 7}x",
                "2d{1: R, 2: R - 1, 4: 2}rr2!!",
            ]),
            ('H', _) => self.pick(&[
                "join(H, H)",
                "without(H, H)",
                "without(H, R)",
                "keep_highest(H, R)",
                "keep_lowest(H, R)",
                "[x for x in H if x O 3]",
                "[x % 3 for x in H if x != 2]",
                "[x + v for x in H if x O w]",
                "[M for i in 1..3]",
                "H",
            ]),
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
            let model = model(&format!("version = 1\n{}", writer.fill(&template, 3)));
            let player = player(&model, 700);
            assert_ne!(player, Player::Stream, "it has no fault, and left columns:\n{}", model.file.text());
            in_columns += u32::from(player == Player::Columns);
        }
        assert_eq!(in_columns, without_fault);
    }
}

#[test]
fn every_random_game_in_steps_runs_in_columns() {
    let declared = "version = 2\nlet = { v = 'd4', w = 'sum((v)d6) % 4 + 1' }
        functions.'pick(group, at)' = 'if(at <= size(group), group[at], -1)'
        dice = [{ name = 'b', count = 'v', faces = 3, weights = ['w', 4, 2], replace = false }]";
    let in_rounds = "until = 'n == 1 or s == 3'\nfinal = 's'
        state = [{ name = 'n', start = 4, next = 'n - 1' }, { name = 's', start = 0, next = 'M % 5' }]";
    let kinds: [(&[&str], String); 2] = [
        (&["1", "2"], format!("default = 'M'\n{declared}")),
        (
            &["n", "(s % 4 + 1)"],
            format!(
                "default = 'M'\n{in_rounds}\n{}",
                declared.replace("weights = ['w', 4, 2], replace = false", "weights = ['w', 4, 'n']")
            ),
        ),
    ];
    for (seed, (sizes, template)) in (0..).zip(kinds) {
        let mut writer = GameWriter { random: Pcg64Dxsm::seed_from_u64(seed), sizes };
        for _ in 0..120 {
            let text = writer.fill(&template, 4);
            assert!(agrees(&model(&text), 600), "{text}");
        }
    }
}
