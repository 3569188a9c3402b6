//! Causes that change each pixel where it stands.

use super::{FailingPair, Hint, hint, passes, sample};
use crate::frame::{Depth, Frame, Narrowing, Rgb, widen};
use crate::measure::Bitmap;

const RGB565_BITS: [u8; 3] = [5, 6, 5];

struct Mistake {
    cause: &'static str,
    message: &'static str,
    undo: fn(Rgb) -> Rgb,
    /// The depth that the frame must have had to suffer it.
    depth: Option<Depth>,
}

const MISTAKES: [Mistake; 4] = [
    Mistake {
        cause: "red-blue-swapped",
        message: "red and blue are swapped: check the RGB/BGR order",
        undo: swap_red_and_blue,
        depth: None,
    },
    Mistake {
        cause: "inverted",
        message: "the colours are inverted",
        undo: |pixel| pixel.map(|channel| !channel),
        depth: None,
    },
    Mistake {
        cause: "bytes-swapped",
        message: "the two bytes of each RGB565 pixel are swapped: check the byte order",
        undo: swap_bytes,
        depth: Some(Depth::RGB565),
    },
    Mistake {
        cause: "bytes-and-red-blue-swapped",
        message: "the two bytes of each RGB565 pixel are swapped, and so are red and blue",
        undo: |pixel| swap_red_and_blue(swap_bytes(pixel)),
        depth: Some(Depth::RGB565),
    },
];

/// The first of the mistakes that accounts for the failure.
pub(super) fn channels(pair: &FailingPair<'_>) -> Vec<Hint> {
    let frame = pair.frame;
    let is_cause = |mistake: &&Mistake| {
        let undone = |x, y| {
            let (pixel, alpha) = sample(frame, y * frame.size().width() + x);
            Some(((mistake.undo)(pixel), alpha))
        };
        pair.is_promising(undone) && (mistake.depth.is_none() || is_rgb565(frame, &pair.seen)) && {
            let pixels = frame.pixels().iter().copied().map(mistake.undo).collect();
            pair.passes(&frame.recoloured(pixels).with_depth(mistake.depth.unwrap_or(frame.depth())))
        }
    };
    MISTAKES.iter().find(is_cause).map(|mistake| hint(mistake.cause, mistake.message)).into_iter().collect()
}

fn swap_red_and_blue([r, g, b]: Rgb) -> Rgb {
    [b, g, r]
}

fn swap_bytes(pixel: Rgb) -> Rgb {
    let [r, g, b] = pixel.map(u16::from);
    let word = (r >> 3 << 11 | g >> 2 << 5 | b >> 3).swap_bytes();
    [widen((word >> 11) as u8, 5), widen((word >> 5) as u8 & 63, 6), widen(word as u8 & 31, 5)]
}

/// Whether every seen pixel is an RGB565 colour, widened by repeating bits, by shifting or by scaling.
fn is_rgb565(frame: &Frame, seen: &Bitmap) -> bool {
    let is_level = |value: u8, bits: u8| {
        let code = value >> (8 - bits);
        value == code << (8 - bits) || value.abs_diff(widen(code, bits)) <= 1
    };
    seen.indexes().all(|index| (0..3).all(|c| is_level(frame.pixels()[index][c], RGB565_BITS[c])))
}

/// One frame went through RGB565 without saying so, or both give the same RGB565 picture.
pub(super) fn rounding(pair: &FailingPair<'_>) -> Vec<Hint> {
    let FailingPair { reference, frame, settings, .. } = *pair;
    let passes_as_rgb565 = |shallow: &Frame, deep: &Frame| {
        shallow.depth() == Depth::FULL
            && is_rgb565(shallow, &pair.seen)
            && passes(deep, &shallow.clone().with_depth(Depth::RGB565), settings)
    };
    let narrow_alike = |narrowing| {
        let narrowed = |frame, index| {
            let (pixel, alpha) = sample(frame, index);
            (Depth::RGB565.reduce(pixel, narrowing), alpha)
        };
        pair.gaps.iter().all(|&(i, _)| narrowed(reference, i as usize) == narrowed(frame, i as usize))
    };
    let is_cause = Narrowing::BOTH.into_iter().any(narrow_alike)
        || passes_as_rgb565(frame, reference)
        || passes_as_rgb565(reference, frame);
    let message = "the difference is no larger than RGB565 rounding";
    is_cause.then(|| hint("rgb565-rounding", message)).into_iter().collect()
}

/// The frame has one colour where the reference has a picture.
pub(super) fn blank(pair: &FailingPair<'_>) -> Option<Hint> {
    let only_colour = |frame| {
        let mut pixels = pair.seen.indexes().map(|i| sample(frame, i));
        pixels.next().filter(|&first| pixels.all(|pixel| pixel == first))
    };
    let ([r, g, b], alpha) = only_colour(pair.frame).filter(|_| only_colour(pair.reference).is_none())?;
    let colour = if alpha == 0 { "transparent".to_owned() } else { format!("#{r:02x}{g:02x}{b:02x}") };
    Some(hint("blank", format!("the frame is blank: every pixel is {colour}")))
}
