//! The total of a round, whether of payments or of throws, from the flow through its chain.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::mem::take;

use super::edges::{Chain, END, Edge, Gain, LEFT_OUT, LOST};
use super::flow::Flow;
use super::number::Number;
use crate::exact::budget::{Budget, LOOKUP, Stop};
use crate::exact::solution::Law;
use crate::stats::{Moments, ratio};

/// A level for each place, such that each edge within a component gains the difference. There is one
/// just if every loop gains nothing, which is just if the totals are finitely many.
pub(super) fn levels<N: Number>(flow: &Flow<N>, gain: Gain) -> Option<Vec<i128>> {
    let mut levels = vec![None; flow.chain.states()];
    let mut unread = Vec::new();
    for places in flow.components.ranges() {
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

/// Carries each total through the chain by itself. Less the level, it is constant in a component.
pub(super) fn list<N: Number>(
    flow: &Flow<N>,
    gain: Gain,
    levels: &[i128],
    scale: i64,
    budget: &mut Budget,
) -> Result<Law, Stop> {
    let (start, end) = (flow.components.start(), flow.chain.states());
    let mut inflows: Vec<BTreeMap<i128, N>> = vec![BTreeMap::new(); end + 1];
    inflows[start].insert(-levels[start], flow.unit.clone());
    let (mut held, mut rates) = (1, Vec::new());
    for places in flow.components.ranges() {
        let entering = places
            .clone()
            .flat_map(|place| take(&mut inflows[place]).into_iter().map(move |flow| (place, flow)));
        let mut entering: Vec<(usize, (i128, N))> = entering.collect();
        held -= entering.len() as u64;
        entering.sort_by_key(|(_, (total, _))| *total);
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
                    inflow.gain(&rate.by(flow.weight(edge)));
                }
            }
            budget.hold(held * (24 + flow.unit.bytes()))?;
        }
    }
    let totals = take(&mut inflows[end]);
    budget.spend((totals.len() as u64 + 2000) * flow.unit.steps(&flow.unit))?;
    let [least, most] = [totals.first_key_value(), totals.last_key_value()].map(|row| row.map(|row| *row.0));
    Ok(Law { least, most, ..Law::of(N::distribution(totals.into_iter().collect(), scale)) })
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
    let (bytes, mut held) = (K as u64 * first[0].bytes(), 1);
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
                    inflow.gain(&sum.by(flow.weight(edge)));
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
