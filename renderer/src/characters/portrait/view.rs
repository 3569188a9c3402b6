//! From the head to the usual screen, whose pixels are the units of every length. There is no perspective.

use super::skull::Skull;
use super::{Pose, Shapes};
use crate::draw::raster::{Framing, Point};
use crate::math::{Real, Rotation, Vector, hundredths, product, whole};

/// Where the middle of the head is at rest.
pub(super) const CENTRE: Point = Point::new(whole(64), whole(72));
/// The head turns about the top of the neck.
const PIVOT: Vector = Vector::new(Real::ZERO, whole(16), whole(4));

pub(super) struct View<'a> {
    pub skull: &'a Skull,
    /// The size of a pixel.
    pub pixel: Real,
    /// Whether the screen is large enough for glints and strands to be more than specks.
    pub shows_detail: bool,
    /// Whether it is so large that the mesh's flaws, which are under a pixel on the usual screen, would show.
    pub is_enlarged: bool,
    rotation: Rotation,
    origin: Point,
}

impl<'a> View<'a> {
    pub fn new(skull: &'a Skull, pose: &Pose, framing: &Framing) -> Self {
        let rotation = Rotation::new(pose.yaw, pose.pitch, pose.roll);
        let shift = PIVOT - rotation.apply(PIVOT);
        let (pixel, is_enlarged) = (framing.pixel(), framing.flatness().is_some());
        let shows_detail = pixel < hundredths(135);
        Self {
            skull,
            pixel,
            shows_detail,
            is_enlarged,
            rotation,
            origin: CENTRE + Point::new(shift.x, shift.y),
        }
    }

    #[inline(never)]
    pub fn project(&self, point: Vector) -> Point {
        let Vector { x, y, .. } = self.rotation.apply(point);
        Point::new(self.origin.x + x, self.origin.y + y)
    }

    /// Positive beyond the middle of the head.
    pub fn depth(&self, point: Vector) -> Real {
        self.rotation.line_of_sight().dot(point)
    }

    /// A decal on the skull. Its x runs away from the nose on the side of `side`, which is -1 or 1.
    pub fn decal(&self, side: i32, longitude: i32, latitude: i32) -> Decal {
        const STEP_DEGREES: i32 = 16;
        let ring = self.skull.ring(latitude);
        let [inner, middle, outer] =
            [-1, 0, 1].map(|step| ring.at(&self.skull.slice(side * (longitude + step * STEP_DEGREES))));
        let below = self.skull.ring(latitude + 6).at(&self.skull.slice(side * longitude));
        let (across, down) = (((outer.x - inner.x).abs() / 2).recip(), (below.y - middle.y).recip());
        let [inner, origin, outer, below] = [inner, middle, outer, below].map(|point| self.project(point));
        Decal {
            origin,
            outwards: (outer - inner) * (across / 2),
            bend: (outer - origin + (inner - origin)) * (across * across / 2),
            down: (below - origin) * down,
        }
    }
}

/// A patch of the skull to draw on, in units as seen from the front. It curves from side to side.
pub(super) struct Decal {
    origin: Point,
    outwards: Point,
    bend: Point,
    down: Point,
}

impl Decal {
    #[inline(never)]
    pub fn place(&self, Point { x, y }: Point) -> Point {
        let Self { origin, outwards, bend, down } = self;
        Point::new(
            origin.x + product(outwards.x + product(bend.x, x), x) + product(down.x, y),
            origin.y + product(outwards.y + product(bend.y, x), x) + product(down.y, y),
        )
    }

    pub fn add<const N: usize>(&self, shapes: &mut Shapes, contour: [Point; N]) {
        shapes.contour(&contour.map(|point| self.place(point)));
    }

    pub fn add_soft<const N: usize>(&self, shapes: &mut Shapes, contour: [Point; N]) {
        shapes.soft_contour(&contour.map(|point| self.place(point)));
    }
}
