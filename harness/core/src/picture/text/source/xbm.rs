//! X bitmaps, as u8g2 writes them. As in PBM, a set bit is black.

use super::code::Code;
use crate::frame::Size;
use crate::picture::raw::Grid;
use crate::picture::text::numbers::Numbers;
use crate::picture::{Opened, PictureError, PixelFormat};

/// Adafruit GFX's bitmaps are often named as an XBM's are, and have the other bit order.
pub(super) const NOT_RAW: &str = "it is read as an XBM, with the left pixel in bit 0 and a set bit black, because it \
    defines a width and a height and its array is named `bits`; to have `pixels` apply, rename the array";

/// The bitmap, if the array that has this declaration is one.
pub(super) fn open(
    code: &Code<'_>,
    declaration: &str,
    numbers: &Numbers,
) -> Option<Result<Opened, PictureError>> {
    let (width, height) = (code.define("width")?, code.define("height")?);
    declaration.contains("bits").then(|| {
        let grid = Grid::tight(PixelFormat::MONO_LSB.packing, Size::new(width, height)?);
        // X10 bitmaps are arrays of `short`.
        let grid = grid.with_stride(grid.line_bytes().next_multiple_of(numbers.word_bytes))?;
        let data: Vec<u8> = numbers.data.iter().map(|byte| !byte).collect();
        if data.len() != grid.bytes() {
            let cause = format!("it has {} bytes, but {} takes {}", data.len(), grid.size, grid.bytes());
            return Err(PictureError::invalid("XBM", cause));
        }
        Ok(Opened::still(PixelFormat::MONO_LSB.unpack_grid(&data, grid)))
    })
}
