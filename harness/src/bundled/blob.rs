//! The blob.

use framegate_core::frame::Frame;
use framegate_renderer::blob::{
    Blob, CASES, Case, Drawing, Expression, NAME, Pose, SCREEN, STOP_MS, TOUR_MS,
};

use super::{Motion, in_strips};
use crate::project::origin::Cases;

const STRIP_ROWS: u16 = 40;

pub(super) fn cases() -> Cases {
    let motion = |case: &'static Case| {
        let blob = Blob::new(case.character);
        let draw = move |at_ms| frame(&blob, &case.pose(&blob, at_ms / case.interval_ms));
        Motion::new(case.frames * case.interval_ms, case.interval_ms, draw)
    };
    CASES.iter().map(|case| (case.name.to_owned(), motion(case).into_case())).collect()
}

pub(super) fn tour(name: Option<&str>) -> Motion {
    let blob = Blob::new(name.unwrap_or(NAME));
    let poses = (0..).zip(Expression::ALL).map(|(stop, shown)| (shown.name(), stop * STOP_MS + STOP_MS / 3));
    Motion::new(TOUR_MS, 40, move |at_ms| frame(&blob, &blob.tour(at_ms.into()))).with_poses(poses)
}

fn frame(blob: &Blob, pose: &Pose) -> Frame {
    let mut drawing = Drawing::default();
    drawing.update(blob, pose);
    in_strips(SCREEN, STRIP_ROWS, |strip| drawing.draw(strip))
}
