//! Throws one at a time, with what the dice show.

use crate::Diagnostic;
use crate::model::Model;
use crate::number::Decimal;
use crate::stream::StreamReader;

/// One throw of a game.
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

/// The throws that a [`Simulation`](super::Simulation) with this seed counts. They end only with a fault.
///
/// ```
/// let model = icosasim::game::GameFile::built_in("pig")?.model()?;
/// let mut turns = icosasim::simulate::turns(&model, 42);
/// let first = turns.next().unwrap()?;
/// assert_eq!((first.dice[0].0.as_str(), first.state[0].0.as_str()), ("d", "total"));
/// # Ok::<(), icosasim::Diagnostic>(())
/// ```
pub fn turns(model: &Model, seed: u64) -> impl Iterator<Item = Result<Turn, Diagnostic>> {
    let (mut reader, columns) = (Some(StreamReader::new(model, seed, 0)), model.columns());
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
