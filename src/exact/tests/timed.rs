//! Rounds with a deadline, followed throw by throw and solved as chains.

use num_bigint::BigUint;
use proptest::prelude::*;

use super::{assert_near, exact_mean, file, model, seeded, solved};
use crate::Progress;
use crate::exact::budget::Budget;
use crate::exact::{Solution, SolveError, chain, rewrite};
use crate::model::Model;
use crate::stats::ratio;

type Method = fn(&Model, &mut Budget) -> Result<Solution, SolveError>;

fn by(method: Method, model: &Model) -> Result<Solution, SolveError> {
    rewrite::with_model(model, &mut Budget::new(1, &Progress::new()), &method)
}

fn one_of(codes: &[&'static str]) -> impl Strategy<Value = &'static str> + use<> {
    prop::sample::select(codes.to_vec())
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn following_each_throw_agrees_with_the_chain(
        (start, count, deadline) in prop::sample::select(vec![(0, "n + 1", "n == 7"), (9, "n - 2", "n < 0"), (1, "3 + n", "n > 1")]),
        gain in one_of(&["d3 - 2", "d(x % 3 + 1)", "d2 * (n > 3)", "n * d2 - x", "(x % 2 + n % 2)d2", "max([n, 2 * d3])", "(n - x)"]),
        besides in one_of(&["", "or x == 1", "or x > n", "or d3 == 1", "or (x == 2 and n == 4)"]),
        last in one_of(&["x", "x * n", "x + d2", "x / 2"]),
        rules in one_of(&["", "rules = [{ when = 'gain > 0', pay = 'gain' }, { when = 'gain < 0', pay = 'gain' }]", "rules = [{ when = 'n == 3', pay = 'n' }]"]),
        given in prop::option::of(one_of(&["x > 0", "n != 1"])),
    ) {
        let text = format!(
            "version = 2\nuntil = '{deadline} {besides}'\nfinal = '{last}'\nlet = {{ gain = '{gain}' }}\n{rules}\n\
             state = [{{ name = 'x', start = 1, next = 'x + gain' }}, {{ name = 'n', start = {start}, next = '{count}' }}]"
        );
        let game = given.map_or(file(&text), |given| file(&text).given(given));
        let model = game.model().unwrap();
        match (by(chain::solve_timed, &model), by(chain::solve, &model)) {
            (Ok(timed), Ok(whole)) => prop_assert_eq!(format!("{timed:?}"), format!("{whole:?}"), "{}", text),
            (Err(SolveError::GaveUp), Err(SolveError::NeverGiven)) => {}
            // A payment that depends on when it came may leave the state short of the total.
            (Err(SolveError::GaveUp), Ok(_)) if !rules.is_empty() && last == "x + d2" => {}
            (timed, whole) => prop_assert!(false, "{text}\n{:?}\n{:?}", timed.err(), whole.err()),
        }
    }
}

#[test]
fn the_longest_streak_in_200_flips_is_counted_exactly() {
    let solution = solved(include_str!("../../../benches/steps/streak.toml"));
    // The sequences with no streak past `most` follow a Fibonacci recurrence of `most + 1` terms.
    let within = |most: usize| {
        let mut ways: Vec<BigUint> = (0..=most).map(|flips| BigUint::from(1u8) << flips).collect();
        (most..200).for_each(|_| ways.push(ways.iter().rev().take(most + 1).sum()));
        ways.swap_remove(200)
    };
    let all = BigUint::from(1u8) << 200u8;
    assert_eq!(
        exact_mean(&solution.payout),
        ratio((0..200).map(|most| &all - within(most)).sum::<BigUint>(), all)
    );
}

#[test]
fn weights_too_long_for_fractions_are_followed_in_floats() {
    let game = "until = 'n == 9000'\nfinal = 'x'\nstate = [{ name = 'n', start = 0, next = 'n + 1' },\n\
                { name = 'x', start = 0, next = 'if(chance(1 / 999999999989), 1, x)' }]";
    let solution = by(chain::solve_timed, &model(game)).unwrap();
    assert!(!solution.payout.moments.as_ref().unwrap().is_exact);
    assert_near(solution.mean().unwrap(), -(9000.0 * (-1.0 / 999_999_999_989f64).ln_1p()).exp_m1(), 1e-9);
    assert_eq!(solution.throws_per_round(), Some(9000.0));
}

#[test]
fn a_fault_before_the_deadline_is_shown() {
    let game = "until = 'n == 9'\nfinal = 'x'\nstate = [{ name = 'n', start = 0, next = 'n + 1' },\n\
                { name = 'x', start = 0, next = 'x + d2 + 1 // (n - 5)' }]";
    let Err(SolveError::Fault(error)) = super::try_to_solve(&model(game)) else {
        panic!("it divides by zero")
    };
    assert!(error.to_string().contains("n = 5"), "{error}");
}
