//! Best play against a twin that tries every strategy, and each short way against the long one.

use std::cell::RefCell;
use std::collections::BTreeMap;

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Dxsm;

use super::Policy;
use crate::model::{Evaluator, GameFile, Model};
use crate::simulate::Simulation;
use crate::stream::StreamReader;
use crate::{Progress, exact};

fn model(text: &str) -> Model {
    GameFile::from_text("test.toml", &format!("version = 2\n{text}"))
        .unlinted()
        .model()
        .unwrap_or_else(|error| panic!("{error}\n{text}"))
}

fn policy(model: &Model) -> &Policy {
    Policy::of(model, 1, &Progress::new()).unwrap()
}

/// The mean in fractions, which must be that which the policy found in floats.
fn mean(model: &Model) -> f64 {
    let solution = exact::solve(model, 1, &Progress::new()).unwrap();
    assert!(!solution.is_mean_alone && (solution.mean().unwrap() - policy(model).mean()).abs() < 1e-9);
    solution.mean().unwrap()
}

fn assert_plays_as_solved(model: &Model, rounds: u64) {
    let solution = exact::solve(model, 1, &Progress::new()).unwrap();
    let mut simulation = Simulation::of(model, rounds, 1).unwrap();
    simulation.run(&Progress::new()).unwrap();
    let paid = simulation
        .histogram()
        .unwrap()
        .into_iter()
        .map(|(pay, count)| pay.numerator as f64 / pay.denominator as f64 * count as f64);
    let miss = paid.sum::<f64>() / rounds as f64 - solution.mean().unwrap();
    assert!(
        miss.abs() <= 1e-9 + 4.5 * (solution.variance().unwrap() / rounds as f64).sqrt(),
        "{}",
        model.file.text
    );
}

/// One way that a throw can go.
struct Path {
    chance: f64,
    /// Each situation that the player was in, and the option taken there.
    taken: Vec<(usize, usize)>,
    pay: f64,
    next: Option<Vec<i64>>,
}

/// Every way that a throw can go from a state, ticket by ticket, and the options in each situation. A situation
/// is all that the player has seen and done, with nothing merged or forgotten.
fn paths(model: &Model, state: &[i64]) -> (Vec<Path>, Vec<usize>) {
    let (mut evaluator, mut paths, mut widths) = (Evaluator::new(model), Vec::new(), Vec::new());
    let (mut situations, mut script) = (BTreeMap::new(), Vec::<(usize, usize)>::new());
    loop {
        let (mut chance, mut gone, mut taken, mut history) = (1.0, Vec::new(), Vec::new(), Vec::new());
        let forks = RefCell::new((0, &mut script));
        let fork = |ways: usize| {
            let (at, script) = &mut *forks.borrow_mut();
            let new = (*at == script.len()).then_some((0, ways));
            script.extend(new);
            *at += 1;
            script[*at - 1].0
        };
        evaluator.set_state(state);
        let thrown = evaluator.throw_choosing(
            |_, dice, faces| {
                for _ in 0..dice.count {
                    let left = Vec::from_iter(
                        (0..dice.tickets()).filter(|it| dice.deck.is_none() || !gone.contains(it)),
                    );
                    let ticket = left[fork(left.len())];
                    chance /= left.len() as f64;
                    gone.extend(dice.deck.map(|_| ticket));
                    faces.push(dice.face(ticket));
                }
                Ok(())
            },
            |choice, values, option| {
                let moment = model.moment(choice);
                moment.look(values);
                for sight in &model.choices().list[choice].sees {
                    moment.sight(values, sight, option)?;
                    history.push(vec![option.clone()]);
                }
                let (options, _) = moment.options(values)?;
                history.push(options.clone());
                let situation = *situations.entry(history.clone()).or_insert_with(|| {
                    widths.push(options.len());
                    widths.len() - 1
                });
                taken.push((situation, fork(options.len())));
                option.clone_from(&options[taken[choice].1]);
                history.push(vec![option.clone()]);
                Ok(())
            },
        );
        thrown.unwrap();
        let pay = evaluator.pay().unwrap().unwrap();
        let last = model.rounds.as_ref().map_or(Some(0), |rounds| evaluator.advance(rounds).unwrap());
        let next = last.is_none().then(|| evaluator.values.state.clone());
        paths.push(Path { chance, taken, pay: (pay + last.unwrap_or(0)) as f64 / model.scale as f64, next });
        while script.pop_if(|(way, ways)| *way + 1 == *ways).is_some() {}
        let Some((way, _)) = script.last_mut() else { return (paths, widths) };
        *way += 1;
    }
}

/// Every way to pick one of each of `widths`.
fn every(widths: &[usize]) -> impl Iterator<Item = Vec<usize>> {
    (0..widths.iter().product()).map(|mut rest: usize| {
        let digit = |&width: &usize| {
            let digit = rest % width;
            rest /= width;
            digit
        };
        widths.iter().map(digit).collect()
    })
}

/// The best mean of all strategies, each of which must end. `None` if they are too many to try.
fn by_brute_force(model: &Model) -> Option<f64> {
    let (mut states, mut ways) = (vec![Evaluator::new(model).values.state], Vec::new());
    let is_few = |widths: &[usize]| widths.iter().map(|&it| it as f64).product::<f64>() <= 3000.0;
    while ways.len() < states.len() {
        let (paths, widths) = paths(model, &states[ways.len()]);
        for next in paths.iter().filter_map(|path| path.next.clone()) {
            states.extend((!states.contains(&next)).then_some(next));
        }
        // For each way to play this state, the chance of going to each state, and last the mean payment.
        let row = |strategy: Vec<usize>| {
            let mut row = [0.0; 9];
            for path in
                paths.iter().filter(|path| path.taken.iter().all(|&(at, option)| strategy[at] == option))
            {
                row[8] += path.chance * path.pay;
                path.next
                    .iter()
                    .for_each(|next| row[states.iter().position(|it| it == next).unwrap()] += path.chance);
            }
            row
        };
        ways.push((is_few(&widths) && states.len() <= 8).then(|| Vec::from_iter(every(&widths).map(row)))?);
    }
    let widths = Vec::from_iter(ways.iter().map(Vec::len));
    let mean = |strategy: Vec<usize>| {
        let mut rows = Vec::from_iter(ways.iter().zip(strategy).map(|(rows, way)| rows[way]));
        while let Some(last) = rows.pop() {
            let (at, leaving) = (rows.len(), 1.0 - last[rows.len()]);
            for row in &mut rows {
                let factor = std::mem::take(&mut row[at]) / leaving;
                (0..at).chain([8]).for_each(|column| row[column] += factor * last[column]);
            }
            if at == 0 {
                return last[8] / leaving;
            }
        }
        unreachable!("there is a start")
    };
    let better = if model.choices().goal.is_least { f64::min } else { f64::max };
    is_few(&widths).then(|| every(&widths).map(mean).reduce(better))?
}

fn random_game(seed: u64) -> String {
    let random = &mut Pcg64Dxsm::seed_from_u64(seed);
    let mut pick = |all: &[&str]| all[random.next_u32() as usize % all.len()].to_owned();
    let has_rounds = pick(&["", "yes"]) == "yes";
    let (kept, state) =
        if has_rounds { (pick(&["true", "size(left(a)) <= 5"]), "s") } else { ("true".into(), "1") };
    let deck = format!("faces = [1, 2]\nweights = [3, 3]\nreplace = false\nreshuffle = '{kept}'");
    let a = pick(&[
        "faces = 2",
        "faces = 3",
        "count = 2\nfaces = 2",
        "faces = 2\nweights = [1, 2]",
        &deck,
        &deck,
    ]);
    let b = if a.contains("replace") {
        "from = 'a'".into()
    } else {
        pick(&["faces = 2", "faces = 2\ncount = 'x % 2 + 1'"])
    };
    let sights = if b.contains('x') { &["[]", "['a']"][..] } else { &["[]", "['a']", "['b']", "['clue']"] };
    let (first, x) = match pick(&["one", "one", "part", "again"]).as_str() {
        "one" => {
            (pick(&["options = [0, 1]", "options = '0..2'\nallow = 'c != sum(a)'", "options = 'a'"]), "c")
        }
        "part" => (
            pick(&["subset_of = 'a'", "subset_of = '[1, 2]'\nallow = 'sum(c) > sum(a)'\notherwise = '[]'"]),
            "sum(c)",
        ),
        _ if a == deck => ("reroll = 'a'".to_owned(), "size(c)"),
        _ => (pick(&["reroll = 'a'", "reroll = 'a'\nat_most = 1", "reroll = 'a'\ntimes = 2"]), "size(c)"),
    };
    let first = format!("[[choices]]\nname = 'c'\n{first}\nsees = {}", pick(sights));
    let seen = pick(&["[]", "['a']", "['b']", "['clue']"]);
    let (second, y) = match pick(&["", "yes"]).as_str() {
        "" => (String::new(), "1"),
        _ => (format!("[[choices]]\nname = 'e'\noptions = [1, 2]\nsees = {seen}"), "e"),
    };
    let mut mix = |by: &str| {
        let terms = ["sum(a)", "sum(b)", "x", y, &format!("x * sum(b) * {state}"), &format!("{y} * max(a)")]
            .map(|it| format!("{} * {it}", pick(&["0", "1", "2", "3", "5"])));
        format!("({}) % {by}", terms.join(" + "))
    };
    let (pay, next, last) = (mix("7"), mix("2"), mix("3"));
    let (top, end) = match has_rounds {
        true => (
            format!("until = 'chance(1/2)'\nfinal = '{last} + s'"),
            format!("[[state]]\nname = 's'\nstart = 0\nnext = '{next}'"),
        ),
        false => Default::default(),
    };
    let goal = pick(&["max", "min"]);
    format!(
        "goal = '{goal}'\n{top}\n[[dice]]\nname = 'a'\n{a}\n[[dice]]\nname = 'b'\n{b}\n\
         [let]\nx = '{x}'\nclue = 'sum(a) > sum(b)'\n{first}\n{second}\n[[rules]]\npay = '({pay} - 3) / 2'\n{end}"
    )
}

#[test]
fn random_games_agree_with_trying_every_strategy() {
    let mut tried = [0; 2];
    for seed in 0..300 {
        let model = model(&random_game(seed));
        let found = mean(&model);
        if let Some(best) = by_brute_force(&model) {
            assert!((found - best).abs() < 1e-9, "{found} is not {best} in\n{}", model.file.text);
            tried[usize::from(model.has_rounds())] += 1;
        }
        if seed % 5 == 0 {
            assert_plays_as_solved(&model, 1500);
        }
    }
    assert!(tried[0] >= 100 && tried[1] >= 50, "{tried:?}");
}

#[test]
fn a_draw_by_inclusion_and_exclusion_agrees_with_dealing_every_card() {
    for (faces, limit) in [
        ("{ rank = '1..4', suit = ['a', 'b', 'c'] }", ""),
        ("{ rank = '1..5', suit = ['a', 'b', 'a'] }", "at_most = 1"),
        ("{ rank = '1..6', suit = ['a', 'b'] }", "allow = 'size(hold) != 1 or max(hand.rank) == 6'"),
    ] {
        // A payout that reads the hold, even to no effect, must follow each hold by itself.
        let [short, long] = ["0", "size(hold) // 9"].map(|nothing| {
            model(&format!(
                "dice = [{{ name = 'hand', count = 3, replace = false, faces = {faces} }}]\n\
                 rules = [{{ pay = 'same(hand.rank) ^ 2 + run(hand.rank) * same(hand.suit) - 5 + {nothing}' }}]\n\
                 [[choices]]\nname = 'hold'\nreroll = 'hand'\n{limit}"
            ))
        });
        assert_eq!([&short, &long].map(|it| policy(it).space.tree.turns[0].draw.is_some()), [true, false]);
        let chances = |model| exact::solve(model, 1, &Progress::new()).unwrap().chances().unwrap();
        assert_eq!((mean(&short), chances(&short)), (mean(&long), chances(&long)));
        assert_plays_as_solved(&short, 4000);
    }
}

/// Fractions follow the plain layers, one state at a time. Floats take the shortcuts, in lanes.
#[test]
fn shortcuts_and_lanes_agree_with_plain_layers() {
    let model = model(
        "until = 'size(open) == 0'\nfinal = 'if(total >= 14, 9, 0)'\nrules = [{ pay = 'box * count(d, box)' }]\n\
         dice = [{ name = 'd', count = 4, faces = 4, weights = [2, 1, 1, 1] }]\n\
         choices = [{ name = 'keep', reroll = 'd', times = 2 }, { name = 'box', options = 'open', sees = ['d'] }]\n\
         state = [{ name = 'open', start = '[1, 2, 3, 4]', next = 'without(open, box)' },\n\
                  { name = 'total', start = 0, next = 'min(14, total + payout)' }]",
    );
    let layers = &policy(&model).space.tree.turns[0].layers;
    assert!(layers[1..5].iter().all(|layer| layer.shortcut.is_some()));
    assert!(mean(&model) > 20.0);
    assert_plays_as_solved(&model, 2000);
}

/// Dice with no 1 among them show 4 each on average, and five or six are best.
#[test]
fn many_dice_that_are_only_summed_are_folded() {
    let hog = model(
        "choices = [{ name = 'n', options = '1..40' }]\nlet = { r = '(n)d6' }\nrules = [{ pay = 'if(min(r) == 1, 0, sum(r))' }]",
    );
    assert!((mean(&hog) - 20.0 * (5.0f64 / 6.0).powi(5)).abs() < 1e-12);
}

#[test]
fn dice_may_be_thrown_again_after_some_are_dropped() {
    for dice in ["4d6kh3ro1", "3d4dl1rr<=2kh1", "3d4kl2xo", "3d6ro1kh2ro<=2"] {
        let plain = model(&format!("rules = [{{ pay = '{dice}' }}]"));
        let chosen = model(&format!(
            "choices = [{{ name = 'go', options = [false, true] }}]\nrules = [{{ pay = 'if(go, {dice}, 0)' }}]"
        ));
        let chances = |model| exact::solve(model, 1, &Progress::new()).unwrap().chances().unwrap();
        assert_eq!(chances(&chosen), chances(&plain), "{dice}");
    }
}

#[test]
fn a_rule_may_always_take_the_same_option() {
    let ruled = |rule| GameFile::built_in("pig-turn").unwrap().strategy(rule).model();
    assert_eq!(mean(&ruled("move='hold'").unwrap()), 0.0);
    assert_eq!(ruled("move='held'").err().unwrap().code(), "name-not-held");
}

#[test]
fn listed_options_are_those_that_weighing_takes() {
    let model = model(
        "rules = [{ pay = 'box * count(d, box)' }]\ndice = [{ name = 'd', count = 3, faces = 4 }]\n\
         choices = [{ name = 'keep', reroll = 'd', times = 2 }, { name = 'box', options = '1..4', sees = ['d'] }]",
    );
    // A policy that has just been found has listed nothing.
    let first_round = |model: &Model, seed| {
        StreamReader::new(model, seed, 0).finish_round(&Progress::new()).unwrap().0.unwrap()
    };
    for seed in 0..40 {
        let fresh = self::model(&model.file.text.replacen("version = 2\n", "", 1));
        assert_eq!(first_round(&model, seed), first_round(&fresh, seed));
    }
    let (policy, own) = (policy(&model), &mut Default::default());
    assert!(policy.visit(0, policy.space.turn(0).unwrap(), own).is_some());
}

#[test]
fn dice_may_explode_and_be_thrown_again() {
    for (dice, expected) in
        [("d6!", 4.2), ("d6!!", 4.2), ("2d6ro1", 47.0 / 6.0), ("d6rr<=2", 4.5), ("d4xo", 3.125)]
    {
        let game = format!(
            "choices = [{{ name = 'go', options = [false, true] }}]\nrules = [{{ pay = 'if(go, {dice}, 1)' }}]"
        );
        assert!((mean(&model(&game)) - expected).abs() < 1e-12, "{dice}");
    }
}

/// The fewest turns of Pig to reach 20, against plain iteration.
#[test]
fn a_race_with_cycles_passes_over_the_option_that_never_ends() {
    let race = model(
        "goal = 'min'\nuntil = 'score + total >= 20'\ndefault = 0\nfinal = 1\n\
         dice = [{ name = 'd', faces = 6 }]\nchoices = [{ name = 'move', options = ['hold', 'roll'] }]\n\
         rules = [{ when = \"move == 'hold' or d == 1\", pay = 1 }]\n\
         state = [{ name = 'score', start = 0, next = \"if(move == 'hold', score + total, score)\" },\n\
                  { name = 'total', start = 0, next = \"if(move == 'hold' or d == 1, 0, total + d)\" }]",
    );
    let mut turns = [[0.0f64; 26]; 26];
    for _ in 0..500 {
        for (score, total) in (0..20).flat_map(|score| (0..20 - score).map(move |total| (score, total))) {
            let roll = (2..=6).map(|face| turns[score][total + face]).sum::<f64>() + 1.0 + turns[score][0];
            turns[score][total] = (roll / 6.0).min(1.0 + turns[score + total][0]);
        }
    }
    assert!((mean(&race) - 1.0 - turns[0][0]).abs() < 1e-12);
    assert_plays_as_solved(&race, 2000);
}

#[test]
fn play_without_end_is_refused() {
    for (options, pay, last, code) in [
        ("['stop', 'wait']", "d", "0", Some("any-amount")),
        ("['wait', 'stop']", "0", "1", Some("endless-play")),
        ("['stop', 'wait']", "0", "-1", Some("endless-play")),
        ("['wait', 'stop']\nallow = \"move == 'wait'\"", "-1", "0", Some("endless-round")),
        ("['stop', 'wait']", "0", "1", None),
        ("['wait', 'stop']", "-d", "-9", None),
    ] {
        let model = model(&format!(
            "until = \"move == 'stop'\"\nfinal = '{last}'\ndice = [{{ name = 'd', faces = 6 }}]\n\
             rules = [{{ when = \"move == 'wait'\", pay = '{pay}' }}]\n[[choices]]\nname = 'move'\noptions = {options}"
        ));
        let error = Policy::of(&model, 1, &Progress::new()).err().map(|halt| halt.error(&model, 1));
        assert_eq!(error.as_ref().map(|error| error.code()), code, "{options} {pay} {last}");
    }
}

#[test]
fn solving_heeds_a_request_to_stop() {
    let (model, progress) = (GameFile::built_in("yahtzee").unwrap().model().unwrap(), Progress::new());
    progress.cancel();
    assert!(
        matches!(Policy::of(&model, 1, &progress), Err(super::Unsolved::Cancelled)) && progress.done() > 0
    );
}
