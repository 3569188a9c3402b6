//! Telling a file's type from its content.

use std::borrow::Cow;

use super::raw::Grid;
use super::text::{self, Numbers};
use super::{
    Opened, PictureError, PixelFormat, ReadOptions, bmp, c_array, gif, hex_dump, lvgl, misfit, netpbm, png,
    xbm,
};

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
    let headed = open_by_short_signature(bytes);
    if let Some(Ok(opened)) = headed {
        return Ok(opened);
    }
    // Pixels can start like any of the short signatures, or look like text, so the right length outranks both.
    let layout = raw_layout(options);
    if let Some(Ok((format, grid))) = layout
        && grid.fits(bytes.len())
        && !bytes.starts_with(NOT_PICTURES[0].0)
    {
        return Ok(Opened::still(format.unpack_grid(bytes, grid)));
    }
    if let Some(refusal) = headed {
        return refusal;
    }
    if let Some((_, why)) = NOT_PICTURES.iter().find(|(start, _)| bytes.starts_with(start)) {
        return Err(PictureError::Malformed((*why).into()));
    }
    let Some(text) = text::decode(bytes) else { return open_raw(bytes, "", layout, options) };
    if netpbm::is_plain(text.as_bytes()) {
        *bytes = text.into_bytes();
        return netpbm::open(bytes);
    }
    open_text(&text, bytes, layout, options)
}

fn open_by_short_signature(bytes: &[u8]) -> Option<Result<Opened, PictureError>> {
    if bmp::is_bmp(bytes) {
        Some(bmp::open(bytes))
    } else if netpbm::is_netpbm(bytes) {
        Some(netpbm::open(bytes))
    } else {
        lvgl::Header::parse(bytes).map(|header| header.open(bytes))
    }
}

type Layout = Option<Result<(PixelFormat, Grid), PictureError>>;

fn raw_layout(options: &ReadOptions) -> Layout {
    let format = options.pixels?;
    let grid = Grid::tight(format.packing, options.size?);
    Some(options.stride_bytes.map_or(Ok(grid), |stride| grid.with_stride(stride)).map(|grid| (format, grid)))
}

fn open_text(
    text: &str,
    bytes: &[u8],
    layout: Layout,
    options: &ReadOptions,
) -> Result<Opened, PictureError> {
    if text.contains("<fg1 ") {
        return Err(PictureError::Malformed(
            "it is a serial log: name it in a suite, with `log = \"...\"`".into(),
        ));
    }
    let array = if hex_dump::has_offsets(text) { None } else { c_array::parse(text)? };
    if let Some(array) = &array
        && let Some(xbm) = xbm::open(text, array)
        && (xbm.is_ok() || layout.is_none())
    {
        return xbm;
    }
    let numbers = match array {
        Some(array) => Some(array.numbers),
        None => hex_dump::parse(text)?,
    };
    let Some(numbers) = numbers else { return open_raw(bytes, "", layout, options) };
    open_raw(&numbers.bytes(options.pixels)?, &describe(&numbers), layout, options)
}

fn describe(numbers: &Numbers) -> Cow<'static, str> {
    match numbers.first_skipped_line {
        Some(line) => {
            format!(" written as numbers (line {line} is the first that was not read as data)").into()
        }
        None => " written as numbers".into(),
    }
}

fn open_raw(
    data: &[u8],
    written: &str,
    layout: Layout,
    options: &ReadOptions,
) -> Result<Opened, PictureError> {
    let has = format!("it has {} bytes{written}", data.len());
    match layout.transpose()? {
        Some((format, grid)) if grid.fits(data.len()) => Ok(Opened::still(format.unpack_grid(data, grid))),
        Some((format, grid)) => Err(PictureError::Malformed(misfit::wrong_length(&has, data, format, grid))),
        None => Err(PictureError::Malformed(misfit::no_layout(&has, data.len(), options))),
    }
}
