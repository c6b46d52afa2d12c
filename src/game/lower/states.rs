//! How far the variables of a round can go, each taken by itself.

use super::lowering::Lowering;
use crate::model::{Id, Reach, Surveyor};

/// A variable with more values than these, or that still grows after this much work, may be anything.
const MOST_VALUES: usize = 1000;
const MOST_WORK: usize = 3_000_000;

pub(in crate::game) struct Variable {
    pub(in crate::game) name: String,
    pub(in crate::game) start: i64,
    pub(in crate::game) next: Id,
    /// What it is known to keep within. One that has an upper bound is not looked into.
    pub(in crate::game) bounds: Reach,
}

#[derive(Clone, Debug)]
pub(in crate::game) struct StateReach {
    /// When a throw begins.
    live: Vec<Reach>,
    /// When a round ends.
    last: Vec<Reach>,
}

impl StateReach {
    /// Of a variable at any time, or only as a round ends.
    pub(in crate::game) fn of(&self, variable: usize, is_at_end: bool) -> Option<Reach> {
        let (live, last) = (self.live.get(variable)?, &self.last[variable]);
        Some(if is_at_end { last.clone() } else { Reach::union(&[live, last]) })
    }

    pub(in crate::game) fn covers(&self, other: &Self) -> bool {
        let ours = self.live.iter().chain(&self.last);
        self.live.len() == other.live.len()
            && ours.zip(other.live.iter().chain(&other.last)).all(|(ours, theirs)| ours.covers(theirs))
    }
}

impl Lowering<'_> {
    /// `ended` reads the `next` nodes of the variables, and says whether the round is over.
    pub(in crate::game) fn survey(&self, variables: &[Variable], ended: Id) -> StateReach {
        let (graph, mut surveyor, mut judge) =
            (&self.builder.graph, Surveyor::default(), Surveyor::default());
        let none = vec![Reach::among([]); variables.len()];
        let live = variables.iter().map(|variable| Reach::among([variable.start])).collect();
        let (mut seen, mut found) = (none.clone(), StateReach { live, last: none });
        let is_bounded = |variable: &Variable| variable.bounds.high < i64::MAX;
        for (at, Variable { bounds, .. }) in variables.iter().enumerate().filter(|(_, it)| is_bounded(it)) {
            [found.live[at], found.last[at]] = [bounds.clone(), bounds.clone()];
        }
        loop {
            surveyor.assume(found.live.clone());
            let mut has_grown = false;
            for (at, variable) in variables.iter().enumerate().filter(|(_, it)| !is_bounded(it)) {
                let (next, _) = surveyor.of(graph, variable.next);
                if seen[at].covers(&next) {
                    continue;
                }
                has_grown = true;
                let work = surveyor.work + judge.work;
                let before = seen[at].clone();
                seen[at] = Reach::union(&[&before, &next]);
                let Some(values) = seen[at].values(MOST_VALUES).filter(|_| work < MOST_WORK) else {
                    // Counts at least stay positive.
                    let low = if seen[at].low.min(variable.start) >= 0 && work < 2 * MOST_WORK {
                        0
                    } else {
                        i64::MIN
                    };
                    let wide = Reach::between(low, i64::MAX);
                    [seen[at], found.live[at], found.last[at]] = [wide.clone(), wide.clone(), wide];
                    continue;
                };
                for value in
                    values.into_iter().map(|value| Reach::among([value])).filter(|it| !before.covers(it))
                {
                    judge.assume(Vec::new());
                    judge.suppose(variable.next, value.clone());
                    let ends = (judge.work < MOST_WORK).then(|| judge.of(graph, ended).0.only()).flatten();
                    for (reach, outcome) in [(&mut found.live[at], 0), (&mut found.last[at], 1)] {
                        if ends.is_none_or(|ends| ends == outcome) {
                            *reach = Reach::union(&[reach, &value]);
                        }
                    }
                }
            }
            if !has_grown {
                return found;
            }
        }
    }
}
