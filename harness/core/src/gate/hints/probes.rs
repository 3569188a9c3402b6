//! The few pixels on which a guess is tried before the whole frame is. Most guesses fail on the first ten.

use std::ops::Range;

use super::{FailingPair, Sample, sample};
use crate::frame::{Frame, Narrowing, code_gap};
use crate::measure::Bitmap;

/// The most differing pixels that are tried, and the most edges.
const DIFFERING: usize = 128;
const EDGES: usize = 64;
/// Above all that RGB565 or noise does to a pixel.
pub(super) const PLAIN_GAP: u32 = 24;
/// Pixels that are compared as one block, to pass quickly over those that are equal.
const BLOCK_PX: usize = 16;

pub(super) struct Probes {
    /// The column, row and gap of each seen pixel that differs.
    pub gaps: Vec<[u16; 3]>,
    /// Both sides of some of the reference's edges, then some pixels that differ. Each part is in no order, so
    /// that its first few come from all over the frame.
    pub all: Vec<Probe>,
    /// How many edges are among them, and how many of those the frame has elsewhere.
    pub edges: usize,
    pub moved_edges: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Probe {
    pub x: usize,
    pub y: usize,
    /// The reference's pixel, narrowed in each way to the frame's depth.
    wanted: [Sample; 2],
    /// The gap as the frames are.
    pub gap: u32,
    /// A pixel further than this from `wanted` is a miss.
    slack: u32,
}

impl Probe {
    #[inline]
    fn gap_to(&self, pixel: Sample) -> u32 {
        let first = gap(self.wanted[0], pixel);
        if self.wanted[0] == self.wanted[1] { first } else { first.min(gap(self.wanted[1], pixel)) }
    }
}

impl Probes {
    /// The frames must have one size.
    pub(super) fn of(FailingPair { reference, frame, .. }: FailingPair<'_>, seen: &Bitmap) -> Self {
        let (width, depth) = (reference.size().width(), frame.depth());
        let probe = |x: usize, y: usize| {
            let (colour, alpha) = sample(reference, y * width + x);
            let wanted = Narrowing::BOTH.map(|way| (depth.reduce(colour, way), alpha));
            let probe = Probe { x, y, wanted, gap: 0, slack: 0 };
            Probe { gap: probe.gap_to(sample(frame, y * width + x)), ..probe }
        };
        let gaps = differences(reference, frame, seen);
        // Small gaps are mostly noise, which says nothing of the cause.
        let least = gaps.iter().map(|&[.., gap]| gap).max().map_or(0, |most| most / 4);
        let large = || gaps.iter().filter(|&&[.., gap]| gap > least);
        let mut differing: Vec<Probe> = (large().step_by(large().count().div_ceil(DIFFERING).max(1)))
            .map(|&[x, y, _]| probe(x.into(), y.into()))
            .filter(|probe| probe.gap > least.into())
            .map(|probe| Probe { slack: probe.gap / 2, ..probe })
            .collect();
        let (edges, mut moved_edges, mut all) = (edges(reference, seen), 0, Vec::new());
        let chosen = edges.iter().step_by(edges.len().div_ceil(EDGES).max(1));
        for &(x, y, step) in chosen.clone() {
            let sides = [probe(x, y), probe(x - 1, y - 1)].map(|side| Probe { slack: step / 2, ..side });
            moved_edges += usize::from(sides.iter().any(|side| side.gap > PLAIN_GAP));
            all.extend(sides);
        }
        for part in [&mut all, &mut differing] {
            part.sort_by_cached_key(|probe| scattered(probe.y * width + probe.x));
        }
        all.extend(differing);
        Self { gaps, all, edges: chosen.count(), moved_edges }
    }

    /// The sum of the probes' gaps if the frame had `undone(x, y)` at each, when that mends them well enough to
    /// be worth a judgement. A pixel that the undoing cannot give keeps its gap.
    #[inline]
    pub(super) fn cost(&self, undone: impl Fn(usize, usize) -> Option<Sample>) -> Option<u32> {
        let (mut before, mut after) = (0, 0);
        for part in <[_; 2]>::from(self.all.split_at(2 * self.edges)) {
            let (mut tried, mut misses) = (0, 0);
            for (number, probe) in part.iter().enumerate() {
                let gap = undone(probe.x, probe.y).map(|pixel| probe.gap_to(pixel));
                (before, after) = (before + probe.gap, after + gap.unwrap_or(probe.gap));
                tried += usize::from(gap.is_some());
                misses += usize::from(gap > Some(probe.slack));
                // Anti-aliasing makes some misses, and a shift loses up to half of the frame.
                if misses > 3 + tried / 6 || number > 16 + 4 * tried {
                    return None;
                }
            }
            if misses > tried / 6 || 4 * tried < part.len() {
                return None;
            }
        }
        (4 * after < 3 * before).then_some(after)
    }
}

#[inline]
pub(super) fn gap((one, one_alpha): Sample, (other, other_alpha): Sample) -> u32 {
    code_gap(one, other) + u32::from(one_alpha.abs_diff(other_alpha))
}

/// A fixed order that follows no pattern that a picture might have.
fn scattered(number: usize) -> usize {
    let mixed = (number as u32).wrapping_mul(0x9e37_79b9);
    ((mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b) >> 8) as usize
}

/// Whether `length` pixels are the same from each frame's start on.
#[inline]
fn are_equal(frames: [&Frame; 2], starts: [usize; 2], length: usize) -> bool {
    let [one, other] = [0, 1].map(|side| {
        let (frame, start) = (frames[side], starts[side]);
        (&frame.pixels()[start..][..length], frame.alpha().map(|alpha| &alpha[start..][..length]))
    });
    match (one, other) {
        ((one, Some(alpha)), (other, None)) | ((one, None), (other, Some(alpha))) => {
            one == other && alpha.iter().all(|&alpha| alpha == u8::MAX)
        }
        _ => one == other,
    }
}

fn blocks(columns: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    columns.clone().step_by(BLOCK_PX).map(move |start| start..columns.end.min(start + BLOCK_PX))
}

fn differences(reference: &Frame, frame: &Frame, seen: &Bitmap) -> Vec<[u16; 3]> {
    let (frames, size, mut gaps) = ([reference, frame], reference.size(), Vec::new());
    for y in (0..size.height()).filter(|y| !are_equal(frames, [y * size.width(); 2], size.width())) {
        let row = y * size.width();
        for block in
            blocks(0..size.width()).filter(|block| !are_equal(frames, [row + block.start; 2], block.len()))
        {
            for x in block {
                let gap = gap(sample(reference, row + x), sample(frame, row + x));
                if gap > 0 && seen.at(x, y) {
                    gaps.push([x as u16, y as u16, gap as u16]);
                }
            }
        }
    }
    gaps
}

/// The column and step of each seen pixel in `columns` that is far from the one above and left of it. Neither
/// `y` nor a column may be 0.
pub(super) fn edges_in<'a>(
    frame: &'a Frame,
    seen: &'a Bitmap,
    columns: Range<usize>,
    y: usize,
) -> impl Iterator<Item = (usize, u32)> + 'a {
    let (row, above) = (y * frame.size().width(), (y - 1) * frame.size().width());
    let varies = move |block: &Range<usize>| {
        !are_equal([frame; 2], [row + block.start, above + block.start - 1], block.len())
    };
    Some(columns).filter(varies).into_iter().flat_map(blocks).filter(varies).flatten().filter_map(move |x| {
        let step = gap(sample(frame, row + x), sample(frame, above + x - 1));
        (step > 2 * PLAIN_GAP && seen.at(x, y) && seen.at(x - 1, y - 1)).then_some((x, step))
    })
}

/// The column, row and step of an edge in each of some rows.
fn edges(frame: &Frame, seen: &Bitmap) -> Vec<(usize, usize, u32)> {
    let (width, height) = (frame.size().width(), frame.size().height());
    let in_row = |y: usize| {
        let start = 1 + scattered(y) % width;
        let (first, _) =
            edges_in(frame, seen, start..width, y).chain(edges_in(frame, seen, 1..start, y)).next()?;
        // The middle of a soft edge is a better mark than its foot.
        let near = edges_in(frame, seen, first..width.min(first + BLOCK_PX), y);
        near.max_by_key(|&(_, step)| step).map(|(x, step)| (x, y, step))
    };
    let spaced = |rows| (1..height).step_by(rows).filter_map(in_row).collect::<Vec<_>>();
    let rows = height.div_ceil(EDGES);
    let found = spaced(rows);
    if found.len() < EDGES / 4 && rows > 1 { spaced(1) } else { found }
}
