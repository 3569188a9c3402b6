//! Would the gate notice? Faults are planted in a golden, in memory, and judged. Nothing here prints.

mod fault;
mod remedy;

pub(crate) use self::fault::Fault;
use self::fault::Planted;
use crate::depth::{Depth, Narrowing};
use crate::frame::Frame;
use crate::gate::{self, Unjudged};
use crate::geometry::Point;
use crate::settings::{Choice, Gate, Settings};

/// Why a golden could not be audited.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Unaudited {
    #[error(transparent)]
    Unjudged(#[from] Unjudged),
    #[error("at the depth {} its picture is lost, so no such frame can pass", .0.name())]
    PictureLost(Depth),
}

/// What became of one planted fault.
pub(crate) struct Trial {
    pub fault: Fault,
    /// Where it was planted, unless it covers the frame.
    pub at: Option<Point>,
    /// `None` if the gate caught it. Otherwise, settings under which it does, as a suite writes them.
    pub remedy: Option<String>,
}

/// Tries each fault that would show on the part of `golden` that is compared, in a source of this `depth`.
pub(crate) fn audit(golden: &Frame, settings: &Settings, depth: Depth) -> Result<Vec<Trial>, Unaudited> {
    let dumped = |frame: Frame| {
        if depth == Depth::FULL {
            return frame;
        }
        let pixels = frame.pixels().iter().map(|&pixel| depth.reduce(pixel, Narrowing::Round));
        frame.recoloured(pixels.collect()).with_depth(depth)
    };
    // Settings that can judge nothing, or pass nothing, would seem to catch everything.
    let faithful = dumped(golden.clone());
    if !gate::judge(golden, &faithful, settings)?.passes() {
        return Err(Unaudited::PictureLost(depth));
    }
    let exact = Settings { gate: Gate::Exact, ..settings.clone() };
    let trials = fault::plant_all(&faithful, settings).filter_map(|Planted { fault, at, frame }| {
        let frame = dumped(frame);
        let catches = |settings: &Settings| !gate::passes(golden, &frame, settings);
        if catches(settings) {
            return Some(Trial { fault, at, remedy: None });
        }
        // What `exact` passes is too fine for this depth to show.
        catches(&exact).then(|| Trial { fault, at, remedy: Some(remedy::find(settings, catches)) })
    });
    Ok(trials.collect())
}
