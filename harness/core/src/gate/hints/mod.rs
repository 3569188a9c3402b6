//! Causes of a failure. Each is named only after undoing it has made the frames pass.

mod colour;
mod placement;
mod seam;

use super::{Hint, MOST_EXPLAINED_PIXELS, passes};
use crate::frame::{Frame, Rgb, code_gap};
use crate::measure::{Bitmap, seen_pixels};
use crate::settings::Settings;

/// The most differing pixels on which a cause is tried before the whole frame is.
const PROBES: usize = 256;
/// The most pixels, differing or not, on which a cause is tried next.
const CONTROLS: usize = 4096;
/// Above all that RGB565 or noise does to a pixel.
const PLAIN_GAP: u32 = 24;
/// Undoing a true cause leaves about as many controls plainly wrong as before, or fewer. Twice as many and
/// this many more is over four standard deviations from that.
const CONTROL_SLACK: usize = 24;
/// Pixels that are compared as one block, to pass quickly over those that are equal.
const BLOCK_PX: usize = 256;

/// The causes whose undoing makes two frames pass. They must fail as they are.
pub fn hints(reference: &Frame, frame: &Frame, settings: &Settings) -> Vec<Hint> {
    let has_other_size = reference.size() != frame.size();
    let is_too_large = reference.size().pixels().max(frame.size().pixels()) > MOST_EXPLAINED_PIXELS;
    if is_too_large || settings.mask.as_ref().is_some_and(|mask| mask.size != reference.size()) {
        return Vec::new();
    }
    let pair = FailingPair::new(reference, frame, settings);
    if has_other_size {
        return placement::turns(&pair);
    }
    if let Some(blank) = colour::blank(&pair) {
        return vec![blank];
    }
    // More than one can be true: a mirrored disc is also a shifted disc.
    let searches = [
        colour::channels,
        colour::rounding,
        placement::turns,
        placement::shift,
        placement::stride,
        seam::seam,
    ];
    let mut found = Vec::new();
    for search in searches {
        found.extend(search(&pair));
    }
    found
}

/// A failing pair on which causes are tried.
struct FailingPair<'a> {
    reference: &'a Frame,
    frame: &'a Frame,
    settings: &'a Settings,
    /// Of each pixel of the reference.
    seen: Bitmap,
    /// The seen pixels that differ, and by how much. This and the next two are empty if the sizes differ.
    gaps: Vec<(u32, u32)>,
    /// Some of the largest of those, spread over the frame.
    probes: Vec<Probe>,
    /// Seen pixels from all over the frame.
    controls: Vec<Probe>,
}

#[derive(Clone, Copy)]
struct Probe {
    x: usize,
    y: usize,
    wanted: Sample,
    gap: u32,
}

impl<'a> FailingPair<'a> {
    fn new(reference: &'a Frame, frame: &'a Frame, settings: &'a Settings) -> Self {
        let (size, seen) = (reference.size(), seen_pixels(reference.size(), settings));
        let (mut gaps, mut probes, mut controls) = (Vec::new(), Vec::new(), Vec::new());
        if size == frame.size() {
            let probe = |index: usize| {
                let (x, y, wanted) = (index % size.width(), index / size.width(), sample(reference, index));
                Probe { x, y, wanted, gap: gap(wanted, sample(frame, index)) }
            };
            gaps = differences(reference, frame, &seen);
            // Small gaps are mostly noise, which says nothing of the cause.
            let least = gaps.iter().map(|&(_, gap)| gap).max().map_or(0, |most| most / 4);
            let large = || gaps.iter().filter(|&&(_, gap)| gap > least).map(|&(index, _)| index as usize);
            probes = large().step_by(large().count().div_ceil(PROBES).max(1)).map(probe).collect();
            // One from each stretch, at no regular place: the picture may be regular itself.
            let stretch = size.pixels().div_ceil(CONTROLS);
            let scattered =
                |start: usize| start + crc32fast::hash(&(start as u32).to_le_bytes()) as usize % stretch;
            let places = (0..size.pixels() / stretch).map(|number| scattered(number * stretch));
            controls = places.filter(|&index| seen.has(index)).map(probe).collect();
        }
        Self { reference, frame, settings, seen, gaps, probes, controls }
    }

    fn passes(&self, undone: &Frame) -> bool {
        passes(self.reference, undone, self.settings)
    }

    /// The sum of the probes' gaps if the frame had `undone(x, y)` at each, when that is under `bound`.
    fn cost(&self, bound: u32, undone: impl Fn(usize, usize) -> Option<Sample>) -> Option<u32> {
        self.probes
            .iter()
            .try_fold(0, |sum, probe| Some(sum + probe.gap_after(&undone)).filter(|&sum| sum < bound))
    }

    fn present_cost(&self) -> u32 {
        self.probes.iter().map(|probe| probe.gap).sum()
    }

    /// Whether an undoing leaves alone what was right. Most guesses at a small fault spoil the rest.
    fn spares_controls(&self, undone: impl Fn(usize, usize) -> Option<Sample>) -> bool {
        let before = self.controls.iter().filter(|control| control.gap > PLAIN_GAP).count();
        let mut after = self.controls.iter().filter(|control| control.gap_after(&undone) > PLAIN_GAP);
        after.nth(2 * before + CONTROL_SLACK).is_none()
    }

    /// Whether an undoing brings the probes closer and spares the controls, and so is worth a judgement.
    fn is_promising(&self, undone: impl Fn(usize, usize) -> Option<Sample>) -> bool {
        self.cost(self.present_cost(), &undone).is_some() && self.spares_controls(undone)
    }
}

impl Probe {
    /// A pixel that the undoing cannot give keeps its gap.
    fn gap_after(&self, undone: impl Fn(usize, usize) -> Option<Sample>) -> u32 {
        undone(self.x, self.y).map_or(self.gap, |pixel| gap(self.wanted, pixel))
    }
}

/// The index and gap of each seen pixel that differs between two frames of one size.
fn differences(reference: &Frame, frame: &Frame, seen: &Bitmap) -> Vec<(u32, u32)> {
    let (mut gaps, pixels) = (Vec::new(), reference.size().pixels());
    for block in (0..pixels).step_by(BLOCK_PX).map(|start| start..pixels.min(start + BLOCK_PX)) {
        let [one, other] = [reference, frame]
            .map(|frame| (&frame.pixels()[block.clone()], frame.alpha().map(|alpha| &alpha[block.clone()])));
        if one != other {
            let each = block.map(|index| (index as u32, gap(sample(reference, index), sample(frame, index))));
            gaps.extend(each.filter(|&(index, gap)| gap > 0 && seen.has(index as usize)));
        }
    }
    gaps
}

/// A pixel's colour and alpha.
type Sample = (Rgb, u8);

fn sample(frame: &Frame, index: usize) -> Sample {
    (frame.pixels()[index], frame.alpha().map_or(u8::MAX, |alpha| alpha[index]))
}

fn gap((one, one_alpha): Sample, (other, other_alpha): Sample) -> u32 {
    code_gap(one, other) + u32::from(one_alpha.abs_diff(other_alpha))
}

fn hint(cause: &str, message: impl Into<String>) -> Hint {
    Hint { cause: cause.to_owned(), message: message.into() }
}
