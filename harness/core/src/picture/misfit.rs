//! What to say of a raw dump that cannot be read as asked. These are hints: a format is never guessed.

use super::raw::Grid;
use super::{PixelFormat, ReadOptions};
use crate::choice::Choice;
use crate::frame::Size;

/// Common panels, on their long side.
const PANELS: &[(u32, u32)] = &[
    (84, 48),
    (96, 64),
    (128, 32),
    (128, 64),
    (128, 128),
    (160, 80),
    (160, 128),
    (200, 200),
    (240, 135),
    (240, 240),
    (256, 64),
    (280, 240),
    (296, 128),
    (320, 170),
    (320, 172),
    (320, 240),
    (360, 360),
    (400, 240),
    (400, 300),
    (466, 466),
    (480, 272),
    (480, 320),
    (480, 480),
    (640, 480),
    (800, 480),
    (1024, 600),
];
const LVGL_I1_PALETTE_BYTES: usize = 8;

/// `has` says how long the file is.
pub(super) fn wrong_length(
    has: &str,
    data: &[u8],
    format: PixelFormat,
    grid: Grid,
    options: &ReadOptions,
) -> String {
    let (length, size, name) = (data.len(), grid.size, format.name());
    let padded = grid.stride_bytes != grid.line_bytes();
    let stride = if padded { format!(" with a stride of {}", grid.stride_bytes) } else { String::new() };
    let mut fits = Vec::from_iter(formats_that_fit(length, size));
    fits.extend(sizes_that_fit(length, format, Some(size)));
    if length.is_multiple_of(grid.lines()) && length / grid.lines() > grid.line_bytes() {
        fits.push(format!("{size} {name} with a stride of {} bytes", length / grid.lines()));
    }
    let cause = likely_cause(data, format, grid, options).map_or(String::new(), |cause| format!("; {cause}"));
    format!("{has}, but {size} {name}{stride} takes {}{cause}{}", grid.bytes(), would_fit(&fits))
}

pub(super) fn no_layout(has: &str, length: usize, options: &ReadOptions) -> String {
    let (missing, fits) = match (options.pixels, options.size) {
        (Some(format), _) => ("--size, or `size`", Vec::from_iter(sizes_that_fit(length, format, None))),
        (None, Some(size)) => ("--pixels, or `pixels`", Vec::from_iter(formats_that_fit(length, size))),
        (None, None) => {
            let fits =
                [PixelFormat::MONO_MSB, PixelFormat::GRAY8, PixelFormat::RGB565_LE, PixelFormat::RGB888]
                    .into_iter()
                    .chain([PixelFormat::BGRA8888])
                    .filter_map(|format| {
                        let sizes: Vec<_> =
                            panels().filter(|&size| format.frame_bytes(size) == length).collect();
                        (!sizes.is_empty())
                            .then(|| format!("{} in a {}-bit format", or(&sizes), format.packing.bits()))
                    });
            ("--pixels and --size, or `pixels` and `size`", fits.collect())
        }
    };
    format!(
        "it is not a PNG, GIF, BMP, Netpbm, XBM or LVGL 9 file, and a raw dump needs {missing} in a suite; \
         {has}{}",
        would_fit(&fits)
    )
}

fn likely_cause(data: &[u8], format: PixelFormat, grid: Grid, options: &ReadOptions) -> Option<String> {
    let (length, expected) = (data.len(), grid.bytes());
    let extra = length.checked_sub(expected);
    let line_feeds = || data.windows(2).filter(|pair| pair == b"\r\n").count();
    Some(match extra {
        None if length == expected % (1 << 16) => {
            "a 16-bit length, as ESP_LOG_BUFFER_HEX takes, wraps to exactly that: dump it in parts".into()
        }
        Some(extra) if extra == line_feeds() => {
            "each 0A has gained a 0D, as on a text stream: write it in binary mode".into()
        }
        Some(LVGL_I1_PALETTE_BYTES) if format == PixelFormat::MONO_MSB => {
            "an LVGL I1 buffer starts with an 8-byte palette: leave that out".into()
        }
        Some(extra) if extra * 8 == format.packing.bits() => {
            "that is one pixel more, as a TFT_eSPI sprite allocates: leave it out".into()
        }
        Some(1..) if options.frame_delay.is_some() => {
            format!("it ends {} bytes into frame {}", length % expected, length / expected)
        }
        _ => format!(
            "that is {} frames, which `frame_ms = 40` in a suite would read as an animation",
            length / grid.frame_bytes_among(length)?
        ),
    })
}

fn formats_that_fit(length: usize, size: Size) -> Option<String> {
    let fitting = PixelFormat::ALL.iter().filter(|(_, format)| format.frame_bytes(size) == length);
    let names: Vec<_> = fitting.map(|(name, _)| name).collect();
    (!names.is_empty()).then(|| format!("{size} in {}", or(&names)))
}

/// Panels, squares, and sizes that share a side with the one that was given.
fn sizes_that_fit(length: usize, format: PixelFormat, given: Option<Size>) -> Option<String> {
    let pixels = length * 8 / format.packing.bits();
    let with_width =
        |width: usize| (width, length / format.packing.line_bytes(width) * format.packing.rows_per_line());
    let near = given
        .into_iter()
        .flat_map(|size| [with_width(size.width()), (pixels / size.height(), size.height())]);
    let derived = near
        .chain([(pixels.isqrt(), pixels.isqrt())])
        .filter_map(|(width, height)| Size::new(width.try_into().ok()?, height.try_into().ok()?).ok());
    let mut sizes = Vec::new();
    for size in panels().chain(derived).filter(|&size| format.frame_bytes(size) == length) {
        if !sizes.contains(&size) {
            sizes.push(size);
        }
    }
    (!sizes.is_empty()).then(|| format!("{} in {}", or(&sizes), format.name()))
}

fn panels() -> impl Iterator<Item = Size> {
    PANELS.iter().filter_map(|&(width, height)| Size::new(width, height).ok())
}

fn or(choices: &[impl ToString]) -> String {
    let words: Vec<_> = choices.iter().map(ToString::to_string).collect();
    match words.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} or {last}", rest.join(", ")),
        _ => words.concat(),
    }
}

fn would_fit(fits: &[String]) -> String {
    if fits.is_empty() { String::new() } else { format!(". That length would fit {}", fits.join("; or ")) }
}
