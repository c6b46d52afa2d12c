//! Plays a game on its stream, one throw at a time. Everything faster must agree with this.

use super::second::{BLOCK_ROUNDS, LANES, Lane};
use super::{Stream, outcomes};
use crate::best::{self, Guide};
use crate::model::{Evaluator, MAX_ROUND, Model, Outcomes, Problem, Rounds, Values};
use crate::{Diagnostic, Progress};

/// What came of a throw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Thrown {
    /// With the final payment, if it ends a round. `None` if the game's condition leaves out the
    /// throw, or the round that it ends.
    pub(crate) paid: Option<i64>,
    /// The payout and the length of the round, if this throw ends it.
    pub(crate) round: Option<(i64, u64)>,
}

/// Makes the choice with this place in a throw, with the help of a player who knows the best, and puts the option
/// in the list.
pub(crate) type Chooser<'a> =
    dyn FnMut(&mut Guide, usize, &mut Values, &mut Vec<i64>) -> Result<(), Diagnostic> + 'a;

enum DrawSource {
    Outcomes(Outcomes, Box<dyn Iterator<Item = u32> + Send>),
    /// The lanes of the present block that have been used.
    Lanes(Vec<Option<Lane>>),
}

pub(crate) struct StreamReader<'a> {
    seed: u64,
    source: DrawSource,
    player: Guide<'a>,
    /// It holds the faces of the last throw, and the state after it.
    pub(crate) evaluator: Evaluator<'a>,
    /// The state before the last throw.
    pub(crate) before: Vec<i64>,
    /// The round that is being played, from 0, and the distance to the next.
    round: u64,
    stride: u64,
    /// What that round has paid, and its throws, so far.
    paid: i64,
    length: u64,
}

impl<'a> StreamReader<'a> {
    /// Reads every round from the start of `block` on.
    pub(crate) fn new(model: &'a Model, seed: u64, block: u64) -> Self {
        let (stream, evaluator) = (Stream::of(model), Evaluator::new(model));
        let round = block * stream.block_size();
        let source = match stream {
            Stream::First(all) => {
                let drawn = Box::new(outcomes(seed, all.count, block));
                DrawSource::Outcomes(all, drawn)
            }
            Stream::Second => DrawSource::Lanes(vec![None; LANES]),
        };
        Self {
            seed,
            source,
            player: Guide::new(model),
            evaluator,
            before: Vec::new(),
            round,
            stride: 1,
            paid: 0,
            length: 0,
        }
    }

    /// Reads the rounds of one lane of stream 2.
    pub(crate) fn of_lane(model: &'a Model, seed: u64, block: u64, lane: usize) -> Self {
        let all = Self::new(model, seed, block);
        Self { round: all.round + lane as u64, stride: LANES as u64, ..all }
    }

    /// Any choices are made by their rules, or else by best play.
    pub(crate) fn throw(&mut self) -> Result<Thrown, Diagnostic> {
        self.throw_choosing(&mut |player, choice, values, option| player.choose(choice, values, option))
    }

    pub(crate) fn throw_choosing(&mut self, choose: &mut Chooser) -> Result<Thrown, Diagnostic> {
        let model = self.evaluator.model;
        if self.length == 0 {
            self.evaluator.restart();
        }
        self.before.clone_from(&self.evaluator.values.state);
        self.throw_dice(choose)?;
        let mut paid = self.evaluator.pay().map_err(|fault| self.evaluator.on_throw(fault))?;
        self.paid += paid.unwrap_or(0);
        self.length += 1;
        if let Some(rounds) = &model.rounds {
            let last = self.evaluator.advance(rounds)?;
            self.paid += last.unwrap_or(0);
            paid = paid.map(|paid| paid + last.unwrap_or(0));
            self.check_limits(rounds, last.is_some())?;
            if last.is_none() {
                return Ok(Thrown { paid, round: None });
            }
            paid = paid.filter(|_| self.evaluator.keeps(rounds) == Ok(true));
        }
        let round = Some((self.paid, self.length));
        (self.round, self.paid, self.length) = (self.round + self.stride, 0, 0);
        if let (DrawSource::Lanes(lanes), 0) = (&mut self.source, self.round % BLOCK_ROUNDS) {
            lanes.fill(None);
        }
        Ok(Thrown { paid, round })
    }

    /// Plays to the end of the round. Returns its payout, unless it is left out, and its length.
    pub(crate) fn finish_round(&mut self, progress: &Progress) -> Result<(Option<i64>, u64), Diagnostic> {
        best::prepare(self.evaluator.model, progress)?;
        while !progress.is_cancelled() {
            if let Thrown { paid, round: Some((payout, length)) } = self.throw()? {
                return Ok((paid.map(|_| payout), length));
            }
        }
        Err(Diagnostic::cancelled())
    }

    fn throw_dice(&mut self, choose: &mut Chooser) -> Result<(), Diagnostic> {
        match &mut self.source {
            DrawSource::Outcomes(all, drawn) => {
                all.turn_up(drawn.next().expect("a stream has no end"), &mut self.evaluator.values.faces);
                Ok(())
            }
            DrawSource::Lanes(lanes) => {
                let (block, lane) = (self.round / BLOCK_ROUNDS, (self.round % LANES as u64) as usize);
                let lane = lanes[lane].get_or_insert_with(|| Lane::new(self.seed, block, lane));
                let (model, evaluator) = (self.evaluator.model, &mut self.evaluator);
                let deal = |pool, dice: &_, faces: &mut _| lane.deal(&model.graph, pool, dice, faces);
                let thrown = match model.has_choices() {
                    true => evaluator
                        .throw_choosing(deal, |at, values, it| choose(&mut self.player, at, values, it)),
                    false => evaluator.throw(deal).map_err(|fault| evaluator.in_state(fault)),
                };
                lane.end_throw();
                thrown
            }
        }
    }

    fn check_limits(&self, rounds: &Rounds, has_ended: bool) -> Result<(), Diagnostic> {
        let model = self.evaluator.model;
        if self.paid.abs() > model.max_payout() {
            return Err(self.evaluator.in_state(Problem::PayoutTooLarge.at(model.payout)));
        }
        if self.length == MAX_ROUND && !has_ended {
            return Err(self.evaluator.in_state(Problem::RoundTooLong.at(rounds.until)));
        }
        Ok(())
    }
}
