//! The options that choose a game, and how hard to try to solve it.

use std::io;
use std::path::{Path, PathBuf};

use icosasim::exact::{self, Solution, SolveError};
use icosasim::game::{Amount, Decimal, GameError, GameFile, Model};

use crate::failure::{Interrupted, Usage, tell};
use crate::numbers;
use crate::output::Output;
use crate::watch::{Unit, WorkArgs};

#[derive(clap::Args)]
pub(super) struct RuleArgs {
    /// A built-in game (see `icosasim list`), a game file, or dice such as 4d6kh3 [default: icosahedra]
    #[arg(value_name = "GAME", conflicts_with = "game")]
    named: Option<PathBuf>,

    /// The same as GAME; a file may be -, for standard input
    #[arg(long, value_name = "GAME", allow_hyphen_values = true)]
    game: Option<PathBuf>,

    #[command(flatten)]
    settings: SetArgs,
}

#[derive(clap::Args)]
pub(super) struct SetArgs {
    /// Change one of the game's [params], or give a name in an expression its value; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = setting)]
    pub(super) set: Vec<(String, Decimal)>,
}

#[derive(clap::Args)]
pub(super) struct GameArgs {
    #[command(flatten)]
    rules: RuleArgs,

    /// The price of a throw or a round, such as 10 or 8.5 [default: the game's]
    #[arg(long, value_name = "X", allow_hyphen_values = true)]
    stake: Option<Amount>,
}

/// What to report of a game of one throw.
#[derive(clap::Args, Default)]
pub(super) struct QuestionArgs {
    /// Report EXPR in place of the payout; it may name the game's dice, its [let] values and `payout`
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    of: Option<String>,

    /// Keep only the throws on which COND holds
    #[arg(long, value_name = "COND", allow_hyphen_values = true)]
    given: Option<String>,
}

#[derive(clap::Args)]
pub(super) struct EffortArgs {
    /// Allow N times the usual work for the exact values, which is a few seconds' worth
    #[arg(long, value_name = "N", default_value = "1", value_parser = numbers::within::<u64>(1..=1_000_000), allow_hyphen_values = true)]
    pub(super) effort: u64,
}

/// The game that the user named. `-` is a file on standard input.
pub(super) fn open(name: &Path) -> Result<GameFile, GameError> {
    if name == Path::new("-") { GameFile::read("-", io::stdin().lock()) } else { GameFile::open(name) }
}

/// Checks a game, and shows its warnings.
pub(super) fn check(file: GameFile) -> anyhow::Result<Model> {
    let model = file.model().map_err(|error| match error {
        message if message.code() == "unknown-parameter" => Usage(format!("--set: {message}")).into(),
        other => anyhow::Error::from(other),
    })?;
    tell_warnings(model.warnings());
    Ok(model)
}

pub(super) fn tell_warnings(warnings: &[GameError]) {
    warnings.iter().for_each(|warning| tell(format_args!("warning: {warning}")));
}

/// Keeps the report from overwriting the file of the game `name`, if it has one.
pub(super) fn protect(name: &Path, output: &Output) -> anyhow::Result<()> {
    let built_in = GameFile::built_in(&name.to_string_lossy()).ok();
    let is_file = name.is_file() && (built_in.is_none() || built_in != GameFile::open(name).ok());
    if is_file || name == Path::new("-") { output.protect(name) } else { Ok(()) }
}

impl RuleArgs {
    pub(super) fn name(&self) -> &Path {
        self.named.as_deref().or(self.game.as_deref()).unwrap_or(Path::new("icosahedra"))
    }

    pub(super) fn file(&self) -> Result<GameFile, GameError> {
        let settings = self.settings.set.iter();
        Ok(settings.fold(open(self.name())?, |file, (name, value)| file.set_decimal(name, *value)))
    }
}

impl GameArgs {
    pub(super) fn file(&self) -> Result<GameFile, GameError> {
        Ok(self.stake.into_iter().fold(self.rules.file()?, GameFile::stake))
    }

    pub(super) fn load(&self, question: &QuestionArgs) -> anyhow::Result<Model> {
        check(question.ask(self.file()?))
    }

    pub(super) fn protect(&self, output: &Output) -> anyhow::Result<()> {
        protect(self.rules.name(), output)
    }

    /// The command that simulates the game, quoted for a POSIX shell.
    pub(super) fn simulating(&self, question: &QuestionArgs) -> String {
        let mut words = ["icosasim", "simulate", "--game", &self.rules.name().to_string_lossy()]
            .map(str::to_owned)
            .to_vec();
        let settings =
            self.rules.settings.set.iter().map(|(name, value)| ("--set", Some(format!("{name}={value}"))));
        let stake = ("--stake", self.stake.map(|stake| stake.to_string()));
        for (option, value) in
            settings.chain([stake, ("--of", question.of.clone()), ("--given", question.given.clone())])
        {
            words.extend(value.into_iter().flat_map(|value| [option.to_owned(), value]));
        }
        shlex::try_join(words.iter().map(String::as_str).chain(["--throws", "1e6"])).unwrap_or_default()
    }
}

impl QuestionArgs {
    pub(super) fn ask(&self, file: GameFile) -> GameFile {
        let file = self.of.iter().fold(file, |file, of| file.of(of));
        self.given.iter().fold(file, |file, given| file.given(given))
    }
}

impl EffortArgs {
    /// The outer error ends the command. The inner one leaves the game without an exact side.
    pub(super) fn solve(
        &self,
        model: &Model,
        work: &WorkArgs,
    ) -> anyhow::Result<Result<Solution, SolveError>> {
        match work.watch(None, Unit::Items("steps"), |progress| exact::solve(model, self.effort, progress))? {
            Err(SolveError::Cancelled) => Err(Interrupted.into()),
            Err(SolveError::Fault(fault)) => Err(fault.into()),
            Err(never @ SolveError::NeverGiven) => Err(anyhow::anyhow!("{never}; change --given")),
            solved => Ok(solved),
        }
    }
}

fn setting(text: &str) -> Result<(String, Decimal), String> {
    let (name, value) = text.split_once('=').ok_or("expected a name and a number, such as jackpot=40")?;
    let value = numbers::integer(value).map_or_else(|| value.parse::<Decimal>(), |whole| Ok(whole.into()));
    Ok((name.trim().to_owned(), value.map_err(|error| error.to_string())?))
}
