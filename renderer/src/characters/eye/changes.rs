//! The parts of the screen that a new expression changes.

use core::ops::Range;

use super::baked::SIZE;
use super::runs::overlap;
use super::{STRIP_ROWS, glass};
use crate::draw::Window;

const BANDS: usize = SIZE.div_ceil(STRIP_ROWS as usize);

/// The windows to draw and send, from the top. They do not overlap, and each fits a buffer of
/// [`STRIP_PIXELS`](super::STRIP_PIXELS). [`Window::strips`] cuts them down for smaller buffers.
#[derive(Clone, Debug, Default)]
#[must_use = "the panel keeps its old pixels until these windows are sent"]
pub struct Changes {
    /// At most one window in each band of `STRIP_ROWS` rows.
    bands: [Option<Window>; BANDS],
}

impl Changes {
    /// The whole screen: for the first frame, and whenever the panel may have missed a window.
    pub fn all() -> Self {
        let mut strips = super::SCREEN.strips(STRIP_ROWS);
        Self { bands: core::array::from_fn(|_| strips.next()) }
    }

    /// Adds the part of a row that is on the glass.
    pub(super) fn add(&mut self, y: usize, columns: Range<usize>) {
        let Range { start: mut left, end: mut right } = overlap(columns, glass(y));
        if left >= right {
            return;
        }
        let (mut top, mut bottom) = (y, y + 1);
        let band = &mut self.bands[y / usize::from(STRIP_ROWS)];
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
        self.bands.iter_mut().find_map(Option::take)
    }
}
