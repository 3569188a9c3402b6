//! Small outlines, each about `size` from its centre to its edge.

use crate::draw::raster::Point;
use crate::math::{Angle, Real, unit};

/// The right half of a heart, from its cleft to its tip, in hundredths.
#[rustfmt::skip]
const HEART: [(i8, i8); 20] = [
    (0, -54), (9, -69), (21, -80), (35, -87), (50, -89), (65, -86), (79, -78), (90, -66), (97, -51), (100, -34),
    (98, -16), (92, 1), (82, 18), (69, 35), (54, 51), (38, 66), (22, 79), (10, 88), (5, 90), (0, 91),
];
/// The right half of a drop, from its tip down.
#[rustfmt::skip]
const TEAR: [(i8, i8); 10] =
    [(0, -100), (20, -66), (42, -28), (58, 6), (64, 36), (59, 61), (45, 81), (25, 95), (12, 99), (0, 100)];
/// Half of a Z. The other half is this one, turned round.
const ZED: [(i8, i8); 5] = [(-80, -100), (80, -100), (80, -60), (-20, 56), (80, 56)];

pub(crate) fn heart(centre: Point, size: Real) -> [Point; 40] {
    mirrored(&HEART, centre, size)
}

pub(crate) fn tear(centre: Point, size: Real) -> [Point; 20] {
    mirrored(&TEAR, centre, size)
}

pub(crate) fn zed(centre: Point, size: Real) -> [Point; 10] {
    core::array::from_fn(|index| {
        place(ZED[index % ZED.len()], centre, if index < ZED.len() { size } else { -size })
    })
}

/// The size of an ornament that comes and goes as `progress` runs from 0 to 1, so that its loop has no seam.
pub(crate) fn swell(progress: Real) -> Real {
    unit(Angle::from_turns(progress / 2).sin() * 2)
}

fn mirrored<const N: usize>(half: &[(i8, i8)], centre: Point, size: Real) -> [Point; N] {
    core::array::from_fn(|index| {
        let (x, y) = half[index.min(N - 1 - index)];
        place((if index < N / 2 { x } else { -x }, y), centre, size)
    })
}

fn place((x, y): (i8, i8), centre: Point, size: Real) -> Point {
    let hundredth = size / 100;
    centre + Point::new(hundredth * i32::from(x), hundredth * i32::from(y))
}
