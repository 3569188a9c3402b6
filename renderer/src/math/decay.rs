//! Exponential decay.

use fixed::types::I2F30;

use super::Real;

/// e to the power of minus `x`. A negative `x` gives 1.
pub(crate) fn decay(x: Real) -> Real {
    /// Beyond this the result is under half a bit.
    const GONE: Real = Real::lit("12");
    // A short series for e^(-x/64), then six squarings.
    let small = I2F30::from_bits(x.clamp(Real::ZERO, GONE).to_bits() << (30 - 16 - 6));
    let series = (1..=4).rev().fold(I2F30::ONE, |sum, term| I2F30::ONE - small * sum / term);
    Real::from_num((0..6).fold(series, |power, _| power * power))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decay_is_within_a_bit() {
        for x in (0..1_000_000).step_by(97).map(Real::from_bits) {
            assert!((decay(x).to_num::<f64>() - (-x.to_num::<f64>()).exp()).abs() < 1.7e-5, "{x}");
        }
        assert_eq!([Real::MIN, Real::MAX].map(decay), [Real::ONE, Real::ZERO]);
    }
}
