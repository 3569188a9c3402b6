//! The frames that are gated.

use super::{Person, Pose};

/// One person's animation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Case {
    /// The name of its golden.
    pub name: &'static str,
    /// The name that the person is made from.
    pub seed: &'static str,
    /// What is said, from the first frame on.
    pub text: &'static str,
    /// The time of the first frame.
    pub start_ms: u64,
    /// The time from one frame to the next.
    pub interval_ms: u32,
    /// The number of frames.
    pub frames: u32,
}

impl Case {
    /// The pose of this case's person, `at_ms` after the first frame.
    pub fn pose_at(&self, person: &Person, at_ms: u32) -> Pose {
        person.pose_at(self.start_ms.saturating_add(at_ms.into())).saying(self.text, at_ms.into())
    }
}

const FIFTY_DAYS_MS: u64 = 50 * 24 * 60 * 60 * 1000;

/// The gated animations. Their people have the hat and the tonsure that nobody in [`CROWD`] has.
pub const CASES: &[Case] = &[
    Case { name: "idle", seed: "27", text: "", start_ms: 0, interval_ms: 80, frames: 80 },
    Case {
        name: "talking",
        seed: "2",
        text: "How about a warm cup of tea?",
        start_ms: 0,
        interval_ms: 40,
        frames: 60,
    },
    Case {
        name: "after-50-days",
        seed: "34",
        text: "こんにちは",
        start_ms: FIFTY_DAYS_MS,
        interval_ms: 80,
        frames: 40,
    },
];

/// The seeds of the `crowd` case, which has a frame of each: the first at 0 s, the next at 1 s, and so on.
pub const CROWD: [&str; 24] = [
    "1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12", "13", "14", "15", "16", "17", "18", "19",
    "20", "21", "22", "23", "24",
];
