//! Recognisers, which can say what the toy wants but cannot move it.

use super::{Entity, Events, Face, Input, Mind, Motor, Perception, Tick, Voice};

/// A behaviour that fires when its predicate holds, after the modifiers. They act on it in the next frame.
pub trait Skill {
    /// For messages.
    fn name(&self) -> &'static str;

    /// The lowest fires first, so the highest has the last word. Equals fire in order of registration.
    fn priority(&self) -> i8 {
        0
    }

    /// Whether to fire in this frame.
    fn should_fire(&self, entity: &Entity) -> bool;

    /// Does one frame's work.
    fn fire(&mut self, view: SkillView<'_>);
}

/// An entity as a skill gets it. It can read everything, and write the mind, the voice and the events:
///
/// ```
/// # use framegate_renderer::characters::desk_toy::*;
/// fn fire(view: SkillView<'_>) {
///     if view.face.blink == 0 && view.motor.goal == HeadPose::REST {
///         view.voice.chirp = Some(Chirp::Trill);
///     }
/// }
/// ```
///
/// It cannot write the face:
///
/// ```compile_fail,E0594
/// # use framegate_renderer::characters::desk_toy::*;
/// fn fire(view: SkillView<'_>) {
///     view.face.blink = Default::default();
/// }
/// ```
///
/// Nor the motor:
///
/// ```compile_fail,E0594
/// # use framegate_renderer::characters::desk_toy::*;
/// fn fire(view: SkillView<'_>) {
///     view.motor.goal = HeadPose::REST;
/// }
/// ```
#[derive(Debug)]
#[non_exhaustive]
#[expect(missing_docs, reason = "these are the entity's own fields")]
pub struct SkillView<'a> {
    pub face: &'a Face,
    pub motor: &'a Motor,
    pub perception: &'a Perception,
    pub input: &'a Input,
    pub tick: Tick,
    pub mind: &'a mut Mind,
    pub voice: &'a mut Voice,
    pub events: &'a mut Events,
}

impl<'a> SkillView<'a> {
    pub(super) fn of(entity: &'a mut Entity) -> Self {
        let Entity { face, motor, perception, voice, mind, events, input, tick } = entity;
        Self { face, motor, perception, input, tick: *tick, mind, voice, events }
    }
}
