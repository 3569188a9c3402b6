use crate::*;

const _: &str = renderer::eyes_idle::NAME;
const _: u32 = renderer::eyes_idle::DURATION_MS;
fn case_fields(it: renderer::eyes_idle::Case) -> (&'static str, renderer::eye::Side, u32, u32,) { (it.name, it.side, it.frames, it.interval_ms,) }
fn case_expression(it: &renderer::eyes_idle::Case, frame: u32) -> renderer::eye::Expression { renderer::eyes_idle::Case::expression(it, frame) }
fn case_traits(it: renderer::eyes_idle::Case) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq { it }
const _: &[renderer::eyes_idle::Case] = renderer::eyes_idle::CASES;
fn mood_literal(expression: renderer::eye::Expression, liveliness: renderer::math::Real, held: renderer::ambient::Held) -> renderer::eyes_idle::Mood { renderer::eyes_idle::Mood { expression, liveliness, held } }
fn mood_traits(it: renderer::eyes_idle::Mood) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq { it }
const fn idle_new(name: &str) -> renderer::eyes_idle::Idle { renderer::eyes_idle::Idle::new(name) }
fn idle_at(it: &renderer::eyes_idle::Idle, now_ms: u64) -> renderer::eye::Expression { renderer::eyes_idle::Idle::at(it, now_ms) }
fn idle_in_mood(it: &renderer::eyes_idle::Idle, mood: &renderer::eyes_idle::Mood, now_ms: u64) -> renderer::eye::Expression { renderer::eyes_idle::Idle::in_mood(it, mood, now_ms) }
fn idle_traits(it: renderer::eyes_idle::Idle) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug { it }
