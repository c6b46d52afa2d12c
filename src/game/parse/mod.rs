//! From the text of each expression to its tree.

mod foreign;
mod notation;
mod parser;
mod syntax;
mod token;

use std::collections::{BTreeMap, HashSet};

pub(super) use syntax::{Anchor, Comprehension, Construct, DiceNotation, Identifier, Operator, Syntax, Tree};
pub(super) use token::mentions_dice;

use super::definition::{Code, Definition};
use super::mistake::{Checked, Mistake};
use crate::model::GameFile;

/// The tree of every expression of a game, by where it starts.
pub(super) struct Trees<'a>(BTreeMap<usize, Syntax<'a>>);

impl<'a> Trees<'a> {
    /// Every piece of every expression.
    pub(super) fn pieces(&self) -> impl Iterator<Item = &Syntax<'a>> {
        self.0.values().flat_map(Syntax::pieces)
    }

    /// What to say in place of a mistake in a name, if that is the habit of another roller.
    pub(super) fn habit(&self, mistake: Mistake) -> Mistake {
        let is_unknown = mistake.code() == "unknown-name";
        self.pieces()
            .find_map(|piece| foreign::dropped_die(piece, &mistake.bytes).filter(|_| is_unknown))
            .unwrap_or(mistake)
    }

    pub(super) fn of(&self, code: &Code) -> &Syntax<'a> {
        &self.0[&code.whole().start]
    }
}

pub(super) fn parse<'a>(definition: &'a Definition, file: &GameFile) -> Checked<Trees<'a>> {
    let declared: HashSet<String> = definition.declared.iter().chain(file.settings.keys()).cloned().collect();
    let mut trees = BTreeMap::new();
    let bodies = definition.functions.iter().map(|function| (&function.body, &function.parameters[..]));
    for (code, parameters) in definition.codes().map(|code| (code, &[][..])).chain(bodies) {
        let takes_free_names = file.is_expression || code.whole().start > file.text.len();
        let tree =
            parser::tree(code, if takes_free_names { &declared } else { &definition.declared }, parameters);
        trees.insert(code.whole().start, tree.map_err(|mistake| foreign::habit(code).unwrap_or(mistake))?);
    }
    Ok(Trees(trees))
}
