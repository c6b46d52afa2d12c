//! How much a game can pay, from its rules alone: for certain, and but for a negligible chance.

use foldhash::HashMap;

use super::reach::{Reach, Surveyor};
use super::{Aggregate, Aspect, Binary, Dice, Id, MAX_DICE, Model, Modifier, Node, Pool, Rethrow, Rounds};
use crate::stats::{HORIZONS, Payable, to_float};

/// A tail of this chance moves a mean by at most 10^-6, even with the greatest payout allowed.
const NEGLIGIBLE: f64 = 1e-18;
/// The surveyor's work on following rounds, which takes some milliseconds.
const MOST_WORK: usize = 600_000;
/// A variable that still moves after so many throws is taken to go on for ever.
const PATIENCE: usize = 128;
/// More faces are not gone through, and more pools are not searched for an extreme throw.
const MOST_FACES: u32 = 1 << 16;
const MOST_POOLS: usize = 32;

impl Model {
    /// Rounds are followed as far as is needed for those of up to `longest` throws.
    pub(crate) fn payable(&self, longest: u64) -> Payable {
        let bounds = self.in_whole_units(self.payout_bounds());
        let (mut survey, mut throws, mut prizes) = (Survey::new(self, true), 0, [bounds; HORIZONS]);
        let mut found = None;
        for (power, prizes) in prizes.iter_mut().enumerate() {
            while throws < 1 << power
                && throws < 4 * longest
                && survey.has_work_left()
                && survey.step(false, true)
            {
                (throws, found) = (throws + 1, None);
            }
            let [low, high] =
                *found.get_or_insert_with(|| self.in_whole_units(self.within_limit(&survey.prize())));
            *prizes = [low.max(bounds[0]), high.min(bounds[1])];
        }
        Payable { bounds, prizes }
    }

    /// No payout lies outside these, which are in the model's scale. They need not be reached.
    pub(crate) fn payout_bounds(&self) -> [Option<i64>; 2] {
        if self.is_condition && self.has_rounds() {
            return [Some(0), Some(1)];
        }
        let mut survey = Survey::of_every_state(self);
        let [low, high] = self.within_limit(&survey.prize());
        // A round may pay on any number of throws.
        let each = self.has_rounds().then(|| survey.of_throw(self.payout));
        [
            low.filter(|_| each.as_ref().is_none_or(|each| each.low >= 0)),
            high.filter(|_| each.as_ref().is_none_or(|each| each.high <= 0)),
        ]
    }

    /// Whether the bounds on the state show that no round can end.
    pub(crate) fn never_ends(&self) -> bool {
        self.rounds.as_ref().is_some_and(|rounds| {
            let mut survey = Survey::of_every_state(self);
            survey.surveyor.assume(survey.next.clone());
            survey.of(rounds.until).only() == Some(0)
        })
    }

    /// Whether a throw is found that pays `bound`, which is one of the [bounds](Self::payout_bounds). The dice
    /// of each pool in turn all show its first or its last face, whichever keeps the bound within reach.
    pub(crate) fn attains(&self, bound: i64) -> bool {
        let (mut survey, pools) = (Survey::new(self, false), &self.graph.pools);
        if self.has_rounds() || pools.len() > MOST_POOLS {
            return false;
        }
        for (at, pool) in pools.iter().enumerate() {
            let Some((dice, count)) = fixed_die(self, pool).zip(self.graph.constant(pool.count)) else {
                return false;
            };
            let stays = |face| {
                dice.steps.iter().all(|&step| step.modifier.rethrow().is_some() && !dice.matches(step, face))
            };
            let ends = [0, dice.sides - 1].into_iter().filter(|&index| dice.weight(index) > 0);
            let is_found = ends.map(|index| dice.face_at(index)).filter(|&face| stays(face)).any(|face| {
                survey.shown.insert(at, (face, count));
                let paid = survey.of_throw(self.payout);
                paid.low == bound || paid.high == bound
            });
            if !is_found || pool.deck.is_some() {
                return false;
            }
        }
        survey.of_throw(self.payout).only() == Some(bound)
            && self.given.is_none_or(|given| survey.of_throw(given).only() == Some(1))
    }

    /// The rules that pay out of step with the stake, judged by the same game at an `other` stake. The place
    /// after the last rule stands for `final`.
    pub(crate) fn fixed_payouts(&self, other: &Self) -> Vec<usize> {
        let Some(stakes) = self.stake().zip(other.stake()) else { return Vec::new() };
        let [ours, theirs] = [self, other].map(|model| {
            let mut survey = Survey::new(model, true);
            (0..PATIENCE).take_while(|_| survey.has_work_left() && survey.step(false, true)).for_each(drop);
            // Each value counts here, and not only the ends.
            survey.surveyor = Surveyor::default();
            survey.assume(survey.live.clone());
            let mut paid: Vec<_> = model.rules.iter().map(|rule| survey.of(rule.paid)).collect();
            paid.extend(model.rounds.iter().map(|rounds| survey.at_end(rounds)));
            paid
        });
        let rise = to_float(&(stakes.0.exact() / stakes.1.exact()));
        let nodes =
            self.rules.iter().map(|rule| rule.paid).chain(self.rounds.iter().map(|it| it.final_payout));
        let mut reads_state = Vec::new();
        for node in &self.graph.nodes {
            let is_read = node.operands().into_iter().any(|operand| reads_state[operand]);
            reads_state.push(is_read || matches!(node, Node::State(_)));
        }
        let is_fixed = |((ours, theirs), node): ((&Reach, &Reach), Id)| {
            let listed = ours.values(4096).zip(theirs.values(4096)).filter(|(a, b)| a.len() == b.len());
            let (a, b) = listed.unwrap_or((vec![ours.low, ours.high], vec![theirs.low, theirs.high]));
            let is_times = |factor: f64| {
                let pairs = a
                    .iter()
                    .zip(&b)
                    .map(|(&a, &b)| (a as f64 / self.scale as f64, b as f64 / other.scale as f64));
                pairs.into_iter().all(|(a, b)| (a - factor * b).abs() <= 1e-9 * a.abs())
            };
            // The reach of a variable is too rough to show more than that nothing moved.
            let is_rough = self.reads_stake && reads_state[node];
            !is_times(rise) && (!is_rough || is_times(1.0))
        };
        let verdicts = ours.iter().zip(&theirs).zip(nodes).map(is_fixed);
        verdicts.enumerate().filter_map(|(at, is_fixed)| is_fixed.then_some(at)).collect()
    }

    pub(crate) fn in_whole_units(&self, [low, high]: [Option<i64>; 2]) -> [f64; 2] {
        let end = |end: Option<i64>, none| end.map_or(none, |end| end as f64 / self.scale as f64);
        [end(low, f64::NEG_INFINITY), end(high, f64::INFINITY)]
    }

    /// Past the limit on payouts, an end says nothing.
    fn within_limit(&self, reach: &Reach) -> [Option<i64>; 2] {
        [reach.low, reach.high].map(|end| (end.unsigned_abs() <= self.max_payout() as u64).then_some(end))
    }
}

/// One die of a pool whose faces and modifiers never change.
fn fixed_die(model: &Model, pool: &Pool) -> Option<Dice> {
    let mut operands = pool.operands().skip(1);
    (pool.chosen.is_none() && operands.all(|id| model.graph.constant(id).is_some())).then_some(())?;
    Dice::one_pool(pool, 1, &|id| Ok(model.graph.constant(id).unwrap_or(0))).ok()
}

struct Survey<'a> {
    model: &'a Model,
    surveyor: Surveyor,
    work_before: usize,
    /// Whether tails of a negligible chance are left out.
    is_likely: bool,
    /// The state as a throw begins, and as it ends, in the throws followed so far.
    live: Vec<Reach>,
    next: Vec<Reach>,
    /// By pool: the face that all its dice are supposed to show, and their number.
    shown: HashMap<usize, (i64, i64)>,
    dice: Vec<Option<Dice>>,
    /// What was found by going through the faces of a die, by node and step.
    chances: HashMap<(Id, usize), Option<f64>>,
}

impl<'a> Survey<'a> {
    fn new(model: &'a Model, is_likely: bool) -> Self {
        let start = model.rounds.iter().flat_map(|rounds| &rounds.start);
        let live: Vec<Reach> = start.map(|&value| Reach::between(value, value)).collect();
        let surveyor = if model.has_rounds() { Surveyor::of_ends() } else { Surveyor::default() };
        let dice = model.graph.pools.iter().map(|pool| fixed_die(model, pool)).collect();
        let (work_before, next, shown, chances) =
            (surveyor.work, live.clone(), HashMap::default(), HashMap::default());
        Self { model, surveyor, work_before, is_likely, live, next, shown, dice, chances }
    }

    /// Followed until no throw leads to a state outside its bounds.
    fn of_every_state(model: &'a Model) -> Self {
        let (mut survey, mut throws, mut wide) = (Self::new(model, false), 0, 0);
        while survey.step(wide > 0, wide < 8) {
            throws += 1;
            wide += usize::from(throws >= PATIENCE || !survey.has_work_left());
        }
        survey
    }

    fn has_work_left(&self) -> bool {
        self.surveyor.work - self.work_before < MOST_WORK
    }

    fn of(&mut self, id: Id) -> Reach {
        self.surveyor.of(&self.model.graph, id).0
    }

    fn of_throw(&mut self, id: Id) -> Reach {
        self.assume(self.live.clone());
        self.of(id)
    }

    fn at_end(&mut self, rounds: &Rounds) -> Reach {
        self.surveyor.assume(self.next.clone());
        self.of(rounds.final_payout)
    }

    /// What one throw pays, with the end of a round.
    fn prize(&mut self) -> Reach {
        let each = self.of_throw(self.model.payout);
        let last = self.model.rounds.as_ref().map_or(Reach::between(0, 0), |rounds| self.at_end(rounds));
        Reach::between(each.low.saturating_add(last.low), each.high.saturating_add(last.high))
    }

    /// Follows the state for one throw more, and says whether it got further. With `widens`, an end that
    /// moves goes all the way. With `trims`, values that end the round begin no throw.
    fn step(&mut self, widens: bool, trims: bool) -> bool {
        let Some(rounds) = &self.model.rounds else { return false };
        for (case, state) in self.cases().into_iter().enumerate() {
            self.assume(state);
            for (at, &id) in rounds.next.iter().enumerate() {
                let new = self.of(id);
                let old = if case == 0 { &new } else { &self.next[at] };
                self.next[at] = Reach::between(new.low.min(old.low), new.high.max(old.high));
            }
        }
        let before = self.live.clone();
        for (at, old) in before.iter().enumerate() {
            let (low, high) = (self.next[at].low.min(old.low), self.next[at].high.max(old.high));
            let [low, high] =
                [(old.low, low, i64::MIN), (old.high, high, i64::MAX)].map(|(old, new, limit)| {
                    let new = if widens && new != old { limit } else { new };
                    if trims { self.last_live(rounds, at, old, new) } else { new }
                });
            self.live[at] = Reach::between(low, high);
        }
        self.live != before
    }

    /// The live states in parts. A stock that is spent as `min(stock, 3)` has its lowest values taken one by
    /// one, since it would otherwise seem able to lose more than it has, or to gain.
    fn cases(&self) -> Vec<Vec<Reach>> {
        let nodes = &self.model.graph.nodes;
        let is_stock = |&at: &usize| {
            let is_it = |id: Id| nodes[id] == Node::State(at);
            nodes.iter().any(|node| matches!(*node, Node::Binary(Binary::Min, a, b) if is_it(a) || is_it(b)))
        };
        (0..self.live.len()).filter(is_stock).take(2).fold(vec![self.live.clone()], |cases, at| {
            let Reach { low, high, .. } = self.live[at];
            let rest = low.saturating_add(3).min(high);
            let parts =
                (low..rest).map(|value| Reach::between(value, value)).chain([Reach::between(rest, high)]);
            let with = |part: Reach| {
                cases
                    .iter()
                    .map(move |case| [&case[..at], std::slice::from_ref(&part), &case[at + 1..]].concat())
            };
            parts.flat_map(with).collect()
        })
    }

    /// The value of a variable, from `live` to `far`, past which every one ends the round.
    fn last_live(&mut self, rounds: &Rounds, variable: usize, mut live: i64, far: i64) -> i64 {
        let (mut unsure, mut tried) = (far, far);
        while unsure != live {
            let mut state = self.next.clone();
            state[variable] = Reach::between(tried.min(far), tried.max(far));
            self.surveyor.assume(state);
            match self.of(rounds.until).only() {
                Some(1) => unsure = tried + if far > live { -1 } else { 1 },
                _ => live = tried,
            }
            tried = (i128::from(unsure) + (i128::from(live) - i128::from(unsure)) / 2) as i64;
        }
        live
    }

    /// Starts afresh from `state`, and tells the surveyor what it cannot see of dice by itself.
    fn assume(&mut self, state: Vec<Reach>) {
        let graph = &self.model.graph;
        self.surveyor.assume(state);
        let mut totals = HashMap::default();
        for (id, node) in graph.nodes.iter().enumerate() {
            let narrower = match *node {
                Node::Dice(pool, aspect) => Some(self.pool(id, pool, aspect, &mut totals)),
                Node::Aggregate(aggregate, group) => {
                    self.aggregate(id, aggregate, group, &totals).map(|it| (it, Reach::between(1, 1)))
                }
                Node::Beats(ours, theirs) => {
                    let [ours, theirs] = [ours, theirs].map(|group| self.surveyor.of(graph, group).1.high);
                    Some((Reach::between(0, ours.min(theirs)), Reach::between(1, 1)))
                }
                Node::Count(group, test, bound) => {
                    let ((members, size), bound) = (self.surveyor.of(graph, group), self.of(bound));
                    let holds =
                        members.only().zip(bound.only()).map(|(member, bound)| test.holds(member, bound));
                    holds.map(|holds| (if holds { size } else { Reach::between(0, 0) }, Reach::between(1, 1)))
                }
                _ => None,
            };
            narrower.into_iter().for_each(|reached| self.surveyor.suppose_group(id, reached));
        }
    }

    /// The members and the sizes of a pool. `totals` gets the most that exploding dice add up to.
    fn pool(&mut self, id: Id, at: usize, aspect: Aspect, totals: &mut HashMap<Id, i64>) -> (Reach, Reach) {
        let pool = &self.model.graph.pools[at];
        if let Some(&(face, count)) = self.shown.get(&at) {
            return (Reach::among([pool.value(aspect, face)]), Reach::between(count, count));
        }
        let (members, sizes) = self.surveyor.of(&self.model.graph, id);
        let explodes = |how| matches!(how, Rethrow::Explode | Rethrow::Compound);
        if !self.is_likely || !pool.steps.iter().filter_map(|step| step.modifier.rethrow()).any(explodes) {
            return (members, sizes);
        }
        let sides = self.of(pool.sides).high.max(1);
        let (mut low, mut high) =
            (pool.lowest, pool.listed.last().copied().unwrap_or(pool.lowest + (sides - 1).min(1 << 24)));
        // The dice of the pool, all the dice thrown for them, and those thrown for any one.
        let count = self.of(pool.count).high;
        let (mut dice, mut thrown, mut in_one) = (count, count, 1i64);
        for (place, step) in pool.steps.iter().enumerate() {
            match step.modifier.rethrow() {
                Some(how) if explodes(how) => {
                    let matching = self.chances.entry((id, place)).or_insert_with(|| {
                        let die = self.dice[at].as_ref()?;
                        let matching =
                            (0..die.sides).filter(|&index| die.matches(die.steps[place], die.face_at(index)));
                        Some(
                            matching.map(|index| die.weight(index)).sum::<u64>() as f64
                                / die.tickets() as f64,
                        )
                    });
                    // Some face stops a die.
                    let tickets = if pool.weights.is_empty() { sides as u64 } else { pool.most_tickets() };
                    let chance = matching.unwrap_or(1.0 - 1.0 / tickets as f64);
                    let more = most_explosions(dice, chance);
                    thrown = thrown.saturating_add(more);
                    match how {
                        Rethrow::Explode => dice = dice.saturating_add(more),
                        _ => in_one = in_one.saturating_add(most_explosions(1, chance)),
                    }
                }
                Some(Rethrow::ExplodeOnce) => {
                    (dice, thrown) = (dice.saturating_mul(2), thrown.saturating_add(dice))
                }
                None if matches!(step.modifier, Modifier::RaiseTo | Modifier::LowerTo) => {
                    let number = self.of(step.number);
                    (low, high) = (low.min(number.low), high.max(number.high));
                }
                _ => {}
            }
        }
        let sizes = Reach::between(sizes.low, sizes.high.min(dice));
        if pool.faces.is_some() {
            return (members, sizes);
        }
        totals.insert(id, high.max(0).saturating_mul(thrown));
        let [low, high] = [low.min(low.saturating_mul(in_one)), high.max(high.saturating_mul(in_one))];
        (Reach::between(members.low.max(low), members.high.min(high)), sizes)
    }

    fn aggregate(
        &mut self,
        id: Id,
        aggregate: Aggregate,
        group: Id,
        totals: &HashMap<Id, i64>,
    ) -> Option<Reach> {
        let graph = &self.model.graph;
        let ((members, size), known) = (self.surveyor.of(graph, group), self.of(id));
        let within = |low: i64, high: i64| {
            (low > known.low || high < known.high)
                .then(|| Reach::between(known.low.max(low), known.high.min(high)))
        };
        let plain = match graph.nodes[group] {
            Node::Dice(at, aspect) if self.is_likely && graph.pools[at].steps.is_empty() => {
                self.dice[at].as_ref().map(|die| (&graph.pools[at], die, aspect))
            }
            _ => None,
        };
        match aggregate {
            Aggregate::Same if members.only().is_some() => Some(size),
            Aggregate::Same => {
                let commonest = self.chances.entry((id, 0)).or_insert_with(|| {
                    let (pool, die, aspect) = plain.filter(|(pool, ..)| pool.deck.is_none())?;
                    let mut tickets = HashMap::<i64, u64>::default();
                    for index in 0..die.sides.min(MOST_FACES) {
                        *tickets.entry(pool.value(aspect, die.face_at(index))).or_default() +=
                            die.weight(index);
                    }
                    let is_known =
                        die.sides <= MOST_FACES || (pool.faces.is_none() && pool.weights.is_empty());
                    tickets
                        .into_values()
                        .max()
                        .filter(|_| is_known)
                        .map(|most| most as f64 / die.tickets() as f64)
                });
                within(size.low.min(1), commonest.map_or(size.high, |chance| most_alike(size.high, chance)))
            }
            Aggregate::Distinct | Aggregate::Run => {
                within(size.low.min(1), members.high.saturating_sub(members.low).saturating_add(1))
            }
            Aggregate::Sum => match plain
                .filter(|(pool, ..)| pool.weights.is_empty() && pool.listed.is_empty())
            {
                // Hoeffding's inequality, for faces that are the numbers of a range.
                Some((pool, die, _))
                    if pool.faces.is_none()
                        || members.values(die.sides as usize).is_some_and(|all| {
                            all.len() == die.sides as usize
                                && members.high.abs_diff(members.low) + 1 == u64::from(die.sides)
                        }) =>
                {
                    let [low, high, count] = [members.low, members.high, size.only()?].map(|it| it as f64);
                    let (mean, stray) =
                        (count * (low + high) / 2.0, (high - low) * (-NEGLIGIBLE.ln() * count / 2.0).sqrt());
                    within((mean - stray).floor() as i64, (mean + stray).ceil() as i64)
                        .filter(|_| mean.abs() < 1e15)
                }
                _ => {
                    let (dice, steps) = graph.unmodified(group);
                    let is_raised = steps.iter().any(|(_, step)| step.modifier == Modifier::RaiseTo);
                    within(i64::MIN, *totals.get(&dice).filter(|_| !is_raised)?)
                }
            },
            _ => None,
        }
    }
}

/// How often `dice` explode in all, if each throw does so with this `chance`: Chernoff's bound.
fn most_explosions(dice: i64, chance: f64) -> i64 {
    let bound = |share: f64| {
        let each = ((1.0 - chance) / (1.0 - chance.powf(1.0 - share))).ln();
        (dice as f64 * each - NEGLIGIBLE.ln()) / (-share * chance.ln())
    };
    [0.1, 0.3, 0.6, 0.8, 0.95].map(bound).into_iter().fold(f64::INFINITY, f64::min).ceil() as i64
}

/// How many of `dice` show one value, if none has more than this `chance`: the expected sets of so many are negligible.
fn most_alike(dice: i64, chance: f64) -> i64 {
    let mut log_sets = -chance.ln();
    let is_negligible = |alike: &i64| {
        log_sets += (chance * (dice - alike) as f64 / (alike + 1) as f64).ln();
        log_sets < NEGLIGIBLE.ln()
    };
    (0..dice.min(MAX_DICE as i64)).find(is_negligible).unwrap_or(dice)
}
