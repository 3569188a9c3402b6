//! The toy as data.

use super::face::Face;
use super::mind::Mind;
use super::senses::{Input, Perception};
use crate::characters::named_enum::named_enum;
use crate::math::{Real, whole};

/// Everything that the toy senses, feels and does.
///
/// Firmware writes to it with [`Entity::receive`]. After each frame it reads `face`, `face.ring`, `motor.pose`
/// and `voice.chirp`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Entity {
    /// The screen and the LED ring.
    pub face: Face,
    /// The head.
    pub motor: Motor,
    /// The latest reading of each sensor.
    pub perception: Perception,
    /// The speaker.
    pub voice: Voice,
    /// What it feels, means to do, and looks at.
    pub mind: Mind,
    /// What happened in this frame.
    pub events: Events,
    /// What waits for the next frame.
    pub input: Input,
    /// The time.
    pub tick: Tick,
}

/// Where the head points, in degrees.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HeadPose {
    /// Towards the right of someone who faces the toy.
    pub pan: Real,
    /// Upwards, from the servo's lower stop.
    pub tilt: Real,
}

impl HeadPose {
    /// The least that is safe for the servos.
    pub const MIN: Self = Self { pan: whole(-45), tilt: whole(0) };
    /// The most that is safe for the servos.
    pub const MAX: Self = Self { pan: whole(45), tilt: whole(30) };
    /// Facing someone at the desk, with room to droop.
    pub const REST: Self = Self { pan: whole(0), tilt: whole(12) };

    /// Turned by some degrees more.
    #[must_use]
    pub const fn turned(self, pan: Real, tilt: Real) -> Self {
        Self { pan: self.pan.saturating_add(pan), tilt: self.tilt.saturating_add(tilt) }
    }
}

impl Default for HeadPose {
    fn default() -> Self {
        Self::REST
    }
}

/// The head.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Motor {
    /// Where the modifiers want it. Each adds its part.
    pub goal: HeadPose,
    /// What to send to the servos: on its way to the goal, within their limits of travel and speed.
    pub pose: HeadPose,
}

/// The speaker.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Voice {
    /// A sound to start now. It lasts for one frame.
    pub chirp: Option<Chirp>,
}

named_enum! {
    /// A short sound.
    Chirp {
        /// Pleased.
        Trill = "trill",
        /// Startled.
        Squeak = "squeak",
        /// Petted.
        Purr = "purr",
        /// Cross.
        Growl = "growl",
        /// Unhappy.
        Whimper = "whimper",
        /// Nodding off.
        Yawn = "yawn",
        /// Shaken.
        Warble = "warble",
        /// Asking what was said.
        Query = "query",
        /// The battery is nearly empty.
        LowBattery = "low-battery",
    }
}

impl Chirp {
    /// Its tune, as pairs of hertz and milliseconds.
    pub const fn notes(self) -> &'static [(u16, u16)] {
        match self {
            Self::Trill => &[(784, 60), (988, 60), (1319, 110)],
            Self::Squeak => &[(1175, 40), (1760, 90)],
            Self::Purr => &[(262, 110), (294, 110), (262, 110), (330, 180)],
            Self::Growl => &[(196, 120), (165, 200)],
            Self::Whimper => &[(659, 140), (587, 140), (494, 240)],
            Self::Yawn => &[(523, 160), (440, 200), (330, 320)],
            Self::Warble => &[(880, 70), (698, 70), (831, 70), (622, 70), (740, 120)],
            Self::Query => &[(659, 80), (880, 130)],
            Self::LowBattery => &[(440, 150), (349, 150), (262, 300)],
        }
    }
}

/// Flags that last for one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Events {
    /// The toy began to move sharply.
    pub jolted: bool,
    /// The emotion is not that of the last frame.
    pub emotion_changed: bool,
}

/// The time, as the director stamped it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tick {
    /// It never goes back.
    pub now_ms: u64,
    /// Since the last frame, or 0 in the first.
    pub dt_ms: u32,
    /// The first frame is 1.
    pub frame: u64,
}

impl Tick {
    /// The time that is `duration_ms` from now.
    pub const fn after(self, duration_ms: u32) -> u64 {
        self.now_ms.saturating_add(duration_ms as u64)
    }

    /// How long ago `then_ms` was, as far as 32 bits go.
    pub fn since(self, then_ms: u64) -> u32 {
        self.now_ms.saturating_sub(then_ms).try_into().unwrap_or(u32::MAX)
    }

    pub(super) fn next(self, now_ms: u64) -> Self {
        let next = Self { now_ms: now_ms.max(self.now_ms), dt_ms: 0, frame: self.frame.saturating_add(1) };
        Self { dt_ms: if self.frame == 0 { 0 } else { next.since(self.now_ms) }, ..next }
    }
}
