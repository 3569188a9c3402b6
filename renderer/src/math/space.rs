//! Three dimensions: x rightwards, y downwards and z away from the viewer.

use core::ops::{Add, Mul, Sub};

use super::{Angle, Real, product};

/// Its arithmetic does not saturate: the rigs clamp their poses, so that lengths stay within a few hundred.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Vector {
    pub x: Real,
    pub y: Real,
    pub z: Real,
}

impl Vector {
    pub const fn new(x: Real, y: Real, z: Real) -> Self {
        Self { x, y, z }
    }

    #[inline]
    pub fn dot(self, other: Self) -> Real {
        product(self.x, other.x) + product(self.y, other.y) + product(self.z, other.z)
    }

    pub fn lerp(self, to: Self, t: Real) -> Self {
        self + (to - self) * t
    }
}

impl Add for Vector {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y, self.z + other.z)
    }
}

impl Sub for Vector {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y, self.z - other.z)
    }
}

impl Mul<Real> for Vector {
    type Output = Self;

    fn mul(self, scale: Real) -> Self {
        Self::new(product(self.x, scale), product(self.y, scale), product(self.z, scale))
    }
}

/// The turn of a head whose face is towards negative z.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rotation {
    rows: [Vector; 3],
}

impl Rotation {
    /// Yaw moves the face right, then pitch moves it down, then roll turns it clockwise. In degrees.
    pub fn new(yaw: Real, pitch: Real, roll: Real) -> Self {
        let [(sy, cy), (sp, cp), (sr, cr)] =
            [yaw, pitch, roll].map(Angle::from_degrees).map(|angle| (angle.sin(), angle.cos()));
        let right = Vector::new(cy, Real::ZERO, -sy);
        let down = Vector::new(-(sp * sy), cp, -(sp * cy));
        let away = Vector::new(cp * sy, sp, cp * cy);
        Self { rows: [right * cr - down * sr, right * sr + down * cr, away] }
    }

    #[inline]
    pub fn apply(&self, point: Vector) -> Vector {
        Vector::new(self.rows[0].dot(point), self.rows[1].dot(point), self.rows[2].dot(point))
    }

    /// The direction in which the viewer looks, in the head's own axes.
    pub fn line_of_sight(&self) -> Vector {
        self.rows[2]
    }
}
