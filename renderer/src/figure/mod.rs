//! Flat, smooth shapes in layers: what the blob and the desk toy are made of.

mod ornaments;
mod pebble;
#[cfg(test)]
pub(crate) mod testing;

use heapless::Vec;

pub(crate) use self::ornaments::{heart, swell, tear, zed};
pub(crate) use self::pebble::Pebble;
use crate::math::{Real, nearest, unit, whole};
use crate::raster::{Point, Polygon};
use crate::sink::{Blend, Strip, mix};

/// The points of a pebble, which is the largest of the features.
const POINTS: usize = 48;

/// Up to `SHAPES` shapes of up to `SIDES` sides, from the back to the front.
#[derive(Clone, Debug, Default)]
pub(crate) struct Figure<const SHAPES: usize, const SIDES: usize = POINTS> {
    shapes: Vec<(Polygon<SIDES>, [u8; 3]), SHAPES>,
}

impl<const SHAPES: usize, const SIDES: usize> Figure<SHAPES, SIDES> {
    pub(crate) fn clear(&mut self) {
        self.shapes.clear();
    }

    pub(crate) fn add(&mut self, outline: &[Point], rgb: [u8; 3]) {
        self.add_contours(&[outline], rgb);
    }

    #[inline(never)]
    pub(crate) fn add_contours(&mut self, contours: &[&[Point]], rgb: [u8; 3]) {
        let mut polygon = Polygon::default();
        let fits = contours.iter().all(|contour| polygon.add(contour).is_ok())
            && self.shapes.push((polygon, rgb)).is_ok();
        debug_assert!(fits, "the figure is too small for its character");
    }

    pub(crate) fn draw<P: Blend>(&self, strip: &mut Strip<'_, P>) {
        for (polygon, rgb) in &self.shapes {
            polygon.fill_smooth(strip, *rgb);
        }
    }
}

/// A point in whole units.
pub(crate) const fn at(x: i16, y: i16) -> Point {
    Point::new(whole(x), whole(y))
}

/// `under` at 0 and `over` at 1. `amount` is clamped.
pub(crate) fn tint(under: [u8; 3], over: [u8; 3], amount: Real) -> [u8; 3] {
    mix(under, over, nearest(unit(amount) * 255) as u8)
}

/// Cuts off what is above a line, as a lid does. The line goes through `through` and drops by `slope`.
pub(crate) fn below(through: Point, slope: Real) -> impl Fn(Point) -> Point + Copy {
    move |point| Point::new(point.x, point.y.max(through.y + (point.x - through.x) * slope))
}

/// Declares a set of numbers that can be blended, each with its range and its resting value.
macro_rules! dials {
    ($(#[$about:meta])* $name:ident { $($(#[$doc:meta])* $dial:ident: $least:literal..=$most:literal = $rest:literal,)* }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub struct $name {
            $($(#[$doc])* #[doc = concat!("From ", $least, " to ", $most, ".")] pub $dial: Real,)*
        }

        impl $name {
            const REST: Self = Self { $($dial: whole($rest),)* };

            /// This at 0, `other` at 1, and in between otherwise. `amount` is clamped.
            #[must_use]
            pub fn blend(&self, other: &Self, amount: Real) -> Self {
                let amount = $crate::math::unit(amount);
                Self { $($dial: $crate::math::lerp(self.$dial, other.$dial, amount),)* }
            }

            pub(crate) fn clamped(&self) -> Self {
                Self { $($dial: self.$dial.clamp(whole($least), whole($most)),)* }
            }

            /// Each number as `choose` makes it from its least and its most.
            #[cfg(test)]
            pub(crate) fn from_ranges(mut choose: impl FnMut(Real, Real) -> Real) -> Self {
                Self { $($dial: choose(whole($least), whole($most)),)* }
            }
        }

        impl Default for $name {
            fn default() -> Self {
                Self::REST
            }
        }
    };
}

/// The resting dials of `Self`, but for those given.
macro_rules! turned {
    ($($dial:ident: $value:literal),*) => {
        const { Self { $($dial: Real::lit(stringify!($value)),)* ..Self::REST } }
    };
}

pub(crate) use {dials, turned};
