//! The flat shapes that features are made of.

use crate::draw::raster::Point;
use crate::math::{Real, product};

/// A unit circle, clockwise from its rightmost point.
pub(super) const CIRCLE: [Point; 16] = {
    let mut circle = [Point::new(Real::ONE, Real::ZERO); _];
    circle[1] = Point::new(Real::lit("0.92388"), Real::lit("0.38268"));
    circle[2] = Point::new(Real::FRAC_1_SQRT_2, Real::FRAC_1_SQRT_2);
    circle[3] = Point::new(circle[1].y, circle[1].x);
    let mut index = 4;
    while index < circle.len() {
        circle[index] = Point::new(circle[index - 4].y.wrapping_neg(), circle[index - 4].x);
        index += 1;
    }
    circle
};

/// `N` divides 16.
pub(super) fn oval<const N: usize>(centre: Point, radii: Point) -> [Point; N] {
    core::array::from_fn(|index| {
        let on = CIRCLE[index * CIRCLE.len() / N];
        Point::new(centre.x + product(on.x, radii.x), centre.y + product(on.y, radii.y))
    })
}

pub(super) fn disc<const N: usize>(centre: Point, radius: Real) -> [Point; N] {
    oval(centre, Point::new(radius, radius))
}

/// A line through `N / 2` points. `section` takes a place along it from -1 to 1, and gives the middle of the
/// line there and half its height.
pub(super) fn stroke<const N: usize>(section: impl Fn(Real) -> (Point, Real)) -> [Point; N] {
    let (mut contour, last) = ([Point::default(); N], N as i32 / 2 - 1);
    for index in 0..N / 2 {
        let (Point { x, y }, half) = section(Real::ONE * (2 * index as i32 - last) / last);
        (contour[index], contour[N - 1 - index]) = (Point::new(x, y - half), Point::new(x, y + half));
    }
    contour
}
