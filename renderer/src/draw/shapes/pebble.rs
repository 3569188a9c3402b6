//! A rounded box that bends.

use fixed::types::I2F14;

use super::POINTS;
use crate::draw::raster::Point;
use crate::math::{Real, lerp, sine, unit};

/// Sines of a quarter turn, in eight steps.
const SINES: [I2F14; 9] = {
    const QUARTER_TURN: u32 = 1 << 30;
    let (mut table, mut step) = ([I2F14::ZERO; _], 0);
    while step < table.len() {
        table[step] = I2F14::from_bits(sine(step as u32 * (QUARTER_TURN / 8), I2F14::FRAC_NBITS) as i16);
        step += 1;
    }
    table
};
/// The sides into which the top and the bottom are cut between the corners, so that they can sag.
const STRETCHES: usize = POINTS / 2 - 2 * SINES.len() + 1;

/// One shape for eyes, brows, cheeks and mouths, so that any of them can ease into any other.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pebble {
    pub centre: Point,
    /// Half the width and the height.
    pub half: Point,
    /// The corners' radii, which are cut down to fit.
    pub corner: Point,
    /// How far the middle hangs below the ends.
    pub sag: Real,
    /// How far the bottom bulges beyond the box. It rounds as it does, into the D of an open mouth.
    pub belly: Real,
    /// How far it drops for each unit to the right.
    pub slope: Real,
}

impl Pebble {
    pub(crate) fn oval(centre: Point, half: Point) -> Self {
        Self { centre, half, corner: half, ..Self::default() }
    }

    /// With corners as round as they can be, but no rounder than `radius`.
    pub(crate) fn rounded(centre: Point, half: Point, radius: Real) -> Self {
        let radius = radius.min(half.x).min(half.y);
        Self { corner: Point::new(radius, radius), ..Self::oval(centre, half) }
    }

    /// A stroke with round ends.
    pub(crate) fn stroke(centre: Point, half: Point, sag: Real, slope: Real) -> Self {
        Self { sag, slope, ..Self::rounded(centre, half, Real::MAX) }
    }

    /// Clockwise from the left. One with no width or no height is a point, and so is not drawn.
    #[inline(never)]
    pub(crate) fn outline(&self) -> [Point; POINTS] {
        let (Self { centre, half, sag, belly, slope, .. }, mut points) = (*self, [self.centre; POINTS]);
        if half.x.min(half.y) < Real::ONE / 16 {
            return points;
        }
        let top = Point::new(self.corner.x.min(half.x), self.corner.y.min(half.y));
        let bottom = Point::new(lerp(top.x, half.x, unit(belly * 3 / half.x)), top.y + belly);
        let (side, per_x) = (half.y - top.y, half.x.recip());
        // A point of the right half, before it is bent, and how far bending moves it and its mirror image.
        let quarter = |index: usize, corner: Point| {
            let inner = half.x - corner.x;
            let (x, y) = match SINES.get(index) {
                Some(&sine) => {
                    let cosine = SINES[SINES.len() - 1 - index];
                    (inner + corner.x * Real::from(cosine), corner.y * Real::from(sine))
                }
                None => (inner - inner * 2 * (index + 1 - SINES.len()) as i32 / STRETCHES as i32, corner.y),
            };
            let (hang, drop) = (sag - sag * (x * per_x) * (x * per_x), x * slope);
            (x, side + y, hang - drop, hang + drop)
        };
        for index in 0..POINTS / 4 {
            let (x, y, left, right) = quarter(index, top);
            points[index] = centre + Point::new(-x, left - y);
            points[POINTS / 2 - 1 - index] = centre + Point::new(x, right - y);
            let (x, y, left, right) = quarter(index, bottom);
            points[POINTS / 2 + index] = centre + Point::new(x, right + y);
            points[POINTS - 1 - index] = centre + Point::new(-x, left + y);
        }
        points
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draw::shapes::at;
    use crate::math::whole;

    #[test]
    fn a_disc_is_round() {
        for point in Pebble::oval(at(0, 0), at(40, 40)).outline() {
            assert!((point.x.to_num::<f64>().hypot(point.y.to_num()) - 40.0).abs() < 0.01, "{point:?}");
        }
    }

    #[test]
    fn a_sag_is_a_parabola() {
        for point in (Pebble { half: at(70, 5), sag: whole(20), ..Pebble::default() }).outline() {
            let middle = 20.0 * (1.0 - (point.x.to_num::<f64>() / 70.0).powi(2));
            assert!(((point.y.to_num::<f64>() - middle).abs() - 5.0).abs() < 0.03, "{point:?}");
        }
    }
}
