//! Running modifiers and skills in order.

use core::fmt;

use heapless::Vec;

use super::{Entity, Events, Field, Input, Skill, SkillView, Voice};

/// When in a frame a modifier runs. The gaps leave room for more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Phase {
    /// Making sense of readings.
    Perception = 10,
    /// Planning.
    Cognition = 20,
    /// Deciding the emotion.
    Affect = 30,
    /// Deciding what to say.
    Speech = 40,
    /// Moving the face.
    Expression = 50,
    /// Moving the head.
    Motion = 60,
    /// Moving the face to sound.
    Audio = 70,
    /// Whatever follows from all the rest.
    Output = 80,
}

/// What a modifier says about itself.
#[derive(Debug)]
pub struct Meta {
    /// For messages.
    pub name: &'static str,
    /// What it does, in a sentence.
    pub description: &'static str,
    /// When it runs.
    pub phase: Phase,
    /// Within a phase, the lowest runs first, so the highest has the last word.
    pub priority: i8,
    /// What it looks at, besides the tick. This is documentation.
    pub reads: &'static [Field],
    /// What it may change. Debug builds hold it to this.
    pub writes: &'static [Field],
}

/// A behaviour that changes the entity once in each frame.
pub trait Modifier {
    /// Its place in the order, and its fields.
    fn meta(&self) -> &'static Meta;

    /// Does one frame's work.
    fn update(&mut self, entity: &mut Entity);
}

/// Runs up to `MODIFIERS` modifiers by phase, priority and order of registration, then up to `SKILLS` skills.
#[derive(Default)]
pub struct Director<'a, const MODIFIERS: usize = 32, const SKILLS: usize = 8> {
    modifiers: Vec<&'a mut dyn Modifier, MODIFIERS>,
    skills: Vec<&'a mut dyn Skill, SKILLS>,
}

impl<'a, const MODIFIERS: usize, const SKILLS: usize> Director<'a, MODIFIERS, SKILLS> {
    /// Registers a modifier, before the first frame or between two.
    ///
    /// # Errors
    ///
    /// If the registry is full. It is then as it was.
    pub fn add_modifier(&mut self, modifier: &'a mut dyn Modifier) -> Result<(), RegistryFull> {
        let rank = |meta: &Meta| (meta.phase, meta.priority);
        let meta = modifier.meta();
        let place = self.modifiers.partition_point(|other| rank(other.meta()) <= rank(meta));
        self.modifiers
            .insert(place, modifier)
            .map_err(|_| RegistryFull { name: meta.name, capacity: MODIFIERS })
    }

    /// Registers a skill.
    ///
    /// # Errors
    ///
    /// If the registry is full. It is then as it was.
    pub fn add_skill(&mut self, skill: &'a mut dyn Skill) -> Result<(), RegistryFull> {
        let (name, priority) = (skill.name(), skill.priority());
        let place = self.skills.partition_point(|other| other.priority() <= priority);
        self.skills.insert(place, skill).map_err(|_| RegistryFull { name, capacity: SKILLS })
    }

    /// The modifiers, in the order in which they run.
    pub fn modifiers(&self) -> impl Iterator<Item = &'static Meta> {
        self.modifiers.iter().map(|modifier| modifier.meta())
    }

    /// Runs one frame: stamps the time, clears the last frame's events and chirp, runs the modifiers and the
    /// skills, and clears the input.
    ///
    /// # Panics
    ///
    /// In a debug build, if a modifier changes a field that it did not declare.
    pub fn run(&mut self, entity: &mut Entity, now_ms: u64) {
        entity.tick = entity.tick.next(now_ms);
        (entity.events, entity.voice) = (Events::default(), Voice::default());
        for modifier in &mut self.modifiers {
            let before = cfg!(debug_assertions).then_some(*entity);
            modifier.update(entity);
            if let Some(before) = before {
                let Meta { name, writes, .. } = modifier.meta();
                for field in Field::changed(&before, entity) {
                    assert!(writes.contains(&field), "{name} wrote {field:?}, which it did not declare");
                }
            }
        }
        for skill in &mut self.skills {
            if skill.should_fire(entity) {
                skill.fire(SkillView::of(entity));
            }
        }
        entity.input = Input::default();
    }
}

/// A director had no room for a modifier or a skill.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RegistryFull {
    name: &'static str,
    capacity: usize,
}

impl fmt::Display for RegistryFull {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "no room for {}: the registry holds {}", self.name, self.capacity)
    }
}

impl core::error::Error for RegistryFull {}
