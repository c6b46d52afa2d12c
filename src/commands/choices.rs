//! What commands add for a game with choices.

use super::host::Phase;
use super::job::Job;
use crate::analysis::{Position, Strategy};
use crate::best::{self, Policy, Unsolved};
use crate::message::Message;
use crate::model::Model;
use crate::report::{Cell, Field, Finding, Kind, Report, RowSink, Table};
use crate::{Diagnostic, Progress};

/// A strategy with more rows is written only where it is asked for by name.
const FEW_ROWS: u64 = 100_000;

impl Job<'_> {
    /// Refuses what only a game with choices can give. Returns the position that is asked about, if one is.
    pub(super) fn position(&self, model: &Model) -> Result<Option<Position>, Diagnostic> {
        let (at, choice) = (self.request.text("at")?, self.request.text("choice")?);
        let is_asked = at.is_some() || choice.is_some();
        if !model.has_choices() && (is_asked || self.host.asks_for("strategy")) {
            return Err(Diagnostic::new("error-no-choices").usage());
        }
        is_asked.then(|| Position::read(model, &at.unwrap_or_default(), choice.as_deref())).transpose()
    }

    /// Says how the choices were made, and what a strategy loses.
    pub(super) fn with_play(&self, mut report: Report, model: &Model) -> Result<Report, Diagnostic> {
        if !model.has_choices() || self.request.has("no_answers") {
            return Ok(report);
        } else if model.file.strategy.is_empty() {
            return Ok(report.concluded([Finding::note("strategy-best")]));
        }
        let (effort, kind) = (self.effort()?, report.kind());
        // A run that was interrupted still gets its report.
        let best = self.watch(&Phase::SOLVING, |progress| Policy::solve(model, false, effort, progress));
        let finding = match (best.map(|best| best.mean()), Policy::known(model)) {
            (Ok(best), Some(ruled)) => {
                let (loss, summary) = (best::loss(best, ruled.mean()), &mut report.tables[1]);
                // The other reports sum up totals, and not payouts.
                let rows = [("best_mean", best), ("strategy_loss", loss)];
                for (name, figure) in
                    rows.into_iter().filter(|_| matches!(kind, Kind::Odds | Kind::Simulation))
                {
                    let cells = summary.columns()[1..]
                        .iter()
                        .map(|&it| Cell::from((it == "exact").then_some(figure)));
                    summary.push_after(name.into(), cells.collect());
                }
                let key = if loss == 0.0 { "strategy-as-good" } else { "strategy-loses" };
                Message::new(key).with("best", best).with("loss", loss)
            }
            (Ok(best), None) => Message::new("strategy-beside-best").with("best", best),
            (Err(Unsolved::Cancelled), _) if kind == Kind::Odds => return Err(Diagnostic::cancelled()),
            (Err(_), _) => "strategy-loss-unknown".into(),
        };
        Ok(report.concluded([Finding::note(finding)]))
    }

    /// Gives a report of odds the table `strategy`, and what sums that up.
    pub(super) fn with_strategy(&self, report: Report, model: &Model) -> Result<Report, Diagnostic> {
        // A handout must not give the answers away.
        let Some(policy) = Policy::known(model).filter(|_| !self.request.has("no_answers")) else {
            return Ok(report);
        };
        let mut report = self.with_play(report, model)?;
        let (strategy, size) = (Strategy::new(model, policy), policy.size());
        let mut table = strategy.table();
        let is_wanted = size <= FEW_ROWS || self.host.asks_for("strategy");
        let mut sink = if is_wanted { self.rows("strategy", table.columns())? } else { None };
        if size > FEW_ROWS && sink.is_none() {
            let too_long = Message::new("strategy-too-long").with("rows", size);
            let error = Diagnostic::new("error-strategy-too-long").with("rows", size).usage();
            return if is_wanted { Err(error) } else { Ok(report.concluded([Finding::note(too_long)])) };
        }
        let kept = (size <= FEW_ROWS).then_some(&mut table);
        self.watch(&Phase::SOLVING, |progress| write_rows(&strategy, sink.as_deref_mut(), kept, progress))?;
        if size > FEW_ROWS {
            return Ok(report);
        }
        let (sentences, is_whole) = strategy.sentences();
        if !sentences.is_empty() {
            report.findings.retain(|finding| finding.code() != "strategy-best");
        }
        report.first_rows = Some(table);
        let pointer = Finding::restating(Message::new("strategy-in-table").with("rows", size));
        Ok(report.concluded(sentences.into_iter().chain((!is_whole).then_some(pointer))))
    }
}

/// Works the rows out once, for the `sink` and for the table that is `kept`.
fn write_rows(
    strategy: &Strategy,
    sink: Option<&mut RowSink>,
    mut kept: Option<&mut Table>,
    progress: &Progress,
) -> Result<(), Diagnostic> {
    const BATCH_ROWS: u64 = 4096;
    let (mut sink, mut rows) = (sink.map(|sink| (sink.batch(), sink)), 0);
    strategy.rows(&mut |row| {
        if let Some((batch, sink)) = &mut sink {
            batch.push(&Vec::from_iter(row.iter().map(Field::from)));
            rows += 1;
            if rows % BATCH_ROWS == 0 {
                progress.advance(BATCH_ROWS);
                progress.check()?;
                sink.write(batch)?;
            }
        }
        if let Some(table) = &mut kept {
            table.push(row);
        }
        Ok(())
    })?;
    Ok(sink.map_or(Ok(()), |(mut batch, sink)| sink.write(&mut batch))?)
}
