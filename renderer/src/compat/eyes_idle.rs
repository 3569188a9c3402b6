//! Another path to [`characters::eyes_idle`], with its cases in a type of their own.

use super::converted;
use crate::characters::eye::{Expression, Side};
#[doc(no_inline)]
pub use crate::characters::eyes_idle::{DURATION_MS, Idle, Mood, NAME};
use crate::characters::{self, Character};

/// An animation of one eye that is gated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Case {
    /// The name of its golden.
    pub name: &'static str,
    /// Which eye.
    pub side: Side,
    /// How many frames it has.
    pub frames: u32,
    /// From one frame to the next.
    pub interval_ms: u32,
    start_ms: u64,
}

impl Case {
    /// The eyes in a frame, counting from 0.
    pub fn expression(&self, frame: u32) -> Expression {
        let elapsed_ms = u64::from(frame) * u64::from(self.interval_ms);
        const { Idle::new(NAME) }.at(self.start_ms.saturating_add(elapsed_ms))
    }

    const fn of(case: &characters::Case<Side>) -> Self {
        let characters::Case { name, act, start_ms, frames, .. } = *case;
        Self { name, side: act, frames, interval_ms: case.at_ms(1), start_ms }
    }
}

/// The idle eyes' [`Character::CASES`].
pub const CASES: &[Case] = converted!(Idle::CASES, Idle::CASES.len());
