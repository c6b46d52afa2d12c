//! `odds --solve`

use anyhow::anyhow;
use icosasim::analysis::{Search, SearchError, Target};
use icosasim::exact::SolveError;
use icosasim::game::{Decimal, GameFile};
use icosasim::report::{FindingKind, Message};

use crate::failure::{Interrupted, Usage, tell};
use crate::language::{self, say};
use crate::output::Output;
use crate::watch::{Unit, WorkArgs};

#[derive(clap::Args)]
#[command(next_help_heading = "Solving for a parameter")]
#[group(skip)]
#[command(group = clap::ArgGroup::new("target").args(["rtp", "mean"]).requires("solve"))]
pub(super) struct SolveArgs {
    /// Find the value of this parameter that comes nearest to --rtp or --mean, and report that game
    #[arg(long, value_name = "PARAM", requires = "target")]
    solve: Option<String>,

    /// The return to player to aim at, such as 96% or 0.96
    #[arg(long, value_name = "SHARE", value_parser = rtp, allow_hyphen_values = true)]
    rtp: Option<Decimal>,

    /// The mean payout to aim at
    #[arg(long, value_name = "X", value_parser = number_or_percentage, allow_hyphen_values = true)]
    mean: Option<Decimal>,

    /// Try multiples of X [default: 1, or 0.01 for a decimal parameter]
    #[arg(long, value_name = "X", requires = "solve", allow_hyphen_values = true)]
    step: Option<Decimal>,
}

fn number_or_percentage(text: &str) -> Result<Decimal, String> {
    let number =
        text.trim().strip_suffix('%').map_or(text.to_owned(), |percent| format!("{}e-2", percent.trim()));
    number.parse().map_err(|error| format!("{error}"))
}

fn rtp(text: &str) -> Result<Decimal, String> {
    match number_or_percentage(text)? {
        share if share > 2.into() && !text.contains('%') => {
            Err(format!("a percentage needs its sign, as in {text}%"))
        }
        share => Ok(share),
    }
}

impl SolveArgs {
    /// The parameter and the target, if a search was asked for.
    pub(super) fn question(&self) -> Option<(&str, Target)> {
        self.solve.as_deref().zip(self.rtp.map(Target::Rtp).or(self.mean.map(Target::Mean)))
    }

    pub(super) fn answer(
        &self,
        (name, target): (&str, Target),
        game: &GameFile,
        effort: u64,
        work: &WorkArgs,
        output: Output,
    ) -> anyhow::Result<()> {
        let search = |progress: &_| Search::run(game, name, target, self.step, effort, progress);
        let search =
            work.watch(None, Unit::Items("steps"), search)?.map_err(|error| explained(error, name))?;
        super::game::tell_warnings(search.model().warnings());
        let report = search.report();
        for caution in report.findings().iter().filter(|finding| finding.kind() == FindingKind::Caution) {
            if !output.prints_findings() {
                tell(say(Message::new("warning").with("text", caution.text(language::locale()))));
            }
        }
        output.finish(report)
    }
}

fn explained(error: SearchError, name: &str) -> anyhow::Error {
    match error {
        SearchError::Solve(SolveError::Cancelled) => Interrupted.into(),
        SearchError::Solve(SolveError::GaveUp | SolveError::OutOfReach) => anyhow!(
            "--solve needs the game's exact mean, which cannot be worked out; `icosasim compare --sweep {name}=...` simulates \
             a range of values"
        ),
        SearchError::NoStake => {
            Usage(format!("{error}; add one, as in --stake 10, or aim at a --mean")).into()
        }
        SearchError::Step => Usage(format!("{error}, as in --step 0.5")).into(),
        SearchError::Game(message) if message.code() == "unknown-parameter" => {
            Usage(message.to_string()).into()
        }
        other => other.into(),
    }
}
