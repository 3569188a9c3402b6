//! From the head to the screen. There is no perspective.

use super::skull::Skull;
use super::{Pose, Shapes};
use crate::draw::raster::Point;
use crate::math::{Real, Rotation, Vector, product, whole};

/// Where the middle of the head is at rest.
pub(super) const CENTRE: Point = Point::new(whole(64), whole(72));
/// The head turns about the top of the neck.
const PIVOT: Vector = Vector::new(Real::ZERO, whole(16), whole(4));

pub(super) struct View<'a> {
    pub skull: &'a Skull,
    rotation: Rotation,
    origin: Point,
}

impl<'a> View<'a> {
    pub fn new(skull: &'a Skull, pose: &Pose) -> Self {
        let rotation = Rotation::new(pose.yaw, pose.pitch, pose.roll);
        let shift = PIVOT - rotation.apply(PIVOT);

        Self { skull, rotation, origin: CENTRE + Point::new(shift.x, shift.y) }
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

/// A patch of the skull to draw on, in pixels as seen from the front. It curves from side to side.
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
}
