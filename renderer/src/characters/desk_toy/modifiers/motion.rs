//! Moving the head.
#![expect(clippy::unused_self, reason = "modifiers with no state have the same shape as those with some")]

use super::{AMBIENT, approach, attention};
use crate::characters::desk_toy::{Emotion, Entity, HeadPose};
use crate::math::{Angle, Real, whole};

const DEGREES_PER_SECOND: i32 = 120;
/// After a longer gap between frames, the head moves no further than it would in this time.
const LONGEST_STEP_MS: u32 = 100;

#[derive(Debug, Default)]
pub(crate) struct IdleHeadDrift;

modifier!(IdleHeadDrift, Motion -100, [Emotion] => [HeadGoal], "Starts the goal afresh: the head trails idle glances.");

impl IdleHeadDrift {
    fn apply(&mut self, entity: &mut Entity) {
        // Asleep, startled or giddy, it has no idle glances to follow.
        let is_still = matches!(entity.mind.emotion, Emotion::Sleepy | Emotion::Surprised | Emotion::Dizzy);
        let [x, y] = if is_still { [Real::ZERO; 2] } else { AMBIENT.glance(entity.tick.now_ms) };
        entity.motor.goal = HeadPose::REST.turned(x * 9, y * -3);
    }
}

#[derive(Debug, Default)]
pub(crate) struct HeadFromEmotion;

modifier!(HeadFromEmotion, Motion 0, [Emotion] => [HeadGoal], "Adds each emotion's posture and gesture.");

impl HeadFromEmotion {
    fn apply(&mut self, entity: &mut Entity) {
        let turn = |period_ms| Angle::from_cycle(entity.tick.now_ms, period_ms);
        let (pan, tilt) = match entity.mind.emotion {
            Emotion::Neutral => (whole(0), whole(0)),
            Emotion::Happy => (whole(0), whole(5) + turn(600).sin() * 5),
            Emotion::Sad => (whole(0), whole(-9)),
            Emotion::Angry => (turn(500).sin() * 14, whole(-4)),
            Emotion::Surprised => (whole(0), whole(12)),
            Emotion::Sleepy => (whole(0), whole(-12)),
            Emotion::Curious => (whole(8), whole(6)),
            Emotion::Loved => (turn(1600).sin() * 8, whole(8)),
            Emotion::Dizzy => (turn(1200).sin() * 14, turn(1200).cos() * 7),
            Emotion::Tired => (whole(0), whole(-7)),
        };
        entity.motor.goal = entity.motor.goal.turned(pan, tilt);
    }
}

#[derive(Debug, Default)]
pub(crate) struct HeadFromAttention;

modifier!(HeadFromAttention, Motion 10, [Attention] => [HeadGoal], "Adds a turn towards the attention.");

impl HeadFromAttention {
    fn apply(&mut self, entity: &mut Entity) {
        if let Some([x, y]) = attention(entity) {
            entity.motor.goal = entity.motor.goal.turned(x * 24, y * -8);
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct PoseFromGoal {
    pose: HeadPose,
}

modifier!(PoseFromGoal, Motion 127, [HeadGoal] => [HeadPose], "Eases to the goal, within the servos' travel and speed.");

impl PoseFromGoal {
    fn apply(&mut self, entity: &mut Entity) {
        let Entity { motor, tick, .. } = entity;
        let reach = Real::from_num(tick.dt_ms.min(LONGEST_STEP_MS)) * DEGREES_PER_SECOND / 1000;
        let step = |axis: fn(HeadPose) -> Real| {
            let (from, goal) =
                (axis(self.pose), axis(motor.goal).clamp(axis(HeadPose::MIN), axis(HeadPose::MAX)));
            approach(from, goal, *tick, 180).clamp(from - reach, from + reach)
        };
        self.pose = HeadPose { pan: step(|pose| pose.pan), tilt: step(|pose| pose.tilt) };
        motor.pose = self.pose;
    }
}
