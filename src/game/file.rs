//! A game's text, with the settings that override it.

use std::collections::BTreeMap;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};
use unicode_normalization::UnicodeNormalization;

use super::built_in::GAMES;
use super::compile::compile;
use super::mistake::{brief, did_you_mean, nearest, suggest};
use super::parse::mentions_dice;
use crate::model::{GameFile, Model};
use crate::number::{Amount, Decimal};
use crate::{Diagnostic, Offer, Span};

const MAX_BYTES: usize = 1 << 20;

impl GameFile {
    /// The names of all the built-in games.
    pub fn all_built_in_names() -> impl Iterator<Item = &'static str> {
        GAMES.iter().map(|&(name, _)| name)
    }

    /// The file of a built-in game. Case does not matter, and `_` may stand for `-`.
    pub fn built_in(name: &str) -> Result<Self, Diagnostic> {
        let unknown =
            || with_built_in_names(Diagnostic::new("error-no-built-in-game").with("name", name), name);
        Self::find_built_in(name).ok_or_else(unknown)
    }

    /// The same, without the search for a like name that an error takes.
    pub(crate) fn find_built_in(name: &str) -> Option<Self> {
        let wanted = name.to_lowercase().replace('_', "-");
        GAMES.iter().find(|&&(known, _)| known == wanted).map(|&(name, text)| Self::from_text(name, text))
    }

    /// Whether the text is that of the built-in game called `name`.
    pub(crate) fn is_built_in(&self, name: &str) -> bool {
        Self::find_built_in(name).is_some_and(|built_in| built_in.text == self.text)
    }

    /// The game that `name` names. It is tried as the path of a file, as a built-in game, and last as
    /// an expression with dice in it.
    #[cfg(feature = "files")]
    pub fn open(name: impl AsRef<Path>) -> Result<Self, Diagnostic> {
        let is_file = |path: &Path| path.metadata().is_ok_and(|found| !found.is_dir());
        Self::find(name.as_ref(), &is_file, &|path| Ok(Box::new(std::fs::File::open(path)?)))
    }

    /// As `open`, among any files. `is_file` is true of whatever can be opened and is no folder.
    #[allow(clippy::type_complexity, reason = "an alias would hide what the caller must give")]
    pub(crate) fn find(
        path: &Path,
        is_file: &dyn Fn(&Path) -> bool,
        open: &dyn Fn(&Path) -> io::Result<Box<dyn Read + Send>>,
    ) -> Result<Self, Diagnostic> {
        let (origin, exists) = (path.to_string_lossy(), is_file(path));
        if !exists && let Some(game) = Self::find_built_in(&origin) {
            return Ok(game);
        }
        // In `r = d6 * 1.5; r`, and on several lines, there is no file name.
        let is_spoken = origin.contains('=') && origin.contains([';', '\n']);
        let has_extension = !is_spoken
            && path.extension().is_some_and(|end| end.to_string_lossy().chars().all(char::is_alphabetic));
        // `4d6-drop-lowes` has dice in it too. A short name such as `risk` is as near to `d6-k`.
        let is_near = |name: &str| name.contains('-') && strsim::osa_distance(name, &brief(&origin)) <= 3;
        let is_misspelt_name = origin.contains('-') && Self::all_built_in_names().any(is_near);
        if !exists && !has_extension && !is_misspelt_name && (is_spoken || mentions_dice(&origin)) {
            return Ok(Self::expression(&origin));
        }
        match open(path) {
            Ok(file) => Self::read(&origin, file),
            Err(source) if source.kind() == io::ErrorKind::NotFound && !has_extension => {
                let error = Diagnostic::new("error-no-game").with("name", &*origin);
                Err(if is_file(&path.with_extension("toml")) {
                    let file = path.with_extension("toml").to_string_lossy().into_owned();
                    error.advise(did_you_mean(&file)).offering([Offer::set("game", file)])
                } else {
                    with_built_in_names(error, &origin)
                })
            }
            Err(source) => {
                Err(Diagnostic::new("error-unreadable-game").with("file", &*origin).because(source))
            }
        }
    }

    /// The game file that `reader` gives: UTF-8, or UTF-16 with a BOM. `origin` names it.
    pub fn read(origin: &str, reader: impl Read) -> Result<Self, Diagnostic> {
        let mut bytes = Vec::new();
        match reader.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes) {
            Ok(length) if length > MAX_BYTES => Err(too_large(origin)),
            Ok(_) => Ok(Self::from_text(origin, &decode(origin, &bytes)?)),
            Err(source) => Err(Diagnostic::new("error-unreadable-game").with("file", origin).because(source)),
        }
    }

    /// A game with one rule, which pays an expression such as `4d6kh3`. Values and functions may be
    /// named before it, as in `r = 2d6; r == 7 or r == 11`.
    pub fn expression(text: &str) -> Self {
        Self { is_expression: true, ..Self::from_text(text, text) }
    }

    /// A game file held in memory. `origin` names it in errors and reports.
    pub fn from_text(origin: &str, text: &str) -> Self {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        // An accent can be typed in two ways that look alike, and must not make two names.
        let text = if text.is_ascii() { text.to_owned() } else { text.nfc().collect() };
        let (origin, settings) = (origin.to_owned(), BTreeMap::new());
        Self {
            origin,
            text,
            is_expression: false,
            settings,
            stake: None,
            of: None,
            given: None,
            by: None,
            strategy: Vec::new(),
            version: None,
            loops_by_faces: false,
        }
    }

    /// The text of the file.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Overrides one of the file's `[params]`, or gives a value to a free name of an expression.
    pub fn set(self, param: &str, value: i64) -> Self {
        self.set_decimal(param, value.into())
    }

    /// As [`set`](Self::set), for a value that need not be whole.
    pub fn set_decimal(mut self, param: &str, value: Decimal) -> Self {
        self.settings.insert(param.nfc().collect(), value);
        self
    }

    /// Overrides the price of a throw.
    pub fn stake(self, stake: Amount) -> Self {
        Self { stake: Some(stake), ..self }
    }

    /// Reports `expression` in place of the payout. It may name the game's dice, its `[let]` values
    /// and `payout`. Of rounds it is asked at the end, and may also name the states and `throws`.
    pub fn of(self, expression: &str) -> Self {
        Self { of: Some(expression.nfc().collect()), ..self }
    }

    /// Keeps only the throws, or the rounds, on which `condition` holds.
    pub fn given(self, condition: &str) -> Self {
        Self { given: Some(condition.nfc().collect()), ..self }
    }

    /// Splits reports by a second figure, which may read what [`of`](Self::of) can.
    pub fn by(self, expression: &str) -> Self {
        Self { by: Some(expression.nfc().collect()), ..self }
    }

    /// Makes a choice by a rule such as `move=if(total < 20, 'roll', 'hold')`, and not by best play. The rule
    /// may read only what the player knows.
    pub fn strategy(mut self, rule: &str) -> Self {
        self.strategy.push(rule.nfc().collect());
        self
    }

    /// As a checkpoint would hold it, which no lint refuses. Tests of the engines repeat dice on purpose.
    #[cfg(test)]
    pub(crate) fn unlinted(self) -> Self {
        Self { version: self.version.or(Some(if self.text.contains("version = 1") { 1 } else { 2 })), ..self }
    }

    /// Checks the game. That is quick, since no outcome is worked out yet.
    pub fn model(self) -> Result<Model, Diagnostic> {
        let texts = [Some(&self.text), self.of.as_ref(), self.given.as_ref(), self.by.as_ref()];
        if texts.into_iter().flatten().chain(&self.strategy).any(|text| text.len() > MAX_BYTES) {
            return Err(if self.is_expression || self.text.len() <= MAX_BYTES {
                Diagnostic::new("error-expression-too-long")
            } else {
                too_large(&self.origin)
            });
        }
        compile(self)
    }
}

fn with_built_in_names(error: Diagnostic, name: &str) -> Diagnostic {
    let known: Vec<_> = GameFile::all_built_in_names().collect();
    error.advise(suggest(name, &known)).offering(nearest(name, &known).map(|near| Offer::set("game", near)))
}

fn too_large(origin: &str) -> Diagnostic {
    Diagnostic::new("error-game-too-large").with("file", origin)
}

fn decode(origin: &str, bytes: &[u8]) -> Result<String, Diagnostic> {
    let (encoding, bom_length) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
    let (text, malformed) = encoding.decode_without_bom_handling(&bytes[bom_length..]);
    match text.find(|c| c == '\0' || (malformed && c == char::REPLACEMENT_CHARACTER)) {
        None => Ok(text.into_owned()),
        Some(at) => {
            let span = Span::in_text(origin, &text.into(), at..at);
            Err(Diagnostic::new("error-game-not-text").with("encoding", encoding.name()).at(span))
        }
    }
}
