//! The named expressions.

use super::{Expression, Lid};
use crate::math::{Real, whole};

impl Expression {
    /// Awake and at ease.
    pub const NEUTRAL: Self = Self::of(Lid::new(122, 0, 0), Lid::new(156, 0, 0), 82);
    /// The cheeks lift.
    pub const HAPPY: Self = Self::of(Lid::new(132, -16, 0), Lid::new(88, 128, 0), 88).looking(0, -6);
    /// The cheeks lift as far as the pupil.
    pub const GRIN: Self = Self::of(Lid::new(138, -30, 4), Lid::new(46, 150, 0), 88).looking(0, -18);
    /// Looking down and away, with half a smile.
    pub const SHEEPISH: Self = Self::of(Lid::new(86, 6, -24), Lid::new(118, 96, 0), 86).looking(-36, 22);
    /// Wide open, with a small pupil.
    pub const SURPRISED: Self = Self::of(Lid::new(172, 0, 0), Lid::new(190, 0, 0), 58);
    /// Heavy lids.
    pub const SLEEPY: Self = Self::of(Lid::new(0, 72, 6), Lid::new(146, 0, 0), 82).looking(0, 30);
    /// The outer corners droop.
    pub const SAD: Self = Self::of(Lid::new(96, 40, -52), Lid::new(142, 16, 0), 94).looking(0, 20);
    /// The smile at a touch on the nose: an arched upper lid over a high lower one.
    pub const SQUINT: Self = Self::of(Lid::new(100, -56, 12), Lid::new(10, 140, 0), 86).looking(0, -10);
    /// The eyes close into two dark crescents.
    pub const CRESCENT: Self =
        Self { dim: Real::ONE, ..Self::of(Lid::new(56, -76, 18), Lid::new(-26, 156, 0), 86) };
    /// The inner corners drop.
    pub const ANGRY: Self = Self::of(Lid::new(70, 52, 74), Lid::new(132, 30, 0), 60).looking(0, 6);
    /// Wide and worried.
    pub const SCARED: Self = Self::of(Lid::new(150, 20, -40), Lid::new(156, 26, 8), 42);
    /// Looking up and aside.
    pub const CURIOUS: Self = Self::of(Lid::new(164, 0, 0), Lid::new(146, 20, 0), 84).looking(26, -22);
    /// A sidelong look through level lids.
    pub const SUSPICIOUS: Self = Self::of(Lid::new(54, 44, 22), Lid::new(84, 40, 0), 66).looking(42, 8);
    /// The pupils at their widest.
    pub const ADORING: Self = Self::of(Lid::new(146, 4, -18), Lid::new(122, 104, 0), 104).looking(0, -4);
    /// Eyes rolled up under flat lids.
    pub const BORED: Self = Self::of(Lid::new(52, 52, 12), Lid::new(152, 4, 0), 70).looking(-24, -16);
    /// Watching something on the nose.
    pub const CROSS_EYED: Self =
        Self { cross: whole(44), ..Self::of(Lid::new(146, 0, 0), Lid::new(166, 0, 0), 74).looking(0, 14) };
    /// Asleep, or in the middle of a blink.
    pub const SHUT: Self = Self::of(Lid::new(-66, 128, 31), Lid::new(56, -16, 0), 82);

    const fn of(upper: Lid, lower: Lid, pupil: i16) -> Self {
        let zero = Real::ZERO;
        Self { upper, lower, gaze_x: zero, gaze_y: zero, cross: whole(8), pupil: whole(pupil), dim: zero }
    }

    pub(super) const fn looking(self, x: i16, y: i16) -> Self {
        self.glance(whole(x), whole(y))
    }
}
