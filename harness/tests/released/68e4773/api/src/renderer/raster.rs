use crate::*;

fn point_literal(x: renderer::math::Real, y: renderer::math::Real) -> renderer::raster::Point { renderer::raster::Point { x, y } }
const fn point_new(x: renderer::math::Real, y: renderer::math::Real) -> renderer::raster::Point { renderer::raster::Point::new(x, y) }
fn point_lerp(it: renderer::raster::Point, to: renderer::raster::Point, t: renderer::math::Real) -> renderer::raster::Point { renderer::raster::Point::lerp(it, to, t) }
fn point_traits(it: renderer::raster::Point) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + Default + PartialEq + Eq + std::ops::Add<Output = renderer::raster::Point> + std::ops::Sub<Output = renderer::raster::Point> + std::ops::Mul<fixed::FixedI32<fixed::types::extra::U16>, Output = renderer::raster::Point> { it }
fn ellipse<const N: usize>(centre: renderer::raster::Point, radii: renderer::raster::Point) -> [renderer::raster::Point; N] { renderer::raster::ellipse::<N>(centre, radii) }
fn polygon_add<const N: usize>(it: &mut renderer::raster::Polygon<N>, contour: &[renderer::raster::Point]) -> Result<(), renderer::raster::TooManyEdges> { <renderer::raster::Polygon<N>>::add(it, contour) }
fn polygon_rows<const N: usize>(it: &renderer::raster::Polygon<N>) -> std::ops::Range<i32> { <renderer::raster::Polygon<N>>::rows(it) }
fn polygon_spans<const N: usize>(it: &renderer::raster::Polygon<N>, window: renderer::sink::Window, span: impl FnMut(i32, std::ops::Range<i32>)) { <renderer::raster::Polygon<N>>::spans(it, window, span) }
fn polygon_coverage<const N: usize>(it: &renderer::raster::Polygon<N>, window: renderer::sink::Window, run: impl FnMut(i32, std::ops::Range<i32>, u8)) { <renderer::raster::Polygon<N>>::coverage(it, window, run) }
fn polygon_fill<const N: usize, P: Copy>(it: &renderer::raster::Polygon<N>, strip: &mut renderer::sink::Strip<'_, P>, pixel: P) { <renderer::raster::Polygon<N>>::fill::<P>(it, strip, pixel) }
fn polygon_fill_smooth<const N: usize, P: renderer::sink::Blend>(it: &renderer::raster::Polygon<N>, strip: &mut renderer::sink::Strip<'_, P>, rgb: [u8; 3]) { <renderer::raster::Polygon<N>>::fill_smooth::<P>(it, strip, rgb) }
fn polygon_traits<const N: usize>(it: renderer::raster::Polygon<N>) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + Default + From<[renderer::raster::Point; N]> { it }
fn polygon_from_vec<const N: usize>(corners: &heapless::Vec<renderer::raster::Point, N>) -> renderer::raster::Polygon<N> { corners.into() }
fn too_many_edges_traits(it: renderer::raster::TooManyEdges) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq + std::fmt::Display + std::error::Error { it }
