//! Throws one at a time, with what the dice show.

use crate::Diagnostic;
use crate::game::Game;
use crate::model::{FaceValue, Model};
use crate::number::Decimal;
use crate::stream::{self, Reader};

/// One throw of a game's dice.
#[derive(Clone, Copy, Debug)]
pub struct Throw<'a> {
    game: &'a Game,
    outcome: u32,
}

impl<'a> Throw<'a> {
    /// What the dice show, in the order of [`Game::face_labels`].
    pub fn faces(&self) -> impl Iterator<Item = FaceValue<'a>> + use<'a> {
        self.game.face_values(self.outcome)
    }

    /// What the throw pays.
    pub fn payout(&self) -> i64 {
        self.game.table.payout(self.outcome)
    }
}

/// The throws that a [`Simulation`](super::Simulation) with this seed counts, without end.
///
/// ```
/// let game = icosasim::game::Game::built_in("icosahedra")?;
/// let first = icosasim::simulate::throws(&game, 42).next().unwrap();
/// let faces: Vec<String> = first.faces().map(|value| value.to_string()).collect();
/// assert_eq!(faces, ["white", "2", "black", "5"]);
/// assert_eq!(first.payout(), 5);
/// # Ok::<(), icosasim::game::GameError>(())
/// ```
pub fn throws(game: &Game, seed: u64) -> impl Iterator<Item = Throw<'_>> {
    stream::outcomes(seed, game.table.outcomes(), 0).map(move |outcome| Throw { game, outcome })
}

/// One throw of any game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn {
    /// A label for each die or piece of notation, and what it shows.
    pub dice: Vec<(String, String)>,
    /// What the throw pays, with the round's final payment. `None` if it is left out.
    pub payout: Option<Decimal>,
    /// Each state variable, with its value after the throw.
    pub state: Vec<(String, i64)>,
    /// What the whole round paid, if this throw ends it. In a game of one throw, every throw does.
    pub round_payout: Option<Decimal>,
}

/// As [`throws`], for any game. They end with the first fault, if there is one.
///
/// ```
/// let model = icosasim::game::GameFile::built_in("pig")?.model()?;
/// let mut turns = icosasim::simulate::turns(&model, 42);
/// let first = turns.next().unwrap()?;
/// assert_eq!((first.dice[0].0.as_str(), first.state[0].0.as_str()), ("d", "total"));
/// # Ok::<(), icosasim::game::GameError>(())
/// ```
pub fn turns(model: &Model, seed: u64) -> impl Iterator<Item = Result<Turn, Diagnostic>> {
    let (mut reader, columns) = (Some(Reader::new(model, seed, 0)), model.columns());
    std::iter::from_fn(move || {
        let mut playing = reader.take()?;
        Some(playing.throw().map(|thrown| {
            let values = &reader.insert(playing).evaluator.values;
            let shown = columns
                .iter()
                .map(|column| (column.name.clone(), model.cell(column, &values.faces).to_string()));
            let names = model.rounds.iter().flat_map(|rounds| rounds.names.iter().cloned());
            let amount = |units| Decimal::scaled(units, model.scale);
            Turn {
                dice: shown.collect(),
                payout: thrown.paid.map(amount),
                state: names.zip(values.state.iter().copied()).collect(),
                round_payout: thrown.round.map(|(payout, _)| amount(payout)),
            }
        }))
    })
}
