//! The plain path: the whole compositor, for any one pixel. Every fast path must equal it.

use super::colour::Colour;
use super::iris::IrisRow;
use super::lid::LidRow;
use super::palette::{Material, Palette};
use super::tables::SHADE_STEPS;
use super::white::WhiteRow;

/// Everything that one row of the screen is drawn from.
pub(super) struct Row<'a> {
    pub palette: &'a Palette,
    pub white: &'a WhiteRow,
    pub upper: LidRow<'a>,
    pub lower: LidRow<'a>,
    /// Borrowed, since copying it into each row would take a thirtieth of a frame.
    pub iris: &'a IrisRow,
    /// The shade added to the eyeball.
    pub dim: u32,
}

#[expect(clippy::inline_always, reason = "these run for each pixel on an edge")]
impl Row<'_> {
    #[inline(always)]
    pub(super) fn colour(&self, x: usize) -> Colour {
        let Self { palette, upper, lower, .. } = self;
        let ball = self.ball(x);
        upper.cover(x).over(
            #[inline(always)]
            || palette.colour(Material::Fur, ball + upper.shade(x)),
            #[inline(always)]
            || {
                let shade = ball + upper.shadow(x);
                lower.cover(x).over(
                    #[inline(always)]
                    || palette.colour(Material::Fur, shade + lower.shade(x)),
                    #[inline(always)]
                    || self.eyeball(x, shade + lower.shadow(x) + self.dim),
                )
            },
        )
    }

    #[inline(always)]
    pub(super) fn ball(&self, x: usize) -> u32 {
        u32::from(self.white[x][0]) * SHADE_STEPS
    }

    #[inline(always)]
    pub(super) fn eyeball(&self, x: usize, shade: u32) -> Colour {
        self.iris.cover(x).over(
            #[inline(always)]
            || self.iris.pupil_cover(x).over(|| self.palette.pupil(), || self.fibres(x, shade)),
            || self.palette.colour(Material::White, shade),
        )
    }

    #[inline(always)]
    pub(super) fn fibres(&self, x: usize, shade: u32) -> Colour {
        self.palette.colour(Material::Iris, shade + u32::from(self.iris.fibre(x)) * SHADE_STEPS)
    }
}
