//! Writing PNG.

use std::io;

use super::{Picture, PictureError};
use crate::frame::Frame;

const NOTE_KEYWORD: &str = "framegate";

/// The picture as a lossless PNG, with `note` in a text chunk. The same input gives the same bytes.
pub(crate) fn encode_png(picture: &Picture, note: Option<&str>) -> Result<Vec<u8>, PictureError> {
    encode(picture.first(), note, png::Compression::Balanced)
}

/// The frame as a lossless PNG, where time matters more than size.
pub(crate) fn encode_png_quickly(frame: &Frame) -> Result<Vec<u8>, PictureError> {
    encode(frame, None, png::Compression::Fast)
}

fn encode(frame: &Frame, note: Option<&str>, compression: png::Compression) -> Result<Vec<u8>, PictureError> {
    let mut bytes = Vec::new();
    let mut encoder =
        png::Encoder::new(&mut bytes, frame.size().width() as u32, frame.size().height() as u32);
    encoder.set_compression(compression);
    if let Some(note) = note {
        encoder.add_itxt_chunk(NOTE_KEYWORD.to_owned(), note.to_owned()).map_err(io::Error::from)?;
    }
    let data: Vec<u8> = match frame.alpha() {
        Some(alpha) => frame.pixels().iter().zip(alpha).flat_map(|(&[r, g, b], &a)| [r, g, b, a]).collect(),
        None => frame.pixels().as_flattened().to_vec(),
    };
    encoder.set_color(if frame.alpha().is_some() { png::ColorType::Rgba } else { png::ColorType::Rgb });
    let mut writer = encoder.write_header().map_err(io::Error::from)?;
    writer.write_image_data(&data).and_then(|()| writer.finish()).map_err(io::Error::from)?;
    Ok(bytes)
}

/// The note that [`encode_png`] put in a file.
pub(crate) fn png_note(bytes: &[u8]) -> Option<String> {
    let reader = png::Decoder::new(io::Cursor::new(bytes)).read_info().ok()?;
    reader.info().utf8_text.iter().find(|chunk| chunk.keyword == NOTE_KEYWORD)?.get_text().ok()
}
