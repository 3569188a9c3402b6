//! The parts of the screen that a new expression changes.

use core::ops::Range;

use super::tables::MOST_SIZE;
use super::{SCREEN, STRIP_PIXELS, STRIP_ROWS};
use crate::draw::Window;

const BANDS: usize = MOST_SIZE.div_ceil(band_rows(MOST_SIZE as u16) as usize);

/// `STRIP_ROWS`, or fewer if so many would not fit a strip.
const fn band_rows(width: u16) -> u16 {
    match STRIP_PIXELS.checked_div(width as usize) {
        Some(0) => 1,
        Some(rows) if rows < STRIP_ROWS as usize => rows as u16,
        _ => STRIP_ROWS,
    }
}

/// The windows to draw and send, from the top. They do not overlap, and each fits a buffer of
/// [`STRIP_PIXELS`](super::STRIP_PIXELS). [`Window::strips`] cuts them down for smaller buffers.
#[derive(Clone, Debug, Default)]
#[must_use = "the panel keeps its old pixels until these windows are sent"]
pub struct Changes {
    /// What is left of a screen that is sent whole.
    whole: Window,
    /// At most one window in each band of the eye's rows.
    bands: [Option<Window>; BANDS],
}

impl Changes {
    /// The whole of the usual [`SCREEN`]: for the first frame, and whenever the panel may have missed a window.
    pub fn all() -> Self {
        Self::whole(SCREEN)
    }

    /// As [`all`](Self::all), for a screen of any size.
    pub fn whole(screen: Window) -> Self {
        Self { whole: screen, ..Self::default() }
    }

    /// Adds part of a row of the eye that fills `disc`.
    pub(super) fn add(&mut self, disc: Window, y: usize, columns: Range<usize>) {
        if columns.is_empty() {
            return;
        }
        let band = &mut self.bands[y / usize::from(band_rows(disc.width))];
        let (x, y) = (disc.columns().start, disc.rows().start + y);
        let (mut left, mut right, mut top, mut bottom) = (x + columns.start, x + columns.end, y, y + 1);
        if let Some(old) = band {
            (left, right) = (left.min(old.columns().start), right.max(old.columns().end));
            (top, bottom) = (top.min(old.rows().start), bottom.max(old.rows().end));
        }
        let [x, y, width, height] = [left, top, right - left, bottom - top].map(|value| value as u16);
        *band = Some(Window { x, y, width, height });
    }
}

impl Iterator for Changes {
    type Item = Window;

    #[inline]
    fn next(&mut self) -> Option<Window> {
        let Some(strip) = self.whole.strips(band_rows(self.whole.width)).next() else {
            return self.bands.iter_mut().find_map(Option::take);
        };
        self.whole.y = self.whole.y.saturating_add(strip.height);
        self.whole.height -= strip.height;
        Some(strip)
    }
}
