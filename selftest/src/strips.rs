//! Drawing a screen through a buffer that is smaller than it.

use framegate_renderer::sink::{Rgb565Be, ShortBuffer, Strip, Window};

/// A screen, the buffer that it is drawn in, and whatever takes its bytes.
pub(crate) struct Strips<'a> {
    pub screen: Window,
    pub buffer: &'a mut [Rgb565Be],
    pub take: &'a mut dyn FnMut(&[u8]),
}

impl Strips<'_> {
    /// Draws an RGB565 screen, in strips as tall as the buffer allows.
    pub(crate) fn colour(self, mut draw: impl FnMut(&mut Strip<'_, Rgb565Be>)) -> Result<(), ShortBuffer> {
        let rows = u16::try_from(self.buffer.len() / usize::from(self.screen.width)).unwrap_or(u16::MAX);
        for window in self.screen.strips(rows) {
            let mut strip = Strip::new(window, self.buffer)?;
            draw(&mut strip);
            (self.take)(bytemuck::cast_slice(strip.pixels()));
        }
        Ok(())
    }
}
