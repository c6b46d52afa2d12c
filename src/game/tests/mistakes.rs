//! What a user is told about a faulty game file.

use super::error;
use crate::model::GameFile;

const DICE: &str = "dice = [{ name = 'd', count = 2, faces = { colour = ['blue', 'red'], number = [1, 2] } }, { name = 'k', faces = ['heart'] }]";

fn rule_error(when: &str) -> String {
    error(&format!("params = {{ jackpot = 1 }}\n{DICE}\n[[rules]]\nwhen = \"{when}\"\npay = 1\n"))
}

#[track_caller]
fn assert_says(message: &str, expected: &str) {
    assert!(
        message.contains(expected) && message.contains("test.toml:") && message.contains('^'),
        "{expected}\n{message}"
    );
}

#[test]
fn a_mistake_shows_the_file_the_line_a_caret_and_the_near_name() {
    let expected = "\
unknown colour `rde`
 --> test.toml:4:24
  |
4 | when = \"d[1].colour == 'rde'\"
  |                        ^^^^^
  |
  = help: did you mean `red`?";
    assert_eq!(rule_error("d[1].colour == 'rde'"), expected);
}

#[test]
fn mistakes_in_rules() {
    let cases = [
        ("d[1].color == 'red'", "did you mean `colour`?"),
        ("count(d.colour, 'bleu') > 0", "did you mean `blue`?"),
        ("d[1].colour in ['red', 'heart']", "choose from blue, red"),
        ("d[1].colour == red", "takes quotes: 'red'"),
        ("d1.number == 1", "unknown dice `d1`"),
        ("d1 == d[2]", "did you mean `d[1]`?"),
        ("jakpot > 0", "did you mean `jackpot`?"),
        ("suma(d.number) > 0", "did you mean `sum`?"),
        ("sum(d.number)", "expected a condition, found a number"),
        ("sum(d.colour) > 1", "expected a number, found a name"),
        ("sum(d) > 1", ".colour or .number"),
        ("d.number == 1", "a group of 2 dice"),
        ("d[0].number == 1", "from 1 to 2"),
        ("d[3].number == 1", "from 1 to 2"),
        ("highest(d.number, 3) == 1", "from 1 to 2"),
        ("k.suit == 1", "no attributes"),
        ("count(d) == 1", "count(d, 6)"),
        ("d[1].number = 1", "compare with =="),
        ("true && true", "write `and`"),
        ("true AND true", "in lower case"),
        ("1 < jackpot < 3", "cannot be chained"),
        ("min(jackpot, 1,000) > 0", "1_000"),
        ("jackpot / 1.5 > 0", "whole numbers"),
        ("jackpot > 1.000", "two ways"),
        ("jackpot > 99999999999999999999", "64 bits"),
        ("k == 'heart", "never closed"),
        ("k == ‘heart’", "straight quotes"),
        ("(true", "expected `)`"),
        ("true and", "expected a value"),
        ("", "expected a value"),
        ("\\u0074rue and 1", "expected a condition"),
    ];
    for (when, expected) in cases {
        assert_says(&rule_error(when), expected);
    }
}

#[test]
fn a_fault_while_paying_names_the_first_throw_that_causes_it() {
    let throw = "on the throw d1_colour = blue, d1_number = 1, d2_colour = blue, d2_number = 2, k = heart";
    assert_says(&rule_error("1 / (d[2].number - 2) == 0"), &format!("division by zero {throw}"));
    assert_says(&rule_error("9223372036854775807 * d[2].number > 0"), &format!("overflow {throw}"));
    assert_says(&rule_error("highest(d.number, d[2].number + 1) > 0"), &format!("no such rank {throw}"));
    assert_says(&rule_error("(-9223372036854775807 - 1) / -1 > 0"), "overflow");
    assert_says(&rule_error("abs(-9223372036854775807 - 1) > 0"), "overflow");
    assert_says(&rule_error("sum([9223372036854775807, 1]) > 0"), "overflow");
    let late = "dice = [{ name = 'd', faces = 100000 }]\nrules = [{ pay = '1 / (d % 30000)' }]";
    assert_says(&error(late), "the throw d = 30000");
}

#[test]
fn mistakes_in_the_file() {
    let game = |top: &str, dice: &str, rule: &str| {
        error(&format!("{top}\n[[dice]]\nname = 'd'\n{dice}\n[[rules]]\n{rule}\n"))
    };
    let cases = [
        (game("stak = 1", "faces = 6", "pay = 1"), "did you mean `stake`?"),
        (game("", "face = 6", "pay = 1"), "did you mean `faces`?"),
        (game("", "faces = 6", "pays = 1"), "did you mean `pay`?"),
        (game("", "faces = 6", "pay = 1\nstake = 1"), "top of the file"),
        (game("[params]\nstake = 1", "faces = 6", "pay = 1"), "top of the file"),
        (game("combine = 'frist'", "faces = 6", "pay = 1"), "did you mean `first`?"),
        (game("stake = 0", "faces = 6", "pay = 1"), "positive number"),
        (game("stake = nan", "faces = 6", "pay = 1"), "positive number"),
        (game("name = “x”", "faces = 6", "pay = 1"), "straight quotes"),
        (game("params = { d = 1 }", "faces = 6", "pay = 1"), "name is taken"),
        (game("params = { 'a b' = 1 }", "faces = 6", "pay = 1"), "cannot be used as a name"),
        (game("", "faces = 6", "when = true"), "`pay` is missing"),
        (game("", "faces = 6", "pay = '1 + (d > 3)'"), "expected a number, found a condition"),
        (game("[params]\nnúmero = 1", "faces = 6", "pay = 1"), "goes in quotes"),
        (game("stake = 8,5", "faces = 6", "pay = 1"), "without commas"),
        (game("stake =\u{a0}8", "faces = 6", "pay = 1"), "no-break space"),
        (game("", "faces = 6", "name = 'default'\npay = 1"), "another name"),
        (game("", "faces = { seven = 1, bar = 3 }", "pay = 1"), "weights = [1, 3]"),
        (game("", "faces = 0", "pay = 1"), "at least one face"),
        (game("", "faces = []", "pay = 1"), "an empty list"),
        (game("", "faces = { a = [] }", "pay = 1"), "an empty list"),
        (game("", "faces = [1, 'x']", "pay = 1"), "mixed"),
        (game("", "faces = [{ a = 1 }, { }]", "pay = 1"), "`a` is missing"),
        (game("", "faces = 6\ncount = -1", "pay = 1"), "from 0 to 10,000"),
        (game("", "faces = 16777217", "pay = 1"), "2^24"),
        (game("", "faces = 6", "pay = 1000000000001"), "10^12"),
        (error("[dice]\nname = 'd'\n[[rules]]"), "double brackets"),
    ];
    for (message, expected) in cases {
        assert_says(&message, expected);
    }
    assert!(error("").contains("`dice` is missing"));
    assert!(error(&"#".repeat((1 << 20) + 1)).contains("1 MiB"));
}

#[test]
fn no_depth_overflows_the_stack() {
    for depth in [257, 100_000] {
        for (before, after) in [
            ("(", ")"),
            ("not ", ""),
            ("-", ""),
            ("abs(", ")"),
            ("[", "]"),
            ("", "+1"),
            ("", ".a"),
            ("", "[1]"),
        ] {
            let message = rule_error(&format!("{}d{}", before.repeat(depth), after.repeat(depth)));
            assert_says(&message, "limit of 256");
            assert!(message.len() < 1000, "{message}");
        }
    }
    for toml in [
        format!("x = {}", "[".repeat(100_000)),
        format!("x = {}", "{a=".repeat(100_000)),
        format!("{}a = 1", "a.".repeat(100_000)),
    ] {
        assert!(error(&toml).contains("recurs"));
    }
}

#[test]
fn an_unknown_parameter_or_game_gets_the_near_name() {
    let error = GameFile::built_in("icosahedra").unwrap().set("jakpot", 1).model().unwrap_err();
    assert!(error.to_string().contains("did you mean `jackpot`?"));
    assert!(GameFile::open("craps-feld").unwrap_err().to_string().contains("did you mean `craps-field`?"));
}
