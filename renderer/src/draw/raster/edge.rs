//! One side of a polygon.

use super::Point;

/// Coordinates are snapped to 1/256 of a pixel, so a length has 24 bits and a byte more fits the word. With
/// the slope worked a byte at a time, nothing needs 64 bits.
pub(super) const SUBPIXEL_BITS: u32 = 8;
pub(super) const PIXEL: i32 = 1 << SUBPIXEL_BITS;

/// A line that is not level, in subpixels. It holds its top end and not its bottom end.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub top: i32,
    pub bottom: i32,
    x_at_top: i32,
    /// Rounded down, and then 24 more bits, the lowest byte first.
    slope: i32,
    slope_fraction: [u8; 3],
    /// 1 if the contour runs down it, -1 if up.
    pub winding: i8,
}

impl Edge {
    pub fn between(from: Point, to: Point) -> Option<Self> {
        let [from, to] = [from, to].map(|point| [point.x, point.y].map(|value| snap(value.to_bits())));
        let (winding, [x_at_top, top], [x_at_bottom, bottom]) =
            if from[1] < to[1] { (1, from, to) } else { (-1, to, from) };
        let (width, height) = (x_at_bottom.abs_diff(x_at_top), (bottom - top) as u32);
        let (mut slope, mut rest, mut fraction) = (width.checked_div(height)? as i32, width % height, 0);
        for _ in 0..3 {
            (fraction, rest) = (fraction << 8 | ((rest << 8) / height) as i32, (rest << 8) % height);
        }
        if x_at_bottom < x_at_top {
            (slope, fraction) = (-slope - i32::from(fraction > 0), -fraction);
        }
        let [slope_fraction @ .., _] = fraction.to_le_bytes();
        Some(Self { top, bottom, x_at_top, slope, slope_fraction, winding })
    }

    pub fn first_row(&self) -> i32 {
        self.top >> SUBPIXEL_BITS
    }

    /// `y` is from `top` to `bottom`.
    #[inline]
    pub fn x_at(&self, y: i32) -> i32 {
        const HALF: u32 = 1 << 23;
        let down = y - self.top;
        let fraction =
            self.slope_fraction.iter().fold(HALF, |sum, &byte| (sum + u32::from(byte) * down as u32) >> 8);
        self.x_at_top + self.slope * down + fraction as i32
    }
}

/// An edge that the scan has reached.
pub(super) struct Active<'a> {
    pub edge: &'a Edge,
    /// How far along it coverage has been added.
    pub x: i32,
    pub y: i32,
}

impl<'a> Active<'a> {
    pub fn new(edge: &'a Edge, row_top: i32) -> Self {
        if edge.top < row_top {
            Self { edge, x: edge.x_at(row_top), y: row_top }
        } else {
            Self { edge, x: edge.x_at_top, y: edge.top }
        }
    }
}

fn snap(bits: i32) -> i32 {
    ((bits >> (15 - SUBPIXEL_BITS)) + 1) >> 1
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Real;

    #[test]
    fn bytewise_slopes_equal_those_in_64_bits() {
        let places = [i32::MIN, -77_777_777, -65_536, 0, 256, 1_234_567, i32::MAX].map(Real::from_bits);
        let points = || places.into_iter().flat_map(|x| places.map(|y| Point::new(x, y)));
        for (from, to) in
            points().flat_map(|from| points().map(move |to| (from, to))).filter(|(a, b)| a.y < b.y)
        {
            let edge = Edge::between(from, to).unwrap();
            let height = edge.bottom - edge.top;
            let slope = (i64::from(snap(to.x.to_bits()) - edge.x_at_top) << 24) / i64::from(height);
            for down in [0, 1, height / 3, height] {
                let expected = edge.x_at_top + ((slope * i64::from(down) + (1 << 23)) >> 24) as i32;
                assert_eq!(edge.x_at(edge.top + down), expected);
            }
        }
    }
}
