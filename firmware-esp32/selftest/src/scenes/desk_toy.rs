//! The desk toy's demo. A frame is one run of its behaviour, and the drawing of its face.

use framegate_renderer::desk_toy::{
    DEMO, DEMO_MS, Drawing, FRAMES_PER_SECOND, Face, Population, SCREEN, play,
};
use framegate_renderer::sink::{Rgb565Be, ShortBuffer};

use super::RGB565;
use crate::case::{Clip, Scene};
use crate::strips::{Strips, unmetered};

/// The golden has one frame in six.
const INTERVAL_MS: u32 = 6 * 1000 / FRAMES_PER_SECOND;

pub(super) static DESK_TOY: Scene = Scene {
    name: "desk-toy",
    screen: SCREEN,
    format: RGB565,
    clip: |number| (number == 0).then_some(Clip::sampled("demo", DEMO_MS / INTERVAL_MS, INTERVAL_MS)),
    draw: |_, at_ms, strips| draw(&face_at(at_ms, strips.meter), strips),
};

#[inline(never)]
fn face_at(at_ms: u32, meter: fn(bool)) -> Face {
    let mut population = Population::default();
    let mut frames = play(population.director(), DEMO);
    unmetered(meter, || frames.by_ref().take((at_ms * FRAMES_PER_SECOND / 1000) as usize).count());
    frames.next().map(|entity| entity.face).unwrap_or_default()
}

#[inline(never)]
fn draw(face: &Face, strips: Strips<'_>) -> Result<(), ShortBuffer> {
    let mut drawing = Drawing::default();
    drawing.update(face);
    strips.colour::<Rgb565Be>(|strip| drawing.draw(strip))
}
