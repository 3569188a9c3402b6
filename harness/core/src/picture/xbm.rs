//! X bitmaps, as u8g2 writes them. As in PBM, a set bit is black.

use super::c_array::Array;
use super::raw::Grid;
use super::{Opened, PictureError, PixelFormat};
use crate::frame::Size;

/// The bitmap, if `text` and its array are one.
pub(super) fn open(text: &str, array: &Array) -> Option<Result<Opened, PictureError>> {
    let (width, height) = (define(text, "width")?, define(text, "height")?);
    array.declaration.contains("bits").then(|| {
        let grid = Grid::tight(PixelFormat::MONO_LSB.packing, Size::new(width, height)?);
        // X10 bitmaps are arrays of `short`.
        let grid = grid.with_stride(grid.line_bytes().next_multiple_of(array.numbers.word_bytes))?;
        let data: Vec<u8> = array.numbers.data.iter().map(|byte| !byte).collect();
        if data.len() != grid.bytes() {
            let cause = format!("it has {} bytes, but {} takes {}", data.len(), grid.size, grid.bytes());
            return Err(PictureError::invalid("XBM", cause));
        }
        Ok(Opened::still(PixelFormat::MONO_LSB.unpack_grid(&data, grid)))
    })
}

fn define(text: &str, name_end: &str) -> Option<u32> {
    text.split("#define").skip(1).find_map(|rest| {
        let mut words = rest.split_whitespace();
        words.next().filter(|name| name.ends_with(name_end)).and(words.next())?.parse().ok()
    })
}
