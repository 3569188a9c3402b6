//! Another path to [`characters::portrait`], with its cases in a type of their own.

use super::converted;
use crate::characters::portrait::Act;
#[doc(no_inline)]
pub use crate::characters::portrait::{CROWD, Person, Portrait, Pose, SCREEN};
use crate::characters::{self, Character};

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

    const fn of(case: &characters::Case<Act>) -> Self {
        let characters::Case { name, act: Act::Say { text, .. }, seed: Some(seed), start_ms, frames, .. } =
            *case
        else {
            panic!("every case before the crowd is one person who speaks")
        };
        Self { name, seed, text, start_ms, interval_ms: case.at_ms(1), frames }
    }
}

/// The portrait's [`Character::CASES`], but for the last, which is the [`CROWD`].
pub const CASES: &[Case] = converted!(Person::CASES, Person::CASES.len() - 1);
