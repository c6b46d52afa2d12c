//! States of every kind, decks that last, and what is asked of a round.

use super::brute::{assert_refusals, game, mean, odds};

fn state(name: &str, start: &str, next: &str) -> String {
    format!("\n[[state]]\nname = '{name}'\nstart = \"{start}\"\nnext = \"{next}\"")
}

/// A round of so many throws, which the state `n` counts.
fn lasting(throws: u32, rest: &str) -> String {
    format!("version = 2\nuntil = 'n == {throws}'\n{rest}{}", state("n", "0", "n + 1"))
}

fn shown_at_start(text: &str) -> Vec<String> {
    let model = game(text).model().unwrap();
    model.spell_state(&model.rounds.as_ref().unwrap().start).map(|value| value.to_string()).collect()
}

#[test]
fn a_state_may_be_a_name_or_a_condition() {
    let weather = lasting(
        2,
        &format!("final = 'sky'{}", state("sky", "'sun'", "if(sky == 'rain' or d2 == 1, 'rain', sky)")),
    );
    assert_eq!(odds(game(&weather)), "sun: 1/4, rain: 3/4");
    assert_eq!(shown_at_start(&weather), ["sun", "0"]);
    let seen = lasting(2, &format!("final = 'seen'{}", state("seen", "false", "seen or d3 == 1")));
    assert_eq!((mean(game(&seen)), shown_at_start(&seen).remove(0)), ("5/9".into(), "false".into()));
    assert_eq!(mean(game(&lasting(2, &format!("final = 's'{}", state("s", "false", "s + d2"))))), "3");
}

#[test]
fn a_group_is_a_bag_unless_it_is_indexed() {
    let variables = |text: &str| game(text).model().unwrap().rounds.unwrap().start;
    let urn = state(
        "urn",
        "['red', 'blue', 'red']",
        "join(urn, if(chance(count(urn, 'red') / size(urn)), 'red', 'blue'))",
    );
    let urn = lasting(2, &format!("final = \"count(urn, 'red')\"{urn}"));
    assert_eq!((odds(game(&urn)), variables(&urn)), ("2: 1/6, 3: 1/3, 4: 1/2".into(), vec![2, 1, 0]));
    assert_eq!(
        mean(game(&urn).of("same(urn) + distinct(urn) + size([1 for ball in urn if ball == 'blue'])")),
        "43/6"
    );

    let seen = format!(
        "until = 'size(seen) == 2 or n == 3'\nfinal = 'sum(seen)'\nlet.r = 'd2'{}{}",
        state("seen", "[]", "join(without(seen, r), r)"),
        state("n", "0", "n + 1")
    );
    assert_eq!(odds(game(&seen)), "1: 1/8, 2: 1/8, 3: 3/4");
    let best =
        lasting(3, &format!("final = 'sum(best)'{}", state("best", "[]", "keep_highest(join(best, d3), 2)")));
    assert_eq!(mean(game(&best)), "14/3");
    let fed = lasting(3, &format!("final = 'sum(bag) * d1'{}", state("bag", "[]", "join(bag, n)")));
    assert_eq!(mean(game(&fed)), "3");
    let growing = lasting(2, &format!("final = 'max(s)'{}", state("s", "[0, 0]", "[x + d2 for x in s]")));
    assert_eq!(mean(game(&growing)), "27/8");

    let race = "until = 'max(steps) == 2'\nfinal = 'r'\nlet.r = 'd{1, 2, 2}'".to_owned()
        + &state("steps", "[0, 0]", "[steps[i] + (i == r) for i in 1..2]");
    assert_eq!((odds(game(&race)), variables(&race)), ("1: 7/27, 2: 20/27".into(), vec![0; 3]));
    let history = lasting(3, &format!("final = 'h[1] * 10 + h[4]'{}", state("h", "[7]", "join(d2, h)")));
    assert_eq!((mean(game(&history)), shown_at_start(&history).remove(0)), ("22".into(), "7".into()));
}

#[test]
fn a_deck_lasts_until_it_is_reshuffled() {
    let deck = |throws, pay: &str, keys: &str| {
        lasting(
            throws,
            &format!(
                "default = '{pay}'\n[[dice]]\nname = 'card'\nfaces = [1, 1, 4]\nreplace = false\n{keys}"
            ),
        )
    };
    assert_eq!(odds(game(&deck(3, "card", "reshuffle = false"))), "6: 1");
    assert_eq!(odds(game(&deck(2, "card", "reshuffle = 'card == 4'"))), "2: 1/3, 5: 5/9, 8: 1/9");
    assert_eq!(odds(game(&deck(2, "card", "reshuffle = true"))), odds(game(&deck(2, "card", ""))));
    assert_eq!(odds(game(&deck(4, "size(left(card))", "reshuffle = 'size(left(card)) == 2'"))), "10: 1");
    assert_eq!(
        odds(game(&deck(2, "sum(card)", "reshuffle = false\ncount = 'min(2, size(left(card)))'"))),
        "6: 1"
    );
    let two_hands = "reshuffle = false\nweights = [1, 1, 2]\n[[dice]]\nname = 'burnt'\nfrom = 'card'";
    assert_eq!(odds(game(&deck(2, "card", two_hands))), "2: 1/6, 5: 2/3, 8: 1/6");
    let until_ace = "until = 'c.rank == 1'\ndefault = 1\ndice = [{ name = 'c', faces = { rank = [1, 2], suit = ['x', 'y'] }, replace = false, reshuffle = false }]";
    assert_eq!(odds(game(until_ace)), "1: 1/2, 2: 1/3, 3: 1/6");
    // Suits are neither kept nor shown, unless something reads them.
    let held = |of| {
        let model = game(until_ace).of(of).model().unwrap();
        (model.columns().len(), model.rounds.unwrap().start.iter().filter(|&&start| start > 0).count())
    };
    assert_eq!(["size(left(c))", "c.suit == 'x'", "distinct(left(c))"].map(held), [(1, 2), (2, 4), (2, 4)]);
    assert_eq!(mean(game(until_ace).of("size(left(c))")), "10/3");
    assert_refusals(&[
        (&deck(4, "card", "reshuffle = false"), "deck-runs-out", "[1, 1, 4]"),
        (&deck(2, "card", "reshuffle = false\nweights = [1, 1, 'n']"), "lasting-weights", "'n'"),
        (
            &deck(2, "card", "reshuffle = false").replace("[1, 1, 4]", "300"),
            "too-many-state-variables",
            "300",
        ),
        (&deck(2, "card", "reshuffle = false").replace("replace = false", ""), "not-a-deck", "false"),
    ]);
}

#[test]
fn the_end_of_a_round_reads_the_new_state_and_the_last_throw() {
    let text = format!(
        "until = 'r == 2 or now() == 3'\nfinal = '100 * old + 10 * n + r'\nlet = {{ r = 'd2', old = 'n' }}\nfunctions.'now()' = 'n'{}",
        state("n", "0", "n + 1")
    );
    assert_eq!(odds(game(&text)), "12: 1/2, 122: 1/4, 231: 1/8, 232: 1/8");
    let total = state("total", "0", "total + d2");
    assert_eq!(mean(game(&lasting(25, &format!("final = 'total / n'{total}")))), "3/2");
    assert_eq!(mean(game(&lasting(3, "default = 'sum([d2 for i in 1..n])'"))), "9/2");
    assert_eq!(mean(game(&lasting(3, "default = 'd1 / (n + 17)'\nfinal = 'd2 / 2'"))), "10663/11628");
}

#[test]
fn questions_are_asked_at_the_end() {
    let text = format!(
        "version = 2\nuntil = 'r == 2 or n == 3'\ndefault = 'r / 2'\nfinal = 'n'\nlet.r = 'd2'{}",
        state("n", "0", "n + 1")
    );
    let asked = || game(&text);
    assert_eq!(odds(asked().of("payout")), "2: 1/2, 3.5: 1/4, 4.5: 1/8, 5: 1/8");
    assert_eq!(odds(asked().of("payout + 0")), odds(asked()));
    assert_eq!(odds(asked().of("throws")), "1: 1/2, 2: 1/4, 3: 1/4");
    assert_eq!(odds(asked().of("throws == n")), "1: 1");
    assert_eq!(odds(asked().of("(payout - n) / throws").given("r == 2")), "2/3: 1/7, 0.75: 2/7, 1: 4/7");
    assert_eq!(odds(asked().of("1 / (r - 1)").given("payout != 4.5")), "1: 1");
    assert_eq!(odds(asked().given("n > 1").by("r == 2")), "3.5|true: 1/2, 4.5|false: 1/4, 5|true: 1/4");
    assert_eq!(odds(asked().of("r").by("throws")), "1|3: 1/8, 2|1: 1/2, 2|2: 1/4, 2|3: 1/8");
    assert_eq!(odds(asked().of("r").by("-n")), "1|-3: 1/8, 2|-3: 1/8, 2|-2: 1/4, 2|-1: 1/2");
    let variables = |file: crate::model::GameFile| file.model().unwrap().rounds.unwrap().start.len();
    assert_eq!([asked().of("throws"), asked().by("throws + 1")].map(variables), [variables(asked()); 2]);
}

#[test]
fn bad_rounds_are_refused() {
    let with = |top: &str, start, next| lasting(2, &format!("{top}{}", state("s", start, next)));
    assert_refusals(&[
        (&with("final = 's'", "0", "s + d2 / 2"), "decimal-as-whole", "s + d2 / 2"),
        (&with("final = 's'", "'a'", "d2"), "wrong-type", "d2"),
        (&with("final = 's'", "s", "d2"), "start-not-fixed", "\"s\""),
        (&with("final = \"s == 'c'\"", "'a'", "d{'a', 'b'}"), "name-not-held", "'c'"),
        (&with("default = 's'", "'a'", "d{'a', 'b'}"), "names-add-up", "'s'"),
        (&with("final = 'throws'", "0", "d2"), "throws-used-early", "throws"),
        (&with("final = 's[d2]'", "[1..300]", "s"), "too-many-state-variables", "\"[1..300]\""),
    ]);
}

#[test]
fn a_start_may_be_a_bare_list_and_a_name_is_offered_its_quotes() {
    let starting =
        |start| lasting(1, &format!("final = 'size(s)'\n[[state]]\nname = 's'\nstart = {start}\nnext = 's'"));
    assert_eq!(
        ["[1, 2, 2]", "[\"a\", 'b']", "[]"].map(|start| mean(game(&starting(start)))),
        ["3", "2", "0"]
    );
    let error = game(&starting("\"rain\"")).model().unwrap_err();
    assert_eq!(error.offers(), [crate::Offer::Rewrite(starting("\"'rain'\""))]);
}

#[test]
fn room_that_is_guessed_is_stated_when_it_runs_out() {
    for (rest, code, limit) in [
        (format!("final = 's[1]'{}", state("s", "[]", "join(s, d1)")), "list-outgrows", "32"),
        (format!("final = 's'{}", state("s", "0", "d1 * sum([i for i in 1..n])")), "group-outgrows", "100"),
    ] {
        let model = game(&lasting(120, &rest)).model().unwrap();
        let (mut throw, rounds) = (crate::model::Evaluator::new(&model), model.rounds.as_ref().unwrap());
        let mut next = |_| {
            throw
                .throw(|_, _, faces| {
                    faces.push(1);
                    Ok(())
                })
                .unwrap();
            throw.pay().unwrap();
            throw.advance(rounds).err()
        };
        super::assert_says(&(0..120).find_map(&mut next).unwrap(), code, &format!("room for {limit} "));
    }
}
