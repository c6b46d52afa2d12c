//! Games whose odds are published: casino bets, poker dice, Risk, Sicherman dice, ability scores.

use super::{built_in, load, table};
use crate::model::Model;
use crate::{Progress, exact};

#[track_caller]
fn check(game: &Model, ways: &[(i64, u64)], mean: &str, variance: &str) {
    let law = exact::solve(game, 1, &Progress::new()).unwrap().payout;
    let (distribution, moments) = (law.distribution.unwrap(), law.moments.unwrap());
    let found = distribution.values().iter().zip(distribution.ways().unwrap().0);
    assert_eq!(Vec::from_iter(found.map(|(&payout, ways)| (payout as i64, ways.try_into().unwrap()))), ways);
    let paid = super::payouts(game).into_iter().sum::<num_bigint::BigInt>();
    assert_eq!(
        crate::stats::ratio(paid, game.outcomes().map(|outcomes| u64::from(outcomes.count)).unwrap()),
        moments.mean
    );
    assert_eq!(
        (moments.mean.to_string(), moments.variance.unwrap().to_string()),
        (mean.into(), variance.into())
    );
}

/// The built-in game pays what `net` does, and the stake back.
#[track_caller]
fn check_built_in(name: &str, net: &Model) {
    let game = built_in(name);
    let (stake, gross, net) = (i64::from(game.stake().is_some()), table(&game).unwrap(), table(net).unwrap());
    assert_eq!((game.name(), &gross.classes), (name, &net.classes));
    assert_eq!(gross.payouts.iter().map(|gross| gross - stake).collect::<Vec<_>>(), net.payouts);
}

#[test]
fn icosahedra() {
    check(&built_in("icosahedra"), &[(0, 96), (5, 144), (10, 92), (15, 48), (50, 20)], "42/5", "2836/25");
}

#[test]
fn chuck_a_luck() {
    let game = load(include_str!("../../../tests/data/games/chuck-a-luck.toml"));
    check(&game, &[(-1, 125), (1, 75), (2, 15), (10, 1)], "-5/108", "19415/11664");
    check_built_in("chuck-a-luck", &game);
}

#[test]
fn crown_and_anchor() {
    let game = load(include_str!("../../../tests/data/games/crown-and-anchor.toml"));
    check(&game, &[(-1, 125), (1, 75), (2, 15), (3, 1)], "-17/216", "57815/46656");
    check_built_in("crown-and-anchor", &game);
}

#[test]
fn sic_bo_small() {
    let game = load(include_str!("../../../tests/data/games/sic-bo-small.toml"));
    check(&game, &[(-1, 111), (1, 105)], "-1/36", "1295/1296");
    check_built_in("sic-bo-small", &game);
}

#[test]
fn craps_field() {
    let game = load(include_str!("../../../tests/data/games/craps-field.toml"));
    check(&game, &[(-1, 20), (1, 14), (2, 2)], "-1/18", "377/324");
    check_built_in("craps-field", &game);
}

#[test]
fn poker_dice() {
    let game = load(include_str!("../../../tests/data/games/poker-dice.toml"));
    check(
        &game,
        &[(0, 480), (1, 3600), (2, 1800), (3, 1200), (4, 300), (5, 240), (6, 150), (7, 6)],
        "2357/1296",
        "2672855/1679616",
    );
    check_built_in("poker-dice", &game);
}

#[test]
fn risk() {
    let game = load(include_str!("../../../tests/data/games/risk.toml"));
    check(&game, &[(0, 2275), (1, 2611), (2, 2890)], "2797/2592", "4420535/6718464");
    check_built_in("risk", &game);
}

#[test]
fn sicherman_dice() {
    let game = load(include_str!("../../../tests/data/games/sicherman-dice.toml"));
    check(
        &game,
        &[(2, 1), (3, 2), (4, 3), (5, 4), (6, 5), (7, 6), (8, 5), (9, 4), (10, 3), (11, 2), (12, 1)],
        "7",
        "35/6",
    );
}

#[test]
fn four_d6_drop_lowest() {
    let game = load(include_str!("../../../tests/data/games/4d6-drop-lowest.toml"));
    check(
        &game,
        &[
            (3, 1),
            (4, 4),
            (5, 10),
            (6, 21),
            (7, 38),
            (8, 62),
            (9, 91),
            (10, 122),
            (11, 148),
            (12, 167),
            (13, 172),
            (14, 160),
            (15, 131),
            (16, 94),
            (17, 54),
            (18, 21),
        ],
        "15869/1296",
        "13612487/1679616",
    );
    check_built_in("4d6-drop-lowest", &game);
}
