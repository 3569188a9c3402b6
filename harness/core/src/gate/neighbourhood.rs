//! What the surroundings of a differing pixel say of it: could anti-aliasing have done this?
//!
//! Renderers blend sRGB codes, so blends are straight lines there and the tests work on codes. What they
//! leave unexplained is then measured as ΔE.

use std::array;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x8, i32x8};

use crate::frame::Rgb;
use crate::measure::{Planes, lab};
use crate::settings::Distance;
use crate::vector;

const RADIUS: usize = 2;
const SIDE: usize = 2 * RADIUS + 1;
const AREA: usize = SIDE * SIDE;
const CENTRE: usize = AREA / 2;
/// The 3×3 pixels around the centre.
const NEAR: [usize; 9] = [6, 7, 8, 11, 12, 13, 16, 17, 18];
const BLUR: [f32; 9] = [0.0625, 0.125, 0.0625, 0.125, 0.25, 0.125, 0.0625, 0.125, 0.0625];

/// Renderers disagree on the weight of thin strokes and on where a tapering one ends. This share of the
/// contrast within `STROKE_REACH_PX` is allowed for it.
const STROKE_SLACK: f32 = 0.15;
const STROKE_REACH_PX: usize = 4;

/// No colour moves further than this when each of its channels changes by a code. It saves conversions.
const MOST_DE_PER_CODE: f32 = 2.5;

/// Of the reference, then of the frame.
pub(super) type Pixels<'a> = [&'a [Rgb]; 2];

type Colour = [f32; 3];
/// One frame's pixels in a neighbourhood, a channel at a time so that loops over them vectorise.
type Channels = [[f32; AREA]; 3];

/// The 5×5 pixels of both frames around one that is seen. Nothing depends on an unseen pixel's colour.
pub(super) struct Neighbourhood<'a> {
    planes: &'a Planes,
    rgb: Pixels<'a>,
    x: usize,
    y: usize,
    /// An unseen place repeats the centre, so it adds no contrast.
    frames: [Channels; 2],
    /// The second frame less the first at `NEAR`, and zero where unseen.
    change: [[f32; 9]; 3],
    /// `change`, blurred.
    blurred_change: Colour,
    /// The spread of each channel of each frame.
    contrast: [Colour; 2],
}

impl<'a> Neighbourhood<'a> {
    pub(super) fn around(planes: &'a Planes, rgb: Pixels<'a>, index: usize) -> Self {
        let (x, y) = (index % planes.size.width(), index / planes.size.width());
        let corner = index.wrapping_sub(RADIUS * planes.size.width() + RADIUS);
        let (mut pixels, mut is_seen) = ([[0; AREA]; 2], [true; AREA]);
        if planes.seen.surrounds(x, y, RADIUS) {
            for (pixels, frame) in pixels.iter_mut().zip(rgb) {
                for (down, row) in pixels.as_chunks_mut::<SIDE>().0.iter_mut().enumerate() {
                    let source = &frame[corner + down * planes.size.width()..][..SIDE];
                    row.iter_mut().zip(source).for_each(|(word, &pixel)| *word = packed(pixel));
                }
            }
        } else {
            for i in 0..AREA {
                let place =
                    seen_at(planes, (x + i % SIDE).wrapping_sub(RADIUS), (y + i / SIDE).wrapping_sub(RADIUS));
                is_seen[i] = place.is_some();
                [pixels[0][i], pixels[1][i]] = rgb.map(|frame| packed(frame[place.unwrap_or(index)]));
            }
        }
        let (mut frames, mut change) = ([[[0.0; AREA]; 3]; 2], [[0.0; 9]; 3]);
        let contrast = [0, 1]
            .map(|side| dispatch!(vector::level(), simd => unpack(simd, &pixels[side], &mut frames[side])));
        for (near, i) in NEAR.into_iter().enumerate().filter(|&(_, i)| is_seen[i]) {
            for c in 0..3 {
                change[c][near] = frames[1][c][i] - frames[0][c][i];
            }
        }
        let blurred_change = array::from_fn(|c| (0..9).map(|i| change[c][i] * BLUR[i]).sum());
        Self { planes, rgb, x, y, frames, change, blurred_change, contrast }
    }

    /// How far the strongest edge here would have to move to make this difference, in pixels. It is 1 or
    /// more for something drawn on a flat ground.
    pub(super) fn shift_px(&self) -> f32 {
        let (_, contrast) = range(self.contrast.as_flattened());
        // A hard edge changes one pixel by the whole step; a soft one spreads that over three.
        let moved = |change: &[f32; 9]| change[4].abs().max(change.iter().sum::<f32>().abs() / 3.0);
        self.change.iter().map(moved).fold(0.0, f32::max) / contrast.max(1.0)
    }

    /// The pixel's own change and the strongest contrast here, in codes.
    pub(super) fn change_and_contrast(&self) -> (f32, f32) {
        let change = self.change.iter().map(|change| change[4].abs()).fold(0.0, f32::max);
        (change, range(self.contrast.as_flattened()).1)
    }

    /// Whether either frame, blurred, is over `limit` from what more or less of two of the other frame's
    /// colours would give.
    pub(super) fn is_recoloured(&self, distance: Distance, limit: f32) -> bool {
        let may_matter = |change: Colour| change.iter().any(|codes| codes.abs() * MOST_DE_PER_CODE > limit);
        may_matter(self.blurred_change)
            && (0..2).any(|side| {
                let (own, other) = self.blurred(side);
                let steps: Channels = array::from_fn(|c| self.frames[side][c].map(|value| value - own[c]));
                let mut rest: Colour = array::from_fn(|c| other[c] - own[c]);
                (0..2).all(|_| {
                    rest = without_best_step(rest, &steps);
                    may_matter(rest)
                        && difference(distance, other, array::from_fn(|c| other[c] - rest[c])) > limit
                })
            })
    }

    /// The ΔE by which either frame, blurred, lies outside the range that the other has within a pixel.
    pub(super) fn stray_de(&self, distance: Distance) -> f32 {
        let stray = |side: usize| {
            if (0..3).all(|c| self.blurred_change[c].abs() <= STROKE_SLACK * self.contrast[side][c]) {
                return 0.0;
            }
            let (_, other) = self.blurred(side);
            let ranges = self.frames[side].each_ref().map(|channel| range(&NEAR.map(|at| blur(channel, at))));
            if (0..3).all(|c| (ranges[c].0..=ranges[c].1).contains(&other[c])) {
                return 0.0;
            }
            let slack = self.wide_contrast(side).map(|contrast| STROKE_SLACK * contrast);
            let nearest = array::from_fn(|c| other[c].clamp(ranges[c].0 - slack[c], ranges[c].1 + slack[c]));
            difference(distance, other, nearest)
        };
        stray(0).max(stray(1))
    }

    /// The ΔE by which either frame's pixel, unblurred, is further from the other's than anything near could
    /// account for. On a flat ground that is its whole ΔE.
    pub(super) fn speck_de(&self, distance: Distance) -> f32 {
        let centre = |side: usize| self.frames[side].each_ref().map(|channel| channel[CENTRE]);
        let speck = |side: usize| {
            let (own, other) = (centre(side), centre(1 - side));
            if (0..3).all(|c| (other[c] - own[c]).abs() <= self.contrast[side][c]) {
                return 0.0;
            }
            let slack = self.wide_contrast(side).into_iter().fold(0.0, f32::max);
            difference(distance, other, array::from_fn(|c| other[c].clamp(own[c] - slack, own[c] + slack)))
        };
        speck(0).max(speck(1))
    }

    /// The blurred colour of frame `side`, then that of the other frame.
    fn blurred(&self, side: usize) -> (Colour, Colour) {
        let own = self.frames[side].each_ref().map(|channel| blur(channel, CENTRE));
        let sign = if side == 0 { 1.0 } else { -1.0 };
        (own, array::from_fn(|c| own[c] + sign * self.blurred_change[c]))
    }

    fn wide_contrast(&self, side: usize) -> Colour {
        let reach = |centre: usize| centre.saturating_sub(STROKE_REACH_PX)..=centre + STROKE_REACH_PX;
        let (mut low, mut high) = ([u8::MAX; 3], [0; 3]);
        for y in reach(self.y) {
            for place in reach(self.x).filter_map(|x| seen_at(self.planes, x, y)) {
                let pixel = self.rgb[side][place];
                low = array::from_fn(|c| low[c].min(pixel[c]));
                high = array::from_fn(|c| high[c].max(pixel[c]));
            }
        }
        array::from_fn(|c| f32::from(high[c] - low[c]))
    }
}

/// The index of the pixel at `x`, `y`, if it is in the frame and seen.
pub(super) fn seen_at(planes: &Planes, x: usize, y: usize) -> Option<usize> {
    let (width, height) = (planes.size.width(), planes.size.height());
    (x < width && y < height && planes.seen.at(x, y)).then(|| y * width + x)
}

fn packed([r, g, b]: Rgb) -> i32 {
    i32::from_le_bytes([r, g, b, 0])
}

/// Parts [`packed`] pixels into `channels`, and returns the spread of each.
#[expect(clippy::inline_always, reason = "vector code takes its instruction set from its caller")]
#[inline(always)]
fn unpack<S: Simd>(simd: S, pixels: &[i32; AREA], channels: &mut Channels) -> Colour {
    let mut spread = [0.0; 3];
    for (c, channel) in channels.iter_mut().enumerate() {
        let (mut low, mut high) = (i32x8::splat(simd, 255), i32x8::splat(simd, 0));
        for at in [0, 8, 16, AREA - 8] {
            let codes = (i32x8::from_slice(simd, &pixels[at..][..8]) >> (8 * c as u32)) & 255;
            codes.to_float::<f32x8<S>>().store_slice(&mut channel[at..][..8]);
            (low, high) = (low.min(codes), high.max(codes));
        }
        spread[c] = (high.reduce_max() - low.reduce_min()) as f32;
    }
    spread
}

fn blur(channel: &[f32; AREA], at: usize) -> f32 {
    NEAR.iter().zip(BLUR).map(|(near, weight)| channel[at + near - CENTRE] * weight).sum()
}

fn range(values: &[f32]) -> (f32, f32) {
    // Plain comparisons, since `f32::min` pays for a NaN that cannot occur.
    values.iter().fold((f32::MAX, f32::MIN), |(low, high), &value| {
        (if value < low { value } else { low }, if value > high { value } else { high })
    })
}

/// What is left of `change` after going up to one whole step, forwards or back, along the best of `steps`.
fn without_best_step(change: Colour, [r, g, b]: &Channels) -> Colour {
    let (mut shares, mut gains) = ([0.0; AREA], [0.0; AREA]);
    for i in 0..AREA {
        let length = r[i] * r[i] + g[i] * g[i] + b[i] * b[i] + f32::EPSILON;
        let along = r[i] * change[0] + g[i] * change[1] + b[i] * change[2];
        shares[i] = (along / length).clamp(-1.0, 1.0);
        gains[i] = shares[i] * (2.0 * along - shares[i] * length);
    }
    let most = gains.iter().fold(gains[0], |most, &gain| if gain > most { gain } else { most });
    let best = gains.iter().position(|&gain| gain >= most).unwrap_or(0);
    array::from_fn(|c| change[c] - shares[best] * [r, g, b][c][best])
}

fn difference(distance: Distance, one: Colour, other: Colour) -> f32 {
    let [one, other]: [Rgb; 2] = [one, other].map(|colour| colour.map(|value| (value + 0.5) as u8));
    if one == other { 0.0 } else { distance.between(lab::of(one), lab::of(other)) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unpacking_sees_every_pixel_of_a_window() {
        vector::tests::at_every_level(|| {
            for odd in 0..AREA {
                let pixels: [Rgb; AREA] =
                    array::from_fn(|i| if i == odd { [255, 0, 7] } else { [1, 200, 7] });
                let mut channels = [[0.0; AREA]; 3];
                let spread =
                    dispatch!(vector::level(), simd => unpack(simd, &pixels.map(packed), &mut channels));
                assert_eq!(spread.map(|codes| codes as u8), [254, 200, 0]);
                assert_eq!(array::from_fn(|i| channels.map(|channel| channel[i] as u8)), pixels);
            }
        });
    }

    #[test]
    fn no_code_is_worth_more_than_the_shortcut_assumes() {
        let levels = || (1..24).chain((24..255).step_by(23)).map(|level: u8| f32::from(level));
        for colour in levels().flat_map(|r| levels().flat_map(move |g| levels().map(move |b| [r, g, b]))) {
            for step in [[1.0, 1.0, 1.0], [-1.0, 1.0, 1.0], [1.0, -1.0, 1.0], [1.0, 1.0, -1.0]] {
                let next = array::from_fn(|c| colour[c] + step[c]);
                for distance in [Distance::Cie76, Distance::Ciede2000] {
                    let moved = difference(distance, colour, next);
                    assert!(moved <= MOST_DE_PER_CODE, "{colour:?} moves by {moved}");
                }
            }
        }
    }
}
