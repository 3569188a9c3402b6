//! BMP. The `image` crate decodes it; this adds the depth of 16-bit files.

use std::borrow::Cow;
use std::io::Cursor;

use image::codecs::bmp::BmpDecoder;
use image::{ImageDecoder, ImageError};

use super::{Opened, PictureError, profile};
use crate::frame::{Depth, Frame, Narrowing, Size};

// Where the fields lie, from the start of the file.
const PIXELS_AT: usize = 10;
const HEADER_BYTES: usize = 14;
const WIDTH: usize = 18;
const HEIGHT: usize = 22;
const PLANES_AND_BITS: usize = 26;
const COMPRESSION: usize = 30;
const MASKS: usize = 54;
const COLOUR_SPACE: usize = 70;
const PROFILE_AT: usize = 126;

const CORE_HEADER_BYTES: u32 = 12;
const V5_HEADER_BYTES: u32 = 124;
const BITFIELDS: u32 = 3;
const RGB565_MASKS: [u32; 3] = [0xf800, 0x07e0, 0x001f];

fn field(bytes: &[u8], at: usize) -> u32 {
    bytes.get(at..).and_then(<[u8]>::first_chunk).map_or(0, |&field| u32::from_le_bytes(field))
}

pub(super) fn is_bmp(bytes: &[u8]) -> bool {
    bytes.starts_with(b"BM") && matches!(field(bytes, HEADER_BYTES), 12 | 16 | 40 | 52 | 56 | 64 | 108 | 124)
}

pub(super) fn open(bytes: &[u8]) -> Result<Opened, PictureError> {
    let has_core_header = field(bytes, HEADER_BYTES) == CORE_HEADER_BYTES;
    if !has_core_header && bytes.len() >= MASKS {
        Size::new(field(bytes, WIDTH), field(bytes, HEIGHT).cast_signed().unsigned_abs())?;
    }
    let is_16_bit = !has_core_header && field(bytes, PLANES_AND_BITS) >> 16 == 16;
    let has_bitfields = field(bytes, COMPRESSION) == BITFIELDS;
    let mut bytes = Cow::Borrowed(bytes);
    let mut warning = profile_warning(&bytes);
    // LovyanGFX's SaveBMP example promises masks and leaves no room for them.
    if is_16_bit && has_bitfields && field(&bytes, PIXELS_AT) as usize == MASKS && bytes.len() >= MASKS {
        let mended = bytes.to_mut();
        mended.splice(MASKS..MASKS, RGB565_MASKS.into_iter().flat_map(u32::to_le_bytes));
        mended[PIXELS_AT] += size_of_val(&RGB565_MASKS) as u8;
        warning = Some("it is a 16-bit BMP without its colour masks, and is read as RGB565".into());
    }
    let mut frame = decode(&bytes)?;
    if is_16_bit {
        let bits = |channel: usize| field(&bytes, MASKS + 4 * channel).count_ones().clamp(1, 8) as u8;
        let depth = Depth::Colour(if has_bitfields { [0, 1, 2].map(bits) } else { [5; 3] });
        // Widened as a raw dump is, so that the two are equal.
        let pixels = frame.pixels().iter().map(|&pixel| depth.reduce(pixel, Narrowing::Round)).collect();
        frame = frame.recoloured(pixels).with_depth(depth);
    }
    Ok(Opened { warning, ..Opened::still(frame) })
}

fn decode(bytes: &[u8]) -> Result<Frame, PictureError> {
    let invalid = |error| match error {
        ImageError::IoError(_) => PictureError::invalid("BMP", "it is cut short"),
        other => PictureError::invalid("BMP", other),
    };
    let decoder = BmpDecoder::new(Cursor::new(bytes)).map_err(invalid)?;
    let (width, height) = decoder.dimensions();
    let size = Size::new(width, height)?;
    if !decoder.color_type().has_alpha() {
        let mut pixels = vec![[0; 3]; size.pixels()];
        decoder.read_image(pixels.as_flattened_mut()).map_err(invalid)?;
        return Ok(Frame::new(size, pixels));
    }
    let mut pixels = vec![[0; 4]; size.pixels()];
    decoder.read_image(pixels.as_flattened_mut()).map_err(invalid)?;
    let (colours, alpha) = pixels.iter().map(|&[r, g, b, a]| ([r, g, b], a)).unzip();
    Ok(Frame::new(size, colours).with_alpha(alpha))
}

fn profile_warning(bytes: &[u8]) -> Option<String> {
    let has_profile = matches!(&field(bytes, COLOUR_SPACE).to_be_bytes(), b"MBED" | b"LINK");
    if field(bytes, HEADER_BYTES) != V5_HEADER_BYTES || !has_profile {
        return None;
    }
    let start = HEADER_BYTES.saturating_add(field(bytes, PROFILE_AT) as usize);
    profile::of_icc(bytes.get(start..).unwrap_or_default())
}
