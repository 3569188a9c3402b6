//! Causes of a failure. Each is named only after undoing it has made the frames pass.

mod colour;
mod placement;
mod seam;

use super::{Hint, passes};
use crate::frame::{Frame, Rgb, code_gap};
use crate::measure::seen;
use crate::settings::Settings;

/// The most differing pixels on which a cause is tried before the whole frame is.
const PROBES: usize = 256;

/// The causes whose undoing makes two frames pass. There are none for frames that pass as they are.
pub(crate) fn hints(reference: &Frame, frame: &Frame, settings: &Settings) -> Vec<Hint> {
    let has_other_size = reference.size() != frame.size();
    let mask_fits = settings.mask.as_ref().is_none_or(|mask| mask.size == reference.size());
    if !mask_fits || passes(reference, frame, settings) {
        return Vec::new();
    }
    let trial = Trial::new(reference, frame, settings);
    if has_other_size {
        return placement::turns(&trial);
    }
    if let Some(blank) = colour::blank(&trial) {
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
        found.extend(search(&trial));
    }
    found
}

/// A failing pair on which causes are tried.
struct Trial<'a> {
    reference: &'a Frame,
    frame: &'a Frame,
    settings: &'a Settings,
    /// Of each pixel of the reference.
    seen: Vec<bool>,
    /// Seen pixels that differ, spread over the frame, and by how much. Empty if the sizes differ.
    probes: Vec<(usize, u32)>,
}

impl<'a> Trial<'a> {
    fn new(reference: &'a Frame, frame: &'a Frame, settings: &'a Settings) -> Self {
        let seen = seen(reference.size(), settings);
        let mut probes = Vec::new();
        if reference.size() == frame.size() {
            let gaps: Vec<u32> = (0..seen.len())
                .map(|i| if seen[i] { gap(sample(reference, i), sample(frame, i)) } else { 0 })
                .collect();
            // Small gaps are mostly noise, which says nothing of the cause.
            let least = gaps.iter().max().map_or(0, |most| most / 4);
            let large = || gaps.iter().copied().enumerate().filter(|&(_, gap)| gap > least);
            probes = large().step_by(large().count().div_ceil(PROBES).max(1)).collect();
        }
        Self { reference, frame, settings, seen, probes }
    }

    fn passes(&self, undone: &Frame) -> bool {
        passes(self.reference, undone, self.settings)
    }

    /// The sum of the probes' gaps if the frame had `undone(index)` at each, when that is under `bound`.
    /// A pixel that it cannot give keeps its gap.
    fn cost(&self, bound: u32, undone: impl Fn(usize) -> Option<Sample>) -> Option<u32> {
        self.probes.iter().try_fold(0, |sum, &(index, was)| {
            let now = undone(index).map_or(was, |pixel| gap(sample(self.reference, index), pixel));
            Some(sum + now).filter(|&sum| sum < bound)
        })
    }

    fn present_cost(&self) -> u32 {
        self.probes.iter().map(|(_, gap)| gap).sum()
    }

    /// Whether an undoing brings the probes closer, and so is worth a judgement.
    fn is_promising(&self, undone: impl Fn(usize) -> Option<Sample>) -> bool {
        self.cost(self.present_cost(), undone).is_some()
    }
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
