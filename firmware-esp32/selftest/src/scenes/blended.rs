//! The blob and the portrait.
//!
//! Their edges blend with what the strip holds, so their RGB565 frames are not quite their goldens rounded.
//! Each is therefore drawn twice: in RGB565 as a panel gets it, and in RGB888 as it is gated.

use bytemuck::Pod;
use framegate_renderer::blob::{self, Blob};
use framegate_renderer::portrait::{self, CROWD, Person, Portrait};
use framegate_renderer::sink::{Blend, Rgb565Be, ShortBuffer};

use super::RGB565;
use crate::case::{Clip, Scene};
use crate::strips::{Strips, unmetered};

const CROWD_INTERVAL_MS: u32 = 1000;

pub(super) static BLOB: Scene = Scene {
    name: "blob",
    screen: blob::SCREEN,
    format: RGB565,
    clip: |number| {
        blob::CASES.get(number).map(|case| Clip::sampled(case.name, case.frames, case.interval_ms))
    },
    draw: draw_blob::<Rgb565Be>,
};

pub(super) static BLOB_RGB888: Scene =
    Scene { name: "blob-rgb888", format: "rgb888", draw: draw_blob::<[u8; 3]>, ..BLOB };

pub(super) static PORTRAIT: Scene = Scene {
    name: "portrait",
    screen: portrait::SCREEN,
    format: RGB565,
    clip: |number| {
        let cases =
            portrait::CASES.iter().map(|case| Clip::sampled(case.name, case.frames, case.interval_ms));
        cases.chain([Clip::sampled("crowd", CROWD.len() as u32, CROWD_INTERVAL_MS)]).nth(number)
    },
    draw: draw_portrait::<Rgb565Be>,
};

pub(super) static PORTRAIT_RGB888: Scene =
    Scene { name: "portrait-rgb888", format: "rgb888", draw: draw_portrait::<[u8; 3]>, ..PORTRAIT };

fn draw_blob<P: Blend + Pod>(number: usize, at_ms: u32, strips: Strips<'_>) -> Result<(), ShortBuffer> {
    let case = &blob::CASES[number];
    let blob = unmetered(strips.meter, || Blob::new(case.character));
    let mut drawing = blob::Drawing::default();
    drawing.update(&blob, &case.pose(&blob, at_ms / case.interval_ms));
    strips.colour::<P>(|strip| drawing.draw(strip))
}

fn draw_portrait<P: Blend + Pod>(number: usize, at_ms: u32, strips: Strips<'_>) -> Result<(), ShortBuffer> {
    let case = portrait::CASES.get(number);
    let seed = case.map_or_else(|| CROWD[(at_ms / CROWD_INTERVAL_MS) as usize], |case| case.seed);
    let person = unmetered(strips.meter, || Person::new(seed));
    let pose = case.map_or_else(|| person.pose_at(at_ms.into()), |case| case.pose_at(&person, at_ms));
    let mut portrait = Portrait::new();
    portrait.update(&person, &pose);
    strips.colour::<P>(|strip| portrait.draw(strip))
}
