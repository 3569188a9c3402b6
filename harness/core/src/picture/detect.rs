//! Telling a file's type from its content.

use super::{Opened, PictureError, ReadOptions, bmp, gif, lvgl, netpbm, png, raw, text};

/// Files that are met where a picture was meant, by how they start.
const NOT_PICTURES: &[(&[u8], &str)] = &[
    (b"version https://git-lfs", "it is a Git LFS pointer, not the picture: run `git lfs pull`"),
    (b"\x89PNG", "it is a PNG that is cut short, or whose line endings were converted as if it were text"),
    (b"\xff\xd8\xff", "it is a JPEG, which changes pixels: save the frame as PNG"),
    (b"RIFF", "it is a WebP or AVI file, which framegate does not read: save it as PNG, APNG or GIF"),
    (b"II*\0", TIFF),
    (b"MM\0*", TIFF),
    (b"qoif", "it is a QOI file, which framegate does not read: save the frame as PNG"),
    (b"P7\n", "it is a PAM file, which framegate does not read: save the frame as PNG or PPM"),
];
const TIFF: &str = "it is a TIFF, which framegate does not read: save the frame as PNG";

/// Opens a file of any type. A Netpbm file with a byte order mark is left in `bytes` as plain text.
pub(super) fn open(bytes: &mut Vec<u8>, options: &ReadOptions) -> Result<Opened, PictureError> {
    if png::is_png(bytes) {
        return png::open(bytes);
    }
    if gif::is_gif(bytes) {
        return gif::open(bytes);
    }
    if bytes.is_empty() {
        return Err(PictureError::Malformed("the file is empty".into()));
    }
    // Pixels can start like any of the short signatures, or look like text, so the right length outranks both.
    let grid = raw::layout(options).and_then(Result::ok).filter(|_| !bytes.starts_with(NOT_PICTURES[0].0));
    let is_raw = grid.is_some_and(|(_, grid)| grid.fits(bytes.len()));
    // Several frames do not outrank text: a hex dump is often just three times as long as its frame.
    let may_be_frames = options.frame_delay.is_some()
        && grid.is_some_and(|(_, grid)| grid.frame_bytes_among(bytes.len()).is_some());
    let as_raw = |bytes: &[u8]| raw::open(bytes, &format!("it has {} bytes", bytes.len()), options);
    match open_by_short_signature(bytes, !is_raw && !may_be_frames) {
        Some(Ok(opened)) => return Ok(opened),
        _ if is_raw => return as_raw(bytes),
        Some(refusal) if !may_be_frames => return refusal,
        _ => {}
    }
    if let Some((_, why)) = NOT_PICTURES.iter().find(|(start, _)| bytes.starts_with(start) && !may_be_frames)
    {
        return Err(PictureError::Malformed((*why).into()));
    }
    let Some(text) = text::decode(bytes) else { return as_raw(bytes) };
    let plain = text::without_prefixes(&text);
    if netpbm::is_plain(plain.as_bytes()) {
        *bytes = plain.into_bytes();
        return netpbm::open(bytes);
    }
    let opened = text::open(&text, &plain, options);
    if opened.is_err() && text::looks_like_pixels(&text) { as_raw(bytes) } else { opened }
}

fn open_by_short_signature(bytes: &[u8], may_be_padded: bool) -> Option<Result<Opened, PictureError>> {
    if bmp::is_bmp(bytes) {
        Some(bmp::open(bytes))
    } else if netpbm::is_netpbm(bytes) {
        Some(netpbm::open(bytes))
    } else {
        lvgl::Header::parse(bytes).map(|header| header.open_file(bytes, may_be_padded))
    }
}
