//! Pools that are set against each other face by face.

use super::{assert_near, exact_mean, file, model, solved, try_to_solve};
use crate::Progress;
use crate::exact::budget::Budget;
use crate::exact::{SolveError, one_throw, rewrite};
use crate::model::Model;

/// The highest face that the first pool has more of, or 0.
const SPELLINGS: [&str; 6] = [
    "max([if(count(a, f) > count(b, f), f, 0) for f in 1..6])",
    "max(join([0], [f for f in 1..6 if count(a, f) > count(b, f)]))",
    "max(join([0], [x for x in a if count(a, x) > count(b, x)]))",
    "max(join([0], without(a, b)))",
    "if(size(without(a, b)) > 0, max(without(a, b)), 0)",
    "if(count(a, 6) > count(b, 6), 6, if(count(a, 5) > count(b, 5), 5, if(count(a, 4) > count(b, 4), 4, \
     if(count(a, 3) > count(b, 3), 3, if(count(a, 2) > count(b, 2), 2, if(count(a, 1) > count(b, 1), 1, 0))))))",
];

fn game([a, b]: [&str; 2], pay: &str) -> String {
    format!("version = 2\nlet = {{ a = '{a}', b = '{b}' }}\nrules = [{{ pay = '{pay}' }}]")
}

fn assert_same_by_faces(model: &Model) {
    let progress = Progress::new();
    let by_faces = rewrite::by_faces(model, &mut Budget::new(1, &progress));
    let by_faces = by_faces.unwrap_or_else(|| panic!("{}", model.file.text()));
    let [whole, by_faces] =
        [model, &by_faces].map(|model| match one_throw::solve(model, &mut Budget::new(1, &progress)) {
            Ok(solution) => {
                Some((solution.chances(), solution.payout.moments, solution.rules, solution.p_given))
            }
            Err(SolveError::Fault(_)) => None,
            Err(error) => panic!("{}: {error}", model.file.text()),
        });
    assert_eq!(whole, by_faces, "{}", model.file.text());
}

#[test]
fn pools_thrown_face_by_face_agree_with_whole_ones() {
    let others = [
        "sum(without(a, b)) - 2 * sum(without(b, a))",
        "min(without(a, b))",
        "min(join([9], without(b, a))) + 10 * same(without(a, b)) + 100 * distinct(without(a, b))",
        "count(without(a, b) >= 3) + 10 * count(without(a, b) != 2) + 100 * max(a) - min(b) * sum(b)",
        "sum([count(a >= f) > count(b >= f) for f in 1..6])",
        "sum([count(a < f) * count(b != f) for f in [5, 2, 7, 3]]) + size(a) * same(a) + distinct(b)",
        "sum([count(a, f) == 2 for f in 1..6]) + highest(b, 2) + d4",
    ];
    for pools in [["4d6", "3d6"], ["3d{1: 3, 2: 1, 4: 0, 5: 6, 6: 2}", "4d4"], ["3d{-2, 1, 1, 3, 4}", "2d8"]]
    {
        // A comprehension reads so few dice by their places.
        for pay in SPELLINGS.iter().filter(|pay| !pay.contains("x in a")).chain(&others) {
            assert_same_by_faces(&model(&game(pools, pay)));
        }
        assert_same_by_faces(&file(&game(pools, SPELLINGS[3])).given("sum(a) > sum(b)").model().unwrap());
    }
}

#[test]
fn every_group_and_every_reader_can_go_by_counts() {
    let groups = [
        "without(a, b)",
        "keep_highest(without(a, b), 2)",
        "keep_lowest([x for x in without(a, b) if x > 1], d3 - 1)",
        "without(join(a, [2, 2, 7]), keep_lowest(b, 2))",
        "[x // 2 for x in without(b, a) if x != 3]",
        "without(if(d2 == 1, a, b), [x for x in b if x < 3])",
    ];
    let pay = "sum(g) + 50 * size(g) + 500 * same(g) + 5000 * run(g) - 50000 * beats(g, b) + distinct(g) * count(g >= d3) \
               + if(size(g) > 1, 7 * highest(g, 2) - min(g) * max(g), 0)";
    let deck = "dice = [{ name = 'a', count = 3, faces = 4, weights = [1, 3, 2, 2], replace = false }, \
                { name = 'unread', count = 1, from = 'a' }, { name = 'b', count = 2, from = 'a' }]";
    for group in groups {
        for [a, b] in [["3d4", "2d5"], ["(d3)d4ro1", "2d4rr2min2"]] {
            assert_same_by_faces(&model(
                &game([a, b], pay).replace("let = {", &format!("let = {{ g = '{group}',")),
            ));
        }
        assert_same_by_faces(&model(&format!(
            "{deck}\nlet = {{ g = '{group}' }}\nrules = [{{ pay = '{pay}' }}]"
        )));
    }
    for (a, pay) in [("(d3 - 2)d4", "count(without(a, b), 9)"), ("3d4", "highest(without(a, b), d2 - 1)")] {
        assert_same_by_faces(&model(&game([a, "2d3"], pay)));
    }
}

#[test]
fn a_loop_over_dice_goes_by_faces_too() {
    for pay in ["sum([x for x in a if x not in b])", SPELLINGS[2]] {
        assert_same_by_faces(&model(&game(["6d{1: 9, 2: 1, 3: 0, 4: 0, 5: 0, 6: 2, 7: 0}", "2d6"], pay)));
    }
    let singles = solved("r = 10d10; sum([x for x in r if count(r, x) == 1])");
    assert_near(singles.mean().unwrap(), 55.0 * 0.9f64.powi(9), 1e-14);
    assert!(singles.chances().is_some());
}

#[test]
fn two_large_pools_are_compared_in_every_spelling() {
    let means = SPELLINGS.map(|pay| {
        let progress = Progress::new();
        let solution = crate::exact::solve(&model(&game(["11d6"; 2], pay)), 1, &progress).expect(pay);
        assert_eq!(solution.outcomes, Some(6u64.pow(22).into()));
        assert!(progress.done() < 60_000_000, "{pay}: {}", progress.done());
        exact_mean(&solution.payout)
    });
    assert_eq!(means.to_vec(), vec![super::fraction("13072037361238555/2742118830047232"); SPELLINGS.len()]);
}

#[test]
fn a_round_may_compare_large_pools_too() {
    let once = solved(&game(["11d6"; 2], SPELLINGS[3]));
    let twice = game(["11d6"; 2], SPELLINGS[3])
        + "\nuntil = 'n == 2'\nstate = [{ name = 'n', start = 0, next = 'n + 1' }]";
    assert_near(solved(&twice).mean().unwrap(), 2.0 * once.mean().unwrap(), 1e-15);
}

#[test]
fn a_fault_is_shown_with_the_dice_as_they_are_written() {
    let Err(SolveError::Fault(fault)) = try_to_solve(&model(&game(["2d3"; 2], "max(without(a, b))"))) else {
        panic!("equal pools leave no dice");
    };
    assert!(fault.to_string().contains("a = "), "{fault}");
}
