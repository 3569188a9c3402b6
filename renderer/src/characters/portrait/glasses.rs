//! Glasses, which stand in a plane in front of the eyes.

use super::contours::CIRCLE;
use super::eyes::Eyes;
use super::person::Traits;
use super::view::View;
use super::{Rgb, Shapes};
use crate::draw::raster::Point;
use crate::math::{Real, Vector, hundredths, whole};

const FRAMES: [Rgb; 5] = [[30, 28, 36], [30, 28, 36], [110, 56, 30], [172, 36, 52], [36, 66, 128]];

#[derive(Clone, Debug)]
pub(super) struct Glasses {
    squareness: Real,
    /// In units.
    rim: Real,
    rgb: Rgb,
}

impl Glasses {
    pub fn new(traits: Traits) -> Self {
        Self {
            squareness: traits.pick("lenses", &[Real::ZERO, hundredths(85)]),
            rim: traits.number("rims", 100, 190),
            rgb: traits.pick("frames", &FRAMES),
        }
    }

    /// Rims of under a pixel would be a grey haze.
    pub fn for_pixels_of(self, pixel: Real) -> Self {
        Self { rim: self.rim.max(pixel * 9 / 10), ..self }
    }

    pub fn draw(&self, shapes: &mut Shapes, view: &View, eyes: &Eyes) {
        let (skull, ring) = (view.skull, view.skull.ring(eyes.latitude));
        let eye = ring.at(&skull.slice(eyes.longitude));
        let half_width = (eye.x - whole(2)).min(eyes.radius + whole(5));
        let half_height = half_width * (Real::ONE - self.squareness / 4);
        let place = |x, y| view.project(Vector::new(x, eye.y + y, eye.z - whole(3)));
        let bar = |shapes: &mut Shapes, from: Point, to: Point| {
            let half = Point::new(Real::ZERO, self.rim / 2);
            shapes.contour(&[from - half, to - half, to + half, from + half]);
        };
        for side in [-1, 1] {
            let lens = |inset: Real| {
                CIRCLE.map(|Point { x, y }| {
                    let bulge = Real::ONE + self.squareness * (x * y) * (x * y);
                    // The bulge overshoots a square's sides by a fiftieth, which shows as a wave when large.
                    let within =
                        |on: Real| if view.is_enlarged { on.clamp(-Real::ONE, Real::ONE) } else { on };
                    place(
                        (eye.x + Real::ONE) * side + within(x * bulge) * (half_width - inset),
                        within(y * bulge) * (half_height - inset),
                    )
                })
            };
            shapes.contour(&lens(Real::ZERO));
            shapes.hole(&lens(self.rim));
            // The arm shortens to nothing as its side of the head turns away.
            let hinge = place((eye.x + half_width) * side, -whole(2));
            let temple = skull.ring(eyes.latitude - 3).at(&skull.slice(side * 92));
            let seen = (Real::ONE - view.depth(temple) / 8).clamp(Real::ZERO, Real::ONE);
            bar(shapes, hinge, hinge.lerp(view.project(temple), seen));
        }
        let [left, right] = [-1, 1].map(|side| place((eye.x + whole(2) - half_width) * side, -whole(2)));
        bar(shapes, left, right);
        shapes.paint(self.rgb);
    }
}
