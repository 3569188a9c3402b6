//! A frame's shapes, worked out once and then drawn into each strip.

use core::marker::PhantomData;
use core::ops::Range;

use heapless::Vec;

use super::Point;
use super::coverage::{Cells, FillRule};
use super::edge::{Edge, PIXEL};
use super::scan::{SortedEdges, sort_edges};
use crate::draw::{Blend, Strip};

/// The most edges that one layer can have in one row.
const ROW_EDGES: usize = 256;

#[derive(Clone, Debug)]
struct Layer {
    edges: Range<usize>,
    rows: Range<i32>,
    rgb: [u8; 3],
}

/// Flat, anti-aliased layers from the back to the front, which share one pool of edges.
///
/// [`compose`](Self::compose) fills it. `R` says what becomes of contours that overlap.
#[derive(Clone, Debug)]
pub(crate) struct DisplayList<R, const EDGES: usize, const LAYERS: usize> {
    edges: Vec<Edge, EDGES>,
    painted: Vec<Layer, LAYERS>,
    pub(super) overflowed: bool,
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

    pub(super) fn clear(&mut self) {
        self.edges.clear();
        self.painted.clear();
        self.overflowed = false;
    }

    /// One side of a clockwise contour. The sides can come in any order, but must close.
    #[inline(never)]
    pub(super) fn side(&mut self, from: Point, to: Point) {
        self.overflowed |= Edge::between(from, to).is_some_and(|edge| self.edges.push(edge).is_err());
    }

    /// Makes a layer of what was added since the last. One that does not fit is left out whole.
    pub(super) fn paint(&mut self, rgb: [u8; 3]) {
        let edges = self.painted.last().map_or(0, |layer| layer.edges.end)..self.edges.len();
        if edges.is_empty() {
            return;
        }
        let layer = Layer { rows: sort_edges(&mut self.edges[edges.clone()]), edges: edges.clone(), rgb };
        self.overflowed = self.overflowed
            || !has_room_in_each_row(&self.edges[edges.clone()])
            || self.painted.push(layer).is_err();
        if self.overflowed {
            self.edges.truncate(edges.start);
        }
    }

    #[inline(never)]
    pub fn draw<P: Blend>(&self, strip: &mut Strip<'_, P>) {
        Cells::across(strip.window(), |cells| {
            for Layer { edges, rows, rgb } in &self.painted {
                let layer =
                    SortedEdges::<ROW_EDGES> { edges: &self.edges[edges.clone()], rows: rows.clone() };
                layer.paint(strip, cells, R::level, *rgb);
            }
        });
    }
}

/// Whether the scan has room for every row of these edges, which are in order.
fn has_room_in_each_row(edges: &[Edge]) -> bool {
    (ROW_EDGES..edges.len()).all(|index| {
        let row_top = edges[index].first_row() * PIXEL;
        edges[..index].iter().filter(|edge| edge.bottom > row_top).count() < ROW_EDGES
    })
}
