//! The commands on word lists: `score`, `racks` and `tiles`.

use std::path::Path;

use super::host::{Phase, Remark, Unit};
use super::job::Job;
use crate::message::Message;
use crate::report::tables::{ORDER, TILES, WORDS};
use crate::report::{Finding, Kind, Line, Report, Table};
use crate::words::{
    self, Filter, RackOdds, RackOptions, Reading, ScoreOptions, SuggestOptions, TileSet, WordList,
};
use crate::{Diagnostic, Offer, Progress, analysis, number};

const DEFAULT_DRAWS: u64 = 10_000_000;
/// Above this share of words with a letter that has no tile, the tile set is in doubt.
const SUSPECT_SHARE: f64 = 0.05;

pub(super) fn score(job: &Job) -> Result<Report, Diagnostic> {
    let mut options = ScoreOptions { filter: job.filter()?, ..ScoreOptions::default() };
    options.top = job.top()?.unwrap_or(options.top);
    let (tiles, (lists, phase), mut rows) = (job.tiles()?, job.lists()?, job.rows(WORDS.name, WORDS.keys)?);
    let scores =
        job.watch(&phase, |progress| words::score(lists, &tiles, &options, rows.as_deref_mut(), progress))?;
    let mut notes = job.tell_readings(scores.readings());
    notes.extend(job.doubt_tiles(&tiles, scores.words_with_missing_letters(), scores.words()));
    Ok(analysis::score(&scores).concluded(notes))
}

pub(super) fn racks(job: &Job) -> Result<Report, Diagnostic> {
    let (keep, unseen) = (job.request.text("keep")?, job.request.text("unseen")?);
    let through = job.request.text("through")?;
    let options = RackOptions { filter: job.filter()?, top: job.top()?, keep, unseen, through };
    let (draws, seed) = (job.count("draws")?.unwrap_or(DEFAULT_DRAWS), job.seed(None)?);
    let (tiles, (lists, phase), mut rows) = (job.tiles()?, job.lists()?, job.rows(ORDER.name, ORDER.keys)?);
    let odds = job.watch(&phase, |progress| {
        RackOdds::with_options(lists, &tiles, &options, rows.as_deref_mut(), progress)
    })?;
    let (mut notes, with_missing) = (job.tell_readings(odds.readings()), odds.words_with_missing_letters());
    let words = with_missing + odds.readings().iter().map(Reading::words).sum::<u64>();
    notes.extend(job.doubt_tiles(&tiles, with_missing, words));

    // Only the rows are wanted, or the leave can be filled up in one way alone.
    let drawn = if !job.host.wants_report() || (options.keep.is_some() && odds.possible_draws() == 1) {
        odds.simulate(1, seed, &Progress::new())?
    } else {
        let speed = Some(Message::new("speed-racks").with("seed", seed.to_string()));
        let phase = Phase { unit: Unit::Racks, total: Some(draws), speed };
        job.watch(&phase, |progress| odds.simulate(draws, seed, progress))?
    };
    Ok(analysis::racks(&odds, &drawn).concluded(notes))
}

pub(super) fn tiles(job: &Job) -> Result<Report, Diagnostic> {
    let (request, default) = (job.request, SuggestOptions::default());
    let bag =
        request.parse("bag", |text| number::within(text, 1..=250))?.map_or(default.bag, |bag| bag as u8);
    let blanks =
        request.parse("blanks", |text| number::within(text, 0..=249))?.map_or(default.blanks, |n| n as u8);
    if blanks >= bag {
        let error = Diagnostic::new("error-only-blanks").with("blanks", blanks.to_string());
        return Err(error.with("bag", bag.to_string()).usage());
    }
    if request.has("playable") && !request.has("tiles") {
        let error = Diagnostic::new("error-needed-field").with("field", "playable").with("other", "tiles");
        return Err(error.usage().offering([Offer::Field("tiles")]));
    }
    let tiles = request.has("tiles").then(|| job.tiles()).transpose()?;
    let (options, (lists, phase)) =
        (SuggestOptions { filter: job.filter()?, bag, blanks, tiles }, job.lists()?);
    let suggestion = job.watch(&phase, |progress| words::suggest_tiles(lists, &options, progress))?;

    let mut notes = job.tell_readings(&suggestion.readings);
    if !suggestion.rare.is_empty() {
        let key = if options.tiles.is_some() { "tiles-rare" } else { "tiles-left-out" };
        let rare =
            Message::new(key).with("letters", suggestion.rare[..suggestion.rare.len().min(64)].join(" "));
        job.host.tell(&Remark::Notice(rare.clone()));
        notes.push(Finding::note(rare));
    }
    let mut table = Table::new(&TILES);
    for (tile, points, count) in suggestion.tiles {
        table.push([tile.into(), points.into(), count.into()]);
    }
    Ok(Report::of_lines(Kind::Tiles, request, Line::verbatim(&suggestion.csv), vec![table]).concluded(notes))
}

impl Job<'_> {
    /// The code of a built-in set wins over a file of the same name.
    pub(super) fn tiles(&self) -> Result<TileSet, Diagnostic> {
        let changes = self.request.parse_all("set", |text| {
            let change = |(tile, points): (&str, &str)| {
                Some((tile.trim().to_owned(), points.trim().parse::<u16>().ok()?))
            };
            text.split_once('=').and_then(change).ok_or_else(|| Diagnostic::new("error-bad-points"))
        })?;
        let name = self.request.values("tiles").next().map_or("en".as_ref(), Path::new);
        let is_named = |set: &(&str, &str)| {
            [set.0, set.1].iter().any(|known| name.as_os_str().eq_ignore_ascii_case(known))
        };
        let mut tiles =
            match TileSet::built_in().find(is_named).and_then(|(code, _)| TileSet::from_code(code)) {
                Some(tiles) => tiles,
                None => self.tile_file(name)?,
            };
        for (tile, points) in changes {
            tiles.set_points(&tile, points)?;
        }
        Ok(tiles)
    }

    fn tile_file(&self, name: &Path) -> Result<TileSet, Diagnostic> {
        let is_bare_name = name.extension().is_none() && name.components().count() <= 1;
        if is_bare_name && self.host.find(name).is_err() {
            let codes: Vec<&str> = TileSet::built_in().map(|(code, _)| code).collect();
            let error = Diagnostic::new("error-no-tile-set").with("name", &*name.to_string_lossy());
            return Err(error.with("codes", codes.join(", ")).usage());
        }
        TileSet::read(&name.to_string_lossy(), self.open(name))
    }

    fn filter(&self) -> Result<Filter, Diagnostic> {
        let request = self.request;
        let min_length =
            request.parse("min_length", |text| Ok(number::within(text, 0..=u32::MAX.into())? as u32))?;
        let max_length =
            request.parse("max_length", |text| Ok(number::within(text, 1..=u32::MAX.into())? as u32))?;
        if let Some((least, most)) = min_length.zip(max_length).filter(|(least, most)| least > most) {
            let error = Diagnostic::new("error-crossed-lengths").with("least", least.to_string());
            return Err(error.with("most", most.to_string()).usage());
        }
        let [playable, unique, lowercase_only] =
            ["playable", "unique", "lowercase_only"].map(|name| request.has(name));
        Ok(Filter { min_length, max_length, playable, unique, lowercase_only })
    }

    fn top(&self) -> Result<Option<usize>, Diagnostic> {
        self.request.parse("top", |text| Ok(number::within(text, 0..=1_000_000)? as usize))
    }

    /// The lists, and the phase of reading them. One that is missing is an error before any is read.
    fn lists(&self) -> Result<(impl Iterator<Item = WordList>, Phase), Diagnostic> {
        let (lists, mut total) = (self.inputs()?.map(WordList::from), Some(0));
        for name in self.files() {
            let (size, name) = (self.host.find(name), name.to_string_lossy());
            let size = size.map_err(|cause| {
                let error = Diagnostic::new("error-no-list").with("file", &*name).because(cause);
                if name.chars().all(char::is_alphabetic) { error.advise("advice-duel") } else { error }
            })?;
            total = total.zip(size).map(|(total, size)| total + size);
        }
        Ok((lists, Phase::of(Unit::Bytes, total)))
    }

    /// Says how each list was read, since a wrong guess must not pass in silence. Returns what bears on the figures.
    fn tell_readings(&self, readings: &[Reading]) -> Vec<Finding> {
        let (mut notes, takes_weights) = (Vec::new(), self.request.command().field("weight").is_some());
        for reading in readings {
            let message = reading.message(takes_weights);
            let note = reading.is_doubtful().then(|| Finding::note(message.clone()));
            self.host.tell(&note.clone().map_or(Remark::Notice(message), Remark::Noted));
            notes.extend(note);
        }
        notes
    }

    fn doubt_tiles(&self, tiles: &TileSet, with_missing: u64, words: u64) -> Option<Finding> {
        let share = Some(with_missing as f64 / words.max(1) as f64).filter(|&share| share > SUSPECT_SHARE)?;
        let warning = Diagnostic::new("warning-wrong-tiles").with("percent", (100.0 * share).round() as u64);
        let warning = Finding::from(&warning.with("tiles", tiles.name()));
        self.host.tell(&Remark::Noted(warning.clone()));
        Some(warning)
    }
}
