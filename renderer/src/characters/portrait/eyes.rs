//! Eyes and brows. An eye is a circle, joined by its two tangents to a point outside it.

use super::colours::{Colours, INK, WHITE};
use super::contours::{disc, oval, stroke};
use super::person::Traits;

use super::view::{Decal, View};
use super::{Pose, Shapes};
use crate::draw::mix;
use crate::draw::raster::Point;
use crate::math::{Real, hundredths, lerp, product, sin_cos, unit, whole};

const ARC_POINTS: usize = 11;
/// The arc, then the point with a point half way along each tangent, so that a shut eye can bend.
type Outline = [Point; ARC_POINTS + 3];

#[derive(Clone, Debug)]
pub(super) struct Eyes {
    pub longitude: i32,
    pub latitude: i32,
    pub radius: Real,
    /// Height over width.
    roundness: Real,
    /// The direction of the point, in degrees down from straight outwards.
    slant: i32,
    /// The degrees between the point and either tangent's foot. The more, the further the point.
    spread: i32,
    iris: Real,
    lashes: Real,
    brow: Brow,
    blush: bool,
}

/// In units.
#[derive(Clone, Debug)]
struct Brow {
    gap: Real,
    length: Real,
    thickness: Real,
    arch: Real,
    tilt: Real,
}

impl Eyes {
    pub fn new(traits: Traits, rugged: bool) -> Self {
        Self {
            longitude: traits.whole("eye spacing", 20, 26),
            latitude: traits.whole("eye height", 89, 96),
            radius: traits.number("eye size", 470, 670),
            roundness: traits.number("eye roundness", 60, 92),
            slant: traits.whole("eye slant", -28, 22),
            spread: traits.whole("eye point", 36, 54),
            iris: traits.number("iris size", 64, 80),
            lashes: if rugged { traits.number("lashes", 20, 60) } else { traits.number("lashes", 50, 130) },
            brow: Brow {
                gap: traits.number("brow gap", 380, 620),
                length: traits.number("brow length", 580, 800),
                thickness: if rugged {
                    traits.number("brow", 120, 220)
                } else {
                    traits.number("brow", 70, 140)
                },
                arch: traits.number("brow arch", 50, 280),
                tilt: traits.number("brow tilt", -100, 160),
            },
            blush: !rugged && traits.chance("blush", 60),
        }
    }

    /// Larger and bolder where a pixel is large, as a miniature's are.
    pub fn for_pixels_of(self, pixel: Real) -> Self {
        let coarse = unit(pixel - Real::ONE);
        let thickness = self.brow.thickness.max(pixel * 2 / 3);
        Self {
            radius: lerp(self.radius, hundredths(720), coarse * 2 / 3),
            roundness: lerp(self.roundness, hundredths(95), coarse / 2),
            lashes: self.lashes + coarse / 2,
            brow: Brow { thickness, ..self.brow },
            ..self
        }
    }

    /// Round a unit circle.
    fn outline(&self) -> Outline {
        let towards = |degrees| {
            let (sin, cos) = sin_cos(self.slant + degrees);
            Point::new(cos, sin)
        };
        let mut outline = Outline::default();
        for (index, point) in (0..).zip(&mut outline[..ARC_POINTS]) {
            *point = towards(self.spread + (360 - 2 * self.spread) * index / (ARC_POINTS as i32 - 1));
        }
        let (tip, half) = (towards(0) * sin_cos(self.spread).1.recip(), Real::ONE / 2);
        let tangents = [tip.lerp(outline[ARC_POINTS - 1], half), tip, tip.lerp(outline[0], half)];
        outline[ARC_POINTS..].copy_from_slice(&tangents);
        outline
    }

    pub fn draw(&self, shapes: &mut Shapes, view: &View, pose: &Pose, colours: &Colours) {
        let decals = [-1, 1].map(|side| (side, view.decal(side, self.longitude, self.latitude)));
        let mut both = |rgb, add: &dyn Fn(&mut Shapes, i32, &Decal)| {
            for (side, decal) in &decals {
                add(shapes, *side, decal);
            }
            shapes.paint(rgb);
        };
        if self.blush {
            let cheek =
                oval::<16>(Point::new(whole(3), whole(13) - pose.smile), Point::new(whole(5), whole(3)));
            both(colours.flush, &|shapes, _, decal| decal.add(shapes, cheek));
        }
        let open = (Real::ONE - pose.blink) * self.roundness;
        // The lids meet on a curve that hangs below the middle.
        let lidded = |Point { x, y }| {
            let y = y + product(pose.blink, Real::ONE - product(x, x) / 2) * 2 / 5;
            Point::new(product(x, self.radius), product(y, self.radius))
        };
        let outline = self.outline();
        let white = outline.map(|on| lidded(Point::new(on.x, on.y * open)));
        let rim: Outline = core::array::from_fn(|index| {
            let on = outline[index];
            let weight = if on.y < 0 { hundredths(80) + self.lashes } else { hundredths(55) };
            white[index] + Point::new(on.x * (hundredths(50) + self.lashes / 2), on.y * weight)
        });
        both(INK, &|shapes, _, decal| decal.add(shapes, rim));
        if open > hundredths(5) {
            both(WHITE, &|shapes, _, decal| decal.add(shapes, white));
            let within = |Point { x, y }| {
                let x: Real = Real::clamp(x, Real::NEG_ONE, Real::ONE);
                if product(x, x) + product(y, y) < product(open, open) {
                    return lidded(Point::new(x, y));
                }
                let limit = (Real::ONE - x * x).sqrt() * open;
                lidded(Point::new(x, Real::clamp(y, -limit, limit)))
            };
            let centre = |side: i32| {
                Point::new(pose.gaze.x * side * 2 / 5 + hundredths(8), pose.gaze.y * 2 / 5 - open / 5)
            };
            both(colours.iris, &|shapes, side, decal| {
                decal.add(shapes, disc::<16>(centre(side), self.iris).map(within));
            });
            both(INK, &|shapes, side, decal| {
                decal.add(shapes, disc::<8>(centre(side), self.iris * 3 / 5).map(within));
            });
            if view.shows_detail {
                both(WHITE, &|shapes, side, decal| {
                    let glint = centre(side) - Point::new(self.iris * side / 3, self.iris / 3);
                    decal.add_soft(shapes, disc::<4>(glint, hundredths(22)).map(within));
                });
            }
        }
        both(mix(colours.whiskers, INK, 70), &|shapes, side, decal| {
            decal.add_soft(shapes, self.brow(pose.brows[usize::from(side > 0)]));
        });
    }

    fn brow(&self, raised: Real) -> [Point; 12] {
        let Brow { gap, length, thickness, arch, tilt } = self.brow;
        let height = self.radius * self.roundness + gap + raised * if raised > 0 { 3 } else { 1 };
        stroke(|along| {
            // The inner end moves most, which is what turns surprise into a scowl.
            let y =
                (arch + raised) * (along * along - Real::ONE / 2) + (tilt + raised * 3 / 2) * along - height;
            (
                Point::new(Real::ONE + length * along, y),
                thickness * (whole(4) - along - along * along * 3 / 2) / 4,
            )
        })
    }
}
