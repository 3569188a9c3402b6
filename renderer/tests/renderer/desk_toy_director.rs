//! The director: order, capacity, declared fields and skills.

use std::cell::RefCell;

use framegate_renderer::characters::desk_toy::{
    Chirp, Director, Emotion, Entity, Field, Meta, Modifier, Phase, Population, Reading, Skill, SkillView,
};
use framegate_renderer::math::Real;

type Log = RefCell<Vec<&'static str>>;

struct Probe<F>(&'static Meta, F);

impl<F: FnMut(&mut Entity)> Modifier for Probe<F> {
    fn meta(&self) -> &'static Meta {
        self.0
    }

    fn update(&mut self, entity: &mut Entity) {
        self.1(entity);
    }
}

fn meta(name: &'static str, phase: Phase, priority: i8, writes: &'static [Field]) -> &'static Meta {
    Box::leak(Box::new(Meta { name, description: "", phase, priority, reads: &[], writes }))
}

fn logger(log: &Log, name: &'static str, phase: Phase, priority: i8) -> impl Modifier {
    Probe(meta(name, phase, priority, &[]), move |_: &mut Entity| log.borrow_mut().push(name))
}

/// Fires when the toy is sad.
struct Comfort<'a>(&'a Log, &'static str, i8);

impl Skill for Comfort<'_> {
    fn name(&self) -> &'static str {
        self.1
    }

    fn priority(&self) -> i8 {
        self.2
    }

    fn should_fire(&self, entity: &Entity) -> bool {
        entity.mind.emotion == Emotion::Sad
    }

    fn fire(&mut self, view: SkillView<'_>) {
        self.0.borrow_mut().push(self.1);
        view.voice.chirp = Some(Chirp::Purr);
    }
}

#[test]
fn modifiers_run_by_phase_then_priority_then_registration() {
    let log = Log::default();
    let mut modifiers = [
        ("f", Phase::Output, -128),
        ("c", Phase::Affect, 0),
        ("e", Phase::Affect, 1),
        ("d", Phase::Affect, 0),
        ("b", Phase::Affect, -1),
        ("a", Phase::Perception, 127),
    ]
    .map(|(name, phase, priority)| logger(&log, name, phase, priority));
    let mut director: Director = Director::default();
    for modifier in &mut modifiers {
        director.add_modifier(modifier).unwrap();
    }
    director.run(&mut Entity::default(), 0);
    assert_eq!(log.borrow().concat(), "abcdef");
}

#[test]
fn a_full_registry_is_an_error_and_keeps_what_it_has() {
    let log = Log::default();
    let [mut kept, mut refused] =
        [("kept", 1), ("refused", 0)].map(|(name, at)| logger(&log, name, Phase::Affect, at));
    let mut skill = Comfort(&log, "comfort", 0);
    let mut director = Director::<1, 0>::default();
    director.add_modifier(&mut kept).unwrap();
    let errors = [director.add_modifier(&mut refused), director.add_skill(&mut skill)];
    assert_eq!(
        errors.map(|error| error.unwrap_err().to_string()),
        ["no room for refused: the registry holds 1", "no room for comfort: the registry holds 0"]
    );
    director.run(&mut Entity::default(), 0);
    assert_eq!(*log.borrow(), ["kept"]);
}

#[test]
#[cfg_attr(debug_assertions, should_panic(expected = "Stray wrote HeadGoal, which it did not declare"))]
fn a_debug_build_catches_a_write_that_was_not_declared() {
    let mut stray = Probe(meta("Stray", Phase::Expression, 0, &[Field::Blink]), |entity: &mut Entity| {
        entity.face.blink = Real::ONE;
        entity.motor.goal.pan = Real::ONE;
    });
    let (mut director, mut entity) = (Director::<1, 0>::default(), Entity::default());
    director.add_modifier(&mut stray).unwrap();
    director.run(&mut entity, 0);
    assert_eq!(entity.motor.goal.pan, 1);
}

#[test]
fn skills_fire_on_their_predicates_after_the_modifiers() {
    let (log, mut population, mut entity) = (Log::default(), Population::default(), Entity::default());
    let mut last = logger(&log, "modifier", Phase::Output, 127);
    let mut skills = [("third", 1), ("first", 0), ("second", 0)].map(|(name, at)| Comfort(&log, name, at));
    let mut director = population.director();
    director.add_modifier(&mut last).unwrap();
    for skill in &mut skills {
        director.add_skill(skill).unwrap();
    }
    director.run(&mut entity, 0);
    assert_eq!(log.take(), ["modifier"]);
    entity.receive(Reading::Remote(Emotion::Sad));
    director.run(&mut entity, 33);
    assert_eq!(log.take(), ["modifier", "first", "second", "third"]);
    assert_eq!(entity.voice.chirp, Some(Chirp::Purr));
}

#[test]
fn events_chirps_and_inputs_last_for_one_frame() {
    let (mut population, mut entity) = (Population::default(), Entity::default());
    let mut director = population.director();
    entity.receive(Reading::Remote(Emotion::Sad));
    let mut frame = |now_ms| {
        director.run(&mut entity, now_ms);
        (entity.events.emotion_changed, entity.voice.chirp, entity.input.remote)
    };
    assert_eq!([frame(0), frame(33)], [(true, Some(Chirp::Whimper), None), (false, None, None)]);
}

#[test]
fn the_tick_is_stamped_and_never_goes_back() {
    let (mut director, mut entity) = (Director::<0, 0>::default(), Entity::default());
    let ticks = [5000, 5033, 10, u64::MAX].map(|now_ms| {
        director.run(&mut entity, now_ms);
        (entity.tick.now_ms, entity.tick.dt_ms, entity.tick.frame)
    });
    assert_eq!(ticks, [(5000, 0, 1), (5033, 33, 2), (5033, 0, 3), (u64::MAX, u32::MAX, 4)]);
}

#[test]
fn the_population_leaves_the_room_that_its_docs_promise() {
    assert_eq!(Population::default().director().modifiers().count(), 32 - 12);
}
