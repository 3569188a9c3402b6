//! The nose: a ridge on the front slice, with a ball at its tip and a wing on each side.

use super::Shapes;
use super::colours::{Colours, shaded};
use super::contours::disc;
use super::person::Traits;
use super::view::View;
use crate::draw::mix;
use crate::draw::raster::Point;
use crate::math::{Real, Vector, hundredths, whole};

const BRIDGE_LATITUDE: i32 = 92;

/// Lengths are in units.
#[derive(Clone, Debug)]
pub(super) struct Nose {
    latitude: i32,
    /// How far the tip stands out.
    strength: Real,
    /// The share of that half way down: hollow below a half, and hooked above.
    hook: Real,
    ball: Real,
    wings: Real,
}

impl Nose {
    pub fn new(traits: Traits) -> Self {
        let ball = traits.number("nose ball", 240, 480);
        Self {
            latitude: traits.whole("nose length", 107, 113),
            strength: traits.number("nose", 300, 900),
            hook: traits.number("nose hook", 25, 85),
            ball,
            wings: ball * traits.number("nose wings", 85, 135),
        }
    }

    pub fn draw(&self, shapes: &mut Shapes, view: &View, colours: &Colours) {
        let front = view.skull.slice(0);
        let [bridge, middle, base] =
            [BRIDGE_LATITUDE, BRIDGE_LATITUDE.midpoint(self.latitude), self.latitude]
                .map(|latitude| view.skull.ring(latitude).at(&front));
        let at = |on: Vector, x, y, out: Real| view.project(on + Vector::new(x, y, -out));
        let ridge = [(bridge, Real::ZERO), (middle, self.strength * self.hook), (base, self.strength)]
            .map(|(on, out)| at(on, Real::ZERO, Real::ZERO, out));
        let wings = [-1, 1].map(|side| at(base, self.wings * side, self.ball / 4, Real::ZERO));
        let girth = |side: i32, share: i32| Point::new(self.ball * side * share / 10, Real::ZERO);
        let mut paint = |offset: Point, rgb| {
            let [top, middle, tip] = [ridge[0], ridge[1] + offset, ridge[2] + offset];
            let sides = [(top, 2), (middle, 6), (tip, 9)];
            let [left, right] = [-1, 1].map(|side| sides.map(|(on, share)| on + girth(side, share)));
            shapes.contour(&[left[0], right[0], right[1], right[2], left[2], left[1]]);
            shapes.contour(&disc::<16>(tip, self.ball));
            for wing in wings {
                shapes.contour(&[top, tip, wing + offset]);
                shapes.contour(&disc::<8>(wing + offset, self.ball * 2 / 3));
            }
            shapes.paint(rgb);
        };
        // The shadow falls to the right, until the nose turns left far enough to need an edge on that side.
        let turn =
            (ridge[2].x - at(base, Real::ZERO, Real::ZERO, self.strength - whole(5)).x).min(Real::ZERO);
        paint(
            Point::new(hundredths(130) + turn * 3 / 4, hundredths(150)),
            mix(colours.shade, shaded(colours.shade), 190),
        );
        paint(Point::default(), mix(colours.skin, colours.flush, 170));
    }
}
