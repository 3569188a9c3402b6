//! Walking down a shape's edges, a row at a time.

use core::ops::Range;

use heapless::Vec;

use super::coverage::Cells;
use super::edge::{Active, Edge, PIXEL, SUBPIXEL_BITS};
use crate::draw::{Blend, Strip, Window, fill, mix};

/// Edges, up to `N` in any row, with the order and the rows that [`sort_edges`] gave them.
pub(super) struct SortedEdges<'a, const N: usize> {
    pub edges: &'a [Edge],
    pub rows: Range<i32>,
}

/// Puts edges in order of their first rows, and gives the rows that they reach.
pub(super) fn sort_edges(edges: &mut [Edge]) -> Range<i32> {
    edges.sort_unstable_by_key(Edge::first_row);
    let bottom = edges.iter().map(|edge| edge.bottom).max().unwrap_or(0);
    edges.first().map_or(0, Edge::first_row)..(bottom + PIXEL - 1) >> SUBPIXEL_BITS
}

impl<const N: usize> SortedEdges<'_, N> {
    pub fn rows_in(&self, window: Window) -> Range<i32> {
        self.rows.start.max(window.y.into())..self.rows.end.min(window.rows().end as i32)
    }

    /// Visits each row with the edges that reach into it.
    pub fn scan(&self, window: Window, mut row: impl FnMut(i32, &mut [Active<'_>])) {
        let mut waiting = self.edges;
        let mut active = Vec::<Active<'_>, N>::new();
        for y in self.rows_in(window) {
            let top = y * PIXEL;
            for index in (0..active.len()).rev() {
                if active[index].edge.bottom <= top {
                    active.swap_remove(index);
                }
            }
            while let [edge, rest @ ..] = waiting
                && edge.top < top + PIXEL
            {
                waiting = rest;
                if edge.bottom > top {
                    _ = active.push(Active::new(edge, top));
                }
            }
            row(y, &mut active);
        }
    }

    /// Paints the columns of `cells`. `rule` turns a pixel's signed area into its level.
    pub fn paint<P: Blend>(
        &self,
        strip: &mut Strip<'_, P>,
        cells: &mut Cells,
        rule: impl Fn(i32) -> u8,
        rgb: [u8; 3],
    ) {
        let solid = P::from_rgb(rgb);
        self.scan(strip.window(), |y, edges| {
            cells.add(edges, y);
            paint_row(strip.span_mut(y, cells.columns()), cells, &rule, rgb, solid);
        });
    }
}

#[inline(never)]
fn paint_row<P: Blend>(row: &mut [P], cells: &mut Cells, rule: impl Fn(i32) -> u8, rgb: [u8; 3], solid: P) {
    cells.drain(rule, |columns, level| {
        let Some(span) = row.get_mut(columns) else { return };
        if level == u8::MAX {
            fill(span, solid);
        } else {
            for pixel in span {
                *pixel = P::from_rgb(mix(pixel.to_rgb(), rgb, level));
            }
        }
    });
}
