//! A frame's shapes, worked out once and then drawn into each strip.

use core::marker::PhantomData;
use core::ops::Range;

use heapless::Vec;

use super::Point;
use super::coverage::{Cells, EvenOdd, FillRule, NonZero};
use super::edge::Edge;
use super::scan::{SortedEdges, sort_edges};
use crate::draw::{Blend, Strip};

/// The most edges that one layer can have.
const LAYER_EDGES: usize = 256;

#[derive(Clone, Debug)]
struct Layer {
    edges: Range<usize>,
    rows: Range<i32>,
    rgb: [u8; 3],
}

/// Flat, anti-aliased layers from the back to the front, which share one pool of edges.
///
/// Add a layer's contours, then [`paint`](Self::paint) them. `R` says what becomes of contours that overlap.
#[derive(Clone, Debug)]
pub(crate) struct DisplayList<R, const EDGES: usize, const LAYERS: usize> {
    edges: Vec<Edge, EDGES>,
    painted: Vec<Layer, LAYERS>,
    overflowed: bool,
    rule: PhantomData<R>,
}

impl<R: FillRule, const EDGES: usize, const LAYERS: usize> Default for DisplayList<R, EDGES, LAYERS> {
    fn default() -> Self {
        Self::new()
    }
}

impl<R: FillRule, const EDGES: usize, const LAYERS: usize> DisplayList<R, EDGES, LAYERS> {
    pub const fn new() -> Self {
        Self { edges: Vec::new(), painted: Vec::new(), overflowed: false, rule: PhantomData }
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

    #[inline(never)]
    pub fn draw<P: Blend>(&self, strip: &mut Strip<'_, P>) {
        Cells::across(strip.window(), |cells| {
            for Layer { edges, rows, rgb } in &self.painted {
                let layer =
                    SortedEdges::<LAYER_EDGES> { edges: &self.edges[edges.clone()], rows: rows.clone() };
                layer.paint(strip, cells, R::level, *rgb);
            }
        });
    }
}

impl<const EDGES: usize, const LAYERS: usize> DisplayList<EvenOdd, EDGES, LAYERS> {
    /// A whole layer, of one contour.
    pub fn add(&mut self, outline: &[Point], rgb: [u8; 3]) {
        self.add_contours(&[outline], rgb);
    }

    /// A whole layer. A contour inside another is a hole, and should be wound the other way.
    #[inline(never)]
    pub fn add_contours(&mut self, contours: &[&[Point]], rgb: [u8; 3]) {
        for contour in contours {
            for (&from, &to) in contour.iter().zip(contour.iter().skip(1).chain(contour.first())) {
                self.side(from, to);
            }
        }
        self.paint(rgb);
    }
}

impl<const EDGES: usize, const LAYERS: usize> DisplayList<NonZero, EDGES, LAYERS> {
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
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draw::Window;
    use crate::math::whole;

    fn bar(from: i16, to: i16) -> [Point; 4] {
        [(from, 0), (to, 0), (to, 1), (from, 1)].map(|(x, y)| Point::new(whole(x), whole(y)))
    }

    #[test]
    fn by_the_even_odd_rule_an_overlap_is_a_hole() {
        let mut layers = DisplayList::<EvenOdd, 4, 1>::new();
        layers.add_contours(&[&bar(0, 3), &bar(2, 4)], [1; 3]);
        let mut pixels = [[0; 3]; 5];
        layers.draw(&mut Strip::new(Window::screen(5, 1), &mut pixels).unwrap());
        assert_eq!(pixels.map(|rgb| rgb[0]), [1, 1, 0, 1, 0]);
    }

    #[test]
    fn contours_unite_and_holes_cut_however_they_are_wound() {
        let mut layers = DisplayList::<NonZero, 8, 2>::new();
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
