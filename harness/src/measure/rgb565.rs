//! What RGB565 would lose. These figures are for scale and are never gated.

use serde::{Deserialize, Serialize};

use super::figures::p99;
use super::{EdgeFigures, FieldFigures, Figures, Planes, lab, seen};
use crate::depth::{Depth, Narrowing};
use crate::frame::{Backdrop, Frame};
use crate::settings::Settings;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Rgb565Figures {
    /// The frame, rounded to RGB565, against the reference.
    pub field: FieldFigures,
    pub edge: EdgeFigures,
    /// The reference, rounded to RGB565, against itself: p99 over the whole glass.
    pub floor: Option<f64>,
}

impl Rgb565Figures {
    /// The frames must have one size.
    pub(crate) fn of(reference: &Frame, frame: &Frame, settings: &Settings) -> Self {
        let reference = reference.over(Backdrop::Black);
        let planes = Planes::new(&reference, &on_rgb565_panel(frame), settings);
        let Figures { field, edge, .. } = Figures::of(&planes);

        let rounded = lab::convert(on_rgb565_panel(&reference).pixels());
        let mut losses: Vec<f32> = (planes.lab[0].iter().zip(rounded))
            .zip(seen(planes.size, settings))
            .filter(|(_, seen)| *seen)
            .map(|((&exact, rounded), _)| settings.distance.between(exact, rounded))
            .collect();
        Self { field, edge, floor: p99(&mut losses) }
    }
}

/// The frame over black, rounded to the nearest RGB565 colours and widened by bit replication.
pub(crate) fn on_rgb565_panel(frame: &Frame) -> Frame {
    let levels: [_; 256] = std::array::from_fn(|v| Depth::RGB565.reduce([v as u8; 3], Narrowing::Round));
    let opaque = frame.over(Backdrop::Black);
    let reduced =
        opaque.pixels().iter().map(|pixel| std::array::from_fn(|i| levels[usize::from(pixel[i])][i]));
    Frame::new(frame.size(), reduced.collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_floor_is_the_reference_s_own_loss() {
        let flat = |colour| Frame::from_fn("4x4".parse().unwrap(), |_, _| colour);
        let figures =
            |reference, frame| Rgb565Figures::of(&flat(reference), &flat(frame), &Settings::default());

        let exact_reference = figures([255, 0, 0], [0, 0, 255]);
        assert_eq!(exact_reference.floor, Some(0.0));
        assert!(exact_reference.field.p99.unwrap() > 100.0);

        // Grey 128 is shown as (132, 130, 132), which scikit-image puts 1.726 away.
        let grey = figures([128; 3], [128; 3]);
        assert!((grey.floor.unwrap() - 1.726).abs() < 0.001, "{grey:?}");
        assert_eq!(grey.field.p99, grey.floor);
    }
}
