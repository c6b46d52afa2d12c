//! Joins the finished shards of a run.

use std::collections::BTreeMap;
use std::io::{self, Read};

use super::record::{SavedRun, unreadable};
use super::same::differs;
use crate::Diagnostic;
use crate::message::Message;
use crate::simulate::shard::Shard;
use crate::simulate::simulation::Simulation;
use crate::sorting::Arrange;

/// The whole run, from the name and the content of each shard's checkpoint, in any order.
pub(crate) fn merge_read(
    files: impl Iterator<Item = (String, io::Result<Box<dyn Read + Send>>)>,
) -> Result<Simulation, Diagnostic> {
    let (mut shards, mut faults) = (Vec::new(), Vec::new());
    for (name, file) in files {
        let file = file.map_err(|error| unreadable(&name, error));
        match file.and_then(|mut file| SavedRun::read(&name, &mut file)) {
            Ok(record) => shards.push((name, record)),
            Err(fault) => faults.push(fault),
        }
    }
    shards.arrange_by(&|a, b| (a.1.shard.0.index, &a.0).cmp(&(b.1.shard.0.index, &b.0)));
    let refusal = |faults| Diagnostic::new("error-cannot-merge").listing(faults);
    let Some((model_name, model)) = commonest(&shards) else {
        faults.push(Diagnostic::new("error-nothing-to-merge"));
        return Err(refusal(faults));
    };
    let whole = model.load_game().and_then(|game| Simulation::of(&game, model.throws, model.seed.0));
    let mut whole = whole
        .map_err(|error| error.within(Message::new("damage-unloadable").with("file", model_name.as_str())))?;

    let mut found: BTreeMap<u64, &str> = BTreeMap::new();
    for (name, record) in &shards {
        let (shard, count) = (record.shard.0.to_string(), model.shard.0.count);
        let fault = |key| Diagnostic::new(key).with("file", name.as_str()).with("shard", shard.as_str());
        let other_split = (record.shard.0.count != count)
            .then(|| differs("differs-split", shard.clone(), count.to_string()));
        if let Some(difference) = record.difference(&whole).or(other_split) {
            let foreign = fault("error-foreign-shard").with("other", model_name.as_str());
            faults.push(foreign.with("difference", difference));
        } else if let Some(earlier) = found.insert(record.shard.0.index, name) {
            faults.push(fault("error-repeated-shard").with("other", earlier));
        } else if !record.finished {
            let unfinished = fault("error-unfinished-shard").with("done", record.throws_done);
            faults.push(unfinished.with("share", record.share()));
        } else {
            match record.sums(name, &whole) {
                Ok(sums) => whole.sums.add(&sums),
                Err(fault) => faults.push(fault),
            }
        }
    }
    faults.extend(missing(found.into_keys(), model.shard.0.count));
    if faults.is_empty() { Ok(whole) } else { Err(refusal(faults)) }
}

/// The first file of the run that most files belong to, so that it is the stray that is called foreign.
fn commonest(shards: &[(String, SavedRun)]) -> Option<&(String, SavedRun)> {
    let mut runs: Vec<(&(String, SavedRun), usize)> = Vec::new();
    for shard in shards {
        match runs.iter_mut().find(|(first, _)| first.1.is_of_same_command(&shard.1)) {
            Some((_, size)) => *size += 1,
            None => runs.push((shard, 1)),
        }
    }
    runs.into_iter().rev().max_by_key(|&(_, size)| size).map(|(first, _)| first)
}

/// A fault for each gap in `found`, which ascends within 1 to `count`.
fn missing(found: impl Iterator<Item = u64>, count: u64) -> Vec<Diagnostic> {
    const MOST_NAMED_SINGLY: u128 = 8;
    let shard = |index: u128| Shard { index: index as u64, count }.to_string();
    let (mut faults, mut next) = (Vec::new(), 1);
    for present in found.map(u128::from).chain([u128::from(count) + 1]) {
        if present - next > MOST_NAMED_SINGLY {
            let gap = Diagnostic::new("error-missing-shards").with("first", shard(next));
            faults.push(gap.with("last", shard(present - 1)));
        } else {
            let fault = |index| Diagnostic::new("error-missing-shard").with("shard", shard(index));
            faults.extend((next..present).map(fault));
        }
        next = present + 1;
    }
    faults
}
