//! The face on the one-bit screen.

use framegate_renderer::head_turn::{INTERVAL_MS, SCENES, SCREEN};

use crate::case::{Clip, Scene};

pub(super) static HEAD_TURN: Scene = Scene {
    name: "head-turn",
    screen: SCREEN,
    format: "mono-pages",
    clip: |number| {
        SCENES
            .get(number)
            .map(|entry| Clip::sampled(entry.name, entry.duration_ms() / INTERVAL_MS, INTERVAL_MS))
    },
    draw: |number, at_ms, strips| {
        strips.pages(|pages| SCENES[number].scene.pose_at(at_ms.into()).draw_pages(pages))
    },
};
