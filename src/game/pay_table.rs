//! Applies the rules to every outcome, once. After that, a throw is a table look-up.

use std::sync::{Mutex, PoisonError};

use foldhash::HashMap;
use rayon::prelude::*;

use super::RuleTotal;
use super::dice::DiceSet;
use super::error::Mistake;
use super::rule::{Evaluator, Rules};

const MAX_PAYOUTS: usize = 1 << 16;
/// Outcomes that a thread takes at a time.
const CHUNK: usize = 1 << 14;

/// What every outcome pays. A class is a distinct payout.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PayTable {
    /// The payout of each class, ascending.
    pub(crate) payouts: Vec<i64>,
    /// The class of each outcome.
    pub(crate) classes: Vec<u16>,
}

impl PayTable {
    pub(crate) fn outcomes(&self) -> u32 {
        self.classes.len() as u32
    }

    pub(crate) fn payout(&self, outcome: u32) -> i64 {
        self.payouts[usize::from(self.classes[outcome as usize])]
    }
}

/// What the threads have found so far.
struct Findings {
    /// Classes are numbered as they are met, and put in order at the end.
    class_of_payout: HashMap<i64, u16>,
    totals: Vec<RuleTotal>,
}

pub(super) fn enumerate(rules: &Rules, dice: &DiceSet) -> Result<(PayTable, Vec<RuleTotal>), Mistake> {
    let totals = rules.names().map(|name| RuleTotal { name: name.to_owned(), ways: 0, paid: 0 }).collect();
    let findings = Mutex::new(Findings { class_of_payout: HashMap::default(), totals });
    let mut classes = vec![0; dice.outcomes() as usize];
    // The first mistake in outcome order, so that the message does not depend on the threads.
    let mistake = classes.par_chunks_mut(CHUNK).enumerate().find_map_first(|(index, chunk)| {
        classify(rules, dice, (index * CHUNK) as u32, chunk, &findings).err()
    });
    if let Some(mistake) = mistake {
        return Err(mistake);
    }

    let Findings { class_of_payout, totals } = findings.into_inner().unwrap_or_else(PoisonError::into_inner);
    let mut ascending: Vec<(i64, u16)> = class_of_payout.into_iter().collect();
    ascending.sort_unstable();
    let mut rank = vec![0; ascending.len()];
    for (position, &(_, class)) in ascending.iter().enumerate() {
        rank[usize::from(class)] = position as u16;
    }
    classes.iter_mut().for_each(|class| *class = rank[usize::from(*class)]);
    Ok((PayTable { payouts: ascending.into_iter().map(|(payout, _)| payout).collect(), classes }, totals))
}

/// Fills in the `classes` of the outcomes from `first` on.
fn classify(
    rules: &Rules,
    dice: &DiceSet,
    first: u32,
    classes: &mut [u16],
    findings: &Mutex<Findings>,
) -> Result<(), Mistake> {
    let mut evaluator = Evaluator::new(rules, dice);
    let mut totals = vec![(0u64, 0i128); rules.names().count()];
    let mut record =
        |rule: usize, paid: i64| totals[rule] = (totals[rule].0 + 1, totals[rule].1 + i128::from(paid));
    let payouts = (first..).take(classes.len()).map(|outcome| evaluator.payout(outcome, &mut record));
    let payouts = payouts.collect::<Result<Vec<i64>, _>>()?;

    let mut findings = findings.lock().unwrap_or_else(PoisonError::into_inner);
    for (class, payout) in classes.iter_mut().zip(payouts) {
        let next = findings.class_of_payout.len();
        if next == MAX_PAYOUTS && !findings.class_of_payout.contains_key(&payout) {
            return Err(Mistake::new(rules.span(), "these rules pass the limit of 65,536 distinct payouts")
                .help("round the payouts, for instance by dividing by 100"));
        }
        *class = *findings.class_of_payout.entry(payout).or_insert(next as u16);
    }
    for (total, (ways, paid)) in findings.totals.iter_mut().zip(totals) {
        total.ways += ways;
        total.paid += paid;
    }
    Ok(())
}
