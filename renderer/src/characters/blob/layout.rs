//! Where a blob, and what floats beside it, go on each screen.

use super::body::Body;
use super::drawing::{CENTRE, UNIT};
use super::{Accessory, SCREEN};
use crate::draw::Window;
use crate::draw::raster::{Framing, Point};
use crate::draw::shapes::at;
use crate::math::{Real, hundredths, lerp, unit, whole};

const MIDDLE: Point = at(120, 120);

#[derive(Clone, Debug)]
pub(super) struct Layout {
    pub framing: Framing,
    /// Where a Z appears, and where it fades.
    pub snore: [Point; 2],
    /// The bubbles of a thought, from the smallest.
    pub thoughts: [Point; 3],
    /// The sizes of those two, as factors. They follow the screen and not the body.
    pub zed_scale: Real,
    pub bubble_scale: Real,
    /// How many Zs are in the air.
    pub zeds: i32,
}

/// From 0, on a screen of the usual size or more, to 1 on one so small that the blob should fill it.
pub(super) fn closeness(screen: Window) -> Real {
    let Point { x, y } = Framing::native(screen).half();
    unit((MIDDLE.x - x.min(y)) / 72)
}

impl Layout {
    pub fn new(screen: Window, is_round: bool, body: &Body, accessory: Accessory) -> Self {
        let plain = Framing::fitting(screen, is_round, MIDDLE, Framing::native(SCREEN).half());
        let framing = close_up(plain, body, accessory);
        // A Z of under 5 pixels is a smudge.
        let boldness = (hundredths(42) / plain.scale).max(Real::ONE);
        let (zoom, spare) = (plain.scale / framing.scale, plain.half() * plain.pixel() - MIDDLE);
        let place = |point: Point| {
            let offset = (point - MIDDLE) * (Real::ONE - (boldness - Real::ONE) / 9);
            let outwards = |offset: Real, spare: Real| {
                offset + (spare / 2).clamp(Real::ZERO, whole(40)) * offset.signum()
            };
            let spread = Point::new(outwards(offset.x, spare.x), outwards(offset.y, spare.y));
            framing.focus + if is_round { offset } else { spread } * zoom
        };
        // Round glass has no corners to drift into, so they follow its rim.
        let (snore, thoughts) = if is_round {
            ([at(216, 104), at(186, 36)], [at(27, 84), at(37, 63), at(54, 41)])
        } else {
            let bubble = |step| at(48, 50) - at(11, 12) * whole(step) * whole(6 + step) * (Real::ONE / 7);
            ([at(180, 68), at(222, 18)], [0, 1, 2].map(bubble))
        };
        Self {
            framing,
            snore: snore.map(place),
            thoughts: thoughts.map(place),
            zed_scale: boldness * zoom,
            bubble_scale: zoom,
            zeds: if boldness > hundredths(115) { 2 } else { 3 },
        }
    }
}

/// Larger on a small screen, and smaller where a large blob would touch the rim of round glass.
fn close_up(plain: Framing, body: &Body, accessory: Accessory) -> Framing {
    let (mut top, mut side) = (Real::ZERO, Real::ZERO);
    visit_extremes(body, accessory, &mut |point| (top, side) = (top.min(point.y), side.max(point.x)));
    let bottom = body.bottom + whole(6) + body.face_scale * 7;
    let closeness = closeness(plain.screen);
    let focus = MIDDLE.lerp(CENTRE + Point::new(Real::ZERO, (top + bottom) / 2), closeness);
    let extent = if plain.is_round {
        let mut squared = Real::ZERO;
        visit_extremes(body, accessory, &mut |point| {
            // In quarters, so that the squares fit.
            let [x, y] = [point.x, CENTRE.y + point.y - focus.y].map(|length| length / 4);
            squared = squared.max(x * x + y * y);
        });
        Point::new(squared.sqrt() * 4, Real::ZERO)
    } else {
        Point::new(side, (bottom - top) / 2)
    };
    let filling = Framing::fitting(plain.screen, plain.is_round, focus, extent * hundredths(104)).scale;
    let far = if plain.is_round { plain.scale.min(filling) } else { plain.scale };
    Framing { focus, scale: lerp(far, filling.min(plain.scale * 3 / 2), closeness), ..plain }
}

/// Gives the furthest places that the bundled expressions take the blob, from its centre, folded to the right.
#[inline(never)]
fn visit_extremes(body: &Body, accessory: Accessory, visit: &mut dyn FnMut(Point)) {
    let seesaw = UNIT * 11 / 10;
    let antennae = body.antenna_roots().map(|root| Point::new(root.x.abs() + whole(17), root.y - whole(23)));
    let sweat = at(58, -34) * body.face_scale;
    let antennae = antennae.iter().filter(|_| accessory == Accessory::Antennae);
    let fringe = body.outline[0] - at(0, if accessory == Accessory::Fringe { 5 } else { 0 });
    for point in body.outline.iter().chain(antennae).chain([&sweat, &fringe]) {
        // Stretched tall at the top of a bob, and slumped wide at the bottom.
        for (width, height, bob) in [(100, 106, -35), (106, 93, 10)] {
            let y = body.bottom + (point.y - body.bottom) * height / 100 + UNIT * bob / 10;
            visit(Point::new(point.x.abs() * width / 100 + seesaw, y));
        }
    }
    let shadow = body.face_scale * 49;
    for (x, y) in [(shadow, shadow / 20), (shadow / 2, shadow / 7)] {
        visit(Point::new(x + seesaw, body.bottom + whole(6) + y));
    }
}
