//! Best play written out in full, for a game with few decisions.

use std::ops::ControlFlow;

use super::plan::{Fact, FactSource};
use super::policy::Policy;
use crate::model::{Id, Model};

/// Each is weighed anew, which takes some microseconds.
const MAX_DECISIONS: u64 = 1 << 15;

pub(crate) struct Playbook {
    /// The variables of the state that bear on the play.
    pub(crate) variables: Vec<usize>,
    /// One for each choice in a throw.
    pub(crate) chapters: Vec<Chapter>,
}

pub(crate) struct Chapter {
    /// The nodes whose values the player knows.
    pub(crate) known: Vec<Id>,
    pub(crate) plays: Vec<Play>,
}

/// One position, and the option that is taken in it.
pub(crate) struct Play {
    pub(crate) state: Vec<i64>,
    /// As `Moment::sight` shows each.
    pub(crate) known: Vec<Vec<i64>>,
    pub(crate) option: Vec<i64>,
}

impl Playbook {
    /// `None` if best play is not known yet or is too long, or if the player learns from the options offered.
    pub(crate) fn of(model: &Model) -> Option<Self> {
        let (policy, choices) = (Policy::known(model)?, &model.choices().list);
        let node = |fact: &Fact| match fact.source {
            FactSource::Seen(ref sight) => Some(sight.node),
            FactSource::Taken(earlier) => Some(choices[earlier].taken[1]),
            FactSource::Offered(_) => None,
        };
        let chapter = |choice| {
            Some(Chapter {
                known: policy.facts(choice).iter().map(node).collect::<Option<_>>()?,
                plays: Vec::new(),
            })
        };
        let mut chapters: Vec<Chapter> = (0..choices.len()).map(chapter).collect::<Option<_>>()?;
        if policy.is_cut() || policy.size() > MAX_DECISIONS {
            return None;
        }
        for state in policy.states() {
            let all = policy.state(model, state);
            let _ = policy.decisions(state, &|_, _| true, &mut |mut decision| {
                chapters[decision.choice].plays.push(Play {
                    state: policy.variables().iter().map(|&variable| all[variable]).collect(),
                    known: decision.known.iter().map(|known| known.to_vec()).collect(),
                    option: decision.options.swap_remove(decision.best).0,
                });
                ControlFlow::Continue(())
            });
        }
        Some(Self { variables: policy.variables().to_vec(), chapters })
    }
}
