//! The round eyes, each on its own panel.

use framegate_renderer::characters::Options;
use framegate_renderer::characters::eye::{SCREEN, Side};
use framegate_renderer::characters::eyes_idle::Idle;

use crate::panel::{BuiltIn, DmaBus, Panel, Pin};
use crate::{CharacterScreen, Cpu, Picture};

/// 25 frames a second.
pub const PERIOD_US: u32 = 40_000;

/// The size of each of a bus's two buffers: 20 whole rows.
pub const STRIP_PIXELS: usize = SCREEN.width as usize * 20;

/// One eye and its panel. Two that are given the same times move together, on one core or on two.
pub struct EyeScreen<P>(CharacterScreen<Idle, P, BuiltIn>);

impl<P: Pin> EyeScreen<P> {
    /// Sends nothing until the first frame.
    #[inline(never)]
    pub fn new(side: Side, idle: Idle, panel: Panel<P>, picture: Picture) -> Self {
        Self(CharacterScreen::new(idle, &Options::USUAL.on_round_glass(), side, panel, picture))
    }

    /// Sends the windows that have changed since the last frame, and leaves the bus free.
    pub fn frame(&mut self, cpu: &mut impl Cpu, bus: &mut impl DmaBus, now_ms: u64) {
        self.0.frame(cpu, bus, now_ms);
    }
}
