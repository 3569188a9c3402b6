//! Anti-aliasing by area.
//!
//! Each edge adds, to the cells that it crosses, the change in covered area from the cell before. A running
//! sum then gives every pixel's area, and cells that no edge touched are passed over as one run.

use core::ops::Range;

use super::edge::{Edge, PIXEL, SUBPIXEL_BITS};

/// Wider windows are drawn in pieces.
pub(super) const COLUMNS: usize = 255;

/// One row of up to [`COLUMNS`] pixels.
pub(super) struct Cells {
    columns: Range<i32>,
    /// In square subpixels. Sums wrap, which the even/odd rule cannot see.
    changes: [i32; COLUMNS + 1],
    touched: [u32; (COLUMNS + 1) / 32],
}

impl Cells {
    pub fn new(columns: Range<i32>) -> Self {
        Self { columns, changes: [0; _], touched: [0; _] }
    }

    /// Adds the part of `edge` between two heights in one row.
    pub fn add(&mut self, edge: &Edge, top: i32, bottom: i32) {
        let ends = [top, bottom].map(|y| edge.x_at(y) - self.columns.start * PIXEL);
        let (left, right) = (ends[0].min(ends[1]), ends[0].max(ends[1]));
        let (height, limit) = (bottom - top, self.columns.len() as i32 * PIXEL);
        // Unsigned, because 24 bits of width times 8 of height fill the word.
        let height_before = |x: i32| {
            if x >= right {
                height
            } else {
                ((x - left) as u32 * height as u32 / (right - left) as u32) as i32
            }
        };
        let (mut x, mut done) = (left.max(0), 0);
        if left < 0 {
            done = height_before(0);
            self.change(0, done * PIXEL * edge.winding);
        }
        while done < height && x < limit {
            let cell = x >> SUBPIXEL_BITS;
            let next = right.min((cell + 1) * PIXEL);
            let part = height_before(next) - done;
            let middle = x.midpoint(next) - cell * PIXEL;
            self.change(cell as usize, part * (PIXEL - middle) * edge.winding);
            self.change(cell as usize + 1, part * middle * edge.winding);
            (x, done) = (next, done + part);
        }
    }

    fn change(&mut self, cell: usize, area: i32) {
        let cell = cell & COLUMNS;
        self.changes[cell] = self.changes[cell].wrapping_add(area);
        self.touched[cell / 32] |= 1 << (cell % 32);
    }

    /// Gives the row's runs from the left, and leaves it empty.
    pub fn drain(&mut self, mut run: impl FnMut(Range<i32>, u8)) {
        let (mut start, mut area, mut level) = (self.columns.start, 0_i32, 0);
        for (first, word) in (0..).step_by(32).zip(&mut self.touched) {
            while *word != 0 {
                let cell = (first + word.trailing_zeros() as usize) & COLUMNS;
                *word &= *word - 1;
                area = area.wrapping_add(core::mem::take(&mut self.changes[cell]));
                let x = self.columns.start + cell as i32;
                if level > 0 && start < x {
                    run(start..x, level);
                }
                (start, level) = (x, even_odd(area));
            }
        }
        if level > 0 && start < self.columns.end {
            run(start..self.columns.end, level);
        }
    }
}

fn even_odd(area: i32) -> u8 {
    const FULL: i32 = PIXEL * PIXEL;
    let twice = area & (2 * FULL - 1);
    ((twice.min(2 * FULL - twice) * 255 + FULL / 2) / FULL) as u8
}
