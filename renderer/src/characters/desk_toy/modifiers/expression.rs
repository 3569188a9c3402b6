//! Moving the face.
#![expect(clippy::unused_self, reason = "modifiers with no state have the same shape as those with some")]

use super::affect::LOW_BATTERY;
use super::{AMBIENT, approach, attention};
use crate::characters::desk_toy::{Emotion, Entity, Gauge, Style};
use crate::math::{Real, smoothstep, unit};
use crate::motion::ambient::{Held, fraction};

/// The period of the face's ornaments and of the ring's patterns.
const BEAT_MS: u32 = 2400;

#[derive(Debug, Default)]
pub(crate) struct StyleFromEmotion {
    from: Style,
    now: Style,
    since_ms: u64,
}

modifier!(StyleFromEmotion, Expression 0, [Emotion, Events] => [Style, Beat], "Eases into each emotion's face.");

impl StyleFromEmotion {
    fn apply(&mut self, entity: &mut Entity) {
        let (emotion, tick) = (entity.mind.emotion, entity.tick);
        if entity.events.emotion_changed {
            // From the last frame on, so that the face answers in the frame that sensed the cause.
            (self.from, self.since_ms) = (self.now, tick.now_ms.saturating_sub(tick.dt_ms.into()));
        }
        let change_ms = match emotion {
            Emotion::Surprised => 130,
            Emotion::Sleepy | Emotion::Tired => 700,
            _ => 260,
        };
        let elapsed_ms = tick.since(self.since_ms);
        self.now = self.from.blend(&Style::of(emotion), smoothstep(fraction(elapsed_ms, change_ms)));
        entity.face.style = self.now;
        entity.face.beat = fraction((tick.now_ms % u64::from(BEAT_MS)) as u32, BEAT_MS);
    }
}

#[derive(Debug, Default)]
pub(crate) struct Blink;

modifier!(Blink, Expression 10, [] => [Blink], "Blinks every few seconds.");

impl Blink {
    fn apply(&mut self, entity: &mut Entity) {
        // Overdriven, so that some frame shows the eyes quite shut.
        entity.face.blink = unit(AMBIENT.blink(entity.tick.now_ms) * 9 / 8);
    }
}

#[derive(Debug, Default)]
pub(crate) struct Breath;

modifier!(Breath, Expression 10, [Emotion] => [Offset], "The face rises and falls, and trembles with anger.");

impl Breath {
    fn apply(&mut self, entity: &mut Entity) {
        let now_ms = entity.tick.now_ms;
        let held = if entity.mind.emotion == Emotion::Angry { Held::Tremor } else { Held::Still };
        let [moving, still] = [held, Held::Still].map(|held| AMBIENT.at(now_ms, Real::ONE, held));
        let tremor = [moving.body_x * 5, (moving.body_y - still.body_y) * 2];
        entity.face.offset = [tremor[0], tremor[1] - AMBIENT.breath(now_ms) * 3];
    }
}

#[derive(Debug, Default)]
pub(crate) struct GazeFromAttention {
    gaze: [Real; 2],
}

modifier!(GazeFromAttention, Expression 10, [Attention] => [Gaze], "Follows the attention, or glances about.");

impl GazeFromAttention {
    fn apply(&mut self, entity: &mut Entity) {
        let idle = || AMBIENT.glance(entity.tick.now_ms).map(|offset| offset * 6 / 10);
        let goal = attention(entity).unwrap_or_else(idle);
        self.gaze = [0, 1].map(|axis| approach(self.gaze[axis], goal[axis], entity.tick, 40));
        entity.face.gaze = self.gaze;
    }
}

#[derive(Debug, Default)]
pub(crate) struct GaugeFromBattery;

modifier!(GaugeFromBattery, Expression 10, [Perception] => [Gauge], "Shows a low or charging battery.");

impl GaugeFromBattery {
    fn apply(&mut self, entity: &mut Entity) {
        let gauge = Gauge { percent: entity.perception.battery, charging: entity.perception.charging };
        entity.face.gauge = (gauge.charging || gauge.percent <= LOW_BATTERY).then_some(gauge);
    }
}

#[derive(Debug, Default)]
pub(crate) struct MouthFromAudio {
    open: Real,
}

modifier!(MouthFromAudio, Audio 0, [Perception] => [Speech], "Opens the mouth with the sound: fast, then slowly shut.");

impl MouthFromAudio {
    fn apply(&mut self, entity: &mut Entity) {
        // The first tenth of the scale is the room's own noise.
        let goal = fraction(entity.perception.sound.saturating_sub(10).into(), 60);
        self.open = approach(self.open, goal, entity.tick, if goal > self.open { 15 } else { 70 });
        entity.face.speech = self.open;
    }
}
