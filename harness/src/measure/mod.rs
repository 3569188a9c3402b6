//! Frames in, figures out. Nothing here judges, reads a file or prints.

mod figures;
pub(crate) mod lab;
mod regions;
mod rgb565;

pub(crate) use self::figures::{EdgeFigures, FieldFigures, Figures};
use self::lab::Lab;
pub(crate) use self::regions::{Region, seen};
pub(crate) use self::rgb565::{Rgb565Figures, on_rgb565_panel};
use crate::frame::{Frame, Rgb};
use crate::geometry::Size;
use crate::settings::Settings;

/// Everything that is known of each pixel of two frames, in row order. The reference comes first.
pub(crate) struct Planes {
    pub size: Size,
    pub rgb: [Vec<Rgb>; 2],
    pub lab: [Vec<Lab>; 2],
    pub distance: Vec<f32>,
    pub regions: Vec<Region>,
}

impl Planes {
    /// The frames must be opaque and have one size.
    pub(crate) fn new(reference: &Frame, frame: &Frame, settings: &Settings) -> Self {
        let size = reference.size();
        assert_eq!(size, frame.size(), "only frames of one size can be measured");
        let rgb = [reference, frame].map(|frame| frame.pixels().to_vec());
        let lab = [lab::convert(&rgb[0]), lab::convert(&rgb[1])];
        let distance = lab[0].iter().zip(&lab[1]).map(|(&a, &b)| settings.distance.between(a, b)).collect();
        let regions = regions::classify(size, [&lab[0], &lab[1]], settings);
        Self { size, rgb, lab, distance, regions }
    }
}
