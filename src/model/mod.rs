//! A checked game, which keeps its rules.

mod bounds;
mod choice;
mod evaluator;
pub(crate) mod faces;
mod fault;
mod file;
mod graph;
mod holding;
mod label;
mod node;
mod options;
mod order;
mod outcomes;
mod pay_table;
mod pool;
mod problem;
mod reach;
mod results;
mod shown;
mod spelling;
mod typed;
mod wording;

use std::sync::Arc;

pub(crate) use choice::{Choice, ChoicePlaces, Choices, Goal, Look, Pick, Sight};
pub(crate) use evaluator::Evaluator;
pub(crate) use faces::FaceValue;
pub(crate) use fault::Fault;
pub(crate) use graph::{Graph, Reads, Values};
pub(crate) use holding::Holding;
pub(crate) use label::{Label, Meaning, Shape, Spelt};
pub(crate) use node::{
    Aggregate, Aspect, Binary, Id, MAX_MEMBERS, Modifier, Node, Relation, Rethrow, Step, Unary,
};
pub(crate) use outcomes::Outcomes;
pub(crate) use pay_table::{LEFT_OUT, PayTable};
pub(crate) use pool::{Dice, MAX_DICE, Pool, Used};
pub(crate) use problem::Problem;
pub(crate) use reach::{Reach, Surveyor};
pub(crate) use shown::{ThrowCell, ThrowColumn};
pub(crate) use spelling::LetReader;
pub(crate) use typed::pieces;
pub(crate) use wording::{Entry, Extent, Sources, Wording};

pub use file::GameFile;

use crate::message::Message;
use crate::number::{Amount, Decimal, MAX_AMOUNT};

/// The most throws in one round.
pub(crate) const MAX_ROUND: u64 = 10u64.pow(7);

/// Any game that loads: a file, a built-in game or a dice expression. It can always be simulated,
/// and is solved exactly where mathematics allows.
///
/// ```
/// use icosasim::game::GameFile;
///
/// let model = GameFile::expression("(n)d10cs>=8").set("n", 30).model()?;
/// assert_eq!(model.name(), "(n)d10cs>=8");
/// assert!(!model.has_rounds());
/// # Ok::<(), icosasim::Diagnostic>(())
/// ```
#[derive(Clone, Debug)]
pub struct Model {
    pub(crate) file: Arc<GameFile>,
    pub(crate) stake: Option<Amount>,
    /// By name.
    pub(crate) params: Vec<Param>,
    pub(crate) graph: Arc<Graph>,
    /// In file order, then the default.
    pub(crate) rules: Arc<[Rule]>,
    /// Whether every rule that matches pays, and not only the first.
    pub(crate) rules_add_up: bool,
    /// Whether what is paid depends on the stake.
    pub(crate) reads_stake: bool,
    /// What the rules pay for one throw.
    pub(crate) payout: Id,
    /// Payouts are whole numbers of 1 / `scale`, which is at most 10^6.
    pub(crate) scale: i64,
    /// Whether the payout is a condition, so that its mean is a probability.
    pub(crate) is_condition: bool,
    /// If the result is a name, the names in the order written. A payout is a place in this list,
    /// counted from 0, and `scale` is 1.
    pub(crate) results: Option<Vec<String>>,
    pub(crate) by: Option<By>,
    /// The version of the language that the text was read as.
    pub(crate) version: u32,
    /// In a game of one throw, throws on which this is 0 are left out, and nothing else of them is worked out.
    pub(crate) given: Option<Id>,
    /// `None` for a game of one throw.
    pub(crate) rounds: Option<Rounds>,
    /// `None` for a game of chance alone.
    pub(crate) choices: Option<Arc<Choices>>,
    pub(crate) wording: Arc<Wording>,
    /// The nodes of the expressions as they are written.
    pub(crate) size: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Param {
    pub(crate) name: String,
    pub(crate) value: Decimal,
    /// The value in the file. A free name of an expression has none.
    pub(crate) written: Option<Decimal>,
}

#[derive(Clone, Debug)]
pub(crate) struct Rule {
    pub(crate) name: String,
    /// Whether the rule pays: it matches, and no earlier rule shuts it out.
    pub(crate) pays: Id,
    /// What it adds to the payout, which is 0 unless it pays.
    pub(crate) paid: Id,
    /// Its `when` and `pay` as they are written.
    pub(crate) when: Option<String>,
    pub(crate) pay: String,
}

/// The state that lasts from throw to throw. A round's payout, too, is limited to 10^12.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Rounds {
    /// Of every variable, hidden ones too. People are shown `Wording::states`.
    pub(crate) names: Vec<String>,
    pub(crate) start: Vec<i64>,
    /// These read the old state and the dice.
    pub(crate) next: Vec<Id>,
    /// This and `final_payout` read the state alone, and are worked out on the new one.
    pub(crate) until: Id,
    pub(crate) final_payout: Id,
    /// Reads the last state alone. A round in which it is 0 is left out: neither its payout nor its
    /// length is counted, and its `final_payout` is not worked out.
    pub(crate) given: Option<Id>,
}

impl Rounds {
    /// Every node that it names.
    pub(crate) fn roots(&self) -> impl Iterator<Item = Id> {
        [&self.next, &[self.until, self.final_payout][..], self.given.as_slice()].concat().into_iter()
    }
}

/// A second figure, by which a report is split.
#[derive(Clone, Debug)]
pub(crate) struct By {
    /// It has the same pools, throws and condition. It pays `payout * radix + figure`, where the
    /// payout is in the first model's scale and the figure's magnitude is less than half the radix.
    pub(crate) model: Box<Model>,
    pub(crate) radix: i64,
    /// Of the figure, which `self.model.spell` spells.
    pub(crate) meaning: Meaning,
}

impl By {
    /// The payout and the figure.
    pub(crate) fn unpack(&self, packed: i128) -> (i128, i64) {
        let radix = i128::from(self.radix);
        let payout = (packed + radix / 2).div_euclid(radix);
        (payout, (packed - payout * radix) as i64)
    }
}

impl Model {
    /// The name given in the game file, or the text of an expression.
    pub fn name(&self) -> &str {
        &self.wording.name
    }

    /// The file's one-line description.
    pub fn about(&self) -> Option<&str> {
        self.wording.about.as_deref()
    }

    /// What payouts are counted in, such as cents.
    pub fn unit(&self) -> Option<&str> {
        self.wording.unit.as_deref()
    }

    /// The price of a throw, or of a round.
    pub fn stake(&self) -> Option<Amount> {
        self.stake
    }

    /// Whether the game has state, so that it is played in rounds of one or more throws.
    pub fn has_rounds(&self) -> bool {
        self.rounds.is_some()
    }

    /// Whether the player has choices to make.
    pub fn has_choices(&self) -> bool {
        self.choices.is_some()
    }

    /// The version of the language that the game was read as.
    pub fn version(&self) -> u32 {
        self.version
    }

    /// What every report says of the game.
    pub(crate) fn notes(&self) -> &[Message] {
        &self.wording.notes
    }

    /// What the file says besides its rules and parameters: the kind, the name and the text.
    pub(crate) fn outline(&self) -> &[(Entry, String, String)] {
        &self.wording.outline
    }

    /// The largest magnitude of a payout, in the model's scale.
    pub(crate) fn max_payout(&self) -> i64 {
        MAX_AMOUNT * self.scale
    }

    /// Every node that playing or solving the game asks for.
    pub(crate) fn roots(&self) -> impl Iterator<Item = Id> {
        let mut roots = Vec::new();
        self.rules.iter().for_each(|rule| roots.extend([rule.pays, rule.paid]));
        self.rounds.iter().for_each(|rounds| roots.extend(rounds.roots()));
        self.graph.pools.iter().for_each(|pool| roots.extend(pool.operands()));
        roots.extend(self.given);
        roots.push(self.payout);
        roots.into_iter()
    }

    /// Whether the two throw the same dice and work out the same things, however they are laid out.
    pub(crate) fn plays_like(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other].map(|model| model.choices.as_ref().map(|it| (&it.list, it.goal)));
        (&self.graph, self.payout, self.scale, self.given, &self.rounds, ours)
            == (&other.graph, other.payout, other.scale, other.given, &other.rounds, theirs)
    }
}
