//! An embedded-graphics draw target for tests.

use std::convert::Infallible;
use std::fmt;
use std::marker::PhantomData;

use embedded_graphics_core::Pixel;
use embedded_graphics_core::draw_target::DrawTarget;
use embedded_graphics_core::geometry::{self, OriginDimensions};
use embedded_graphics_core::pixelcolor::{PixelColor, Rgb888, RgbColor};
use framegate_core::frame::{Frame, Rgb, Size};

/// A display in memory, for any colour type that converts to [`Rgb888`].
///
/// It starts black and, like a panel, ignores what is drawn outside it. Give it to
/// [`assert_golden!`](crate::assert_golden).
#[derive(Clone)]
pub struct Canvas<C> {
    size: Size,
    pixels: Vec<Rgb>,
    colour: PhantomData<C>,
}

impl<C> Canvas<C> {
    /// A black canvas of `width` by `height` pixels.
    ///
    /// # Panics
    ///
    /// If it would be empty, or larger than any frame that framegate reads.
    #[track_caller]
    pub fn new(width: u32, height: u32) -> Self {
        match Size::new(width, height) {
            Ok(size) => Self { size, pixels: vec![Rgb::default(); size.pixels()], colour: PhantomData },
            Err(error) => panic!("{error}"),
        }
    }

    pub(crate) fn frame(&self) -> Frame {
        Frame::new(self.size, self.pixels.clone())
    }
}

impl<C> fmt::Debug for Canvas<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Canvas({})", self.size)
    }
}

impl<C> OriginDimensions for Canvas<C> {
    fn size(&self) -> geometry::Size {
        geometry::Size::new(self.size.width() as u32, self.size.height() as u32)
    }
}

impl<C: PixelColor + Into<Rgb888>> DrawTarget for Canvas<C> {
    type Color = C;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<C>>>(&mut self, pixels: I) -> Result<(), Infallible> {
        let within = |at: i32, end: usize| usize::try_from(at).ok().filter(|at| *at < end);
        for Pixel(point, colour) in pixels {
            if let Some((x, y)) = within(point.x, self.size.width()).zip(within(point.y, self.size.height()))
            {
                let colour: Rgb888 = colour.into();
                self.pixels[y * self.size.width() + x] = [colour.r(), colour.g(), colour.b()];
            }
        }
        Ok(())
    }
}
