//! The statistics of a measurement.

use serde::{Deserialize, Serialize};

use super::{Planes, Region};
use crate::geometry::Point;

/// ΔE over the field and the edges. A figure is `None` where there are no pixels to take it from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Figures {
    pub field: FieldFigures,
    pub edge: EdgeFigures,
    /// Pixels of field or edge that differ at all.
    pub differing_pixels: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct FieldFigures {
    pub pixels: usize,
    pub p99: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct EdgeFigures {
    pub pixels: usize,
    /// The part of the counted pixels that is edge, from 0 to 1.
    pub share: f64,
    pub mean: Option<f64>,
    pub max: Option<f64>,
    /// The first pixel, in row order, that reaches `max`.
    pub worst: Option<Point>,
}

impl Figures {
    pub(crate) fn of(planes: &Planes) -> Self {
        let mut field = Vec::with_capacity(planes.distance.len());
        let (mut edge_pixels, mut edge_sum, mut differing_pixels) = (0, 0.0, 0);
        let mut worst: Option<(usize, f32)> = None;
        for (index, (&distance, &region)) in planes.distance.iter().zip(&planes.regions).enumerate() {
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
            differing_pixels += usize::from(planes.rgb[0][index] != planes.rgb[1][index]);
        }
        let edge = EdgeFigures {
            pixels: edge_pixels,
            share: edge_pixels as f64 / (edge_pixels + field.len()).max(1) as f64,
            mean: worst.map(|_| edge_sum / edge_pixels as f64),
            max: worst.map(|(_, max)| max.into()),
            worst: worst.map(|(index, _)| planes.size.point(index)),
        };
        Self { field: FieldFigures { pixels: field.len(), p99: p99(&mut field) }, edge, differing_pixels }
    }

    pub(crate) fn counted_pixels(&self) -> usize {
        self.field.pixels + self.edge.pixels
    }
}

/// The 99th percentile of distances, interpolated linearly as in `NumPy`. It reorders them.
pub(crate) fn p99(distances: &mut [f32]) -> Option<f64> {
    let rank = 0.99 * distances.len().checked_sub(1)? as f64;
    // Floats that are not negative sort as their bits do.
    let (_, &mut below, above) = distances.select_nth_unstable_by_key(rank as usize, |d| d.to_bits());
    let above = above.iter().copied().reduce(f32::min).unwrap_or(below);
    Some(f64::from(below) + f64::from(above - below) * rank.fract())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn p99_interpolates_between_ranks() {
        assert_eq!(p99(&mut []), None);
        assert_eq!(p99(&mut [7.0]), Some(7.0));
        assert!((p99(&mut [10.0, 0.0, 4.0]).unwrap() - 9.88).abs() < 1e-9);
        let mut descending: Vec<f32> = (0..=200_u8).rev().map(f32::from).collect();
        assert_eq!(p99(&mut descending), Some(198.0));
    }
}
