//! Lines left where the strips of a frame meet.

use super::{Hint, Trial, gap, hint, passes, sample};
use crate::depth::Narrowing;
use crate::frame::Frame;

const THINNEST_STRIP_PX: usize = 4;

pub(super) fn seam(trial: &Trial<'_>) -> Vec<Hint> {
    let size = trial.reference.size();
    let rows = || along(trial, "row", size.height(), |index| index / size.width());
    let columns = || along(trial, "column", size.width(), |index| index % size.width());
    rows().or_else(columns).into_iter().collect()
}

/// A seam in one direction: there are `count` lines, and `line_of` gives a pixel's.
fn along(trial: &Trial<'_>, noun: &str, count: usize, line_of: impl Fn(usize) -> usize) -> Option<Hint> {
    let weights = line_weights(trial, count, &line_of);
    let worst = *weights.iter().max()?;
    // Seams differ in strength, but a faint line may only be an anti-aliased edge: try with and without.
    [worst / 4, worst / 4 * 3].into_iter().find_map(|least| {
        let bad: Vec<usize> = (0..count).filter(|&at| weights[at] > least).collect();
        let (place, is_seam) = strips(&bad, count, noun)?;
        let mend = |frame| mended(trial, frame, |index| is_seam[line_of(index)]);
        passes(&mend(trial.reference), &mend(trial.frame), trial.settings)
            .then(|| hint("strip-seam", format!("there is a seam where strips meet: {place}")))
    })
}

/// If the `bad` lines lie where strips meet: that in words, and whether each line is a seam.
fn strips(bad: &[usize], count: usize, noun: &str) -> Option<(String, Vec<bool>)> {
    let inner: Vec<usize> = bad.iter().copied().filter(|&at| at != 0 && at != count - 1).collect();
    let (first, last) = (*inner.first()?, *inner.last()?);
    let fits = |strip: &usize| inner.iter().all(|at| [0, strip - 1].contains(&(at % strip)));
    let mut is_seam = vec![false; count];
    let place = if last - first <= 1 {
        // Any one line is the boundary of some strip, so it counts only for a length that people choose.
        let is_usual = |strip: &usize| {
            strip.is_multiple_of(8) || strip.is_multiple_of(10) || count.is_multiple_of(*strip)
        };
        (last.max(THINNEST_STRIP_PX)..=first + 1).filter(fits).find(is_usual)?;
        if first == last { format!("{noun} {first}") } else { format!("{noun}s {first} and {last}") }
    } else {
        let strip = (THINNEST_STRIP_PX..=first + 1)
            .rev()
            .find(fits)
            .filter(|strip| 3 * inner.len() >= count / strip)?;
        // The same lines of every strip are mended, since a seam can be faint in some of them.
        for phase in inner.iter().map(|at| at % strip) {
            is_seam.iter_mut().skip(phase).step_by(strip).for_each(|is_seam| *is_seam = true);
        }
        format!("every {strip} {noun}s")
    };
    for &at in bad {
        is_seam[at] = true;
    }
    Some((place, is_seam))
}

/// How much each line differs, or 0 where it does so along less than a third of its length.
fn line_weights(trial: &Trial<'_>, count: usize, line_of: impl Fn(usize) -> usize) -> Vec<u64> {
    #[derive(Clone, Copy, Default)]
    struct Line {
        seen: usize,
        differing: usize,
        gaps: u64,
    }
    let mut gaps: Vec<u32> = trial.probes.iter().map(|&(_, gap)| gap).collect();
    gaps.sort_unstable();
    let noise = gaps.get(gaps.len() / 2).map_or(0, |median| median / 4);
    let mut lines = vec![Line::default(); count];
    for index in (0..trial.seen.len()).filter(|&index| trial.seen[index]) {
        let (line, gap) =
            (&mut lines[line_of(index)], gap(sample(trial.reference, index), sample(trial.frame, index)));
        line.seen += 1;
        if gap > noise {
            line.differing += 1;
            line.gaps += u64::from(gap);
        }
    }
    lines.iter().map(|line| if 3 * line.differing > line.seen { line.gaps } else { 0 }).collect()
}

/// `frame` with the reference's pixels along the seam, at a depth that both frames can hold.
fn mended(trial: &Trial<'_>, frame: &Frame, is_seam: impl Fn(usize) -> bool) -> Frame {
    let pixel = |index| {
        let (colour, alpha) = sample(if is_seam(index) { trial.reference } else { frame }, index);
        (if is_seam(index) { trial.frame.depth().reduce(colour, Narrowing::Round) } else { colour }, alpha)
    };
    let (pixels, alpha) = (0..frame.size().pixels()).map(pixel).unzip();
    Frame::new(frame.size(), pixels).with_alpha(alpha).with_depth(frame.depth())
}
