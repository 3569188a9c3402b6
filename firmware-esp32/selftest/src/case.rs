//! Scenes, and the frames that are drawn of them.

use core::fmt;

use framegate_emitter::Label;
use framegate_renderer::sink::{Rgb565Be, ShortBuffer, Window};

use crate::strips::Strips;

/// The frames that are drawn of one bundled scene.
#[derive(Debug)]
pub struct Scene {
    pub(crate) name: &'static str,
    pub(crate) screen: Window,
    pub(crate) format: &'static str,
    /// By number, until there are no more.
    pub(crate) clip: fn(usize) -> Option<Clip>,
    /// Takes a clip's number, and a time within it in milliseconds.
    pub(crate) draw: fn(usize, u32, Strips<'_>) -> Result<(), ShortBuffer>,
}

/// One of a scene's goldens.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clip {
    name: &'static str,
    frames: u32,
    /// `None` for a still.
    step_ms: Option<u32>,
}

impl Clip {
    pub(crate) const fn still(name: &'static str) -> Self {
        Self { name, frames: 1, step_ms: None }
    }

    /// Evenly spaced frames of a golden that has `frames` in all.
    pub(crate) const fn sampled(name: &'static str, frames: u32, interval_ms: u32) -> Self {
        const MOST_SAMPLES: u32 = 25;
        let stride = frames.div_ceil(MOST_SAMPLES);
        let step_ms = if frames > 1 { Some(stride * interval_ms) } else { None };
        Self { name, frames: frames.div_ceil(stride), step_ms }
    }
}

/// One frame. It is displayed as its name in the log, such as `eye/happy-left` or `head-turn/nod@64ms`.
#[derive(Clone, Copy, Debug)]
pub struct Case {
    scene: &'static Scene,
    clip: usize,
    name: &'static str,
    at_ms: Option<u32>,
}

/// Every case of some scenes, in the order in which they are printed.
pub fn cases(scenes: &[&'static Scene]) -> impl Iterator<Item = Case> {
    scenes.iter().flat_map(|&scene| {
        (0..).map_while(scene.clip).enumerate().flat_map(move |(clip, Clip { name, frames, step_ms })| {
            (0..frames).map(move |frame| Case { scene, clip, name, at_ms: step_ms.map(|ms| frame * ms) })
        })
    })
}

impl Case {
    /// The frame's size.
    pub fn screen(self) -> Window {
        self.scene.screen
    }

    /// The panel's pixel format, by its name in the log.
    pub fn format(self) -> &'static str {
        self.scene.format
    }

    /// The frame's name, size and format, for printing it.
    #[expect(clippy::missing_panics_doc, reason = "the tests print every label")]
    pub fn label(self) -> Label {
        let Window { width, height, .. } = self.screen();
        Label::new(self, width, height, self.format()).expect("bundled names are short and plain")
    }

    /// Draws the frame from nothing, and gives `take` its bytes in order, a strip at a time.
    ///
    /// # Errors
    ///
    /// If `buffer` is too short for one strip.
    pub fn draw(self, buffer: &mut [Rgb565Be], take: impl FnMut(&[u8])) -> Result<(), ShortBuffer> {
        self.draw_metered(buffer, |_| (), take)
    }

    /// Does what [`draw`](Self::draw) does, for whoever measures its cost.
    ///
    /// `meter` is told `false` before, and `true` after, work that is not the frame's own: `take`, making a
    /// character from its name, and replaying the frames that lead up to this one.
    ///
    /// # Errors
    ///
    /// If `buffer` is too short for one strip.
    pub fn draw_metered(
        self,
        buffer: &mut [Rgb565Be],
        meter: fn(bool),
        mut take: impl FnMut(&[u8]),
    ) -> Result<(), ShortBuffer> {
        let strips = Strips { screen: self.screen(), buffer, meter, take: &mut take };
        (self.scene.draw)(self.clip, self.at_ms.unwrap_or(0), strips)
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.scene.name, self.name)?;
        self.at_ms.map_or(Ok(()), |at_ms| write!(f, "@{at_ms}ms"))
    }
}
