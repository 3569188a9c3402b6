//! One side of a polygon.

use super::Point;

/// Coordinates are snapped to 1/256 of a pixel, which keeps all the work on a row in 32 bits.
pub(super) const SUBPIXEL_BITS: u32 = 8;
pub(super) const PIXEL: i32 = 1 << SUBPIXEL_BITS;
const SLOPE_BITS: u32 = 24;

/// A line that is not level, in subpixels. It holds its top end and not its bottom end.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub top: i32,
    pub bottom: i32,
    /// 1 if the contour runs down it, -1 if up.
    pub winding: i32,
    x_at_top: i32,
    slope: i64,
}

impl Edge {
    pub fn between(from: Point, to: Point) -> Option<Self> {
        let [from, to] = [from, to].map(|point| [point.x, point.y].map(|value| snap(value.to_bits())));
        let (winding, [x_at_top, top], [x_at_bottom, bottom]) =
            if from[1] < to[1] { (1, from, to) } else { (-1, to, from) };
        let slope = (i64::from(x_at_bottom - x_at_top) << SLOPE_BITS).checked_div((bottom - top).into())?;
        Some(Self { top, bottom, winding, x_at_top, slope })
    }

    /// `y` is from `top` to `bottom`.
    pub fn x_at(&self, y: i32) -> i32 {
        self.x_at_top
            + ((i64::from(y - self.top) * self.slope + (1 << (SLOPE_BITS - 1))) >> SLOPE_BITS) as i32
    }
}

fn snap(bits: i32) -> i32 {
    ((bits >> (15 - SUBPIXEL_BITS)) + 1) >> 1
}
