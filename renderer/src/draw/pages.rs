//! One-bit screens in the SSD1306's layout.

use core::ops::Range;

/// A one-bit screen `WIDTH` pixels wide. Each byte is a column of eight rows, with the low bit on top.
///
/// ```
/// use framegate_renderer::draw::Pages;
///
/// let mut bytes = [[0; 3]; 2];
/// Pages::new(&mut bytes).fill_span(9, 1..99, true);
/// assert_eq!(bytes.as_flattened(), [0, 0, 0, 0, 0b10, 0b10]);
/// ```
#[derive(Debug)]
pub struct Pages<'a, const WIDTH: usize>(&'a mut [[u8; WIDTH]]);

impl<'a, const WIDTH: usize> Pages<'a, WIDTH> {
    /// Draws into `pages`, the top one first.
    pub fn new(pages: &'a mut [[u8; WIDTH]]) -> Self {
        Self(pages)
    }

    pub(super) fn height(&self) -> usize {
        self.0.len() * 8
    }

    /// Lights or darkens part of a row, clipped to the screen.
    pub fn fill_span(&mut self, y: i32, columns: Range<i32>, lit: bool) {
        fill_page_span(self.0.as_flattened_mut(), WIDTH, y, columns, lit);
    }
}

/// [`Pages::fill_span`], for a screen whose width is not known until it is drawn.
#[inline]
pub(crate) fn fill_page_span(pages: &mut [u8], width: usize, y: i32, columns: Range<i32>, lit: bool) {
    let first = usize::try_from(y).ok().and_then(|y| (y / 8).checked_mul(width));
    let Some(page) = first.and_then(|first| pages.get_mut(first..)) else { return };
    let [start, end] = [columns.start, columns.end].map(|x| (x.max(0) as usize).min(width));
    let bit = 1 << (y % 8);
    for byte in page.get_mut(start..end).unwrap_or_default() {
        *byte = if lit { *byte | bit } else { *byte & !bit };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spans_are_clipped_however_far_out() {
        let mut bytes = [[0xF0; 2]];
        let mut pages = Pages::new(&mut bytes);
        for y in [i32::MIN, -1, 0, 8, i32::MAX] {
            pages.fill_span(y, i32::MIN..i32::MAX, true);
        }
        pages.fill_span(7, 1..2, false);
        pages.fill_span(1, Range { start: 2, end: 0 }, true);
        assert_eq!(bytes, [[0xF1, 0x71]]);
    }
}
