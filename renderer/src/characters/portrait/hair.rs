//! Hair and hats: a second shell round the skull, cut off at a hairline.
//!
//! What faces away from the viewer is drawn before the head and the rest after it, so no depth is needed.

use super::colours::{Colours, WHITE, darker};
use super::contours::disc;
use super::framing::Extent;
use super::mesh::{Mesh, quad_area};
use super::person::Traits;
use super::skull::{Ring, SLICES, Skull, bump};
use super::view::View;
use super::{Rgb, Shapes};
use crate::draw::mix;
use crate::draw::raster::Point;
use crate::math::{Real, Vector, hundredths, product, sin_cos, unit, whole};

const RING_DEGREES: i32 = 12;
const RINGS: usize = 15;
const NAPE_RING: usize = 7;

/// The latitude where the hair ends, on each slice from the nose round to the nape.
type Hairline = [u8; 12];

const RECEDING: Hairline = [44, 42, 36, 38, 62, 84, 98, 84, 84, 108, 122, 126];
const SHORT: Hairline = [52, 52, 52, 54, 64, 84, 98, 84, 84, 112, 126, 130];
const TIED: Hairline = [44, 49, 55, 62, 71, 80, 86, 84, 86, 112, 124, 128];
const FRINGE: Hairline = [66, 66, 67, 69, 76, 90, 98, 86, 86, 116, 128, 132];
const BOB: Hairline = [67, 67, 68, 70, 84, 136, 142, 144, 144, 144, 144, 144];
const PARTED: Hairline = [40, 50, 59, 69, 88, 140, 164, 168, 168, 168, 168, 168];
const CLOUD: Hairline = [54, 55, 57, 62, 72, 88, 108, 126, 132, 132, 132, 132];
const FRIAR: Hairline = [0, 0, 0, 0, 0, 88, 98, 86, 86, 112, 124, 126];
const BEANIE: Hairline = [62, 62, 63, 65, 68, 72, 77, 82, 87, 94, 100, 102];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Extra {
    None,
    /// Below the widest part of the head it falls straight.
    Hanging,
    Quiff,
    Spikes,
    Bun,
    Bunches,
    BaldCrown,
    Hat,
}

/// A hairline, the least and the most thickness in hundredths of the head's radius, and what else it has.
const STYLES: [(&Hairline, i16, i16, Extra); 15] = [
    (&[0; 12], 0, 0, Extra::BaldCrown),
    (&FRIAR, 6, 12, Extra::BaldCrown),
    (&RECEDING, 4, 9, Extra::None),
    (&SHORT, 3, 7, Extra::None),
    (&SHORT, 8, 13, Extra::Quiff),
    (&SHORT, 8, 12, Extra::Spikes),
    (&FRINGE, 10, 18, Extra::None),
    (&BEANIE, 10, 14, Extra::Hat),
    (&CLOUD, 26, 42, Extra::None),
    (&TIED, 6, 10, Extra::Bun),
    (&TIED, 6, 10, Extra::Bunches),
    (&BOB, 14, 24, Extra::Hanging),
    (&BOB, 12, 18, Extra::Hanging),
    (&PARTED, 10, 16, Extra::Hanging),
    (&PARTED, 16, 26, Extra::Hanging),
];
/// The styles from here on are never worn with a beard.
const FIRST_LONG: usize = 9;

#[derive(Clone, Debug)]
pub(super) struct Hair {
    style: usize,
    thickness: Real,
    /// How many degrees lower the fringe is on the right than in the middle.
    sweep: i32,
    /// How many degrees lower every other lock is.
    ragged: i32,
}

impl Hair {
    pub fn new(traits: Traits) -> Self {
        let style = traits.whole("style", 0, STYLES.len() as i32 - 1) as usize;
        let (hairline, least, most, extra) = STYLES[style];
        let combed =
            extra == Extra::BaldCrown || extra == Extra::Hat || [&CLOUD, &RECEDING].contains(&hairline);
        let shaggy = hairline == &FRINGE || extra == Extra::Spikes;
        Self {
            style,
            thickness: traits.number("thickness", least, most),
            sweep: if combed { 0 } else { traits.whole("sweep", -9, 9) },
            ragged: if shaggy { traits.whole("ragged", 3, 7) } else { 0 },
        }
    }

    pub fn suits_a_beard(&self) -> bool {
        self.style < FIRST_LONG
    }

    pub fn is_thinning(&self) -> bool {
        self.extra() == Extra::BaldCrown || STYLES[self.style].0 == &RECEDING
    }

    pub fn shows_the_ears(&self) -> bool {
        self.extra() != Extra::Hanging && STYLES[self.style].0 != &CLOUD
    }

    pub fn extent(&self, skull: &Skull) -> Extent {
        let Vector { x, y, z } = skull.radii * (Real::ONE + self.thickness);
        let bare = skull.radii;
        let diagonal = |x: Real, y: Real| (x * x + y * y).sqrt();
        let up = match self.extra() {
            Extra::Quiff | Extra::Spikes => y + bare.y / 7,
            Extra::Bun | Extra::Hat => bare.y + whole(18),
            _ => y,
        };
        let (sideways, radius) = match self.extra() {
            Extra::Bunches => (bare.x + whole(14), diagonal(bare.x, bare.y * 3 / 4) + whole(17)),
            Extra::Hanging => (x, diagonal(x.max(z), y * (self.end(0) - 90) / 64) - whole(8)),
            _ => (x, up),
        };
        // The ears and the chin can be further out than the hair.
        Extent {
            up,
            sideways: sideways.max(bare.x + whole(8)),
            radius: radius.max(up).max(bare.y + whole(8)),
        }
    }

    fn extra(&self) -> Extra {
        STYLES[self.style].3
    }

    pub fn mesh(&self, view: &View) -> Mesh<RINGS> {
        let skull = view.skull;
        let top = if self.extra() == Extra::BaldCrown { 62 } else { 0 };
        let latitude = |index: usize| (index as i32 * RING_DEGREES).max(top);
        let rings: [Ring; RINGS] = core::array::from_fn(|index| self.ring(skull, latitude(index)));
        let slices = SLICES.iter().enumerate().map(|(place, &longitude)| {
            let (slice, end) = (skull.slice(longitude), self.end(place).max(top));
            let hangs = !self.shows_the_ears() && end > 120;
            // Hair thins to nothing at the hairline, so that it grows from the head.
            let tip = if hangs { self.thickness / 2 } else { hundredths(2) };
            let tip = view.project(self.ring(skull, end).at(&slice) * (Real::ONE + tip));
            core::array::from_fn(|index| {
                let latitude = latitude(index);
                if latitude + 3 >= end {
                    return tip;
                }
                let taper = if hangs { Real::ONE } else { unit(Real::ONE * (end - latitude + 6) / 24) };
                let lift = match self.extra() {
                    Extra::Quiff => {
                        bump(latitude, [0, 36, 64]) * bump(longitude - self.sweep * 2, [-90, 0, 90]) / 4
                    }
                    Extra::Spikes if (place + index) % 2 == 0 && (2..4).contains(&index) => hundredths(17),
                    Extra::BaldCrown if latitude == top => hundredths(1) - self.thickness,
                    _ => Real::ZERO,
                };
                view.project(rings[index].at(&slice) * (Real::ONE + product(self.thickness, taper) + lift))
            })
        });
        Mesh(slices.collect())
    }

    fn ring(&self, skull: &Skull, latitude: i32) -> Ring {
        let ring = Ring { chin: Real::ZERO, cheek: Real::ZERO, ..skull.ring(latitude) };
        if self.extra() == Extra::Hanging && latitude > 90 {
            let fallen = Real::ONE * (latitude - 90) / 64;
            Ring { y: skull.radii.y * fallen, reach: Real::ONE - fallen * fallen / 16, ..ring }
        } else {
            ring
        }
    }

    /// The hairline on one of the slices.
    fn end(&self, place: usize) -> i32 {
        let from_nose = place as i32 - (SLICES.len() as i32 / 2 - 1);
        let end = i32::from(STYLES[self.style].0[from_nose.unsigned_abs() as usize]);
        if from_nose.abs() > 3 {
            end
        } else {
            (end + self.sweep * from_nose / 2 + self.ragged * (from_nose & 1)).min(73)
        }
    }

    fn colour(&self, colours: &Colours) -> Rgb {
        if self.extra() == Extra::Hat { colours.hat } else { colours.hair }
    }

    pub fn draw_behind(&self, shapes: &mut Shapes, mesh: &Mesh<RINGS>, view: &View, colours: &Colours) {
        let Vector { x, y, z } = view.skull.radii;
        let mut knot = |centre, radius| shapes.contour(&disc::<16>(view.project(centre), whole(radius)));
        match self.extra() {
            Extra::Bun => knot(Vector::new(Real::ZERO, -y - whole(4), z / 3), 14),
            Extra::Hat => knot(Vector::new(Real::ZERO, -y - whole(10), z / 8), 7),
            Extra::Bunches => {
                for side in [-1, 1] {
                    knot(Vector::new(x * side, -y * 3 / 4, z / 3), 14);
                }
            }
            _ => {}
        }
        shapes.paint(mix(self.colour(colours), darker(self.colour(colours)), 110));
        // The back of the crown is always hidden, by the head or by the front of the crown.
        let first_ring = if matches!(self.extra(), Extra::Spikes | Extra::BaldCrown) { 0 } else { 5 };
        if view.is_enlarged {
            // Its sharp corners would poke out from behind the rounded front.
            let middle = view.project(Vector::default());
            let inside = |point: Point| point - (point - middle) * hundredths(1);
            shapes.sides(&|side| mesh.far_side(first_ring, &mut |from, to| side(inside(from), inside(to))));
        } else {
            shapes.sides(&|side| mesh.far_side(first_ring, side));
        }
        shapes.paint(darker(self.colour(colours)));
    }

    pub fn draw_in_front(&self, shapes: &mut Shapes, mesh: &Mesh<RINGS>, view: &View, colours: &Colours) {
        // Where the hair tucks in at the nape it can face the viewer, and would be a sliver on the cheek.
        let is_behind = |place: usize| {
            let (sin, cos) = sin_cos(SLICES[place].midpoint(*SLICES.get(place + 1).unwrap_or(&202)));
            view.depth(Vector::new(sin, Real::ZERO, -cos)) > hundredths(35)
        };
        let rings = |place| if view.is_enlarged && is_behind(place) { 0..NAPE_RING } else { 0..RINGS - 1 };
        shapes.sides(&|side| mesh.near_side_of(&rings, side));
        shapes.paint(self.colour(colours));
        if self.extra() == Extra::Hat {
            let cuff = mesh.0.iter().enumerate().map(|(place, points)| {
                let ring = self.ring(view.skull, self.end(place) - 14).at(&view.skull.slice(SLICES[place]));
                [view.project(ring * (hundredths(103) + self.thickness)), points[RINGS - 1]]
            });
            let mesh = Mesh(cuff.collect());
            shapes.sides(&|side| mesh.near_side(side));
        } else if self.extra() != Extra::BaldCrown && view.shows_detail {
            self.add_sheen(shapes, mesh);
        }
        shapes.paint(mix(self.colour(colours), WHITE, 40));
    }

    /// A sliver of light along each lock. It narrows to nothing as its lock turns away.
    fn add_sheen(&self, shapes: &mut Shapes, mesh: &Mesh<RINGS>) {
        for (place, pair) in mesh.0.windows(2).enumerate().step_by(2) {
            let (left, right) = (&pair[0], &pair[1]);
            let first = if self.end(place).min(self.end(place + 1)) > 60 { 2 } else { 1 };
            let facing = |ring: usize| quad_area(left, right, ring) > 0;
            if facing(first) && facing(first + 1) {
                let at = |ring: usize, across| -> Point {
                    left[first + ring].lerp(right[first + ring], hundredths(across))
                };
                shapes.contour(&[at(0, 50), at(1, 66), at(2, 50), at(1, 34)]);
            }
        }
    }
}
