//! Pixels that went from one side of an edge to the other, as those of a wrong digit do.
//!
//! A coarse rasteriser flips a few pixels too, but it roughens many more, all over the frame. A changed
//! glyph roughens only its own surroundings.

use crate::frame::Size;

/// Fainter edges are left to the other rules: rounding and shadows flip their pixels.
const LEAST_CONTRAST_CODES: f32 = 48.0;
/// The shares of `shift_px` beyond which a pixel's own change makes it flipped, or rough.
const FLIPPED_SHARE: f32 = 0.875;
const ROUGH_SHARE: f32 = FLIPPED_SHARE / 2.0;
/// A rough pixel this near to a flipped one may be part of the same glyph.
const GLYPH_REACH_PX: usize = 6;

/// Indexes of pixels, in row order.
#[derive(Default)]
pub(super) struct Flips {
    pub flipped: Vec<usize>,
    rough: Vec<usize>,
}

impl Flips {
    /// Takes in a pixel that changed by `change` codes where the strongest edge has `contrast` codes.
    pub(super) fn note(&mut self, index: usize, (change, contrast): (f32, f32), shift_px: f32) {
        if contrast < LEAST_CONTRAST_CODES {
            return;
        }
        if change > FLIPPED_SHARE * shift_px * contrast {
            self.flipped.push(index);
        } else if change > ROUGH_SHARE * shift_px * contrast {
            self.rough.push(index);
        }
    }

    /// How many flipped pixels are left when each rough pixel away from them has excused one.
    pub(super) fn unexcused(&self, size: Size) -> usize {
        let width = size.width();
        let is_away = |&&index: &&usize| {
            let (x, y) = (index % width, index / width);
            let (left, right) = (x.saturating_sub(GLYPH_REACH_PX), (x + GLYPH_REACH_PX).min(width - 1));
            (y.saturating_sub(GLYPH_REACH_PX)..=y + GLYPH_REACH_PX).all(|row| {
                let next = self.flipped.partition_point(|&flipped| flipped < row * width + left);
                self.flipped.get(next).is_none_or(|&flipped| flipped > row * width + right)
            })
        };
        self.flipped.len() - self.rough.iter().filter(is_away).take(self.flipped.len()).count()
    }
}
