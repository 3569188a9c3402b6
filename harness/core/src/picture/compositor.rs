//! Composing the frames of GIF and APNG from the rectangles that their files hold.

use std::ops::Range;

use crate::frame::{Frame, Rect, Rgb, Size};

/// Colours in row order, with straight alpha unless they are known to be opaque.
#[derive(Clone, Default)]
pub(super) struct Planes {
    pub colours: Vec<Rgb>,
    pub alpha: Option<Vec<u8>>,
}

impl Planes {
    pub(super) fn into_frame(self, size: Size) -> Frame {
        let frame = Frame::new(size, self.colours);
        match self.alpha.filter(|alpha| !is_opaque(alpha)) {
            Some(alpha) => frame.with_alpha(alpha),
            None => frame,
        }
    }
}

/// A fold, which unlike `all` is vectorised.
fn is_opaque(alpha: &[u8]) -> bool {
    alpha.iter().fold(u8::MAX, |all, alpha| all & alpha) == u8::MAX
}

/// What becomes of a patch's rectangle once its frame has been shown.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Disposal {
    Keep,
    Fill(Rgb, u8),
    Restore,
}

/// One frame as its file holds it.
pub(super) struct Patch {
    pub rect: Rect,
    pub planes: Planes,
    /// Whether it lies over what was there, or replaces it.
    pub blends: bool,
    pub disposal: Disposal,
}

pub(super) struct Compositor {
    size: Size,
    colours: Vec<Rgb>,
    alpha: Vec<u8>,
}

impl Compositor {
    pub(super) fn new(size: Size, colour: Rgb, alpha: u8) -> Self {
        Self { size, colours: vec![colour; size.pixels()], alpha: vec![alpha; size.pixels()] }
    }

    /// The frame that is seen with `patch` drawn. What reaches past the compositor is cut off.
    pub(super) fn show(&mut self, patch: &Patch) -> Frame {
        let before =
            (patch.disposal == Disposal::Restore).then(|| (self.colours.clone(), self.alpha.clone()));
        for (y, row) in patch.rect.rows_within(self.size).enumerate() {
            self.draw_row(patch, y * patch.rect.width as usize, row);
        }
        let alpha = (!is_opaque(&self.alpha)).then(|| self.alpha.clone());
        let frame = Planes { colours: self.colours.clone(), alpha }.into_frame(self.size);
        if let Some(before) = before {
            (self.colours, self.alpha) = before;
        } else if let Disposal::Fill(colour, alpha) = patch.disposal {
            for row in patch.rect.rows_within(self.size) {
                self.colours[row.clone()].fill(colour);
                self.alpha[row].fill(alpha);
            }
        }
        frame
    }

    fn draw_row(&mut self, patch: &Patch, start: usize, row: Range<usize>) {
        let source = start..start + row.len();
        let (colours, alpha) = (&mut self.colours[row.clone()], &mut self.alpha[row]);
        let new_colours = &patch.planes.colours[source.clone()];
        match patch.planes.alpha.as_ref().map(|alpha| &alpha[source]) {
            Some(new_alpha) if patch.blends => {
                for (below, above) in colours.iter_mut().zip(alpha).zip(new_colours.iter().zip(new_alpha)) {
                    (*below.0, *below.1) = over((*above.0, *above.1), (*below.0, *below.1));
                }
            }
            Some(new_alpha) => {
                colours.copy_from_slice(new_colours);
                alpha.copy_from_slice(new_alpha);
            }
            None => {
                colours.copy_from_slice(new_colours);
                alpha.fill(u8::MAX);
            }
        }
    }
}

/// Porter and Duff's "over", for straight alpha.
fn over(above: (Rgb, u8), below: (Rgb, u8)) -> (Rgb, u8) {
    match above.1 {
        0 => below,
        u8::MAX => above,
        alpha => {
            let weights = (u32::from(alpha) * 255, u32::from(!alpha) * u32::from(below.1));
            let total = weights.0 + weights.1;
            let mix = |i: usize| u32::from(above.0[i]) * weights.0 + u32::from(below.0[i]) * weights.1;
            ([0, 1, 2].map(|i| ((mix(i) + total / 2) / total) as u8), ((total + 127) / 255) as u8)
        }
    }
}
