//! The scene's performance, and the frames that are gated.

use super::{Blob, Expression, Pose};
use crate::ambient::fraction;
use crate::math::{Real, smoothstep};

/// The name that the scene uses unless it is given another.
pub const NAME: &str = "maple";

/// How long the tour stays with each expression.
pub const STOP_MS: u32 = 1500;

/// How long the tour takes.
pub const TOUR_MS: u32 = Expression::ALL.len() as u32 * STOP_MS;

const CHANGE_MS: u32 = 240;

impl Blob {
    /// Every expression in turn, over and over. The first one ramps up from quiet to lively.
    pub fn tour(&self, now_ms: u64) -> Pose {
        let (stop, into_ms) = (now_ms / u64::from(STOP_MS), (now_ms % u64::from(STOP_MS)) as u32);
        let liveliness = if stop == 0 { smoothstep(fraction(into_ms, STOP_MS)) } else { Real::ONE };
        let [from, to] = [stop.saturating_sub(1), stop].map(|stop| {
            self.pose(Expression::ALL[(stop % Expression::ALL.len() as u64) as usize], now_ms, liveliness)
        });
        from.blend(&to, smoothstep(fraction(into_ms, CHANGE_MS)))
    }
}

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
    /// With none, it is the tour.
    expression: Option<Expression>,
    start_ms: u64,
}

impl Case {
    /// The character's pose in a frame, counting from 0.
    pub fn pose(&self, blob: &Blob, frame: u32) -> Pose {
        let now_ms = self.start_ms.saturating_add(u64::from(frame) * u64::from(self.interval_ms));
        self.expression.map_or_else(|| blob.tour(now_ms), |held| blob.pose(held, now_ms, Real::ONE))
    }

    const fn still(name: &'static str, character: &'static str) -> Self {
        Self { name, character, frames: 1, interval_ms: 1, expression: Some(Expression::Idle), start_ms: 0 }
    }

    const fn clip(
        name: &'static str,
        expression: Expression,
        start_ms: u64,
        frames: u32,
        interval_ms: u32,
    ) -> Self {
        Self { name, character: NAME, frames, interval_ms, expression: Some(expression), start_ms }
    }
}

/// The tour, the motions that are too quick or too slow for it, and a character of each shape.
pub const CASES: &[Case] = &[
    Case { expression: None, ..Case::clip("tour", Expression::Idle, 0, TOUR_MS / 125, 125) },
    Case::clip("blink", Expression::Idle, 2930, 12, 30),
    Case::clip("tremor", Expression::Mad, 0, 16, 40),
    Case::clip("seesaw", Expression::Thinking, 0, 12, 500),
    Case::clip("after-50-days", Expression::Idle, 50 * 86_400_000, 12, 250),
    Case::still("shapes/round", "mint"),
    Case::still("shapes/organic", "kiwi"),
    Case::still("shapes/boxy", "boba"),
    Case::still("shapes/nub", "mochi"),
    Case::still("shapes/capsule", "pickle"),
    Case::still("shapes/hexagon", "soba"),
    Case::still("shapes/triangle", "bean"),
    Case::still("shapes/droplet", "opal"),
    Case::still("shapes/cloud", "yuzu"),
    Case::still("shapes/gem", "moss"),
    Case::still("shapes/pillow", "poni"),
    Case::still("shapes/sun", "lark"),
];
