//! The bundled skills.

use super::streak::Streak;
use super::{Chirp, Emotion, Entity, Intent, Skill, SkillView};

/// Looks at a finger, and at where it was for a moment after.
#[derive(Debug, Default)]
pub(super) struct Watching;

impl Skill for Watching {
    fn name(&self) -> &'static str {
        "Watching"
    }

    fn should_fire(&self, entity: &Entity) -> bool {
        entity.perception.finger.or(entity.input.tap).is_some()
    }

    fn fire(&mut self, view: SkillView<'_>) {
        if let Some(spot) = view.perception.finger.or(view.input.tap) {
            view.mind.attention.hold(spot, view.tick, 700);
        }
    }
}

/// Takes a finger that stays on the screen for a caress, and purrs for as long as it lasts. A pat gets one purr.
#[derive(Debug, Default)]
pub(super) struct Petting {
    next_purr_ms: u64,
    is_purring: bool,
}

impl Skill for Petting {
    fn name(&self) -> &'static str {
        "Petting"
    }

    fn should_fire(&self, entity: &Entity) -> bool {
        let Entity { perception, mind, events, tick, .. } = entity;
        let begins_to_cuddle = events.emotion_changed
            && mind.emotion == Emotion::Loved
            && mind.intent.get(*tick) == Some(Intent::Cuddle);
        perception.finger.is_some()
            || begins_to_cuddle && (!self.is_purring || tick.now_ms > self.next_purr_ms)
    }

    fn fire(&mut self, view: SkillView<'_>) {
        if view.perception.finger.is_none() {
            view.voice.chirp = Some(Chirp::Purr);
            return;
        }
        if view.input.tap.is_some() {
            *self = Self { next_purr_ms: view.tick.after(800), is_purring: false };
        }
        if view.tick.now_ms >= self.next_purr_ms {
            *self = Self { next_purr_ms: view.tick.after(2000), is_purring: true };
            view.voice.chirp = Some(Chirp::Purr);
        }
        if self.is_purring {
            view.mind.intent.hold(Intent::Cuddle, view.tick, 1000);
        }
    }
}

/// Takes three jolts in quick succession for a shaking.
#[derive(Debug, Default)]
pub(super) struct Balance {
    jolts: Streak,
}

impl Skill for Balance {
    fn name(&self) -> &'static str {
        "Balance"
    }

    fn priority(&self) -> i8 {
        10
    }

    fn should_fire(&self, entity: &Entity) -> bool {
        entity.events.jolted
    }

    fn fire(&mut self, view: SkillView<'_>) {
        if self.jolts.count(view.tick, 500) >= 3 {
            view.mind.intent.hold(Intent::Recover, view.tick, 2000);
        }
    }
}
