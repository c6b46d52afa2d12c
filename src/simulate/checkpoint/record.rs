//! The checkpoint format. `docs/long-runs.md` describes it.
//!
//! Version 2 only adds keys to version 1, each of which is left out where it has its default. So
//! one type reads both, and finds the same checksum as the release that wrote the file. A run of a
//! small game that needs none of them is still saved as version 1, which every release can open.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::parts::{DigestRecord, GameRecord, TallyRecord, Text, as_text};
use crate::Diagnostic;
use crate::model::{GameFile, Model, PayTable};
use crate::number::Decimal;
use crate::simulate::sums::{self, Paid, Sums};
use crate::simulate::{MAX_THROWS, Shard, Simulation};
use crate::stats::Tally;
use crate::stream::{self, second};

const FORMAT: &str = "icosasim checkpoint";
const VERSION: u32 = 2;

/// A run and how far it is. Numbers that can pass 2^53 are text, which no JSON tool rounds.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Record {
    format: String,
    version: u32,
    stream: u32,
    #[serde(with = "as_text")]
    pub(super) seed: u64,
    pub(super) throws: u64,
    #[serde(with = "as_text")]
    pub(super) shard: Shard,
    pub(super) throws_done: u64,
    /// For people and scripts, who would have to work out the shard's size.
    pub(super) finished: bool,
    payouts: Vec<i64>,
    counts: Vec<u64>,
    paid_by_mark: Vec<Text<i128>>,
    /// Payouts are whole numbers of 1 / `scale`, which is 1 by default.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    scale: Option<i64>,
    /// In place of `payouts` and `counts`, if there are too many.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    digest: Option<DigestRecord>,
    /// For a game with a condition on its throws.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    kept_by_mark: Option<Vec<u64>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    round_lengths: Option<TallyRecord>,
    /// The least length of a run that is lengthened, and the half width that it must reach.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    precision: Option<(u64, Text<Decimal>)>,
    game: GameRecord,
    #[serde(skip_serializing_if = "Option::is_none")]
    checksum: Option<String>,
}

impl Record {
    pub(super) fn of(simulation: &Simulation) -> Self {
        let (model, by_mark) = (simulation.model(), &simulation.sums.by_mark);
        let TallyRecord { values, counts, digest } = TallyRecord::of(simulation.payouts());
        let file = &model.file;
        let is_plain = !file.is_expression
            && file.of.is_none()
            && file.given.is_none()
            && simulation.precision.is_none();
        let is_whole = model.scale == 1 && file.settings.values().all(|value| value.places == 0);
        let is_first = is_plain && is_whole && simulation.plan.table.is_some();
        // Version 1 lists every possible payout, whether or not it came up.
        let (values, counts) =
            if is_first { simulation.counts().into_iter().unzip() } else { (values, counts) };
        Self {
            format: FORMAT.to_owned(),
            version: if is_first { 1 } else { VERSION },
            stream: simulation.plan.stream.version(),
            seed: simulation.seed,
            throws: simulation.throws,
            shard: simulation.shard,
            throws_done: simulation.done(),
            finished: simulation.remaining() == 0,
            payouts: values,
            counts,
            paid_by_mark: by_mark.iter().map(|paid| Text(paid.total)).collect(),
            scale: (model.scale != 1).then_some(model.scale),
            digest,
            kept_by_mark: model.given.map(|_| by_mark.iter().map(|paid| paid.kept).collect()),
            round_lengths: simulation.lengths().map(TallyRecord::of),
            precision: precision_of(simulation),
            game: GameRecord::of(&model.file),
            checksum: None,
        }
    }

    pub(super) fn encode(&self) -> Vec<u8> {
        let sealed = Self { checksum: Some(self.checksum()), ..self.clone() };
        (serde_json::to_string_pretty(&sealed).expect("a record has only text keys") + "\n").into_bytes()
    }

    /// The error completes a sentence that starts with the file's name.
    pub(super) fn decode(bytes: &[u8]) -> Result<Self, String> {
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        let json: Value = serde_json::from_slice(bytes)
            .map_err(|error| format!("is damaged, or is not a checkpoint ({error}); {ADVICE}"))?;
        if json["format"] != FORMAT {
            return Err("is not an icosasim checkpoint; name another file".to_owned());
        }
        // Before the rest, which a newer version may lay out differently.
        for (key, what, known) in
            [("version", "format", VERSION), ("stream", "throw stream", second::VERSION)]
        {
            if let Some(newer) = json[key].as_u64().filter(|&found| found > known.into()) {
                return Err(format!(
                    "has a newer {what} (version {newer}) than this icosasim reads ({known}); upgrade icosasim"
                ));
            }
        }
        let record: Self = serde_json::from_value(json).map_err(damaged)?;
        if record.checksum != Some(record.checksum()) {
            return Err(damaged("its checksum does not match"));
        }
        if record.is_consistent() { Ok(record) } else { Err(damaged("its figures contradict each other")) }
    }

    /// Of the values and not of the bytes, so that white space and line ends may change.
    fn checksum(&self) -> String {
        let compact = serde_json::to_vec(&Self { checksum: None, ..self.clone() })
            .expect("a record has only text keys");
        format!("crc32:{:08x}", crc32fast::hash(&compact))
    }

    fn is_consistent(&self) -> bool {
        if !(1..=MAX_THROWS).contains(&self.throws) || !(1..=self.version).contains(&self.stream) {
            return false;
        }
        let marks = sums::marks(self.throws).count();
        let largest_payout =
            self.payouts.iter().map(|payout| payout.unsigned_abs()).max().unwrap_or(u64::MAX);
        let most_paid = u128::from(self.throws_done) * u128::from(largest_payout);
        self.finished == (self.throws_done == self.share())
            && (self.finished
                || (self.throws_done < self.share()
                    && self.throws_done.is_multiple_of(stream::block_size(self.stream))))
            && self.paid_by_mark.len() == marks
            && self.paid_by_mark.iter().all(|paid| paid.0.unsigned_abs() <= most_paid)
            && self
                .kept_by_mark
                .as_ref()
                .is_none_or(|kept| kept.len() == marks && kept.iter().all(|&kept| kept <= self.throws_done))
            && self.tallies().is_some_and(|(payouts, lengths)| {
                (payouts.count() == self.throws_done
                    || (self.kept_by_mark.is_some() && payouts.count() < self.throws_done))
                    && lengths.count() == self.round_lengths.as_ref().map_or(0, |_| self.throws_done)
            })
    }

    fn tallies(&self) -> Option<(Tally, Tally)> {
        let payouts = TallyRecord {
            values: self.payouts.clone(),
            counts: self.counts.clone(),
            digest: self.digest.clone(),
        };
        let lengths = self.round_lengths.clone().map_or(Some(Tally::new(1)), |lengths| lengths.into_tally(1));
        payouts.into_tally(self.scale.unwrap_or(1)).zip(lengths)
    }

    fn range(&self) -> std::ops::Range<u64> {
        self.shard.range(self.throws, stream::block_size(self.stream))
    }

    /// The throws of this shard.
    pub(super) fn share(&self) -> u64 {
        self.range().end - self.range().start
    }

    /// Equal for the shards of a run whose commands differed only in the shard and the game's path.
    pub(super) fn run_key(&self) -> impl Ord {
        let GameRecord { set, stake, lines, of, given, .. } = &self.game;
        (self.seed, self.throws, self.shard.count, set, stake, lines, of, given)
    }

    pub(super) fn load_game(&self) -> Result<Model, Diagnostic> {
        let GameRecord { origin, set, stake, lines, is_expression, of, given } = self.game.clone();
        let settings = set.into_iter().map(|(name, value)| (name, value.0)).collect();
        let text = GameFile::from_text(&origin, &lines.join("\n"));
        GameFile { settings, stake: stake.map(|stake| stake.0), is_expression, of, given, ..text }.model()
    }

    /// The progress, if it fits the game of `simulation`.
    pub(super) fn sums(&self, simulation: &Simulation) -> Result<Sums, String> {
        let (plan, model) = (&simulation.plan, simulation.model());
        let is_possible = |payout: &i64| match &plan.table {
            Some(table) => table.payouts.binary_search(payout).is_ok(),
            None => payout.unsigned_abs() <= model.max_payout().unsigned_abs(),
        };
        let fits = self.payouts.iter().all(is_possible)
            && (self.stream, self.scale.unwrap_or(1)) == (plan.stream.version(), model.scale)
            && (self.kept_by_mark.is_some(), self.round_lengths.is_some())
                == (model.given.is_some(), model.has_rounds());
        let (payouts, lengths) = self
            .tallies()
            .filter(|_| fits)
            .ok_or_else(|| damaged("its payouts are not those of its game"))?;
        let by_mark =
            sums::marks(self.throws).zip(&self.paid_by_mark).enumerate().map(|(index, (mark, total))| {
                let thrown = mark.saturating_sub(self.range().start).min(self.throws_done);
                Paid { kept: self.kept_by_mark.as_ref().map_or(thrown, |kept| kept[index]), total: total.0 }
            });
        Ok(Sums { throws: self.throws_done, payouts, lengths, by_mark: by_mark.collect() })
    }

    /// How this run differs from `other`, shards aside. A game's path and comments do not count.
    pub(super) fn difference(&self, other: &Simulation) -> Option<String> {
        if self.seed != other.seed {
            return Some(format!("its seed is {}, not {}", self.seed, other.seed));
        }
        let length = |throws: u64, precision: Option<(u64, Text<Decimal>)>| match precision {
            Some((at_least, half_width)) => {
                format!("at least {at_least} throws and a precision of {}", half_width.0)
            }
            None => format!("{throws} throws"),
        };
        // A lengthened run that has ended is also a plain one of that length.
        let ours = self.precision.filter(|_| !self.finished || other.precision.is_some());
        let (ours, theirs) = (length(self.throws, ours), length(other.throws, precision_of(other)));
        if ours != theirs {
            return Some(format!("it has {ours}, not {}", theirs.trim_end_matches(" throws")));
        }
        if self.game == GameRecord::of(&other.model().file) {
            return None;
        }
        self.load_game()
            .map_or(Some("its game does not load".to_owned()), |ours| game_difference(&ours, other.model()))
    }
}

fn precision_of(simulation: &Simulation) -> Option<(u64, Text<Decimal>)> {
    simulation.precision.map(|precision| (precision.at_least, Text(precision.half_width)))
}

fn game_difference(ours: &Model, theirs: &Model) -> Option<String> {
    let stake = |game: &Model| game.stake().map_or("none".to_owned(), |stake| stake.to_string());
    let params = |game: &Model| {
        game.params
            .iter()
            .map(|param| format!("{}={}", param.name, param.value))
            .collect::<Vec<_>>()
            .join(" ")
    };
    let table = |game: &Model| Some((game.scale, PayTable::of(game, &game.enumerable()?).ok()??));
    if ours.name() != theirs.name() {
        Some(format!("its game is {}, not {}", ours.name(), theirs.name()))
    } else if ours.stake() != theirs.stake() {
        Some(format!("its stake is {}, not {}", stake(ours), stake(theirs)))
    } else if params(ours) != params(theirs) {
        Some(format!("its game has the parameters [{}], not [{}]", params(ours), params(theirs)))
    } else if ours.plays_like(theirs) || table(ours).is_some_and(|ours| Some(ours) == table(theirs)) {
        None
    } else {
        Some("its game has other dice or rules".to_owned())
    }
}

const ADVICE: &str = "restore it from a copy, or name another file to start again";

fn damaged(how: impl std::fmt::Display) -> String {
    format!("is damaged: {how}; {ADVICE}")
}
