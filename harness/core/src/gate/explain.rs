//! A comparison in words.

use crate::frame::{Rect, Rgb};
use crate::gate::Defect;
use crate::gate::comparison::Comparison;

const DEFECTS_SHOWN: usize = 5;

/// Why it failed, a line for each rule, defect and hint.
pub fn lines(comparison: &Comparison) -> Vec<String> {
    let mut lines: Vec<String> = comparison.failures.iter().map(|failure| failure.message.clone()).collect();
    if let Some((animation, first)) =
        comparison.animation.as_ref().and_then(|it| Some((it, it.first_bad_frame?)))
    {
        let bad = animation.timeline.iter().filter(|moment| !moment.passes).count();
        let (worst, all) = (animation.worst_frame, animation.reference_frames);
        lines.push(format!(
            "first bad frame {first}, worst frame {worst} (from 0); pixels fail in {bad} of {all}"
        ));
    }
    lines.extend(defects(&comparison.defects, comparison.defect_count));
    if let Some(common) = comparison.size_mismatch.as_ref().and_then(|mismatch| mismatch.common.as_ref()) {
        let differing = match common.differing_pixels {
            0 => "no pixel differs".to_owned(),
            1 => "1 pixel differs".to_owned(),
            count => format!("{count} pixels differ"),
        };
        lines.push(format!("in the {} at the top left of both, {differing}", common.size));
        lines.extend(defects(&common.defects, common.defect_count));
    }
    lines.extend(comparison.hints.iter().map(|hint| format!("hint: {}", hint.message)));
    lines
}

/// Such as `1 golden` and `2 goldens`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn defects(worst: &[Defect], count: usize) -> impl Iterator<Item = String> {
    let shown = worst.len().min(DEFECTS_SHOWN);
    let rest = (count > shown).then(|| format!("and {}", counted(count - shown, "more defect")));
    worst[..shown].iter().map(defect).chain(rest)
}

fn defect(defect: &Defect) -> String {
    let Rect { x, y, width, height } = defect.bounds;
    let worst = defect.worst;
    format!(
        "defect {width}x{height} at ({x}, {y}), {} px: worst ΔE {:.1} at ({}, {}), {} became {}",
        defect.pixels,
        worst.de,
        worst.at.x,
        worst.at.y,
        hex(worst.reference),
        hex(worst.frame),
    )
}

pub fn hex([r, g, b]: Rgb) -> String {
    format!("#{r:02x}{g:02x}{b:02x}")
}
