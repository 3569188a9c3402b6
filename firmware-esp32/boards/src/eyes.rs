//! The round eyes, each on its own panel.

use framegate_renderer::characters::eye::{Changes, Drawing, SCREEN, Side};
use framegate_renderer::characters::eyes_idle::Idle;
use framegate_renderer::characters::{Character, test_card};
use framegate_renderer::draw::{Draw, Rgb565Be};

use crate::panel::{DmaBus, Panel, Pin};
use crate::{Cpu, Picture};

/// 25 frames a second.
pub const PERIOD_US: u32 = 40_000;

/// The size of each of a bus's two buffers: 20 whole rows.
pub const STRIP_PIXELS: usize = SCREEN.width as usize * 20;

/// One eye and its panel. Two that are given the same times move together, on one core or on two.
pub struct EyeScreen<P> {
    side: Side,
    drawing: Drawing<Rgb565Be>,
    idle: Idle,
    panel: Panel<P>,
    picture: Picture,
}

// These stay out of line, as the renderer's do: LLVM's Xtensa back end fails on code that is inlined into a
// stack frame as large as an `Eye`.
impl<P: Pin> EyeScreen<P> {
    /// Sends nothing until the first frame.
    #[inline(never)]
    pub fn new(side: Side, idle: Idle, panel: Panel<P>, picture: Picture) -> Self {
        Self { side, drawing: Drawing::default(), idle, panel, picture }
    }

    /// Sends the windows that have changed since the last frame, and leaves the bus free.
    #[inline(never)]
    pub fn frame(&mut self, cpu: &mut impl Cpu, bus: &mut impl DmaBus, now_ms: u64) {
        self.panel.paint(cpu, bus, |painter| match self.picture {
            Picture::Character => {
                let pose = self.idle.perform(self.side, now_ms);
                let changes = self.idle.update_windows(&mut self.drawing, &pose);
                let stale = painter.is_stale();
                for window in Changes::all().filter(|_| stale).chain(changes.filter(|_| !stale)) {
                    painter.draw(window, |strip| self.drawing.draw(strip));
                }
            }
            Picture::TestCard if painter.is_stale() => {
                painter.draw(SCREEN, |strip| test_card::draw_round(SCREEN, strip));
            }
            Picture::TestCard => {}
        });
    }
}
