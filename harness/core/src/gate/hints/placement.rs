//! Causes that put the right pixels in the wrong places.

use std::sync::Arc;

use super::{FailingPair, Hint, hint, passes, sample};
use crate::frame::Frame;
use crate::measure::seen_pixels;
use crate::settings::{Mask, Settings};

/// The longest shift that is looked for in both directions at once. Along one it is half the frame.
const DIAGONAL_REACH_PX: isize = 64;
/// The largest error in a stride that is looked for, besides a doubled row.
const STRIDE_REACH_PX: isize = 128;
/// How many of the shifts or strides that fit the probes best are judged.
const FINALISTS: usize = 3;

/// The cause, what was done to the frame, and whether that swapped its axes, then reversed x, then y.
const TURNS: [(&str, &str, [bool; 3]); 7] = [
    ("mirrored", "mirrored left to right", [false, true, false]),
    ("mirrored", "mirrored top to bottom", [false, false, true]),
    ("rotated", "rotated by 180°", [false, true, true]),
    ("rotated", "rotated by 90° clockwise", [true, true, false]),
    ("rotated", "rotated by 90° anticlockwise", [true, false, true]),
    ("mirrored", "mirrored in its main diagonal: rows and columns are swapped", [true, false, false]),
    ("mirrored", "mirrored in its rising diagonal", [true, true, true]),
];

pub(super) fn turns(pair: &FailingPair<'_>) -> Vec<Hint> {
    let (wanted, size) = (pair.reference.size(), pair.frame.size());
    let is_cause = |[swaps, reverses_x, reverses_y]: [bool; 3]| {
        let orient = |x, y| if swaps { (y, x) } else { (x, y) };
        let source = |x, y| {
            let (x, y) = orient(x, y);
            let x = if reverses_x { size.width() - 1 - x } else { x };
            let y = if reverses_y { size.height() - 1 - y } else { y };
            Some(y * size.width() + x)
        };
        orient(wanted.width(), wanted.height()) == (size.width(), size.height())
            && (wanted != size || pair.is_promising(|x, y| Some(sample(pair.frame, source(x, y)?))))
            && pair.passes(&rearranged(pair, source))
    };
    let causes = TURNS.into_iter().filter(|&(.., turn)| is_cause(turn));
    causes.map(|(cause, words, _)| hint(cause, format!("the frame is {words}"))).collect()
}

pub(super) fn shift(pair: &FailingPair<'_>) -> Vec<Hint> {
    let size = pair.frame.size();
    let (width, height) = (size.width() as isize, size.height() as isize);
    let either_way = |reach: isize| -reach..=reach;
    let diagonal = |side: isize| either_way(DIAGONAL_REACH_PX.min(side / 2));
    let mut shifts: Vec<(isize, isize)> = (diagonal(height))
        .flat_map(|dy| diagonal(width).map(move |dx| (dx, dy)))
        .filter(|&(dx, dy)| dx != 0 && dy != 0)
        .chain(either_way(width / 2).map(|dx| (dx, 0)))
        .chain(either_way(height / 2).map(|dy| (0, dy)))
        .collect();
    shifts.sort_by_key(|(dx, dy)| dx.abs() + dy.abs());

    let on_glass = seen_pixels(size, &Settings { glass: pair.settings.glass, ..Settings::default() });
    let source = |(dx, dy): (isize, isize), x: usize, y: usize| {
        let (x, y) = (x.wrapping_add_signed(dx), y.wrapping_add_signed(dy));
        (x < size.width() && y < size.height() && on_glass.at(x, y)).then(|| y * size.width() + x)
    };
    let found = best_fit(pair, shifts, source);
    found
        .map(|(dx, dy)| hint("shifted", format!("the frame is shifted by ({dx}, {dy}) px")))
        .into_iter()
        .collect()
}

pub(super) fn stride(pair: &FailingPair<'_>) -> Vec<Hint> {
    let size = pair.frame.size();
    let width = size.width();
    let errors = (1..=STRIDE_REACH_PX).flat_map(|error| [error, -error]).chain([width as isize]);
    let strides = || errors.clone().filter_map(|error| width.checked_add_signed(error)).filter(|&px| px > 0);

    // Rows that were written `stride` apart and read `width` apart.
    let written = |stride: usize, x: usize, y: usize| {
        Some(y * stride + x).filter(|&source| x < stride && source < size.pixels())
    };
    // Rows that were written `width` apart and read `stride` apart.
    let read = |stride: usize, x: usize, y: usize| {
        let index = y * width + x;
        let (x, y) = (index % stride, index / stride);
        Some(y * width + x).filter(|&source| x < width && source < size.pixels())
    };
    let found = (best_fit(pair, strides(), written).map(|stride| ("written", stride)))
        .or_else(|| best_fit(pair, strides(), read).map(|stride| ("read", stride)));
    let message =
        |(verb, stride)| format!("the stride is wrong: rows of {width} px were {verb} {stride} px apart");
    found.map(|found| hint("wrong-stride", message(found))).into_iter().collect()
}

/// The guess, if any, whose undoing passes. `source(guess, x, y)` is the index of the frame's pixel that
/// belongs at `x`, `y`. Of guesses that fit equally well, the first wins.
fn best_fit<G: Copy>(
    pair: &FailingPair<'_>,
    guesses: impl IntoIterator<Item = G>,
    source: impl Fn(G, usize, usize) -> Option<usize>,
) -> Option<G> {
    let present = pair.present_cost();
    let undone = |guess, x, y| Some(sample(pair.frame, source(guess, x, y)?));
    let mut finalists: Vec<(u32, G)> = Vec::new();
    for guess in guesses {
        let bound = finalists.get(FINALISTS - 1).map_or(present, |&(cost, _)| cost);
        if let Some(cost) = pair.cost(bound, |x, y| undone(guess, x, y)) {
            finalists.insert(finalists.partition_point(|&(known, _)| known <= cost), (cost, guess));
            finalists.truncate(FINALISTS);
        }
    }
    finalists.into_iter().map(|(_, guess)| guess).find(|&guess| {
        pair.spares_controls(|x, y| undone(guess, x, y)) && passes_in_part(pair, |x, y| source(guess, x, y))
    })
}

/// Whether the frames pass once rearranged, leaving out the pixels that were lost.
fn passes_in_part(pair: &FailingPair<'_>, source: impl Fn(usize, usize) -> Option<usize>) -> bool {
    let size = pair.reference.size();
    let source_of = |index| source(index % size.width(), index / size.width());
    let without = |kept: &[bool]| {
        let ignored = kept.iter().map(|kept| !kept).collect();
        Settings { mask: Some(Arc::new(Mask { size, ignored })), ..pair.settings.clone() }
    };
    let (mut kept, mut is_used) = (vec![false; size.pixels()], vec![false; size.pixels()]);
    for (index, from) in pair.seen.indexes().filter_map(|index| Some((index, source_of(index)?))) {
        (kept[index], is_used[from]) = (true, true);
    }
    let keeps_half = 2 * kept.iter().filter(|&&kept| kept).count() >= pair.seen.count();
    if !keeps_half || !passes(pair.reference, &rearranged(pair, &source), &without(&kept)) {
        return false;
    }
    // Pushing a fault out of sight is not undoing it, so the frames must fail without the lost pixels too.
    kept.iter_mut().zip(is_used).for_each(|(kept, is_used)| *kept &= is_used);
    !passes(pair.reference, pair.frame, &without(&kept))
}

/// The frame with the reference's size and pixel `source(x, y)` at each place.
fn rearranged(pair: &FailingPair<'_>, source: impl Fn(usize, usize) -> Option<usize>) -> Frame {
    let size = pair.reference.size();
    let places = (0..size.height()).flat_map(|y| (0..size.width()).map(move |x| (x, y)));
    let (pixels, alpha) = places.map(|(x, y)| sample(pair.frame, source(x, y).unwrap_or(0))).unzip();
    Frame::new(size, pixels).with_alpha(alpha).with_depth(pair.frame.depth())
}
