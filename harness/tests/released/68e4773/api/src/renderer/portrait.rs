use crate::*;

const _: &[renderer::portrait::Case] = renderer::portrait::CASES;
const _: [&str; 24] = renderer::portrait::CROWD;
fn case_literal(name: &'static str, seed: &'static str, text: &'static str, start_ms: u64, interval_ms: u32, frames: u32) -> renderer::portrait::Case { renderer::portrait::Case { name, seed, text, start_ms, interval_ms, frames } }
fn case_pose_at(it: &renderer::portrait::Case, person: &renderer::portrait::Person, at_ms: u32) -> renderer::portrait::Pose { renderer::portrait::Case::pose_at(it, person, at_ms) }
fn case_traits(it: renderer::portrait::Case) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq { it }
fn person_new(name: &str) -> renderer::portrait::Person { renderer::portrait::Person::new(name) }
fn person_pose_at(it: &renderer::portrait::Person, now_ms: u64) -> renderer::portrait::Pose { renderer::portrait::Person::pose_at(it, now_ms) }
fn person_traits(it: renderer::portrait::Person) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug { it }
fn pose_literal(yaw: renderer::math::Real, pitch: renderer::math::Real, roll: renderer::math::Real, gaze: renderer::raster::Point, blink: renderer::math::Real, brows: [renderer::math::Real; 2], smile: renderer::math::Real, jaw: renderer::math::Real, pucker: renderer::math::Real) -> renderer::portrait::Pose { renderer::portrait::Pose { yaw, pitch, roll, gaze, blink, brows, smile, jaw, pucker } }
const fn pose_speaking_ms(text: &str) -> u64 { renderer::portrait::Pose::speaking_ms(text) }
fn pose_saying(it: renderer::portrait::Pose, text: &str, since_ms: u64) -> renderer::portrait::Pose { renderer::portrait::Pose::saying(it, text, since_ms) }
fn pose_traits(it: renderer::portrait::Pose) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + Default + PartialEq + Eq { it }
const _: renderer::sink::Window = renderer::portrait::SCREEN;
const fn portrait_new() -> renderer::portrait::Portrait { renderer::portrait::Portrait::new() }
fn portrait_update(it: &mut renderer::portrait::Portrait, person: &renderer::portrait::Person, pose: &renderer::portrait::Pose) { renderer::portrait::Portrait::update(it, person, pose) }
fn portrait_draw<P: renderer::sink::Blend>(it: &renderer::portrait::Portrait, strip: &mut renderer::sink::Strip<'_, P>) { renderer::portrait::Portrait::draw::<P>(it, strip) }
fn portrait_traits(it: renderer::portrait::Portrait) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + Default { it }
