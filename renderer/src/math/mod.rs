//! Fixed-point maths. Every public function is defined for every input, and saturates where it would overflow.

mod decay;
mod degrees;
mod ease;
mod space;
mod trig;

pub(crate) use self::decay::decay;
pub(crate) use self::degrees::sin_cos;
pub use self::ease::{lerp, minimum_jerk, smoothstep, unit};
pub(crate) use self::space::{Rotation, Vector};
pub use self::trig::Angle;
pub(crate) use self::trig::sine;

/// The renderer's number: 16 bits before the point and 16 after.
pub type Real = fixed::types::I16F16;

/// A whole number, for constants. Fractions are written `Real::lit("0.25")`, and in a function
/// `const { Real::lit("0.25") }`, or the chip parses the text each time.
pub const fn whole(value: i16) -> Real {
    Real::from_bits((value as i32) << Real::FRAC_NBITS)
}

/// A fraction in hundredths, which unlike `Real::lit` costs nothing outside a constant.
pub(crate) const fn hundredths(count: i16) -> Real {
    Real::from_bits(((count as i32) << Real::FRAC_NBITS) / 100)
}

/// `a * b`, for inner loops whose products cannot overflow. It needs no 64-bit multiply.
#[inline]
pub(crate) fn product(a: Real, b: Real) -> Real {
    debug_assert!(a.checked_mul(b).is_some());
    let (a, b) = (a.to_bits(), b.to_bits());
    let lowest = (u32::from(a as u16) * u32::from(b as u16)) >> 16;
    Real::from_bits(
        (a >> 16).wrapping_mul(b).wrapping_add((a & 0xFFFF) * (b >> 16)).wrapping_add(lowest as i32),
    )
}

/// The nearest whole number. Halves round up, so that a moving value takes even steps through zero.
pub const fn nearest(value: Real) -> i32 {
    ((value.to_bits() >> (Real::FRAC_NBITS - 1)) + 1) >> 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn products_are_exact() {
        let values = ["-181", "-1.00002", "-0.3", "0", "0.00002", "0.99999", "7.77", "180.9"].map(Real::lit);
        assert!(values.iter().all(|&a| values.iter().all(|&b| product(a, b) == a * b)));
    }

    #[test]
    fn halves_round_up() {
        let rounded = ["-1.51", "-1.5", "-0.5", "0.49", "0.5"].map(|text| nearest(Real::lit(text)));
        assert_eq!(rounded, [-2, -1, 0, 0, 1]);
        assert_eq!([Real::MIN, whole(-7), Real::MAX].map(nearest), [-32768, -7, 32768]);
    }
}
