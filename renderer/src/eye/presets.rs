//! The named expressions.

use super::{Expression, Lid};
use crate::math::{Real, whole};

impl Expression {
    /// Awake and at ease.
    pub const NEUTRAL: Self = Self::of(Lid::new(112, 0, 0), Lid::new(138, 0, 0), 64);
    /// The cheeks lift.
    pub const HAPPY: Self = Self::of(Lid::new(120, -18, 0), Lid::new(76, 92, 0), 70);
    /// The cheeks lift as far as the pupil.
    pub const GRIN: Self = Self::of(Lid::new(108, -30, 4), Lid::new(36, 104, 0), 70).looking(0, -10);
    /// Looking down and away, with half a smile.
    pub const SHEEPISH: Self = Self::of(Lid::new(62, 14, -20), Lid::new(104, 70, 0), 68).looking(-40, 24);
    /// Wide open, with a small pupil.
    pub const SURPRISED: Self = Self::of(Lid::new(162, 0, 0), Lid::new(168, 0, 0), 44);
    /// Heavy lids.
    pub const SLEEPY: Self = Self::of(Lid::new(-4, 52, 4), Lid::new(120, 6, 0), 66).looking(0, 30);
    /// The outer corners droop.
    pub const SAD: Self = Self::of(Lid::new(72, 34, -44), Lid::new(130, 16, 0), 76).looking(0, 20);
    /// The smile at a touch on the nose: an arched upper lid over a high lower one.
    pub const SQUINT: Self = Self::of(Lid::new(72, -40, 6), Lid::new(20, 90, 0), 68).looking(0, -4);
    /// The eyes close into two dark crescents.
    pub const CRESCENT: Self =
        Self { dim: Real::ONE, ..Self::of(Lid::new(52, -62, 15), Lid::new(-18, 130, 0), 68) };
    /// The inner corners drop.
    pub const ANGRY: Self = Self::of(Lid::new(62, 48, 66), Lid::new(112, 30, 0), 48).looking(0, 6);
    /// Wide and worried.
    pub const SCARED: Self = Self::of(Lid::new(140, 20, -34), Lid::new(138, 26, 8), 32);
    /// Looking up and aside.
    pub const CURIOUS: Self = Self::of(Lid::new(146, 0, 0), Lid::new(122, 26, 0), 68).looking(32, -26);
    /// A sidelong look through level lids.
    pub const SUSPICIOUS: Self = Self::of(Lid::new(44, 44, 20), Lid::new(70, 40, 0), 54).looking(48, 6);
    /// The pupils at their widest.
    pub const ADORING: Self = Self::of(Lid::new(130, 4, -16), Lid::new(108, 72, 0), 86).looking(0, -4);
    /// Eyes rolled up under flat lids.
    pub const BORED: Self = Self::of(Lid::new(46, 50, 10), Lid::new(132, 4, 0), 56).looking(-26, -24);
    /// Watching something on the nose.
    pub const CROSS_EYED: Self =
        Self { cross: whole(48), ..Self::of(Lid::new(132, 0, 0), Lid::new(146, 0, 0), 58).looking(0, 14) };
    /// Asleep, or in the middle of a blink.
    pub const SHUT: Self = Self::of(Lid::new(-62, 112, 27), Lid::new(54, 0, 0), 64);

    const fn of(upper: Lid, lower: Lid, pupil: i16) -> Self {
        let zero = Real::ZERO;
        Self { upper, lower, gaze_x: zero, gaze_y: zero, cross: whole(8), pupil: whole(pupil), dim: zero }
    }

    pub(super) const fn looking(self, x: i16, y: i16) -> Self {
        self.glance(whole(x), whole(y))
    }
}
