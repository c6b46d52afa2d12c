//! Numbers as people write them.

mod amount;
mod decimal;
mod numeral;
mod whole;

pub use amount::Amount;
pub(crate) use amount::MAX_AMOUNT;
pub use decimal::Decimal;
pub(crate) use numeral::Numeral;
pub(crate) use whole::{count, parameter, seed, within};
