//! From senses to an emotion.
#![expect(clippy::unused_self, reason = "modifiers with no state have the same shape as those with some")]

use crate::characters::desk_toy::streak::Streak;
use crate::characters::desk_toy::{Emotion, Entity, Intent, Lasting};

/// At or below this percentage the battery is low.
pub(super) const LOW_BATTERY: u8 = 15;
/// The loudness from which a sound counts as a voice.
const SPEECH: u8 = 15;
const BANG: u8 = 80;

#[derive(Debug, Default)]
pub(crate) struct EmotionFromLight {
    is_dark: bool,
}

modifier!(EmotionFromLight, Affect -20, [Perception] => [Mood], "Sleepy below 20 lux, until it is above 50.");

impl EmotionFromLight {
    fn apply(&mut self, entity: &mut Entity) {
        self.is_dark = entity.perception.light < if self.is_dark { 51 } else { 20 };
        if self.is_dark {
            entity.mind.mood.hold(Emotion::Sleepy, entity.tick, 0);
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct EmotionFromBattery {
    is_low: bool,
}

modifier!(EmotionFromBattery, Affect -10, [Perception] => [Mood], "Tired at 15 %, until 20 % or a charger.");

impl EmotionFromBattery {
    fn apply(&mut self, entity: &mut Entity) {
        self.is_low = entity.perception.battery <= if self.is_low { 19 } else { LOW_BATTERY };
        if self.is_low && !entity.perception.charging {
            entity.mind.mood.hold(Emotion::Tired, entity.tick, 0);
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct EmotionFromVoice {
    /// Rises while there is speech, and falls between the words.
    heard_ms: u32,
    last_level: u8,
}

modifier!(EmotionFromVoice, Affect 0, [Perception] => [Reaction, Mood], "Curious at speech, surprised by a bang.");

impl EmotionFromVoice {
    fn apply(&mut self, entity: &mut Entity) {
        let (level, tick) = (entity.perception.sound, entity.tick);
        if level >= SPEECH {
            self.heard_ms = self.heard_ms.saturating_add(tick.dt_ms).min(600);
            if self.heard_ms >= 300 {
                entity.mind.mood.hold(Emotion::Curious, tick, 1000);
            }
        } else {
            self.heard_ms = self.heard_ms.saturating_sub(tick.dt_ms / 2);
        }
        if level >= BANG && self.last_level < BANG {
            entity.mind.reaction.hold(Emotion::Surprised, tick, 1000);
        }
        self.last_level = level;
    }
}

#[derive(Debug, Default)]
pub(crate) struct EmotionFromTouch {
    taps: Streak,
}

modifier!(EmotionFromTouch, Affect 10, [Input] => [Reaction], "Happy at a tap, angry at the fourth in a row.");

impl EmotionFromTouch {
    fn apply(&mut self, entity: &mut Entity) {
        if entity.input.tap.is_some() {
            let emotion = if self.taps.count(entity.tick, 600) < 4 { Emotion::Happy } else { Emotion::Angry };
            entity.mind.reaction.hold(emotion, entity.tick, 1500);
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct EmotionFromPickup {
    /// 1 when it felt heavy in the last frame, -1 when light, and 0 at rest.
    load: i8,
}

modifier!(EmotionFromPickup, Affect 20, [Perception] => [Reaction, Events], "Surprised at 0.3 g more or less than rest.");

impl EmotionFromPickup {
    fn apply(&mut self, entity: &mut Entity) {
        let squares = entity.perception.acceleration.map(|axis| u32::from(axis.unsigned_abs()).pow(2));
        let load = match squares.iter().sum::<u32>().isqrt() {
            ..=700 => -1,
            1300.. => 1,
            850..=1150 => 0,
            // Noise about a threshold must not count as a shaking.
            701..850 => self.load.min(0),
            1151..1300 => self.load.max(0),
        };
        if load != 0 {
            entity.events.jolted = load != self.load;
            entity.mind.reaction.hold(Emotion::Surprised, entity.tick, 1200);
        }
        self.load = load;
    }
}

#[derive(Debug, Default)]
pub(crate) struct EmotionFromIntent;

modifier!(EmotionFromIntent, Affect 30, [Intent] => [Reaction], "Loved when petted, dizzy when shaken.");

impl EmotionFromIntent {
    fn apply(&mut self, entity: &mut Entity) {
        let emotion = match entity.mind.intent.get(entity.tick) {
            Some(Intent::Cuddle) => Emotion::Loved,
            Some(Intent::Recover) => Emotion::Dizzy,
            None => return,
        };
        entity.mind.reaction.hold(emotion, entity.tick, 0);
    }
}

#[derive(Debug, Default)]
pub(crate) struct EmotionFromRemote {
    /// What was asked for during a petting or a shaking. Those renew their own reaction in every frame.
    overruling: Lasting<Emotion>,
}

modifier!(EmotionFromRemote, Affect 40, [Input, Perception, Intent] => [Reaction], "Whatever the remote asks, for 3 s.");

impl EmotionFromRemote {
    fn apply(&mut self, entity: &mut Entity) {
        let Entity { mind, input, perception, tick, .. } = entity;
        if let Some(emotion) = input.remote {
            mind.reaction.hold(emotion, *tick, 3000);
            self.overruling = mind.reaction;
        }
        let is_handled = perception.finger.is_some() || mind.intent.get(*tick).is_some();
        if is_handled && self.overruling.get(*tick).is_some() {
            mind.reaction = self.overruling;
        } else {
            self.overruling = Lasting::default();
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct EmotionFromMind;

modifier!(EmotionFromMind, Affect 100, [Reaction, Mood] => [Emotion, Events], "The reaction, or else the mood.");

impl EmotionFromMind {
    fn apply(&mut self, entity: &mut Entity) {
        let Entity { mind, events, tick, .. } = entity;
        let emotion = mind.reaction.get(*tick).or(mind.mood.get(*tick)).unwrap_or_default();
        events.emotion_changed = emotion != mind.emotion;
        mind.emotion = emotion;
    }
}
