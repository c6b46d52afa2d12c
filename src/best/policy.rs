//! Best play: a value for each state, from which any one throw's options are worked out again when needed.

use std::sync::{Arc, OnceLock};

use super::budget::{Budget, STEPS, Unsolved};
use super::habits::Habits;
use super::plan::PlayPlan;
use super::space::Space;
use super::turn::{Turn, Worth};
use super::values;
use crate::message::Message;
use crate::model::{Model, Rounds};
use crate::{Diagnostic, Offer, Progress};

/// The nearest states keep what their options are worth, in so many numbers all told.
const KEPT_NUMBERS: usize = 1 << 23;

#[derive(Debug)]
pub(crate) struct Policy {
    pub(super) space: Space,
    pub(super) values: Vec<f64>,
    kept: Vec<OnceLock<Worth>>,
    habits: OnceLock<Habits>,
    /// A value times this is a payout.
    unit: [f64; 2],
}

impl Policy {
    /// Unless it `follows_rules`, it is as if no choice had one.
    pub(crate) fn solve(
        model: &Model,
        follows_rules: bool,
        effort: u64,
        progress: &Progress,
    ) -> Result<Self, Unsolved> {
        let (goal, budget) = (model.choices().goal, &mut Budget::new(STEPS, effort, progress));
        let plan = PlayPlan::new(model, follows_rules, !is_asked(model));
        let (space, mut values) = Space::explore(model, plan, budget)?;
        values::solve(model, &space, &mut values, budget)?;
        let mut numbers = 0;
        let fits = |&state: &usize| {
            let size = |turn: &Turn| turn.size + turn.draw.as_ref().map_or(0, |draw| draw.parts());
            numbers += 16 + space.turn(state).map_or(0, size);
            state == 0 || numbers <= KEPT_NUMBERS
        };
        let kept = (0..space.len()).take_while(fits).map(|_| OnceLock::new()).collect();
        let unit = [if goal.is_least { -1.0 } else { 1.0 }, goal.scale as f64];
        Ok(Self { space, values, kept, habits: OnceLock::new(), unit })
    }

    /// That of a game with choices, which is found once and kept with the model.
    pub(crate) fn of<'a>(model: &'a Model, effort: u64, progress: &Progress) -> Result<&'a Self, Unsolved> {
        if Self::known(model).is_none() {
            _ = model.choices().policy.set(Arc::new(Self::solve(model, true, effort, progress)?));
        }
        Ok(Self::known(model).expect("nothing else is kept there"))
    }

    pub(crate) fn known(model: &Model) -> Option<&Self> {
        model.choices.as_ref()?.policy.get()?.downcast_ref()
    }

    /// The mean payout of the game itself, whatever is asked of it.
    pub(crate) fn mean(&self) -> f64 {
        self.payout(self.values[0])
    }

    /// Whether exploding dice were cut short.
    pub(crate) fn is_cut(&self) -> bool {
        self.space.tree.is_cut
    }

    pub(super) fn payout(&self, value: f64) -> f64 {
        value * self.unit[0] / self.unit[1] + 0.0
    }

    /// Finds what the options of a state are worth. `own` is used unless the policy keeps that.
    pub(super) fn weigh(&self, state: usize, turn: &Turn, own: &mut Worth) {
        let weigh = |worth: &mut Worth| {
            // Solving has done as much for every state.
            let progress = Progress::new();
            let weighed = turn.weigh(
                self.space.classes(state, &self.values),
                worth,
                &mut Budget::new(u64::MAX, 1, &progress),
            );
            weighed.expect("nothing limits it");
        };
        let Some(kept) = self.kept.get(state) else { return weigh(own) };
        kept.get_or_init(|| {
            let mut worth = Worth::default();
            weigh(&mut worth);
            worth
        });
    }

    /// The [options taken](Habits::of) in a state that is being played. If they are not listed, it is weighed.
    pub(super) fn visit(&self, state: usize, turn: &Turn, own: &mut Worth) -> Option<&[u8]> {
        let habits = self.habits.get_or_init(|| Habits::new(self.space.len()));
        let taken = habits.of(state);
        if taken.is_none() {
            self.weigh(state, turn, own);
            habits.visit(state, turn, self.worth(state, own));
        }
        taken
    }

    /// What [`weigh`](Self::weigh) found.
    pub(super) fn worth<'a>(&'a self, state: usize, own: &'a Worth) -> &'a Worth {
        self.kept.get(state).and_then(OnceLock::get).unwrap_or(own)
    }
}

/// Whether the model reports anything but what the player seeks.
pub(crate) fn is_asked(model: &Model) -> bool {
    let goal = model.choices().goal;
    let ends_otherwise = |rounds: &Rounds| rounds.final_payout != goal.final_payout || rounds.given.is_some();
    (model.payout, model.scale) != (goal.payout, goal.scale)
        || model.given.is_some()
        || model.rounds.as_ref().is_some_and(ends_otherwise)
}

impl Unsolved {
    /// The error for a game whose best play is needed.
    pub(crate) fn error(self, model: &Model, effort: u64) -> Diagnostic {
        match self {
            Self::Cancelled => Diagnostic::cancelled(),
            Self::Fault(fault) => fault,
            Self::TooLarge => {
                let (choices, harder) = (&model.choices().list, (effort * 10).to_string());
                let free = choices.iter().find(|choice| choice.rule.is_none()).unwrap_or(&choices[0]);
                let advice = Message::new("advice-strategy").with("rule", format!("{}=...", free.section));
                let error = Diagnostic::new("error-best-play-too-large")
                    .advise(advice.with("effort", harder.as_str()));
                error.offering([Offer::Set("effort", harder)])
            }
        }
    }
}
