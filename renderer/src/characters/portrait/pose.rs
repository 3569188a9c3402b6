//! A person at one moment.

use crate::draw::raster::Point;
use crate::math::{Real, unit, whole};

/// The head stays within a quarter turn that is centred on straight ahead.
pub(super) const REACH_DEGREES: Real = whole(45);

/// What a person is doing. Values beyond their ranges are drawn as the nearest in range.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pose {
    /// Degrees towards the right of the screen, up to 45 either way.
    pub yaw: Real,
    /// Degrees downwards, up to 45 either way.
    pub pitch: Real,
    /// Degrees clockwise, up to 22.5 either way.
    pub roll: Real,
    /// Where the pupils are, from -1 to 1 each way.
    pub gaze: Point,
    /// 0 is open and 1 is shut.
    pub blink: Real,
    /// The brow on the left of the screen, then the other: from lowered at -1 to raised at 1.
    pub brows: [Real; 2],
    /// From a frown at -1 to a smile at 1.
    pub smile: Real,
    /// How far the mouth is open to speak, from 0 to 1.
    pub jaw: Real,
    /// How far the lips are drawn in, as for an "o", from 0 to 1.
    pub pucker: Real,
}

impl Pose {
    pub(super) fn clamped(&self) -> Self {
        let within = |value: Real, limit: Real| value.clamp(-limit, limit);
        let signed = |value| within(value, Real::ONE);
        Self {
            yaw: within(self.yaw, REACH_DEGREES),
            pitch: within(self.pitch, REACH_DEGREES),
            roll: within(self.roll, REACH_DEGREES / 2),
            gaze: Point::new(signed(self.gaze.x), signed(self.gaze.y)),
            blink: unit(self.blink),
            brows: self.brows.map(signed),
            smile: signed(self.smile),
            jaw: unit(self.jaw),
            pucker: unit(self.pucker),
        }
    }
}
