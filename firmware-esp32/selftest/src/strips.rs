//! Drawing a screen through a buffer that is smaller than it.

use bytemuck::Pod;
use framegate_renderer::sink::{Rgb565Be, ShortBuffer, Strip, Window};

/// A screen, the buffer that it is drawn in, and whatever takes its bytes.
pub(crate) struct Strips<'a> {
    pub screen: Window,
    pub buffer: &'a mut [Rgb565Be],
    pub meter: fn(bool),
    pub take: &'a mut dyn FnMut(&[u8]),
}

impl Strips<'_> {
    /// Draws a colour screen, in strips as tall as the buffer allows.
    pub(crate) fn colour<P: Pod>(self, mut draw: impl FnMut(&mut Strip<'_, P>)) -> Result<(), ShortBuffer> {
        let bytes: &mut [u8] = bytemuck::cast_slice_mut(self.buffer);
        let pixels = bytes.len() / size_of::<P>();
        let buffer = bytemuck::cast_slice_mut(&mut bytes[..pixels * size_of::<P>()]);
        let rows = u16::try_from(pixels / usize::from(self.screen.width)).unwrap_or(u16::MAX);
        for window in self.screen.strips(rows) {
            let mut strip = Strip::new(window, buffer)?;
            draw(&mut strip);
            unmetered(self.meter, || (self.take)(bytemuck::cast_slice(strip.pixels())));
        }
        Ok(())
    }

    /// Draws a one-bit 128×64 screen, whole.
    pub(crate) fn pages(self, draw: impl FnOnce(&mut [[u8; 128]; 8])) -> Result<(), ShortBuffer> {
        // Sixteen of its pixels fit in one of the buffer's.
        let room = Window::screen(128 / 16, 64);
        Strip::new(room, self.buffer)?;
        let bytes = bytemuck::cast_slice_mut(&mut self.buffer[..room.area()]);
        draw(bytemuck::from_bytes_mut(bytes));
        unmetered(self.meter, || (self.take)(bytes));
        Ok(())
    }
}

pub(crate) fn unmetered<T>(meter: fn(bool), work: impl FnOnce() -> T) -> T {
    meter(false);
    let result = work();
    meter(true);
    result
}
