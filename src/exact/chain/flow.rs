//! The linear equations of a chain: what flows out of a state is what flows into it.
//!
//! A state's *rate* is its expected visits over the sum of its weights, so an edge carries its
//! weight times the rate of its state. States are eliminated in Bareiss's way, in which every
//! division is exact, so integers need no fractions. Each pivot is the sum of what leaves its state
//! (Grassmann, Taksar and Heyman), so floats are never subtracted and keep their digits.

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::mem::take;
use std::ops::Range;
use std::rc::Rc;

use num_rational::BigRational;

use super::components::Components;
use super::edges::{Chain, Edge, Gain};
use super::number::Number;
use crate::exact::budget::{Budget, Stop};

/// A chain with its equations solved once for any inflow. States go by their places in `components`.
pub(super) struct Flow<'a, N> {
    pub(super) chain: &'a Chain,
    pub(super) components: Components,
    weights: Vec<N>,
    pivots: Vec<N>,
    /// Once the earlier states of its component are eliminated, what leads from each state to later
    /// ones. The place after the component stands for all beyond it.
    onward: Vec<Vec<(u32, N)>>,
    /// What led from each state to each earlier one, when that was eliminated.
    backward: Vec<Vec<(u32, N)>>,
    /// With this much put in at the start, every rate is a whole number.
    pub(super) unit: N,
    rates: OnceCell<Vec<N>>,
}

/// A number in the course of elimination. Every stage scales it, which is put off until it is needed.
#[derive(Clone, Default)]
struct Entry<N> {
    value: N,
    stage: usize,
}

impl<N: Number> Entry<N> {
    /// The value after the first `stage` of `pivots`.
    #[inline]
    fn at(self, stage: usize, pivots: &[N]) -> N {
        if self.stage == stage || self.value.is_nothing() {
            return self.value;
        }
        let raised = self.value.by(&pivots[stage - 1]);
        self.stage.checked_sub(1).map_or_else(|| raised.clone(), |last| raised.per(&pivots[last]))
    }
}

/// Makes `multiple` a multiple of `number` too.
fn include<N: Number>(multiple: &mut Option<Rc<N>>, number: &Rc<N>, budget: &mut Budget) -> Result<(), Stop> {
    match multiple {
        Some(known) if Rc::ptr_eq(known, number) || known == number => {}
        Some(known) => *known = Rc::new(known.common_multiple(number, budget)?),
        None => *multiple = Some(number.clone()),
    }
    Ok(())
}

impl<'a, N: Number> Flow<'a, N> {
    pub(super) fn new(chain: &'a Chain, budget: &mut Budget) -> Result<Self, Stop> {
        budget.spend(30 * chain.edges.len() as u64 + 300 * chain.states() as u64)?;
        let mut flow = Self {
            chain,
            components: Components::of(chain),
            weights: chain.weights.iter().map(N::count).collect(),
            pivots: Vec::new(),
            onward: Vec::new(),
            backward: Vec::new(),
            unit: N::whole(1),
            rates: OnceCell::new(),
        };
        let mut bytes = 0;
        for places in flow.components.ranges().collect::<Vec<_>>() {
            match places.len() {
                1 => flow.leave(places.start, budget)?,
                _ => flow.eliminate(places, &mut bytes, budget)?,
            }
        }
        if N::IS_EXACT {
            flow.unit = flow.common_denominator(budget)?;
        }
        Ok(flow)
    }

    pub(super) fn edges(&self, place: usize) -> &'a [Edge] {
        self.chain.edges(self.components.order[place] as usize)
    }

    pub(super) fn weight(&self, edge: &Edge) -> &N {
        &self.weights[edge.weight as usize]
    }

    /// The place that an edge leads to, if that is one of `places`.
    pub(super) fn within(&self, places: &Range<usize>, edge: &Edge) -> Option<usize> {
        self.components.place(edge).filter(|place| places.contains(place))
    }

    /// A state that is a component by itself has nothing to eliminate.
    fn leave(&mut self, place: usize, budget: &mut Budget) -> Result<(), Stop> {
        let (state, mut pivot) = (self.components.order[place], N::default());
        self.edges(place)
            .iter()
            .filter(|edge| edge.to != state)
            .for_each(|edge| pivot.gain(self.weight(edge)));
        budget.spend(20 + 2 * pivot.steps(&pivot))?;
        self.pivots.push(pivot);
        self.onward.push(Vec::new());
        self.backward.push(Vec::new());
        Ok(())
    }

    fn eliminate(&mut self, places: Range<usize>, bytes: &mut u64, budget: &mut Budget) -> Result<(), Stop> {
        let (first, size) = (places.start, places.len());
        let mut row = vec![Entry::<N>::default(); size + 1];
        let (mut filled, before) = (BinaryHeap::new(), budget.spent());
        for state in 0..size {
            for edge in self.edges(first + state) {
                let to = self.within(&places, edge).map_or(size, |place| place - first);
                if row[to].value.is_nothing() {
                    filled.push(Reverse(to));
                }
                row[to].value.gain(self.weight(edge));
            }
            let (mut pivot, mut onward, mut backward) = (N::default(), Vec::new(), Vec::new());
            while let Some(Reverse(to)) = filled.pop() {
                let value = take(&mut row[to]).at(to.min(state), &self.pivots[first..]);
                budget.spend(20 + 2 * value.steps(&value))?;
                *bytes += 8 + value.bytes();
                if to < state {
                    self.pass_on(first, to, &value, &mut row, &mut |new| filled.push(Reverse(new)), budget)?;
                    backward.push((to as u32, value));
                } else if to > state {
                    pivot.gain(&value);
                    onward.push((to as u32, value));
                }
            }
            budget.hold(*bytes / 2)?;
            budget.foresee((budget.spent() - before) / (state as u64 + 1) * (size - state - 1) as u64 / 2)?;
            self.pivots.push(pivot);
            self.onward.push(onward);
            self.backward.push(backward);
        }
        Ok(())
    }

    /// Eliminates `state` of the component at `first`: `value`, which flows into it, flows on into `row`.
    fn pass_on(
        &self,
        first: usize,
        state: usize,
        value: &N,
        row: &mut [Entry<N>],
        on_new: &mut dyn FnMut(usize),
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let (pivots, onward) = (&self.pivots[first..], &self.onward[first + state]);
        budget.spend(onward.len() as u64 * 4 * value.steps(&pivots[state]))?;
        for (to, weight) in onward {
            let entry = &mut row[*to as usize];
            if entry.value.is_nothing() {
                on_new(*to as usize);
            }
            let mut sum = take(entry).at(state, pivots).by(&pivots[state]);
            sum.gain(&value.by(weight));
            *entry =
                Entry { value: if state == 0 { sum } else { sum.per(&pivots[state - 1]) }, stage: state + 1 };
        }
        Ok(())
    }

    /// Turns what flows into each state of a component from outside into its rate.
    pub(super) fn settle(
        &self,
        places: &Range<usize>,
        flows: &mut [N],
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let pivots = &self.pivots[places.clone()];
        if flows.len() > 1 {
            let mut row: Vec<Entry<N>> =
                flows.iter_mut().map(|flow| Entry { value: take(flow), stage: 0 }).collect();
            row.push(Entry::default());
            for (state, flow) in flows.iter_mut().enumerate() {
                *flow = take(&mut row[state]).at(state, pivots);
                if !flow.is_nothing() {
                    self.pass_on(places.start, state, flow, &mut row, &mut |_| (), budget)?;
                }
            }
        }
        for state in (0..flows.len()).rev() {
            let (rate, backward) = (flows[state].per(&pivots[state]), &self.backward[places.start + state]);
            budget.spend((3 + backward.len() as u64) * rate.steps(&pivots[state]))?;
            backward.iter().for_each(|(to, weight)| flows[*to as usize].gain(&rate.by(weight)));
            flows[state] = rate;
        }
        Ok(())
    }

    /// Each component divides by its determinant, which is its last pivot. So this is the least
    /// common multiple, over all paths, of the product of the determinants on the way.
    fn common_denominator(&self, budget: &mut Budget) -> Result<N, Stop> {
        let end = self.chain.states();
        // Many states have the same, so they share it.
        let mut reaching: Vec<Option<Rc<N>>> = vec![None; end + 1];
        let (mut bytes, mut last) = (0, Rc::new(N::whole(1)));
        for places in self.components.ranges() {
            let mut before: Option<Rc<N>> = None;
            for earlier in reaching[places.clone()].iter_mut().filter_map(Option::take) {
                bytes -= earlier.bytes();
                include(&mut before, &earlier, budget)?;
            }
            let pivot = &self.pivots[places.end - 1];
            let denominator = before.map_or_else(|| pivot.clone(), |before| before.by(pivot));
            if denominator != *last {
                last = Rc::new(denominator);
            }
            let mut done = places.start;
            for edge in places.clone().flat_map(|place| self.edges(place)) {
                let place = self.components.place(edge).unwrap_or(end);
                if place >= places.end && std::mem::replace(&mut done, place) != place {
                    budget.spend(last.bytes())?;
                    let held = |reaching: &Option<Rc<N>>| reaching.as_ref().map_or(0, |known| known.bytes());
                    bytes -= held(&reaching[place]);
                    include(&mut reaching[place], &last, budget)?;
                    bytes += held(&reaching[place]);
                }
            }
            budget.hold(bytes)?;
        }
        Ok(Rc::unwrap_or_clone(reaching[end].take().expect("a round can end")))
    }

    /// The rate of each place, with `unit` put in at the start.
    pub(super) fn rates(&self, budget: &mut Budget) -> Result<&[N], Stop> {
        if let Some(rates) = self.rates.get() {
            return Ok(rates);
        }
        budget.hold(self.unit.bytes() * self.chain.states() as u64)?;
        budget.spend(15 * self.chain.edges.len() as u64)?;
        let mut flows = vec![N::default(); self.chain.states()];
        flows[self.components.start()] = self.unit.clone();
        let mut room = N::default();
        for places in self.components.ranges() {
            self.settle(&places, &mut flows[places.clone()], budget)?;
            for from in places.clone() {
                for edge in self.edges(from) {
                    if let Some(to) = self.components.place(edge).filter(|&to| to >= places.end) {
                        budget.spend(2 * flows[from].steps(self.weight(edge)))?;
                        let (earlier, later) = flows.split_at_mut(to);
                        later[0].gain_product(&earlier[from], self.weight(edge), &mut room);
                    }
                }
            }
        }
        Ok(self.rates.get_or_init(|| flows))
    }

    /// The expected sum of `gain` over the edges of a round.
    pub(super) fn expected(&self, gain: Gain, budget: &mut Budget) -> Result<f64, Stop> {
        Ok(crate::stats::to_float(&self.mean(gain, budget)?))
    }

    pub(super) fn mean(&self, gain: Gain, budget: &mut Budget) -> Result<BigRational, Stop> {
        let mut sum = N::default();
        for (place, rate) in self.rates(budget)?.iter().enumerate() {
            for edge in self.edges(place).iter().filter(|edge| gain(edge) != 0) {
                sum.gain(&rate.by(self.weight(edge)).by(&N::whole(gain(edge).into())));
            }
        }
        Ok(sum.ratio_to(&self.unit))
    }
}
