//! What could mean two things is refused, and whatever is offered in its place runs.

use proptest::prelude::*;
use proptest::sample::select;
use serde_json::Value;

use super::brute::{assert_each, game};
use crate::exact::solve;
use crate::message::Locale;
use crate::model::GameFile;
use crate::{Diagnostic, Offer, Progress};

/// The game as each offer of its error would have it.
fn mended(file: &GameFile, error: &Diagnostic) -> Vec<GameFile> {
    let with = |file: GameFile, field: &str, text: &str| match field {
        "of" => file.of(text),
        "given" => file.given(text),
        "by" => file.by(text),
        _ => GameFile { text: text.to_owned(), ..file },
    };
    let apply = |offer: &Offer| match offer {
        Offer::Rewrite(text) => Some(with(file.clone(), error.span()?.origin(), text)),
        Offer::Texts(texts) => {
            Some(texts.iter().fold(file.clone(), |file, (field, text)| with(file, field, text)))
        }
        Offer::Set("set", setting) => Some(file.clone().set(setting.strip_suffix("=3")?, 3)),
        _ => None,
    };
    error.offers().iter().filter_map(apply).collect()
}

#[track_caller]
fn mean(file: GameFile) -> f64 {
    let text = file.text.clone();
    let solved = file.model().and_then(|model| Ok(solve(&model, 1, &Progress::new())?));
    solved.unwrap_or_else(|error| panic!("{text}\n{error}")).mean().expect("a mean")
}

fn has_mean(file: GameFile, wanted: &str) -> bool {
    let (above, below) = wanted.split_once('/').unwrap_or((wanted, "1"));
    (mean(file) - above.parse::<f64>().unwrap() / below.parse::<f64>().unwrap()).abs() < 1e-9
}

/// The code of its error, if all its offers run and these means are among them.
fn verdict(file: &GameFile, means: &[&str]) -> String {
    let Err(error) = file.clone().model() else { return "accepted".to_owned() };
    let offered = mended(file, &error);
    offered.iter().for_each(|file| _ = mean(file.clone()));
    assert_ne!(error.text(Locale::from_tag("es").unwrap()), error.to_string());
    match means.iter().all(|wanted| offered.iter().any(|file| has_mean(file.clone(), wanted))) {
        true => error.code().to_owned(),
        false => error.to_string(),
    }
}

#[track_caller]
fn assert_offers(cases: &[(GameFile, &str, &[&str])]) {
    let case = |(file, code, means): &(GameFile, &str, &[&str])| {
        (file.text.clone(), verdict(file, means), (*code).to_owned())
    };
    assert_each(cases.iter().map(case));
}

#[test]
fn natural_first_tries_give_what_was_meant_or_offer_it() {
    let cases: Value = serde_json::from_str(include_str!("../../../tests/data/meanings.json")).unwrap();
    let meant = |case: &Value| case["mean"].as_str().map_or_else(|| case["mean"].to_string(), str::to_owned);
    for (text, case) in cases["gives"].as_object().unwrap() {
        assert!(has_mean(GameFile::expression(text), &meant(case)), "{text}");
    }
    for (text, case) in cases["offers"].as_object().unwrap() {
        let said = GameFile::expression(text).model().expect_err(text).to_string();
        let printed =
            Vec::from_iter(said.split('`').skip(1).step_by(2).map(|text| GameFile::open(text).unwrap()));
        assert!(
            printed.into_iter().filter(|offer| has_mean(offer.clone(), &meant(case))).count() > 0,
            "{said}"
        );
    }
}

#[test]
fn the_same_dice_are_one_throw_or_two() {
    let cases: [(&str, &[&str]); 16] = [
        ("if(d4 >= 3, d6, 0) + if(d4 == 4, d6, 0) == 12", &["1/24", "1/144", "1/48", "1/288"]),
        ("d20 == 1 or d20 == 20", &["1/10", "39/400"]),
        ("d6 == 1 or D6 == 2 or d6 == 3", &["1/2", "91/216"]),
        ("d6 + d6 == 7 or d6 + d6 == 11", &["2/9", "23/108"]),
        ("2d20kh1 == 20 or 2d20kh1 == 19", &["19/100"]),
        ("2d6kh1 - 2d6kl1", &["35/18"]),
        ("4d6dl1 * 4d6cs=7 + 1", &[]),
        ("3d6dl1 > 3d6 - 2", &["91/216"]),
        ("(d4 >= 2) * (d4 >= 3)", &["1/2", "3/8"]),
        ("if(d6 == 6, d6 * d6, if(d6 > 3, 1, 0))", &["19/8"]),
        ("(d6 == 1 or d6 == 6) * (d6 == 1 or d6 == 6)", &["1/9", "1/3"]),
        ("f(n) = d6 > n and d6 < 5; f(2) * f(2)", &["1/9", "16/81"]),
        ("max([d6 > i and d6 < 5 for i in 2..3])", &["4/9"]),
        ("sum([d6 for i in 1..2 if d6 > 3])", &["5", "7/2"]),
        ("6 in 2d6 and 2d6 > 8", &["7/36"]),
        ("r = 1; d6 * (d6 > r)", &["10/3"]),
    ];
    let code = |means: &[&str]| if means.is_empty() { "unmatched-target" } else { "same-dice" };
    assert_offers(&cases.map(|(text, means)| (game(text), code(means), means)));
}

#[test]
fn in_these_places_the_same_dice_are_two_throws() {
    let files = [
        "d20 + 5 > d20 - d20 * abs(d20)",
        "max(d20, d20) + min([d20, d20!])",
        "beats(3d6, 3d6kh2) + size(join(2d6, 2d6ro1))",
        "3d6cs>=5 + 1 > 3d6cs>=5",
        "d6 == 6 and d4 > 1 and d6 == 6",
        "if(d6 == 6, if(d6 == 6, 9, 1), 0)",
        "if(d100 == 1, 9, 1d100 < 5)",
        "if(d4 > 2, max(2d6), 2d6)",
        "a = d6 > 3; b = d6; a + b + d6",
        "count([a + b for a in 2d6 for b in 2d6], 7)",
        "(d6)d6 + 1d(1d4)",
        "t = [[0, 1], [2, 5]]; t[d2][d2]",
        "twice(a) = a + a; r = d6; twice(r) + r * r - r + sum(r) + r",
        "max([3d6, 3d6]) + max([4d6kh3, d20]) + sum([2d4, d8]) + count(d12 + 5 >= 15)",
        "count(8d10! >= 8) + max(d6!, d8!) + 4d6kh2! + 2d4!!cs>=9",
        "n = 4; 2d6kh1kl(n) + 3d6cs>=(n + 3) + 1d(n)ro5",
        "rules = [{ when = 'd6 == 6', pay = 'd8' }, { when = 'd6 == 6', pay = 'd8 > 1' }]",
    ];
    for file in files.map(game).into_iter().chain([game("d6").of("payout > d6")]) {
        assert_eq!(verdict(&file, &[]), "accepted", "{}", file.text);
    }
}

#[test]
fn questions_do_not_throw_the_games_dice_again() {
    let section = "version = 2\ndefault = 'sum(d)'\ndice = [{ name = 'd', count = 2, faces = 6 }]";
    assert_offers(&[
        (game("2d6").given("2d6 > 10"), "same-dice", &["34/3", "7"]),
        (game("2d6").given("6 in 2d6"), "same-dice", &["102/11"]),
        (game("r = 2d6; r").of("max(2d6)").given("6 in 2d6"), "same-dice", &["6"]),
        (game("2d6kh1").by("2d6kl1"), "same-dice", &["161/36"]),
        (game("d4").of("d6 > 2 and d6 < 5"), "same-dice", &["1/3"]),
        (game(section).given("2d6 > 10"), "same-dice", &["34/3"]),
        (GameFile::built_in("craps-pass").unwrap().of("2d6"), "same-dice", &["7"]),
        (game("2d6").of("max(payout)"), "total-as-group", &["161/36", "7"]),
        (game(section).given("6 in payout"), "total-as-group", &["102/11"]),
    ]);
    let model = game("2d6").given("d4 > 1").model().unwrap();
    assert_eq!(model.notes()[0].key, "note-own-dice");
    let late = "until = 'over'\nfinal = 's'\nlet.over = 's > 9'\nstate = [{ name = 's', start = 0, next = 's + d6' }]";
    assert_eq!(game(late).model().unwrap().notes()[0].key, "note-old-state");
    assert_eq!(game("d6rr1!").model().unwrap().notes()[0].key, "note-modifiers-in-turn");
}

#[test]
fn nothing_is_offered_that_sets_a_throw_against_itself() {
    let section = "default = 'sum(d)'\ndice = [{ name = 'd', count = 2, faces = 6 }]";
    for (text, given) in [
        ("2d6", "payout > 2d6"),
        ("2d6", "2d6 - payout > 1"),
        ("r = 2d6; r", "r > 2d6"),
        (section, "sum(d) > 2d6"),
    ] {
        let error = game(text).given(given).model().unwrap_err();
        assert!(error.offers().len() == 1 && error.to_string().contains("separate throws"), "{error}");
    }
    assert_offers(&[(game("2d6").given("payout > 10 and 2d6 < 12"), "same-dice", &["11", "34/3"])]);
}

#[test]
fn a_condition_does_not_throw_a_sections_dice_again() {
    let file = |top: &str, when: &str, pay: &str| {
        let rules = format!("[{{ when = 'atk > 15 and {when}', pay = '{pay}' }}]");
        game(&format!("{top}\ndice = [{{ name = 'atk', faces = 20 }}]\nrules = {rules}"))
    };
    assert_offers(&[
        (file("version = 2", "d20 == 20", "1"), "same-dice", &["1/20", "1/80"]),
        (file("until = 'd20 > 10'", "true", "1"), "same-dice", &["1/2"]),
        (file("version = 1", "d20 == 20", "1"), "accepted", &[]),
        (file("version = 2", "1d20 == 20", "d20"), "accepted", &[]),
    ]);
}

#[test]
fn the_first_version_settles_a_file_and_not_what_is_asked_of_it() {
    let old = |pay: &str| game(&format!("version = 1\ndefault = '{pay}'"));
    assert_offers(&[
        (old("d6 == 1 or d6 == 2").given("d4 > 1"), "accepted", &[]),
        (old("max(2d6!) + max(2d4 + d8)").of("payout > 3"), "accepted", &[]),
        (old("2d6").given("2d6 > 10"), "same-dice", &["34/3"]),
        (old("d6 == 1 or d6 == 2").of("d4 == 1 or d4 == 2"), "same-dice", &["1/2"]),
        (old("d4").of("2d6!kh1"), "kept-explosions", &["5.8"]),
    ]);
}

#[test]
fn a_deck_that_would_run_out_is_not_offered() {
    let file = game("until = 'd6 == 6'\ndefault = 'c'\ndice = [{ name = 'c', faces = 3, replace = false }]");
    assert_eq!(verdict(&file, &["12"]), "no-reshuffle");
    let said = file.model().unwrap_err().to_string();
    assert!(!said.contains("reshuffle = false") && said.contains("size(left(c)) < 2"), "{said}");
}

#[test]
fn a_weight_is_known_however_it_is_written() {
    let wheel = |key: &str, [often, seldom]: [&str; 2]| {
        let faces = format!("[{{ n = 0, {key} = {often} }}, {{ n = 4, {key} = {seldom} }}]");
        game(&format!("default = 'c.n'\n[[dice]]\nname = 'c'\nfaces = {faces}"))
    };
    assert_offers(&[
        (wheel("chance", ["'3/4'", "'1/4'"]), "idle-weight", &["1"]),
        (wheel("Probabilidad", ["'75 %'", "'25%'"]), "idle-weight", &["1"]),
        (wheel("drop_chance", ["3", "1"]), "idle-weight", &["1"]),
        (wheel("percent", ["75", "25"]), "idle-weight", &["1"]),
        (wheel("odd", ["0", "1"]), "accepted", &[]),
        (wheel("weight", ["'heavy'", "'light'"]), "accepted", &[]),
    ]);
    let decimals = wheel("chance", ["0.75", "0.25"]);
    let offered = mended(&decimals, &decimals.clone().model().unwrap_err());
    assert_eq!(Vec::from_iter(offered.into_iter().map(mean)), [1.0]);
}

#[test]
fn names_explosions_and_totals() {
    assert_offers(&[
        (game("atk = d6; atk + atk == 7"), "added-to-itself", &["0", "1/6"]),
        (game("r = d6; sum(r) + 1 + sum(r) == 8 or r > 6"), "added-to-itself", &["0", "1/6"]),
        (game("r = d6; hit = r > 3; sum([hit, hit]) == 1"), "added-to-itself", &["0", "1/2"]),
        (game("default = 'a + a == 7'\nlet.a = 'd6 + 0'"), "added-to-itself", &["0", "1/6"]),
        (game("r = 2d6!; keep_highest(r, 1)"), "kept-explosions", &["5.8", "161/36"]),
        (game("best(g) = highest(g, 1); best(join(d6!6, 1d6!>=6))"), "kept-explosions", &["5.8"]),
        (game("max([x + 1 for x in 2d6!])"), "kept-explosions", &["6.8", "197/36"]),
        (game("r = 2d6!; max([x for x in r if x > 0])"), "kept-explosions", &["5.8"]),
        (game("beats(d4, 2d4!)"), "kept-explosions", &["7/32"]),
        (game("atk = d20; max(atk, atk)"), "against-itself", &["21/2", "553/40"]),
        (game("default = 'min([a, a])'\nlet.a = 'd20 + 0'"), "against-itself", &["21/2", "287/40"]),
        (game("a = d6; b = d6; max(a, b, a)"), "accepted", &[]),
        (game("2d6!dl1"), "kept-explosions", &["5.8"]),
        (game("t = 2d6 + d8; max(t)"), "total-as-group", &["179/32", "23/2"]),
        (game("max(2 * (2d6 + d8) + 1)"), "total-as-group", &["195/16", "24"]),
        (game("max(d6 - d4)"), "total-as-group", &["1"]),
        (game("a = 2d6; b = d8; count([a, b] >= 5)"), "total-in-list", &["7/6", "4/3"]),
    ]);
}

#[test]
fn modifiers_that_differ_between_rollers_or_do_nothing() {
    assert_offers(&[
        (game("d6ro1ro2"), "chained-rethrows", &["25/6", "101/24"]),
        (game("d6rr<=2rr>=6"), "chained-rethrows", &["4"]),
        (game("5d10cs8"), "ambiguous-successes", &["1/2", "3/2", "55/2"]),
        (game("1 + 3d6 - L - H"), "dropped-die", &["9/2"]),
        (game("2d6!cs>=7"), "unmatched-target", &["1/3"]),
        (game("d6rr<=2ro1"), "unmatched-target", &["9/2"]),
        (game("d6min3cs<=2"), "unmatched-target", &["1/2"]),
        (game("d6!!cs=6"), "unmatched-target", &[]),
        (game("3d6kh1kl1"), "idle-keep", &["7", "119/24"]),
        (game("3dFr"), "ambiguous-reroll", &["1", "3/2"]),
        (game("d{2, 4}r + 2d6r1"), "ambiguous-reroll", &["12"]),
        (game("3d8!!p"), "unknown-modifier", &["15"]),
        (game("3dF=-1"), "ambiguous-equals", &["2/9", "1"]),
        (game("n = 5; 3d6cs>=n"), "target-expected", &["1"]),
        (game("2d6pl1"), "unknown-modifier", &["161/36"]),
    ]);
    let offers = |text| game(text).model().unwrap_err().offers().to_vec();
    assert_eq!(offers("5d8-L"), [Offer::Rewrite("5d8dl1".into())]);
    assert_eq!([offers("3d6df=1"), offers("3d6p1"), offers("(n)d(m)")], [[], [], []]);
}

#[test]
fn files_are_offered_whole_lines() {
    let rules = "rules = [{ when = 'd4 == 1', pay = 4 }, { when = 'd4 <= 2', pay = \"\\u0064\\u0038 > 0\" }]";
    let rules = format!("version = 2\ncombine = 'first'\n{rules}\n");
    let ace = "until = \"c == 'ace'\"\ndefault = 1\n[[dice]]\nname = 'c'\nfaces = ['ace', 'two', 'ten']\nreplace = false # cards\n";
    let inline = "until = 'c == 1'\ndefault = 1\ndice = [{ name = 'c', faces = 3, replace = false }]";
    let dice = |keys: &str| format!("default = 'c.n'\n[[dice]]\nname = 'c'\n{keys}");
    let table = "default = 'c in t'\ndice = [{ name = 'c', faces = ['bell', 'bar'] }]\n[lookups]\nt = { bel = 1, bar = 2 }";
    for values in ["", "let.x = 1", "let = { x = 1 }", "[let]\nroll = 1"] {
        assert_offers(&[(game(&format!("{rules}{values}")), "same-dice", &["5/4", "11/8"])]);
    }
    assert_offers(&[
        (game(ace), "no-reshuffle", &["2", "3"]),
        (game(inline), "no-reshuffle", &["2", "3"]),
        (game("default = \"\\u0064\\u0036 > 2 and d6 < 5\""), "same-dice", &["1/3"]),
        (
            game("default = 'sum(c)'\ndice = [{ name = 'c', faces = 3, replace = false }]"),
            "lone-card",
            &["2", "4"],
        ),
        (game(&dice("faces = [{ n = 0, Peso = 3 }, { n = 4, Peso = 1 }]")), "idle-weight", &["1"]),
        (game(&dice("faces = { n = [0, 4], weights = [3, 1] }")), "idle-weight", &["1"]),
        (game(&dice("faces = [{ n = 0, pips = 3 }, { n = 4, pips = 1 }]")), "accepted", &[]),
        (game("default = 'd6 in reds'\nlookups.reds = [5, 9]"), "searched-list", &["1/6", "1/3"]),
        (game("default = 'if(r in t, t[r], 0)'\nlet.r = 'd6'\nlookups.t = [5, 9]"), "accepted", &[]),
        (game(table), "stray-key", &["1", "1/2"]),
        (game(&table.replace("'c in t'", "\"(c in t) + t['bel']\"")), "accepted", &[]),
        (game("final = 's'\nstate = [{ name = 's', start = 0, next = 'd6' }]"), "no-until", &["7/2"]),
    ]);
    let said = game(ace).model().unwrap_err().to_string();
    assert!(
        said.contains("`reshuffle = false` after line 6") && said.contains("`version = 1` at the top"),
        "{said}"
    );
    let said = game(&rules).model().unwrap_err().to_string();
    assert!(said.contains("as line 3, `[let]` under it, `roll = \"d4\"` under it"), "{said}");
}

#[test]
fn choices_are_linted_too() {
    let choosing = |dice: &str, choice: &str| {
        game(&format!(
            "version = 2\ndefault = 'd'\ndice = [{{ name = 'd', {dice} }}]\nchoices = [{{ name = 'c', {choice} }}]"
        ))
    };
    assert!(choosing("faces = 6, replace = false", "reroll = 'd'").model().is_ok());
    let error =
        choosing("faces = 6", "options = [1, 2], allow = 'c == 1 or 2d6!kh1 > c'").model().unwrap_err();
    assert_eq!((error.code(), error.offers().len()), ("kept-explosions", 2));
    let error = choosing("faces = 6", "options = [1, 2]").strategy("c=mx(1, 2)").model().unwrap_err();
    assert_eq!(error.offers(), [Offer::Rewrite("c=max(1, 2)".into())]);
}

#[test]
fn a_number_of_toml_is_never_ambiguous() {
    let text =
        "stake = 1.000e1\nuntil = true\nfinal = 'sum(s) + p + t[d1]'\ndefault = 2.000\nparams.p = 1_000.000
        lookups.t = [3.000]\nstate = [{ name = 's', start = [4.000, 1], next = 's' }]";
    assert_eq!(mean(GameFile::from_text("test.toml", text)), 1010.0);
    assert_offers(&[
        (game("default = 'd1 * 2.000'"), "ambiguous-number", &["2", "2000"]),
        (game("t = [[1.000]]; t[d1][d1]"), "ambiguous-number", &[]),
    ]);
}

/// Natural tries, most of which are refused.
fn first_try() -> impl Strategy<Value = String> {
    let modifiers = [
        "", "", "", "", "!", "!!>=5", "kh1", "kl1", "r1", "r", "ro1", "ro<2", "cs2", "cs>=3", "d1", "-L",
        "!p", "=2", ">=3",
    ];
    let modifier = || select(modifiers.to_vec());
    let dice = (select(vec!["d4", "2d4", "2d4", "2dF", "(2)d{1, 2, 4}"]), modifier(), modifier());
    let dice = dice.prop_map(|(head, first, second)| format!("{head}{first}{second}"));
    let forms = [
        "(A + B)",
        "(A > 2 or B == 1)",
        "max(A)",
        "if(A > 2, B, 0)",
        "count([A, B] >= 2)",
        "(v + v + A)",
        "f(A)",
        "sum([A * (B > i) for i in 1..2])",
        "count(A - 1 >= 2)",
        "(A / 2)",
        "mx(A, B)",
        "(A = B)",
    ];
    dice.prop_recursive(2, 3, 2, move |inner| {
        (select(forms.to_vec()), inner.clone(), inner)
            .prop_map(|(form, a, b)| form.replace('A', &a).replace('B', &b))
    })
}

proptest! {
    #![proptest_config(crate::exact::tests::seeded(200))]

    #[test]
    fn every_offer_runs(first in first_try(), second in first_try(), shape in 0..6) {
        let values = "[let]\nv = 'd3'\n[functions]\n'f(g)' = 'sum(g)'\n";
        let (line, text) = (format!("v = d3; f(g) = sum(g); {first}"), format!("[[rules]]\npay = '{first}'\n{values}"));
        let file = match shape {
            0 | 1 => GameFile::expression(&line),
            2 => GameFile::expression(&line).of(&second),
            3 => game(&text),
            4 => game(&format!("version = 2\n{text}[[rules]]\nwhen = \"{second} + 1 > 0\"\npay = 1")),
            _ => game(&text).by(&second),
        };
        let Err(error) = file.clone().model() else { return Ok(()) };
        let said = error.to_string();
        for offered in mended(&file, &error) {
            let is_new = |line: &&str| !file.text.lines().any(|old| old == *line);
            let questions = [(&offered.of, &file.of), (&offered.by, &file.by)];
            let asked = questions.into_iter().filter(|(new, old)| new != old).filter_map(|(new, _)| new.as_deref());
            for line in offered.text.lines().filter(is_new).filter(|line| !line.is_empty()).chain(asked) {
                prop_assert!(said.contains(&format!("`{line}`")), "{line}\n{said}");
            }
            let thrown = offered.model().and_then(|model| crate::simulate::turns(&model, 1).take(20).try_for_each(|turn| turn.map(drop)));
            prop_assert!(thrown.is_ok(), "{said}\n{thrown:?}");
        }
        let first_version = GameFile { text: format!("version = 1\n{}", file.text), ..file.clone() };
        if matches!(shape, 3 | 5) && first_version.model().is_ok() {
            prop_assert!(said.contains("`version = 1`"), "{said}");
        }
    }
}
