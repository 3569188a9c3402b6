//! A row as runs of like pixels.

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

    /// The zone at column `x`, and the column after its run. `x` must be on the screen and never go back.
    #[inline]
    pub(super) fn at(&mut self, x: usize) -> (Z, usize) {
        while usize::from(self.ends[self.current]) <= x {
            self.current += 1;
        }
        (self.zones[self.current], self.ends[self.current].into())
    }
}
