//! Numbers as people write them.

mod amount;
mod decimal;

pub(crate) use amount::MAX_AMOUNT;
pub use amount::{Amount, AmountError};
pub use decimal::{Decimal, DecimalError};
