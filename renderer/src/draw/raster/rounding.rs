//! Making a curve of an outline that has too few sides for its size, by cutting its corners again and again.
//!
//! A cut never leaves the outline's hull, and a long side stays straight.

use super::Point;
use crate::math::Real;

/// How an outline's corners are cut.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rounding {
    /// How far a side may stray from the curve.
    pub flatness: Real,
    /// Whether a turn of about 80° or more is meant as a corner.
    pub keeps_corners: bool,
}

/// An offset in 1/256 of a unit, in which every product here fits 32 bits.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Step(i32, i32);

const STEP_SHIFT: u32 = Real::FRAC_NBITS - 8;
const LONGEST_SIDE: i32 = 512 << 8;
const LONGEST_ARM: i32 = 32 << 8;

impl Step {
    fn between(from: Point, to: Point) -> Self {
        let run = |from: Real, to: Real| {
            ((to.to_bits() >> STEP_SHIFT) - (from.to_bits() >> STEP_SHIFT)).clamp(-LONGEST_SIDE, LONGEST_SIDE)
        };
        Self(run(from.x, to.x), run(from.y, to.y))
    }

    /// Within 3 %, and 0 only for no step at all.
    fn length(self) -> i32 {
        let (long, short) = (self.0.abs().max(self.1.abs()), self.0.abs().min(self.1.abs()));
        long.max((long * 7 + short * 4) / 8)
    }

    fn times(self, numerator: i32, denominator: i32) -> Self {
        Self(self.0 * numerator / denominator, self.1 * numerator / denominator)
    }

    fn plus(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }

    fn taken_from(self, point: Point) -> Point {
        point + Point::new(Real::from_bits(self.0 << STEP_SHIFT), Real::from_bits(self.1 << STEP_SHIFT))
    }
}

impl Rounding {
    /// Gives the points of the rounded outline, in order.
    #[inline(never)]
    pub fn round(self, outline: &[Point], emit: &mut dyn FnMut(Point)) {
        let ends = || outline.iter().copied().zip(outline.iter().skip(1).chain(outline.first()).copied());
        let sides =
            || ends().map(|(from, to)| (from, Step::between(from, to))).filter(|side| side.1 != Step(0, 0));
        let Some((_, mut arriving)) = sides().last() else { return };
        for (corner, leaving) in sides() {
            let [back, ahead] = self.arms(arriving.times(-1, 1), leaving);
            self.cut(corner, back, ahead, emit);
            arriving = leaving;
        }
    }

    /// As much of a corner's two sides as the curve may use: the same length of each.
    #[inline(never)]
    fn arms(self, back: Step, ahead: Step) -> [Step; 2] {
        let length = back.length().min(ahead.length()).min(LONGEST_ARM);
        let [back, ahead] = [back.times(length, back.length()), ahead.times(length, ahead.length())];
        if !self.keeps_corners {
            return [back, ahead];
        }
        // The arms shorten to nothing from 54° to 81°, so that a moving corner does not snap.
        let share = ((length * 13 - back.plus(ahead).length() * 10) / 4).clamp(0, length);
        [back.times(share, length), ahead.times(share, length)]
    }

    #[inline(never)]
    fn cut(self, corner: Point, back: Step, ahead: Step, emit: &mut dyn FnMut(Point)) {
        // A side strays from its arc by an eighth of its length times the turn.
        if back.plus(ahead).length() <= (self.flatness.to_bits() >> (STEP_SHIFT - 3)).max(8) {
            return emit(corner);
        }
        let [first, second] = [back.times(1, 4), ahead.times(1, 4)];
        let chord = second.plus(first.times(-1, 1));
        self.cut(first.taken_from(corner), back.times(1, 2), chord, emit);
        self.cut(second.taken_from(corner), chord.times(-1, 1), ahead.times(1, 2), emit);
    }
}

/// Closes up each side of a mesh's outline that is seen end on, or that doubles back along its neighbours.
/// Either would be taken for a corner.
#[inline(never)]
pub(super) fn unfold(outline: &mut [Point]) {
    const END_ON: i32 = 3 << 7;
    let count = outline.len();
    for index in 0..count {
        let [before, from, to, after] = [0, 1, 2, 3].map(|step| (index + step) % count);
        let side = Step::between(outline[from], outline[to]);
        let doubles_back = |other: Step| {
            let length = side.length();
            (1..other.length().min(LONGEST_ARM)).contains(&length)
                && side.plus(other.times(length, other.length())).length() < length * 2 / 3
        };
        let neighbours = [(before, from), (to, after)].map(|(a, b)| Step::between(outline[a], outline[b]));
        if side.length() < END_ON || neighbours.into_iter().all(doubles_back) {
            outline[from] = outline[from].lerp(outline[to], Real::ONE / 2);
            outline[to] = outline[from];
        }
    }
}

#[cfg(test)]
mod tests {
    extern crate std;

    use std::vec::Vec;

    use super::*;
    use crate::draw::raster::ellipse;
    use crate::draw::shapes::at;

    fn rounded(outline: &[Point], keeps_corners: bool) -> Vec<Point> {
        let mut points = Vec::new();
        Rounding { flatness: Real::ONE / 10, keeps_corners }.round(outline, &mut |point| points.push(point));
        points
    }

    #[test]
    fn a_polygon_becomes_a_circle() {
        let points = rounded(&ellipse::<16>(at(0, 0), at(60, 60)), true);
        let middles = points.windows(2).map(|side| side[0].lerp(side[1], Real::ONE / 2));
        for point in points.iter().copied().chain(middles) {
            let radius = point.x.to_num::<f64>().hypot(point.y.to_num());
            assert!((58.75..59.0).contains(&radius), "{radius}");
        }
    }

    #[test]
    fn a_fold_is_closed_up_and_a_zigzag_is_not() {
        let mut folded = [at(0, 0), at(22, 0), at(18, 0), at(40, 0), at(20, 30)];
        unfold(&mut folded);
        assert_eq!(folded, [at(0, 0), at(20, 0), at(20, 0), at(40, 0), at(20, 30)]);
        let zigzag = [at(0, 0), at(5, -9), at(9, -1), at(15, -9), at(20, 30)];
        let mut kept = zigzag;
        unfold(&mut kept);
        assert_eq!(kept, zigzag);
    }

    #[test]
    fn square_corners_stay_unless_all_are_to_go() {
        let square = [at(0, 0), at(9, 0), at(9, 0), at(9, 9), at(0, 9)];
        assert_eq!(rounded(&square, true), [at(0, 0), at(9, 0), at(9, 9), at(0, 9)]);
        assert!(rounded(&square, false).iter().all(|point| !square.contains(point)));
        assert_eq!([rounded(&[], true), rounded(&[at(1, 1); 3], true)], [[]; 2]);
    }
}
