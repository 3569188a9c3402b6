//! The plain path: the whole compositor, for any one pixel. Every fast path must equal it.

use super::baked::{Material, SHADE_STEPS, SIZE};
use super::colour::Colour;
use super::iris::IrisRow;
use super::lid::LidRow;

/// Everything that one row of the screen is drawn from.
pub(super) struct Row<'a> {
    pub white: &'static [u8; SIZE],
    pub upper: LidRow<'a>,
    pub lower: LidRow<'a>,
    pub iris: IrisRow,
    /// The shade added to the eyeball.
    pub dim: u32,
}

impl Row<'_> {
    #[expect(clippy::inline_always, reason = "it runs for each pixel on the edge of a lid")]
    #[inline(always)]
    pub(super) fn colour(&self, x: usize) -> Colour {
        let Self { upper, lower, .. } = self;
        let ball = u32::from(self.white[x]) * SHADE_STEPS;
        upper.cover(x).over(
            || Colour::of(Material::Fur, ball + upper.shade(x)),
            || {
                let shade = ball + upper.shadow(x);
                lower.cover(x).over(
                    || Colour::of(Material::Fur, shade + lower.shade(x)),
                    || self.eyeball(x, shade + lower.shadow(x) + self.dim),
                )
            },
        )
    }

    #[inline]
    pub(super) fn eyeball(&self, x: usize, shade: u32) -> Colour {
        self.iris.cover(x).over(
            || self.iris.pupil_cover(x).over(Colour::pupil, || self.fibres(x, shade)),
            || Colour::of(Material::White, shade),
        )
    }

    #[inline]
    pub(super) fn fibres(&self, x: usize, shade: u32) -> Colour {
        Colour::of(Material::Iris, shade + u32::from(self.iris.fibres.at(x)) * SHADE_STEPS)
    }
}
