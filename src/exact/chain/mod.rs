//! Games of rounds, as absorbing Markov chains.
//!
//! [`explore`] finds the states, the likeliest first. [`flow`] sends the chance of the start through
//! them, one strongly connected component at a time. If the states have no end, only the likeliest
//! are solved, and figures must agree with those from half as deep.
//! A round with a deadline goes by [`timed`] instead.

mod clock;
mod components;
mod edges;
mod endless;
mod explore;
mod figures;
mod flow;
mod law;
mod mover;
mod number;
mod played;
mod stepping;
mod timed;

use num_bigint::BigInt;

use self::clock::Clock;
use self::edges::{Chain, END, Edge, KEPT, LOST};
use self::explore::Explorer;
use self::figures::{ChainFigures, Explored, add_histograms, list_part};
use self::flow::Flow;
pub(super) use self::played::Played;
use super::SolveError;
use super::budget::{Budget, Stop};
use super::depth::{DEEPEST, Depth, MAX_UNACCOUNTED, deepen};
use super::solution::{Law, Solution};
use super::weight::Wide;
use crate::model::{Model, Node, Problem, Reads, Rounds};
use crate::stats::{Figure, to_float};

/// The steps spent in looking for an end to the states, before any are cut off.
const SEARCH: u64 = 60_000_000;
/// A round that passes the limit on numbers less often than this is cut off, as an endless one is.
/// The St Petersburg game can then be simulated.
const RARE_FAULT: f64 = 1e-9;

type RoundSolver<'a> = &'a dyn Fn(&Model, &Rounds, &mut Budget) -> Result<Solution, SolveError>;

pub(super) fn solve(model: &Model, budget: &mut Budget) -> Result<Solution, SolveError> {
    let rounds = model.rounds.as_ref().expect("the game has rounds");
    let solution = solve_rounds(model, rounds, true, budget)?;
    with_rules(
        solution,
        (model, rounds),
        &|part, rounds, budget| solve_rounds(part, rounds, false, budget),
        budget,
    )
}

/// Whether counting its throws may end the round, so that [`solve_timed`] is worth trying.
pub(super) fn has_clock(model: &Model) -> bool {
    model.rounds.as_ref().is_some_and(|rounds| Clock::of(model, rounds).is_some())
}

pub(super) fn solve_timed(model: &Model, budget: &mut Budget) -> Result<Solution, SolveError> {
    let rounds = model.rounds.as_ref().expect("the game has rounds");
    let solution = within_limit(model, rounds, timed::solve(model, rounds, budget)?)?;
    let either: RoundSolver = &|part, rounds, budget| {
        let timed = budget.attempt(2, |budget| timed::solve(part, rounds, budget))?;
        timed.map_or_else(|| solve_rounds(part, rounds, false, budget), Ok)
    };
    with_rules(solution, (model, rounds), either, budget)
}

/// Adds the figures of the rules, if they must leave out the rounds that do not count.
fn with_rules(
    mut solution: Solution,
    (model, rounds): (&Model, &Rounds),
    solve: RoundSolver,
    budget: &mut Budget,
) -> Result<Solution, SolveError> {
    if rounds.given.is_none() {
        return Ok(solution);
    }
    // Each figure of a rule is the mean of a game that pays just that.
    let zero = model.graph.nodes.len();
    let mut graph = (*model.graph).clone();
    graph.nodes.push(Node::Constant(0));
    graph.reads.push(Reads::Nothing);
    let rounds = Rounds { final_payout: zero, ..rounds.clone() };
    let mut part =
        Model { graph: graph.into(), rules: [].into(), rounds: Some(rounds.clone()), ..model.clone() };
    for (rule, odds) in model.rules.iter().zip(&mut solution.rules) {
        for (figure, payout, scale) in
            [(&mut odds.times, rule.pays, 1), (&mut odds.mean_paid, rule.paid, model.scale)]
        {
            (part.payout, part.scale) = (payout, scale);
            *figure = match budget.within(budget.left() / 2, |budget| solve(&part, &rounds, budget)) {
                Err(SolveError::Cancelled) => return Err(SolveError::Cancelled),
                solved => solved
                    .ok()
                    .and_then(|solved| solved.payout.moments)
                    .map(|all| Figure::new(all.mean, all.is_exact)),
            };
        }
    }
    Ok(solution)
}

pub(super) fn solve_played(played: &mut Played, budget: &mut Budget) -> Result<Solution, SolveError> {
    let (model, solution) = (played.model, whole(played.chain(), played, true, budget)?);
    model.rounds.iter().try_fold(solution, |solution, rounds| within_limit(model, rounds, solution))
}

fn solve_rounds(
    model: &Model,
    rounds: &Rounds,
    with_histograms: bool,
    budget: &mut Budget,
) -> Result<Solution, SolveError> {
    deepen(model, budget, &|depth, budget| {
        let mut explorer = Explorer::new(model, rounds, *depth, budget)?;
        let solution = explore_and_solve(&mut explorer, with_histograms, budget);
        *depth = explorer.depth();
        within_limit(model, rounds, solution?)
    })
}

fn explore_and_solve(
    explorer: &mut Explorer,
    with_histograms: bool,
    budget: &mut Budget,
) -> Result<Solution, SolveError> {
    let reserve = budget.left() / 4;
    expand(explorer, usize::MAX, SEARCH, budget)?;
    explorer.check_for_an_end(budget)?;
    let (mut states, mut checked, mut best) = (256, 0, None);
    loop {
        let can_go_on = expand(explorer, states, budget.left().saturating_sub(reserve), budget)?;
        if std::mem::replace(&mut checked, explorer.expanded()) < checked || checked == 0 {
            explorer.check_ways_out(budget)?;
        }
        if explorer.is_finished() {
            return whole(explorer.chain(explorer.expanded()), explorer, with_histograms, budget);
        }
        let is_last = !can_go_on && states >= explorer.expanded();
        states = states.min(explorer.expanded());
        let Some((lost, solved)) = budget.attempt(1, |budget| part(explorer, states, is_last, budget))?
        else {
            break;
        };
        if let Some((solution, is_confirmed)) = solved {
            best = Some((solution, states));
            if is_confirmed || lost < DEEPEST {
                break;
            }
        }
        match (is_last, explorer.is_too_large()) {
            (true, true) if lost > RARE_FAULT => return Err(explorer.error_of_size(budget)),
            (true, true) if best.is_none() => return Err(SolveError::OutOfReach),
            (true, _) => break,
            (false, _) => states *= if lost > 1e-3 { 8 } else { 2 },
        }
    }
    let (mut solution, states) = best.ok_or(SolveError::GaveUp)?;
    if !with_histograms {
        return Ok(solution);
    }
    let (chain, scale) = (explorer.chain(states), explorer.model().scale);
    solution.payout.distribution =
        budget.attempt(16, |budget| list_part(&chain, solution.unaccounted(), scale, budget))?.flatten();
    Ok(add_histograms(solution, &chain, scale, budget)?)
}

/// Expands up to `states` within `steps`, and says whether there could be more.
fn expand(
    explorer: &mut Explorer,
    states: usize,
    steps: u64,
    budget: &mut Budget,
) -> Result<bool, SolveError> {
    match budget.within(steps, |budget| explorer.expand(states, budget)) {
        Err(SolveError::GaveUp) => Ok(false),
        expanded => expanded.map(|()| !explorer.is_too_large()),
    }
}

/// Solves a chain whose states are all known: in fractions where those are within reach.
fn whole(
    chain: Chain,
    explorer: &mut dyn Explored,
    with_histograms: bool,
    budget: &mut Budget,
) -> Result<Solution, SolveError> {
    let scale = explorer.model().scale;
    if chain.edges.iter().all(|edge| edge.to != END) {
        return Err(SolveError::NeverGiven);
    }
    let mut figures = ChainFigures::default();
    if !explorer.has_explosions()
        && let Some(flow) = budget.attempt(3, |budget| Flow::<BigInt>::new(&chain, budget))?
    {
        figures.fill(&flow, explorer, with_histograms, budget)?;
    }
    if !figures.is_full() {
        figures.fill(&Flow::<Wide>::new(&chain, budget)?, explorer, with_histograms, budget)?;
    }
    let solution = figures.into_solution(0.0, explorer).ok_or(SolveError::GaveUp)?;
    Ok(if with_histograms { add_histograms(solution, &chain, scale, budget)? } else { solution })
}

/// Solves the likeliest `states`. Returns the chance of leaving them and, if that is small enough,
/// the figures and whether all of them stood still.
fn part(
    explorer: &mut Explorer,
    states: usize,
    is_last: bool,
    budget: &mut Budget,
) -> Result<(f64, Option<(Solution, bool)>), Stop> {
    let [deep, shallow] = [states, explorer.half_as_deep(states)].map(|states| explorer.chain(states));
    let flow = Flow::<Wide>::new(&deep, budget)?;
    let mut lost = flow.expected(|edge| (edge.to == LOST).into(), budget)?;
    if explorer.has_given() {
        lost = (lost / flow.expected(KEPT, budget)?).min(1.0);
    }
    // No effort gets past the limit on numbers.
    let most = if explorer.is_too_large() { RARE_FAULT } else { MAX_UNACCOUNTED };
    if lost > if is_last { most } else { Depth::first().negligible } {
        return Ok((lost, None));
    }
    let shallow_flow = Flow::<Wide>::new(&shallow, budget)?;
    let mut solve = |flow: &Flow<Wide>| {
        let mut figures = ChainFigures::default();
        figures.fill(flow, explorer, false, budget)?;
        Ok(figures.into_solution(lost, explorer))
    };
    let solution = solve(&flow)?.ok_or(Stop::Exhausted)?;
    // Half as deep, it may be that no round has ended.
    let Some(shallow_solution) = solve(&shallow_flow)? else {
        return Ok((lost, is_last.then(|| (solution.unconfirmed(), false))));
    };
    let mut confirmed = shallow_solution.confirmed_by(&solution);
    // Huge gains and huge losses may cancel at every depth, and still have no mean.
    if confirmed.payout.order() == 1 {
        let turnover = |edge: &Edge| edge.pay.abs();
        let (ours, theirs) = (flow.expected(turnover, budget)?, shallow_flow.expected(turnover, budget)?);
        if (ours - theirs).abs() > 1e-9 * ours {
            confirmed.payout.moments = None;
        }
    }
    if confirmed.payout.moments.is_none() {
        confirmed.rules.iter_mut().for_each(|rule| rule.mean_paid = None);
    }
    let is_confirmed = confirmed.has_moments_of(&solution);
    Ok((lost, Some((confirmed, is_confirmed))))
}

/// The payments of a round may each keep the limit, and their sum pass it.
fn within_limit(model: &Model, rounds: &Rounds, solution: Solution) -> Result<Solution, SolveError> {
    let Law { distribution, moments, .. } = &solution.payout;
    let limit = i128::from(model.max_payout());
    let passes = match (distribution, moments) {
        (Some(distribution), _) => {
            distribution.chance_where(|payout| payout.abs() > limit).to_float() > RARE_FAULT
        }
        (_, Some(moments)) => to_float(&moments.mean).abs() * model.scale as f64 > limit as f64,
        _ => false,
    };
    if passes {
        let fault = Problem::PayoutTooLarge.at(model.payout);
        return Err(SolveError::Fault(model.error(fault, &rounds.start, None)));
    }
    Ok(solution)
}
