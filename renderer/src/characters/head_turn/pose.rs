//! The face at one moment.

use core::ops::Range;

use super::SCREEN;
use super::camera::{Camera, Outline};
use super::features::{self, Eye};
use crate::draw::raster::{Point, Polygon};
use crate::draw::{Pages, Strip, Window};
use crate::math::{Real, unit};

/// Everything that a frame depends on. Values beyond their ranges are drawn as the nearest in range.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pose {
    /// Degrees towards the right of the screen.
    pub yaw: Real,
    /// Degrees downwards.
    pub pitch: Real,
    /// Degrees clockwise.
    pub roll: Real,
    /// Where the eyes look within the head, from -1 to 1 each way.
    pub gaze: Point,
    /// The eye on the left of the screen, then the other: 0 is open and 1 is shut.
    pub lids: [Real; 2],
    /// The head's height, from ½ to 2. Its width is the reciprocal.
    pub stretch: Real,
    /// From a frown at -1 to a grin at 1.
    pub smile: Real,
}

impl Pose {
    /// Looking straight out, with a straight mouth.
    pub const REST: Self = Self {
        yaw: Real::ZERO,
        pitch: Real::ZERO,
        roll: Real::ZERO,
        gaze: Point::new(Real::ZERO, Real::ZERO),
        lids: [Real::ZERO; 2],
        stretch: Real::ONE,
        smile: Real::ZERO,
    };

    /// Where a place on the face is on the screen, unless it has turned out of sight.
    ///
    /// Places are measured from the middle of the face, which is 160 wide and 144 high.
    pub fn project(&self, place: Point) -> Option<Point> {
        Camera::new(self).landmark(place)
    }

    /// Paints the whole screen in the SSD1306's layout.
    pub fn draw_pages(&self, pages: &mut [[u8; 128]; 8]) {
        self.draw_into(pages);
    }

    pub(super) fn draw_into(&self, pages: &mut [[u8; 128]]) {
        pages.as_flattened_mut().fill(0);
        let mut pages = Pages::new(pages);
        self.spans(SCREEN, &mut |y, columns, lit| pages.fill_span(y, columns, lit));
    }

    /// Paints every pixel of a strip, in any two colours.
    pub fn draw<P: Copy>(&self, strip: &mut Strip<'_, P>, dark: P, light: P) {
        strip.fill(dark);
        self.spans(strip.window(), &mut |y, columns, lit| {
            strip.fill_span(y, columns, if lit { light } else { dark });
        });
    }

    fn spans(&self, window: Window, span: &mut dyn FnMut(i32, Range<i32>, bool)) {
        let camera = Camera::new(self);
        let mut fill = |outline: Outline, hole: &[Point], lit| {
            let mut polygon = Polygon::from(&outline);
            // The one shape with a hole, the pupil, fills less than half of its polygon.
            _ = polygon.add(hole);
            polygon.spans(window, |y, columns| span(y, columns, lit));
        };
        let signed = |value: Real| value.clamp(Real::NEG_ONE, Real::ONE);
        let (gaze, smile) = (Point::new(signed(self.gaze.x), signed(self.gaze.y)), signed(self.smile));
        for (side, lid) in [-1, 1].into_iter().zip(self.lids) {
            let eye = Eye::new(side, gaze, unit(lid), smile);
            fill(camera.outline(&eye.white()), &[], true);
            fill(camera.outline(&eye.pupil()), &camera.outline(&eye.catchlight()), false);
            if let Some(lashes) = eye.lashes() {
                fill(camera.outline(&lashes), &[], true);
            }
        }
        fill(camera.outline(&features::mouth(smile)), &[], true);
    }
}
