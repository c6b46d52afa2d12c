//! Many players, each playing a stretch of the throw stream.

use std::ops::Range;

use foldhash::HashMap;

use super::payouts::{OrderedPayouts, Parties, check_addable};
use super::plan::{MAX_THROWS, ThrowPlan, unless_cancelled};
use crate::model::Model;
use crate::number::Amount;
use crate::stats::Tally;
use crate::{Diagnostic, Offer, Progress, blocks};

/// A gain is at most 2 x 10^16 ticks in magnitude, so this many add up within 64 bits.
const STRIDE: u64 = 256;

/// A crowd of players who each make the same number of throws, unless they are ruined first.
/// With N throws each, player p (from 0) takes throws p N up to (p + 1) N of the stream.
///
/// ```
/// use icosasim::{Progress, analysis, game::GameFile, simulate::Players};
///
/// let model = GameFile::built_in("craps-field")?.model()?;
/// let mut players = Players::of(&model, 1000, 100, 42)?.with_bankroll("10".parse()?)?;
/// players.run(&Progress::new())?;
/// analysis::players(&players, None).write_text(std::io::stdout())?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Players {
    pub(crate) plan: ThrowPlan,
    pub(crate) count: u64,
    pub(crate) throws: u64,
    pub(crate) seed: u64,
    pub(crate) bankroll: Option<Amount>,
    /// What the first so many players were paid, less their stakes, in the scale that amounts share with payouts.
    pub(crate) totals: Tally,
    pub(crate) ruined: u64,
}

impl Players {
    /// `count` players of `throws` throws or rounds each, who have not started yet. They pay the
    /// game's stake.
    pub fn of(model: &Model, count: u64, throws: u64, seed: u64) -> Result<Self, Diagnostic> {
        if !(1..=MAX_THROWS).contains(&count.saturating_mul(throws)) {
            return Err(Diagnostic::new("error-players-out-of-range").usage());
        }
        check_addable(model)?;
        let (plan, totals) = (ThrowPlan::new(model), Tally::new(Amount::scale_beside(model.scale)));
        Ok(Self { plan, count, throws, seed, bankroll: None, totals, ruined: 0 })
    }

    /// Starts every player afresh with `bankroll`. One who cannot pay for a throw is ruined, and stops.
    pub fn with_bankroll(self, bankroll: Amount) -> Result<Self, Diagnostic> {
        if self.model().stake().is_none() {
            return Err(Diagnostic::new("error-bankroll-without-stake")
                .offering([Offer::Field("stake")])
                .usage());
        }
        Ok(Self { bankroll: Some(bankroll), totals: Tally::new(self.totals.scale()), ruined: 0, ..self })
    }

    /// The game that is played.
    pub fn model(&self) -> &Model {
        &self.plan.model
    }

    /// The players who have not played yet.
    pub fn remaining(&self) -> u64 {
        self.count - self.totals.count()
    }

    /// Plays until no player remains, `progress`, which counts throws, is cancelled, or a throw meets
    /// a fault in the rules, which is the error. After cancelling, the figures equal those of fewer players.
    pub fn run(&mut self, progress: &Progress) -> Result<(), Diagnostic> {
        let Self { plan, count, throws, seed, bankroll, totals, ruined } = self;
        let (plan, parties) = (&*plan, Parties::new(plan, *count, *throws));
        let scale = totals.scale();
        let (stake, factor) =
            (plan.model.stake().map_or(0, |it| it.units_of(scale)), scale / plan.model.scale);
        let floor = bankroll.map(|bankroll| stake - bankroll.units_of(scale));
        let wide = (scale > Amount::TICKS_PER_UNIT).then_some((factor.into(), stake));
        let (factor, cost) = if wide.is_some() { (1, 0) } else { (factor, stake as i64) };
        let terms = PlayerTerms { throws: *throws, scale, floor, wide };
        let worker = || {
            let mut gains = OrderedPayouts::new(plan, *seed, factor, cost);
            move |party| terms.play(parties.members(party), &mut gains, progress)
        };
        let pending = parties.from(totals.count());
        unless_cancelled(blocks::try_in_order(
            pending,
            || !progress.is_cancelled(),
            worker,
            |party| {
                let (party_totals, party_ruined) = party?;
                totals.add(&party_totals);
                *ruined += party_ruined;
                Ok(())
            },
        ))
    }
}

/// What every player faces.
#[derive(Clone, Copy)]
struct PlayerTerms {
    throws: u64,
    /// With a bankroll, the lowest total that can still pay for a throw.
    floor: Option<i128>,
    /// Of the totals.
    scale: i64,
    /// Where that is finer than ticks, a gain may pass 64 bits, and is made here: a payout times the
    /// first of these, less the second.
    wide: Option<(i128, i128)>,
}

impl PlayerTerms {
    /// The totals of a `party`, and how many of it are ruined.
    fn play(
        self,
        party: Range<u64>,
        gains: &mut OrderedPayouts,
        progress: &Progress,
    ) -> Result<(Tally, u64), Diagnostic> {
        const REPORT_EVERY: u64 = 1 << 20;
        let (mut totals, mut ruined) = (HashMap::<i128, u64>::default(), 0);
        let (mut reported, last) = (party.start * self.throws, party.end * self.throws);
        for player in party {
            let (mut next, end) = (player * self.throws, (player + 1) * self.throws);
            let mut total = 0;
            while next < end && self.floor.is_none_or(|floor| total >= floor) {
                if next - reported >= REPORT_EVERY {
                    progress.advance(next - std::mem::replace(&mut reported, next));
                }
                let (throws, mut sum) = (next..end.min(next + STRIDE), 0);
                if let Some((factor, stake)) = self.wide {
                    next += gains.feed(throws, last, progress, |payout| {
                        total += i128::from(payout) * factor - stake;
                        self.floor.is_none_or(|floor| total >= floor)
                    })?;
                    continue;
                }
                let mut stays_above = |lowest: i64, gain: i64| {
                    sum += gain;
                    sum >= lowest
                };
                // Without a floor, the compiler drops the test.
                next += match self.floor.map(|floor| (floor - total).max(i64::MIN.into()) as i64) {
                    None => gains.feed(throws, last, progress, |gain| stays_above(i64::MIN, gain))?,
                    Some(lowest) => gains.feed(throws, last, progress, |gain| stays_above(lowest, gain))?,
                };
                total += i128::from(sum);
            }
            ruined += u64::from(next < end);
            *totals.entry(total).or_insert(0) += 1;
        }
        progress.advance(last - reported);
        Ok((Tally::from_counts(totals, self.scale), ruined))
    }
}
