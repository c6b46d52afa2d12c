//! `play`: a game, one throw at a time.

use super::host::{Phase, Remark};
use super::job::Job;
use super::question::Question;
use super::scoreboard::Scoreboard;
use crate::best::{Policy, Unsolved};
use crate::message::Message;
use crate::report::Report;
use crate::{Diagnostic, number, simulate};

const MOST_THROWS: u64 = 1_000_000;

/// Makes the request's `throws`, and then one more for as long as the host plays on. Choices take the
/// request's answers, and then the host's.
pub(super) fn play(job: &Job) -> Result<Report, Diagnostic> {
    let unasked = job.request.parse("throws", |text| number::within(text, 0..=MOST_THROWS))?.unwrap_or(0);
    let (model, seed) = (job.model()?, job.seed(None)?);
    let mut request = job.request.clone();
    if !request.has("seed") {
        request = request.with("seed", seed.to_string());
    }
    let mut answers = job.request.texts("answer")?.into_iter();
    if answers.len() > 0 && !model.has_choices() {
        return Err(Diagnostic::new("error-no-choices").usage());
    }
    let effort = job.effort()?;
    let solve = || job.watch(&Phase::SOLVING, |progress| Policy::of(&model, effort, progress).map(drop));
    let is_solved = match model.has_choices().then(solve) {
        Some(Err(Unsolved::TooLarge)) => false,
        Some(Err(halt)) => return Err(halt.error(&model, effort)),
        _ => true,
    };
    let mut board = Scoreboard::new(&model, is_solved);
    let (mut next, mut waiting) = (simulate::chosen_turns(&model, seed), None);
    while board.throws < unasked
        || (answers.len() > 0 && board.throws < MOST_THROWS)
        || job.host.plays_on(board.report(&request, None))?
    {
        let mut made = Vec::new();
        let turn = next(&mut |guide, choice, values, option| {
            let weighed = guide.weigh(choice, values)?;
            let (mut question, mut taken) = (Question::new(&model, choice, values, weighed)?, 0);
            if question.options.len() > 1 {
                taken = match answers.next() {
                    Some(answer) => question.read(&answer)?,
                    None => {
                        let asked = board.report(&request, Some(&question));
                        let Some((answer, taken)) = ask(job, &question, &asked)? else {
                            waiting = Some(asked);
                            return Err(Diagnostic::cancelled());
                        };
                        request.push("answer", answer.as_ref());
                        taken
                    }
                };
                made.push(question.answered(board.throws + 1, taken));
            }
            guide.take(choice, taken);
            *option = question.options.swap_remove(taken).0;
            Ok(())
        });
        let Some(turn) = turn.filter(|_| waiting.is_none()).transpose()? else { break };
        board.add(turn, made)?;
    }
    if !job.request.has("seed") {
        job.host.tell(&Remark::Notice(Message::new("play-seed").with("seed", seed.to_string())));
    }
    Ok(waiting.unwrap_or_else(|| board.report(&request, None)))
}

/// Asks until the host gives an option or gives up. Returns its answer, and the place of that option.
fn ask(job: &Job, question: &Question, report: &Report) -> Result<Option<(String, usize)>, Diagnostic> {
    while let Some(answer) = job.host.chooses(report.clone())? {
        match question.read(&answer) {
            Ok(taken) => return Ok(Some((answer, taken))),
            Err(error) => job.host.tell(&Remark::Diagnostic(error)),
        }
    }
    Ok(None)
}
