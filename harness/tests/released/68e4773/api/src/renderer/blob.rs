use crate::*;

const _: &[renderer::blob::Case] = renderer::blob::CASES;
fn case_fields(it: renderer::blob::Case) -> (&'static str, &'static str, u32, u32,) { (it.name, it.character, it.frames, it.interval_ms,) }
fn case_pose(it: &renderer::blob::Case, blob: &renderer::blob::Blob, frame: u32) -> renderer::blob::Pose { renderer::blob::Case::pose(it, blob, frame) }
fn case_traits(it: renderer::blob::Case) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq { it }
const _: &str = renderer::blob::NAME;
const _: u32 = renderer::blob::STOP_MS;
const _: u32 = renderer::blob::TOUR_MS;
fn drawing_update(it: &mut renderer::blob::Drawing, blob: &renderer::blob::Blob, pose: &renderer::blob::Pose) { renderer::blob::Drawing::update(it, blob, pose) }
fn drawing_draw<P: renderer::sink::Blend>(it: &renderer::blob::Drawing, strip: &mut renderer::sink::Strip<'_, P>) { renderer::blob::Drawing::draw::<P>(it, strip) }
fn drawing_traits(it: renderer::blob::Drawing) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + Default { it }
const _: () = assert!(renderer::blob::Expression::Idle as isize == 0);
const _: () = assert!(renderer::blob::Expression::Happy as isize == 1);
const _: () = assert!(renderer::blob::Expression::Sad as isize == 2);
const _: () = assert!(renderer::blob::Expression::Mad as isize == 3);
const _: () = assert!(renderer::blob::Expression::Surprised as isize == 4);
const _: () = assert!(renderer::blob::Expression::Wink as isize == 5);
const _: () = assert!(renderer::blob::Expression::Sleepy as isize == 6);
const _: () = assert!(renderer::blob::Expression::Smug as isize == 7);
const _: () = assert!(renderer::blob::Expression::Unsure as isize == 8);
const _: () = assert!(renderer::blob::Expression::Scared as isize == 9);
const _: () = assert!(renderer::blob::Expression::Love as isize == 10);
const _: () = assert!(renderer::blob::Expression::Shy as isize == 11);
const _: () = assert!(renderer::blob::Expression::Sick as isize == 12);
const _: () = assert!(renderer::blob::Expression::Thinking as isize == 13);
const _: () = assert!(renderer::blob::Expression::Grin as isize == 14);
const _: () = assert!(renderer::blob::Expression::Frown as isize == 15);
const _: &[renderer::blob::Expression] = renderer::blob::Expression::ALL;
const fn expression_name(it: renderer::blob::Expression) -> &'static str { renderer::blob::Expression::name(it) }
fn expression_traits(it: renderer::blob::Expression) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq { it }
const _: renderer::sink::Window = renderer::blob::SCREEN;
fn blob_tour(it: &renderer::blob::Blob, now_ms: u64) -> renderer::blob::Pose { renderer::blob::Blob::tour(it, now_ms) }
fn blob_new(name: &str) -> renderer::blob::Blob { renderer::blob::Blob::new(name) }
fn blob_pose(it: &renderer::blob::Blob, expression: renderer::blob::Expression, now_ms: u64, liveliness: renderer::math::Real) -> renderer::blob::Pose { renderer::blob::Blob::pose(it, expression, now_ms, liveliness) }
fn blob_traits(it: renderer::blob::Blob) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug { it }
fn pose_blend(it: &renderer::blob::Pose, other: &renderer::blob::Pose, amount: renderer::math::Real) -> renderer::blob::Pose { renderer::blob::Pose::blend(it, other, amount) }
fn pose_traits(it: renderer::blob::Pose) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq { it }
