//! A looping GIF whose delays keep true time.

use std::collections::{BTreeSet, HashMap};
use std::time::Duration;

use anyhow::Result;
use color_quant::NeuQuant;
use framegate_core::frame::Rgb;

use super::Clip;

const COLOURS: usize = 256;
/// How many pixels a palette is learnt from, where the clip has more colours than a GIF.
const SAMPLES: usize = 400_000;

pub(super) fn encode(clip: &Clip) -> Result<Vec<u8>> {
    let width = clip.size.width();
    let mut palette = Palette::of(clip)?;
    let mut encoder =
        gif::Encoder::new(Vec::new(), width as u16, clip.size.height() as u16, &palette.colours)?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    encoder.write_raw_extension(gif::Extension::Comment.into(), &[super::MARK.as_bytes()])?;
    let mut shown = Vec::new();
    for (frame, delay) in clip.frames().zip(delays_cs(&clip.times)) {
        let indices = palette.indices(frame?.pixels());
        let [left, top, right, bottom] = changed_box(&shown, &indices, width);
        let rows = indices.chunks(width).take(bottom + 1).skip(top);
        encoder.write_frame(&gif::Frame {
            delay,
            left: left as u16,
            top: top as u16,
            width: (right + 1 - left) as u16,
            height: (bottom + 1 - top) as u16,
            buffer: rows.flat_map(|row| &row[left..=right]).copied().collect(),
            dispose: gif::DisposalMethod::Keep,
            ..gif::Frame::default()
        })?;
        shown = indices;
    }
    Ok(encoder.into_inner()?)
}

/// GIF counts in hundredths of a second. Rounding each frame's start, not its delay, lets no error build up.
fn delays_cs(times: &[Duration]) -> impl Iterator<Item = u16> {
    let hundredths = |time: Duration| (time.as_micros() + 5_000) / 10_000;
    times
        .windows(2)
        .map(move |frame| (hundredths(frame[1]) - hundredths(frame[0])).try_into().unwrap_or(u16::MAX))
}

/// Left, top, right and bottom, inclusive. A frame that changes nothing still needs one pixel.
fn changed_box(old: &[u8], new: &[u8], width: usize) -> [usize; 4] {
    let changed = (0..new.len()).filter(|&index| old.get(index) != Some(&new[index]));
    let boxes = changed.map(|index| [index % width, index / width, index % width, index / width]);
    boxes.reduce(|a, b| [a[0].min(b[0]), a[1], a[2].max(b[2]), b[3]]).unwrap_or_default()
}

/// One palette for the whole clip, so that what is still does not shimmer.
struct Palette {
    colours: Vec<u8>,
    known: HashMap<Rgb, u8>,
    /// `None` where every colour has its own entry.
    quantiser: Option<NeuQuant>,
}

impl Palette {
    fn of(clip: &Clip) -> Result<Self> {
        let step = (clip.size.pixels() * clip.frame_count()).div_ceil(SAMPLES) | 1;
        let (mut distinct, mut samples) = (BTreeSet::<Rgb>::new(), Vec::new());
        for (index, frame) in clip.frames().enumerate() {
            let frame = frame?;
            for run in frame.pixels().chunk_by(|a, b| a == b) {
                if distinct.len() > COLOURS {
                    break;
                }
                distinct.insert(run[0]);
            }
            let sampled = frame.pixels().iter().skip(index * 31 % step).step_by(step);
            samples.extend(sampled.flat_map(|&[r, g, b]| [r, g, b, u8::MAX]));
        }
        if distinct.len() <= COLOURS {
            let known = distinct.iter().copied().zip(0..=u8::MAX).collect();
            return Ok(Self { colours: distinct.into_iter().flatten().collect(), known, quantiser: None });
        }
        let quantiser = NeuQuant::new(1, COLOURS, &samples);
        Ok(Self { colours: quantiser.color_map_rgb(), known: HashMap::new(), quantiser: Some(quantiser) })
    }

    fn indices(&mut self, pixels: &[Rgb]) -> Vec<u8> {
        let mut indices = Vec::with_capacity(pixels.len());
        for run in pixels.chunk_by(|a, b| a == b) {
            let [r, g, b] = run[0];
            let nearest =
                || self.quantiser.as_ref().map_or(0, |learnt| learnt.index_of(&[r, g, b, u8::MAX]) as u8);
            let index = *self.known.entry(run[0]).or_insert_with(nearest);
            indices.resize(indices.len() + run.len(), index);
        }
        indices
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn delays_never_drift_from_true_time() {
        for interval_ms in 1..=120 {
            let times: Vec<Duration> =
                (0..=300).map(|frame| Duration::from_millis(frame * interval_ms)).collect();
            let mut elapsed_ms = 0;
            for (frame, delay) in (1..).zip(delays_cs(&times)) {
                elapsed_ms += 10 * u64::from(delay);
                assert!(elapsed_ms.abs_diff(frame * interval_ms) <= 5, "frame {frame} at {interval_ms} ms");
            }
        }
    }
}
