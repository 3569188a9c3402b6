//! The art, as the build script baked it from `framegate-art`.
//!
//! Layers hold whole shades. Curves and the palette count `SHADE_STEPS` to a shade, and curves have
//! `DEPTH_STEPS` entries to a pixel. Palette colours are `0x00RRGGBB`.

#![allow(clippy::unreadable_literal, reason = "the tables are generated")]

use crate::math::Real;

/// How a lid is shaded across its edge.
pub struct Profile {
    /// From this depth on, in pixels, the lid is plain fur.
    pub reach: i32,
    /// From this distance on, in pixels, there is no shadow.
    pub shadow_reach: i32,
    /// By depth: the shade of the roll and its lines, and the fur's taper in 256ths of a step.
    pub surface: [(u16, u16); CURVE_LEN],
    /// By distance from the edge.
    pub shadow: [u16; CURVE_LEN],
}

/// The rows of `PALETTE`.
#[derive(Clone, Copy)]
pub enum Material {
    White,
    Iris,
    Fur,
}

include!(concat!(env!("OUT_DIR"), "/eye.rs"));
