//! Outlines of surfaces, which stand in for a depth buffer.

use core::ops::Range;

use heapless::Vec;

use super::skull::SLICES;
use crate::draw::raster::{Point, bits};

/// A multiple of the area below `ring` between two slices. It is negative if the quad faces away.
#[inline]
pub(super) fn quad_area(left: &[Point], right: &[Point], ring: usize) -> i32 {
    Point::cross([left[ring], right[ring + 1]], [right[ring], left[ring + 1]])
}

/// A surface round the head, on the screen: for each slice, its points from the top down.
pub(super) struct Mesh<const RINGS: usize>(pub Vec<[Point; RINGS], { SLICES.len() }>);

impl<const RINGS: usize> Mesh<RINGS> {
    /// Gives the outline of the quads that face the viewer.
    pub fn near_side(&self, side: &mut dyn FnMut(Point, Point)) {
        self.outline(true, &|_| 0..RINGS - 1, side);
    }

    /// The same, of only some rings: those that `rings` gives for the strip that follows each slice.
    pub fn near_side_of(&self, rings: &dyn Fn(usize) -> Range<usize>, side: &mut dyn FnMut(Point, Point)) {
        self.outline(true, rings, side);
    }

    /// Gives the outline of those that face away, from one ring down.
    pub fn far_side(&self, first_ring: usize, side: &mut dyn FnMut(Point, Point)) {
        self.outline(false, &|_| first_ring..RINGS - 1, side);
    }

    /// A side that two quads share cancels, so what is left winds once round each sheet of them. A mesh with
    /// every slice closes at the back.
    fn outline(
        &self,
        facing_viewer: bool,
        rings: &dyn Fn(usize) -> Range<usize>,
        side: &mut dyn FnMut(Point, Point),
    ) {
        let Self(slices) = self;
        let pair = |index: usize| (&slices[index], &slices[(index + 1) % slices.len()]);
        let mut chosen = [0_u32; SLICES.len()];
        let strips = if slices.is_full() { slices.len() } else { slices.len().saturating_sub(1) };
        for (index, quads) in chosen.iter_mut().enumerate().take(strips) {
            let (left, right) = pair(index);
            for ring in rings(index) {
                let area = quad_area(left, right, ring);
                *quads |= u32::from(if facing_viewer { area > 0 } else { area < 0 }) << ring;
            }
        }
        for index in 0..slices.len() {
            let (left, right) = pair(index);
            let (quads, before) = (chosen[index], chosen[(index + chosen.len() - 1) % chosen.len()]);
            let mut clockwise =
                |forwards: bool, from, to| if forwards { side(from, to) } else { side(to, from) };
            for ring in bits(quads ^ quads << 1) {
                clockwise(quads >> ring & 1 == 1, left[ring], right[ring]);
            }
            for ring in bits(quads ^ before) {
                clockwise(quads >> ring & 1 == 1, left[ring + 1], left[ring]);
            }
        }
    }
}
