//! A window of the screen, and the buffer that holds it.

use core::fmt;
use core::ops::Range;

use super::Window;

/// The pixels of one window, row after row with no padding.
///
/// In RGB565 and RGB888 it is also an embedded-graphics `DrawTarget`.
///
/// ```
/// use framegate_renderer::draw::{Strip, Window};
///
/// let mut buffer = [0_u8; 6];
/// let mut strip = Strip::new(Window { x: 10, y: 20, width: 3, height: 2 }, &mut buffer)?;
/// strip.fill_span(21, -5..12, 7);
/// strip.fill_span(22, 0..99, 9);
/// assert_eq!(strip.pixels(), [0, 0, 0, 7, 7, 0]);
/// # Ok::<(), framegate_renderer::draw::ShortBuffer>(())
/// ```
#[derive(Debug)]
pub struct Strip<'a, P> {
    window: Window,
    pixels: &'a mut [P],
}

impl<'a, P: Copy> Strip<'a, P> {
    /// Holds `window` at the start of `buffer`.
    ///
    /// # Errors
    ///
    /// If the buffer has fewer pixels than the window.
    pub fn new(window: Window, buffer: &'a mut [P]) -> Result<Self, ShortBuffer> {
        let short = ShortBuffer { needed: window.area(), given: buffer.len() };
        Ok(Self { window, pixels: buffer.get_mut(..window.area()).ok_or(short)? })
    }

    /// The part of the screen that this holds.
    pub fn window(&self) -> Window {
        self.window
    }

    /// The window's pixels, without the rest of the buffer.
    pub fn pixels(&self) -> &[P] {
        self.pixels
    }

    /// Each row, with its number on the screen.
    pub fn rows_mut(&mut self) -> impl Iterator<Item = (usize, &mut [P])> {
        self.window.rows().zip(self.pixels.chunks_exact_mut(self.window.width.max(1).into()))
    }

    /// Paints every pixel.
    pub fn fill(&mut self, pixel: P) {
        fill(self.pixels, pixel);
    }

    /// The part of a screen row that is in the window, which may be nothing.
    pub fn span_mut(&mut self, y: i32, columns: Range<i32>) -> &mut [P] {
        let Window { x: left, y: top, width, height } = self.window;
        let row = y.saturating_sub(top.into());
        if !(0..height.into()).contains(&row) {
            return &mut [];
        }
        let index = |x: i32| {
            row as usize * usize::from(width) + x.saturating_sub(left.into()).clamp(0, width.into()) as usize
        };
        self.pixels.get_mut(index(columns.start)..index(columns.end)).unwrap_or_default()
    }

    /// Paints part of a screen row, clipped to the window.
    pub fn fill_span(&mut self, y: i32, columns: Range<i32>, pixel: P) {
        self.span_mut(y, columns).fill(pixel);
    }
}

/// `slice::fill`, unrolled: on a chip with no vector stores, the loop otherwise costs more than the stores.
#[inline]
pub(crate) fn fill<P: Copy>(pixels: &mut [P], pixel: P) {
    let (chunks, rest) = pixels.as_chunks_mut::<8>();
    for chunk in chunks {
        *chunk = [pixel; 8];
    }
    rest.fill(pixel);
}

/// A buffer was too small for its window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShortBuffer {
    needed: usize,
    given: usize,
}

impl fmt::Display for ShortBuffer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the window has {} pixels, but the buffer holds {}", self.needed, self.given)
    }
}

impl core::error::Error for ShortBuffer {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_buffer_is_refused() {
        let error = Strip::new(Window::screen(3, 2), &mut [0; 5]).unwrap_err();
        assert_eq!(error, ShortBuffer { needed: 6, given: 5 });
    }

    #[test]
    fn spans_are_clipped_however_far_out() {
        let mut buffer = [0; 5];
        let mut strip = Strip::new(Window { x: 1, y: 1, width: 2, height: 2 }, &mut buffer).unwrap();
        strip.fill_span(2, i32::MIN..i32::MAX, 1);
        strip.fill_span(i32::MIN, 0..9, 2);
        strip.fill_span(1, Range { start: 3, end: 1 }, 3);
        assert_eq!(buffer, [0, 0, 1, 1, 0]);
    }
}
