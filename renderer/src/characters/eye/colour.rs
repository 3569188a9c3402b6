//! Colours packed in a word, and how they are laid over each other.

use crate::draw::Pixel;

/// `0x00RRGGBB`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Colour(u32);

impl Colour {
    pub(super) const BLACK: Self = Self(0);

    #[inline]
    pub(super) const fn from_rgb([red, green, blue]: [u8; 3]) -> Self {
        Self((red as u32) << 16 | (green as u32) << 8 | blue as u32)
    }

    /// From channels that have 16 bits after the point, and are under 256.
    #[inline]
    pub(super) const fn from_fixed([red, green, blue]: [u32; 3]) -> Self {
        Self(red >> 16 << 16 | green >> 16 << 8 | blue >> 16)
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
    pub(super) const NONE: Self = Self(0);
    pub(super) const ALL: Self = Self(256);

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

    #[expect(clippy::inline_always, reason = "as `over`")]
    #[inline(always)]
    pub(super) fn mix(self, top: Colour, bottom: Colour) -> Colour {
        // Red and blue are far enough apart to share a multiplication.
        let mix = |lanes: u32| {
            let sum = (top.0 & lanes) * self.0 + (bottom.0 & lanes) * (256 - self.0) + (0x80_8080 & lanes);
            (sum >> 8) & lanes
        };
        Colour(mix(0xFF_00FF) | mix(0x00_FF00))
    }
}
