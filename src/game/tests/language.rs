//! What game files mean.

use super::{built_in, load, payouts, table};
use crate::model::Evaluator;
use crate::model::GameFile;

fn pays(dice: &str, pay: &str) -> Vec<i64> {
    payouts(&load(&format!("dice = [{dice}]\nrules = [{{ pay = \"{pay}\" }}]")))
}

#[test]
fn the_icosahedra_pay_by_their_rules() {
    let game = built_in("icosahedra");
    let pay = |throw: &str| {
        let mut turns = crate::simulate::turns(&game, 1).take(10_000).map(Result::unwrap);
        let found = turns.find(|turn| turn.dice.iter().map(|(_, shown)| shown).eq(throw.split(' ')));
        found.unwrap().payout.unwrap().numerator
    };
    assert_eq!(
        ["red 2 red 4", "blue 3 black 3", "white 4 white 4", "black 3 black 4"].map(pay),
        [10, 10, 50, 15]
    );
}

#[test]
fn the_first_die_is_most_significant_and_the_last_attribute_fastest() {
    assert_eq!(
        pays("{ name = 'a', faces = 2 }, { name = 'b', faces = [7, 5, 5] }", "10 * a + b"),
        [17, 15, 15, 27, 25, 25]
    );
    assert_eq!(
        pays("{ name = 'd', faces = { Z = [1, 2], b = [3, 4] } }", "10 * d.b + d.Z"),
        [31, 32, 41, 42]
    );
}

#[test]
fn arithmetic_is_euclidean_and_binds_as_in_school() {
    let cases = [
        ("-7 // 2", -4),
        ("-7 % 2", 1),
        ("7 // -2", -3),
        ("7 % -2", 1),
        ("2 + 3 * 4 - 5 - 1", 8),
        ("1_000 // 10 / 5", 20),
    ];
    for (pay, expected) in cases {
        assert_eq!(pays("{ name = 'd', faces = 1 }", pay), [expected], "{pay}");
    }
}

#[test]
fn a_lone_die_is_a_value_and_a_group() {
    assert_eq!(
        pays("{ name = 'año', faces = 2 }", "año + sum(año) + año[1] + highest(año, 1) + max(año, 0)"),
        [5, 10]
    );
}

#[test]
fn a_repeated_face_equals_itself() {
    for faces in [
        "{ c = ['x', 'y', 'x'], n = [1] }",
        "[{ c = 'x', n = 1 }, { c = 'y', n = 1 }, { n = 1, c = 'x' }]",
        "['x', 'y', 'x']",
    ] {
        let dice = format!("{{ name = 'd', count = 2, faces = {faces} }}");
        for pay in ["if(d[1] == d[2], 1, 0)", "same(d) - 1", "2 - distinct(d)", "count(d, d[1]) - 1"] {
            assert_eq!(pays(&dice, pay), [1, 0, 1, 0, 1, 0, 1, 0, 1], "{faces} {pay}");
        }
    }
}

#[test]
fn unlike_dice_are_compared_by_what_they_show() {
    let dice = "{ name = 'a', faces = { c = ['x', 'y'], n = [1] } }, { name = 'b', faces = [{ c = 'y', n = 1 }, { c = 'x', n = 2 }] }";
    assert_eq!(pays(dice, "if(a == b, 1, 0) + if(a.c != b.c, 10, 0)"), [10, 0, 1, 10]);
}

#[test]
fn an_accent_is_the_same_however_it_is_typed() {
    let dice =
        "{ name = 'a', faces = ['marrón', 'azul'] }, { name = 'b', faces = ['marro\u{301}n', 'azul'] }";
    assert_eq!(pays(dice, "if(a == b, 1, 0)"), [1, 0, 0, 1]);
}

#[test]
fn a_guard_keeps_a_division_safe() {
    let dice = "{ name = 'd', faces = [0, 2] }";
    assert_eq!(
        pays(
            dice,
            "if(d == 0, -1, 6 / d) + if(d != 0 and 6 / d == 3, 10, 0) + if(d == 0 or 1 // d == 9, 100, 0)"
        ),
        [99, 13]
    );
}

#[test]
fn rules_are_credited_with_what_they_pay() {
    let totals = |combine| {
        let rules = "rules = [{ when = 'd > 1', pay = 10 }, { name = 'top', when = 'd == 3', pay = 'd' }]";
        let game = load(&format!(
            "combine = '{combine}'\ndefault = -1\ndice = [{{ name = 'd', faces = 3 }}]\n{rules}"
        ));
        let (model, mut totals) = (&game, [(0, 0); 3]);
        let mut evaluator = Evaluator::new(model);
        for face in 0..3 {
            evaluator.values.faces = vec![vec![face]];
            evaluator.pay().unwrap();
            for (rule, (ways, paid)) in model.rules.iter().zip(&mut totals) {
                *ways += evaluator.value(rule.pays).unwrap();
                *paid += evaluator.value(rule.paid).unwrap();
            }
        }
        let credits = model.rules.iter().zip(totals);
        credits.map(|(rule, (ways, paid))| format!("{}: {ways} {paid}", rule.name)).collect::<Vec<_>>()
    };
    assert_eq!(totals("sum"), ["d > 1: 2 20", "top: 1 3", "default: 1 -1"]);
    assert_eq!(totals("first"), ["d > 1: 2 20", "top: 0 0", "default: 1 -1"]);
}

#[test]
fn a_bom_and_any_line_ends_load() {
    let original = GameFile::built_in("icosahedra").unwrap();
    for line_end in ["\r\n", "\r"] {
        let saved = format!("\u{feff}{}", original.text().replace('\n', line_end));
        assert_eq!(GameFile::from_text("icosahedra", &saved), original);
    }
}

#[test]
fn a_stake_is_read_as_written() {
    let game = load("stake = 0.1\ndice = [{ name = 'd', faces = 1 }]\nrules = [{ pay = 1 }]");
    assert_eq!(game.stake().unwrap().exact().to_string(), "1/10");
}

#[test]
fn the_limits_themselves_are_allowed() {
    assert_eq!(
        table(&load("dice = [{ name = 'd', faces = 65536 }]\nrules = [{ pay = 'd' }]"))
            .unwrap()
            .payouts
            .len(),
        65536
    );
    let die = "{ name = 'd', faces = 1 }";
    assert_eq!(pays(die, "-1000000000000"), [-1_000_000_000_000]);
    assert_eq!(pays(die, &format!("{}7{}", "(".repeat(256), ")".repeat(256))), [7]);
    assert_eq!(pays(die, &format!("{}7{}", "sum(".repeat(256), ")".repeat(256))), [7]);
    assert_eq!(pays(die, &format!("1{}", "+1".repeat(256))), [257]);
}
