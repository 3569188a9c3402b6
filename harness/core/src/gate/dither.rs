//! Taking the loss out of a frame that was dithered down to its depth.
//!
//! Whatever its pattern, dithering leaves each pixel within a level of where rounding would put it, and keeps
//! the mean of a small square. What a frame has beyond those two bounds stays in it.

use std::array;

use crate::frame::{Depth, Frame, Narrowing, Rgb, luma, widen};
use crate::measure::Bitmap;

/// The side of the square, which holds whole tiles of the usual ordered patterns.
const SIDE: usize = 8;
const AREA: i32 = (SIDE * SIDE) as i32;
/// With fewer bits a rounded level is too large to allow one more: a pixel must be one of the two around its colour.
const LEAST_FINE_BITS: u8 = 4;
/// Half a level of a one-bit screen would allow any picture.
const MOST_DRIFT_CODES: i32 = 48;

/// One channel's bounds, in 8-bit codes.
struct Channel {
    /// For each value, the middle of those that narrow to its level.
    middles: [i32; 256],
    reach: i32,
    drift: i32,
}

impl Channel {
    fn new(bits: u8, narrowing: Narrowing) -> Self {
        let dropped = 8 - bits;
        let truncates = narrowing == Narrowing::Truncate && bits > 1;
        let step = if truncates { 1 << dropped } else { 255_u32.div_ceil((1 << bits) - 1) as i32 };
        let middles = array::from_fn(|value| {
            let level = value as u8 >> dropped;
            if truncates { i32::from(level) * step + step / 2 } else { widen(level, bits).into() }
        });
        let reach = if truncates || bits >= LEAST_FINE_BITS { step * 3 / 2 } else { step - 1 };
        let drift = (step / 2 + 1).min(MOST_DRIFT_CODES);
        if bits == 8 { Self { middles, reach: 0, drift: 0 } } else { Self { middles, reach, drift } }
    }
}

/// The pixels of `deep`, moved by as much of their difference from `shallow` as dithering cannot have made.
pub(super) fn restored(shallow: &Frame, deep: &Frame, seen: &Bitmap, narrowing: Narrowing) -> Vec<Rgb> {
    let (width, height) = (deep.size().width(), deep.size().height());
    let (bits, is_grey) = match shallow.depth() {
        Depth::Colour(bits) => (bits, false),
        Depth::Grey(bits) => ([bits; 3], true),
    };
    let channels = bits.map(|bits| Channel::new(bits, narrowing));
    let error = |x: usize, y: usize| -> [i32; 3] {
        let [shown, wanted] = [shallow, deep].map(|frame| frame.pixels()[y * width + x]);
        let wanted = if is_grey { [luma(wanted); 3] } else { wanted };
        array::from_fn(|c| channels[c].middles[usize::from(shown[c])] - i32::from(wanted[c]))
    };
    let beyond = |value: i32, bound: i32| value - value.clamp(-bound, bound);
    // The errors within reach, summed down each column of the square.
    let mut columns = vec![[0; 3]; width + SIDE];
    let add_row = |columns: &mut [[i32; 3]], y: usize, sign: i32| {
        for x in (0..width).filter(|&x| y < height && seen.at(x, y)) {
            for ((sum, error), channel) in columns[x + SIDE / 2].iter_mut().zip(error(x, y)).zip(&channels) {
                *sum += sign * error.clamp(-channel.reach, channel.reach);
            }
        }
    };
    (0..SIDE / 2 - 1).for_each(|y| add_row(&mut columns, y, 1));
    let mut pixels = Vec::with_capacity(width * height);
    for y in 0..height {
        add_row(&mut columns, y + SIDE / 2 - 1, 1);
        add_row(&mut columns, y.wrapping_sub(SIDE / 2 + 1), -1);
        pixels.extend(columns.windows(SIDE).take(width).enumerate().map(|(x, square)| {
            let (wanted, error) = (deep.pixels()[y * width + x], error(x, y));
            array::from_fn(|c| {
                let mean = square.iter().map(|column| column[c]).sum::<i32>() / AREA;
                let moved = beyond(error[c], channels[c].reach) + beyond(mean, channels[c].drift);
                (i32::from(wanted[c]) + moved).clamp(0, 255) as u8
            })
        }));
    }
    pixels
}
