//! The mouth, and the beard and moustache round it.

use super::colours::{Colours, WHITE};
use super::contours::{CIRCLE, stroke};
use super::mesh::Mesh;
use super::person::Traits;
use super::skull::{BOTTOM, Ring, SLICES};
use super::view::View;
use super::{Pose, Rgb, Shapes};
use crate::draw::mix;
use crate::draw::raster::Point;
use crate::math::{Real, hundredths, unit, whole};

const THROAT: Rgb = [66, 20, 30];

/// The latitude where a beard starts, on each slice from the nose round to the ear.
type Beardline = [u8; 8];

const FULL: Beardline = [118, 118, 121, 122, 118, 108, 94, 104];
const GOATEE: Beardline = [142, 142, 146, 180, 180, 180, 180, 180];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Whiskers {
    None,
    Stubble,
    Moustache,
    Goatee,
    Beard,
}

/// Lengths are in units.
#[derive(Clone, Debug)]
pub(super) struct Mouth {
    latitude: i32,
    half_width: Real,
    lips: Real,
    whiskers: Whiskers,
    /// From 0 to 1.
    growth: Real,
}

impl Mouth {
    pub fn new(traits: Traits, rugged: bool) -> Self {
        use Whiskers::{Beard, Goatee, Moustache, None, Stubble};
        Self {
            latitude: traits.whole("mouth height", 127, 132),
            half_width: traits.number("mouth width", 750, 1200),
            lips: if rugged { traits.number("lips", 80, 170) } else { traits.number("lips", 130, 260) },
            whiskers: if rugged {
                traits.pick("whiskers", &[None, Stubble, Moustache, Goatee, Beard, Beard])
            } else {
                None
            },
            growth: traits.number("growth", 0, 100),
        }
    }

    pub fn draw(&self, shapes: &mut Shapes, view: &View, pose: &Pose, colours: &Colours) {
        match self.whiskers {
            Whiskers::Stubble => add_beard(shapes, view, FULL, Real::ZERO),
            Whiskers::Beard => add_beard(shapes, view, FULL, hundredths(30) + self.growth),
            Whiskers::Goatee => add_beard(shapes, view, GOATEE, hundredths(20) + self.growth / 2),
            Whiskers::None | Whiskers::Moustache => {}
        }
        let stubble = self.whiskers == Whiskers::Stubble;
        shapes.paint(if stubble { mix(colours.shade, colours.whiskers, 70) } else { colours.whiskers });

        // A closed mouth is a flat ellipse that the smile bends. Speech opens it and takes the bend away.
        let decal = view.decal(1, 0, self.latitude);
        let smile = pose.smile * (Real::ONE - unit(pose.jaw * 3 / 2));
        let grin = unit(smile * 2 - Real::ONE);
        let half_width = self.half_width * (Real::ONE + smile / 6 - pose.pucker / 2 - pose.jaw / 8);
        let half_height = hundredths(65).max(view.pixel * 11 / 20) + pose.jaw * 4 + grin * 2;
        let bend = |along: Real| smile * (hundredths(140) - along * along * 4);
        let lips = |margin: Point, top: Real, bottom: Real| {
            CIRCLE.map(|on| {
                let y = (top + bottom + on.y * (bottom - top)) / 2 + on.y * margin.y;
                Point::new(on.x * (half_width + margin.x), y + bend(on.x))
            })
        };
        let (top, bottom) = (-half_height * 2 / 3, half_height * 4 / 3);
        decal.add(shapes, lips(Point::new(hundredths(50), self.lips), top, bottom + self.lips / 3));
        shapes.paint(colours.lips);
        decal.add(shapes, lips(Point::default(), top, bottom));
        shapes.paint(THROAT);
        let teeth = (half_height * 2 - whole(2).max(view.pixel * 3 / 2)).min(hundredths(260))
            * (Real::ONE - pose.pucker);
        if teeth > 0 {
            let row = lips(Point::new(-half_width / 6, Real::ZERO), top + hundredths(30), bottom);
            let shortened = core::array::from_fn::<_, 16, _>(|index| {
                let above = row[index.max(16 - index) % 16];
                let edge = top + hundredths(30) + teeth + bend(CIRCLE[index].x);
                Point::new(row[index].x, row[index].y.min(edge).max(above.y))
            });
            decal.add(shapes, shortened);
            shapes.paint(WHITE);
        }
        if !stubble && self.whiskers != Whiskers::None {
            let moustache = stroke::<18>(|along| {
                let y = top - self.lips - whole(2) + along * along * (whole(4) - smile * 2);
                let fullness = (Real::ONE - along * along) * (hundredths(80) + along.abs()) + hundredths(15);
                (
                    Point::new(along * (self.half_width + whole(3)), y),
                    fullness * (hundredths(180) + self.growth),
                )
            });
            decal.add(shapes, moustache);
            shapes.paint(mix(colours.whiskers, THROAT, 16));
        }
    }
}

/// The jaw below a line, let down and filled out by `growth`.
fn add_beard(shapes: &mut Shapes, view: &View, line: Beardline, growth: Real) {
    let grown = |latitude: i32| {
        let ring = view.skull.ring(latitude.min(BOTTOM));
        let length = growth * (latitude.min(BOTTOM) - 100).max(0) / 70;
        let ring = Ring { y: ring.y + length * 8, reach: ring.reach + hundredths(1) + length / 8, ..ring };
        if latitude > BOTTOM { Ring { reach: Real::ZERO, chin: Real::ZERO, ..ring } } else { ring }
    };
    let rings = [90, 100, 110, 120, 130, 140, 150, 160, 170, 180].map(|latitude| (latitude, grown(latitude)));
    let first = SLICES.len() / 2 - line.len();
    let slices = (0..2 * line.len() - 1).map(|place| {
        let (slice, start) =
            (view.skull.slice(SLICES[first + place]), line[place.abs_diff(line.len() - 1)].into());
        let edge = view.project(grown(start).at(&slice));
        rings
            .each_ref()
            .map(|(latitude, ring)| if *latitude <= start { edge } else { view.project(ring.at(&slice)) })
    });
    let mesh = Mesh(slices.collect());
    shapes.sides(&|side| mesh.near_side(side));
}
