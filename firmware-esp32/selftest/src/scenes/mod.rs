//! The one list of what a chip is asked to draw.

mod blended;
mod desk_toy;
mod eyes;
mod head_turn;

use framegate_renderer::sink::{Rgb565Be, Window};
use framegate_renderer::test_card;

use self::blended::{BLOB, BLOB_RGB888, PORTRAIT, PORTRAIT_RGB888};
use self::desk_toy::DESK_TOY;
use self::eyes::{EYE, EYES_IDLE};
use self::head_turn::HEAD_TURN;
use crate::case::{Clip, Scene};

/// Every bundled scene that runs on a chip.
pub const ALL: &[&Scene] =
    &[&EYE, &EYES_IDLE, &HEAD_TURN, &DESK_TOY, &BLOB, &BLOB_RGB888, &PORTRAIT, &PORTRAIT_RGB888, &TEST_CARD];

/// The scenes of the board with a one-bit OLED.
pub const OLED: &[&Scene] = &[&HEAD_TURN];

/// The scenes of the board with two round panels.
pub const EYES: &[&Scene] = &[&EYE, &EYES_IDLE, &TEST_CARD];

/// The scenes of the desk toy.
pub const CORES3: &[&Scene] = &[&DESK_TOY, &TEST_CARD];

const RGB565: &str = "rgb565be";

static TEST_CARD: Scene = Scene {
    name: "test-card",
    screen: Window::screen(160, 120),
    format: RGB565,
    clip: |number| (number == 0).then_some(Clip::still("card")),
    draw: |_, _, strips| strips.colour::<Rgb565Be>(|strip| test_card::draw(TEST_CARD.screen, strip)),
};
