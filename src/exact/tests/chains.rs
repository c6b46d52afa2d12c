//! Random games of rounds, solved as chains and played out throw by throw.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;

use super::random::number;
use super::{file, model, seeded, slowly, try_to_solve};
use crate::exact::{Law, SolveError};
use crate::model::{Evaluator, Model};
use crate::stats::{Figure, ratio, to_float};

const FACES: usize = 3;

/// What a round comes to, from following it until all but 10^-19 has ended.
#[derive(Default)]
struct Played {
    payouts: BTreeMap<i128, f64>,
    lengths: BTreeMap<i128, f64>,
    rules: Vec<[f64; 2]>,
}

fn play(model: &Model) -> Played {
    let (rounds, mut evaluator) = (model.rounds.as_ref().unwrap(), Evaluator::new(model));
    let mut played = Played { rules: vec![[0.0; 2]; model.rules.len()], ..Played::default() };
    let mut playing = BTreeMap::from([(rounds.start.clone(), BTreeMap::from([(0, 1.0)]))]);
    let mut length = 0;
    while playing.values().flat_map(BTreeMap::values).sum::<f64>() > 1e-19 {
        length += 1;
        for (state, totals) in std::mem::take(&mut playing) {
            evaluator.set_state(&state);
            let here: f64 = totals.values().sum();
            for (faces, chance) in slowly::throws(&mut evaluator) {
                evaluator.set_state(&state);
                slowly::replay(&mut evaluator, &faces);
                let paid = evaluator.pay().unwrap().unwrap();
                for (rule, [times, paid]) in model.rules.iter().zip(&mut played.rules) {
                    *times += here * chance * evaluator.value(rule.pays).unwrap() as f64;
                    *paid += here * chance * evaluator.value(rule.paid).unwrap() as f64;
                }
                let last = evaluator.advance(rounds).unwrap();
                let after = match last {
                    Some(_) if !evaluator.keeps(rounds).unwrap() => continue,
                    Some(_) => {
                        *played.lengths.entry(length).or_default() += here * chance;
                        &mut played.payouts
                    }
                    None => playing.entry(evaluator.values.state.clone()).or_default(),
                };
                for (total, its_chance) in totals.iter().filter(|(_, chance)| **chance > 1e-25) {
                    *after.entry(total + i128::from(paid + last.unwrap_or(0))).or_default() +=
                        chance * its_chance;
                }
            }
        }
    }
    played
}

fn check(law: &Law, chances: &BTreeMap<i128, f64>) -> Result<(), TestCaseError> {
    let ours = law.distribution.as_ref().unwrap();
    let ours: BTreeMap<i128, f64> = ours.values().iter().copied().zip(ours.chances()).collect();
    for value in ours.keys().chain(chances.keys()) {
        let [ours, theirs] = [&ours, chances].map(|chances| chances.get(value).copied().unwrap_or(0.0));
        prop_assert!((ours - theirs).abs() < 1e-12, "{value}: {ours} is not {theirs}");
    }
    let moment = |about: f64, power| {
        chances.iter().map(|(&value, chance)| (value as f64 - about).powi(power) * chance).sum::<f64>()
    };
    let (mean, moments) = (moment(0.0, 1), law.moments.clone().unwrap());
    let spread = moment(mean, 2).sqrt() + 1.0;
    for (power, ours) in (1..).zip([Some(moments.mean), moments.variance, moments.third, moments.fourth]) {
        let (ours, theirs) = (to_float(&ours.unwrap()), if power == 1 { mean } else { moment(mean, power) });
        let is_near = (ours - theirs).abs() < 1e-7 * spread.powi(power);
        prop_assert!(is_near, "moment {power}: {ours} is not {theirs}");
    }
    prop_assert!(law.least.is_none_or(|least| chances.keys().next() == Some(&least)));
    prop_assert!(law.most.is_none_or(|most| chances.keys().next_back() == Some(&most)));
    Ok(())
}

fn check_game(model: &Model) -> Result<bool, TestCaseError> {
    let (solution, mut played) = (try_to_solve(model).unwrap(), play(model));
    if let Some(kept) = solution.p_given() {
        prop_assert!((played.lengths.values().sum::<f64>() - kept).abs() < 1e-12);
        played.payouts.values_mut().chain(played.lengths.values_mut()).for_each(|chance| *chance /= kept);
        // Playing counts what the rules do in all rounds.
        played.rules.clear();
    }
    check(&solution.payout, &played.payouts)?;
    check(solution.lengths.as_ref().unwrap(), &played.lengths)?;
    for (ours, theirs) in solution.rules.iter().zip(played.rules) {
        for (ours, theirs) in [&ours.times, &ours.mean_paid].into_iter().zip(theirs) {
            prop_assert!((ours.as_ref().unwrap().to_float() - theirs).abs() < 1e-9);
        }
    }
    Ok(solution.payout.moments.unwrap().is_exact)
}

/// The states that can follow from `start`, where 0 ends the round.
fn reachable(moves: &[usize], start: usize) -> BTreeSet<usize> {
    let mut reached = BTreeSet::from([start]);
    for _ in 0..moves.len() {
        let next = reached
            .iter()
            .filter(|&&state| state > 0)
            .flat_map(|state| &moves[(state - 1) * FACES..][..FACES]);
        reached.extend(next.copied().collect::<Vec<_>>());
    }
    reached
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn any_small_chain_agrees_with_playing_it_out(
        (moves, pays) in (1..6usize).prop_flat_map(|states| (
            prop::collection::vec(prop_oneof![1 => Just(0), 4 => 1..=states], states * FACES),
            prop::collection::vec(prop_oneof![4 => Just(0), 1 => -2..3i64], states * FACES),
        )),
        die in prop::sample::select(vec!["d3", "2d3kh1", "d3ro(s)"]),
        // Paying for each move along the board gives loops that add up to nothing.
        pay in prop::sample::select(vec!["pays[key]", "moves[key] - s"]),
    ) {
        let text = format!(
            "until = 's == 0'\nfinal = 2\nlet = {{ key = '(s - 1) * 3 + {die}' }}\n\
             lookups = {{ moves = {moves:?}, pays = {pays:?} }}\n\
             state = [{{ name = 's', start = 1, next = 'moves[key]' }}]\n\
             rules = [{{ when = '{pay} != 0', pay = '{pay}' }}, {{ when = 'moves[key] == 0', pay = 's * d2' }}]"
        );
        let trapped: Vec<usize> = reachable(&moves, 1).into_iter().filter(|&state| !reachable(&moves, state).contains(&0)).collect();
        if trapped.is_empty() {
            prop_assert!(check_game(&model(&text))?, "finitely many states give fractions");
        } else {
            let Err(SolveError::Fault(error)) = try_to_solve(&model(&text)) else { panic!("{text}") };
            let shows = |state| error.to_string().contains(&format!("can never end in the state s = {state}"));
            prop_assert!(trapped.iter().any(shows), "{error}");
        }
    }

    /// Tables are remembered from state to state, so each must depend on no more than it says.
    #[test]
    fn rules_that_read_the_state_agree_with_playing_them_out(
        [next, when, pay] in prop::array::uniform3(number(&["a", "b"], &["s", "t", "(s + t)", "max(a)"])),
    ) {
        let text = format!(
            "until = 'n == 3'\nfinal = 's'\nlet = {{ a = '(s)d3', b = '2d(t)' }}\n\
             state = [{{ name = 's', start = 2, next = '{next} % 2 + 2' }}, {{ name = 't', start = 2, next = 's' }},\n\
                      {{ name = 'n', start = 0, next = 'n + 1' }}]\n\
             rules = [{{ when = '{when} > 1', pay = '{pay}' }}]"
        );
        let model = file(&text).model().ok().filter(|model| !matches!(try_to_solve(model), Err(SolveError::Fault(_))));
        prop_assume!(model.is_some());
        prop_assert!(check_game(&model.unwrap())?);
    }
}

#[test]
fn chains_in_floats_agree_with_playing_them_out() {
    let games = [
        // States without end.
        "until = 'n == 0'\nstate = [{ name = 'n', start = 2, next = 'n - 1 + if(d8 == 8, 2, 0)' }]\nrules = [{ pay = 'd3 - 2' }]",
        "until = 'over == 1'\nfinal = 'n * n'\nstate = [{ name = 'n', start = 0, next = 'n + d2' }, { name = 'over', start = 0, next = 'd2' }]",
        // Explosions.
        "until = 'hp <= 0'\nstate = [{ name = 'hp', start = 9, next = 'hp - payout' }]\nrules = [{ pay = 'd4!' }]",
    ];
    for game in games {
        assert!(!check_game(&model(game)).unwrap(), "{game}");
    }
}

#[test]
fn dice_that_depend_on_the_state_agree_with_playing_it_out() {
    let games = [
        // An urn that empties.
        "until = 'red == 0'\ndefault = 1\n\
         dice = [{ name = 'ball', faces = ['red', 'blue'], weights = ['red', 'blue'] }]\n\
         state = [{ name = 'red', start = 2, next = \"red - if(ball == 'red', 1, 0)\" },\n\
                  { name = 'blue', start = 3, next = \"blue - if(ball == 'blue', 1, 0)\" }]",
        // Dice that stay in play while they match the highest.
        "until = 'n <= 1'\nlet = { pool = '(n)d3' }\nrules = [{ when = 'same(pool) < n', pay = 'max(pool)' }]\n\
         state = [{ name = 'n', start = 3, next = 'count(pool == max(pool))' }]",
    ];
    for game in games {
        assert!(check_game(&model(game)).unwrap(), "{game}");
    }
}

#[test]
fn lasting_decks_agree_with_playing_them_out() {
    let games = [
        ("card.x == 1 or n == 4", "false", "1"),
        ("n == 4", "card.y == 2", "card.x == 3"),
        ("n == 5", "size(left(card)) < 5", "card.x % 2"),
        ("n == 3", "false", "count(left(card).y, 1) * (card.x == 1)"),
        ("n == 3", "false", "sum(left(card).x) + same(left(card).y)"),
    ];
    for (until, reshuffle, pay) in games {
        let game = format!(
            "until = '{until}'\nrules = [{{ pay = '{pay}' }}]\nstate = [{{ name = 'n', start = 0, next = 'n + 1' }}]\n\
             dice = [{{ name = 'card', faces = {{ x = [1, 2, 3], y = [1, 2] }}, replace = false, reshuffle = '{reshuffle}' }}]"
        );
        assert!(check_game(&model(&game)).unwrap(), "{game}");
    }
}

#[test]
fn rounds_that_are_given_agree_with_playing_them_out() {
    let game = "until = 'x <= 0 or x >= 3'\nrules = [{ when = 'r == 3', pay = 2 }]\nlet = { r = 'd3' }\n\
                state = [{ name = 'x', start = 1, next = 'x + if(r == 1, -1, 1)' }]";
    for (of, given, is_finite) in [
        ("payout", "x == 3", true),
        ("throws", "r == 1", true),
        ("payout", "throws >= 3", true),
        ("throws <= 4", "payout > 1", true),
        ("x", "throws % 3 == 0", false),
    ] {
        let model = file(game).of(of).given(given).model().unwrap();
        assert_eq!(check_game(&model).unwrap(), is_finite, "{of} given {given}");
    }
    let won = try_to_solve(&file(game).given("x == 3").model().unwrap()).unwrap();
    // A round that is won has 2 steps up, and 2/7 of a detour on average. Half of its steps up pay.
    assert_eq!(won.rules[0].times, Some(Figure::Fraction(ratio(8, 7))));
    assert_eq!(won.rules[0].mean_paid, Some(Figure::Fraction(ratio(16, 7))));
    let never = try_to_solve(&file(game).given("x == 3 and throws == 1").model().unwrap());
    assert!(matches!(never, Err(SolveError::NeverGiven)));
}
