//! The round eyes. Each frame is one eye, drawn whole.

use framegate_renderer::eye::{self, Expression, Eye, Side};
use framegate_renderer::eyes_idle;
use framegate_renderer::sink::{Rgb565Be, ShortBuffer};

use super::RGB565;
use crate::case::{Clip, Scene};
use crate::strips::Strips;

pub(super) static EYE: Scene = Scene {
    name: "eye",
    screen: eye::SCREEN,
    format: RGB565,
    clip: |number| eye::CASES.get(number).map(|case| Clip::still(case.name)),
    draw: |number, _, strips| draw(eye::CASES[number].side, &eye::CASES[number].expression, strips),
};

pub(super) static EYES_IDLE: Scene = Scene {
    name: "eyes-idle",
    screen: eye::SCREEN,
    format: RGB565,
    clip: |number| {
        eyes_idle::CASES.get(number).map(|case| Clip::sampled(case.name, case.frames, case.interval_ms))
    },
    draw: |number, at_ms, strips| {
        let case = &eyes_idle::CASES[number];
        draw(case.side, &case.expression(at_ms / case.interval_ms), strips)
    },
};

fn draw(side: Side, expression: &Expression, strips: Strips<'_>) -> Result<(), ShortBuffer> {
    let eye = Eye::<Rgb565Be>::new(side, expression);
    strips.colour(|strip| eye.draw(strip))
}
