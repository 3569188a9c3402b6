//! A row as runs of like pixels.

use core::ops::Range;

/// Cuts some columns into runs, from the left, and visits those that are not empty.
#[must_use = "the last run is visited by `rest`"]
pub(super) struct Runs<V> {
    x: i32,
    end: i32,
    visit: V,
}

#[expect(clippy::inline_always, reason = "an empty run then costs a comparison")]
impl<V> Runs<V> {
    #[inline(always)]
    pub(super) fn new(columns: Range<usize>, visit: V) -> Self {
        Self { x: columns.start as i32, end: columns.end as i32, visit }
    }

    /// The next run, which ends before the column `end`.
    #[inline(always)]
    pub(super) fn until<Z>(mut self, end: i32, zone: Z) -> Self
    where
        V: FnMut(Z, Range<usize>),
    {
        let end = end.min(self.end);
        if self.x < end {
            (self.visit)(zone, self.x as usize..end as usize);
            self.x = end;
        }
        self
    }

    #[inline(always)]
    pub(super) fn rest<Z>(self, zone: Z)
    where
        V: FnMut(Z, Range<usize>),
    {
        _ = self.until(i32::MAX, zone);
    }
}

/// The columns that two runs share. If there are none, the range is empty and may be backwards.
#[inline]
pub(super) fn overlap(a: Range<usize>, b: Range<usize>) -> Range<usize> {
    a.start.max(b.start)..a.end.min(b.end)
}
