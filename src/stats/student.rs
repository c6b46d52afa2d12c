//! Student's interval for a mean, from one sample alone.

use num_bigint::BigInt;
use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

use super::{ratio, to_float, twelve_digits};

/// The 97.5% point of Student's t. There is none without a degree of freedom.
pub(crate) fn t_95(degrees: u64) -> Option<f64> {
    const Z: f64 = 1.959963984540054;
    let degrees = degrees as f64;
    if degrees >= 1000.0 {
        // Fisher's expansion, which is good to the last digit here, where the distribution's tail is not.
        let z2 = Z * Z;
        let terms = [
            (z2 + 1.0) / 4.0,
            ((5.0 * z2 + 16.0) * z2 + 3.0) / 96.0,
            (((3.0 * z2 + 19.0) * z2 + 17.0) * z2 - 15.0) / 384.0,
            ((((79.0 * z2 + 776.0) * z2 + 1482.0) * z2 - 1920.0) * z2 - 945.0) / 92160.0,
        ];
        return Some(Z * (1.0 + terms.iter().rev().fold(0.0, |rest, term| (term + rest) / degrees)));
    }
    let t = StudentsT::new(0.0, 1.0, degrees).ok()?.inverse_cdf(0.975);
    Some(twelve_digits(t))
}

/// The chance that a standard normal value lies between `low` and `high`.
pub(crate) fn normal_between(low: f64, high: f64) -> f64 {
    // In the lower tail, where a small chance keeps its digits.
    let (low, high) = if low > 0.0 { (-high, -low) } else { (low, high) };
    twelve_digits(Normal::standard().cdf(high) - Normal::standard().cdf(low))
}

/// The count, the sum and the sum of squares of some observations, all exact.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Squares {
    pub(crate) count: u64,
    pub(crate) sum: i128,
    squares: u128,
    /// How often `squares` has wrapped.
    carries: u64,
}

impl Squares {
    #[inline]
    pub(crate) fn add(&mut self, value: i64) {
        let (squares, wrapped) = self.squares.overflowing_add(u128::from(value.unsigned_abs()).pow(2));
        (self.count, self.sum) = (self.count + 1, self.sum + i128::from(value));
        (self.squares, self.carries) = (squares, self.carries + u64::from(wrapped));
    }

    /// In whole units, for observations in units of `1 / scale`.
    pub(crate) fn mean(&self, scale: i64) -> f64 {
        let divisor = i128::from(self.count) * i128::from(scale);
        // Floats hold such numbers exactly, so their quotient is rounded once.
        if self.sum.abs().max(divisor) < 1 << 53 {
            self.sum as i64 as f64 / divisor as i64 as f64
        } else {
            to_float(&ratio(self.sum, divisor))
        }
    }

    /// With the divisor n - 1. The squares are subtracted as integers, so a large mean drowns no digit.
    pub(crate) fn std_dev(&self, scale: i64) -> Option<f64> {
        let (n, sum) = (u128::from(self.count), self.sum.unsigned_abs());
        let spread = match n.checked_mul(self.squares).filter(|_| self.carries == 0) {
            Some(squares) => (squares - sum * sum) as f64,
            None => {
                let squares = (BigInt::from(self.carries) << 128) + self.squares;
                to_float(&ratio(squares * n - BigInt::from(sum).pow(2), 1))
            }
        };
        (n > 1).then(|| (spread / (self.count as f64 * (self.count - 1) as f64)).sqrt() / scale as f64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_points_of_t_are_scipys() {
        for (degrees, point) in [
            (1, 12.706204736174694),
            (2, 4.302652729749462),
            (9, 2.262157162798205),
            (39, 2.022690920036761),
            (999, 1.9623414611334493),
            (1000, 1.9623390808264083),
            (1000000000, 1.959963986912325),
        ] {
            assert!((t_95(degrees).unwrap() / point - 1.0).abs() < 1e-11, "{degrees}: {:?}", t_95(degrees));
        }
        assert_eq!(t_95(0), None);
    }

    #[test]
    fn a_huge_mean_drowns_no_spread() {
        for base in [0, -(1 << 40), i64::MAX - 30] {
            let mut squares = Squares::default();
            [10, 30, 10, 30, 20].into_iter().for_each(|value| squares.add(base + value));
            assert_eq!((squares.mean(10), squares.std_dev(10)), (to_float(&ratio(base + 20, 10)), Some(1.0)));
        }
    }
}
