//! Would the gate notice? Faults are planted in a golden, in memory, and judged. Nothing here prints.

mod fault;
mod remedy;

pub(crate) use self::fault::Fault;
use crate::frame::Frame;
use crate::gate::{self, Unjudged};
use crate::geometry::Point;
use crate::settings::Settings;

/// What became of one planted fault.
pub(crate) struct Trial {
    pub fault: Fault,
    /// Where it was planted, unless it covers the frame.
    pub at: Option<Point>,
    /// `None` if the gate caught it. Otherwise, settings under which it does, as a suite writes them.
    pub remedy: Option<String>,
}

/// Tries each fault that would show on the part of `golden` that is compared.
pub(crate) fn audit(golden: &Frame, settings: &Settings) -> Result<Vec<Trial>, Unjudged> {
    // Settings that can judge nothing would seem to catch everything.
    gate::judge(golden, golden, settings)?;
    let trials = fault::plant_all(golden, settings).map(|planted| {
        let catches = |settings: &Settings| !gate::passes(golden, &planted.frame, settings);
        let remedy = (!catches(settings)).then(|| remedy::find(settings, catches));
        Trial { fault: planted.fault, at: planted.at, remedy }
    });
    Ok(trials.collect())
}
