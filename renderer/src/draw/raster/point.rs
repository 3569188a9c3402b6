//! Points of the plane.

use core::ops::{Add, Mul, Sub};

use crate::math::{Angle, Real, lerp};

/// A place or an offset, with y downwards. Its arithmetic saturates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Point {
    /// Rightwards.
    pub x: Real,
    /// Downwards.
    pub y: Real,
}

impl Point {
    /// A point from its coordinates.
    pub const fn new(x: Real, y: Real) -> Self {
        Self { x, y }
    }

    /// Exactly `self` at 0 and `to` at 1.
    #[must_use]
    pub fn lerp(self, to: Self, t: Real) -> Self {
        Self::new(lerp(self.x, to.x, t), lerp(self.y, to.y, t))
    }

    /// The cross product of two lines, which is positive if the second heads clockwise from the first. It is
    /// coarse and cheap: lengths are cut to 1/64 of a pixel, and it wraps beyond 500 pixels.
    #[inline]
    pub(crate) fn cross(first: [Self; 2], second: [Self; 2]) -> i32 {
        let run = |from: Real, to: Real| to.wrapping_sub(from).to_bits() >> 10;
        let [(x, y), (u, v)] = [first, second].map(|[from, to]| (run(from.x, to.x), run(from.y, to.y)));
        x.wrapping_mul(v).wrapping_sub(y.wrapping_mul(u))
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x.saturating_add(other.x), self.y.saturating_add(other.y))
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x.saturating_sub(other.x), self.y.saturating_sub(other.y))
    }
}

impl Mul<Real> for Point {
    type Output = Self;

    fn mul(self, scale: Real) -> Self {
        Self::new(self.x.saturating_mul(scale), self.y.saturating_mul(scale))
    }
}

/// `N` points round an ellipse, clockwise on the screen from its rightmost.
pub fn ellipse<const N: usize>(centre: Point, radii: Point) -> [Point; N] {
    core::array::from_fn(|index| {
        let angle = Angle::from_turns(Real::ONE * index as i32 / N as i32);
        centre + Point::new(radii.x.saturating_mul(angle.cos()), radii.y.saturating_mul(angle.sin()))
    })
}
