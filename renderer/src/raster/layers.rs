//! Many shapes of very different sizes, in one pool of edges.

use core::ops::Range;

use heapless::Vec;

use super::Point;
use super::coverage::{Cells, non_zero};
use super::edge::Edge;
use super::shape::{Shape, sort_edges};
use crate::sink::{Blend, Strip};

/// The most edges that one layer can have.
const LAYER_EDGES: usize = 256;

#[derive(Clone, Debug)]
struct Layer {
    edges: Range<usize>,
    rows: Range<i32>,
    rgb: [u8; 3],
}

/// Smooth layers from the back to the front. Each is the union of its contours: the non-zero rule.
///
/// Add a layer's contours, then [`paint`](Self::paint) them.
#[derive(Clone, Debug)]
pub(crate) struct Layers<const EDGES: usize, const LAYERS: usize> {
    edges: Vec<Edge, EDGES>,
    painted: Vec<Layer, LAYERS>,
    overflowed: bool,
}

impl<const EDGES: usize, const LAYERS: usize> Layers<EDGES, LAYERS> {
    pub const fn new() -> Self {
        Self { edges: Vec::new(), painted: Vec::new(), overflowed: false }
    }

    pub fn clear(&mut self) {
        self.edges.clear();
        self.painted.clear();
        self.overflowed = false;
    }

    /// One side of a clockwise contour. The sides can come in any order, but must close.
    #[inline(never)]
    pub fn side(&mut self, from: Point, to: Point) {
        self.overflowed |= Edge::between(from, to).is_some_and(|edge| self.edges.push(edge).is_err());
    }

    /// A contour that is wound either way.
    pub fn contour(&mut self, points: &[Point]) {
        self.wind(points, true);
    }

    /// A hole in one contour.
    pub fn hole(&mut self, points: &[Point]) {
        self.wind(points, false);
    }

    fn wind(&mut self, points: &[Point], clockwise: bool) {
        let Some(&first) = points.first() else { return };
        let sides = || points.iter().copied().zip(points[1..].iter().copied().chain([first]));
        let area =
            sides().fold(0_i32, |sum, (from, to)| sum.wrapping_add(Point::cross([first, from], [first, to])));
        for (from, to) in sides() {
            if (area > 0) == clockwise { self.side(from, to) } else { self.side(to, from) }
        }
    }

    /// Makes a layer of what was added since the last. One that does not fit is left out whole.
    pub fn paint(&mut self, rgb: [u8; 3]) {
        let edges = self.painted.last().map_or(0, |layer| layer.edges.end)..self.edges.len();
        if edges.is_empty() {
            return;
        }
        let layer = Layer { rows: sort_edges(&mut self.edges[edges.clone()]), edges: edges.clone(), rgb };
        let fits = !self.overflowed && edges.len() <= LAYER_EDGES && self.painted.push(layer).is_ok();
        debug_assert!(fits, "no room for edges {edges:?} in layer {}", self.painted.len());
        if !fits {
            self.edges.truncate(edges.start);
        }
    }

    pub fn draw<P: Blend>(&self, strip: &mut Strip<'_, P>) {
        Cells::across(strip.window(), |cells| {
            for Layer { edges, rows, rgb } in &self.painted {
                let shape = Shape::<LAYER_EDGES> { edges: &self.edges[edges.clone()], rows: rows.clone() };
                shape.paint(strip, cells, non_zero, *rgb);
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::whole;
    use crate::sink::Window;

    #[test]
    fn contours_unite_and_holes_cut_however_they_are_wound() {
        let bar =
            |from, to| [(from, 0), (to, 0), (to, 1), (from, 1)].map(|(x, y)| Point::new(whole(x), whole(y)));
        let mut layers = Layers::<8, 2>::new();
        layers.contour(&bar(0, 4));
        layers.contour(&bar(5, 3));
        layers.hole(&bar(1, 2));
        layers.paint([1; 3]);
        layers.contour(&bar(4, 6));
        layers.paint([2; 3]);
        let mut pixels = [[0; 3]; 7];
        layers.draw(&mut Strip::new(Window::screen(7, 1), &mut pixels).unwrap());
        assert_eq!(pixels.map(|rgb| rgb[0]), [1, 0, 1, 1, 2, 2, 0]);
    }
}
