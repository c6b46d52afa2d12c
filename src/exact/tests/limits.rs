//! Games at the edge: too large, endless or faulty.

use super::{assert_near, exact_mean, file, model, solved, try_to_solve};
use crate::Progress;
use crate::exact::budget::{Budget, Footprint};
use crate::exact::depth::Depth;
use crate::exact::stretch::Move;
use crate::exact::throw::Throw;
use crate::exact::weight::{Count, WeightSeries, Wide};
use crate::exact::{Outline, SolveError, enumerate, solve};
use crate::stats::ratio;

/// The coin is thrown until it shows 1, and then the `last` payment is made.
fn doubling(start: i64, sides: i64, next: &str, last: &str) -> String {
    format!(
        "until = 'over == 1'\nfinal = '{last}'\nlet = {{ coin = 'd{sides}' }}\n\
         state = [{{ name = 'pot', start = {start}, next = 'if(coin == 1, {next}, pot)' }},\n\
                  {{ name = 'over', start = 0, next = 'if(coin == 1, 0, 1)' }}]"
    )
}

fn fault(game: &str) -> String {
    match try_to_solve(&model(game)) {
        Err(SolveError::Fault(error)) => error.to_string(),
        other => panic!("{game}: {other:?}"),
    }
}

#[test]
fn a_game_without_a_mean_is_given_none() {
    let games = [
        doubling(1, 2, "pot * 2", "pot"),
        doubling(2, 2, "pot * 2", "pot"),
        doubling(1, 2, "pot * -2", "pot"),
        doubling(1, 3, "pot * 3", "pot"),
        doubling(1, 2, "pot * if(d2 == 1, 2, -2)", "pot"),
    ];
    for game in games {
        match try_to_solve(&model(&game)) {
            Ok(solution) => assert_eq!(solution.mean(), None, "{game}"),
            Err(error) => assert!(matches!(error, SolveError::OutOfReach), "{game}: {error}"),
        }
    }
}

#[test]
fn a_heavy_tail_keeps_only_the_moments_that_it_has() {
    // The pot doubles with chance 1/16, so its mean is (15/16) / (1 - 2/16), and it has no fourth moment.
    let solution = solved(&doubling(1, 16, "pot * 2", "pot"));
    assert_near(solution.mean().unwrap(), 15.0 / 14.0, 1e-12);
    assert_eq!(solution.payout.moments.unwrap().fourth, None);
}

#[test]
fn a_limit_that_is_often_passed_is_a_fault() {
    assert!(fault(&doubling(1, 2, "pot * 1000", "pot")).contains("limit of 10^12"));
    let text =
        "until = 'n == 3'\ndefault = 500000000000\nstate = [{ name = 'n', start = 0, next = 'n + 1' }]";
    assert!(fault(text).contains("limit of 10^12"));
}

#[test]
fn a_fault_names_a_throw_or_a_state_however_rare() {
    assert!(fault("100 // (30d6 - 180)").contains(&["6"; 30].join(" ")));
    let text = "until = 'n == 9'\nrules = [{ pay = '6 // (n + d2 - 9)' }]\nstate = [{ name = 'n', start = 0, next = 'n + 1' }]";
    assert!(fault(text).contains("= 2 in the state n = 7"), "{}", fault(text));
    let games = [
        "1 // (100d100 - 9871)",
        "1 // (50d100kh25 - 1234)",
        "1 // (3d6! - 300)",
        "1 // (1000 * 10d20 + 10d12 - 187023)",
        "r = 12d6; 1 // (100 * same(r) + 10 * run(r) + count(r == max(r)) - 441)",
        "1 // ((20d6cs>=5)d10 - 193)",
    ];
    for game in games {
        assert!(fault(game).contains(" on the throw "), "{}", fault(game));
        super::pools::check_example(&model(game)).unwrap();
    }
    // A fault counts only where its rule is worked out.
    assert_eq!(solved("if(40d6 > 240, 1 // (d2 - 1), 3)").mean(), Some(3.0));
}

#[test]
fn a_trap_is_found_among_states_without_end() {
    let text = "until = 'n == 0'\ndefault = 1\nstate = [{ name = 'n', start = 1, next = 'if(n == -1 or d9 == 9, -1, n + d3 - 2)' }]";
    assert!(fault(text).contains("can never end in the state n = -1"));
    let text =
        "until = 'n == 0'\ndefault = 'd6!'\nstate = [{ name = 'n', start = 1, next = 'min(n + payout, 5)' }]";
    assert!(fault(text).contains("10^7 throws in the state n = 5"));
}

#[test]
fn what_is_plainly_out_of_reach_is_given_up_at_once() {
    for game in ["same(5000d5000)", "d100000 * d100000 > 5", "run(3000d3000)", "beats(3000d100, 3000d100)"] {
        let progress = Progress::new();
        assert!(matches!(solve(&model(game), 1, &progress), Err(SolveError::GaveUp)), "{game}");
        assert!(progress.done() < 500_000_000, "{game}: {}", progress.done());
    }
}

/// Other values would change which games are solved.
#[test]
fn values_take_the_same_room_on_every_machine() {
    assert_eq!([Count::BYTES, Wide::BYTES, WeightSeries::<Count>::BYTES, Move::BYTES], [24, 16, 40, 48]);
    // A series of so many faces just fits in 64 MiB, at 48 bytes a face.
    let (progress, depth) = (Progress::new(), Depth::first());
    let fits = |sides: u32| {
        let model = model(&format!("d{sides} > 0"));
        let budget = &mut Budget::new(1, &progress);
        Throw::<Count>::new(&model, &[vec![model.payout]], depth, budget)
            .and_then(|mut throw| throw.answer(0, budget))
            .is_ok()
    };
    assert_eq!([(64 << 20) / 48, (64 << 20) / 48 + 1].map(fits), [true, false]);
}

#[test]
fn a_sum_too_wide_for_a_histogram_keeps_its_moments() {
    let solution = solved("5000d16777216 - 2 * 4d6kh3");
    assert_eq!(exact_mean(&solution.payout), ratio(2500 * 16_777_217i64, 1) - ratio(15869, 648));
    assert_eq!((solution.payout.least, solution.payout.distribution), (Some(5000 - 36), None));
}

#[test]
fn a_counter_that_cannot_end_is_told_at_once() {
    let counters = [
        ("n < 0", "n + 1", 0),
        ("n == 0", "n + d6", 0),
        ("n > 9 and false", "n + d3 - 2", 0),
        ("n == 7", "n + 2", 0),
        ("n == 7", "n + d2", 8),
        ("n == -7", "n - 1 - (n == -6)", -8),
        ("n == 7", "3 * n + 1", 4),
        ("n % 2 == 1", "n + 2 * d6", 0),
        ("n in [7, -5]", "n + d{-3, 3}", 0),
        ("n == 7", "n + 2d{-1, 1}", 0),
    ];
    for (until, next, state) in counters {
        let text =
            format!("until = '{until}'\ndefault = 1\nstate = [{{ name = 'n', start = 0, next = '{next}' }}]");
        let progress = Progress::new();
        let error = solve(&model(&text), 1, &progress).unwrap_err().to_string();
        assert!(error.contains(&format!("can never end in the state n = {state}\n")), "{error}");
        assert!(progress.done() < 100_000_000, "{}", progress.done());
    }
    let chase = "until = 'a == b'\ndefault = 'd6'\n\
                 state = [{ name = 'a', start = 0, next = 'a + 1' }, { name = 'b', start = 5, next = 'b + 1' }]";
    assert!(fault(chase).contains("10^7 throws in the state a = 10000000, b = 10000005"));
}

#[test]
fn batches_agree_with_the_interpreter() {
    let dice = "version = 2\ndice = [{ name = 'a', count = 3, faces = 5 }, { name = 'b', count = 2, faces = 4 }]\n\
                lookups = { prize = { 1 = 7, 2 = -3, 4 = 9 } }";
    let pays = [
        "if(a[1] in prize, prize[a[1]], 0) + if(b[2] in prize and a[2] > 2, prize[b[2]], a[3] // b[1])",
        "prize[b[2]]",
        "if(a[1] == 5 or b[2] == 4, 60 // (a[2] + b[1] - 9), 1)",
        "[a[1], b[2], 7, a[3] * b[1]][b[1]] + count([a[1], a[2], b[2]], b[1])",
        "[a[1], 6 // (a[1] + b[2] - 9)][1 + b[1] % 2]",
        "[a[1], b[2]][b[1] + a[1] - 1]",
        "sum([abs(a[1] - b[2]), same(a), -b[1], max(b)]) ^ 2",
        "sum([a[1] * 1800000000000000000, b[2] * 1000000000000000000, a[1] * -1800000000000000000]) % 7",
        "(-9223372036854775807 - b[2] % 2) // 1000000000000",
    ];
    for (pay, given) in
        pays.iter().flat_map(|pay| ["a[2] > 0", "b[2] != 3 and a[1] < 5"].map(|given| (pay, given)))
    {
        let rules =
            format!("rules = [{{ when = 'a[2] == b[1]', pay = 2 }}, {{ when = 'a[1] > 1', pay = '{pay}' }}]");
        let model = file(&format!("{dice}\n{rules}")).given(given).model().expect(pay);
        enumerate::assert_batches_agree(&model, &model.outcomes().unwrap());
    }
}

#[test]
fn a_long_table_of_rules_takes_far_fewer_steps_than_rules_times_outcomes() {
    let rules = String::from_iter((1..=2000).map(|n| format!("{{ when = 'd == {n}', pay = {} }},", n % 2)));
    let model = model(&format!("dice = [{{ name = 'd', count = 1, faces = 2000 }}]\nrules = [{rules}]"));
    let progress = Progress::new();
    let budget = &mut Budget::new(1, &progress);
    let solution = enumerate::solve(&model, &model.outcomes().unwrap(), None, budget).unwrap();
    assert_eq!(solution.mean(), Some(0.5));
    // The interpreter takes 20 steps or more for each rule.
    assert!(budget.spent() < 2 * 2000 * 2000, "{}", budget.spent());
}

#[test]
fn the_outline_of_fair_dice_agrees_with_their_histogram() {
    for game in
        ["3d6", "4d6", "d2", "2d5 - d8 + 3", "7 - 3 * d4", "2 * 3d4 + 2 * d7", "4dF", "3d1", "3d6 / 4"]
    {
        let (outline, law) = (Outline::of(&model(game), &Progress::new()).expect(game), solved(game).payout);
        let listed = law.distribution.unwrap();
        assert_eq!(
            (Some(outline.median), outline.width),
            (listed.percentile(50), listed.values().len() as u64)
        );
        assert_eq!(
            (outline.law.moments, outline.law.least, outline.law.most),
            (law.moments, law.least, law.most)
        );
    }
    for game in ["4d6kh3", "d6 * d4", "5 * d2 + d3", "3d{1, 1, 2}", "2d6!", "(d4)d6", "craps-pass"] {
        assert!(Outline::of(&model(game), &Progress::new()).is_none(), "{game}");
    }
}

#[test]
fn the_total_of_a_long_list_of_like_dice_is_that_of_a_pool() {
    assert_eq!(solved("sum([d6 for i in 1..40])").chances(), solved("40d6").chances());
    assert_eq!(exact_mean(&solved("sum([d1000000 for i in 1..10000])").payout), ratio(5_000_005_000i64, 1));
}

#[test]
fn a_small_game_is_solved_whatever_the_effort() {
    let progress = Progress::new();
    let small = model("poker-dice");
    assert_eq!(solve(&small, 0, &progress).unwrap().chances(), try_to_solve(&small).unwrap().chances());
    assert!(matches!(solve(&model("10d6"), 0, &progress), Err(SolveError::GaveUp)));
}

#[test]
fn a_rare_condition_is_followed_deep_enough_and_an_impossible_one_is_told() {
    let given = |condition| {
        try_to_solve(
            &file("let = { a = 'd6!!' }\nrules = [{ pay = 'sum(a)' }]").given(condition).model().unwrap(),
        )
    };
    let rare = given("sum(a) > 60").unwrap();
    assert_near(rare.mean().unwrap(), 64.2, 1e-10);
    assert_near(rare.p_given().unwrap(), 6f64.powi(-10), 1e-10);
    let never = file("3d6").given("payout > 18").model().unwrap();
    assert!(matches!(try_to_solve(&never), Err(SolveError::NeverGiven)));
}

#[test]
fn an_endless_round_that_starts_slowly_is_followed_to_its_end() {
    let text = "until = 'n < 0'\ndefault = 1\nstate = [{ name = 'n', start = 0, next = 'if(n >= 3000 and d2 == 1, -1, n + 1)' }]";
    assert_near(solved(text).mean().unwrap(), 3002.0, 1e-12);
}

#[test]
fn gains_and_losses_that_cancel_have_a_mean_of_nothing() {
    assert_eq!(solved("8d6! - 8d6!").mean(), Some(0.0));
    assert_near(solved("d6! >= 200").mean().unwrap(), 5.0 / 6f64.powi(34), 1e-9);
}
