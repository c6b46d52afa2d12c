//! From a request to its report. The defaults, the order of work and the policy on errors are here, once for
//! every front end.

mod built_in;
mod check;
mod choices;
mod compare;
mod duel;
mod game;
mod host;
mod job;
mod odds;
mod outline;
mod play;
mod players;
mod question;
mod scoreboard;
mod shared;
mod simulate;
#[cfg(test)]
mod tests;
mod words;

#[cfg(feature = "files")]
pub use host::LocalHost;
pub use host::{Host, Memory, Phase, Remark, Unit};
pub use outline::Outline;
pub use shared::SharedRun;

use crate::report::Report;
use crate::simulate::Payouts;
use crate::{Command, Diagnostic, Request};

/// Does what `request` asks, with the files, seeds and progress of `host`.
///
/// Work that stops early may still have a report, whose [`shortfall`](Report::shortfall) says why it did.
pub fn run(request: &Request, host: &dyn Host) -> Result<Report, Diagnostic> {
    request.check()?;
    let job = &job::Job { request, host };
    let report = match request.command() {
        Command::Simulate => simulate::simulate(job),
        Command::Odds => odds::odds(job),
        Command::Players => players::players(job),
        Command::Check => check::check(job),
        Command::Compare => compare::compare(job),
        Command::Samples => players::samples(job),
        Command::Merge => simulate::merge(job),
        Command::Play => play::play(job),
        Command::Score => words::score(job),
        Command::Racks => words::racks(job),
        Command::Tiles => words::tiles(job),
        Command::Duel => duel::duel(job),
        Command::List => built_in::list(),
        Command::Show => built_in::show(job),
    }?;
    // Samples make their own, with a page for each.
    let is_handout = request.has("no_answers") && request.command() != Command::Samples;
    if is_handout { crate::analysis::handout(&report) } else { Ok(report) }
}

/// The payouts, in order, of the throws that a request to `simulate` would count.
pub fn payouts(request: &Request, host: &dyn Host) -> Result<Payouts, Diagnostic> {
    request.check()?;
    let job = &job::Job { request, host };
    let (simulation, _) = simulate::begin(job)?;
    if simulation.model().has_choices() {
        // Only for its best play, which is then found with the request's effort.
        let _ = job.solve(simulation.model())?;
    }
    let phase = game::throwing(simulation.model(), Some(simulation.remaining()), None);
    job.watch(&phase, |progress| simulation.list_payouts(progress))
}
