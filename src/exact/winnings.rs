//! What a player wins in all over many throws, by convolution in floats.

use std::collections::BTreeMap;

use num_integer::Integer;

use super::Solution;
use super::budget::{Budget, Footprint, LOOKUP, Stop, product};
use super::stretch::{Move, Stretch, gather};
use crate::Progress;
use crate::number::Amount;
use crate::stats::{Distribution, MAX_ROWS, Moments, ratio};

/// Smaller chances are dropped from the ends of a stretch. At effort 1, all that is dropped
/// adds up to less than 10^-20.
const NEGLIGIBLE: f64 = 1e-30;
/// What one throw leaves unaccounted adds up over many. Past this, nine digits are not sure.
const MAX_UNACCOUNTED_IN_ALL: f64 = 1e-9;

/// One player's payouts less stakes, as far as they are within reach.
#[derive(Debug)]
pub struct Winnings {
    /// In the scale that amounts share with the payouts.
    pub(crate) totals: Option<Distribution>,
    /// In whole units.
    pub(crate) moments: Option<Moments>,
    /// The chance of being unable to pay for a throw.
    pub(crate) ruin: Option<f64>,
    /// That of the solution.
    pub(crate) effort: u64,
}

impl Winnings {
    /// For a player of `throws` throws or rounds, with the effort that `solution` was allowed. If
    /// `progress` is cancelled, this has only what takes no time.
    pub fn of(
        solution: &Solution,
        throws: u64,
        stake: Option<Amount>,
        bankroll: Option<Amount>,
        progress: &Progress,
    ) -> Self {
        let (payout, budget) = (&solution.payout, &mut Budget::new(solution.effort, progress));
        let played =
            payout.distribution.as_ref().map(|payouts| play(payouts, throws, stake, bankroll, budget));
        let (totals, ruin) = played.and_then(Result::ok).unzip();
        if bankroll.is_none() {
            let stake = stake.map_or(ratio(0, 1), Amount::exact);
            let moments = payout.moments.as_ref().map(|moments| moments.of_sum(throws, &stake));
            return Self { totals, moments, ruin: Some(0.0), effort: solution.effort };
        }
        // A total has only those moments that one throw has.
        let moments = totals.as_ref().and_then(Distribution::moments).zip(payout.moments.as_ref());
        let moments = moments.map(|(total, one)| Moments {
            variance: one.variance.as_ref().and(total.variance),
            third: one.third.as_ref().and(total.third),
            fourth: one.fourth.as_ref().and(total.fourth),
            ..total
        });
        Self { totals, moments, ruin, effort: solution.effort }
    }
}

/// The totals and the chance of ruin.
fn play(
    payouts: &Distribution,
    throws: u64,
    stake: Option<Amount>,
    bankroll: Option<Amount>,
    budget: &mut Budget,
) -> Result<(Distribution, f64), Stop> {
    let unaccounted = payouts.unaccounted().unwrap_or(0.0) * throws as f64;
    if unaccounted > MAX_UNACCOUNTED_IN_ALL || payouts.values().len() > MAX_ROWS {
        return Err(Stop::Exhausted);
    }
    // Payouts differ by multiples of their common divisor, so totals lie on a lattice.
    let least = payouts.values()[0];
    let spacing = payouts.values().iter().fold(0, |divisor, payout| divisor.gcd(&(payout - least))).max(1);
    let steps = payouts.values().iter().map(|payout| (payout - least) / spacing);
    let steps: Vec<(i128, f64)> = steps.zip(payouts.chances()).collect();
    let scale = Amount::scale_beside(payouts.scale());
    let (ticks, units) = (i128::from(scale / payouts.scale()), |amount: Amount| amount.units_of(scale));
    let (stake, bankroll) = (stake.map_or(0, units), bankroll.map(units));
    let total_at =
        |throw: u64, point: i128| i128::from(throw) * (least * ticks - stake) + point * spacing * ticks;

    let (mut totals, mut ruin) = (BTreeMap::new(), 0.0);
    let mut playing = vec![Stretch::certain()];
    for throw in 0..throws {
        if let Some(bankroll) = bankroll {
            for (point, chance) in
                remove_until(&mut playing, |point| bankroll + total_at(throw, point) >= stake)
            {
                budget.spend(LOOKUP)?;
                add(&mut totals, total_at(throw, point), chance)?;
                ruin += chance;
            }
        }
        if playing.is_empty() {
            break;
        }
        budget.hold(product([playing.len(), steps.len(), Move::BYTES]))?;
        let moves =
            steps.iter().flat_map(|&(step, chance)| playing.iter().map(move |from| from.moved(step, chance)));
        let before = budget.spent();
        playing = gather(&mut moves.collect::<Vec<_>>(), NEGLIGIBLE, &mut 0.0, budget)?;
        // Without ruin the stretches never shrink, so the work to come is known to be no less.
        if bankroll.is_none() {
            budget.foresee((budget.spent() - before).saturating_mul(throws - throw - 1))?;
        }
    }
    for (point, chance) in playing.iter().flat_map(Stretch::points) {
        add(&mut totals, total_at(throws, point), chance)?;
    }
    Ok((Distribution::from_chances(totals, unaccounted, scale), f64::min(ruin, 1.0)))
}

fn add(totals: &mut BTreeMap<i128, f64>, total: i128, chance: f64) -> Result<(), Stop> {
    if chance > 0.0 {
        *totals.entry(total).or_insert(0.0) += chance;
    }
    if totals.len() <= MAX_ROWS { Ok(()) } else { Err(Stop::Exhausted) }
}

/// Takes out the lowest points, up to the first that `stays`, and returns them with their chances.
fn remove_until(stretches: &mut Vec<Stretch>, stays: impl Fn(i128) -> bool) -> Vec<(i128, f64)> {
    let mut removed = Vec::new();
    stretches.retain_mut(|stretch| {
        let leaving = stretch.points().take_while(|&(point, _)| !stays(point)).count();
        removed.extend((stretch.start..).zip(stretch.chances.drain(..leaving)));
        stretch.start += leaving as i128;
        !stretch.chances.is_empty()
    });
    removed
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::exact::tests::{assert_near, seeded, solved};
    use crate::stats::to_float;

    /// One die that pays its face times `factor`.
    fn die(faces: &[i64], factor: f64) -> Solution {
        solved(&format!("dice = [{{ name = 'd', faces = {faces:?} }}]\nrules = [{{ pay = 'd * {factor}' }}]"))
    }

    fn winnings(solution: &Solution, throws: u64, stake: f64, bankroll: Option<f64>) -> Winnings {
        let amount = |amount: f64| amount.to_string().parse().unwrap();
        Winnings::of(solution, throws, Some(amount(stake)), bankroll.map(amount), &Progress::new())
    }

    #[test]
    fn totals_are_allowed_the_effort_of_their_solution() {
        let (model, progress) = (crate::game::GameFile::expression("d6").model().unwrap(), Progress::new());
        let has_totals = |effort| {
            let solution = crate::exact::solve(&model, effort, &progress).unwrap();
            Winnings::of(&solution, 10, None, None, &progress).totals.is_some()
        };
        assert_eq!([0, 1].map(has_totals), [false, true]);
    }

    #[test]
    fn ruin_follows_the_gamblers_ruin_formula() {
        // Winning 1 with chance 2/3 and losing 1 otherwise, a bankroll of b is lost with chance (1/2)^b.
        for bankroll in [1.0, 3.0, 10.0] {
            let ruin = winnings(&die(&[0, 2, 2], 1.0), 1500, 1.0, Some(bankroll)).ruin;
            assert_near(ruin.unwrap(), 0.5f64.powf(bankroll), 1e-12);
        }
    }

    #[test]
    fn losing_the_last_stake_on_the_last_throw_is_not_ruin() {
        let ruin = |throws| winnings(&die(&[0], 1.0), throws, 1.0, Some(3.0)).ruin.unwrap();
        assert_eq!((ruin(3), ruin(4), ruin(10u64.pow(15))), (0.0, 1.0, 1.0));
    }

    #[test]
    fn convolution_has_the_moments_of_a_sum() {
        let jackpot = die(&[0, 0, 1, 1_000_000_000_000], 1.0);
        for solution in [jackpot, die(&[0, 1, 3], 1.95), solved("d6!"), solved("craps-pass")] {
            let Winnings { totals, moments, .. } = winnings(&solution, 100, 0.5, None);
            let [convolved, closed] = [totals.unwrap().moments(), moments].map(|moments| {
                let Moments { mean, variance, fourth, .. } = moments.unwrap();
                [mean, variance.unwrap(), fourth.unwrap()].map(|moment| to_float(&moment))
            });
            convolved.into_iter().zip(closed).for_each(|(ours, theirs)| assert_near(ours, theirs, 1e-10));
        }
    }

    #[test]
    fn too_much_work_is_declined_and_the_moments_stay() {
        let Winnings { totals, moments, .. } = winnings(&die(&[0, 1], 1.0), 10u64.pow(9), 0.25, None);
        assert_eq!((totals, moments.unwrap().mean), (None, ratio(250_000_000, 1)));
    }

    #[test]
    fn cancelling_stops_the_convolution() {
        let (solution, progress) = (solved("d100"), Progress::new());
        assert!(Winnings::of(&solution, 100, None, None, &progress).totals.is_some());
        let whole = progress.done();
        progress.cancel();
        assert!(Winnings::of(&solution, 100, None, None, &progress).totals.is_none());
        assert!(progress.done() - whole < whole / 4);
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn convolution_equals_playing_every_sequence(
            faces in prop::collection::vec(prop_oneof![-4..9i64, -300..300i64], 1..5),
            tenths_per_pip in prop_oneof![Just(10i64), 1..30i64],
            throws in 1..6u32,
            stake in 1..40i64,
            bankroll in prop::option::of(1..80i64),
        ) {
            let sequences = faces.len().pow(throws);
            let (mut expected, mut ruined) = (BTreeMap::new(), 0.0);
            for sequence in 0..sequences {
                let mut tenths = 0;
                for throw in 0..throws {
                    if bankroll.is_some_and(|bankroll| bankroll + tenths < stake) {
                        ruined += 1.0 / sequences as f64;
                        break;
                    }
                    tenths += tenths_per_pip * faces[sequence / faces.len().pow(throw) % faces.len()] - stake;
                }
                *expected.entry(i128::from(tenths) * 1000).or_insert(0.0) += 1.0 / sequences as f64;
            }
            let decimal = |tenths: i64| tenths as f64 / 10.0;
            let ours = winnings(&die(&faces, decimal(tenths_per_pip)), throws.into(), decimal(stake), bankroll.map(decimal));
            let totals = ours.totals.unwrap();
            prop_assert!(totals.values().iter().eq(expected.keys()));
            prop_assert!(totals.chances().iter().zip(expected.values()).all(|(a, b)| (a - b).abs() < 1e-12));
            prop_assert!((ours.ruin.unwrap() - ruined).abs() < 1e-12);
        }
    }
}
