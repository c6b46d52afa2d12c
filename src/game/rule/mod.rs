//! The rule language: text is parsed, its types are checked, and it becomes the nodes of a model.

mod builder;
mod check;
mod compile;
mod count;
mod foreign;
mod functions;
mod notation;
mod numbers;
mod parse;
mod payouts;
mod pools;
mod reference;
mod syntax;
mod token;
mod traps;
mod types;
mod warnings;

pub(super) use compile::compile;
pub(super) use notation::mentions_dice;
