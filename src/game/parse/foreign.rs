//! Recognises the habits of other dice rollers in an expression that does not parse.

use super::token::mentions_dice;
use crate::game::definition::{Code, first_word};
use crate::game::mistake::Mistake;

const MARKS: [&str; 10] =
    ["output ", "loop ", "[highest ", "[lowest ", "[middle ", "[explode ", "[count ", "@", "?", ":"];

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
    Some(Mistake::new(&code.locate(at, at + mark.len()), "error-foreign-notation").with("mark", mark))
}
