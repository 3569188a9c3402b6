//! The neck and shoulders, which stay still.

use super::Shapes;
use super::colours::{Colours, WHITE, darker, shaded};
use super::contours::{oval, stroke};
use super::person::Traits;
use super::view::{CENTRE, View};
use crate::draw::mix;
use crate::draw::raster::Point;
use crate::math::{Real, whole};

#[derive(Clone, Copy, Debug)]
enum Collar {
    Round,
    Vee,
    Roll,
    Shirt,
}

/// Half widths, in units.
#[derive(Clone, Debug)]
pub(super) struct Body {
    neck: Real,
    shoulders: Real,
    collar: Collar,
}

impl Body {
    pub fn new(traits: Traits, rugged: bool) -> Self {
        let build = traits.number("build", 0, 100) + Real::from_num(rugged);
        Self {
            neck: whole(11) + build * 3,
            shoulders: whole(46) + build * 7,
            collar: traits.pick("collar", &[Collar::Round, Collar::Vee, Collar::Roll, Collar::Shirt]),
        }
    }

    /// `floor` is the bottom of the screen.
    pub fn draw(&self, shapes: &mut Shapes, view: &View, colours: &Colours, floor: Real) {
        let (neck, base) = (self.neck, CENTRE.y + view.skull.radii.y + whole(9));
        let at = |x: Real, below: i16| Point::new(CENTRE.x + x, base + whole(below));
        let mut chest = stroke::<26>(|along| {
            // More of the points go to the ends, where the shoulders round off.
            let x = along * (whole(3) - along * along) / 2;
            let square = x * x;
            let top = (base - whole(2) + square * 17 + square * square * square * square * 24).min(floor);
            (Point::new(CENTRE.x + x * self.shoulders, (top + floor) / 2), (floor - top) / 2)
        });
        // On a tall screen the arms go on sloping outwards.
        let flare = (chest[25].y - chest[0].y) / 9;
        chest[13].x += flare;
        chest[25].x -= flare;
        shapes.contour(&chest);
        shapes.paint(colours.cloth);
        let neckline =
            |margin: Real| oval::<16>(at(Real::ZERO, 0), Point::new(neck + margin, whole(8) + margin));
        match self.collar {
            Collar::Round => shapes.contour(&neckline(whole(4))),
            Collar::Vee => {
                shapes.contour(&[at(-neck - whole(4), -1), at(neck + whole(4), -1), at(Real::ZERO, 23)]);
            }
            Collar::Roll | Collar::Shirt => {}
        }
        shapes.paint(darker(colours.cloth));
        shapes.contour(&[at(-neck, -32), at(neck, -32), at(neck, 0), at(-neck, 0)]);
        match self.collar {
            Collar::Round => shapes.contour(&neckline(Real::ZERO)),
            Collar::Vee | Collar::Shirt => shapes.contour(&[at(-neck, 0), at(neck, 0), at(Real::ZERO, 16)]),
            Collar::Roll => {}
        }
        shapes.paint(mix(colours.shade, shaded(colours.shade), 110));
        match self.collar {
            Collar::Roll => {
                shapes.contour(&stroke::<14>(|along| {
                    (at(along * (neck + whole(2)), 0) - Point::new(Real::ZERO, along * along * 4), whole(6))
                }));
                shapes.paint(darker(colours.cloth));
            }
            Collar::Shirt => {
                for side in [-1, 1] {
                    let wing = [(neck, -6), (neck + whole(6), 1), (neck - whole(2), 18), (Real::ZERO, 10)];
                    shapes.contour(&wing.map(|(x, below)| at(x * side, below)));
                }
                shapes.paint(WHITE);
            }
            Collar::Round | Collar::Vee => {}
        }
    }
}
