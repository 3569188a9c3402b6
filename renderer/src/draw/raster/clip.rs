//! Cutting a contour along a boundary, before it is projected.

use heapless::Vec;

use crate::math::{Real, Vector};

/// A cut is drawn in this many pieces, so that it can bend.
const CUT_PIECES: i32 = 6;

/// The part of a closed contour where `depth` is positive.
///
/// `onto_boundary` moves a point that is near the boundary onto it. Each cut adds up to six points; those
/// for which there is no room are left out.
pub(crate) fn clip<const N: usize>(
    contour: &[Vector],
    depth: impl Fn(Vector) -> Real,
    onto_boundary: impl Fn(Vector) -> Vector,
) -> Vec<Vector, N> {
    let mut kept = Vec::new();
    let Some(first) = contour.iter().position(|&point| depth(point) > 0) else { return kept };
    let mut keep = |point| _ = kept.push(point);
    let (mut from, mut from_depth, mut exit) = (contour[first], depth(contour[first]), contour[first]);
    for &to in contour.iter().cycle().skip(first + 1).take(contour.len()) {
        let to_depth = depth(to);
        let crossing = || from.lerp(to, from_depth / (from_depth - to_depth));
        match (from_depth > 0, to_depth > 0) {
            (true, false) => exit = crossing(),
            (false, true) => {
                let entry = crossing();
                for piece in 0..=CUT_PIECES {
                    keep(onto_boundary(exit.lerp(entry, Real::ONE * piece / CUT_PIECES)));
                }
            }
            _ => {}
        }
        if to_depth > 0 {
            keep(to);
        }
        (from, from_depth) = (to, to_depth);
    }
    kept
}
