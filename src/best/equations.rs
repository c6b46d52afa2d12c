//! The values of some states that lead to each other, under one way of playing them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::budget::{Budget, Unsolved};

/// Iterating ends once the chance of not having left the states is less than this.
const SETTLED: f64 = 1e-15;

/// One throw from a state.
#[derive(Clone, Default)]
pub(super) struct Equation {
    /// The chance of going to each of the states, by their places.
    pub(super) links: Vec<(u32, f64)>,
    /// The chance of leaving them.
    pub(super) exit: f64,
    /// The mean of what the throw pays, and of the value of where it leaves for.
    pub(super) gain: f64,
}

/// The places of the states that never leave.
pub(super) fn trapped(equations: &[Equation]) -> Vec<usize> {
    let mut leaves = Vec::from_iter(equations.iter().map(|equation| equation.exit > 0.0));
    if leaves.iter().all(|&leaves| leaves) {
        return Vec::new();
    }
    let links = (0..).zip(equations).flat_map(|(from, it)| it.links.iter().map(move |&(to, _)| (to, from)));
    let mut links: Vec<(u32, u32)> = links.filter(|&(_, from)| !leaves[from as usize]).collect();
    links.sort_unstable();
    let mut waiting = Vec::from_iter((0..leaves.len() as u32).filter(|&place| leaves[place as usize]));
    while let Some(place) = waiting.pop() {
        let entering =
            links[links.partition_point(|link| link.0 < place)..].iter().take_while(|link| link.0 == place);
        waiting.extend(
            entering.map(|link| link.1).filter(|&from| !std::mem::replace(&mut leaves[from as usize], true)),
        );
    }
    (0..leaves.len()).filter(|&place| !leaves[place]).collect()
}

/// Solves equations of which none is trapped. `values` hold a guess. `may_eliminate` is cleared once that has
/// proved too costly.
pub(super) fn solve(
    equations: &[Equation],
    values: &mut [f64],
    may_eliminate: &mut bool,
    budget: &mut Budget,
) -> Result<(), Unsolved> {
    *may_eliminate = *may_eliminate && eliminate(equations, values, budget)?;
    if *may_eliminate { Ok(()) } else { iterate(equations, values, budget) }
}

/// Takes the states out one by one. Chances are only added and multiplied, so no digits are lost however long the
/// game. Returns `false` if the equations fill up.
fn eliminate(equations: &[Equation], values: &mut [f64], budget: &mut Budget) -> Result<bool, Unsolved> {
    let mut allowance = 10_000_000 + 30 * equations.iter().map(|it| it.links.len() + 1).sum::<usize>();
    let (mut reduced, mut held) = (Vec::<Equation>::with_capacity(equations.len()), 0);
    let (mut chances, mut waiting) = (vec![0.0; equations.len()], BinaryHeap::new());
    for (place, equation) in (0..).zip(equations) {
        let mut row = Equation::default();
        let (mut added, mut factor, mut work) = (Some(equation), 1.0, 0);
        loop {
            if let Some(Equation { links, exit, gain }) = added.take() {
                for &(to, chance) in links {
                    waiting.extend((chances[to as usize] == 0.0).then_some(Reverse(to)));
                    chances[to as usize] += factor * chance;
                }
                (row.exit, row.gain, work) =
                    (row.exit + factor * exit, row.gain + factor * gain, work + links.len() + 4);
            }
            let Some(Reverse(to)) = waiting.pop() else { break };
            factor = std::mem::take(&mut chances[to as usize]);
            match reduced.get(to as usize) {
                _ if factor == 0.0 || to == place => {}
                Some(earlier) => added = Some(earlier),
                None => row.links.push((to, factor)),
            }
        }
        let leaving = row.links.iter().fold(row.exit, |sum, link| sum + link.1).max(f64::MIN_POSITIVE);
        row.links.iter_mut().for_each(|link| link.1 /= leaving);
        (row.exit, row.gain, held) = (row.exit / leaving, row.gain / leaving, held + row.links.len() as u64);
        budget.spend(60 + 6 * work as u64)?;
        if work > allowance || budget.fit(32 * held).is_err() {
            return Ok(false);
        }
        allowance -= work;
        reduced.push(row);
    }
    for (place, row) in reduced.iter().enumerate().rev() {
        values[place] =
            row.links.iter().fold(row.gain, |sum, &(to, chance)| sum + chance * values[to as usize]);
    }
    Ok(true)
}

/// Goes over the states again and again, until the guess has no weight left in any value.
fn iterate(equations: &[Equation], values: &mut [f64], budget: &mut Budget) -> Result<(), Unsolved> {
    let (mut doubts, cost) =
        (vec![1.0; values.len()], equations.iter().map(|it| 3 * it.links.len() as u64 + 6).sum());
    while doubts.iter().any(|&doubt| doubt >= SETTLED) {
        budget.spend(cost)?;
        for (place, equation) in equations.iter().enumerate() {
            let (mut value, mut doubt, mut leaving) = (equation.gain, 0.0, equation.exit);
            for &(to, chance) in equation.links.iter().filter(|link| link.0 as usize != place) {
                value += chance * values[to as usize];
                doubt += chance * doubts[to as usize];
                leaving += chance;
            }
            (values[place], doubts[place]) = (value / leaving, doubt / leaving);
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Progress;

    #[test]
    fn eliminating_and_iterating_agree_on_the_length_of_a_fair_walk() {
        let step = |place: u32| {
            let links = Vec::from_iter(
                [place.wrapping_sub(1), place + 1].into_iter().filter(|&to| to < 19).map(|to| (to, 0.5)),
            );
            Equation { exit: 1.0 - 0.5 * links.len() as f64, links, gain: 1.0 }
        };
        let (equations, progress) = (Vec::from_iter((0..19).map(step)), Progress::new());
        for mut may_eliminate in [true, false] {
            let mut values = [7.0; 19];
            solve(&equations, &mut values, &mut may_eliminate, &mut Budget::new(1 << 30, 1, &progress))
                .unwrap();
            assert!(
                (1..20)
                    .zip(values)
                    .all(|(from, value)| (value - f64::from(from * (20 - from))).abs() < 1e-11)
            );
        }
    }
}
