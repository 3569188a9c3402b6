//! Counting things that happen in quick succession.

use super::{Lasting, Tick};

#[derive(Debug, Default)]
pub(super) struct Streak(Lasting<u8>);

impl Streak {
    /// Adds one, and says how many there have been with no more than `gap_ms` between them.
    pub(super) fn count(&mut self, tick: Tick, gap_ms: u32) -> u8 {
        let count = self.0.get(tick).unwrap_or(0).saturating_add(1);
        self.0.hold(count, tick, gap_ms);
        count
    }
}
