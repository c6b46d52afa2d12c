//! Recognises the habits of other dice rollers in an expression that does not parse.

use super::notation::mentions_dice;
use crate::game::code::{Code, first_word};
use crate::model::mistake::Mistake;

const MARKS: [&str; 10] =
    ["output ", "loop ", "[highest ", "[lowest ", "[middle ", "[explode ", "[count ", "@", "?", ":"];

const EQUIVALENTS: &str = "\
these are the equivalents, and docs/notation.md has more:
output 3d6             3d6
[highest 3 of 4d6]     4d6kh3
[explode d6]           d6!
[count {5,6} in 8d6]   count(8d6 in [5, 6])
2@4d6                  highest(4d6, 2)
{2d6, d8}              [d6, d6, d8]
c ? a : b              if(c, a, b)
x = d20; x + x         d20 --of 'payout + payout', or x under [let] in a game file";

/// What to say in place of the parser's own mistake.
pub(super) fn habit(code: &Code) -> Option<Mistake> {
    let text = &code.raw;
    let marks = MARKS.iter().filter_map(|mark| Some((text.find(mark)?, mark.trim_end())));
    // `d{1,2}` has advice of its own.
    let set = text.find('{').filter(|&at| !text[..at].ends_with(['d', 'D'])).map(|at| (at, "{"));
    let assignment = text.split_once('=').and_then(|(left, value)| {
        let name = left.trim();
        let is_name = first_word(name) == name && !mentions_dice(name);
        (is_name && !value.starts_with('=') && mentions_dice(value)).then_some((left.len(), "="))
    });
    let (at, mark) = marks.chain(set).chain(assignment).min()?;
    let message = format!("`{mark}` belongs to another notation, such as AnyDice's");
    Some(Mistake::new(&code.locate(at, at + mark.len()), message).help(EQUIVALENTS))
}
