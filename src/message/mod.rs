//! What there is to say, and how each language and region says it.

mod catalogue;
mod cell;
mod locale;
pub(crate) mod notation;
mod phrase;
mod printable;
#[cfg(test)]
mod tests;

pub use catalogue::FieldStyle;
pub use cell::Cell;
pub use locale::Locale;
pub use phrase::{Argument, Message};
pub(crate) use printable::is_unprintable;
pub use printable::printable;
