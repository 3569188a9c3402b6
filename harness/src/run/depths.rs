//! A frame of few bits is forgiven what they cannot show, so a source may not lower its own depth unseen.

use framegate_core::choice::Choice;
use framegate_core::frame::{Depth, Frame, Narrowing};
use framegate_core::gate::Failure;
use framegate_core::picture::Picture;

use crate::project::golden::{Golden, Note};
use crate::project::suite::{REFERENCE, Source};

/// Against a golden with no record, a reference may have this depth: the golden may have come from elsewhere.
const LEAST_UNRECORDED: Depth = Depth::Colour([5; 3]);

/// Fails a source that has fewer bits than when `golden` was accepted.
pub(super) fn loss(golden: &Golden, source: &Source, picture: &Picture) -> Option<Failure> {
    let now = picture.first().depth();
    let was = golden.note.depth(&source.name).or_else(|| deduced(golden, source, now))?;
    let accept = if source.name == REFERENCE { "update" } else { "update --force" };
    let message = format!(
        "the frame is {now}, and was {was} when the golden was accepted; if that is meant, run `framegate {accept}`"
    );
    now.is_shallower_than(was).then(|| Failure::new("depth", message))
}

/// Warns where nothing but the frame itself says that the screen has no colour.
pub(super) fn doubt(golden: &Golden, source: &Source, picture: &Picture) -> Option<String> {
    let now = picture.first().depth();
    let is_vouched_for = source.read.least_depth.is_some() || golden.note.depth(&source.name).is_some();
    let has_colour = || !Depth::Grey(8).could_have_made(golden.picture.first().pixels());
    (matches!(now, Depth::Grey(_)) && !is_vouched_for && has_colour()).then(|| {
        format!("the frame is {now}, so the golden's colours are not compared; if that is meant, set `depth = \"{now}\"`")
    })
}

/// The depth to take `golden` at, where a port has more bits than the reference had. A grey reference says
/// nothing of hue, so it excuses no colour.
pub(super) fn of_golden(golden: &Golden, port: &Source, picture: &Picture) -> Option<Depth> {
    let is_deeper = |depth: &Depth| {
        let is_refused = port.read.depth == Some(Depth::FULL);
        matches!(depth, Depth::Colour(_)) && depth.is_shallower_than(picture.first().depth()) && !is_refused
    };
    golden.note.depth(REFERENCE).filter(|depth| port.name != REFERENCE && is_deeper(depth))
}

/// What a new golden records of a port. A loss of bits is accepted only by `force` or by the suite's word,
/// and a port that did not run keeps its record.
pub(super) fn to_record(port: &Source, now: Option<Depth>, earlier: &Note, force: bool) -> Option<Depth> {
    match (now, earlier.depth(&port.name)) {
        (Some(now), Some(was))
            if !force && now.is_shallower_than(was) && port.read.least_depth != Some(now) =>
        {
            Some(was)
        }
        (now, was) => now.or(was),
    }
}

/// The depth that a source must have had, as far as a golden with no record shows it.
fn deduced(golden: &Golden, source: &Source, now: Depth) -> Option<Depth> {
    if now == Depth::FULL || source.read.least_depth.is_some() {
        return None;
    }
    let mut depths = Depth::ALL.iter().rev().map(|&(_, depth)| depth);
    if source.name == REFERENCE {
        // The golden holds the pixels that the reference had.
        let pixels = golden.picture.first().pixels();
        let is_lost = now.is_shallower_than(LEAST_UNRECORDED) && !now.could_have_made(pixels);
        return depths.find(|depth| is_lost && depth.could_have_made(pixels));
    }
    // A port that drew the golden exactly, at some depth, left the checksum of that.
    let checksum = golden.note.ports.get(&source.name)?.checksum;
    let drew =
        |depth| Narrowing::BOTH.into_iter().any(|way| checksum_at(&golden.picture, depth, way) == checksum);
    depths.find(|&depth| now.is_shallower_than(depth) && drew(depth)).filter(|_| !drew(now))
}

fn checksum_at(picture: &Picture, depth: Depth, narrowing: Narrowing) -> u32 {
    let mut checksum = crc32fast::Hasher::new();
    for timed in picture.frames().flatten() {
        let frame: &Frame = &timed.frame;
        let pixels: Vec<_> = frame.pixels().iter().map(|&pixel| depth.reduce(pixel, narrowing)).collect();
        checksum.update(pixels.as_flattened());
        checksum.update(frame.alpha().unwrap_or_default());
    }
    checksum.finalize()
}
