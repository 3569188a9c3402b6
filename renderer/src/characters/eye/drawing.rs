//! An eye as a character's drawing, which starts blank and can change sides.

use super::{Changes, Eye, Pose, Side};
use crate::draw::{Draw, Pixel, Strip};

/// One screen's [`Eye`]. It is black until its first update.
pub struct Drawing<P> {
    eye: Eye<P>,
    /// The side that `eye` has been worked out for.
    side: Option<Side>,
}

impl<P: Pixel> Drawing<P> {
    /// Moves to a pose, and gives the windows in which the picture may now differ.
    pub fn update(&mut self, pose: &Pose) -> Changes {
        if self.side.replace(pose.side) == Some(pose.side) {
            return self.eye.update(&pose.expression);
        }
        self.eye.reset(pose.side, &pose.expression);
        Changes::all()
    }
}

impl<P: Pixel> Default for Drawing<P> {
    #[inline(never)]
    fn default() -> Self {
        Self { eye: Eye::blank(), side: None }
    }
}

impl<P: Pixel> Draw<P> for Drawing<P> {
    fn draw(&self, strip: &mut Strip<'_, P>) {
        match self.side {
            Some(_) => self.eye.draw(strip),
            None => strip.fill(P::from_rgb([0; 3])),
        }
    }
}

impl<P: Pixel> Draw<P> for Eye<P> {
    fn draw(&self, strip: &mut Strip<'_, P>) {
        Self::draw(self, strip);
    }
}
