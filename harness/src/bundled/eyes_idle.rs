//! The round eyes, left to themselves.

use framegate_core::frame::Frame;
use framegate_renderer::eye::{SCREEN, Side};
use framegate_renderer::eyes_idle::{CASES, Case, DURATION_MS, Idle, NAME};
use framegate_renderer::sink::Window;

use super::{Motion, eye, size_of_screen};
use crate::project::origin::Cases;

/// Between the two screens, in pixels.
const GAP: u16 = 60;

pub(super) fn cases() -> Cases {
    let motion = |case: &'static Case| {
        let draw = |at_ms| eye::fixed_point(case.side, &case.expression(at_ms / case.interval_ms));
        Motion::new(case.frames * case.interval_ms, case.interval_ms, draw)
    };
    CASES.iter().map(|case| (case.name.to_owned(), motion(case).into_case())).collect()
}

/// Both screens, side by side.
pub(super) fn pair(name: Option<&str>) -> Motion {
    let idle = Idle::new(name.unwrap_or(NAME));
    let first_blink_ms =
        (0..DURATION_MS / 2).step_by(40).min_by_key(|&at_ms| idle.at(at_ms.into()).upper.open);
    let motion = Motion::new(DURATION_MS, 40, move |at_ms| {
        let eyes = [Side::Left, Side::Right].map(|side| eye::fixed_point(side, &idle.at(at_ms.into())));
        let [left, right] = eyes.each_ref().map(|eye| eye.pixels().chunks(SCREEN.width.into()));
        let rows: Vec<_> =
            left.zip(right).flat_map(|(left, right)| [left, &[[0; 3]; GAP as usize], right]).collect();
        Frame::new(size_of_screen(Window::screen(2 * SCREEN.width + GAP, SCREEN.height)), rows.concat())
    });
    let moods = [("rest", 0), ("first mood", DURATION_MS * 3 / 8), ("second mood", DURATION_MS * 7 / 8)];
    motion.with_poses(moods.into_iter().chain(first_blink_ms.map(|at_ms| ("blink", at_ms))))
}
