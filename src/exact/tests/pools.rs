//! Random games of one throw, solved face by face and die by die.

use std::collections::BTreeMap;

use proptest::prelude::*;

use super::random::{
    cards, dice_that_read_dice, hands_that_read_hands, listed_faces_with_modifiers, plain_dice, rethrown_dice,
};
use super::{seeded, slowly};
use crate::Progress;
use crate::exact::budget::Budget;
use crate::exact::depth::Depth;
use crate::exact::throw::Throw;
use crate::exact::weight::Count;
use crate::exact::{Solution, SolveError, enumerate, means, one_throw, rewrite};
use crate::model::{Evaluator, GameFile, Model, Problem};

fn face_by_face(model: &Model) -> Result<Solution, SolveError> {
    one_throw::solve(model, &mut Budget::new(1, &Progress::new()))
}

/// The throw that is shown for a fault must have one.
pub(super) fn check_example(model: &Model) -> Result<(), TestCaseError> {
    let check = |model: &Model, _: &mut Budget| Ok(check_own_example(model));
    rewrite::with_model(model, &mut Budget::new(1, &Progress::new()), &check).unwrap()
}

fn check_own_example(model: &Model) -> Result<(), TestCaseError> {
    let nodes: Vec<_> = model.given.into_iter().chain([model.payout]).collect();
    let find = |values: &[Result<i64, _>]| {
        values.iter().find_map(|value| value.err()).filter(|_| values.len() == 1 || values[0] != Ok(0))
    };
    let progress = Progress::new();
    let budget = &mut Budget::new(1, &progress);
    let mut throw = Throw::<Count>::new(model, &[nodes], Depth::first(), budget).unwrap();
    let faces = throw.example(Problem::NoWayOut.at(0), &find, budget).unwrap();
    let mut evaluator = Evaluator::new(model);
    let can_fall = model.graph.pools.iter().any(|pool| !pool.steps.is_empty())
        || faces.concat().len() >= 12
        || slowly::throws(&mut evaluator).iter().any(|(throw, _)| *throw == faces);
    prop_assert!(can_fall, "{faces:?} cannot be thrown");
    slowly::replay(&mut evaluator, &faces);
    prop_assert!(evaluator.pay().is_err(), "{:?} has no fault", evaluator.values.faces);
    Ok(())
}

pub(super) fn check_against_every_throw(model: &Model) -> Result<(), TestCaseError> {
    let mut evaluator = Evaluator::new(model);
    let (mut payouts, mut rules) = (BTreeMap::new(), vec![[0.0; 2]; model.rules.len()]);
    let (solved, mut has_fault) = (face_by_face(model), false);
    for (faces, chance) in slowly::throws(&mut evaluator) {
        slowly::replay(&mut evaluator, &faces);
        let paid = evaluator.pay();
        has_fault |= paid.is_err();
        let Ok(Some(payout)) = paid else { continue };
        *payouts.entry(i128::from(payout)).or_insert(0.0) += chance;
        for (rule, [times, paid]) in model.rules.iter().zip(&mut rules) {
            *times += chance * evaluator.value(rule.pays).unwrap() as f64;
            *paid += chance * evaluator.value(rule.paid).unwrap() as f64 / model.scale as f64;
        }
    }
    let solution = match solved {
        Err(SolveError::Fault(_)) => {
            prop_assert!(has_fault || model.graph.pools.iter().any(|pool| !pool.steps.is_empty()));
            return check_example(model);
        }
        Err(SolveError::NeverGiven | SolveError::OutOfReach) if payouts.is_empty() => return Ok(()),
        Err(SolveError::GaveUp) => return Err(TestCaseError::reject("too large")),
        solved => solved.unwrap(),
    };
    prop_assert!(!has_fault);
    if let Ok(by_parts) = rewrite::with_model(model, &mut Budget::new(1, &Progress::new()), &means::solve)
        && let Some(mean) = solution.mean()
    {
        prop_assert!((by_parts.mean().unwrap() - mean).abs() < 1e-8 * (1.0 + mean.abs()));
    }
    prop_assume!(solution.mean().is_some(), "too large to solve twice as deep");
    let kept: f64 = payouts.values().sum();
    let is_near = |ours: f64, theirs: f64| (ours - theirs).abs() < 1e-9 * (1.0 + theirs.abs()) / kept;
    prop_assert!(is_near(solution.p_given().unwrap_or(1.0), kept));
    let ours = solution.payout.distribution.as_ref().unwrap();
    let ours: BTreeMap<i128, f64> = ours.values().iter().copied().zip(ours.chances()).collect();
    for payout in ours.keys().chain(payouts.keys()) {
        let [ours, theirs] = [&ours, &payouts].map(|chances| chances.get(payout).copied().unwrap_or(0.0));
        prop_assert!(is_near(ours, theirs / kept), "{payout}: {ours} is not {}", theirs / kept);
    }
    for (ours, [times, paid]) in solution.rules.iter().zip(rules) {
        prop_assert!(is_near(ours.times.as_ref().unwrap().to_float(), times / kept));
        prop_assert!(is_near(ours.mean_paid.as_ref().unwrap().to_float() / 100.0, paid / kept / 100.0));
    }
    Ok(())
}

/// A fault in constants, as in `highest([1, 2], 3)`, is found on loading.
fn loaded(file: &GameFile) -> Result<Model, TestCaseError> {
    file.clone().model().map_err(|error| TestCaseError::reject(error.to_string()))
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn plain_dice_agree_exactly_with_enumeration(file in plain_dice()) {
        let model = loaded(&file)?;
        let (outcomes, progress) = (model.outcomes().unwrap(), Progress::new());
        enumerate::assert_batches_agree(&model, &outcomes);
        match (face_by_face(&model), enumerate::solve(&model, &outcomes, None, &mut Budget::new(1, &progress))) {
            (Ok(ours), Ok(theirs)) => prop_assert_eq!(format!("{ours:?}"), format!("{theirs:?}")),
            (Err(SolveError::Fault(_)), Err(SolveError::Fault(_))) => check_example(&model)?,
            (Err(SolveError::NeverGiven), Err(SolveError::NeverGiven)) => {}
            (ours, theirs) => prop_assert!(false, "{ours:?} is not {theirs:?}"),
        }
    }

    #[test]
    fn dice_that_read_dice_agree_with_every_throw(file in dice_that_read_dice()) {
        check_against_every_throw(&loaded(&file)?)?;
    }

    #[test]
    fn hands_that_read_hands_agree_with_every_deal(file in hands_that_read_hands()) {
        check_against_every_throw(&loaded(&file)?)?;
    }

    #[test]
    fn cards_agree_with_every_deal(file in cards()) {
        check_against_every_throw(&loaded(&file)?)?;
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn listed_faces_agree_with_every_throw(file in listed_faces_with_modifiers()) {
        check_against_every_throw(&loaded(&file)?)?;
    }

    #[test]
    fn modifiers_in_any_order_agree_with_every_throw(file in rethrown_dice()) {
        check_against_every_throw(&loaded(&file)?)?;
    }
}

/// Floats let go of tails that fractions keep, and take other ways to sums.
#[test]
fn large_pools_in_floats_agree_with_fractions() {
    let games = [
        "300d6",
        "40d6 + 30d8 - 20d10 + 9dF",
        "200d6kh150",
        "150d10dh10dl120",
        "same(30d230)",
        "distinct(40d130)",
        "beats(3d6, 140d6ro1kl9)",
        "run(70d45) > 4",
    ];
    for game in games {
        let (model, progress) = (super::model(game), Progress::new());
        let exact = face_by_face(&model).unwrap();
        let floats = one_throw::in_floats(&model, &mut Budget::new(1, &progress)).unwrap();
        assert!(exact.outcomes.is_some() && floats.unaccounted() <= 1e-12, "{game}");
        super::assert_near(floats.mean().unwrap(), exact.mean().unwrap(), 1e-11);
        super::assert_near(floats.variance().unwrap(), exact.variance().unwrap(), 1e-10);
        let (ours, mut missing) = (floats.chances().unwrap(), 0.0);
        for (payout, chance) in exact.chances().unwrap() {
            match ours.iter().find(|ours| ours.0 == payout) {
                Some(&(_, found)) => {
                    assert!(found >= floats.unaccounted() && found >= chance / 2.0, "{game}: {payout}");
                    missing += (chance - found - 1e-11 * chance).max(0.0);
                }
                None => assert!(chance <= 2.0 * floats.unaccounted(), "{game}: {payout}"),
            }
        }
        assert!(missing <= floats.unaccounted(), "{game}: {missing}");
        assert!(floats.payout.least.is_none_or(|least| Some(least) == exact.payout.least), "{game}");
    }
}
