//! From trees to terms with types. Each term is lowered as soon as it is made, since a loop or an index
//! must know what is constant.

mod checker;
mod choices;
mod dice;
mod functions;
mod game;
mod groups;
mod inlining;
mod kinds;
mod knowledge;
mod names;
mod operators;
mod parts;
mod payouts;
mod rounds;
mod states;

pub(super) use game::Typed;
pub(super) use payouts::PackedPayout;

use super::definition::Definition;
use super::mistake::Checked;
use super::parse::Trees;
use super::resolve::Resolution;
use checker::{Checker, StateLayout};

/// How a state is best held is seen only from how it is read and from what `next` makes of it. So a
/// game is checked again until what was assumed of its states proves true.
pub(super) fn check<'a>(
    definition: &'a Definition,
    trees: &'a Trees<'a>,
    resolution: &'a Resolution<'a>,
) -> Checked<Typed<'a>> {
    let (mut layout, mut reach, mut may_survey) = (StateLayout::default(), None, true);
    layout.forms.resize_with(definition.states.len(), Default::default);
    loop {
        let mut checker = Checker::new(definition, trees, resolution, layout.clone(), reach.clone());
        let outcome = checker.game();
        checker.refuse_divisions()?;
        if checker.layout != layout {
            (layout, reach, may_survey) = (checker.layout, None, true);
            continue;
        }
        let outcome = outcome?;
        match (&reach, checker.surveyed.take()) {
            (None, Some(found)) if may_survey => reach = Some(found),
            (Some(assumed), Some(found)) if !assumed.covers(&found) => (reach, may_survey) = (None, false),
            _ => return checker.finish(outcome),
        }
    }
}
