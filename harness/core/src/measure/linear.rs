//! A run of sRGB codes as linear light.

#![expect(clippy::inline_always, reason = "vector code takes its instruction set from its caller")]

use std::array;
use std::sync::LazyLock;

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, u8x64, u16x32};

use super::bitmap::RUN_PX;
use super::lab;
use crate::frame::{Depth, Narrowing, Rgb};

/// A figure for each pixel of a run.
pub(super) type Run = [f32; RUN_PX];

/// What a screen makes of each code of each channel.
pub(super) struct Response {
    shown: [Rgb; 256],
    linear: [[f32; 256]; 3],
    /// `linear` again, as a table for each of a float's four bytes.
    bytes: [[[u8; 256]; 4]; 3],
}

pub(super) static FULL: LazyLock<Response> = LazyLock::new(|| Response::at(Depth::FULL));
pub(super) static RGB565: LazyLock<Response> = LazyLock::new(|| Response::at(Depth::RGB565));

impl Response {
    fn at(depth: Depth) -> Self {
        let shown: [Rgb; 256] = array::from_fn(|code| depth.reduce([code as u8; 3], Narrowing::Round));
        let linear: [_; 3] = array::from_fn(|c| shown.map(|pixel| lab::LINEAR[usize::from(pixel[c])]));
        let bytes = linear.map(|table| array::from_fn(|byte| table.map(|value| value.to_ne_bytes()[byte])));
        Self { shown, linear, bytes }
    }

    pub(super) fn shown(&self, pixel: Rgb) -> Rgb {
        array::from_fn(|c| self.shown[usize::from(pixel[c])][c])
    }
}

/// Red, green and blue.
#[repr(align(64))]
pub(super) struct Linear(pub [Run; 3]);

/// For each channel, where its codes are in a run's first 128 bytes, then among those codes and the last 64.
const PARTING: [[[u8; RUN_PX]; 2]; 3] = {
    let (mut parting, mut byte) = ([[[0; RUN_PX]; 2]; 3], 0);
    while byte < 3 * RUN_PX {
        let (x, channel) = (byte / 3, byte % 3);
        parting[channel][0][x] = (byte % (2 * RUN_PX)) as u8;
        parting[channel][1][x] = if byte < 2 * RUN_PX { x } else { byte - RUN_PX } as u8;
        byte += 1;
    }
    parting
};

impl Linear {
    pub(super) const BLACK: Self = Self([[0.0; RUN_PX]; 3]);

    /// Where `pixels` fall short of a run, the rest is black.
    #[inline(always)]
    pub(super) fn read<S: Simd>(&mut self, simd: S, pixels: &[Rgb], response: &Response) {
        let mut padded;
        let run = if let Some(whole) = pixels.first_chunk() {
            whole
        } else {
            padded = [[0; 3]; RUN_PX];
            padded[..pixels.len()].copy_from_slice(pixels);
            &padded
        };
        if S::u8s::LEN == RUN_PX { self.shuffle(simd, run, response) } else { self.look_up(run, response) }
    }

    /// Apart from its caller, which might use gather instructions. They are slower.
    #[inline(never)]
    fn look_up(&mut self, run: &[Rgb; RUN_PX], response: &Response) {
        // Loads are what it waits for, so eight pixels are loaded as three words.
        let (words, _) = run.as_flattened().as_chunks::<8>();
        for (group, words) in words.as_chunks::<3>().0.iter().enumerate() {
            let words = words.map(u64::from_le_bytes);
            for (c, (channel, table)) in self.0.iter_mut().zip(&response.linear).enumerate() {
                for x in 0..8 {
                    let byte = 3 * x + c;
                    channel[8 * group + x] = table[usize::from((words[byte / 8] >> (8 * (byte % 8))) as u8)];
                }
            }
        }
    }

    /// With vectors of 64 bytes, two shuffles look up a byte of every pixel.
    #[inline(always)]
    fn shuffle<S: Simd>(&mut self, simd: S, run: &[Rgb; RUN_PX], response: &Response) {
        let bytes = run.as_flattened();
        for ((channel, tables), [early, late]) in self.0.iter_mut().zip(&response.bytes).zip(&PARTING) {
            let codes = nth(simd, bytes, 0).concat_swizzle_dyn(nth(simd, bytes, 1), *early);
            let codes = codes.concat_swizzle_dyn(nth(simd, bytes, 2), *late);
            let (is_high, places) = (codes.simd_ge(128), codes & 127);
            let mut parts = [codes; 4];
            for (part, table) in parts.iter_mut().zip(tables) {
                let low = nth(simd, table, 0).concat_swizzle_dyn(nth(simd, table, 1), places);
                let high = nth(simd, table, 2).concat_swizzle_dyn(nth(simd, table, 3), places);
                *part = is_high.select(high, low);
            }
            let (firsts, seconds) = (parts[0].interleave(parts[1]), parts[2].interleave(parts[3]));
            let halves = [(firsts.0, seconds.0), (firsts.1, seconds.1)];
            for (half, (first, second)) in channel.chunks_exact_mut(RUN_PX / 2).zip(halves) {
                let (left, right) = first.bitcast::<u16x32<S>>().interleave(second.bitcast::<u16x32<S>>());
                left.bitcast::<f32x16<S>>().store_slice(&mut half[..16]);
                right.bitcast::<f32x16<S>>().store_slice(&mut half[16..]);
            }
        }
    }
}

#[inline(always)]
fn nth<S: Simd>(simd: S, bytes: &[u8], n: usize) -> u8x64<S> {
    u8x64::from_slice(simd, &bytes[64 * n..][..64])
}
