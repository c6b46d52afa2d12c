//! The greatest common divisor of long numbers.

use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

/// By Lehmer's form of Euclid's method, which is quick when the numbers share most of their factors, as the two
/// parts of the mean of 1000d6 do. The binary method of `num_bigint` takes a step for each bit.
pub(crate) fn gcd(a: &BigUint, b: &BigUint) -> BigUint {
    let (mut large, mut small) = (a.max(b).clone(), a.min(b).clone());
    while !small.is_zero() {
        if let Some(rows) = leading_steps(&large, &small) {
            // The two factors of a row have opposite signs.
            let difference = |[ours, theirs]: [i64; 2]| {
                let (ours, theirs) = (&large * ours.unsigned_abs(), &small * theirs.unsigned_abs());
                if ours > theirs { ours - theirs } else { theirs - ours }
            };
            (large, small) = (difference(rows[0]), difference(rows[1]));
        } else {
            large %= &small;
            std::mem::swap(&mut large, &mut small);
        }
    }
    large
}

/// The steps of Euclid's that the leading bits settle, if any, as what each new number takes of each old one.
fn leading_steps(large: &BigUint, small: &BigUint) -> Option<[[i64; 2]; 2]> {
    let dropped = large.bits().checked_sub(62)?;
    let (mut high, mut low) = ((large >> dropped).to_i64()?, (small >> dropped).to_i64()?);
    let [mut first, mut second] = [[1, 0], [0, 1]];
    // The true quotient lies between these two, whatever the dropped bits are.
    while let [Some(quotient), Some(other)] =
        [0, 1].map(|end| (high + first[end]).checked_div(low + second[end]))
        && quotient == other
    {
        (first, second) = (second, [0, 1].map(|end| first[end] - quotient * second[end]));
        (high, low) = (low, high - quotient * low);
    }
    (first[1] != 0).then_some([first, second])
}

#[cfg(test)]
mod tests {
    use num_integer::Integer;
    use proptest::prelude::*;

    use super::*;
    use crate::exact::tests::seeded;

    fn number() -> impl Strategy<Value = BigUint> {
        let word = prop_oneof![1 => Just(0), 1 => Just(1), 1 => Just(u32::MAX), 3 => any::<u32>()];
        prop::collection::vec(word, 0..12).prop_map(BigUint::new)
    }

    proptest! {
        #![proptest_config(seeded(3000))]

        #[test]
        fn lehmers_method_agrees_with_the_binary_one(a in number(), b in number(), shared in number()) {
            let (a, b) = (a * &shared, b * &shared);
            prop_assert_eq!(gcd(&a, &b), a.gcd(&b));
            prop_assert_eq!(gcd(&(&a + &b), &a), a.gcd(&b));
        }
    }
}
