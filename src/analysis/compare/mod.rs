//! Games side by side, and the variants that sweeping a parameter makes of them.

mod beats;
mod charts;
mod comparison;
mod figures;
mod report;
mod sweep;

pub use self::comparison::Comparison;
pub use self::figures::Statistic;
pub use self::report::compare;
pub use self::sweep::Sweep;
pub(super) use self::sweep::with_value;
