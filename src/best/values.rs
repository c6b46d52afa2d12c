//! What each state is worth under best play, from the end of the game backwards.

use std::ops::Range;

use super::budget::{Budget, Unsolved};
use super::cycles::{Cycles, in_state};
use super::space::Space;
use super::turn::{Worth, snapped, speck};
use crate::blocks;
use crate::model::Model;

/// States that share a turn are weighed this many at once.
const LANES: usize = 8;
/// The sums that a thread takes at a time.
const BLOCK: u64 = 1 << 20;

/// States that all lead to each other, or one that no throw leads back to.
struct Component {
    /// All that it leads to is lower.
    height: u32,
    is_cycle: bool,
    turn: u32,
    members: Range<u32>,
}

/// By Tarjan's method, without recursion. Also returns the states that the components' members refer to.
fn components(space: &Space, budget: &mut Budget) -> Result<(Vec<Component>, Vec<u32>), Unsolved> {
    /// A state whose component is finished is marked with this, plus its height.
    const DONE: u32 = 1 << 31;
    struct Visit {
        state: u32,
        edge: usize,
        earliest: u32,
        height: u32,
        is_cycle: bool,
    }
    let (mut marks, mut clock) = (vec![0; space.len()], 0);
    let (mut components, mut order, mut unfinished) = (Vec::new(), Vec::new(), Vec::new());
    let mut path = vec![Visit { state: 0, edge: 0, earliest: 0, height: 0, is_cycle: false }];
    'path: while let Some(visit) = path.last_mut() {
        let (state, next) = (visit.state as usize, space.next(visit.state as usize));
        if marks[state] == 0 {
            budget.spend(60 + 4 * next.len() as u64)?;
            clock += 1;
            (marks[state], visit.earliest) = (clock, clock);
            unfinished.push(visit.state);
        }
        for (edge, &to) in next.iter().enumerate().skip(visit.edge) {
            match marks[to as usize] {
                0 => {
                    visit.edge = edge;
                    path.push(Visit { state: to, edge: 0, earliest: 0, height: 0, is_cycle: false });
                    continue 'path;
                }
                done @ DONE.. => visit.height = visit.height.max(done - DONE + 1),
                met => (visit.earliest, visit.is_cycle) = (visit.earliest.min(met), true),
            }
        }
        let Visit { earliest, height, is_cycle, .. } = *visit;
        path.pop();
        if let Some(before) = path.last_mut().filter(|_| earliest != marks[state]) {
            (before.earliest, before.height) = (before.earliest.min(earliest), before.height.max(height));
            continue;
        }
        let first = unfinished.iter().rposition(|&other| other as usize == state).expect("it is unfinished");
        unfinished[first..].iter().for_each(|&member| marks[member as usize] = DONE + height);
        unfinished[first..].sort_unstable();
        unfinished[first..].reverse();
        let members = order.len() as u32..(order.len() + unfinished.len() - first) as u32;
        order.extend(unfinished.drain(first..));
        let turn = space.turn_number(state);
        components.extend(space.turn(state).map(|_| Component { height, is_cycle, turn, members }));
    }
    components.sort_by_key(|component| (component.height, component.is_cycle, component.turn));
    Ok((components, order))
}

/// Fills in the `values` of the states in which the round is not over.
pub(super) fn solve(
    model: &Model,
    space: &Space,
    values: &mut [f64],
    budget: &mut Budget,
) -> Result<(), Unsolved> {
    let (components, order) = components(space, budget)?;
    let (mut cycles, mut worth) = (Cycles::new(model, space), Worth::default());
    let turn = |component: &Component| &space.tree.turns[component.turn as usize];
    for level in components.chunk_by(|a, b| a.height == b.height) {
        let mut batches = Vec::new();
        for alike in level.chunk_by(|a, b| (a.is_cycle, a.turn) == (b.is_cycle, b.turn)) {
            if !alike[0].is_cycle && turn(&alike[0]).draw.is_none() && alike.len() > 2 {
                let states = |batch: &[Component]| {
                    Vec::from_iter(batch.iter().map(|it| order[it.members.start as usize]))
                };
                batches.extend(alike.chunks(LANES).map(states));
                continue;
            }
            for component in alike {
                let members = &order[component.members.start as usize..component.members.end as usize];
                if component.is_cycle {
                    cycles.solve(members, values, budget)?;
                } else {
                    turn(component).weigh(space.classes(members[0] as usize, values), &mut worth, budget)?;
                    values[members[0] as usize] = turn(component).mean(&mut worth, budget)?;
                }
            }
        }
        in_lanes(space, &batches, values, budget)?;
    }
    refuse_endless(model, space, &cycles.endless, values, budget)
}

/// Solves batches of states that share a turn, on all threads. Each lane does just the sums that one state would.
fn in_lanes(
    space: &Space,
    batches: &[Vec<u32>],
    values: &mut [f64],
    budget: &mut Budget,
) -> Result<(), Unsolved> {
    let turn = |batch: &[u32]| &space.tree.turns[space.turn_number(batch[0] as usize) as usize];
    let cost = |batch: &Vec<u32>| 3 * turn(batch).cost + 4 * (LANES * turn(batch).last().width) as u64;
    let total: u64 = batches.iter().map(cost).sum();
    budget.foresee(total)?;
    let blocks = Vec::from_iter(batches.chunks(batches.len().div_ceil((total / BLOCK + 1) as usize).max(1)));
    let (known, blocks, mut found) = (&*values, &blocks, Vec::new());
    let worker = || {
        let mut lanes = Vec::new();
        move |block: u64| {
            let mut means = Vec::new();
            for batch in blocks[block as usize] {
                let turn = turn(batch);
                lanes.resize(turn.size, [0.0; LANES]);
                for (lane, &state) in batch.iter().enumerate() {
                    lanes
                        .iter_mut()
                        .zip(space.classes(state as usize, known))
                        .for_each(|(all, value)| all[lane] = value);
                }
                turn.run(0..turn.layers.len(), &mut lanes);
                let speck = |lane: usize| speck(lanes[..turn.last().width].iter().map(|all| all[lane]));
                means.extend((0..batch.len()).map(|lane| snapped(lanes[turn.size - 1][lane], speck(lane))));
            }
            (means, blocks[block as usize].iter().map(cost).sum())
        }
    };
    let take = |(means, steps): (Vec<f64>, u64)| {
        found.extend(means);
        budget.spend(steps)
    };
    blocks::try_in_order(0..blocks.len() as u64, || true, worker, take)?;
    batches.iter().flatten().zip(found).for_each(|(&state, mean)| values[state as usize] = mean);
    Ok(())
}

/// Refuses the game if best play can reach one of the `endless` states.
fn refuse_endless(
    model: &Model,
    space: &Space,
    endless: &[usize],
    values: &[f64],
    budget: &mut Budget,
) -> Result<(), Unsolved> {
    if endless.is_empty() {
        return Ok(());
    }
    let (mut is_endless, mut is_met) = (vec![false; space.len()], vec![false; space.len()]);
    endless.iter().for_each(|&state| is_endless[state] = true);
    let (mut waiting, mut worth) = (std::collections::VecDeque::from([0]), Worth::default());
    while let Some(state) = waiting.pop_front() {
        if is_endless[state] {
            return Err(in_state(model, space, "error-endless-play", state).into());
        }
        let Some(turn) = space.turn(state) else { continue };
        turn.weigh(space.classes(state, values), &mut worth, budget)?;
        let edges = space.next(state).iter().zip(turn.chances(&worth, worth.ties(), budget)?);
        let reached = edges.filter(|&(_, chance)| chance > 0.0).map(|(&next, _)| next as usize);
        waiting.extend(reached.filter(|&next| !std::mem::replace(&mut is_met[next], true)));
    }
    Ok(())
}
