use crate::*;

const _: &[renderer::eye::Case] = renderer::eye::CASES;
fn case_literal(name: &'static str, side: renderer::eye::Side, expression: renderer::eye::Expression) -> renderer::eye::Case { renderer::eye::Case { name, side, expression } }
fn case_traits(it: renderer::eye::Case) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq { it }
fn changes_all() -> renderer::eye::Changes { renderer::eye::Changes::all() }
fn changes_traits(it: renderer::eye::Changes) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + Default + Iterator<Item = renderer::sink::Window> { it }
fn expression_literal(upper: renderer::eye::Lid, lower: renderer::eye::Lid, gaze_x: renderer::math::Real, gaze_y: renderer::math::Real, cross: renderer::math::Real, pupil: renderer::math::Real, dim: renderer::math::Real) -> renderer::eye::Expression { renderer::eye::Expression { upper, lower, gaze_x, gaze_y, cross, pupil, dim } }
const _: renderer::eye::Expression = renderer::eye::Expression::MIN;
const _: renderer::eye::Expression = renderer::eye::Expression::MAX;
fn expression_blend(it: &renderer::eye::Expression, other: &renderer::eye::Expression, amount: renderer::math::Real) -> renderer::eye::Expression { renderer::eye::Expression::blend(it, other, amount) }
fn expression_blink(it: &renderer::eye::Expression, amount: renderer::math::Real) -> renderer::eye::Expression { renderer::eye::Expression::blink(it, amount) }
const fn expression_glance(it: &renderer::eye::Expression, x: renderer::math::Real, y: renderer::math::Real) -> renderer::eye::Expression { renderer::eye::Expression::glance(it, x, y) }
const fn expression_has_arched_lid(it: &renderer::eye::Expression) -> bool { renderer::eye::Expression::has_arched_lid(it) }
const _: renderer::eye::Expression = renderer::eye::Expression::NEUTRAL;
const _: renderer::eye::Expression = renderer::eye::Expression::HAPPY;
const _: renderer::eye::Expression = renderer::eye::Expression::GRIN;
const _: renderer::eye::Expression = renderer::eye::Expression::SHEEPISH;
const _: renderer::eye::Expression = renderer::eye::Expression::SURPRISED;
const _: renderer::eye::Expression = renderer::eye::Expression::SLEEPY;
const _: renderer::eye::Expression = renderer::eye::Expression::SAD;
const _: renderer::eye::Expression = renderer::eye::Expression::SQUINT;
const _: renderer::eye::Expression = renderer::eye::Expression::CRESCENT;
const _: renderer::eye::Expression = renderer::eye::Expression::ANGRY;
const _: renderer::eye::Expression = renderer::eye::Expression::SCARED;
const _: renderer::eye::Expression = renderer::eye::Expression::CURIOUS;
const _: renderer::eye::Expression = renderer::eye::Expression::SUSPICIOUS;
const _: renderer::eye::Expression = renderer::eye::Expression::ADORING;
const _: renderer::eye::Expression = renderer::eye::Expression::BORED;
const _: renderer::eye::Expression = renderer::eye::Expression::CROSS_EYED;
const _: renderer::eye::Expression = renderer::eye::Expression::SHUT;
fn expression_traits(it: renderer::eye::Expression) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq { it }
fn lid_literal(open: renderer::math::Real, bend: renderer::math::Real, tilt: renderer::math::Real) -> renderer::eye::Lid { renderer::eye::Lid { open, bend, tilt } }
const fn lid_new(open: i16, bend: i16, tilt: i16) -> renderer::eye::Lid { renderer::eye::Lid::new(open, bend, tilt) }
fn lid_traits(it: renderer::eye::Lid) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq { it }
const _: () = assert!(renderer::eye::Side::Left as isize == 0);
const _: () = assert!(renderer::eye::Side::Right as isize == 1);
fn side_match(it: renderer::eye::Side) { match it { renderer::eye::Side::Left { .. } | renderer::eye::Side::Right { .. } => {} } }
fn side_traits(it: renderer::eye::Side) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq { it }
fn eye_new<P: renderer::sink::Pixel>(side: renderer::eye::Side, expression: &renderer::eye::Expression) -> renderer::eye::Eye<P> { <renderer::eye::Eye<P>>::new(side, expression) }
fn eye_update<P: renderer::sink::Pixel>(it: &mut renderer::eye::Eye<P>, expression: &renderer::eye::Expression) -> renderer::eye::Changes { <renderer::eye::Eye<P>>::update(it, expression) }
fn eye_draw<P: renderer::sink::Pixel>(it: &renderer::eye::Eye<P>, strip: &mut renderer::sink::Strip<'_, P>) { <renderer::eye::Eye<P>>::draw(it, strip) }
fn eye_draw_plain<P: renderer::sink::Pixel>(it: &renderer::eye::Eye<P>, strip: &mut renderer::sink::Strip<'_, P>) { <renderer::eye::Eye<P>>::draw_plain(it, strip) }
fn eye_flash_bytes<P: renderer::sink::Pixel>(it: &renderer::eye::Eye<P>, window: renderer::sink::Window) -> usize { <renderer::eye::Eye<P>>::flash_bytes(it, window) }
fn eye_traits<P>(it: renderer::eye::Eye<P>) -> impl Send where P: Send { it }
fn eye_traits_2<P>(it: renderer::eye::Eye<P>) -> impl Sync where P: Sync { it }
fn eye_traits_3<P>(it: renderer::eye::Eye<P>) -> impl Unpin where P: Unpin { it }
const _: renderer::sink::Window = renderer::eye::SCREEN;
const _: u16 = renderer::eye::STRIP_ROWS;
const _: usize = renderer::eye::STRIP_PIXELS;
const _: usize = renderer::eye::TABLE_BYTES;
