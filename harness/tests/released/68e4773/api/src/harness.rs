use crate::*;
use framegate::{Canvas, Gate, Glass, assert_golden};
use graphics::draw_target::DrawTarget;
use graphics::geometry::OriginDimensions;
use graphics::pixelcolor::{PixelColor, Rgb888};
use serde::{Serialize, de::DeserializeOwned};

fn canvas_new<C>(width: u32, height: u32) -> Canvas<C> { Canvas::<C>::new(width, height) }
fn canvas_traits<C>(it: Canvas<C>) -> impl Debug + OriginDimensions { it }
fn canvas_traits_2<C: Clone + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>(it: Canvas<C>) -> impl Clone + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe { it }
fn canvas_traits_3<C: PixelColor + Into<Rgb888>>(it: Canvas<C>) -> impl DrawTarget<Color = C, Error = std::convert::Infallible> { it }
const _: () = assert!(Gate::Perceptual as isize == 0 && Gate::P99 as isize == 1 && Gate::Exact as isize == 2);
fn gate_traits(it: Gate) -> impl Copy + Debug + Default + Eq + Serialize + DeserializeOwned + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe { it }
const _: () = assert!(Glass::Rect as isize == 0 && Glass::Round as isize == 1);
fn glass_traits(it: Glass) -> impl Copy + Debug + Default + Eq + Serialize + DeserializeOwned + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe { it }
fn golden<C>(canvas: Canvas<C>) { assert_golden!("name", canvas) }
fn golden_with_settings<C>(name: String, canvas: &Canvas<C>) { assert_golden!(name, canvas, gate = Gate::P99, glass = Glass::Round,) }
#[cfg(feature = "cli")]
fn main() -> std::process::ExitCode { framegate::cli::main() }
