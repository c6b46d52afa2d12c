//! The figures of a solution, gathered from a chain.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::edges::{Chain, KEPT, PAY, THROWS};
use super::flow::Flow;
use super::law::{extreme, list, moments};
use super::number::Number;
use super::stepping;
use crate::exact::budget::{Budget, Stop};
use crate::exact::depth::{Depth, MAX_UNACCOUNTED};
use crate::exact::solution::{Law, RuleOdds, Solution};
use crate::exact::weight::Wide;
use crate::model::Model;
use crate::stats::{Distribution, Figure, to_float};

/// Takes some states in which the rules do the same, the weight of a whole throw there, and for each rule that
/// pays the weight of that, and its payments above and below 0 by their weights.
pub(super) type RuleSink<'a> =
    dyn FnMut(&[usize], &BigUint, Vec<(usize, [BigUint; 3])>, &mut Budget) -> Result<(), Stop> + 'a;

/// What the figures need to know of a game besides its chain.
pub(super) trait Explored {
    fn model(&self) -> &Model;
    /// Whether some rounds may be left out.
    fn has_given(&self) -> bool;
    fn has_explosions(&self) -> bool;
    /// Its `lost` is the most that one throw loses.
    fn depth(&self) -> Depth;
    /// Of the nearest `states`.
    fn weigh_rules(&mut self, states: usize, budget: &mut Budget, add: &mut RuleSink) -> Result<(), Stop>;
}

/// The figures of a chain so far. What integers leave undone is done in floats.
#[derive(Default)]
pub(super) struct ChainFigures {
    /// Of the payout, and of the length.
    laws: [Law; 2],
    /// Whether each has finitely many values, which are yet to be listed.
    wants_list: [bool; 2],
    rules: Option<Vec<RuleOdds>>,
    p_given: Option<Figure>,
}

impl ChainFigures {
    pub(super) fn is_full(&self) -> bool {
        self.rules.is_some() && self.laws.iter().all(|law| law.moments.is_some()) && !self.wants_list[0]
    }

    pub(super) fn fill<N: Number>(
        &mut self,
        flow: &Flow<N>,
        explorer: &mut dyn Explored,
        with_lists: bool,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let (parts, scale) = (if N::IS_EXACT { 4 } else { 2 }, explorer.model().scale);
        if explorer.has_given() && self.p_given.is_none() {
            let kept = budget.attempt(parts, |budget| flow.mean(KEPT, budget))?;
            self.p_given = kept.map(|kept| Figure::new(kept, N::IS_EXACT));
        }
        for (which, (gain, scale)) in [(PAY, scale), (THROWS, 1)].into_iter().enumerate() {
            let law = &mut self.laws[which];
            if with_lists && law.distribution.is_none() {
                // Lengths can be had more cheaply by stepping, and matter less.
                let listed =
                    budget.attempt(parts * [1, 8][which], |budget| list(flow, gain, scale, budget))?;
                self.wants_list[which] = listed.is_none();
                if let Some(listed) = listed.flatten() {
                    *law = Law { moments: law.moments.take().or(listed.moments), ..listed };
                }
            }
            if law.moments.is_none() {
                let found = budget.attempt(parts, |budget| moments(flow, gain, budget))?;
                law.moments = found.flatten().map(|moments| moments.divided_by(scale));
            }
            if law.distribution.is_none() && law.least.or(law.most).is_none() {
                let end = |sign| extreme(flow.chain, gain, sign);
                (law.least, law.most) = (end(1), end(-1));
            }
        }
        if explorer.has_given() {
            // What a rule does in a state does not tell whether the round will count.
            self.rules =
                self.p_given.as_ref().map(|_| vec![RuleOdds::default(); explorer.model().rules.len()]);
        } else if self.rules.is_none() {
            self.rules = budget.attempt(parts, |budget| rules(flow, explorer, budget))?;
        }
        Ok(())
    }

    /// `lost` is the chance of leaving the chain, to which that of throws being cut off is added.
    /// `None` if not even the mean length is known.
    pub(super) fn into_solution(self, lost: f64, explorer: &dyn Explored) -> Option<Solution> {
        let (depth, rules) = (explorer.depth(), explorer.model().rules.len());
        let [payout, lengths] = self.laws;
        let mut solution =
            Solution::new(payout, self.rules.unwrap_or_else(|| vec![RuleOdds::default(); rules]));
        if explorer.has_given() {
            solution.p_given = Some(self.p_given?);
        }
        solution.lengths = Some(lengths);
        let throws = solution.throws_per_round()?;
        let is_exact = solution.payout.moments.as_ref().is_some_and(|moments| moments.is_exact);
        if !is_exact || solution.unaccounted.is_some() {
            solution.unaccounted = Some(lost + depth.lost * throws / solution.p_given().unwrap_or(1.0));
        }
        Some(solution)
    }
}

/// The payouts of a chain that is cut off, if no loop in it pays and they are quick to list.
pub(super) fn list_part(
    chain: &Chain,
    unaccounted: f64,
    scale: i64,
    budget: &mut Budget,
) -> Result<Option<Distribution>, Stop> {
    let flow = Flow::<Wide>::new(chain, budget)?;
    Ok(list(&flow, PAY, scale, budget)?.and_then(|law| law.distribution).map(|all| {
        let rows = all.values().iter().copied().zip(all.chances());
        let (rows, rare): (Vec<_>, Vec<_>) = rows.partition(|&(_, chance)| chance >= stepping::NEGLIGIBLE);
        Distribution::from_chances(rows, rare.iter().fold(unaccounted, |sum, row| sum + row.1), scale)
    }))
}

/// Follows the round throw by throw for each histogram that is still missing, if that is within reach.
pub(super) fn add_histograms(
    mut solution: Solution,
    chain: &Chain,
    scale: i64,
    budget: &mut Budget,
) -> Result<Solution, Stop> {
    let kept = solution.p_given().unwrap_or(1.0);
    let most_lost = MAX_UNACCOUNTED + if solution.is_complete() { 0.0 } else { solution.unaccounted() };
    let lengths = solution.lengths.as_mut().expect("a round has a length");
    let moments = lengths.moments.as_ref();
    let throws =
        moments.map_or(0.0, |moments| to_float(&moments.mean) + 8.0 * moments.std_dev().unwrap_or(0.0));
    let mut follow = |gain, scale, parts| {
        let followed = budget
            .attempt(parts, |budget| stepping::follow(chain, gain, (throws as u64, kept), scale, budget))?;
        Ok(followed.filter(|distribution: &Distribution| distribution.unaccounted() <= Some(most_lost)))
    };
    if solution.payout.distribution.is_none() {
        solution.payout.distribution = follow(PAY, scale, 2)?;
    }
    if let Some(lost) = solution.payout.distribution.as_ref().and_then(Distribution::unaccounted) {
        solution.unaccounted = Some(lost.max(solution.unaccounted.unwrap_or(0.0)));
    }
    if lengths.distribution.is_none() {
        lengths.distribution = follow(THROWS, 1, 6)?;
    }
    Ok(solution)
}

/// How often each rule pays in a round, and how much.
fn rules<N: Number>(
    flow: &Flow<N>,
    explorer: &mut dyn Explored,
    budget: &mut Budget,
) -> Result<Vec<RuleOdds>, Stop> {
    let model = explorer.model().clone();
    if model.rules.is_empty() {
        return Ok(Vec::new());
    }
    let mut visits = vec![N::default(); flow.chain.states()];
    for (place, rate) in flow.rates(budget)?.iter().enumerate() {
        let mut total = N::default();
        flow.edges(place).iter().for_each(|edge| total.gain(flow.weight(edge)));
        visits[flow.components.order[place] as usize] = rate.by(&total);
    }
    rule_odds(&model, (&visits, &flow.unit), budget, &mut |budget, add| {
        explorer.weigh_rules(visits.len(), budget, add)
    })
}

/// As [`rules`], from the `visits` to some states in so many rounds. `weigh` tells what the rules do in those.
pub(super) fn rule_odds<N: Number>(
    model: &Model,
    (visits, rounds): (&[N], &N),
    budget: &mut Budget,
    weigh: &mut dyn FnMut(&mut Budget, &mut RuleSink) -> Result<(), Stop>,
) -> Result<Vec<RuleOdds>, Stop> {
    // By the weight of a whole throw, which few states differ in: each rule's times, gains and losses.
    let mut sums: BTreeMap<BigUint, Vec<[N; 3]>> = BTreeMap::new();
    weigh(budget, &mut |states, total, rules, budget| {
        let mut visited = N::default();
        states.iter().for_each(|&state| visited.gain(&visits[state]));
        budget.spend((states.len() + 6 * rules.len()) as u64 * visited.steps(&N::count(total)))?;
        let sums = sums.entry(total.clone()).or_insert_with(|| vec![Default::default(); model.rules.len()]);
        for (rule, weights) in rules {
            for (sum, weight) in sums[rule].iter_mut().zip(&weights) {
                sum.gain(&visited.by(&N::count(weight)));
            }
        }
        Ok(())
    })?;

    let mut denominator = N::whole(1);
    for total in sums.keys() {
        denominator = denominator.common_multiple(&N::count(total), budget)?;
    }
    let mut all: Vec<[N; 3]> = vec![Default::default(); model.rules.len()];
    for (total, sums) in &sums {
        let factor = denominator.per(&N::count(total));
        budget.spend(3 * sums.len() as u64 * factor.steps(rounds))?;
        all.iter_mut().flatten().zip(sums.iter().flatten()).for_each(|(all, sum)| all.gain(&sum.by(&factor)));
    }
    let denominator = denominator.by(rounds);
    budget.spend(100 * all.len() as u64 * denominator.steps(&denominator))?;
    let odds = |[times, mut paid, losses]: [N; 3]| {
        paid.gain(&losses.by(&N::whole(-1)));
        let figure = |sum: N, whole: &N| Some(Figure::new(sum.ratio_to(whole), N::IS_EXACT));
        let scaled = denominator.by(&N::whole(model.scale.into()));
        RuleOdds { times: figure(times, &denominator), mean_paid: figure(paid, &scaled) }
    };
    Ok(all.into_iter().map(odds).collect())
}
