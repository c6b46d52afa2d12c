//! The commands, and the fields that each takes.

use crate::message::{Locale, Message};

/// Something that icosasim can be asked to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Command {
    /// Throw a game's dice, and set the results beside the exact values.
    Simulate,
    /// Work out a game's exact odds, or find a parameter that gives the odds wanted.
    Odds,
    /// Follow many players.
    Players,
    /// Test recorded throws against a game.
    Check,
    /// Set games side by side.
    Compare,
    /// Draw many samples.
    Samples,
    /// Join the shards of a run.
    Merge,
    /// Throw a game's dice one throw at a time.
    Play,
    /// Score word lists.
    Score,
    /// Work out the odds of drawing words and racks.
    Racks,
    /// Suggest tiles for word lists.
    Tiles,
    /// Score two words against each other.
    Duel,
    /// Name the built-in games and tile sets.
    List,
    /// Give the file of one of those.
    Show,
}

/// How many values a [`Field`] takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arity {
    /// None: it is on or off.
    Switch,
    /// At most one.
    One,
    /// Any number, in order.
    Many,
}

impl Arity {
    /// `switch`, `one` or `many`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Switch => "switch",
            Self::One => "one",
            Self::Many => "many",
        }
    }
}

/// A setting of a command, for a front end to offer.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Field {
    /// Such as `min_length`.
    pub name: &'static str,
    /// How many values it takes.
    pub arity: Arity,
    /// Whether a value may be the name of a file.
    pub names_files: bool,
    /// Its values, if they are few.
    pub choices: &'static [&'static str],
    /// Whether the command cannot do without it.
    pub is_required: bool,
    /// The fields that must come with it.
    pub(super) needs: &'static [&'static str],
    /// The fields that must not.
    pub(super) excludes: &'static [&'static str],
}

const fn one(name: &'static str) -> Field {
    Field {
        name,
        arity: Arity::One,
        names_files: false,
        choices: &[],
        is_required: false,
        needs: &[],
        excludes: &[],
    }
}

const fn many(name: &'static str) -> Field {
    Field { arity: Arity::Many, ..one(name) }
}

const fn switch(name: &'static str) -> Field {
    Field { arity: Arity::Switch, ..one(name) }
}

impl Field {
    const fn of_files(self) -> Self {
        Self { names_files: true, ..self }
    }

    const fn among(self, choices: &'static [&'static str]) -> Self {
        Self { choices, ..self }
    }

    const fn required(self) -> Self {
        Self { is_required: true, ..self }
    }

    const fn needs(self, needs: &'static [&'static str]) -> Self {
        Self { needs, ..self }
    }

    const fn excludes(self, excludes: &'static [&'static str]) -> Self {
        Self { excludes, ..self }
    }
}

type Fields = &'static [Field];

const GAME: Fields = &[one("game").of_files(), many("set"), one("stake")];
const QUESTION: Fields = &[one("of"), one("given")];
const BY: Fields = &[one("by")];
const STRATEGY: Fields = &[many("strategy")];
const POSITION: Fields = &[
    one("at").excludes(&["solve", "strategy", "of", "given", "no_answers"]),
    one("choice").excludes(&["solve", "strategy", "of", "given", "no_answers"]),
];
const EFFORT: Fields = &[one("effort")];
const SEED: Fields = &[one("seed")];
const FILES: Fields = &[many("files").of_files().required()];
const TILES: Fields = &[one("tiles").of_files(), many("set")];
const TABLE: Fields = &[one("column"), one("delimiter"), one("sheet")];
const WEIGHT: Fields = &[one("weight").excludes(&["text"])];
const LISTS: Fields = &[
    one("min_length"),
    one("max_length"),
    switch("playable"),
    switch("unique"),
    switch("lowercase_only"),
    one("encoding"),
    one("skip_lines"),
    switch("text").excludes(&["column", "delimiter", "no_quotes"]),
    switch("no_quotes"),
];

const SIMULATE: Fields = &[
    one("throws"),
    one("precision").excludes(&["shard"]),
    one("kernel").among(&["auto", "portable", "avx2", "avx512"]),
    switch("log").needs(&["throws"]).excludes(&["checkpoint", "shard"]),
    // The length that a precision chooses would tell the variance.
    switch("no_answers").needs(&["throws"]).excludes(&["precision", "by", "checkpoint"]),
    one("checkpoint").of_files(),
    one("shard").needs(&["seed", "checkpoint"]),
];
const SOLVE: Fields = &[
    one("solve"),
    one("rtp").needs(&["solve"]).excludes(&["mean"]),
    one("mean").needs(&["solve"]),
    switch("at_least").needs(&["solve"]).excludes(&["at_most"]),
    switch("at_most").needs(&["solve"]),
    one("step").needs(&["solve"]),
];
const PLAYERS: Fields = &[
    one("count").required(),
    one("throws").required(),
    one("bankroll"),
    one("of").excludes(&["stake", "bankroll"]),
];
const COMPARE: Fields = &[
    many("game").of_files(),
    many("sweep"),
    one("figure").among(&["mean", "std_dev", "median", "hit_frequency", "rtp", "house_edge"]),
    many("set"),
    one("stake"),
    switch("simulate").excludes(&["effort"]),
    one("throws"),
];
const SAMPLES: Fields = &[
    one("count"),
    one("names").of_files().excludes(&["count"]),
    one("size").required(),
    switch("log"),
    switch("no_answers"),
    one("of"),
    one("column").needs(&["names"]),
    one("delimiter").needs(&["names"]),
    one("sheet").needs(&["names"]),
    one("encoding").needs(&["names"]),
    one("skip_lines").needs(&["names"]),
];
const HANDOUT: Fields = &[switch("no_answers").excludes(&["solve", "by"])];
const PLAY: Fields = &[one("game").of_files(), many("set"), one("throws"), many("answer")];
const TOP: Fields = &[one("top")];
const RACKS: Fields = &[one("keep"), one("unseen"), one("through"), one("draws")];
const BAG: Fields = &[one("tiles").of_files(), one("bag"), one("blanks")];
const DUEL: Fields = &[many("words").required(), switch("explain")];
const SHOW: Fields = &[one("name").required()];

const COMMANDS: [(Command, &str, &[Fields]); 14] = [
    (Command::Simulate, "simulate", &[SIMULATE, SEED, GAME, QUESTION, BY, STRATEGY, EFFORT]),
    (Command::Odds, "odds", &[GAME, QUESTION, BY, STRATEGY, POSITION, EFFORT, SOLVE, HANDOUT]),
    (Command::Players, "players", &[PLAYERS, SEED, GAME, STRATEGY, EFFORT]),
    (Command::Check, "check", &[FILES, GAME, EFFORT, TABLE, BY, &[one("weight"), one("encoding")], HANDOUT]),
    (Command::Compare, "compare", &[COMPARE, SEED, QUESTION, STRATEGY, EFFORT]),
    (Command::Samples, "samples", &[SAMPLES, SEED, GAME, STRATEGY, EFFORT]),
    (Command::Merge, "merge", &[FILES, EFFORT]),
    (Command::Play, "play", &[SEED, PLAY, EFFORT]),
    (Command::Score, "score", &[FILES, TILES, TOP, LISTS, TABLE, WEIGHT]),
    (Command::Racks, "racks", &[FILES, TILES, RACKS, SEED, TOP, LISTS, TABLE]),
    (Command::Tiles, "tiles", &[FILES, BAG, LISTS, TABLE, WEIGHT]),
    (Command::Duel, "duel", &[DUEL, TILES]),
    (Command::List, "list", &[]),
    (Command::Show, "show", &[SHOW]),
];

impl Command {
    /// Every command.
    pub fn all() -> impl Iterator<Item = Self> {
        COMMANDS.into_iter().map(|(command, ..)| command)
    }

    /// The command of this [`name`](Self::name).
    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|command| command.name() == name)
    }

    /// Such as `odds`.
    pub fn name(self) -> &'static str {
        COMMANDS[self as usize].1
    }

    /// The fields that it takes.
    pub fn fields(self) -> impl Iterator<Item = &'static Field> {
        COMMANDS[self as usize].2.iter().copied().flatten()
    }

    /// Its field of this name.
    pub fn field(self, name: &str) -> Option<&'static Field> {
        self.fields().find(|field| field.name == name)
    }

    /// What a field is for. The attribute `value` of the message is what to call its value.
    pub fn help(self, field: &str) -> Message {
        let name = if field == "set" && self.field("tiles").is_some() { "points" } else { field };
        // A command may have its own words for a field.
        let own = Message::new(format!("help-{}-{name}", self.name()));
        if Locale::default().has(&own) { own } else { Message::new(format!("help-{name}")) }
    }

    /// Whether it makes a report of tables, which can go to files.
    pub fn has_output(self) -> bool {
        !matches!(self, Self::Play | Self::Tiles | Self::Duel | Self::List | Self::Show)
    }
}
