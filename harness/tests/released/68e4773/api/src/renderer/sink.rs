use crate::*;

fn blend<It: renderer::sink::Blend>(it: It) -> impl renderer::sink::Pixel { it }
fn blend_to_rgb<It: renderer::sink::Blend>(it: It) -> [u8; 3] { <It as renderer::sink::Blend>::to_rgb(it) }
struct OwnBlend<X>(X);
impl<X> renderer::sink::Blend for OwnBlend<X> where Self: renderer::sink::Pixel {
    fn to_rgb(self) -> [u8; 3] { loop {} }
}
fn mix(under: [u8; 3], over: [u8; 3], amount: u8) -> [u8; 3] { renderer::sink::mix(under, over, amount) }
fn pages_new<'a, const WIDTH: usize>(pages: &'a mut [[u8; WIDTH]]) -> renderer::sink::Pages<'a, WIDTH> { <renderer::sink::Pages<'a, WIDTH>>::new(pages) }
fn pages_fill_span<'a, const WIDTH: usize>(it: &mut renderer::sink::Pages<'a, WIDTH>, y: i32, columns: std::ops::Range<i32>, lit: bool) { <renderer::sink::Pages<'a, WIDTH>>::fill_span(it, y, columns, lit) }
fn pages_traits<'a, const WIDTH: usize>(it: renderer::sink::Pages<'a, WIDTH>) -> impl Send + Sync + Unpin + RefUnwindSafe + Debug { it }
fn pixel<It: renderer::sink::Pixel>(it: It) -> impl Copy { it }
fn pixel_from_rgb<It: renderer::sink::Pixel>(rgb: [u8; 3]) -> It { <It as renderer::sink::Pixel>::from_rgb(rgb) }
struct OwnPixel<X>(X);
impl<X> renderer::sink::Pixel for OwnPixel<X> where Self: Copy {
    fn from_rgb(_: [u8; 3]) -> Self { loop {} }
}
const fn rgb565_be_bits(it: renderer::sink::Rgb565Be) -> u16 { renderer::sink::Rgb565Be::bits(it) }
fn rgb565_be_traits(it: renderer::sink::Rgb565Be) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + renderer::sink::Blend + Clone + Copy + Debug + Default + PartialEq + Eq + bytemuck::Pod + bytemuck::Zeroable + renderer::sink::Pixel { it }
fn short_buffer_traits(it: renderer::sink::ShortBuffer) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq + std::fmt::Display + std::error::Error { it }
fn strip_blend_span<P: renderer::sink::Blend>(it: &mut renderer::sink::Strip<'_, P>, y: i32, columns: std::ops::Range<i32>, rgb: [u8; 3], amount: u8) { <renderer::sink::Strip<'_, P>>::blend_span(it, y, columns, rgb, amount) }
fn strip_new<'a, P: Copy>(window: renderer::sink::Window, buffer: &'a mut [P]) -> Result<renderer::sink::Strip<'a, P>, renderer::sink::ShortBuffer> { <renderer::sink::Strip<'a, P>>::new(window, buffer) }
fn strip_window<'a, P: Copy>(it: &renderer::sink::Strip<'a, P>) -> renderer::sink::Window { <renderer::sink::Strip<'a, P>>::window(it) }
fn strip_pixels<'it, 'a, P: Copy>(it: &'it renderer::sink::Strip<'a, P>) -> &'it [P] { <renderer::sink::Strip<'a, P>>::pixels(it) }
fn strip_rows_mut<'it, 'a, P: Copy>(it: &'it mut renderer::sink::Strip<'a, P>) -> impl Iterator<Item = (usize, &'it mut [P])> { <renderer::sink::Strip<'a, P>>::rows_mut(it) }
fn strip_fill<'a, P: Copy>(it: &mut renderer::sink::Strip<'a, P>, pixel: P) { <renderer::sink::Strip<'a, P>>::fill(it, pixel) }
fn strip_span_mut<'it, 'a, P: Copy>(it: &'it mut renderer::sink::Strip<'a, P>, y: i32, columns: std::ops::Range<i32>) -> &'it mut [P] { <renderer::sink::Strip<'a, P>>::span_mut(it, y, columns) }
fn strip_fill_span<'a, P: Copy>(it: &mut renderer::sink::Strip<'a, P>, y: i32, columns: std::ops::Range<i32>, pixel: P) { <renderer::sink::Strip<'a, P>>::fill_span(it, y, columns, pixel) }
fn strip_traits<'a, P>(it: renderer::sink::Strip<'a, P>) -> impl Send where P: Send { it }
fn strip_traits_2<'a, P>(it: renderer::sink::Strip<'a, P>) -> impl Sync where P: Sync { it }
fn strip_traits_3<'a, P>(it: renderer::sink::Strip<'a, P>) -> impl Unpin { it }
fn strip_traits_4<'a, P: Debug>(it: renderer::sink::Strip<'a, P>) -> impl Debug { it }
fn draw_to_target<T>(target: &mut T, window: renderer::sink::Window, draw: impl FnMut(&mut renderer::sink::Strip<'_, [u8; 3]>)) -> Result<(), T::Error> where T: graphics::draw_target::DrawTarget<Color: From<graphics::pixelcolor::Rgb888>> { renderer::sink::draw_to_target::<T>(target, window, draw) }
fn window_literal(x: u16, y: u16, width: u16, height: u16) -> renderer::sink::Window { renderer::sink::Window { x, y, width, height } }
const fn window_screen(width: u16, height: u16) -> renderer::sink::Window { renderer::sink::Window::screen(width, height) }
const fn window_area(it: renderer::sink::Window) -> usize { renderer::sink::Window::area(it) }
const fn window_columns(it: renderer::sink::Window) -> std::ops::Range<usize> { renderer::sink::Window::columns(it) }
const fn window_rows(it: renderer::sink::Window) -> std::ops::Range<usize> { renderer::sink::Window::rows(it) }
fn window_strips(it: renderer::sink::Window, rows: u16) -> impl Iterator<Item = renderer::sink::Window> { renderer::sink::Window::strips(it, rows) }
fn window_traits(it: renderer::sink::Window) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + Default + PartialEq + Eq { it }
