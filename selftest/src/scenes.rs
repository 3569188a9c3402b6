//! The one list of what a chip is asked to draw.

use framegate_renderer::eye::{self, Eye};
use framegate_renderer::sink::Window;
use framegate_renderer::{head_turn, test_card};

use crate::case::{Clip, Scene};

/// Every bundled scene that runs on a chip.
pub const ALL: &[&Scene] = &[&EYE, &HEAD_TURN, &TEST_CARD];

/// The scenes of the board with a one-bit OLED.
pub const OLED: &[&Scene] = &[&HEAD_TURN];

/// The scenes of the board with two round panels.
pub const EYES: &[&Scene] = &[&EYE, &TEST_CARD];

/// The scenes of the desk toy.
pub const CORES3: &[&Scene] = &[&TEST_CARD];

const RGB565: &str = "rgb565be";

static EYE: Scene = Scene {
    name: "eye",
    screen: eye::SCREEN,
    format: RGB565,
    clip: |number| eye::CASES.get(number).map(|case| Clip::still(case.name)),
    draw: |number, _, strips| {
        let case = &eye::CASES[number];
        let eye = Eye::new(case.side, &case.expression);
        strips.colour(|strip| eye.draw(strip))
    },
};

static HEAD_TURN: Scene = Scene {
    name: "head-turn",
    screen: head_turn::SCREEN,
    format: "mono-pages",
    clip: |number| {
        let entry = head_turn::SCENES.get(number)?;
        Some(Clip::sampled(entry.name, entry.duration_ms(), 5 * head_turn::INTERVAL_MS))
    },
    draw: |number, at_ms, strips| {
        strips.pages(|pages| head_turn::SCENES[number].scene.pose_at(at_ms.into()).draw_pages(pages))
    },
};

static TEST_CARD: Scene = Scene {
    name: "test-card",
    screen: Window::screen(160, 120),
    format: RGB565,
    clip: |number| (number == 0).then_some(Clip::still("card")),
    draw: |_, _, strips| strips.colour(|strip| test_card::draw(TEST_CARD.screen, strip)),
};
