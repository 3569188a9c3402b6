//! The head turn, and the other performances of its face.

use framegate_core::frame::Frame;
use framegate_renderer::head_turn::{HEAD_TURN, INTERVAL_MS, PAGES, Performance, SCENES, SCREEN};

use super::{Motion, size_of_screen};
use crate::project::origin::Cases;

pub(super) fn cases() -> Cases {
    SCENES.iter().map(|entry| (entry.name.to_owned(), play(entry.scene).into_case())).collect()
}

pub(super) fn motion() -> Motion {
    play(&HEAD_TURN)
}

/// Frames are read back from the bytes that the panel is sent.
fn play(performance: &'static Performance) -> Motion {
    let motion = Motion::new(performance.duration_ms(), INTERVAL_MS, |at_ms| {
        let mut pages = PAGES;
        performance.pose_at(at_ms.into()).draw_pages(&mut pages);
        Frame::from_fn(size_of_screen(SCREEN), |x, y| [(pages[y / 8][x] >> (y % 8) & 1) * u8::MAX; 3])
    });
    motion.with_poses(performance.moments().iter().copied())
}
