//! Rectangles of the screen.

use core::ops::Range;

/// A rectangle of pixels, as a panel's address window is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Window {
    /// The first column.
    pub x: u16,
    /// The first row.
    pub y: u16,
    /// The number of columns.
    pub width: u16,
    /// The number of rows.
    pub height: u16,
}

impl Window {
    /// The whole of a screen.
    pub const fn screen(width: u16, height: u16) -> Self {
        Self { x: 0, y: 0, width, height }
    }

    /// The number of pixels.
    pub const fn area(self) -> usize {
        self.width as usize * self.height as usize
    }

    /// The screen columns that it covers.
    pub const fn columns(self) -> Range<usize> {
        self.x as usize..self.x as usize + self.width as usize
    }

    /// The screen rows that it covers.
    pub const fn rows(self) -> Range<usize> {
        self.y as usize..self.y as usize + self.height as usize
    }

    /// Cuts the window into strips of `rows` rows (at least one), from the top. The last may be shorter.
    pub fn strips(self, rows: u16) -> impl Iterator<Item = Self> {
        let rows = rows.max(1);
        (0..self.height).step_by(rows.into()).map_while(move |top| {
            Some(Self { y: self.y.checked_add(top)?, height: rows.min(self.height - top), ..self })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strips_tile_the_window() {
        let window = Window { x: 3, y: 10, width: 5, height: 7 };
        assert!(window.strips(3).map(Window::rows).eq([10..13, 13..16, 16..17]));
        assert!(window.strips(3).all(|strip| strip.columns() == (3..8)));
        assert_eq!(window.strips(0).count(), 7);
        assert_eq!(Window { y: u16::MAX, ..window }.strips(1).count(), 1);
    }
}
