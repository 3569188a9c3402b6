//! Pixels that went from one side of an edge to the other, as those of a wrong digit do.
//!
//! A coarse rasteriser flips a few pixels too, but it roughens many more, all over the frame. A changed
//! glyph roughens only its own surroundings.

use super::suspects::Suspects;

/// Fainter edges are left to the other rules: rounding and shadows flip their pixels.
pub(super) const LEAST_CONTRAST_CODES: f32 = 48.0;
/// The shares of `shift_px` beyond which a pixel's own change makes it flipped, or rough.
pub(super) const FLIPPED_SHARE: f32 = 0.875;
pub(super) const ROUGH_SHARE: f32 = FLIPPED_SHARE / 2.0;
/// A rough pixel this near to a flipped one may be part of the same glyph.
const GLYPH_REACH_PX: usize = 6;

/// How many flipped pixels are left when each rough pixel away from them has excused one.
pub(super) fn unexcused(Suspects { flipped, rough, .. }: &Suspects) -> usize {
    match flipped.count() {
        0 => 0,
        all => all.saturating_sub(rough.without(&flipped.grown(GLYPH_REACH_PX)).count()),
    }
}
