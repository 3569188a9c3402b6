//! What both families of controller take and give.

use super::event::Place;
use super::memory::{Cell, Memory};
use super::warnings::Warnings;

/// What a byte can act on besides the registers.
pub(super) struct Context<'a> {
    pub memory: &'a mut Memory,
    pub warnings: &'a mut Warnings,
    pub place: Place,
    pub is_spi: bool,
}

/// Why the glass shows nothing.
pub(super) struct Darkness {
    pub why: String,
    /// It was lit, and the driver put it out.
    pub is_deliberate: bool,
}

/// What a pixel of the glass would show. `None` if the pixel that belongs there fell outside the memory.
pub(super) type View<'a> = Box<dyn Fn([usize; 2]) -> Option<Cell> + 'a>;

/// Mistakes that a driver may have made, and the glass as it would be without them.
pub(super) struct Suspect<'a> {
    pub mistakes: Vec<String>,
    pub view: View<'a>,
}
