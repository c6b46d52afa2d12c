//! A game file's text, with the settings that override it.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};
use unicode_normalization::UnicodeNormalization;

use super::built_in::GAMES;
use super::definition::Definition;
use super::error::{Mistake, brief, suggest};
use super::rule::Rules;
use super::{Amount, Game, GameError, pay_table};

const MAX_BYTES: usize = 1 << 20;

/// The text of a game file, ready to be adjusted and then [loaded](Self::load).
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct GameFile {
    /// The built-in name or the path, as the user gave it.
    pub(crate) origin: String,
    pub(crate) text: String,
    pub(crate) settings: BTreeMap<String, i64>,
    pub(crate) stake: Option<Amount>,
}

impl GameFile {
    /// The names of the built-in games.
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        GAMES.iter().map(|&(name, _)| name)
    }

    /// The file of a built-in game. Case does not matter, and `_` may stand for `-`.
    pub fn built_in(name: &str) -> Result<Self, GameError> {
        let wanted = name.to_lowercase().replace('_', "-");
        let found = GAMES.iter().find(|&&(known, _)| known == wanted);
        found.map(|&(name, text)| Self::from_text(name, text)).ok_or_else(|| {
            let advice = suggest(name, Self::built_in_names());
            GameError::NotFound(format!("there is no built-in game `{name}`; {advice}"))
        })
    }

    /// The built-in game of this name, or else the file at this path: UTF-8, or UTF-16 with a BOM.
    pub fn open(name_or_path: impl AsRef<Path>) -> Result<Self, GameError> {
        let path = name_or_path.as_ref();
        let origin = path.to_string_lossy();
        if let Ok(file) = Self::built_in(&origin) {
            return Ok(file);
        }
        let mut bytes = Vec::new();
        match File::open(path).and_then(|file| file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)) {
            Ok(length) if length > MAX_BYTES => Err(too_large(&origin)),
            Ok(_) => Ok(Self::from_text(&origin, &decode(&origin, &bytes)?)),
            Err(source) if source.kind() == io::ErrorKind::NotFound && path.extension().is_none() => {
                let has_toml = path.with_extension("toml").is_file();
                let advice = if has_toml {
                    format!("did you mean `{origin}.toml`?")
                } else {
                    suggest(&origin, Self::built_in_names())
                };
                Err(GameError::NotFound(format!(
                    "`{origin}` is neither a built-in game nor a file; {advice}"
                )))
            }
            Err(source) => Err(GameError::Read { path: path.to_owned(), source }),
        }
    }

    /// A game file held in memory. `origin` names it in errors and reports.
    pub fn from_text(origin: &str, text: &str) -> Self {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        // An accent can be typed in two ways that look alike, and must not make two names.
        Self { origin: origin.to_owned(), text: text.nfc().collect(), settings: BTreeMap::new(), stake: None }
    }

    /// The text of the file.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Overrides one of the file's `[params]`.
    pub fn set(mut self, param: &str, value: i64) -> Self {
        self.settings.insert(param.nfc().collect(), value);
        self
    }

    /// Overrides the price of a throw.
    pub fn stake(self, stake: Amount) -> Self {
        Self { stake: Some(stake), ..self }
    }

    /// Checks the file and works out what every outcome pays.
    pub fn load(self) -> Result<Game, GameError> {
        if self.text.len() > MAX_BYTES {
            return Err(too_large(&self.origin));
        }
        let shown = |mistake: Mistake| mistake.in_file(&self.origin, &self.text);
        let mut definition = Definition::parse(&self.text).map_err(shown)?;
        for (param, &value) in &self.settings {
            let Some(slot) = definition.params.get_mut(param) else {
                let advice = suggest(param, definition.params.keys().map(String::as_str));
                let message = format!("{} has no parameter `{}`; {advice}", self.origin, brief(param));
                return Err(GameError::UnknownParam(message));
            };
            *slot = value;
        }
        let rules = Rules::compile(&definition).map_err(shown)?;
        let (table, totals) = pay_table::enumerate(&rules, &definition.dice).map_err(shown)?;
        let stem = || Path::new(&self.origin).file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Game {
            name: definition.name.unwrap_or_else(stem),
            about: definition.about,
            unit: definition.unit,
            stake: self.stake.or(definition.stake),
            params: definition.params.into_iter().collect(),
            dice: definition.dice,
            table: table.into(),
            rules: totals,
            file: self,
        })
    }
}

fn too_large(origin: &str) -> GameError {
    GameError::Invalid(format!("{origin} is larger than 1 MiB, the limit for a game file"))
}

fn decode(origin: &str, bytes: &[u8]) -> Result<String, GameError> {
    let (encoding, bom_length) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
    let (text, malformed) = encoding.decode_without_bom_handling(&bytes[bom_length..]);
    match text.find(|c| c == '\0' || (malformed && c == char::REPLACEMENT_CHARACTER)) {
        None => Ok(text.into_owned()),
        Some(at) => Err(Mistake::new(&(at..at), format!("this is not {} text", encoding.name()))
            .help("save the game file as plain text, with the encoding UTF-8")
            .in_file(origin, &text)),
    }
}
