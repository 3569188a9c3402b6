//! An eye as a character's drawing, which starts blank and can change sides and looks.

use super::{Changes, Eye, Look, Pose, Side};
use crate::draw::{Draw, Pixel, Strip};

/// One screen's [`Eye`]. It is black until its first update.
pub struct Drawing<P> {
    eye: Eye<P>,
    /// What `eye` has been worked out for.
    prepared: Option<(Look, Side)>,
}

impl<P: Pixel> Drawing<P> {
    /// [`update_as`](Self::update_as), with the usual look.
    pub fn update(&mut self, pose: &Pose) -> Changes {
        self.update_as(&Look::USUAL, pose)
    }

    /// Moves to a look and a pose, and gives the windows in which the picture may now differ.
    ///
    /// The screen is black if the look's size [is not baked](super::is_baked).
    pub fn update_as(&mut self, look: &Look, pose: &Pose) -> Changes {
        let wanted = (*look, pose.side);
        if self.prepared.replace(wanted) == Some(wanted) {
            return self.eye.update(&pose.expression);
        }
        self.eye.reset(look, look.layers(), pose.side, &pose.expression);
        Changes::whole(look.screen())
    }
}

impl<P: Pixel> Default for Drawing<P> {
    #[inline(never)]
    fn default() -> Self {
        Self { eye: Eye::blank(), prepared: None }
    }
}

impl<P: Pixel> Draw<P> for Drawing<P> {
    fn draw(&self, strip: &mut Strip<'_, P>) {
        self.eye.draw(strip);
    }
}

impl<P: Pixel> Draw<P> for Eye<P> {
    fn draw(&self, strip: &mut Strip<'_, P>) {
        Self::draw(self, strip);
    }
}
