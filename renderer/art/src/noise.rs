//! Repeatable randomness.

use crate::curve::{lerp, smoothstep};

/// A number in `0..1` that depends on nothing but the arguments.
pub(crate) fn random(seed: u32, index: u32) -> f32 {
    let mut bits = index.wrapping_mul(0x9E37_79B9) ^ seed.wrapping_mul(0x85EB_CA6B);
    for _ in 0..2 {
        bits = (bits ^ (bits >> 16)).wrapping_mul(0x045D_9F3B);
    }
    (bits >> 8) as f32 / (1 << 24) as f32
}

/// Smooth noise in `-1..1` with `cells` cells to a turn, and one to each unit of `outward`.
///
/// Neither coordinate may be negative.
pub(crate) fn polar(cells: u32, turns: f32, outward: f32) -> f32 {
    let around = turns * cells as f32;
    let (column, row) = (around as u32, outward as u32);
    let across = smoothstep(0.0, 1.0, around - column as f32);
    let ring = |row: u32| {
        let corner = |column: u32| random(cells, row * cells + column % cells);
        lerp(corner(column), corner(column + 1), across)
    };
    2.0 * lerp(ring(row), ring(row + 1), smoothstep(0.0, 1.0, outward - row as f32)) - 1.0
}
