//! Outlines for flat characters, such as the blob and the desk toy.

mod ornaments;
mod pebble;

pub(crate) use self::ornaments::{heart, swell, tear, zed};
pub(crate) use self::pebble::Pebble;
use super::mix;
use super::raster::Point;
use crate::math::{Real, nearest, unit, whole};

/// The points of a pebble, which has the most of these outlines.
pub(crate) const POINTS: usize = 48;

/// A point in whole units.
pub(crate) const fn at(x: i16, y: i16) -> Point {
    Point::new(whole(x), whole(y))
}

/// `under` at 0 and `over` at 1. `amount` is clamped.
pub(crate) fn tint(under: [u8; 3], over: [u8; 3], amount: Real) -> [u8; 3] {
    mix(under, over, nearest(unit(amount) * 255) as u8)
}

/// About how light a colour looks, from 0 to 255.
pub(crate) const fn lightness([red, green, blue]: [u8; 3]) -> u8 {
    ((red as u16 * 5 + green as u16 * 9 + blue as u16 * 2) / 16) as u8
}

/// Cuts off what is above a line, as a lid does. The line goes through `through` and drops by `slope`.
pub(crate) fn below(through: Point, slope: Real) -> impl Fn(Point) -> Point + Copy {
    move |point| Point::new(point.x, point.y.max(through.y + (point.x - through.x) * slope))
}
