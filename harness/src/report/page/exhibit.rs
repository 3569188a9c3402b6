//! One result's pictures, loaded again and measured pixel by pixel.

use std::collections::BTreeSet;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::print::{Key, Prints};
use super::{Evidence, Glimpse};
use crate::comparison::Comparison;
use crate::frame::Frame;
use crate::gate::{self, Defect, Judgement};
use crate::golden;
use crate::measure::Region;
use crate::outcome::CaseResult;
use crate::picture::{Picture, ReadOptions, Shot};
use crate::report::Folder;
use crate::report::words::plain;
use crate::settings::Settings;
use crate::source::Origin;

/// A browser's canvas holds no more than this everywhere.
const MAX_FRAME_PIXELS: usize = 1 << 24;

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Exhibit {
    /// The stills are in order, and are some or all of `frames`.
    Shown { frames: usize, stills: Vec<Still> },
    /// Why there are no pictures.
    Absent(String),
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Still {
    index: usize,
    delay_ms: Option<f64>,
    golden: Option<Key>,
    frame: Option<Key>,
    /// The gate's measurements, as [`planes`] packs them.
    planes: Option<Key>,
    defects: Vec<Defect>,
    /// The two differ in depth, and the gate took the shallower one's loss out of ΔE.
    is_depth_forgiven: bool,
}

/// An exhibit with the prints that it names.
#[derive(Clone, Serialize)]
pub(crate) struct Display {
    pub(super) exhibit: Exhibit,
    pub(super) prints: Prints,
}

impl Exhibit {
    pub(super) fn keys(&self) -> impl Iterator<Item = &Key> {
        let stills = match self {
            Self::Shown { stills, .. } => &stills[..],
            Self::Absent(_) => &[],
        };
        stills.iter().flat_map(|still| [&still.golden, &still.frame, &still.planes]).flatten()
    }
}

impl Display {
    /// Of an animation it holds the frames that fit in `most_pixels`, and always the worst.
    pub(crate) fn of(result: &CaseResult, reports: &Folder, most_pixels: usize) -> Self {
        Self::load(result, reports, most_pixels).unwrap_or_else(|error| Self::absent(&format!("{error:#}")))
    }

    pub(super) fn absent(why: &str) -> Self {
        Self { exhibit: Exhibit::Absent(plain(why)), prints: Prints::default() }
    }

    fn load(result: &CaseResult, reports: &Folder, most_pixels: usize) -> Result<Self> {
        let pair = result.pair.as_ref().context("the run did not keep them")?;
        let glimpse = result.evidence.as_ref().and_then(Evidence::glimpse);
        let is_identical = glimpse.is_some_and(|glimpse| glimpse.is_identical);
        let golden = pair.golden.as_ref().map(reload).transpose();
        let frame = if is_identical { Ok(None) } else { drawn(result, pair.frame.as_ref(), reports) };
        let pictures = match [golden, frame] {
            // Where the error was a damaged file, the other side is still worth seeing.
            [Err(_), Ok(Some(frame))] if glimpse.is_none() => [None, Some(frame)],
            [Ok(Some(golden)), Err(_)] if glimpse.is_none() => [Some(golden), None],
            [golden, frame] => [golden?, frame?],
        };
        let present = || pictures.iter().flatten();
        let frames = present().map(Picture::frame_count).max().context("neither side has one")?;
        let pixels = present().map(|picture| picture.first().size().pixels()).max().unwrap_or(1);
        ensure!(pixels <= MAX_FRAME_PIXELS, "they are over {MAX_FRAME_PIXELS} pixels, too large for a page");
        let chosen = choose(&result.comparison, frames, most_pixels / pixels);

        let mut reels = pictures.each_ref().map(|picture| picture.as_ref().map(Picture::shots));
        let (mut stills, mut prints) = (Vec::new(), Prints::default());
        for index in 0..=chosen.last().copied().unwrap_or(0) {
            let [golden, frame] = reels.each_mut().map(|reel| reel.as_mut()?.next());
            let golden = golden.transpose()?;
            let frame = if is_identical { golden.clone() } else { frame.transpose()? };
            if let (Some(glimpse), Some(golden), Some(frame)) = (glimpse, &golden, &frame) {
                let is_as_judged = judged_index(&result.comparison) != Some(index)
                    || glimpse.is_of([&golden.frame, &frame.frame]);
                ensure!(is_as_judged, "the golden or the frame has changed since it was checked");
            }
            if chosen.contains(&index) {
                let shots = [golden, frame.map(|frame| at_judged_depth(frame, glimpse))];
                stills.push(Still::of(index, &shots, &pair.settings, &mut prints)?);
            }
        }
        Ok(Self { exhibit: Exhibit::Shown { frames, stills }, prints })
    }
}

fn reload(origin: &Origin) -> Result<Picture> {
    // Opening a named pipe again would wait for ever.
    let is_pipe = matches!(origin, Origin::File(file) if file.path.exists() && !file.path.is_file());
    ensure!(!is_pipe, "{} cannot be read twice", origin.label());
    origin.load()
}

/// A frame on offer is read from the file that accepting it would write, so the two cannot differ.
fn drawn(result: &CaseResult, origin: Option<&Origin>, reports: &Folder) -> Result<Option<Picture>> {
    let Some(offer) = &result.candidate else { return origin.map(reload).transpose() };
    let bytes = std::fs::read(reports.candidate_path(&result.suite, &result.case)).ok();
    let bytes = bytes.filter(|bytes| golden::digest(bytes) == offer.sha256);
    let bytes = bytes.context("another run has replaced the frame on offer")?;
    Ok(Some(Picture::decode(bytes, &ReadOptions::default())?))
}

fn at_judged_depth(shot: Shot, glimpse: Option<&Glimpse>) -> Shot {
    match glimpse.map(|glimpse| glimpse.depth).filter(|depth| *depth != shot.frame.depth()) {
        Some(depth) => Shot { frame: Arc::new(Arc::unwrap_or_clone(shot.frame).with_depth(depth)), ..shot },
        None => shot,
    }
}

/// The frame that the figures are of. It is not recorded where only the timing or the count fails.
fn judged_index(comparison: &Comparison) -> Option<usize> {
    let Some(animation) = &comparison.animation else { return Some(0) };
    let pixels_fail = animation.timeline.iter().any(|moment| !moment.passes);
    (pixels_fail || animation.first_bad_frame.is_none()).then_some(animation.worst_frame)
}

/// The worst frame and the first bad one, then an even spread up to about `most`.
pub(super) fn choose(comparison: &Comparison, frames: usize, most: usize) -> BTreeSet<usize> {
    let animation = comparison.animation.as_ref();
    let worst = animation.map_or(0, |animation| animation.worst_frame);
    let spread = if frames <= most { frames } else { most.saturating_sub(2) };
    let spread = (0..spread).map(|step| step * (frames - 1) / (spread - 1).max(1));
    let marked = [worst].into_iter().chain(animation.and_then(|animation| animation.first_bad_frame));
    marked.chain(spread).map(|index| index.min(frames - 1)).collect()
}

impl Still {
    fn of(index: usize, shots: &[Option<Shot>; 2], settings: &Settings, prints: &mut Prints) -> Result<Self> {
        let frames = shots.each_ref().map(|shot| shot.as_ref().map(|shot| &*shot.frame));
        let both = frames[0].zip(frames[1]);
        let judgement = both.and_then(|(golden, frame)| gate::judge(golden, frame, settings).ok());
        let [golden, frame] = frames.map(|frame| frame.map(|frame| prints.add(frame)).transpose());
        let delay = shots.iter().rev().flatten().find_map(|shot| shot.delay);
        Ok(Self {
            index,
            delay_ms: delay.map(|delay| delay.as_secs_f64() * 1e3),
            golden: golden?,
            frame: frame?,
            planes: judgement.as_ref().map(|judgement| prints.add(&planes(judgement))).transpose()?,
            defects: judgement.map(|judgement| judgement.defects).unwrap_or_default(),
            is_depth_forgiven: both.is_some_and(|(golden, frame)| golden.depth() != frame.depth()),
        })
    }
}

/// Red and green are ΔE in hundredths, high byte first. Blue is 0 where unseen, 1 in the field, 2 on an edge.
fn planes(judgement: &Judgement) -> Frame {
    let planes = &judgement.planes;
    let pack = |index| {
        let distance = planes.distance(index);
        let [high, low] = ((distance * 100.0 + 0.5) as u16).max(u16::from(distance > 0.0)).to_be_bytes();
        match planes.region(index) {
            Region::Unseen => [0; 3],
            Region::Field => [high, low, 1],
            Region::Edge => [high, low, 2],
        }
    };
    Frame::new(planes.size, (0..planes.size.pixels()).map(pack).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::comparison::Animation;

    #[test]
    fn the_worst_frames_are_chosen_however_little_room_there_is() {
        let (first_bad_frame, timeline) = (Some(7), Vec::new());
        let animation =
            Animation { frames: 101, reference_frames: 101, first_bad_frame, worst_frame: 60, timeline };
        let comparison = Comparison { animation: Some(animation), ..Comparison::default() };
        let chosen = |most| choose(&comparison, 101, most).into_iter().collect::<Vec<_>>();
        assert_eq!(chosen(0), [7, 60]);
        assert_eq!(chosen(5), [0, 7, 50, 60, 100]);
        assert_eq!(chosen(101), (0..101).collect::<Vec<_>>());
    }
}
