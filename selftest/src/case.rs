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
    pub(crate) count: usize,
    /// This and `draw` take a case's number, which is below `count`.
    pub(crate) write_name: fn(usize, &mut fmt::Formatter<'_>) -> fmt::Result,
    pub(crate) draw: fn(usize, Strips<'_>) -> Result<(), ShortBuffer>,
}

/// One frame. It is displayed as its name in the log, such as `eye/happy-left`.
#[derive(Clone, Copy, Debug)]
pub struct Case {
    scene: &'static Scene,
    number: usize,
}

/// Every case of some scenes, in the order in which they are printed.
pub fn cases(scenes: &[&'static Scene]) -> impl Iterator<Item = Case> {
    scenes.iter().flat_map(|&scene| (0..scene.count).map(move |number| Case { scene, number }))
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
    pub fn draw(self, buffer: &mut [Rgb565Be], mut take: impl FnMut(&[u8])) -> Result<(), ShortBuffer> {
        (self.scene.draw)(self.number, Strips { screen: self.screen(), buffer, take: &mut take })
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/", self.scene.name)?;
        (self.scene.write_name)(self.number, f)
    }
}
