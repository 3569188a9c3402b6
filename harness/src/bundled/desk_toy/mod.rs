//! The desk toy, on a fake clock.

pub(super) mod script;
#[cfg(test)]
mod traces;

use std::sync::Arc;
use std::time::Duration;

use framegate_core::frame::{Depth, Frame};
use framegate_core::picture::{Picture, TimedFrame};
use framegate_renderer::desk_toy::{
    Cue, DEMO, DEMO_MS, Drawing, Entity, FRAMES_PER_SECOND, Face, Population, SCREEN, STRIP_PIXELS,
    STRIP_ROWS, play,
};
use framegate_renderer::sink::{Blend, Rgb565Be, Strip};

use super::{Motion, size_of_screen};
use crate::project::origin::{Cases, Origin};

pub(crate) const NAME: &str = "desk-toy";
/// The case that the scene draws with no script from the suite.
pub(crate) const DEMO_CASE: &str = "demo";

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Script {
    /// In order of time.
    pub cues: Vec<Cue>,
    /// At least 1.
    pub duration_ms: u32,
    /// One frame in so many is drawn. The toy lives through all of them.
    pub every: u32,
}

impl Script {
    fn demo() -> Self {
        Self { cues: DEMO.to_vec(), duration_ms: DEMO_MS, every: 6 }
    }

    /// The frames that begin before the end.
    pub(crate) fn frame_count(&self) -> u32 {
        (self.duration_ms * FRAMES_PER_SECOND).div_ceil(1000)
    }

    fn entities(&self) -> Vec<Entity> {
        play(Population::default().director(), &self.cues).take(self.frame_count() as usize).collect()
    }

    pub(crate) fn into_case(self) -> Origin {
        let seconds = f64::from(self.every) / f64::from(FRAMES_PER_SECOND);
        let delay = Some(Duration::from_secs_f64(seconds));
        Origin::drawn(move || {
            let faces: Vec<Face> =
                self.entities().iter().step_by(self.every as usize).map(|toy| toy.face).collect();
            Picture::drawn(faces.len(), move |index| TimedFrame {
                frame: Arc::new(frame(&faces[index])),
                delay,
            })
        })
    }
}

pub(super) fn cases() -> Cases {
    Cases::from([(DEMO_CASE.to_owned(), Script::demo().into_case())])
}

pub(super) fn demo() -> Motion {
    let entities = Script::demo().entities();
    let spells = entities.chunk_by(|a, b| a.mind.emotion == b.mind.emotion);
    let mut poses: Vec<(&str, u32)> = Vec::new();
    for middle in spells.map(|spell| spell[spell.len() / 2]) {
        if poses.iter().all(|(name, _)| *name != middle.mind.emotion.name()) {
            poses.push((middle.mind.emotion.name(), middle.tick.now_ms as u32));
        }
    }
    let motion = Motion::new(DEMO_MS, 40, move |at_ms| {
        let begun = entities.partition_point(|entity| entity.tick.now_ms <= u64::from(at_ms));
        frame(&entities[begun - 1].face)
    });
    motion.with_poses(poses)
}

/// Drawn in RGB565 and then widened, since edges blend with what the strip already holds.
pub(crate) fn frame(face: &Face) -> Frame {
    let mut drawing = Drawing::default();
    drawing.update(face);
    let (mut buffer, mut pixels) =
        (vec![Rgb565Be::default(); STRIP_PIXELS], Vec::with_capacity(SCREEN.area()));
    for window in SCREEN.strips(STRIP_ROWS) {
        let mut strip = Strip::new(window, &mut buffer).expect("the buffer holds a strip");
        drawing.draw(&mut strip);
        pixels.extend(strip.pixels().iter().map(|pixel| pixel.to_rgb()));
    }
    Frame::new(size_of_screen(SCREEN), pixels).with_depth(Depth::RGB565)
}
