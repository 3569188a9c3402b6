//! A lid, worked out for every column.
//!
//! Rows count from the lid's own rim of the screen, so the lower lid is an upper one upside down. *Depth* is
//! how far a pixel's centre is into the lid, in `DEPTH_STEPS` to a pixel.

use core::ops::Range;

use fixed::types::I32F32;

use super::baked::{self, CURVE_LEN, DEPTH_STEPS, Profile, SIZE};
use super::colour::Cover;
use super::runs::Runs;
use super::{Lid, Side};
use crate::math::{Real, nearest};

/// No profile reaches further than this many rows.
const MARGIN: i32 = CURVE_LEN as i32 / DEPTH_STEPS;
const LEVELS: usize = SIZE + 2 * MARGIN as usize;

/// The cosine of a slope in sixteenths, in 256ths. It stops at a half, so a ramp ends a pixel from its edge.
const COSINES: [u8; 29] = {
    let mut table = [0; 29];
    let mut slope = 0;
    while slope < table.len() {
        let cosine = ((1 << 24) / (256 + slope * slope)).isqrt();
        table[slope] = if cosine > 255 {
            255
        } else if cosine < 128 {
            128
        } else {
            cosine as u8
        };
        slope += 1;
    }
    table
};

/// What a lid does to a run of pixels, from the open eye inwards.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LidZone {
    Clear,
    Shadow,
    Edge,
    Roll,
    Fur,
}

pub(super) struct LidShape {
    profile: &'static Profile,
    /// The edge's distance from the rim. A rounded parabola, so it turns at most once.
    edges: [i16; SIZE],
    cosines: [u8; SIZE],
    /// Whether the lid covers more at the corners than between them.
    hollow: bool,
    /// For each row from `-MARGIN`, the columns between the two places where the edge crosses its centre.
    crossings: [[u16; 2]; LEVELS],
    fur_slide: i32,
}

impl LidShape {
    pub(super) const fn new(profile: &'static Profile) -> Self {
        Self {
            profile,
            edges: [0; SIZE],
            cosines: [0; SIZE],
            hollow: true,
            crossings: [[0; 2]; LEVELS],
            fur_slide: 0,
        }
    }

    /// `lid` must be in range. `crown` is in screen radii towards the nose.
    #[inline(never)]
    pub(super) fn set(&mut self, lid: Lid, side: Side, crown: Real) {
        // The edge is a u² + b u + c, with u from -1 at the left to 1 at the right.
        let radius = SIZE as i64 / 2;
        let a = I32F32::from(baked::REST_CURVE - lid.bend);
        let b = I32F32::from((lid.tilt + lid.bend * crown * 2) * side.nose());
        let c = I32F32::from(Real::from_num(radius) - lid.open - lid.bend * crown * crown);

        // Forward differences are exact sums, so rounding cannot add a second turn.
        let (square, linear) = (a / (radius * radius), b / radius);
        let first = 1 - 2 * radius;
        let steps = i64::from(DEPTH_STEPS);
        let mut edge = (square * (first * first) / 4 + linear * first / 2 + c) * steps + I32F32::ONE / 2;
        let mut rise = (square * (first + 1) + linear) * steps;
        let turn = square * 2 * steps;
        for (at, cosine) in self.edges.iter_mut().zip(&mut self.cosines) {
            *at = edge.to_num();
            *cosine = COSINES[(rise.to_num::<i32>().unsigned_abs() as usize).min(COSINES.len() - 1)];
            edge += rise;
            rise += turn;
        }
        self.hollow = turn >= 0;
        self.fur_slide = nearest(lid.open);
        self.find_crossings();
    }

    /// Grows a span outwards from the edge's turning point, a row at a time.
    fn find_crossings(&mut self) {
        let Self { edges, hollow, crossings, .. } = self;
        let sign = if *hollow { 1 } else { -1 };
        let mut left = (0..SIZE).min_by_key(|&x| edges[x] * sign).unwrap_or(0);
        let mut right = left;
        for step in 0..LEVELS {
            let level = if *hollow { step } else { LEVELS - 1 - step };
            let between = |x: usize| (i32::from(edges[x]) < centre_of(level as i32 - MARGIN)) == *hollow;
            while left > 0 && between(left - 1) {
                left -= 1;
            }
            while right < SIZE && between(right) {
                right += 1;
            }
            crossings[level] = [left as u16, right as u16];
        }
    }

    /// The zones that a row passes through, from left to right.
    #[inline]
    pub(super) fn zones(&self, y: usize) -> Runs<LidZone, 9> {
        use LidZone::{Clear, Edge, Fur, Roll, Shadow};
        let [clear, shadow, edge, roll] = [-self.profile.shadow_reach, -1, 1, self.profile.reach]
            .map(|depth| self.crossings[(y as i32 + depth + MARGIN) as usize]);
        let (zones, [a, b, c, d]) = if self.hollow {
            (&[Fur, Roll, Edge, Shadow, Clear, Shadow, Edge, Roll, Fur], [roll, edge, shadow, clear])
        } else {
            (&[Clear, Shadow, Edge, Roll, Fur, Roll, Edge, Shadow, Clear], [clear, shadow, edge, roll])
        };
        Runs::new(zones, [a[0], b[0], c[0], d[0], d[1], c[1], b[1], a[1], SIZE as u16])
    }

    /// Columns outside which the lid hides all of a row.
    #[inline]
    pub(super) fn exposed(&self, y: usize) -> Range<usize> {
        let [left, right] = self.crossings[y + 1 + MARGIN as usize].map(usize::from);
        match (self.hollow, left, right) {
            (true, ..) => left..right,
            (false, 0, _) => right..SIZE,
            (false, _, SIZE) => 0..left,
            (false, ..) => 0..SIZE,
        }
    }

    /// How many rows the lid or its shadow touches.
    pub(super) fn touched_rows(&self) -> usize {
        let furthest = self.edges.iter().copied().max().map_or(0, i32::from);
        (furthest.div_euclid(DEPTH_STEPS) + self.profile.shadow_reach + 1).clamp(0, SIZE as i32) as usize
    }

    #[inline]
    pub(super) fn row(&self, y: usize) -> LidRow<'_> {
        let fur_row = (y as i32 + self.fur_slide).rem_euclid(baked::FUR.len() as i32);
        LidRow {
            profile: self.profile,
            edges: &self.edges,
            cosines: &self.cosines,
            fur: &baked::FUR[fur_row as usize],
            centre: centre_of(y as i32),
        }
    }
}

const fn centre_of(row: i32) -> i32 {
    row * DEPTH_STEPS + DEPTH_STEPS / 2
}

/// One row of a lid.
pub(super) struct LidRow<'a> {
    pub profile: &'static Profile,
    pub edges: &'a [i16; SIZE],
    pub fur: &'static [u8; SIZE],
    /// The row's own distance from the rim.
    pub centre: i32,
    cosines: &'a [u8; SIZE],
}

impl LidRow<'_> {
    #[inline]
    fn depth(&self, x: usize) -> i32 {
        i32::from(self.edges[x]) - self.centre
    }

    #[inline]
    pub(super) fn cover(&self, x: usize) -> Cover {
        Cover::ramp(self.depth(x) * i32::from(self.cosines[x]) / DEPTH_STEPS)
    }

    #[inline]
    pub(super) fn shade(&self, x: usize) -> u32 {
        let (roll, taper) = self.profile.surface[self.depth(x).clamp(0, CURVE_LEN as i32 - 1) as usize];
        u32::from(roll) + ((u32::from(self.fur[x]) * u32::from(taper)) >> 8)
    }

    #[inline]
    pub(super) fn shadow(&self, x: usize) -> u32 {
        self.profile.shadow[(-self.depth(x)).clamp(0, CURVE_LEN as i32 - 1) as usize].into()
    }
}
