//! Numbers as people write them.

mod amount;
mod decimal;
mod numeral;
mod whole;

pub use amount::Amount;
pub(crate) use amount::MAX_AMOUNT;
pub use decimal::Decimal;
pub(crate) use numeral::Numeral;
pub use whole::{count, within};
pub(crate) use whole::{parameter, seed};
