//! The iris, its pupil and the catchlights, placed on the screen.

use core::ops::Range;

use super::baked::{self, CATCHLIGHT_LAG, SIZE};
use super::colour::Cover;
use super::runs::Runs;
use crate::math::Real;

/// Pupil lengths count this many steps to a pixel, so that their squares fit a word.
const PUPIL_STEPS: i32 = 16;
/// The gain of the pupil's ramp has this many bits after the point.
const GAIN_BITS: u32 = 16;

/// How much of a run a round thing covers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum DiscZone {
    Outside,
    Edge,
    Inside,
}

/// `extent` is where the edge starts, where the inside starts and ends, and where the edge ends.
#[inline]
fn disc_zones(extent: [i32; 4]) -> Runs<DiscZone, 5> {
    use DiscZone::{Edge, Inside, Outside};
    let [a, b, c, d] = extent.map(|x| x.max(0) as u16);
    Runs::new(&[Outside, Edge, Inside, Edge, Outside], [a, b, c, d, SIZE as u16])
}

pub(super) fn catchlight_offset(gaze: [i32; 2]) -> [i32; 2] {
    gaze.map(|at| at - (at + CATCHLIGHT_LAG / 2).div_euclid(CATCHLIGHT_LAG))
}

/// One row of a square layer that is offset from the centre of the screen.
pub(super) struct SpriteRow {
    values: &'static [u8],
    left: i32,
    /// Out of range if the row misses the sprite.
    index: usize,
}

impl SpriteRow {
    #[inline]
    fn new<const N: usize>(layer: &'static [[u8; N]], offset: [i32; 2], y: usize) -> Self {
        let [left, top] = offset.map(|at| at + (SIZE - N) as i32 / 2);
        let index = (y as i32 - top) as usize;
        Self { values: layer.get(index).map_or(&[], |row| row), left, index }
    }

    /// 0 outside the sprite.
    #[inline]
    pub(super) fn at(&self, x: usize) -> u8 {
        self.values.get((x as i32 - self.left) as usize).copied().unwrap_or(0)
    }

    /// The columns must be inside the sprite.
    #[inline]
    pub(super) fn span(&self, columns: Range<usize>) -> &'static [u8] {
        &self.values[(columns.start as i32 - self.left) as usize..][..columns.len()]
    }

    #[inline]
    fn extent(&self, extents: &[[u16; 4]]) -> [i32; 4] {
        extents.get(self.index).map_or([0; 4], |extent| extent.map(|x| i32::from(x) + self.left))
    }
}

/// Everything about the eyeball that an expression moves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Iris {
    gaze: [i32; 2],
    /// Squared distances from the centre at which the pupil's ramp starts and ends.
    pupil_inner: i32,
    pupil_outer: i32,
    /// Turns squared distance into cover, which so needs no square root.
    pupil_gain: i32,
}

impl Iris {
    /// The numbers must be in range.
    pub(super) fn new(gaze: [i32; 2], pupil: Real) -> Self {
        let squared = |radius: Real| crate::math::nearest(radius * PUPIL_STEPS).pow(2);
        let (inner, outer) = (squared(pupil - baked::PUPIL_EDGE / 2), squared(pupil + baked::PUPIL_EDGE / 2));
        let pupil_gain = (256 << GAIN_BITS) / (outer - inner) + 1;
        Self { gaze, pupil_inner: inner, pupil_outer: outer, pupil_gain }
    }

    /// The columns of a row that the iris touches. The pupil and the catchlights show nowhere else.
    pub(super) fn columns(&self, y: usize) -> Range<usize> {
        let extent = SpriteRow::new(baked::IRIS_MASK, self.gaze, y).extent(&baked::IRIS_MASK_EXTENTS);
        extent[0].clamp(0, SIZE as i32) as usize..extent[3].clamp(0, SIZE as i32) as usize
    }

    #[inline]
    pub(super) fn row(&self, y: usize) -> IrisRow {
        let [centre_x, centre_y] = self.gaze.map(|at| at + SIZE as i32 / 2);
        let below = from_centre(y, centre_y).pow(2);
        IrisRow {
            fibres: SpriteRow::new(baked::IRIS, self.gaze, y),
            mask: SpriteRow::new(baked::IRIS_MASK, self.gaze, y),
            catchlights: SpriteRow::new(baked::CATCHLIGHTS, catchlight_offset(self.gaze), y),
            centre_x,
            pupil_inner: self.pupil_inner - below,
            pupil_outer: self.pupil_outer - below,
            pupil_gain: self.pupil_gain,
        }
    }
}

#[inline]
fn from_centre(pixel: usize, centre: i32) -> i32 {
    (pixel as i32 - centre) * PUPIL_STEPS + PUPIL_STEPS / 2
}

/// One row of the iris.
pub(super) struct IrisRow {
    pub fibres: SpriteRow,
    mask: SpriteRow,
    catchlights: SpriteRow,
    centre_x: i32,
    /// As in [`Iris`], less this row's squared distance from the centre.
    pupil_inner: i32,
    pupil_outer: i32,
    pupil_gain: i32,
}

impl IrisRow {
    /// How much of the white the iris hides.
    #[inline]
    pub(super) fn cover(&self, x: usize) -> Cover {
        Cover::masked(self.mask.at(x), self.catchlights.at(x))
    }

    #[inline]
    pub(super) fn pupil_cover(&self, x: usize) -> Cover {
        let squared = from_centre(x, self.centre_x).pow(2).min(self.pupil_outer).max(self.pupil_inner);
        Cover::ramp((((self.pupil_outer - squared) * self.pupil_gain) >> GAIN_BITS) - 128)
    }

    #[inline]
    pub(super) fn zones(&self) -> Runs<DiscZone, 5> {
        disc_zones(self.mask.extent(&baked::IRIS_MASK_EXTENTS))
    }

    #[inline]
    pub(super) fn catchlight_zones(&self) -> Runs<DiscZone, 5> {
        disc_zones(self.catchlights.extent(&baked::CATCHLIGHTS_EXTENTS))
    }

    #[expect(clippy::inline_always, reason = "as a call it costs a chip 100 instructions a row")]
    #[inline(always)]
    pub(super) fn pupil_zones(&self) -> Runs<DiscZone, 5> {
        // The pixels on each side whose centres are no further than a squared distance.
        let within = |squared: i32| match squared {
            ..0 => 0,
            _ => ((squared / (PUPIL_STEPS / 2).pow(2)) as u16).isqrt().div_ceil(2).into(),
        };
        let (inner, outer): (i32, i32) = (within(self.pupil_inner), within(self.pupil_outer));
        disc_zones([-outer, -inner, inner, outer].map(|x| self.centre_x + x))
    }
}
