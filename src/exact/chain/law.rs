//! The total of a round, whether of payments or of throws, from the flow through its chain.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::mem::take;
use std::ops::Range;

use foldhash::HashMap;

use super::edges::{Chain, END, Edge, Gain, LEFT_OUT, LOST};
use super::flow::Flow;
use super::number::Number;
use crate::exact::budget::{Budget, LOOKUP, Stop};
use crate::exact::solution::Law;
use crate::sorting::Arrange;
use crate::stats::{Moments, ratio};

/// The weight of each total.
pub(super) type Totals<N> = HashMap<i128, N>;

/// Every total and its chance. `None` if the totals have no end.
pub(super) fn list<N: Number>(
    flow: &Flow<N>,
    gain: Gain,
    scale: i64,
    budget: &mut Budget,
) -> Result<Option<Law>, Stop> {
    let by_rates = match levels(flow, gain, &mut std::iter::once(0..flow.chain.states())) {
        Some(levels) => budget.attempt(1, |budget| totals_by_rates(flow, gain, &levels, budget))?,
        None => None,
    };
    let totals = match by_rates {
        Some(totals) => totals,
        None => {
            let Some(levels) = levels(flow, gain, &mut flow.components.ranges()) else { return Ok(None) };
            carried_totals(flow, gain, &levels, budget)?
        }
    };
    law_of(totals, &flow.unit, scale, budget).map(Some)
}

/// No weight is longer than `unit`.
pub(super) fn law_of<N: Number>(
    totals: Totals<N>,
    unit: &N,
    scale: i64,
    budget: &mut Budget,
) -> Result<Law, Stop> {
    budget.spend((totals.len() as u64 + 2000) * unit.steps(unit))?;
    let mut totals = Vec::from_iter(totals);
    totals.arrange_by_key(|&(total, _)| total);
    let [least, most] = [totals.first(), totals.last()].map(|row| row.map(|row| row.0));
    Ok(Law { least, most, ..Law::of(N::distribution(totals, scale)) })
}

/// A level for each place, such that each edge within one of `parts` gains the difference. The components have
/// one just if every loop gains nothing, which is just if the totals are finitely many.
fn levels<N: Number>(
    flow: &Flow<N>,
    gain: Gain,
    parts: &mut dyn Iterator<Item = Range<usize>>,
) -> Option<Vec<i128>> {
    let mut levels = vec![None; flow.chain.states()];
    let mut unread = Vec::new();
    for places in parts {
        levels[places.start] = Some(0);
        unread.push((places.start, 0));
        while let Some((from, level)) = unread.pop() {
            for edge in flow.edges(from) {
                let Some(to) = flow.within(&places, edge) else { continue };
                let there = level + i128::from(gain(edge));
                match levels[to].replace(there) {
                    None => unread.push((to, there)),
                    Some(known) if known != there => return None,
                    Some(_) => {}
                }
            }
        }
    }
    levels.into_iter().collect()
}

/// Where the state tells the total so far, as when only the end pays, the rates are all that is needed.
fn totals_by_rates<N: Number>(
    flow: &Flow<N>,
    gain: Gain,
    levels: &[i128],
    budget: &mut Budget,
) -> Result<Totals<N>, Stop> {
    let (first, mut totals, mut room) =
        (levels[flow.components.start()], Totals::<N>::default(), N::default());
    for (from, rate) in flow.rates(budget)?.iter().enumerate() {
        for edge in flow.edges(from).iter().filter(|edge| edge.to == END) {
            budget.spend(LOOKUP + rate.steps(flow.weight(edge)))?;
            let total = levels[from] - first + i128::from(gain(edge));
            totals.entry(total).or_default().gain_product(rate, flow.weight(edge), &mut room);
        }
        budget.hold(totals.len() as u64 * (24 + flow.unit.bytes()))?;
    }
    Ok(totals)
}

/// Carries each total through the chain by itself. Less the level, it is constant in a component.
fn carried_totals<N: Number>(
    flow: &Flow<N>,
    gain: Gain,
    levels: &[i128],
    budget: &mut Budget,
) -> Result<Totals<N>, Stop> {
    let (start, end) = (flow.components.start(), flow.chain.states());
    let mut inflows = vec![Totals::<N>::default(); end + 1];
    inflows[start].insert(-levels[start], flow.unit.clone());
    let (mut held, mut entering, mut rates, mut room) = (1, Vec::new(), Vec::new(), N::default());
    for places in flow.components.ranges() {
        entering.clear();
        for place in places.clone() {
            entering.extend(take(&mut inflows[place]).into_iter().map(|flow| (place, flow)));
        }
        held -= entering.len() as u64;
        // Floats are added in the same order every time.
        entering.sort_unstable_by_key(|&(_, (total, _))| total);
        for entering in entering.chunk_by_mut(|a, b| a.1.0 == b.1.0) {
            let total = entering[0].1.0;
            rates.clear();
            rates.resize(places.len(), N::default());
            entering.iter_mut().for_each(|(place, (_, flow))| rates[*place - places.start] = take(flow));
            flow.settle(&places, &mut rates, budget)?;
            for (from, rate) in places.clone().zip(&rates) {
                let leaves = |edge: &&Edge| {
                    ![LOST, LEFT_OUT].contains(&edge.to) && flow.within(&places, edge).is_none()
                };
                for edge in flow.edges(from).iter().filter(leaves) {
                    budget.spend(LOOKUP + rate.steps(flow.weight(edge)))?;
                    let to = flow.components.place(edge).unwrap_or(end);
                    let total = total + levels[from] + i128::from(gain(edge)) - levels.get(to).unwrap_or(&0);
                    let inflow = inflows[to].entry(total).or_insert_with(|| {
                        held += 1;
                        N::default()
                    });
                    inflow.gain_product(rate, flow.weight(edge), &mut room);
                }
            }
            budget.hold(held * (24 + flow.unit.bytes()))?;
        }
    }
    Ok(take(&mut inflows[end]))
}

/// The first four moments of the rounds that end, if any do.
pub(super) fn moments<N: Number>(
    flow: &Flow<N>,
    gain: Gain,
    budget: &mut Budget,
) -> Result<Option<Moments>, Stop> {
    // Floats measure the total from its mean in each state, so that the spread is not drowned.
    let mut centres = vec![0; flow.chain.states() + 1];
    if !N::IS_EXACT {
        let mut means = centres.clone();
        power_sums::<N, 2>(flow, gain, &centres, budget, |place, [count, sum]| {
            means[place] = if count.is_nothing() { 0 } else { sum.per(count).nearest() };
        })?;
        centres = means;
    }
    let [count, sums @ ..] = power_sums::<N, 5>(flow, gain, &centres, budget, |_, _| ())?;
    if count.is_nothing() {
        return Ok(None);
    }
    budget.spend(300 * count.steps(&count))?;
    let moments = Moments::from_raw(&sums.map(|sum| sum.ratio_to(&count)), N::IS_EXACT);
    Ok(moments
        .map(|moments| Moments { mean: &moments.mean + ratio(centres[centres.len() - 1], 1), ..moments }))
}

/// Carries the sums of the first `K` powers of the total, less each place's centre, to the end.
/// `watch` sees them at each place, and at the end as one place more.
fn power_sums<N: Number, const K: usize>(
    flow: &Flow<N>,
    gain: Gain,
    centres: &[i128],
    budget: &mut Budget,
    mut watch: impl FnMut(usize, &[N; K]),
) -> Result<[N; K], Stop> {
    let (start, end) = (flow.components.start(), flow.chain.states());
    let zeros = || std::array::from_fn::<N, K, _>(|_| N::default());
    // The sums once `step` is added to every total.
    let moved = |sums: &[N; K], step: i128, up_to: usize| {
        let (mut sums, step) = (sums.clone(), N::whole(step));
        for lowest in (1..=up_to).filter(|_| !step.is_nothing()) {
            for power in (lowest..=up_to).rev() {
                let carried = sums[power - 1].by(&step);
                sums[power].gain(&carried);
            }
        }
        sums
    };
    // Each power is solved from those below it, and so divides by the determinants once more.
    let mut first = zeros();
    budget.foresee(flow.unit.steps(&flow.unit).saturating_mul(300 * 25))?;
    first[0] = (0..K).fold(N::whole(1), |unit, _| unit.by(&flow.unit));
    let cost = (K * (K + 2) / 2) as u64 * first[0].steps(&N::whole(1));
    budget.foresee(cost.saturating_mul(flow.chain.edges.len() as u64))?;
    let (bytes, mut held, mut room) = (K as u64 * first[0].bytes(), 1, N::default());
    let mut inflows: Vec<Option<Box<[N; K]>>> = vec![None; end + 1];
    inflows[start] = Some(Box::new(moved(&first, -centres[start], K - 1)));

    for places in flow.components.ranges() {
        let entering = inflows[places.clone()].iter_mut().map(|inflow| inflow.take().inspect(|_| held -= 1));
        let mut entering: Vec<[N; K]> =
            entering.map(|inflow| inflow.map_or_else(zeros, |inflow| *inflow)).collect();
        budget.hold((held + 2 * places.len() as u64) * bytes)?;
        let step = |from: usize, edge: &Edge, to: usize| centres[from] + i128::from(gain(edge)) - centres[to];
        let mut rates = vec![zeros(); places.len()];
        for power in 0..K {
            for (from, lower) in places.clone().zip(&rates).filter(|_| power > 0) {
                for edge in flow.edges(from) {
                    if let Some(to) = flow.within(&places, edge).filter(|&to| step(from, edge, to) != 0) {
                        budget.spend(cost / 2)?;
                        let carried = moved(lower, step(from, edge, to), power)[power].by(flow.weight(edge));
                        entering[to - places.start][power].gain(&carried);
                    }
                }
            }
            let mut flows: Vec<N> = entering.iter_mut().map(|sums| take(&mut sums[power])).collect();
            flow.settle(&places, &mut flows, budget)?;
            rates.iter_mut().zip(flows).for_each(|(rates, rate)| rates[power] = rate);
        }
        for (from, rates) in places.clone().zip(&rates) {
            watch(from, rates);
            for edge in flow.edges(from) {
                let to = flow.components.place(edge).or((edge.to == END).then_some(end));
                let Some(to) = to.filter(|&to| to >= places.end) else { continue };
                budget.spend(cost)?;
                let inflow = inflows[to].get_or_insert_with(|| {
                    held += 1;
                    Box::new(zeros())
                });
                for (inflow, sum) in inflow.iter_mut().zip(moved(rates, step(from, edge, to), K - 1)) {
                    inflow.gain_product(&sum, flow.weight(edge), &mut room);
                }
            }
        }
    }
    let sums = inflows[end].take().map_or_else(zeros, |sums| *sums);
    watch(end, &sums);
    Ok(sums)
}

/// The least total (`sign` 1) or the greatest (`sign` -1), unless a throw that does not end the
/// round can move the total that way.
pub(super) fn extreme(chain: &Chain, gain: Gain, sign: i128) -> Option<i128> {
    let gain = |edge: &Edge| sign * i128::from(gain(edge));
    if chain.edges.iter().any(|edge| edge.to != END && gain(edge) < 0) {
        return None;
    }
    let (mut best, mut least) = (vec![i128::MAX; chain.states()], None::<i128>);
    let mut queue = BinaryHeap::from([Reverse((0, 0))]);
    best[0] = 0;
    while let Some(Reverse((total, state))) = queue.pop() {
        if total > best[state] {
            continue;
        }
        for edge in chain.edges(state) {
            let total = total + gain(edge);
            match best.get_mut(edge.to as usize) {
                Some(best) if total < *best => {
                    *best = total;
                    queue.push(Reverse((total, edge.to as usize)));
                }
                None if edge.to == END => least = Some(least.map_or(total, |least| least.min(total))),
                _ => {}
            }
        }
    }
    least.map(|least| sign * least)
}
