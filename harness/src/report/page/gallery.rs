//! Which results get their pictures into the page. The choice rests on counts and sizes, never on time.

use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::exhibit::choose;
use super::print::{Key, Prints};
use super::{Display, Exhibit, Glimpse};
use crate::outcome::{CaseResult, Outcome, Verdict};
use crate::report::Folder;

/// The frames of one animation that does not pass: 32 of a 360×360 panel, or 512 of a 128×64 one.
pub(crate) const FAILING_ANIMATION_PIXELS: usize = 1 << 22;

const FAILING: Budget = Budget {
    results: 500,
    bytes: 24 << 20,
    work_pixels: 1 << 28,
    animation_pixels: FAILING_ANIMATION_PIXELS,
};
/// Every green run pays for this one.
const PASSING: Budget =
    Budget { results: 200, bytes: 6 << 20, work_pixels: 1 << 21, animation_pixels: 1 << 18 };
const MAX_CROPS: usize = 5_000;
/// Results encoded together. It is fixed so that the page does not depend on the number of cores.
const BATCH: usize = 12;
/// Decoding or drawing a frame on the way to a later one takes about this part of showing it.
const PASSED_FRAMES_PER_SHOWN: usize = 4;

/// What a result carries for the page, beyond its figures.
#[derive(Clone)]
pub(crate) enum Evidence {
    Fresh(Arc<Glimpse>),
    /// What a shard's own page held.
    Stored {
        display: Option<Display>,
        crop: Option<(Key, Prints)>,
    },
}

impl Evidence {
    pub(super) fn glimpse(&self) -> Option<&Glimpse> {
        match self {
            Self::Fresh(glimpse) => Some(glimpse),
            Self::Stored { .. } => None,
        }
    }
}

/// Crops and exhibits are filed under [`label`]. A result with no exhibit was left out.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Gallery {
    pub(super) crops: BTreeMap<String, Key>,
    pub(super) exhibits: BTreeMap<String, Exhibit>,
    pub(super) prints: Prints,
}

/// The names of a suite and a source hold no line break, so no two results share this.
pub(super) fn label(result: &CaseResult) -> String {
    format!("{}\n{}\n{}", result.suite, result.source, result.case)
}

struct Budget {
    results: usize,
    bytes: usize,
    work_pixels: usize,
    animation_pixels: usize,
}

impl Gallery {
    pub(crate) fn of(outcome: &Outcome, reports: &Folder) -> Self {
        let mut gallery = Self::of_crops(outcome);
        let (passing, failing) =
            outcome.worst_first().into_iter().partition(|result| result.verdict == Verdict::Pass);
        gallery.hang(failing, &FAILING, reports);
        gallery.hang(passing, &PASSING, reports);
        gallery
    }

    pub(crate) fn of_crops(outcome: &Outcome) -> Self {
        let edge_max = |result: &CaseResult| result.comparison.edge.and_then(|edge| edge.max).unwrap_or(0.0);
        let mut results: Vec<_> = outcome.results.iter().filter(|result| edge_max(result) > 0.0).collect();
        results.sort_by(|a, b| edge_max(b).total_cmp(&edge_max(a)));
        results.truncate(MAX_CROPS);
        let crops: Vec<_> = results.into_par_iter().filter_map(|it| Some((label(it), crop(it)?))).collect();
        let mut gallery = Self::default();
        for (label, (key, prints)) in crops {
            gallery.crops.insert(label, key);
            gallery.prints.extend(prints);
        }
        gallery
    }

    /// A result that does not fit is passed over, so that one huge picture does not keep the small ones out.
    fn hang(&mut self, mut results: Vec<&CaseResult>, budget: &Budget, reports: &Folder) {
        let (mut work_left, mut bytes_left) = (budget.work_pixels, budget.bytes);
        results.retain(|result| spend(&mut work_left, work(result, budget.animation_pixels)));
        results.truncate(budget.results);
        for batch in results.chunks(BATCH) {
            let display = |result: &&CaseResult| match &result.evidence {
                Some(Evidence::Stored { display, .. }) => display.clone(),
                _ => Some(Display::of(result, reports, budget.animation_pixels)),
            };
            let displays: Vec<_> = batch.par_iter().with_max_len(1).map(display).collect();
            let mut refused = 0;
            for (result, display) in batch.iter().zip(displays) {
                let Some(Display { exhibit, prints }) = display else { continue };
                if spend(&mut bytes_left, prints.bytes_beyond(&self.prints)) {
                    self.exhibits.insert(label(result), exhibit);
                    self.prints.extend(prints);
                } else {
                    refused += 1;
                }
            }
            if refused > BATCH / 2 {
                break;
            }
        }
    }
}

fn spend(left: &mut usize, cost: usize) -> bool {
    left.checked_sub(cost).map(|rest| *left = rest).is_some()
}

fn crop(result: &CaseResult) -> Option<(Key, Prints)> {
    match result.evidence.as_ref()? {
        Evidence::Stored { crop, .. } => crop.clone(),
        Evidence::Fresh(glimpse) => {
            let mut prints = Prints::default();
            Some((prints.add(glimpse.crop.as_ref()?).ok()?, prints))
        }
    }
}

/// The pixels to go through for a result's exhibit. Only a compared result knows its size.
fn work(result: &CaseResult, animation_pixels: usize) -> usize {
    let comparison = &result.comparison;
    let (Some(size), Some(Evidence::Fresh(_))) = (comparison.size, &result.evidence) else { return 0 };
    let frames = comparison.animation.as_ref().map_or(1, |it| it.frames.max(it.reference_frames));
    let chosen = choose(comparison, frames, animation_pixels / size.pixels());
    size.pixels().saturating_mul(chosen.len() + chosen.last().unwrap_or(&0) / PASSED_FRAMES_PER_SHOWN)
}
