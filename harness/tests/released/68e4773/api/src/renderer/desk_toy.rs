use crate::*;

fn director_add_modifier<'a, const MODIFIERS: usize, const SKILLS: usize>(it: &mut renderer::desk_toy::Director<'a, MODIFIERS, SKILLS>, modifier: &'a mut dyn renderer::desk_toy::Modifier) -> Result<(), renderer::desk_toy::RegistryFull> { <renderer::desk_toy::Director<'a, MODIFIERS, SKILLS>>::add_modifier(it, modifier) }
fn director_add_skill<'a, const MODIFIERS: usize, const SKILLS: usize>(it: &mut renderer::desk_toy::Director<'a, MODIFIERS, SKILLS>, skill: &'a mut dyn renderer::desk_toy::Skill) -> Result<(), renderer::desk_toy::RegistryFull> { <renderer::desk_toy::Director<'a, MODIFIERS, SKILLS>>::add_skill(it, skill) }
fn director_modifiers<'a, const MODIFIERS: usize, const SKILLS: usize>(it: &renderer::desk_toy::Director<'a, MODIFIERS, SKILLS>) -> impl Iterator<Item = &'static renderer::desk_toy::Meta> { <renderer::desk_toy::Director<'a, MODIFIERS, SKILLS>>::modifiers(it) }
fn director_run<'a, const MODIFIERS: usize, const SKILLS: usize>(it: &mut renderer::desk_toy::Director<'a, MODIFIERS, SKILLS>, entity: &mut renderer::desk_toy::Entity, now_ms: u64) { <renderer::desk_toy::Director<'a, MODIFIERS, SKILLS>>::run(it, entity, now_ms) }
fn director_traits<'a, const MODIFIERS: usize, const SKILLS: usize>(it: renderer::desk_toy::Director<'a, MODIFIERS, SKILLS>) -> impl Unpin + Default { it }
fn meta_literal(name: &'static str, description: &'static str, phase: renderer::desk_toy::Phase, priority: i8, reads: &'static [renderer::desk_toy::Field], writes: &'static [renderer::desk_toy::Field]) -> renderer::desk_toy::Meta { renderer::desk_toy::Meta { name, description, phase, priority, reads, writes } }
fn meta_traits(it: renderer::desk_toy::Meta) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Debug { it }
fn modifier<It: renderer::desk_toy::Modifier>(it: It) -> impl Sized { it }
fn modifier_as_object(_: &dyn renderer::desk_toy::Modifier) {}
fn modifier_meta<It: renderer::desk_toy::Modifier>(it: &It) -> &'static renderer::desk_toy::Meta { <It as renderer::desk_toy::Modifier>::meta(it) }
fn modifier_update<It: renderer::desk_toy::Modifier>(it: &mut It, entity: &mut renderer::desk_toy::Entity) { <It as renderer::desk_toy::Modifier>::update(it, entity) }
struct OwnModifier<X>(X);
impl<X> renderer::desk_toy::Modifier for OwnModifier<X> {
    fn meta(&self) -> &'static renderer::desk_toy::Meta { loop {} }
    fn update(&mut self, _: &mut renderer::desk_toy::Entity) { loop {} }
}
const _: () = assert!(renderer::desk_toy::Phase::Perception as isize == 10);
const _: () = assert!(renderer::desk_toy::Phase::Cognition as isize == 20);
const _: () = assert!(renderer::desk_toy::Phase::Affect as isize == 30);
const _: () = assert!(renderer::desk_toy::Phase::Speech as isize == 40);
const _: () = assert!(renderer::desk_toy::Phase::Expression as isize == 50);
const _: () = assert!(renderer::desk_toy::Phase::Motion as isize == 60);
const _: () = assert!(renderer::desk_toy::Phase::Audio as isize == 70);
const _: () = assert!(renderer::desk_toy::Phase::Output as isize == 80);
fn phase_traits(it: renderer::desk_toy::Phase) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq + PartialOrd + Ord { it }
fn registry_full_traits(it: renderer::desk_toy::RegistryFull) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq + std::fmt::Display + std::error::Error { it }
fn drawing_update(it: &mut renderer::desk_toy::Drawing, face: &renderer::desk_toy::Face) { renderer::desk_toy::Drawing::update(it, face) }
fn drawing_draw<P: renderer::sink::Blend>(it: &renderer::desk_toy::Drawing, strip: &mut renderer::sink::Strip<'_, P>) { renderer::desk_toy::Drawing::draw::<P>(it, strip) }
fn drawing_traits(it: renderer::desk_toy::Drawing) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + Default { it }
const _: () = assert!(renderer::desk_toy::Chirp::Trill as isize == 0);
const _: () = assert!(renderer::desk_toy::Chirp::Squeak as isize == 1);
const _: () = assert!(renderer::desk_toy::Chirp::Purr as isize == 2);
const _: () = assert!(renderer::desk_toy::Chirp::Growl as isize == 3);
const _: () = assert!(renderer::desk_toy::Chirp::Whimper as isize == 4);
const _: () = assert!(renderer::desk_toy::Chirp::Yawn as isize == 5);
const _: () = assert!(renderer::desk_toy::Chirp::Warble as isize == 6);
const _: () = assert!(renderer::desk_toy::Chirp::Query as isize == 7);
const _: () = assert!(renderer::desk_toy::Chirp::LowBattery as isize == 8);
const _: &[renderer::desk_toy::Chirp] = renderer::desk_toy::Chirp::ALL;
const fn chirp_name(it: renderer::desk_toy::Chirp) -> &'static str { renderer::desk_toy::Chirp::name(it) }
const fn chirp_notes(it: renderer::desk_toy::Chirp) -> &'static [(u16, u16)] { renderer::desk_toy::Chirp::notes(it) }
fn chirp_traits(it: renderer::desk_toy::Chirp) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq { it }
fn entity_literal(face: renderer::desk_toy::Face, motor: renderer::desk_toy::Motor, perception: renderer::desk_toy::Perception, voice: renderer::desk_toy::Voice, mind: renderer::desk_toy::Mind, events: renderer::desk_toy::Events, input: renderer::desk_toy::Input, tick: renderer::desk_toy::Tick) -> renderer::desk_toy::Entity { renderer::desk_toy::Entity { face, motor, perception, voice, mind, events, input, tick } }
fn entity_receive(it: &mut renderer::desk_toy::Entity, reading: renderer::desk_toy::Reading) { renderer::desk_toy::Entity::receive(it, reading) }
fn entity_traits(it: renderer::desk_toy::Entity) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + Default + PartialEq + Eq { it }
fn events_literal(jolted: bool, emotion_changed: bool) -> renderer::desk_toy::Events { renderer::desk_toy::Events { jolted, emotion_changed } }
fn events_traits(it: renderer::desk_toy::Events) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + Default + PartialEq + Eq { it }
fn head_pose_literal(pan: renderer::math::Real, tilt: renderer::math::Real) -> renderer::desk_toy::HeadPose { renderer::desk_toy::HeadPose { pan, tilt } }
const _: renderer::desk_toy::HeadPose = renderer::desk_toy::HeadPose::MIN;
const _: renderer::desk_toy::HeadPose = renderer::desk_toy::HeadPose::MAX;
const _: renderer::desk_toy::HeadPose = renderer::desk_toy::HeadPose::REST;
const fn head_pose_turned(it: renderer::desk_toy::HeadPose, pan: renderer::math::Real, tilt: renderer::math::Real) -> renderer::desk_toy::HeadPose { renderer::desk_toy::HeadPose::turned(it, pan, tilt) }
fn head_pose_traits(it: renderer::desk_toy::HeadPose) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq + Default { it }
fn motor_literal(goal: renderer::desk_toy::HeadPose, pose: renderer::desk_toy::HeadPose) -> renderer::desk_toy::Motor { renderer::desk_toy::Motor { goal, pose } }
fn motor_traits(it: renderer::desk_toy::Motor) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + Default + PartialEq + Eq { it }
fn tick_literal(now_ms: u64, dt_ms: u32, frame: u64) -> renderer::desk_toy::Tick { renderer::desk_toy::Tick { now_ms, dt_ms, frame } }
const fn tick_after(it: renderer::desk_toy::Tick, duration_ms: u32) -> u64 { renderer::desk_toy::Tick::after(it, duration_ms) }
fn tick_since(it: renderer::desk_toy::Tick, then_ms: u64) -> u32 { renderer::desk_toy::Tick::since(it, then_ms) }
fn tick_traits(it: renderer::desk_toy::Tick) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + Default + PartialEq + Eq { it }
fn voice_literal(chirp: Option<renderer::desk_toy::Chirp>) -> renderer::desk_toy::Voice { renderer::desk_toy::Voice { chirp } }
fn voice_traits(it: renderer::desk_toy::Voice) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + Default + PartialEq + Eq { it }
fn face_literal(style: renderer::desk_toy::Style, blink: renderer::math::Real, gaze: [renderer::math::Real; 2], offset: [renderer::math::Real; 2], speech: renderer::math::Real, beat: renderer::math::Real, gauge: Option<renderer::desk_toy::Gauge>, ring: [[u8; 3]; 12]) -> renderer::desk_toy::Face { renderer::desk_toy::Face { style, blink, gaze, offset, speech, beat, gauge, ring } }
fn face_traits(it: renderer::desk_toy::Face) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + Default + PartialEq + Eq { it }
fn gauge_literal(percent: u8, charging: bool) -> renderer::desk_toy::Gauge { renderer::desk_toy::Gauge { percent, charging } }
fn gauge_traits(it: renderer::desk_toy::Gauge) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq { it }
fn style_fields(it: renderer::desk_toy::Style) -> (renderer::math::Real, renderer::math::Real, renderer::math::Real, renderer::math::Real, renderer::math::Real, renderer::math::Real, renderer::math::Real, renderer::math::Real, renderer::math::Real, renderer::math::Real, renderer::math::Real, renderer::math::Real, renderer::math::Real, renderer::math::Real, renderer::math::Real, renderer::math::Real, renderer::math::Real, renderer::math::Real, renderer::math::Real, renderer::math::Real, renderer::math::Real,) { (it.eye_width, it.eye_height, it.eye_sag, it.lid, it.frown, it.pupil, it.brow_lift, it.brow_skew, it.mouth_width, it.mouth_height, it.smile, it.jaw, it.blush, it.hearts, it.swirl, it.tear, it.snore, it.red, it.green, it.blue, it.glow,) }
fn style_blend(it: &renderer::desk_toy::Style, other: &renderer::desk_toy::Style, amount: renderer::math::Real) -> renderer::desk_toy::Style { renderer::desk_toy::Style::blend(it, other, amount) }
const fn style_of(emotion: renderer::desk_toy::Emotion) -> renderer::desk_toy::Style { renderer::desk_toy::Style::of(emotion) }
fn style_traits(it: renderer::desk_toy::Style) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq + Default { it }
const _: () = assert!(renderer::desk_toy::Field::Style as isize == 0);
const _: () = assert!(renderer::desk_toy::Field::Blink as isize == 1);
const _: () = assert!(renderer::desk_toy::Field::Gaze as isize == 2);
const _: () = assert!(renderer::desk_toy::Field::Offset as isize == 3);
const _: () = assert!(renderer::desk_toy::Field::Speech as isize == 4);
const _: () = assert!(renderer::desk_toy::Field::Beat as isize == 5);
const _: () = assert!(renderer::desk_toy::Field::Gauge as isize == 6);
const _: () = assert!(renderer::desk_toy::Field::Ring as isize == 7);
const _: () = assert!(renderer::desk_toy::Field::HeadGoal as isize == 8);
const _: () = assert!(renderer::desk_toy::Field::HeadPose as isize == 9);
const _: () = assert!(renderer::desk_toy::Field::Perception as isize == 10);
const _: () = assert!(renderer::desk_toy::Field::Voice as isize == 11);
const _: () = assert!(renderer::desk_toy::Field::Reaction as isize == 12);
const _: () = assert!(renderer::desk_toy::Field::Mood as isize == 13);
const _: () = assert!(renderer::desk_toy::Field::Emotion as isize == 14);
const _: () = assert!(renderer::desk_toy::Field::Intent as isize == 15);
const _: () = assert!(renderer::desk_toy::Field::Attention as isize == 16);
const _: () = assert!(renderer::desk_toy::Field::Events as isize == 17);
const _: () = assert!(renderer::desk_toy::Field::Input as isize == 18);
const _: () = assert!(renderer::desk_toy::Field::Tick as isize == 19);
fn field_traits(it: renderer::desk_toy::Field) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq { it }
const _: () = assert!(renderer::desk_toy::Emotion::Neutral as isize == 0);
const _: () = assert!(renderer::desk_toy::Emotion::Happy as isize == 1);
const _: () = assert!(renderer::desk_toy::Emotion::Sad as isize == 2);
const _: () = assert!(renderer::desk_toy::Emotion::Angry as isize == 3);
const _: () = assert!(renderer::desk_toy::Emotion::Surprised as isize == 4);
const _: () = assert!(renderer::desk_toy::Emotion::Sleepy as isize == 5);
const _: () = assert!(renderer::desk_toy::Emotion::Curious as isize == 6);
const _: () = assert!(renderer::desk_toy::Emotion::Loved as isize == 7);
const _: () = assert!(renderer::desk_toy::Emotion::Dizzy as isize == 8);
const _: () = assert!(renderer::desk_toy::Emotion::Tired as isize == 9);
const _: &[renderer::desk_toy::Emotion] = renderer::desk_toy::Emotion::ALL;
const fn emotion_name(it: renderer::desk_toy::Emotion) -> &'static str { renderer::desk_toy::Emotion::name(it) }
fn emotion_traits(it: renderer::desk_toy::Emotion) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq + Default { it }
const _: () = assert!(renderer::desk_toy::Intent::Cuddle as isize == 0);
const _: () = assert!(renderer::desk_toy::Intent::Recover as isize == 1);
fn intent_match(it: renderer::desk_toy::Intent) { match it { renderer::desk_toy::Intent::Cuddle { .. } | renderer::desk_toy::Intent::Recover { .. } => {} } }
fn intent_traits(it: renderer::desk_toy::Intent) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq { it }
fn lasting_hold<T: Copy>(it: &mut renderer::desk_toy::Lasting<T>, value: T, tick: renderer::desk_toy::Tick, duration_ms: u32) { <renderer::desk_toy::Lasting<T>>::hold(it, value, tick, duration_ms) }
fn lasting_get<T: Copy>(it: &renderer::desk_toy::Lasting<T>, tick: renderer::desk_toy::Tick) -> Option<T> { <renderer::desk_toy::Lasting<T>>::get(it, tick) }
fn lasting_traits<T>(it: renderer::desk_toy::Lasting<T>) -> impl Send where T: Send { it }
fn lasting_traits_2<T>(it: renderer::desk_toy::Lasting<T>) -> impl Sync where T: Sync { it }
fn lasting_traits_3<T>(it: renderer::desk_toy::Lasting<T>) -> impl Unpin where T: Unpin { it }
fn lasting_traits_4<T: Clone>(it: renderer::desk_toy::Lasting<T>) -> impl Clone { it }
fn lasting_traits_5<T: Copy>(it: renderer::desk_toy::Lasting<T>) -> impl Copy { it }
fn lasting_traits_6<T: Debug>(it: renderer::desk_toy::Lasting<T>) -> impl Debug { it }
fn lasting_traits_7<T: PartialEq>(it: renderer::desk_toy::Lasting<T>) -> impl PartialEq { it }
fn lasting_traits_8<T: Eq>(it: renderer::desk_toy::Lasting<T>) -> impl Eq { it }
fn lasting_traits_9<T>(it: renderer::desk_toy::Lasting<T>) -> impl Default { it }
fn mind_literal(reaction: renderer::desk_toy::Lasting<renderer::desk_toy::Emotion>, mood: renderer::desk_toy::Lasting<renderer::desk_toy::Emotion>, emotion: renderer::desk_toy::Emotion, intent: renderer::desk_toy::Lasting<renderer::desk_toy::Intent>, attention: renderer::desk_toy::Lasting<renderer::desk_toy::Spot>) -> renderer::desk_toy::Mind { renderer::desk_toy::Mind { reaction, mood, emotion, intent, attention } }
fn mind_traits(it: renderer::desk_toy::Mind) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + Default + PartialEq + Eq { it }
fn population_director<'it>(it: &'it mut renderer::desk_toy::Population) -> renderer::desk_toy::Director<'it> { renderer::desk_toy::Population::director(it) }
fn population_traits(it: renderer::desk_toy::Population) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Debug + Default { it }
fn cue_literal(at_ms: u32, reading: renderer::desk_toy::Reading) -> renderer::desk_toy::Cue { renderer::desk_toy::Cue { at_ms, reading } }
fn cue_traits(it: renderer::desk_toy::Cue) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq { it }
const _: &[renderer::desk_toy::Cue] = renderer::desk_toy::DEMO;
const _: u32 = renderer::desk_toy::DEMO_MS;
const fn frame_time_ms(frame: u32) -> u64 { renderer::desk_toy::frame_time_ms(frame) }
fn play(director: renderer::desk_toy::Director<'_>, cues: &[renderer::desk_toy::Cue]) -> impl Iterator<Item = renderer::desk_toy::Entity> { renderer::desk_toy::play(director, cues) }
fn input_literal(tap: Option<renderer::desk_toy::Spot>, remote: Option<renderer::desk_toy::Emotion>) -> renderer::desk_toy::Input { renderer::desk_toy::Input { tap, remote } }
fn input_traits(it: renderer::desk_toy::Input) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + Default + PartialEq + Eq { it }
fn perception_literal(finger: Option<renderer::desk_toy::Spot>, acceleration: [i16; 3], sound: u8, light: u16, battery: u8, charging: bool) -> renderer::desk_toy::Perception { renderer::desk_toy::Perception { finger, acceleration, sound, light, battery, charging } }
fn perception_traits(it: renderer::desk_toy::Perception) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq + Default { it }
fn reading_variant_touch(field0: renderer::desk_toy::Spot) -> renderer::desk_toy::Reading { renderer::desk_toy::Reading::Touch(field0) }
fn reading_variant_release() -> renderer::desk_toy::Reading { renderer::desk_toy::Reading::Release }
fn reading_variant_remote(field0: renderer::desk_toy::Emotion) -> renderer::desk_toy::Reading { renderer::desk_toy::Reading::Remote(field0) }
fn reading_variant_acceleration(field0: [i16; 3]) -> renderer::desk_toy::Reading { renderer::desk_toy::Reading::Acceleration(field0) }
fn reading_variant_sound(field0: u8) -> renderer::desk_toy::Reading { renderer::desk_toy::Reading::Sound(field0) }
fn reading_variant_light(field0: u16) -> renderer::desk_toy::Reading { renderer::desk_toy::Reading::Light(field0) }
fn reading_variant_battery(field0: u8) -> renderer::desk_toy::Reading { renderer::desk_toy::Reading::Battery(field0) }
fn reading_variant_charging(field0: bool) -> renderer::desk_toy::Reading { renderer::desk_toy::Reading::Charging(field0) }
fn reading_match(it: renderer::desk_toy::Reading) { match it { renderer::desk_toy::Reading::Touch { .. } | renderer::desk_toy::Reading::Release { .. } | renderer::desk_toy::Reading::Remote { .. } | renderer::desk_toy::Reading::Acceleration { .. } | renderer::desk_toy::Reading::Sound { .. } | renderer::desk_toy::Reading::Light { .. } | renderer::desk_toy::Reading::Battery { .. } | renderer::desk_toy::Reading::Charging { .. } => {} } }
fn reading_traits(it: renderer::desk_toy::Reading) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq { it }
fn spot_literal(x: u16, y: u16) -> renderer::desk_toy::Spot { renderer::desk_toy::Spot { x, y } }
fn spot_traits(it: renderer::desk_toy::Spot) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq { it }
fn skill<It: renderer::desk_toy::Skill>(it: It) -> impl Sized { it }
fn skill_as_object(_: &dyn renderer::desk_toy::Skill) {}
fn skill_name<It: renderer::desk_toy::Skill>(it: &It) -> &'static str { <It as renderer::desk_toy::Skill>::name(it) }
fn skill_priority<It: renderer::desk_toy::Skill>(it: &It) -> i8 { <It as renderer::desk_toy::Skill>::priority(it) }
fn skill_should_fire<It: renderer::desk_toy::Skill>(it: &It, entity: &renderer::desk_toy::Entity) -> bool { <It as renderer::desk_toy::Skill>::should_fire(it, entity) }
fn skill_fire<It: renderer::desk_toy::Skill>(it: &mut It, view: renderer::desk_toy::SkillView<'_>) { <It as renderer::desk_toy::Skill>::fire(it, view) }
struct OwnSkill<X>(X);
impl<X> renderer::desk_toy::Skill for OwnSkill<X> {
    fn name(&self) -> &'static str { loop {} }
    fn should_fire(&self, _: &renderer::desk_toy::Entity) -> bool { loop {} }
    fn fire(&mut self, _: renderer::desk_toy::SkillView<'_>) { loop {} }
}
fn skill_view_fields<'a>(it: renderer::desk_toy::SkillView<'a>) -> (&'a renderer::desk_toy::Face, &'a renderer::desk_toy::Motor, &'a renderer::desk_toy::Perception, &'a renderer::desk_toy::Input, renderer::desk_toy::Tick, &'a mut renderer::desk_toy::Mind, &'a mut renderer::desk_toy::Voice, &'a mut renderer::desk_toy::Events,) { (it.face, it.motor, it.perception, it.input, it.tick, it.mind, it.voice, it.events,) }
fn skill_view_traits<'a>(it: renderer::desk_toy::SkillView<'a>) -> impl Send + Sync + Unpin + RefUnwindSafe + Debug { it }
const _: renderer::sink::Window = renderer::desk_toy::SCREEN;
const _: u16 = renderer::desk_toy::STRIP_ROWS;
const _: usize = renderer::desk_toy::STRIP_PIXELS;
const _: usize = renderer::desk_toy::RING_LEDS;
const _: u32 = renderer::desk_toy::FRAMES_PER_SECOND;
