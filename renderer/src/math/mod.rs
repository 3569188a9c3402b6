//! Fixed-point maths. Every function is defined for every input, and saturates where it would overflow.

mod decay;
mod ease;
mod space;
mod trig;

pub(crate) use self::decay::decay;
pub use self::ease::{lerp, minimum_jerk, smoothstep, unit};
pub(crate) use self::space::{Rotation, Vector};
pub use self::trig::Angle;

/// The renderer's number: 16 bits before the point and 16 after.
pub type Real = fixed::types::I16F16;

/// A whole number, for constants. Fractions are written `Real::lit("0.25")`.
pub const fn whole(value: i16) -> Real {
    Real::from_bits((value as i32) << Real::FRAC_NBITS)
}

/// The nearest whole number. Halves round up, so that a moving value takes even steps through zero.
pub const fn nearest(value: Real) -> i32 {
    ((value.to_bits() >> (Real::FRAC_NBITS - 1)) + 1) >> 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn halves_round_up() {
        let rounded = ["-1.51", "-1.5", "-0.5", "0.49", "0.5"].map(|text| nearest(Real::lit(text)));
        assert_eq!(rounded, [-2, -1, 0, 0, 1]);
        assert_eq!([Real::MIN, whole(-7), Real::MAX].map(nearest), [-32768, -7, 32768]);
    }
}
