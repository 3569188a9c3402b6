//! The arithmetic on a run of pixels, in vectors.
//!
//! Each lane takes the steps of `lab::of` in the same order, and none is fused or approximate, so every
//! instruction set gives the same bits.

#![expect(clippy::inline_always, reason = "vector code takes its instruction set from its caller")]

use std::ops::Range;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::bitmap::{RUN_PX, ones};
use super::lab::{LINEAR, ROOT_GUESS_BIAS, TO_RELATIVE_XYZ, TOE, TOE_OFFSET, TOE_SLOPE};
use super::linear::{Linear, Run};
use super::regions::STEP_SQUARED;
use crate::settings::Distance;
use crate::vector;

#[inline(always)]
fn channels<S: Simd>(simd: S, Linear([r, g, b]): &Linear, x: usize) -> [S::f32s; 3] {
    [load(simd, r, x), load(simd, g, x), load(simd, b, x)]
}

#[inline(always)]
fn load<S: Simd>(simd: S, values: &[f32], x: usize) -> S::f32s {
    S::f32s::from_slice(simd, &values[x..][..S::f32s::LEN])
}

#[inline(always)]
fn store<S: Simd>(vector: S::f32s, values: &mut Run, x: usize) {
    vector.store_slice(&mut values[x..][..S::f32s::LEN]);
}

/// X, Y or Z.
#[inline(always)]
fn mixed<S: Simd>([r, g, b]: [S::f32s; 3], axis: usize) -> S::f32s {
    let [from_r, from_g, from_b] = TO_RELATIVE_XYZ[axis];
    r * from_r + g * from_g + b * from_b
}

#[inline(always)]
fn root_guess<S: Simd>(t: S::f32s) -> S::f32s {
    let third = t.max(TOE).bitcast::<S::i32s>().to_float::<S::f32s>() * (1.0 / 3.0);
    (third.to_int::<S::i32s>() + ROOT_GUESS_BIAS as i32).bitcast()
}

/// CIE's lightness curve.
#[inline(always)]
fn compressed<S: Simd>(t: S::f32s, guess: S::f32s) -> S::f32s {
    let (above_toe, cube) = (t.max(TOE), guess * guess * guess);
    let (high, mixed, low) = (above_toe * above_toe, above_toe * cube * 7.0, cube * cube);
    let root = guess * (high * 2.8 + (mixed + low)) / (low * 2.8 + (mixed + high));
    t.simd_gt(TOE).select(root, t * TOE_SLOPE + TOE_OFFSET)
}

#[inline(always)]
fn opponents<S: Simd>([x, y, z]: [S::f32s; 3]) -> [S::f32s; 3] {
    [y * 116.0 - 16.0, (x - y) * 500.0, (y - z) * 200.0]
}

#[inline(always)]
fn to_lab<S: Simd>(linear: [S::f32s; 3]) -> [S::f32s; 3] {
    let mut axes = linear;
    for (axis, value) in axes.iter_mut().enumerate() {
        let t = mixed::<S>(linear, axis);
        *value = compressed::<S>(t, root_guess::<S>(t));
    }
    opponents::<S>(axes)
}

/// Replaces a run's channels with those of X, Y and Z that are `wanted`, through the lightness curve.
///
/// Short loops let the processor overlap more of the long chains of arithmetic than one loop would.
#[inline(always)]
fn compress_in_place<S: Simd>(simd: S, run: &mut Linear, wanted: Range<usize>, guesses: &mut Linear) {
    for x in (0..RUN_PX).step_by(S::f32s::LEN) {
        let linear = channels(simd, run, x);
        for axis in wanted.clone() {
            let t = mixed::<S>(linear, axis);
            store::<S>(t, &mut run.0[axis], x);
            store::<S>(root_guess::<S>(t), &mut guesses.0[axis], x);
        }
    }
    for axis in wanted {
        for x in (0..RUN_PX).step_by(S::f32s::LEN) {
            let value = compressed::<S>(load(simd, &run.0[axis], x), load(simd, &guesses.0[axis], x));
            store::<S>(value, &mut run.0[axis], x);
        }
    }
}

/// L\* alone, of the first run. All three are used up.
#[inline(always)]
pub(super) fn lightness<S: Simd>(simd: S, [linear, _, spare]: &mut [Linear; 3], lightness: &mut Run) {
    compress_in_place(simd, linear, 1..2, spare);
    for x in (0..RUN_PX).step_by(S::f32s::LEN) {
        store::<S>(load(simd, &linear.0[1], x) * 116.0 - 16.0, lightness, x);
    }
}

/// L\* of the first two runs and the CIE76 distance between them. It uses all three up, and returns the pixels
/// that differ.
#[inline(always)]
pub(super) fn compare<S: Simd>(
    simd: S,
    [one, other, spare]: &mut [Linear; 3],
    [first, second]: [&mut Run; 2],
    distances: &mut Run,
) -> u64 {
    let mut differs = 0;
    for x in (0..RUN_PX).step_by(S::f32s::LEN) {
        let (one, other) = (channels(simd, one, x), channels(simd, other, x));
        differs |= (one[0].simd_ne(other[0]) | one[1].simd_ne(other[1]) | one[2].simd_ne(other[2]))
            .to_bitmask()
            << x;
    }
    compress_in_place(simd, one, 0..3, spare);
    compress_in_place(simd, other, 0..3, spare);
    for x in (0..RUN_PX).step_by(S::f32s::LEN) {
        let (one, other) = (opponents::<S>(channels(simd, one, x)), opponents::<S>(channels(simd, other, x)));
        let (l, a, b) = (one[0] - other[0], one[1] - other[1], one[2] - other[2]);
        store::<S>(one[0], first, x);
        store::<S>(other[0], second, x);
        store::<S>((l * l + a * a + b * b).sqrt(), distances, x);
    }
    differs
}

/// ΔE between two colours in each of the lanes `among`, and 0 in the others. They are rounded to sRGB codes.
#[inline(always)]
pub(crate) fn difference<S: Simd>(
    simd: S,
    distance: Distance,
    among: u64,
    colours: [[S::f32s; 3]; 2],
) -> S::f32s {
    let zero = S::f32s::splat(simd, 0.0);
    if among == 0 {
        return zero;
    }
    let (mut codes, mut differs) = ([[S::i32s::splat(simd, 0); 3]; 2], 0);
    for c in 0..3 {
        for side in 0..2 {
            codes[side][c] = (colours[side][c].max(0.0).min(255.0) + 0.5).to_int();
        }
        differs |= among & codes[0][c].simd_ne(codes[1][c]).to_bitmask();
    }
    if differs == 0 {
        return zero;
    }
    let (mut linear, table) = ([[zero; 3]; 2], &*LINEAR);
    // Every lane, since choosing among them costs more than it saves.
    for (to, from) in linear.as_flattened_mut().iter_mut().zip(codes.as_flattened()) {
        for (to, &code) in to.as_mut_slice().iter_mut().zip(from.as_slice()) {
            *to = table[usize::from(code as u8)];
        }
    }
    let (one, other) = (to_lab::<S>(linear[0]), to_lab::<S>(linear[1]));
    if distance == Distance::Cie76 {
        let (l, a, b) = (one[0] - other[0], one[1] - other[1], one[2] - other[2]);
        return S::mask32s::from_bitmask(simd, differs).select((l * l + a * a + b * b).sqrt(), zero);
    }
    let mut found = zero;
    for lane in ones(differs) {
        let [one, other] = [one, other].map(|lab| lab.map(|axis| axis.as_slice()[lane]));
        found.as_mut_slice()[lane] = distance.between(one, other);
    }
    found
}

/// The pixels of a run where Sobel finds a step. The three rows of L\* start one pixel to its left.
#[inline(always)]
pub(super) fn steps<S: Simd>(simd: S, [above, here, below]: [&[f32]; 3]) -> u64 {
    let (above, here, below) = (&above[..RUN_PX + 2], &here[..RUN_PX + 2], &below[..RUN_PX + 2]);
    let mut steps = 0;
    for x in (0..RUN_PX).step_by(S::f32s::LEN) {
        let top = [load(simd, above, x), load(simd, above, x + 1), load(simd, above, x + 2)];
        let bottom = [load(simd, below, x), load(simd, below, x + 1), load(simd, below, x + 2)];
        let left = top[0] + load(simd, here, x) * 2.0 + bottom[0];
        let across = top[2] + load(simd, here, x + 2) * 2.0 + bottom[2] - left;
        let down = (bottom[0] - top[0]) + (bottom[1] - top[1]) * 2.0 + (bottom[2] - top[2]);
        steps |= (across * across + down * down).simd_gt(STEP_SQUARED).to_bitmask() << x;
    }
    steps
}

/// The pixels whose figure is above `floor`.
#[inline]
pub(super) fn over(run: &Run, floor: f32) -> u64 {
    #[inline(always)]
    fn compared<S: Simd>(simd: S, run: &Run, floor: f32) -> u64 {
        let mut over = 0;
        for x in (0..RUN_PX).step_by(S::f32s::LEN) {
            over |= load(simd, run, x).simd_gt(floor).to_bitmask() << x;
        }
        over
    }
    dispatch!(vector::level(), simd => compared(simd, run, floor))
}
