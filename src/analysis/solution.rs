//! The exact side of a report.

use crate::exact::Law;
use crate::stats::{Summary, Tally, ratio, to_float};

/// A tally, a law or both, whose values are in units of `1 / scale`.
pub(super) fn summary<'a>(tally: Option<&'a Tally>, law: Option<&'a Law>, scale: i64) -> Summary<'a> {
    let Some(law) = law else {
        return Summary::new(tally, None);
    };
    let bound =
        |value: Option<i128>, otherwise| value.map_or(otherwise, |value| to_float(&ratio(value, scale)));
    let bounds = [bound(law.least, f64::NEG_INFINITY), bound(law.most, f64::INFINITY)];
    Summary::with_moments(tally, law.distribution.as_ref(), law.moments.clone()).within(bounds)
}
