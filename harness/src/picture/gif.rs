//! GIF. Where viewers disagree, on what the background is, it follows Pillow.

use std::iter;
use std::time::Duration;

use gif::{DecodeOptions, Decoder, DecodingError, DisposalMethod};

use super::canvas::{Canvas, Disposal, Patch, Planes};
use super::{Frames, Opened, PictureError, check_length, profile};
use crate::frame::Rgb;
use crate::geometry::{Rect, Size};

pub(super) fn is_gif(bytes: &[u8]) -> bool {
    bytes.starts_with(b"GIF89a") || bytes.starts_with(b"GIF87a")
}

/// Walks the whole file without decompressing it, since nothing else gives the number of frames.
pub(super) fn open(bytes: &[u8]) -> Result<Opened, PictureError> {
    let (mut decoder, size) = start(bytes, true)?;
    let mut frame_count = 0;
    while let Some(frame) = decoder.read_next_frame().map_err(invalid)? {
        Size::new(frame.width.max(1).into(), frame.height.max(1).into())?;
        frame_count += 1;
        check_length(size, frame_count)?;
    }
    let warning = decoder.icc_profile().and_then(profile::of_icc);
    Ok(Opened { warning, ..Opened::animation(bytes, size, frame_count, play)? })
}

fn start(bytes: &[u8], skips_pixels: bool) -> Result<(Decoder<&[u8]>, Size), PictureError> {
    let mut options = DecodeOptions::new();
    options.skip_frame_decoding(skips_pixels);
    let decoder = options.read_info(bytes).map_err(invalid)?;
    let size = Size::new(decoder.width().into(), decoder.height().into())?;
    Ok((decoder, size))
}

fn invalid(error: DecodingError) -> PictureError {
    match error {
        DecodingError::UnexpectedEof => PictureError::invalid("GIF", "it is cut short"),
        other => PictureError::invalid("GIF", other),
    }
}

fn play(bytes: &[u8]) -> Result<Frames<'_>, PictureError> {
    let (mut decoder, size) = start(bytes, false)?;
    let global_palette = decoder.global_palette().unwrap_or_default().as_chunks().0;
    let background =
        decoder.bg_color().and_then(|index| global_palette.get(index)).copied().unwrap_or_default();
    let mut canvas = None;
    Ok(Box::new(iter::from_fn(move || {
        let next = next_patch(&mut decoder, background).transpose()?;
        Some(next.map(|(patch, delay)| {
            let alpha = if patch.planes.alpha.is_some() { 0 } else { u8::MAX };
            (canvas.get_or_insert_with(|| Canvas::new(size, background, alpha)).show(&patch), Some(delay))
        }))
    })))
}

fn next_patch(
    decoder: &mut Decoder<&[u8]>,
    background: Rgb,
) -> Result<Option<(Patch, Duration)>, PictureError> {
    let Some(frame) = decoder.next_frame_info().map_err(invalid)? else { return Ok(None) };
    let [x, y, width, height] = [frame.left, frame.top, frame.width, frame.height].map(u32::from);
    let (transparent, delay) = (frame.transparent, Duration::from_millis(u64::from(frame.delay) * 10));
    let disposal = match frame.dispose {
        DisposalMethod::Any | DisposalMethod::Keep => Disposal::Keep,
        DisposalMethod::Background if transparent.is_some() => Disposal::CLEAR,
        DisposalMethod::Background => Disposal::Fill(background, u8::MAX),
        DisposalMethod::Previous => Disposal::Restore,
    };
    let mut indexes = vec![0; decoder.buffer_size()];
    if !indexes.is_empty() {
        decoder.read_into_buffer(&mut indexes).map_err(invalid)?;
    }
    let palette = decoder.palette().map_err(invalid)?.as_chunks().0;
    let planes = Planes {
        colours: indexes
            .iter()
            .map(|&index| palette.get(usize::from(index)).copied().unwrap_or_default())
            .collect(),
        alpha: transparent
            .map(|clear| indexes.iter().map(|&index| u8::from(index != clear) * u8::MAX).collect()),
    };
    Ok(Some((Patch { rect: Rect { x, y, width, height }, planes, blends: true, disposal }, delay)))
}
