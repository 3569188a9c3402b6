//! The measurement at its plainest, a whole plane at a time. The tests hold the scan to it, bit for bit.

mod tests;

use super::lab::{self, Lab};
use super::regions::{EDGE_GROWTH_PX, STEP_SQUARED, is_inside_ellipse, is_step_among_kept};
use super::{EdgeFigures, FieldFigures, Figures, Region};
use crate::frame::{Frame, Rgb, Size};
use crate::settings::{Glass, Settings};

struct Plain {
    size: Size,
    rgb: [Vec<Rgb>; 2],
    distance: Vec<f32>,
    regions: Vec<Region>,
}

impl Plain {
    fn new(frames: [&Frame; 2], settings: &Settings) -> Self {
        let (size, rgb) = (frames[0].size(), frames.map(|frame| frame.pixels().to_vec()));
        let lab: [Vec<Lab>; 2] = rgb.each_ref().map(|pixels| pixels.iter().copied().map(lab::of).collect());
        let distance = lab[0].iter().zip(&lab[1]).map(|(&a, &b)| settings.distance.between(a, b)).collect();
        let regions = classify(size, [&lab[0], &lab[1]], settings);
        Self { size, rgb, distance, regions }
    }

    fn figures(&self) -> Figures {
        let mut field = Vec::with_capacity(self.distance.len());
        let (mut edge_pixels, mut edge_sum, mut differing_pixels) = (0, 0.0, 0);
        let mut worst: Option<(usize, f32)> = None;
        for (index, (&distance, &region)) in self.distance.iter().zip(&self.regions).enumerate() {
            match region {
                Region::Unseen => continue,
                Region::Field => field.push(distance),
                Region::Edge => {
                    edge_pixels += 1;
                    edge_sum += f64::from(distance);
                    if worst.is_none_or(|(_, max)| distance > max) {
                        worst = Some((index, distance));
                    }
                }
            }
            differing_pixels += usize::from(self.rgb[0][index] != self.rgb[1][index]);
        }
        let edge = EdgeFigures {
            pixels: edge_pixels,
            share: edge_pixels as f64 / (edge_pixels + field.len()).max(1) as f64,
            mean: worst.map(|_| edge_sum / edge_pixels as f64),
            max: worst.map(|(_, max)| max.into()),
            worst: worst.map(|(index, _)| self.size.point(index)),
        };
        Figures { field: FieldFigures { pixels: field.len(), p99: p99(&mut field) }, edge, differing_pixels }
    }

    fn p99_of_all_seen(&self) -> Option<f64> {
        let seen = self.distance.iter().zip(&self.regions).filter(|(_, region)| **region != Region::Unseen);
        p99(&mut seen.map(|(&distance, _)| distance).collect::<Vec<_>>())
    }
}

/// The 99th percentile of distances, interpolated linearly as in `NumPy`. It reorders them.
fn p99(distances: &mut [f32]) -> Option<f64> {
    let rank = 0.99 * distances.len().checked_sub(1)? as f64;
    // Floats that are not negative sort as their bits do.
    let (_, &mut below, above) = distances.select_nth_unstable_by_key(rank as usize, |d| d.to_bits());
    let above = above.iter().copied().reduce(f32::min).unwrap_or(below);
    Some(f64::from(below) + f64::from(above - below) * rank.fract())
}

/// The region of each pixel, given the Lab planes of both frames.
fn classify(size: Size, planes: [&[Lab]; 2], settings: &Settings) -> Vec<Region> {
    let mut steps = vec![false; size.pixels()];
    for plane in planes {
        mark_steps(size, plane, &mut steps);
    }
    if !settings.ignore.is_empty() || settings.mask.is_some() {
        let kept = seen(size, &Settings { glass: Glass::Rect, ..settings.clone() });
        unmark_ignored_steps(size, planes, &kept, &mut steps);
    }
    let near_step = grow(size, &steps);
    let region = |(seen, near_step)| match (seen, near_step) {
        (false, _) => Region::Unseen,
        (true, false) => Region::Field,
        (true, true) => Region::Edge,
    };
    seen(size, settings).into_iter().zip(near_step).map(region).collect()
}

/// Whether each pixel is on the glass and not ignored.
fn seen(size: Size, settings: &Settings) -> Vec<bool> {
    let mut seen = vec![true; size.pixels()];
    if settings.glass == Glass::Round {
        for (y, row) in seen.chunks_exact_mut(size.width()).enumerate() {
            let outside = (0..size.width() / 2).take_while(|&x| !is_inside_ellipse(size, x, y)).count();
            row[..outside].fill(false);
            row[size.width() - outside..].fill(false);
        }
    }
    for row in settings.ignore.iter().flat_map(|rect| rect.rows_within(size)) {
        seen[row].fill(false);
    }
    if let Some(mask) = &settings.mask {
        seen.iter_mut().zip(&mask.ignored).for_each(|(seen, ignored)| *seen &= !ignored);
    }
    seen
}

/// Marks the pixels where the Sobel magnitude of L\*, with the border replicated, shows a step.
fn mark_steps(size: Size, plane: &[Lab], steps: &mut [bool]) {
    let (width, last_row) = (size.width(), size.height() - 1);
    let row = |y: usize| &plane[y * width..][..width];
    // Sobel is separable: each column is first smoothed and differenced downwards.
    let (mut smooth, mut slope) = (vec![0.0; width + 2], vec![0.0; width + 2]);
    for (y, steps) in steps.chunks_exact_mut(width).enumerate() {
        let (above, here, below) = (row(y.saturating_sub(1)), row(y), row((y + 1).min(last_row)));
        for x in 0..width {
            smooth[x + 1] = above[x][0] + 2.0 * here[x][0] + below[x][0];
            slope[x + 1] = below[x][0] - above[x][0];
        }
        for padded in [&mut smooth, &mut slope] {
            padded[0] = padded[1];
            padded[width + 1] = padded[width];
        }
        for (step, (smooth, slope)) in steps.iter_mut().zip(smooth.windows(3).zip(slope.windows(3))) {
            let (across, down) = (smooth[2] - smooth[0], slope[0] + 2.0 * slope[1] + slope[2]);
            *step |= across * across + down * down > STEP_SQUARED;
        }
    }
}

/// Takes away the steps that owe anything to pixels that are not `kept`, which may hold any colour.
fn unmark_ignored_steps(size: Size, planes: [&[Lab]; 2], kept: &[bool], steps: &mut [bool]) {
    for (index, step) in steps.iter_mut().enumerate() {
        let has_step = |plane: &[Lab]| is_step_among_kept(size, index, |i| kept[i], |i| plane[i][0]);
        *step = kept[index] && planes.into_iter().any(has_step);
    }
}

fn grow(size: Size, marks: &[bool]) -> Vec<bool> {
    fn spread(from: &[bool], to: &mut [bool], stride: usize) {
        for shift in (1..=EDGE_GROWTH_PX).map(|px| px * stride).filter(|&shift| shift < from.len()) {
            to.iter_mut().zip(&from[shift..]).for_each(|(to, from)| *to |= from);
            to[shift..].iter_mut().zip(from).for_each(|(to, from)| *to |= from);
        }
    }
    let mut wide = marks.to_vec();
    for (from, to) in marks.chunks_exact(size.width()).zip(wide.chunks_exact_mut(size.width())) {
        spread(from, to, 1);
    }
    let mut grown = wide.clone();
    spread(&wide, &mut grown, size.width());
    grown
}
