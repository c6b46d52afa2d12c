//! `players` and `samples`, which both make many short runs.

use std::path::Path;

use super::game::{check_begun, ended, throwing};
use super::host::{Phase, Remark, Unit};
use super::job::Job;
use crate::exact::{Solution, Winnings};
use crate::input::{MAX_NAMES, Roster};
use crate::report::{Finding, Report};
use crate::simulate::{Players, Samples};
use crate::{Diagnostic, Offer, analysis};

pub(super) fn players(job: &Job) -> Result<Report, Diagnostic> {
    let (count, throws) = (job.count("count")?.unwrap_or(1), job.count("throws")?.unwrap_or(1));
    let (bankroll, model) = (job.request.parse("bankroll", str::parse)?, job.model()?);
    let players = Players::of(&model, count, throws, job.seed(None)?)?;
    let mut players = bankroll.into_iter().try_fold(players, Players::with_bankroll)?;

    // The exact side comes first, so that a run that is interrupted later still has it.
    let solution = job.solve(&model)?.ok();
    let winnings = job.watch(&Phase::SOLVING, |progress| {
        let winnings =
            solution.map(|solution| Winnings::of(&solution, throws, model.stake(), bankroll, progress));
        progress.check().map(|()| winnings)
    })?;
    job.watch(&throwing(&model, Some(count * throws), Some("speed".into())), |progress| {
        players.run(progress)
    })?;
    check_begun(count - players.remaining(), players.remaining())?;
    let report = job.with_play(analysis::players(&players, winnings.as_ref()), &model)?;
    Ok(ended(report, players.remaining()))
}

pub(super) fn samples(job: &Job) -> Result<Report, Diagnostic> {
    let (size, model, is_handout) =
        (job.count("size")?.unwrap_or(1), job.model()?, job.request.has("no_answers"));
    let mut samples = match (job.count("count")?, job.request.values("names").next()) {
        (Some(count), _) => Samples::of_any(&model, count, size, job.seed(None)?)?,
        (_, Some(file)) => Samples::of_class(&model, roster(job, file.as_ref())?, size, job.seed(None)?)?,
        _ => {
            return Err(Diagnostic::new("error-no-count")
                .usage()
                .offering(["count", "names"].map(Offer::Field)));
        }
    };
    let count = samples.remaining();
    if is_handout && count > MAX_NAMES as u64 {
        return Err(Diagnostic::new("error-too-many-handouts").with("most", MAX_NAMES).usage());
    }
    let table = analysis::samples_table(&samples);
    let (log, mut rows) = (job.log(|| samples.log_columns())?, job.rows(table.name(), table.columns())?);

    let solution = job.solve(&model)?.ok();
    let (phase, mean) =
        (throwing(&model, Some(count * size), None), solution.as_ref().and_then(Solution::mean));
    let is_counted = is_handout || model.results.is_some();
    job.watch(&phase, |progress| samples.run(mean, rows.as_deref_mut().filter(|_| !is_counted), progress))?;
    check_begun(count - samples.remaining(), samples.remaining())?;
    if let Some(mut log) = log {
        job.watch(&phase, |progress| {
            samples.write_log(&mut log, progress)?;
            // Half the data would not match the key.
            progress.check()
        })?;
    }
    if is_counted {
        let tallies = job.watch(&phase, |progress| samples.tallies(progress))?;
        let report = match is_handout {
            true => analysis::handout_of_samples(&samples, &tallies, solution.as_ref())?,
            false => {
                job.with_play(analysis::counted_samples(&samples, &tallies, solution.as_ref()), &model)?
            }
        };
        rows.zip(report.first_rows()).map_or(Ok(()), |(mut rows, table)| rows.write_table(table))?;
        return Ok(ended(report, samples.remaining()));
    }
    let report = job.watch(&Phase::SOLVING, |progress| {
        let report = analysis::samples(&samples, solution.as_ref(), progress);
        // Without its exact means, it would pass for a finished report.
        if samples.remaining() == 0 { progress.check().map(|()| report) } else { Ok(report) }
    })?;
    Ok(ended(job.with_play(report, &model)?, samples.remaining()))
}

/// Says how the list was read, since a wrong guess must not pass in silence.
fn roster(job: &Job, file: &Path) -> Result<Roster, Diagnostic> {
    let input = job.input(file, job.input_settings()?);
    let roster = job.watch(&Phase::of(Unit::Bytes, None), |progress| Roster::read(input, progress))?;
    job.host.tell(&Remark::Notice(roster.message()));
    for remark in roster.remarks() {
        // A handout does not repeat it.
        let is_noted = !job.request.has("no_answers");
        job.host.tell(&if is_noted { Remark::Noted(Finding::note(remark)) } else { Remark::Notice(remark) });
    }
    Ok(roster)
}
