//! Pixel formats.

use bytemuck::{Pod, Zeroable};

/// A pixel format. Characters work out sRGB colours, and this is the last step.
///
/// `[u8; 3]` is RGB888, which the gate measures.
pub trait Pixel: Copy {
    /// The nearest colour that the format has.
    fn from_rgb(rgb: [u8; 3]) -> Self;
}

impl Pixel for [u8; 3] {
    #[inline]
    fn from_rgb(rgb: [u8; 3]) -> Self {
        rgb
    }
}

/// RGB565 with the high byte first in memory, as panels take it.
///
/// `bytemuck::cast_slice` turns these into bytes for the bus, and `cast_slice_mut` turns an aligned DMA
/// buffer into these.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Rgb565Be(u16);

impl Rgb565Be {
    /// The value, with red in the top five bits.
    pub const fn bits(self) -> u16 {
        u16::from_be(self.0)
    }

    pub(super) const fn from_bits(bits: u16) -> Self {
        Self(bits.to_be())
    }
}

impl Pixel for Rgb565Be {
    #[inline]
    fn from_rgb(rgb: [u8; 3]) -> Self {
        // Equal to rounding `value * 31 / 255` and `value * 63 / 255`, with no division.
        let five = |value: u8| (u32::from(value) * 249 + 1014) >> 11;
        let six = |value: u8| (u32::from(value) * 253 + 505) >> 10;
        Self(((five(rgb[0]) << 11 | six(rgb[1]) << 5 | five(rgb[2])) as u16).to_be())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rgb565_rounds_to_nearest() {
        for value in 0..=255 {
            let level = |top: f64| (f64::from(value) * top / 255.0).round() as u16;
            let expected = level(31.0) << 11 | level(63.0) << 5 | level(31.0);
            assert_eq!(Rgb565Be::from_rgb([value; 3]).bits(), expected);
        }
    }

    #[test]
    fn rgb565_has_red_in_its_first_byte() {
        assert_eq!(bytemuck::bytes_of(&Rgb565Be::from_rgb([255, 0, 0])), [0xF8, 0x00]);
    }
}
