//! Where pixels go: a window of the screen, held in a buffer that the caller lends.

mod blend;
mod pages;
mod pixel;
mod strip;
mod target;
mod window;

pub use self::blend::{Blend, mix};
pub use self::pages::Pages;
pub use self::pixel::{Pixel, Rgb565Be};
pub(crate) use self::strip::fill;
pub use self::strip::{ShortBuffer, Strip};
pub use self::target::draw_to_target;
pub use self::window::Window;
