//! Dice notation, and the parts of the language that only a `Model` has.

use super::assert_says;
use crate::model::Evaluator;
use crate::model::{GameFile, Model};
use crate::number::Decimal;

#[track_caller]
fn checked(file: GameFile) -> Model {
    file.model().unwrap_or_else(|error| panic!("{error}"))
}

fn file(text: &str) -> GameFile {
    GameFile::from_text("test.toml", text)
}

/// What is paid when the pools show these faces, or the error.
fn paid(file: GameFile, faces: &[&[i64]]) -> String {
    let model = checked(file);
    let mut evaluator = Evaluator::new(&model);
    evaluator.values.faces = faces.iter().map(|faces| faces.to_vec()).collect();
    match evaluator.pay() {
        Ok(payout) => {
            payout.map_or("left out".to_owned(), |paid| Decimal::scaled(paid, model.scale).to_string())
        }
        Err(fault) => evaluator.on_throw(fault).to_string(),
    }
}

#[test]
fn notation_is_a_group_or_its_sum() {
    let cases = [
        ("4d6", "15"),
        ("4D6KH3", "14"),
        ("4d6k", "6"),
        ("4d6kl2", "4"),
        ("4d6dh1dl", "8"),
        ("4d6kh9", "15"),
        ("4d6dl9", "0"),
        ("4d6min4max5", "18"),
        ("4d6cs>=5", "2"),
        ("4d6kh3cs<=(1 + 2)", "1"),
        ("4d6cs>=-1", "4"),
        ("max(4d6)", "6"),
        ("max(4d6, 0)", "15"),
        ("3 in 4d6", "1"),
        ("4d6 in 3..15", "1"),
        ("4d6 not in 3..14", "1"),
        ("count(4d6>=5)", "2"),
        ("count(4d6 in 2..5)", "2"),
        ("count(4d6 not in [1, 6, 6])", "2"),
        ("count([0.1 * 4d6, 1, 2] in [1.5, 1, 1.0, 0.25])", "2"),
        ("count([4d6, 2] not in [2, 0.5])", "1"),
        ("count(keep_highest([0.1 * 4d6, 0.5, 2], 2) > 0.25)", "2"),
        ("1.25 in keep_lowest([4d6, 1], 1)", "0"),
        ("keep_lowest(4d6, 2) * 1.25 + 0.5", "5.5"),
        ("beats(4d6, [5, 5, 2])", "2"),
        ("run(4d6) * 10 + same(4d6kh0)", "20"),
        ("4d6kh1>=6", "1"),
        ("if(4d6 > 14.5, 0.25, 2)", "0.25"),
    ];
    for (text, expected) in cases {
        assert_eq!(
            paid(GameFile::expression(text).unlinted(), &[&[3, 6, 1, 5], &[3, 6, 1, 5]]),
            expected,
            "{text}"
        );
    }
}

#[test]
fn a_short_difference_is_not_a_misspelt_name() {
    for text in ["d6-k", "d4-g", "d8-o", "-d6"] {
        assert_eq!(GameFile::open(text).unwrap(), GameFile::expression(text));
    }
    assert!(GameFile::open("4d6-drop-lowes").unwrap_err().to_string().contains("`4d6-drop-lowest`?"));
}

#[test]
fn dice_are_thrown_in_the_order_of_the_text() {
    let text = "default = 'd4'\n[[rules]]\npay = 'd6 in 2d8'\nwhen = 'x > d10'\n[let]\nx = 'd12'\n[[dice]]\nname = 'a'\nfaces = 2";
    let model = checked(file(text).given("d20 > 1").of("dF + payout"));
    let names: Vec<String> = model.columns().into_iter().map(|column| column.name).collect();
    assert_eq!(names, ["a", "d4", "d6", "2d8", "d10", "x", "dF", "d20"]);
}

#[test]
fn declared_names_come_before_notation_and_new_words() {
    let text =
        "params = { d6 = 3, payout = 4 }\ndice = [{ name = 'd', faces = 6 }, { name = 'stake', faces = 9 }]";
    let pay = "if(d6!=3, 0, d%2 + 10 * payout + 100 * stake + 1000 * d4)";
    assert_eq!(paid(file(&format!("stake = 2\ndefault = '{pay}'\n{text}")), &[&[2], &[6], &[4]]), "4741");
}

#[test]
fn lookups_lets_and_the_stake() {
    let text = "version = 1
        stake = 2.5
        dice = [{ name = 'stop', faces = '0..2' }]
        let = { sign = 'strip[stop + 1]', worth = 'prize[sign]' }
        lookups = { strip = ['bar', 'plum', 'bell'], prize = { bar = 8, bell = 1.25 } }
        rules = [{ when = 'sign in prize', pay = 'worth * stake' }]";
    assert_eq!([0, 1, 2].map(|stop| paid(file(text), &[&[stop]])), ["20", "0", "3.125"]);
    assert!(paid(file(text).of("worth"), &[&[1]]).starts_with("missing key on the throw stop = 1"));
    assert!(
        paid(file(text).stake("0.001".parse().unwrap()), &[&[2]]).contains("more than four decimal places")
    );
    assert_eq!(paid(file(text).of("worth").given("payout > 0"), &[&[1]]), "left out");
}

#[test]
fn a_rule_that_pays_no_stakes_leaves_the_payout_whole() {
    let halved = |pay| {
        file(&format!("version = 1\nstake = 2\nrules = [{{ pay = 'd6' }}, {{ pay = '{pay}' }}]"))
            .of("payout / 2")
    };
    assert_eq!(["0.0", "0 * stake", "(1 - 1) * stake"].map(|pay| paid(halved(pay), &[&[5]])), ["2"; 3]);
    assert_refused(halved("stake"), "decimal-division", "whole numbers");
}

#[test]
fn weights_are_the_least_whole_numbers_and_a_deck_keeps_its_copies() {
    let tickets = |keys: &str| {
        let model = checked(file(&format!(
            "default = 1\nparams = {{ p = 0.25 }}\n[[dice]]\nname = 'd'\nfaces = 3\n{keys}"
        )));
        Evaluator::new(&model).dice().unwrap().remove(0).cumulative
    };
    assert_eq!(tickets("weights = ['p', 0, '1 - p']"), [1, 1, 4]);
    assert_eq!(tickets("weights = [4, 2, 2]\nreplace = false\ncount = 2"), [4, 6, 8]);
}

#[track_caller]
fn assert_refused(file: GameFile, code: &str, expected: &str) {
    assert_says(&file.model().map(drop).unwrap_err(), code, expected);
}

#[test]
fn bad_notation_is_shown_with_the_right_spelling() {
    let cases = [
        ("4d6r1", "ambiguous-reroll", "reroll once: `4d6ro1`"),
        ("5d10cs>7", "ambiguous-target", "without that number: `5d10cs>=8`"),
        ("d6!>5", "ambiguous-target", "with that number: `d6!>=5`"),
        ("2d6ro<2", "ambiguous-target", "`2d6ro<=1`"),
        ("15d10>=8", "ambiguous-comparison", "compare the total: `15d10 >= 8`"),
        ("d6!=3", "ambiguous-unequal", "`d6 != 3`"),
        ("2d6=7", "ambiguous-equals", "`2d6 == 7`"),
        ("4d6d1", "unknown-modifier", "drop the lowest: `4d6dl1`"),
        ("4d6 kh3", "operator-expected", "without spaces"),
        ("3d", "sides-expected", "number of faces"),
        ("4d6zz", "unknown-modifier", "unknown modifier `zz`"),
        ("4d6ro", "modifier-without-number", "4d6ro1"),
        ("4d6cs=6kh1", "successes-not-last", "must come last"),
        ("nd6", "unknown-name", "`(n)d6`"),
        ("(n)d6", "unknown-name", "set=n=3"),
        ("output 3d6", "foreign-notation", "`output` belongs to another notation"),
        ("[highest 3 of 4d6]", "foreign-notation", "4d6kh3"),
        ("3d[explode d6]", "foreign-notation", "d6!"),
        ("[count {5,6} in 8d6]", "foreign-notation", "count(8d6 in [5, 6])"),
        ("d20 > 10 ? 1 : 0", "foreign-notation", "if(c, a, b)"),
        ("max(d6; 3)", "unexpected-character", "with commas"),
        ("d1!", "endless-rethrow", "never stop"),
        ("d6rr<=6", "endless-rethrow", "never stop"),
        ("d0", "bad-sides", "from 1 to 2^24"),
        ("d16777217", "bad-sides", "from 1 to 2^24"),
        ("10001d6", "bad-dice-count", "dice passes the limit"),
        ("6000d6 + 6000d6", "bad-dice-count", "10,000"),
        ("(0 - 1)d6", "bad-dice-count", "dice is negative\n"),
        ("99999999999999999999d6", "number-too-long", "64 bits"),
        ("d6 * 1,5", "operator-expected", "with a point"),
        ("d6 in 6..1", "empty-range", "empty"),
        ("d6 – 1", "unexpected-character", "plain minus"),
        ("d6 * stake", "stake-not-given", "no stake"),
    ];
    for (text, code, expected) in cases {
        assert_refused(GameFile::expression(text), code, expected);
    }
    assert_refused(
        GameFile::expression(&format!("d6{}", "ro1".repeat(33))),
        "too-many-modifiers",
        "32 modifiers",
    );
    assert_refused(
        GameFile::expression(&format!("{}d6{}", "d(".repeat(9999), ")".repeat(9999))),
        "expression-too-deep",
        "256",
    );
}

#[test]
fn mistakes_in_decks_and_state() {
    let deck = "default = 1\n[[dice]]\nname = 'a'\nfaces = 3\ncount = 2\n";
    let state = "[[state]]\nname = 's'\nstart = 0\nnext = 's + d6'\n";
    let cases = [
        (deck.replace("default = 1", ""), "game-without-rules", "pay = \"sum(a)\""),
        (format!("{deck}weights = [1, 2]"), "weight-count", "2 weights for 3 faces"),
        (format!("{deck}weights = [1, -2, 1]"), "negative-weight", "cannot be negative"),
        (format!("{deck}weights = [0, 0, 0]"), "bad-weights", "impossible weights"),
        (format!("{deck}replace = false\nweights = [1, 0.5, 1]"), "decimal-copies", "copies"),
        (
            format!("{deck}replace = false\n[[dice]]\nname = 'b'\ncount = 2\nfrom = 'a'"),
            "deck-runs-out",
            "runs out",
        ),
        (format!("{deck}[[dice]]\nname = 'b'\nfrom = 'a'"), "not-a-deck", "not a deck"),
        (format!("{deck}[let]\nx = 'a2'"), "unknown-name", "`a[2]`"),
        (format!("{deck}[let]\nuntil = 'true'"), "misplaced-key", "top of the file"),
        (format!("until = 'false'\nfinal = 's'\n{state}"), "until-never-true", "can never end"),
        (format!("final = 's'\n{}", state.replace("d6", "0.5")), "decimal-as-whole", "whole number"),
        (
            format!("final = 's'\n{}", state.replace("= 0", "= 'd4'")),
            "start-not-fixed",
            "`start` may read parameters",
        ),
        (
            "default = 'd2'\ndice = [{ name = 'd', count = 2, faces = 6 }]".to_owned(),
            "ambiguous-die",
            "a fresh die: `default = '1d2'` as line 1",
        ),
    ];
    for (text, code, expected) in cases {
        assert_refused(file(&text), code, expected);
    }
    assert!(
        GameFile::expression("d6").set("n", 1).model().unwrap_err().to_string().contains("no parameter `n`")
    );
}

#[test]
fn an_escaped_accent_equals_a_typed_one() {
    let text = r#"default = "d == 'café' and \u0065\u0301 > 0"
        params = { "e\u0301" = 1 }
        dice = [{ name = "d", faces = ["cafe\u0301", "té"] }]"#;
    assert_eq!(paid(file(text), &[&[0]]), "1");
}

#[test]
fn a_number_may_have_an_exponent() {
    let paid = |text| super::payouts(&GameFile::expression(text).model().unwrap());
    for text in ["d2+1e3", "d2+1E+3", "d2+0.1e4", "d2+2e-3*500000//1", "d2+2.5e-1*4e3//1"] {
        assert_eq!(paid(text), [1001, 1002], "{text}");
    }
    for text in ["d2+1e19", "d2+1e", "d2+1e-x"] {
        assert_eq!(GameFile::expression(text).model().unwrap_err().code(), "bad-whole-number", "{text}");
    }
}
