//! The one list of what a chip is asked to draw.

use framegate_renderer::eye::{self, Eye};
use framegate_renderer::sink::Window;
use framegate_renderer::test_card;

use crate::Scene;

/// Every bundled scene that runs on a chip.
pub const ALL: &[&Scene] = &[&EYE, &TEST_CARD];

/// The scenes of the board with a one-bit OLED.
pub const OLED: &[&Scene] = &[&TEST_CARD];

/// The scenes of the board with two round panels.
pub const EYES: &[&Scene] = &[&EYE, &TEST_CARD];

/// The scenes of the desk toy.
pub const CORES3: &[&Scene] = &[&TEST_CARD];

const RGB565: &str = "rgb565be";

static EYE: Scene = Scene {
    name: "eye",
    screen: eye::SCREEN,
    format: RGB565,
    count: eye::CASES.len(),
    write_name: |number, f| f.write_str(eye::CASES[number].name),
    draw: |number, strips| {
        let case = &eye::CASES[number];
        let eye = Eye::new(case.side, &case.expression);
        strips.colour(|strip| eye.draw(strip))
    },
};

static TEST_CARD: Scene = Scene {
    name: "test-card",
    screen: Window::screen(160, 120),
    format: RGB565,
    count: 1,
    write_name: |_, f| f.write_str("card"),
    draw: |_, strips| strips.colour(|strip| test_card::draw(TEST_CARD.screen, strip)),
};
