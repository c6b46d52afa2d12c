//! The steps that commands on games share.

use std::path::Path;

use super::host::{Phase, Unit};
use super::job::Job;
use crate::Diagnostic;
use crate::exact::{self, Solution, SolveError};
use crate::message::Message;
use crate::model::{GameFile, Model};
use crate::number::{self, Decimal};
use crate::report::Report;

pub(super) const DEFAULT_GAME: &str = "icosahedra";

impl Job<'_> {
    pub(super) fn find_game(&self, name: &Path) -> Result<GameFile, Diagnostic> {
        GameFile::find(name, &|name| self.host.find(name).is_ok(), &|name| self.host.open(name))
    }

    /// The game called `name`, with the request's stake and its question.
    pub(super) fn asked_game(&self, name: &Path) -> Result<GameFile, Diagnostic> {
        let (request, stake) = (self.request, self.request.parse("stake", str::parse)?);
        let mut game = GameFile { stake, ..self.find_game(name)? };
        for (field, ask) in [
            ("of", GameFile::of as fn(_, &str) -> _),
            ("strategy", GameFile::strategy),
            ("by", GameFile::by),
            ("given", GameFile::given),
        ] {
            game = request.texts(field)?.iter().fold(game, |game, text| ask(game, text));
        }
        Ok(game)
    }

    pub(super) fn settings(&self) -> Result<Vec<(String, Decimal)>, Diagnostic> {
        self.request.parse_all("set", |text| {
            let (name, value) = text.split_once('=').ok_or_else(|| Diagnostic::new("error-bad-setting"))?;
            Ok((name.trim().to_owned(), number::parameter(value)?))
        })
    }

    pub(super) fn game(&self) -> Result<GameFile, Diagnostic> {
        let settings = self.settings()?;
        let game =
            self.asked_game(self.request.values("game").next().map_or(DEFAULT_GAME.as_ref(), Path::new))?;
        Ok(settings.iter().fold(game, |game, (name, value)| game.set_decimal(name, *value)))
    }

    pub(super) fn model(&self) -> Result<Model, Diagnostic> {
        self.accept(self.game()?.model()?)
    }

    pub(super) fn accept(&self, model: Model) -> Result<Model, Diagnostic> {
        model.check_stake()?;
        Ok(match self.host.memory() {
            Some(memory) if model.has_choices() => memory.recall(model),
            _ => model,
        })
    }

    pub(super) fn effort(&self) -> Result<u64, Diagnostic> {
        Ok(self.request.parse("effort", |text| number::within(text, 1..=1_000_000))?.unwrap_or(1))
    }

    /// The outer error ends the command. The inner one only leaves the game without an exact side.
    pub(super) fn solve(&self, model: &Model) -> Result<Result<Solution, SolveError>, Diagnostic> {
        let effort = self.effort()?;
        match self.watch(&Phase::SOLVING, |progress| exact::solve(model, effort, progress)) {
            Err(error) if !matches!(error, SolveError::GaveUp | SolveError::OutOfReach) => Err(error.into()),
            solved => solved.iter().try_for_each(|solution| solution.check_split(model)).map(|()| solved),
        }
    }
}

pub(super) fn throwing(model: &Model, total: Option<u64>, speed: Option<Message>) -> Phase {
    Phase { unit: if model.has_rounds() { Unit::Rounds } else { Unit::Throws }, total, speed }
}

/// Ends work that was cancelled with nothing done, before an empty report can replace a good one.
pub(super) fn check_begun(done: u64, remaining: u64) -> Result<(), Diagnostic> {
    if done > 0 || remaining == 0 { Ok(()) } else { Err(Diagnostic::cancelled().advise("interrupted-early")) }
}

/// The report of work that had `remaining` units undone.
pub(super) fn ended(mut report: Report, remaining: u64) -> Report {
    report.shortfall =
        (remaining > 0).then(|| Diagnostic::cancelled().advise("interrupted")).or(report.shortfall);
    report
}
