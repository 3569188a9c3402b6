//! One colour.

/// Red, green and blue, in sRGB.
pub type Rgb = [u8; 3];

/// The sum of the channels' differences: a cheap measure for choosing among colours, never for a verdict.
pub fn code_gap(one: Rgb, other: Rgb) -> u32 {
    (0..3).map(|c| u32::from(one[c].abs_diff(other[c]))).sum()
}

/// Rec. 601 luma, which LVGL, embedded-graphics and Pillow each approximate.
pub fn luma([r, g, b]: Rgb) -> u8 {
    ((299 * u32::from(r) + 587 * u32::from(g) + 114 * u32::from(b) + 500) / 1000) as u8
}
