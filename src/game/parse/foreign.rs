//! Recognises the habits of other dice rollers in an expression that does not parse.

use crate::game::definition::Code;
use crate::game::mistake::Mistake;

const MARKS: [&str; 10] =
    ["output ", "loop ", "[highest ", "[lowest ", "[middle ", "[explode ", "[count ", "@", "?", ":"];

/// What to say in place of the parser's own mistake.
pub(super) fn habit(code: &Code) -> Option<Mistake> {
    let text = &code.raw;
    let marks = MARKS.iter().filter_map(|mark| Some((text.find(mark)?, mark.trim_end())));
    let braces = text.match_indices('{').map(|(at, _)| at);
    let (faces, sets): (Vec<_>, Vec<_>) = braces.partition(|&at| text[..at].ends_with(['d', 'D']));
    // The colons of `d{1: 2}` are ours.
    let marks = marks.filter(|&(_, mark)| mark != ":" || faces.is_empty());
    let (at, mark) = marks.chain(sets.first().map(|&at| (at, "{"))).min()?;
    Some(Mistake::new(&code.locate(at, at + mark.len()), "error-foreign-notation").with("mark", mark))
}
