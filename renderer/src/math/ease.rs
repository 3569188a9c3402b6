//! Blending and easing.

use fixed::types::I8F24;

use super::Real;

/// Clamps to the range from 0 to 1.
pub fn unit(value: Real) -> Real {
    value.clamp(Real::ZERO, Real::ONE)
}

/// Exactly `from` at 0 and `to` at 1, and on the same line beyond them.
pub fn lerp(from: Real, to: Real, t: Real) -> Real {
    t.saturating_lerp(from, to)
}

/// The cubic ease from 0 to 1, which starts and ends at rest. `t` is clamped.
pub fn smoothstep(t: Real) -> Real {
    let t = I8F24::from_num(unit(t));
    Real::from_num(t * t * (I8F24::from_num(3) - t * 2))
}

/// The quintic ease from 0 to 1, which starts and ends with no speed or acceleration. `t` is clamped.
pub fn minimum_jerk(t: Real) -> Real {
    let t = I8F24::from_num(unit(t));
    unit(Real::from_num(t * t * t * (I8F24::from_num(10) + t * (t * 6 - I8F24::from_num(15)))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn eases_follow_their_polynomials() {
        for bits in (-1000..70_000).step_by(13) {
            let at = Real::from_bits(bits);
            let t = at.to_num::<f64>().clamp(0.0, 1.0);
            let quintic = t.powi(3) * (10.0 - 15.0 * t + 6.0 * t * t);
            assert!((smoothstep(at).to_num::<f64>() - t * t * (3.0 - 2.0 * t)).abs() < 2e-5, "{at}");
            assert!((minimum_jerk(at).to_num::<f64>() - quintic).abs() < 2e-5, "{at}");
        }
    }

    #[test]
    fn lerp_spans_the_whole_range_and_saturates() {
        let at = |t| lerp(Real::MIN, Real::MAX, t);
        assert_eq!([Real::MIN, Real::ZERO].map(at), [Real::MIN; 2]);
        assert_eq!([Real::ONE, Real::MAX].map(at), [Real::MAX; 2]);
        assert!(at(Real::ONE / 2).abs() <= Real::DELTA);
    }
}
