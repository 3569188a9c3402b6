//! The face on a screen of any size.

use core::ops::Range;

use heapless::Vec;

use super::camera::{DISTANCE, FOCAL_LENGTH};
use super::{Pose, SCREEN};
use crate::draw::Window;
use crate::draw::raster::{Framing, Point, Polygon, Rounding};
use crate::math::{Real, whole};

/// Room for the sides of any feature with its corners rounded, on the largest screen.
const ROUNDED_POINTS: usize = 128;

/// The head is not drawn, so only the features need room. They never go further than this from the middle.
const EXTENT: Point = Point::new(whole(53), whole(32));

pub(super) fn framing(screen: Window, is_round: bool) -> Framing {
    Framing::fitting(screen, is_round, Framing::native(SCREEN).focus, EXTENT)
}

/// How far from the middle the features of a head so stretched can be seen, however it turns.
pub(super) fn reach(pose: &Pose) -> Real {
    let stretch = pose.clamped_stretch();
    let [x, y, z] = [whole(42) / stretch, stretch * 27, whole(31)];
    let squared = x * x + y * y + z * z;
    // A sphere is seen as far out as its tangent from the camera.
    squared.sqrt() * (FOCAL_LENGTH / (DISTANCE * DISTANCE - squared).sqrt())
}

/// Gives the runs of a feature whose contours are in the usual screen's pixels.
#[inline(never)]
pub(super) fn spans(
    framing: &Framing,
    contours: [&[Point]; 2],
    keeps_corners: bool,
    window: Window,
    span: &mut dyn FnMut(i32, Range<i32>),
) {
    let mut polygon = Polygon::<ROUNDED_POINTS>::default();
    for contour in contours {
        let mut placed = Vec::<Point, ROUNDED_POINTS>::new();
        let mut is_rounded = false;
        if let Some(flatness) = framing.flatness() {
            is_rounded = true;
            // One bit cannot show an error as small as smooth edges can.
            Rounding { flatness: flatness * 3 / 2, keeps_corners }
                .round(contour, &mut |point| is_rounded &= placed.push(framing.place(point)).is_ok());
        }
        if !is_rounded {
            placed.clear();
            placed.extend(contour.iter().map(|&point| framing.place(point)));
        }
        let added = polygon.add(&placed);
        debug_assert!(added.is_ok(), "no room for a catchlight");
    }
    polygon.spans(window, span);
}
