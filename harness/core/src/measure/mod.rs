//! Frames in, figures out. Nothing here judges, reads a file or prints.

mod bitmap;
mod figures;
mod groups;
pub mod lab;
pub(crate) mod lanes;
mod linear;
#[cfg(test)]
mod plain;
mod regions;
mod rgb565;
mod scan;

pub use self::bitmap::Bitmap;
use self::bitmap::RUN_PX;
pub(crate) use self::bitmap::ones;
pub use self::figures::{EdgeFigures, FieldFigures, Figures};
pub(crate) use self::groups::{Groups, Span};
pub use self::regions::{Region, seen, seen_pixels};
pub use self::rgb565::{Rgb565Figures, on_rgb565_panel};
use self::scan::{Distances, Frames, Scan};
use crate::frame::{Frame, Size};
use crate::settings::Settings;

/// What is known of each pixel of two frames.
pub struct Planes {
    pub size: Size,
    /// On the glass, and not ignored.
    pub seen: Bitmap,
    /// Of the seen pixels.
    pub differs: Bitmap,
    /// Of the seen pixels. The others are the field.
    edge: Bitmap,
    distances: Distances,
}

impl Planes {
    /// The frames must be opaque and have one size.
    pub fn new(reference: &Frame, frame: &Frame, settings: &Settings) -> Self {
        Self::of(Frames::new([reference, frame], settings), settings)
    }

    fn of(frames: Frames<'_>, settings: &Settings) -> Self {
        Self::of_scan(frames, frames.scan(), settings)
    }

    fn of_scan(frames: Frames<'_>, Scan { distances, differs, steps }: Scan, settings: &Settings) -> Self {
        let seen = seen_pixels(frames.size, settings);
        let edge = regions::near_steps(frames, steps, settings).with(&seen, |near, seen| near & seen);
        let differs = differs.with(&seen, |differs, seen| differs & seen);
        Self { size: frames.size, seen, differs, edge, distances }
    }

    /// ΔE of the pixel at `index` in row order.
    pub fn distance(&self, index: usize) -> f32 {
        self.distance_at(index % self.size.width(), index / self.size.width())
    }

    #[inline]
    pub(crate) fn distance_at(&self, x: usize, y: usize) -> f32 {
        self.distances.of(y * bitmap::runs_per_row(self.size) + x / RUN_PX)[x % RUN_PX]
    }

    pub fn region(&self, index: usize) -> Region {
        match (self.seen.has(index), self.edge.has(index)) {
            (false, _) => Region::Unseen,
            (true, false) => Region::Field,
            (true, true) => Region::Edge,
        }
    }

    /// The seen pixels that are near a step in either frame.
    pub(crate) fn edge(&self) -> &Bitmap {
        &self.edge
    }

    /// The seen pixels whose ΔE is above `floor`, which is not negative.
    pub fn over(&self, floor: f32) -> Bitmap {
        let over = |(run, &differs): (usize, &u64)| {
            if differs == 0 { 0 } else { differs & lanes::over(self.distances.of(run), floor) }
        };
        Bitmap::from_words(self.size, self.differs.words.iter().enumerate().map(over).collect())
    }
}
