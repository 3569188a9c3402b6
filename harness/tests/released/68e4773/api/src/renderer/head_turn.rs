use crate::*;

const fn performance_duration_ms(it: &renderer::head_turn::Performance) -> u32 { renderer::head_turn::Performance::duration_ms(it) }
const fn performance_moments(it: &renderer::head_turn::Performance) -> &'static [(&'static str, u32)] { renderer::head_turn::Performance::moments(it) }
fn performance_pose_at(it: &renderer::head_turn::Performance, elapsed_ms: u64) -> renderer::head_turn::Pose { renderer::head_turn::Performance::pose_at(it, elapsed_ms) }
fn performance_traits(it: renderer::head_turn::Performance) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Debug { it }
fn pose_literal(yaw: renderer::math::Real, pitch: renderer::math::Real, roll: renderer::math::Real, gaze: renderer::raster::Point, lids: [renderer::math::Real; 2], stretch: renderer::math::Real, smile: renderer::math::Real) -> renderer::head_turn::Pose { renderer::head_turn::Pose { yaw, pitch, roll, gaze, lids, stretch, smile } }
const _: renderer::head_turn::Pose = renderer::head_turn::Pose::REST;
fn pose_project(it: &renderer::head_turn::Pose, place: renderer::raster::Point) -> Option<renderer::raster::Point> { renderer::head_turn::Pose::project(it, place) }
fn pose_draw_pages(it: &renderer::head_turn::Pose, pages: &mut [[u8; 128]; 8]) { renderer::head_turn::Pose::draw_pages(it, pages) }
fn pose_draw<P: Copy>(it: &renderer::head_turn::Pose, strip: &mut renderer::sink::Strip<'_, P>, dark: P, light: P) { renderer::head_turn::Pose::draw::<P>(it, strip, dark, light) }
fn pose_traits(it: renderer::head_turn::Pose) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq { it }
const _: renderer::head_turn::Performance = renderer::head_turn::HEAD_TURN;
fn scenes() -> &'static [renderer::stage::Entry<&'static renderer::head_turn::Performance>; 4] { &renderer::head_turn::SCENES }
const _: renderer::sink::Window = renderer::head_turn::SCREEN;
const _: [[u8; 128]; 8] = renderer::head_turn::PAGES;
const _: u32 = renderer::head_turn::INTERVAL_MS;
