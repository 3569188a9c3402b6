//! Lines left where the strips of a frame meet.

use super::{FailingPair, Hint, hint, passes, sample};
use crate::frame::{Frame, Narrowing};

const THINNEST_STRIP_PX: usize = 4;

pub(super) fn seam(pair: &FailingPair<'_>) -> Vec<Hint> {
    let size = pair.reference.size();
    let (width, height) = (size.width(), size.height());
    let rows = || {
        let seen_in = |y| (0..width).filter(|&x| pair.seen.at(x, y)).count();
        along(pair, "row", height, |index| index / width, seen_in)
    };
    let columns = || {
        let seen_in = |x| (0..height).filter(|&y| pair.seen.at(x, y)).count();
        along(pair, "column", width, |index| index % width, seen_in)
    };
    rows().or_else(columns).into_iter().collect()
}

/// A seam in one direction: there are `count` lines, `line_of` gives a pixel's, and `seen_in` counts a line's seen
/// pixels.
fn along(
    pair: &FailingPair<'_>,
    noun: &str,
    count: usize,
    line_of: impl Fn(usize) -> usize,
    seen_in: impl Fn(usize) -> usize,
) -> Option<Hint> {
    let weights = line_weights(pair, count, &line_of, seen_in);
    let worst = *weights.iter().max()?;
    // Seams differ in strength, but a faint line may only be an anti-aliased edge: try with and without.
    [worst / 4, worst / 4 * 3].into_iter().find_map(|least| {
        let bad: Vec<usize> = (0..count).filter(|&at| weights[at] > least).collect();
        let (place, is_seam) = strips(&bad, count, noun)?;
        let mend = |frame| mended(pair, frame, |index| is_seam[line_of(index)]);
        passes(&mend(pair.reference), &mend(pair.frame), pair.settings)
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
fn line_weights(
    pair: &FailingPair<'_>,
    count: usize,
    line_of: impl Fn(usize) -> usize,
    seen_in: impl Fn(usize) -> usize,
) -> Vec<u64> {
    #[derive(Clone, Copy, Default)]
    struct Line {
        differing: usize,
        gaps: u64,
    }
    let mut gaps: Vec<u32> = pair.probes.iter().map(|probe| probe.gap).collect();
    gaps.sort_unstable();
    let noise = gaps.get(gaps.len() / 2).map_or(0, |median| median / 4);
    let mut lines = vec![Line::default(); count];
    for &(index, gap) in pair.gaps.iter().filter(|&&(_, gap)| gap > noise) {
        let line = &mut lines[line_of(index as usize)];
        line.differing += 1;
        line.gaps += u64::from(gap);
    }
    let is_long = |at: usize, line: &Line| line.differing > 0 && 3 * line.differing > seen_in(at);
    lines.iter().enumerate().map(|(at, line)| if is_long(at, line) { line.gaps } else { 0 }).collect()
}

/// `frame` with the reference's pixels along the seam, at a depth that both frames can hold.
fn mended(pair: &FailingPair<'_>, frame: &Frame, is_seam: impl Fn(usize) -> bool) -> Frame {
    let pixel = |index| {
        let (colour, alpha) = sample(if is_seam(index) { pair.reference } else { frame }, index);
        (if is_seam(index) { pair.frame.depth().reduce(colour, Narrowing::Round) } else { colour }, alpha)
    };
    let (pixels, alpha) = (0..frame.size().pixels()).map(pixel).unzip();
    Frame::new(frame.size(), pixels).with_alpha(alpha).with_depth(frame.depth())
}
