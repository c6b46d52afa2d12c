//! Games in steps, with figures that were worked out apart from this program or have a closed form.

use super::pools::check_against_every_throw;
use super::{assert_near, exact_mean, file, fraction, model, solved, try_to_solve};
use crate::Progress;
use crate::exact::budget::Budget;
use crate::exact::{SolveError, mean, means, rewrite};
use crate::model::GameFile;
use crate::stats::Figure;

fn stored(name: &str) -> GameFile {
    file(&std::fs::read_to_string(format!("{}/tests/data/{name}.toml", env!("CARGO_MANIFEST_DIR"))).unwrap())
}

/// An empty `variance` is not checked.
fn check(game: GameFile, mean: &str, variance: &str) {
    let model = game.model().unwrap_or_else(|error| panic!("{error}"));
    let solution = try_to_solve(&model).unwrap_or_else(|error| panic!("{}: {error}", model.name()));
    assert_eq!(exact_mean(&solution.payout), fraction(mean), "{}", model.name());
    let ours = solution.payout.moments.unwrap().variance.unwrap();
    assert!(variance.is_empty() || ours == fraction(variance), "{}: {ours}", model.name());
}

#[test]
fn games_of_one_line_give_their_fractions() {
    let games = [
        ("(d6+d6)/2", "7/2", "35/24"),
        (
            "count(100d2,1)/100 >= 0.55",
            "14585968787787228600297622235/79228162514264337593543950336",
            "942869020068490510932950247100524795667999460674962925735/6277101735386680763835789423207666416102355444464034512896",
        ),
        ("10d6/10 > 3.5", "97345/209952", "10961728415/44079842304"),
        ("mean(30d6)", "7/2", "7/72"),
        ("if(d6 == 6, 3/2, 0)", "1/4", ""),
        ("8d6//2", "55/4", "283/48"),
        ("ceil(3d6/2)", "11/2", "9/4"),
        ("round(d10/4)", "3/2", "13/20"),
        ("2^d4", "15/2", "115/4"),
        ("2 < d6 < 5", "1/3", ""),
        ("r = 2d6; r == 7 or r == 11", "2/9", ""),
        ("r = 5d6; same(r) == 3 and distinct(r) == 2", "25/648", ""),
        ("d6 - d6", "0", "35/6"),
        ("d20 + 5 > d20", "7/10", "21/100"),
        ("max(d20, d20)", "553/40", "35511/1600"),
        ("(d20 >= 11) + (d20 >= 11)", "1", "1/2"),
        ("if(d20 >= 11, 2d6, 2d6 + 1)", "15/2", ""),
        ("(d4)d6", "35/4", "1085/48"),
        ("3d{1,1,2,3}", "21/4", "33/16"),
        ("d{0: 127/128, 100: 1/128}", "25/32", ""),
        ("binomial(10, 1/3) == 3", "5120/19683", ""),
        (
            "max([sum(2d6) for i in 1..24]) == 12",
            "11033126465283976852912127963392284191/22452257707354557240087211123792674816",
            "",
        ),
        ("size([x for x in 5d6 if x % 2 == 0])", "5/2", "5/4"),
        ("hit(bonus) = if(d20 + bonus >= 15, 2d6, 0); hit(5) + hit(5)", "77/10", "18403/600"),
        ("sum([d6 for i in 1..3])", "21/2", "35/4"),
        ("count(join(2d6, d8) >= 5)", "7/6", "25/36"),
        ("6d10xo", "363/10", "20097/200"),
        ("d8rr[1,3,5,7]", "5", "5"),
        ("binomial(1000, 1/3)", "1000/3", "2000/9"),
        ("binomial(d100, d10/10)", "1111/40", ""),
        ("sum([d20 >= 11 for i in 1..100])", "50", "25"),
        ("((d6)d6)d6", "343/8", ""),
        ("(20d6)d6", "245", "3675/4"),
        ("if(d20 > 10, 100d6, 100d8)", "400", ""),
        ("r = d20; sum([r + d6 > 15 for i in 1..30])", "51/4", ""),
        ("r = 20d6; sum([r[i] < r[i + 1] for i in 1..19])", "95/12", ""),
        ("r = 10d6; r[d10]", "7/2", "35/12"),
        ("r = 10d6; m = mean(r); sum([(x - m)^2 for x in r]) / 9", "35/12", ""),
        ("n = d10; r = (n)d6; sum([x * d2 for x in r])", "231/8", ""),
        ("3d{0: 999999999999, 1000000: 1}", "3/1000000", ""),
    ];
    games
        .into_iter()
        .for_each(|(game, mean, variance)| check(GameFile::expression(game).unlinted(), mean, variance));
    assert_near(solved("3d6xkh2").mean().unwrap(), 8.70138888888889, 1e-12);
    assert_near(solved("(d6!)d6").mean().unwrap(), 14.7, 1e-12);
    assert_eq!(solved("same([d365 for i in 1..23]) >= 2").mean(), solved("same(23d365) >= 2").mean());
}

#[test]
fn game_files_give_their_fractions() {
    let games = [
        (
            "duel",
            "31978492384046665170606026429739110362146888474953107496597293534389625596127/52339058930221652554778723960949330821174493790076928000000000000000000000000",
            "",
        ),
        ("horses", "7", "177298344973/44079842304"),
        ("modifier-deck", "18", "296266681051/29150750000"),
        ("urns", "11/25", ""),
        ("volley", "350/27", "18445/729"),
    ];
    games
        .into_iter()
        .for_each(|(name, mean, variance)| check(stored(&format!("steps/{name}")), mean, variance));
    check(stored("steps/horses").of("throws"), "33060401261/7346640384", "");
    check(stored("steps/screening").of("positive"), "139/4000", "");
    check(stored("steps/screening").of("ill").given("positive"), "98/695", "");
    check(stored("steps/urns").of("moved == 'white'").given("drawn == 'white'"), "5/11", "");
    let pity = try_to_solve(&stored("steps/pity").model().unwrap()).unwrap();
    assert_near(pity.mean().unwrap(), 93.44599805944645, 1e-12);
    assert_near(pity.variance().unwrap(), 1856.868631947145, 1e-12);
}

#[test]
fn cards_give_their_published_figures_however_they_are_written() {
    let mean = |name: &str| {
        let solution = try_to_solve(&stored(&format!("cards/{name}")).model().unwrap());
        exact_mean(&solution.unwrap_or_else(|error| panic!("{name}: {error}")).payout)
    };
    // The deals of six cards that the banker and the player win, and all deals.
    let edge = (fraction("2292252566437888") * fraction("19/20") - fraction("2230518282592256"))
        / fraction("4998398275503360");
    for name in ["baccarat-six-cards", "baccarat-ranks", "baccarat-hands"] {
        assert_eq!(mean(name), edge, "{name}");
    }
    assert_near(crate::stats::to_float(&mean("bust-ten-kinds")), 0.283585, 2e-6);
    assert_eq!(mean("bust-52-cards"), mean("bust-ten-kinds"));
    assert_eq!(mean("first-ace"), fraction("53/5"));
}

#[test]
fn a_whole_deck_can_be_read_card_by_card() {
    let deck = |count: u32, faces: &str, pay: &str| {
        file(&format!(
            "dice = [{{ name = 'c', count = {count}, replace = false, faces = {faces} }}]\nrules = [{{ pay = '{pay}' }}]"
        ))
    };
    // The derangements of 13 cards.
    check(deck(13, "13", "sum([c[i] == i for i in 1..13]) == 0"), "2290792932/6227020800", "");
    check(deck(52, "52", "min([i for i in 1..52 if c[i] <= 4])"), "53/5", "");
}

#[test]
fn a_slot_has_its_mean_and_its_shares_line_by_line() {
    let (slot, progress) = (stored("steps/slot-lines").model().unwrap(), Progress::new());
    assert_eq!(mean(&slot, 1, &progress).unwrap().0, fraction("11750955/1048576"));
    assert!(progress.done() < 200_000_000, "{}", progress.done());
    let by_parts = rewrite::with_model(&slot, &mut Budget::new(1, &progress), &means::solve).unwrap();
    let whole = try_to_solve(&slot).unwrap();
    assert_eq!(by_parts.rules, whole.rules);
    assert_eq!(whole.payout.moments.unwrap().variance, Some(fraction("753135800140999/1099511627776")));
}

#[test]
fn a_sum_whose_histogram_is_out_of_reach_has_a_mean_alone() {
    let solution = solved("r = 6d100; sum([sum([r[i] * r[j] for j in 1..6]) for i in 1..6])");
    assert_eq!(exact_mean(&solution.payout), fraction("193617/2"));
    assert!(solution.is_mean_alone && solution.variance().is_none());
    assert_eq!(solution.rules[0].times, Some(Figure::Fraction(fraction("1"))));
}

#[test]
fn long_lists_and_joins_agree_with_every_throw() {
    let games = [
        "sum(keep_highest([sum(d2) + 1 for i in 1..10], 3))",
        "highest([d2 * i for i in 1..9], 2)",
        "sum(keep_lowest([d2 * i for i in 1..9], 2))",
        "same([d2 for i in 1..10])",
        "count([d2 + i for i in 1..10] > 5)",
        "sum(keep_highest(join(3d3kh2, 2d4ro1, d2xo), 2))",
        "sum(keep_lowest(join(3d3kh2, 2d4, [d3]), 3))",
        "r = 4d3; r[d4] + r[2 + (r[1] > 1)]",
    ];
    games.into_iter().for_each(|game| check_against_every_throw(&model(game)).unwrap());
    let wide =
        solved("sum(keep_highest(join([sum(2d6)], 4d6kh3, 3d8, 2d10, 3d6kh2, 5d4kh2, 4d12kh3, 9d6kl4), 2))");
    assert_eq!((wide.payout.least, wide.payout.most), (Some(3), Some(24)));
}

#[test]
fn a_bad_pool_counts_only_where_it_is_used() {
    check(GameFile::expression("n = d4 - 2; r = (n)d6; if(n >= 0, sum(r), 0)"), "21/8", "");
    let Err(SolveError::Fault(error)) = try_to_solve(&model("(178 - 30d6 + 1)d2")) else {
        panic!("no fault")
    };
    assert_eq!(error.code(), "bad-dice-count");
    assert!(error.to_string().contains(&["6"; 30].join(" ")), "{error}");
}

#[test]
fn lists_of_like_members_agree_with_every_throw() {
    let games = [
        "sum(keep_highest([sum(2d2) for i in 1..4], 2))",
        "same([if(d2 == 1, d3, 0) for i in 1..4])",
        "n = d5; sum([if(d2 == 1, 3, -1) for i in 1..n])",
        "n = d5; n + distinct([2 * d3 for i in 1..n])",
        "r = 4d2; sum([d3 > 1 for x in r if x == 2]) + r[1]",
        "k = d3; run([d(k) for i in 1..4])",
        "k = d2; same([k + d3 for i in 1..4])",
        "s = [2 * d2 for i in 1..4]; s[1] + 10 * same(s)",
        "sum(keep_lowest([same([d2 + 1 for j in 1..4]) for i in 1..2], 1))",
        "((2d2)d3cs>=2)d{-2, 4}",
    ];
    for game in games {
        super::pools::check_against_every_throw(&model(game)).expect(game);
    }
    let missing: f64 =
        (2..=12).map(|total: i32| (1.0 - f64::from(6 - (total - 7).abs()) / 36.0).powi(30)).sum();
    super::assert_near(
        super::solved("distinct([sum(2d6) for i in 1..30])").mean().unwrap(),
        11.0 - missing,
        1e-12,
    );
}

#[test]
fn dice_that_explode_can_be_read_by_index() {
    // Every die is a plain one, and 2d6x has a third unless neither shows 6, and a fourth unless one 6 is all.
    let (third, fourth) = (11.0 / 36.0, 11.0 / 36.0 - 2.0 * 25.0 / 216.0);
    let games = [
        ("r = 4d6x; r[1] * sum(r)", 3.5 * 12.6 + 91.0 / 6.0 + 4.2),
        ("r = 4d6x; r[d4]", 3.5),
        ("r = 2d6x; if(size(r) > 2, r[3], 0)", 3.5 * third),
        ("r = 2d6x; if(size(r) > 3, r[4], 0) + size(r)", 3.5 * fourth + 2.4),
        ("r = 2d6xo; if(size(r) > 3, r[4], 0) + size(r)", 3.5 / 36.0 + 7.0 / 3.0),
        ("r = 1d6ro1x; r[1] + sum(r)", 47.0 / 6.0 + 4.2 * 7.0 / 36.0),
    ];
    for (game, mean) in games {
        super::assert_near(super::solved(game).mean().expect(game), mean, 1e-9);
    }
    assert!(matches!(try_to_solve(&model("r = 2d6x; r[3]")), Err(SolveError::Fault(_))));
}
