//! One throw in one state: the joint weights of any nodes of a model.
//!
//! Dice that are independent are solved apart, each [`source`] giving a table of the figures that
//! are read from it. A [`plan`] then joins tables two at a time, works out what has become known,
//! and forgets what is no longer needed.
//!
//! A source that reads other dice is solved once for each value of what it reads, and joined to the
//! table that has those values. It may also read its own dice, as in `count(d == max(d))`. Each value
//! of that number is then *guessed* in turn, and only the throws that bear the guess out are kept.

mod answers;
mod cells;
mod changes;
mod compound;
mod example;
mod join;
mod mixer;
mod pair;
mod plan;
mod reading;
mod source;
mod trail;
mod unordered;

pub(super) use self::answers::{Throw, too_many_dice};
