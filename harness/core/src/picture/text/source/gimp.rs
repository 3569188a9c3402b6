//! GIMP's exports as "C source code" and as "C source code header".

use super::code::Code;
use super::literal::Joined;
use crate::frame::Size;
use crate::picture::lvgl::{Runs, expand_runs};
use crate::picture::{Opened, PictureError, PixelFormat};

/// The picture, if the code is one of those exports.
pub(super) fn open(code: &Code<'_>) -> Option<Result<Opened, PictureError>> {
    // A comment, where there is one, comes before the pixels.
    let string = Joined::all(code).last()?;
    if code.text.contains("pixel_data[") {
        let fields = macros(code).or_else(|| struct_fields(code))?;
        let is_rle = code.text.contains("rle_pixel_data[");
        Some(string.bytes(code).and_then(|data| source(fields, is_rle, data)))
    } else {
        code.assigned("*header_data")?;
        let [width, height] = [" width", " height"].map(|name| code.assigned(name)?.parse().ok());
        let fields = [width?, height?, 3];
        Some(string.bytes(code).and_then(|text| source(fields, false, from_six_bits(&text)?)))
    }
}

fn macros(code: &Code<'_>) -> Option<[u32; 3]> {
    Some([code.define("_WIDTH")?, code.define("_HEIGHT")?, code.define("_BYTES_PER_PIXEL")?])
}

fn struct_fields(code: &Code<'_>) -> Option<[u32; 3]> {
    let (_, values) = code.text.split_once("bytes_per_pixel")?.1.split_once('{')?;
    let mut values = values.split(',').map(|value| value.trim().parse().ok());
    Some([values.next()??, values.next()??, values.next()??])
}

fn source(
    [width, height, pixel_bytes]: [u32; 3],
    is_rle: bool,
    mut data: Vec<u8>,
) -> Result<Opened, PictureError> {
    let format = match pixel_bytes {
        2 => PixelFormat::RGB565_LE,
        3 => PixelFormat::RGB888,
        4 => PixelFormat::RGBA8888,
        other => return Err(invalid(format!("a pixel has 2, 3 or 4 bytes, not {other}"))),
    };
    let size = Size::new(width, height)?;
    let expected = format.frame_bytes(size);
    if is_rle {
        data = expand_runs(&data, Runs::TopBitRepeats, pixel_bytes as usize, expected)
            .ok_or_else(|| invalid("its RLE data is damaged"))?;
    }
    if data.len() != expected {
        return Err(invalid(format!(
            "it has {} bytes of pixels, but its header promises {expected}",
            data.len()
        )));
    }
    Ok(Opened::still(format.unpack(&data, size)))
}

/// A header has four characters for each pixel, each holding six bits counted from `!`.
fn from_six_bits(text: &[u8]) -> Result<Vec<u8>, PictureError> {
    let (pixels, rest) = text.as_chunks::<4>();
    if !rest.is_empty() || text.iter().any(|byte| !(b'!'..b'!' + 64).contains(byte)) {
        return Err(invalid("its `header_data` is damaged"));
    }
    let word = |pixel: &[u8; 4]| pixel.iter().fold(0, |word, byte| word << 6 | u32::from(byte - b'!'));
    Ok(pixels.iter().flat_map(|pixel| word(pixel).to_be_bytes().into_iter().skip(1)).collect())
}

fn invalid(cause: impl std::fmt::Display) -> PictureError {
    PictureError::invalid("GIMP C source", cause)
}
