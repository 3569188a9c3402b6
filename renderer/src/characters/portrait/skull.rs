//! The head: slices of a barrel, with a chin, cheeks, a nose and ears pushed out of it or into it.
//!
//! Longitude is degrees from the nose towards the right of the screen. Latitude is degrees from the top.

use super::Shapes;
use super::colours::{Colours, shaded};
use super::contours::{CIRCLE, disc};
use super::mesh::Mesh;
use super::person::Traits;
use super::view::View;
use crate::draw::mix;
use crate::draw::raster::Point;
use crate::math::{Real, Vector, hundredths, product, sin_cos, smoothstep, whole};

/// The longitudes of the mesh, closer together on the face.
pub(super) const SLICES: [i32; 22] =
    [-158, -136, -115, -98, -82, -66, -50, -36, -24, -12, 0, 12, 24, 36, 50, 66, 82, 98, 115, 136, 158, 180];
/// The arc is 160°, which leaves the top and the bottom flat.
const TOP: i32 = 10;
pub(super) const BOTTOM: i32 = 170;
const CHEEK_LONGITUDE: i32 = 50;
/// The chin goes down as well as out, by this many units for a whole radius.
const CHIN_DROP: i32 = 12;
const EAR_LONGITUDE: i32 = 115;
const GOLD: [u8; 3] = [244, 196, 72];

#[derive(Clone, Debug)]
pub(super) struct Skull {
    pub radii: Vector,
    /// How square the lower half is.
    jaw: Real,
    /// These two are shares of the radius.
    chin: Real,
    cheek: Real,
    /// How far the ears stand out, in units.
    ear: Real,
    /// How full the lower part of the ear is: round when small, and long when large.
    lobe: Real,
    earrings: bool,
}

/// What all the points at one latitude share.
#[derive(Clone, Copy)]
pub(super) struct Ring {
    pub y: Real,
    pub reach: Real,
    pub chin: Real,
    pub cheek: Real,
}

/// What all the points at one longitude share.
pub(super) struct Slice {
    x: Real,
    z: Real,
    chin: Real,
    cheek: Real,
}

impl Ring {
    #[inline(never)]
    pub fn at(&self, slice: &Slice) -> Vector {
        let chin = product(self.chin, slice.chin);
        let reach = self.reach + chin - product(self.cheek, slice.cheek);
        Vector::new(product(slice.x, reach), self.y + chin * CHIN_DROP, product(slice.z, reach))
    }
}

impl Skull {
    pub fn new(traits: Traits, rugged: bool) -> Self {
        let radii = [("width", 3100, 3950), ("height", 4000, 4900), ("depth", 3400, 3800)];
        let [x, y, z] = radii.map(|(key, least, most)| traits.number(key, least, most));
        Self {
            radii: Vector::new(x, y, z),
            jaw: if rugged { traits.number("jaw", 10, 105) } else { traits.number("jaw", -15, 60) },
            chin: traits.number("chin", 10, 30),
            cheek: traits.number("cheek", 0, 11),
            ear: traits.number("ear", 900, 1350),
            lobe: traits.number("lobe", 0, 100),
            earrings: !rugged && traits.chance("earrings", 50),
        }
    }

    pub fn ring(&self, latitude: i32) -> Ring {
        let (sin, cos) = sin_cos(latitude);
        let squareness = if latitude > 90 { self.jaw } else { hundredths(25) };
        Ring {
            y: -self.radii.y * cos,
            reach: sin + squareness * sin * (Real::ONE - sin),
            chin: self.chin * bump(latitude, [100, 148, 210]),
            cheek: self.cheek * bump(latitude, [92, 120, 152]),
        }
    }

    pub fn slice(&self, longitude: i32) -> Slice {
        let (sin, cos) = sin_cos(longitude);
        let hollow = longitude.abs() * 90 / CHEEK_LONGITUDE;
        Slice {
            x: self.radii.x * sin,
            z: -self.radii.z * cos,
            chin: cos.max(Real::ZERO),
            cheek: if hollow < 180 { sin_cos(hollow).0 } else { Real::ZERO },
        }
    }

    pub fn draw(&self, shapes: &mut Shapes, view: &View, colours: &Colours, ears: bool) {
        const RINGS: usize = ((BOTTOM - TOP) / 10 + 3) as usize;
        let rings: [Ring; RINGS] = core::array::from_fn(|index| {
            let latitude = index as i32 * 10;
            let ring = self.ring(latitude.clamp(TOP, BOTTOM));
            // The first and the last close the flat ends.
            if (TOP..=BOTTOM).contains(&latitude) {
                ring
            } else {
                Ring { reach: Real::ZERO, chin: Real::ZERO, ..ring }
            }
        });
        let slices = SLICES.iter().map(|&longitude| self.slice(longitude));
        let mesh =
            Mesh(slices.map(|slice| rings.each_ref().map(|ring| view.project(ring.at(&slice)))).collect());
        if ears {
            self.draw_ears(shapes, view, colours, false);
        }
        shapes.sides(&|side| mesh.near_side(side));
        shapes.paint(colours.shade);
        // The lit part is the same outline, shrunk towards the light.
        let light = view.project(Vector::default()) - Point::new(whole(17), whole(18));
        let lit =
            |point: Point| Point::new(point.x + (light.x - point.x) / 13, point.y + (light.y - point.y) / 16);
        shapes.sides(&|side| mesh.near_side(&mut |from, to| side(lit(from), lit(to))));
        shapes.paint(colours.skin);
        if ears {
            self.draw_ears(shapes, view, colours, true);
        }
    }

    /// Draws those that are nearer than the middle of the head, or those that are not.
    fn draw_ears(&self, shapes: &mut Shapes, view: &View, colours: &Colours, near: bool) {
        for side in [-1, 1] {
            let root = self.ring(98).at(&self.slice(side * EAR_LONGITUDE));
            if (view.depth(root) < 0) != near {
                continue;
            }
            let (sin, cos) = sin_cos(side * EAR_LONGITUDE);
            let place = |Point { x, y }| view.project(root + Vector::new(x * sin, y, -(x * cos)));
            let drop = whole(7) + self.lobe * 4;
            let flap = CIRCLE.map(|on| {
                let y = on.y * if on.y > 0 { drop } else { whole(7) };
                // It leans, so that the top stands out further than the lobe.
                Point::new(self.ear * (on.x * 12 + whole(6)) / 20 - y / 5, y)
            });
            shapes.contour(&flap.map(place));
            shapes.paint(mix(colours.flush, colours.shade, 70));
            let hollow = |point: Point| Point::new(point.x / 2 + self.ear / 5, point.y / 2);
            shapes.contour(&core::array::from_fn::<_, 8, _>(|index| place(hollow(flap[2 * index]))));
            shapes.paint(mix(colours.shade, shaded(colours.shade), 130));
            if self.earrings {
                shapes
                    .contour(&disc::<8>(place(Point::new(self.ear / 5, drop + Real::ONE)), hundredths(260)));
                shapes.paint(GOLD);
            }
        }
    }
}

/// Rises smoothly from 0 at `start` to 1 at `peak`, and is 0 again at `end`.
pub(super) fn bump(at: i32, [start, peak, end]: [i32; 3]) -> Real {
    let (gone, whole_way) = if at < peak { (at - start, peak - start) } else { (end - at, end - peak) };
    smoothstep(Real::ONE * gone / whole_way)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::motion::ambient::Seed;

    #[test]
    fn cheeks_are_deepest_at_50_degrees_and_the_chin_is_only_in_front() {
        let skull = Skull::new(Traits(Seed::of("any")), false);
        assert_eq!((0..=180).max_by_key(|&longitude| skull.slice(longitude).cheek), Some(50));
        assert_eq!([0, 100, 180].map(|longitude| skull.slice(longitude).cheek), [Real::ZERO; 3]);
        assert!((-180..=180).all(|longitude| (skull.slice(longitude).chin > 0) == (longitude.abs() < 90)));
    }
}
