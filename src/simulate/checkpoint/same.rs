//! Whether two games are the same one, though they may be written or read differently.

use crate::Progress;
use crate::message::{Argument, Message};
use crate::model::{GameFile, Model, PayTable};
use crate::stream::StreamReader;

pub(super) fn differs<T: Into<Argument>>(key: &str, ours: T, theirs: T) -> Message {
    Message::new(key).with("ours", ours).with("theirs", theirs)
}

/// Whether `today` is a built-in game, and `saved` is what its file was before it was rewritten.
pub(super) fn is_earlier_edition(saved: &GameFile, today: &GameFile) -> bool {
    let bare = |file: &GameFile| {
        GameFile { version: file.version, ..GameFile::from_text(&file.origin, &file.text) }.model().ok()
    };
    (saved.origin == today.origin && saved.text != today.text && today.is_built_in(&today.origin))
        && bare(saved).zip(bare(today)).is_some_and(|(saved, today)| start_alike(&saved, &today))
}

/// Whether the game came from a checkpoint, and its name or its text would give another today, or none.
pub(crate) fn is_outdated(model: &Model) -> bool {
    let saved = &*model.file;
    let differs_with = |text: &str| {
        let today = GameFile { text: text.to_owned(), version: None, ..saved.clone() }.model();
        today.map_or(true, |today| game_difference(model, &today).is_some())
    };
    let is_read_otherwise = || saved.version.is_some() && differs_with(&saved.text);
    match GameFile::find_built_in(&saved.origin) {
        Some(today) => {
            (is_read_otherwise() || is_earlier_edition(saved, &today)) && differs_with(&today.text)
        }
        None => is_read_otherwise(),
    }
}

pub(super) fn game_difference(ours: &Model, theirs: &Model) -> Option<Message> {
    let or_none =
        |text: Option<String>| text.map_or("differs-no-stake".into(), |text| Message::literal(&text));
    let stake = |game: &Model| or_none(game.stake().map(|stake| stake.to_string()));
    let params = |game: &Model| {
        let settings = game.params.iter().map(|param| format!("{}={}", param.name, param.value));
        Vec::from_iter(settings).join(" ")
    };
    let is_one_source = ours.file.text == theirs.file.text
        || (ours.file.origin == theirs.file.origin
            && ours.file.of.iter().chain(&ours.file.given).any(|text| text.contains('/')));
    if ours.name() != theirs.name() {
        Some(differs("differs-game", ours.name(), theirs.name()))
    } else if ours.stake() != theirs.stake() {
        Some(differs("differs-stake", stake(ours), stake(theirs)))
    } else if params(ours) != params(theirs) {
        Some(differs("differs-parameters", params(ours), params(theirs)))
    } else if ours.file.by != theirs.file.by {
        Some(differs("differs-by", or_none(ours.file.by.clone()), or_none(theirs.file.by.clone())))
    } else if !pay_alike(ours, theirs) && ours.file.strategy != theirs.file.strategy {
        Some("differs-strategy".into())
    } else if pay_alike(ours, theirs) || (are_editions(ours, theirs) && start_alike(ours, theirs)) {
        None
    } else if ours.version() != theirs.version() && is_one_source {
        Some(differs("differs-version", ours.version(), theirs.version()))
    } else {
        Some("differs-rules".into())
    }
}

fn pay_alike(ours: &Model, theirs: &Model) -> bool {
    let table = |game: &Model| Some((game.scale, PayTable::of(game, &game.enumerable()?).ok()??));
    let are_split_alike = ours.by.as_ref().zip(theirs.by.as_ref()).is_none_or(|(ours, theirs)| {
        (ours.radix, ours.meaning) == (theirs.radix, theirs.meaning) && pay_alike(&ours.model, &theirs.model)
    });
    ours.results == theirs.results
        && are_split_alike
        && (ours.plays_like(theirs) || table(ours).is_some_and(|ours| Some(ours) == table(theirs)))
}

/// Whether they are promised to be one game: a built-in one before and after it was rewritten, or one text
/// in two versions of the language, which differ only in `/`.
fn are_editions(ours: &Model, theirs: &Model) -> bool {
    let (ours, theirs) = (&*ours.file, &*theirs.file);
    let is_rewritten =
        ours.origin == theirs.origin && ours.is_built_in(&ours.origin) != theirs.is_built_in(&theirs.origin);
    (is_rewritten || (ours.text == theirs.text && !ours.text.contains('/')))
        && (&ours.of, &ours.given) == (&theirs.of, &theirs.given)
        && ours.of.iter().chain(&ours.given).all(|text| !text.contains('/'))
}

/// Guards against a file of the user's that had the name of a built-in game.
fn start_alike(ours: &Model, theirs: &Model) -> bool {
    const ROUNDS: usize = 4096;
    let (mut readers, progress) =
        ([ours, theirs].map(|model| StreamReader::new(model, 0, 0)), Progress::new());
    (ours.scale, &ours.results) == (theirs.scale, &theirs.results)
        && (0..ROUNDS).all(|_| {
            let [ours, theirs] = readers.each_mut().map(|reader| reader.finish_round(&progress).ok());
            ours.is_some() && ours == theirs
        })
}
