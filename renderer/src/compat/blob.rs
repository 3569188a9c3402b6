//! Another path to [`characters::blob`], with its cases in a type of their own.

use super::converted;
use crate::characters::blob::Act;
#[doc(no_inline)]
pub use crate::characters::blob::{Blob, Drawing, Expression, NAME, Pose, SCREEN, STOP_MS, TOUR_MS};
use crate::characters::{self, Character};

/// A still or an animation that is gated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Case {
    /// The name of its golden.
    pub name: &'static str,
    /// For [`Blob::new`].
    pub character: &'static str,
    /// 1 for a still.
    pub frames: u32,
    /// From one frame to the next.
    pub interval_ms: u32,
    act: Act,
    start_ms: u64,
}

impl Case {
    /// The character's pose in a frame, counting from 0.
    pub fn pose(&self, blob: &Blob, frame: u32) -> Pose {
        self.act.pose_at(blob, self.start_ms.saturating_add(u64::from(frame) * u64::from(self.interval_ms)))
    }

    const fn of(case: &characters::Case<Act>) -> Self {
        let characters::Case { name, act, seed, start_ms, frames, .. } = *case;
        let character = if let Some(seed) = seed { seed } else { NAME };
        Self { name, character, frames, interval_ms: case.at_ms(1), act, start_ms }
    }
}

/// The blob's [`Character::CASES`].
pub const CASES: &[Case] = converted!(Blob::CASES, Blob::CASES.len());
