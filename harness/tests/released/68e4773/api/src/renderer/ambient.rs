use crate::*;

const _: () = assert!(renderer::ambient::Held::Still as isize == 0);
const _: () = assert!(renderer::ambient::Held::Seesaw as isize == 1);
const _: () = assert!(renderer::ambient::Held::Tremor as isize == 2);
fn held_match(it: renderer::ambient::Held) { match it { renderer::ambient::Held::Still { .. } | renderer::ambient::Held::Seesaw { .. } | renderer::ambient::Held::Tremor { .. } => {} } }
fn held_traits(it: renderer::ambient::Held) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + Default + PartialEq + Eq { it }
fn sway_literal(body_x: renderer::math::Real, body_y: renderer::math::Real, scale_y: renderer::math::Real, blink: renderer::math::Real, gaze_x: renderer::math::Real, gaze_y: renderer::math::Real) -> renderer::ambient::Sway { renderer::ambient::Sway { body_x, body_y, scale_y, blink, gaze_x, gaze_y } }
fn sway_traits(it: renderer::ambient::Sway) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq { it }
const fn ambient_new(name: &str) -> renderer::ambient::Ambient { renderer::ambient::Ambient::new(name) }
fn ambient_at(it: &renderer::ambient::Ambient, now_ms: u64, liveliness: renderer::math::Real, held: renderer::ambient::Held) -> renderer::ambient::Sway { renderer::ambient::Ambient::at(it, now_ms, liveliness, held) }
fn ambient_breath(it: &renderer::ambient::Ambient, now_ms: u64) -> renderer::math::Real { renderer::ambient::Ambient::breath(it, now_ms) }
fn ambient_blink(it: &renderer::ambient::Ambient, now_ms: u64) -> renderer::math::Real { renderer::ambient::Ambient::blink(it, now_ms) }
fn ambient_glance(it: &renderer::ambient::Ambient, now_ms: u64) -> [renderer::math::Real; 2] { renderer::ambient::Ambient::glance(it, now_ms) }
fn ambient_traits(it: renderer::ambient::Ambient) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug { it }
