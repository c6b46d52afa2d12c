//! Strongly connected components: those before any cycle by Kahn's algorithm, and the rest by Tarjan's.

use std::ops::Range;

use super::edges::{Chain, Edge};

/// The states in an order in which no edge leads to an earlier component.
pub(super) struct Components {
    /// Within a component the farthest state is first. Eliminating states in that order keeps the
    /// equations sparse, since many states lead back to near ones.
    pub(super) order: Vec<u32>,
    /// Where each state is in `order`.
    places: Vec<u32>,
    /// Where each component starts, and then the number of states.
    firsts: Vec<u32>,
}

impl Components {
    pub(super) fn of(chain: &Chain) -> Self {
        const DONE: u32 = u32::MAX;
        // The states that no cycle leads to, apart from throws that change nothing, are each a component. They go
        // throw by throw from the start, so that few have an inflow waiting at any time.
        let first = chain.in_order(|state, edge| edge.to != state);
        let states = chain.states();
        // When each state was met, from 1, and the earliest unfinished state that it can reach.
        let (mut met, mut earliest) = (vec![0; states], vec![0; states]);
        first.iter().for_each(|&state| met[state as usize] = DONE);
        // These two are built from the back.
        let (mut order, mut ends) = (Vec::with_capacity(states), vec![0]);
        let (mut path, mut unfinished, mut clock) = (Vec::new(), Vec::new(), 0);
        for root in 0..states {
            path.extend((met[root] == 0).then(|| (root, chain.edges(root).iter())));
            while let Some((state, edges)) = path.last_mut() {
                let state = *state;
                if met[state] == 0 {
                    clock += 1;
                    (met[state], earliest[state]) = (clock, clock);
                    unfinished.push(state as u32);
                }
                if let Some(edge) = edges.next() {
                    match met.get(edge.to as usize) {
                        Some(0) => path.push((edge.to as usize, chain.edges(edge.to as usize).iter())),
                        Some(&when) => earliest[state] = earliest[state].min(when),
                        None => {}
                    }
                    continue;
                }
                path.pop();
                if let Some(&(before, _)) = path.last() {
                    earliest[before] = earliest[before].min(earliest[state]);
                }
                if earliest[state] == met[state] {
                    let own = unfinished
                        .iter()
                        .rposition(|&other| other as usize == state)
                        .expect("it is unfinished");
                    unfinished[own..].sort_unstable();
                    unfinished[own..].iter().for_each(|&member| met[member as usize] = DONE);
                    order.extend(unfinished.drain(own..));
                    ends.push(order.len() as u32);
                }
            }
        }
        ends.extend(order.len() as u32 + 1..=states as u32);
        order.extend(first.into_iter().rev());
        order.reverse();
        let mut places = vec![0; states];
        order.iter().enumerate().for_each(|(place, &state)| places[state as usize] = place as u32);
        Self { firsts: ends.iter().rev().map(|end| states as u32 - end).collect(), order, places }
    }

    /// The places of each component.
    pub(super) fn ranges(&self) -> impl Iterator<Item = Range<usize>> {
        self.firsts.windows(2).map(|ends| ends[0] as usize..ends[1] as usize)
    }

    /// The place of the state that an edge leads to, if the round goes on.
    pub(super) fn place(&self, edge: &Edge) -> Option<usize> {
        self.places.get(edge.to as usize).map(|&place| place as usize)
    }

    /// The nearest state of a component that no edge leaves.
    pub(super) fn trapped(&self, chain: &Chain) -> Option<usize> {
        let is_closed = |places: &Range<usize>| {
            let mut edges = self.order[places.clone()].iter().flat_map(|&state| chain.edges(state as usize));
            edges.all(|edge| self.place(edge).is_some_and(|place| places.contains(&place)))
        };
        let closed = self.ranges().filter(is_closed).flat_map(|places| &self.order[places]);
        closed.min().map(|&state| state as usize)
    }

    pub(super) fn start(&self) -> usize {
        self.places[0] as usize
    }
}
