//! The voice and the LED ring.
#![expect(clippy::unused_self, reason = "modifiers with no state have the same shape as those with some")]

use crate::characters::desk_toy::{Chirp, Emotion, Entity, RING_LEDS};
use crate::math::{Angle, Real, lerp, nearest, unit};

#[derive(Debug, Default)]
pub(crate) struct ChirpFromEmotion;

modifier!(ChirpFromEmotion, Speech 0, [Emotion, Events] => [Voice], "Asks for a chirp as an emotion begins.");

impl ChirpFromEmotion {
    fn apply(&mut self, entity: &mut Entity) {
        if !entity.events.emotion_changed {
            return;
        }
        entity.voice.chirp = Some(match entity.mind.emotion {
            Emotion::Neutral => return,
            Emotion::Loved => Chirp::Purr,
            Emotion::Happy => Chirp::Trill,
            Emotion::Sad => Chirp::Whimper,
            Emotion::Angry => Chirp::Growl,
            Emotion::Surprised => Chirp::Squeak,
            Emotion::Sleepy => Chirp::Yawn,
            Emotion::Curious => Chirp::Query,
            Emotion::Dizzy => Chirp::Warble,
            Emotion::Tired => Chirp::LowBattery,
        });
    }
}

#[derive(Debug, Default)]
pub(crate) struct RingFromFace;

modifier!(RingFromFace, Output 0, [Style, Beat, Speech, Gauge] => [Ring], "Glows in the face's colour, or shows the charge.");

impl RingFromFace {
    fn apply(&mut self, entity: &mut Entity) {
        let face = &mut entity.face;
        let (style, beat) = (face.style.clamped(), Angle::from_turns(face.beat));
        let pulse = style.glow * (const { Real::lit("0.8") } + beat.sin() / 5) + unit(face.speech) / 2;
        let lit =
            face.gauge.map_or(RING_LEDS, |gauge| (usize::from(gauge.percent) * RING_LEDS).div_ceil(100));
        face.ring = core::array::from_fn(|led| {
            let comet = unit((beat + beat - Angle::from_cycle(led as u64, RING_LEDS as u32)).cos());
            let level = if led < lit.max(1) { unit(lerp(pulse, comet, style.swirl)) } else { Real::ZERO };
            // LEDs are linear where the screen is not, and squaring is near enough.
            [style.red, style.green, style.blue].map(|value| nearest(value / 255 * value * level) as u8)
        });
    }
}
