//! A row as runs of like pixels.

use core::ops::Range;

/// The zones of one part of the eye along a row. Runs may be empty, and the last ends with the screen.
pub(super) struct Runs<Z: 'static, const N: usize> {
    zones: &'static [Z; N],
    ends: [u16; N],
    current: usize,
}

impl<Z: Copy, const N: usize> Runs<Z, N> {
    #[inline]
    pub(super) fn new(zones: &'static [Z; N], ends: [u16; N]) -> Self {
        Self { zones, ends, current: 0 }
    }

    /// Visits the runs in some columns, which must be on the screen and to the right of any visited before.
    #[inline]
    pub(super) fn each(&mut self, columns: Range<usize>, mut visit: impl FnMut(Z, Range<usize>)) {
        let mut x = columns.start;
        for index in self.current..N {
            let end = usize::from(self.ends[index]).min(columns.end);
            if x < end {
                visit(self.zones[index], x..end);
                x = end;
                if x == columns.end {
                    self.current = index;
                    return;
                }
            }
        }
    }
}

/// The columns that two runs share. If there are none, the range is empty and may be backwards.
#[inline]
pub(super) fn overlap(a: Range<usize>, b: Range<usize>) -> Range<usize> {
    a.start.max(b.start)..a.end.min(b.end)
}
