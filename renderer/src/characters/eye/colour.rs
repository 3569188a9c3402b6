//! Colours packed in a word, and how they are laid over each other.

use super::baked::{DARKEST, Material, PALETTE};
use crate::draw::Pixel;

/// `0x00RRGGBB`.
#[derive(Clone, Copy)]
pub(super) struct Colour(u32);

impl Colour {
    pub(super) const BLACK: Self = Self(0);

    #[inline]
    pub(super) fn of(material: Material, shade: u32) -> Self {
        Self(PALETTE[material as usize][(shade as usize).min(DARKEST)])
    }

    #[inline]
    pub(super) fn pupil() -> Self {
        Self::of(Material::Iris, u32::MAX)
    }

    #[inline]
    pub(super) fn to_pixel<P: Pixel>(self) -> P {
        P::from_rgb([(self.0 >> 16) as u8, (self.0 >> 8) as u8, self.0 as u8])
    }
}

/// How much of a pixel something covers, in 256ths.
#[derive(Clone, Copy)]
pub(super) struct Cover(u32);

impl Cover {
    /// For a pixel whose centre is this many 256ths of the ramp's width inside an edge.
    #[inline]
    pub(super) fn ramp(inside: i32) -> Self {
        Self((128 + inside).clamp(0, 256) as u32)
    }

    /// What is left of one mask when another is cut out of it.
    #[inline]
    pub(super) fn masked(mask: u8, hole: u8) -> Self {
        let widen = |value: u8| u32::from(value) + u32::from(value >> 7);
        Self((widen(mask) * (256 - widen(hole))) >> 8)
    }

    /// Lays `top` over `bottom`, working out only what shows.
    #[expect(clippy::inline_always, reason = "as a call it makes a glance 3 % dearer on a chip")]
    #[inline(always)]
    pub(super) fn over(self, top: impl FnOnce() -> Colour, bottom: impl FnOnce() -> Colour) -> Colour {
        let top = if self.0 == 0 { Colour::BLACK } else { top() };
        if self.0 == 256 {
            return top;
        }
        let bottom = bottom();
        if self.0 == 0 { bottom } else { self.mix(top, bottom) }
    }

    #[inline]
    pub(super) fn mix(self, top: Colour, bottom: Colour) -> Colour {
        // Red and blue are far enough apart to share a multiplication.
        let mix = |lanes: u32| {
            let sum = (top.0 & lanes) * self.0 + (bottom.0 & lanes) * (256 - self.0) + (0x80_8080 & lanes);
            (sum >> 8) & lanes
        };
        Colour(mix(0xFF_00FF) | mix(0x00_FF00))
    }
}
