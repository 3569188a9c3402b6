use crate::*;

fn lerp(from: renderer::math::Real, to: renderer::math::Real, t: renderer::math::Real) -> renderer::math::Real { renderer::math::lerp(from, to, t) }
fn minimum_jerk(t: renderer::math::Real) -> renderer::math::Real { renderer::math::minimum_jerk(t) }
fn smoothstep(t: renderer::math::Real) -> renderer::math::Real { renderer::math::smoothstep(t) }
fn unit(value: renderer::math::Real) -> renderer::math::Real { renderer::math::unit(value) }
fn angle_from_turns(turns: renderer::math::Real) -> renderer::math::Angle { renderer::math::Angle::from_turns(turns) }
fn angle_from_degrees(degrees: renderer::math::Real) -> renderer::math::Angle { renderer::math::Angle::from_degrees(degrees) }
fn angle_from_cycle(time: u64, period: u32) -> renderer::math::Angle { renderer::math::Angle::from_cycle(time, period) }
fn angle_sin(it: renderer::math::Angle) -> renderer::math::Real { renderer::math::Angle::sin(it) }
fn angle_cos(it: renderer::math::Angle) -> renderer::math::Real { renderer::math::Angle::cos(it) }
fn angle_traits(it: renderer::math::Angle) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + Default + PartialEq + Eq + std::ops::Add<Output = renderer::math::Angle> + std::ops::Sub<Output = renderer::math::Angle> + std::ops::Neg<Output = renderer::math::Angle> { it }
fn real(it: renderer::math::Real) -> fixed::types::I16F16 { it }
const fn whole(value: i16) -> renderer::math::Real { renderer::math::whole(value) }
const fn nearest(value: renderer::math::Real) -> i32 { renderer::math::nearest(value) }
