//! Finding a word, or another small mark, on a golden's flat ground.

use std::array;

use crate::frame::{Frame, Rgb};
use crate::measure::{Bitmap, Groups};

/// Joins the glyphs of a word.
const GAP_PX: usize = 2;
const TALLEST_PX: usize = 32;
const LEAST_INK_PX: usize = 32;
const LEAST_CONTRAST_CODES: u8 = 96;
/// The ground is chosen from about this many pixels.
const GROUND_SAMPLES: usize = 4099;

pub(super) struct Caption {
    /// The indexes of its ink.
    pub places: Vec<usize>,
    ground: Rgb,
}

impl Caption {
    /// The one with the least contrast that is plain to see, on the commonest colour of an opaque frame.
    pub(super) fn faintest(frame: &Frame, seen: &[bool]) -> Option<Self> {
        let (size, pixels) = (frame.size(), frame.pixels());
        let mut samples: Vec<Rgb> =
            pixels.iter().copied().step_by((pixels.len() / GROUND_SAMPLES) | 1).collect();
        samples.sort_unstable();
        let ground = samples.chunk_by(Rgb::eq).max_by_key(|same| same.len())?[0];
        let contrast = |index: usize| (0..3).map(|c| pixels[index][c].abs_diff(ground[c])).fold(0, u8::max);
        let mut ink = Bitmap::empty(size);
        for index in (0..pixels.len()).filter(|&index| pixels[index] != ground) {
            ink.add([index % size.width(), index / size.width()]);
        }
        let (mut groups, mut faintest) = (Groups::of(ink.grown(GAP_PX)), None);
        while let Some(first @ [_, top]) = groups.first() {
            let (mut places, mut is_fit) = (Vec::new(), true);
            groups.take(first, |(columns, y)| {
                let row = y * size.width() + columns.start..y * size.width() + columns.end;
                is_fit &= y < top + TALLEST_PX && seen[row.clone()].iter().all(|&is_seen| is_seen);
                places.extend(row.filter(|&index| is_fit && pixels[index] != ground));
            });
            let most = places.iter().map(|&index| contrast(index)).fold(0, u8::max);
            let inked = places.iter().filter(|&&index| contrast(index) > most / 2).count();
            let is_fainter = faintest.as_ref().is_none_or(|&(least, _)| most < least);
            if is_fit && is_fainter && most >= LEAST_CONTRAST_CODES && inked >= LEAST_INK_PX {
                faintest = Some((most, places));
            }
        }
        faintest.map(|(_, places)| Self { places, ground })
    }

    /// A third of the way to the ground.
    pub(super) fn faded(&self, pixel: Rgb) -> Rgb {
        array::from_fn(|c| ((2 * u16::from(pixel[c]) + u16::from(self.ground[c]) + 1) / 3) as u8)
    }
}
