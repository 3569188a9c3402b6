//! Angles, sines and cosines.

use core::ops::{Add, Neg, Sub};

use fixed::types::{I2F30, U0F32};

use super::Real;

/// A fraction of a turn. It wraps, so it is as precise after a million turns as after one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Angle(U0F32);

impl Angle {
    const QUARTER: Self = Self(U0F32::lit("0.25"));

    /// An angle in turns.
    pub fn from_turns(turns: Real) -> Self {
        Self(U0F32::wrapping_from_num(turns))
    }

    /// An angle in degrees.
    pub fn from_degrees(degrees: Real) -> Self {
        Self(U0F32::from_bits(((i64::from(degrees.to_bits()) << 16) / 360) as u32))
    }

    /// How far `time` is through a cycle that lasts `period`, in any one unit. A period of 0 gives 0.
    pub fn from_cycle(time: u64, period: u32) -> Self {
        let period = u64::from(period.max(1));
        Self(U0F32::from_bits((((time % period) << 32) / period) as u32))
    }

    /// The sine, to the last bit of a [`Real`].
    pub fn sin(self) -> Real {
        Real::from_bits(sine(self.0.to_bits(), Real::FRAC_NBITS))
    }

    /// The cosine, to the last bit of a [`Real`].
    pub fn cos(self) -> Real {
        (self + Self::QUARTER).sin()
    }
}

/// The sine of `turns` / 2^32 of a turn, rounded to `bits` bits after the point. Tables are filled from it too.
#[inline]
pub(crate) const fn sine(turns: u32, bits: u32) -> i32 {
    /// The Taylor series of sin(x π/2) / x in x², highest power first.
    const SERIES: [I2F30; 5] = [
        I2F30::lit("0.000160441"),
        I2F30::lit("-0.004681754"),
        I2F30::lit("0.079692626"),
        I2F30::lit("-0.645964098"),
        I2F30::lit("1.570796327"),
    ];
    let in_half = turns & (u32::MAX >> 1);
    let mirrored = (1 << 31) - in_half;
    let quarters = I2F30::from_bits(if in_half < mirrored { in_half } else { mirrored } as i32);
    let square = quarters.wrapping_mul(quarters);
    let (mut sum, mut term) = (I2F30::ZERO, 0);
    while term < SERIES.len() {
        sum = sum.wrapping_mul(square).wrapping_add(SERIES[term]);
        term += 1;
    }
    let dropped = I2F30::FRAC_NBITS - bits;
    let rounded = (sum.wrapping_mul(quarters).to_bits() + (1 << (dropped - 1))) >> dropped;
    if turns == in_half { rounded } else { -rounded }
}

impl Add for Angle {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl Sub for Angle {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }
}

impl Neg for Angle {
    type Output = Self;

    fn neg(self) -> Self {
        Self(self.0.wrapping_neg())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::whole;

    #[test]
    fn sine_and_cosine_are_within_a_bit() {
        for quarter_degrees in -3000..3000 {
            let degrees = whole(quarter_degrees) / 4;
            let angle = Angle::from_degrees(degrees);
            let (sin, cos) = degrees.to_num::<f64>().to_radians().sin_cos();
            assert!((angle.sin().to_num::<f64>() - sin).abs() < 1.5e-5, "{degrees}");
            assert!((angle.cos().to_num::<f64>() - cos).abs() < 1.5e-5, "{degrees}");
            assert_eq!((-angle).sin(), -angle.sin());
        }
    }

    #[test]
    fn angles_wrap() {
        assert_eq!(Angle::from_turns(Real::lit("-7.75")), Angle::QUARTER);
        assert_eq!(Angle::from_cycle(3_000_000_000_750, 3000), Angle::QUARTER);
        assert_eq!(Angle::from_cycle(u64::MAX, 0) - Angle::QUARTER, Angle::from_degrees(whole(270)));
    }
}
