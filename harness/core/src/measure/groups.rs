//! Sets of pixels that touch at a side or a corner.

use std::collections::VecDeque;
use std::ops::Range;

use super::Bitmap;

/// Some columns of a row.
pub(crate) type Span = (Range<usize>, usize);

/// Takes the groups out of a bitmap one by one. It holds only the frontier of a group, however large that is.
pub(crate) struct Groups {
    waiting: Bitmap,
    frontier: VecDeque<[u16; 3]>,
    /// No pixel before this one is waiting.
    next: [usize; 2],
}

impl Groups {
    pub(crate) fn of(waiting: Bitmap) -> Self {
        Self { waiting, frontier: VecDeque::new(), next: [0; 2] }
    }

    /// The first pixel, in row order, of those that have not been taken.
    pub(crate) fn first(&mut self) -> Option<[usize; 2]> {
        let size = self.waiting.size();
        let [left, top] = self.next;
        let start = |y: usize| if y == top { left } else { 0 };
        self.next = (top..size.height())
            .find_map(|y| Some([self.waiting.first_in(start(y)..size.width(), y)?, y]))?;
        Some(self.next)
    }

    /// Takes the group of the pixel at `x`, `y`, if that is waiting, and visits each of its spans.
    pub(crate) fn take(&mut self, [x, y]: [usize; 2], mut visit: impl FnMut(Span)) {
        let size = self.waiting.size();
        self.reach(x..x + 1, y);
        while let Some([start, end, y]) = self.frontier.pop_front().map(|span| span.map(usize::from)) {
            for y in [y.wrapping_sub(1), y + 1].into_iter().filter(|&y| y < size.height()) {
                self.reach(start.saturating_sub(1)..size.width().min(end + 1), y);
            }
            visit((start..end, y));
        }
    }

    pub(crate) fn into_rest(self) -> Bitmap {
        self.waiting
    }

    #[inline]
    fn reach(&mut self, mut columns: Range<usize>, y: usize) {
        while let Some(x) = self.waiting.first_in(columns.clone(), y) {
            let span = self.waiting.take_span(x, y);
            columns.start = span.end;
            self.frontier.push_back([span.start, span.end, y].map(|side| side as u16));
        }
    }
}

const _: () = assert!(crate::frame::MAX_SIDE_PX <= u16::MAX as u32);

#[cfg(test)]
mod tests {
    use super::*;
    use crate::frame::Size;

    #[test]
    fn a_group_is_whole_across_corners_and_words() {
        let mut pixels = Bitmap::empty(Size::new(192, 4).unwrap());
        let bar = (10..192).map(|x| [x, 2]);
        let joined = [[63, 0], [64, 1], [128, 1], [191, 3], [9, 1]];
        bar.chain(joined).chain([[0, 0], [66, 0], [67, 0], [7, 3]]).for_each(|place| pixels.add(place));
        let (mut groups, mut found) = (Groups::of(pixels), Vec::new());
        while let Some(first) = groups.first() {
            let mut count = 0;
            groups.take(first, |(columns, _)| count += columns.len());
            found.push((first, count));
        }
        assert_eq!(found, [([0, 0], 1), ([63, 0], 187), ([66, 0], 2), ([7, 3], 1)]);
    }
}
