//! The fixed-point port, which is what ships.

use core::ops::Range;

use super::baked::{self, Material, SHADE_STEPS, SIZE};
use super::colour::Colour;
use super::iris::Iris;
use super::kernels::{self, Ramp};
use super::lid::LidShape;
use super::row::Row;
use super::runs::overlap;
use super::spans::{EyeballZones, Span, Zones};
use super::{Changes, Expression, Side, glass};
use crate::draw::{Pixel, Strip, Window};
use crate::math::{Real, nearest};

/// One eye, ready to be drawn in pixels of type `P`.
///
/// It holds the lids' geometry and the palette: about 11 KB for RGB565. Drawing changes nothing, so windows
/// can be drawn in any order, and drawn again.
pub struct Eye<P> {
    side: Side,
    /// In range.
    expression: Expression,
    upper: LidShape,
    lower: LidShape,
    iris: Iris,
    dim: u32,
    ramps: [Ramp<P>; 3],
}

// These stay out of line: inlined into a stack frame as large as an `Eye`, they make LLVM's Xtensa back end
// fail with "Cannot scavenge register".
impl<P: Pixel> Eye<P> {
    /// Prepares one eye in an expression.
    #[inline(never)]
    pub fn new(side: Side, expression: &Expression) -> Self {
        let mut eye = Self::blank();
        eye.reset(side, expression);
        eye
    }

    /// Not fit to be drawn until it is [`reset`](Self::reset).
    pub(super) fn blank() -> Self {
        Self {
            side: Side::Left,
            expression: Expression::NEUTRAL,
            upper: LidShape::new(&baked::UPPER_LID),
            lower: LidShape::new(&baked::LOWER_LID),
            iris: Iris::new([0; 2], Expression::NEUTRAL.pupil),
            dim: 0,
            ramps: [[Colour::BLACK.to_pixel(); _]; _],
        }
    }

    /// Works everything out afresh, in place.
    #[inline(never)]
    pub(super) fn reset(&mut self, side: Side, expression: &Expression) {
        let expression = expression.clamped();
        (self.side, self.expression) = (side, expression);
        self.iris = Iris::new(expression.iris_offset(side), expression.pupil);
        self.dim = dim_shade(expression.dim);
        for material in [Material::White, Material::Iris, Material::Fur] {
            for (shade, pixel) in (0..).zip(&mut self.ramps[material as usize]) {
                *pixel = Colour::of(material, shade).to_pixel();
            }
        }
        self.shape_upper_lid();
        self.shape_lower_lid();
    }

    /// Moves to another expression, and gives the windows in which the picture may now differ.
    ///
    /// There are none if nothing moved.
    #[inline(never)]
    pub fn update(&mut self, expression: &Expression) -> Changes {
        let new = expression.clamped();
        let old = core::mem::replace(&mut self.expression, new);
        let mut changes = Changes::default();

        // The fur slides with its lid, so a lid that moves changes every row that it touches.
        let (mut top_rows, mut bottom_rows) = (0, 0);
        if new.upper != old.upper {
            top_rows = self.upper.touched_rows();
            self.shape_upper_lid();
            top_rows = top_rows.max(self.upper.touched_rows());
        }
        if new.lower != old.lower {
            bottom_rows = self.lower.touched_rows();
            self.shape_lower_lid();
            bottom_rows = bottom_rows.max(self.lower.touched_rows());
        }
        for y in (0..top_rows).chain(SIZE - bottom_rows..SIZE) {
            changes.add(y, 0..SIZE);
        }

        let old_iris = core::mem::replace(&mut self.iris, Iris::new(new.iris_offset(self.side), new.pupil));
        let old_dim = core::mem::replace(&mut self.dim, dim_shade(new.dim));
        if (self.iris, self.dim) != (old_iris, old_dim) {
            for y in 0..SIZE {
                let exposed = overlap(self.upper.exposed(y), self.lower.exposed(SIZE - 1 - y));
                if self.dim == old_dim {
                    changes.add(y, overlap(exposed.clone(), old_iris.columns(y)));
                    changes.add(y, overlap(exposed, self.iris.columns(y)));
                } else {
                    changes.add(y, exposed);
                }
            }
        }
        changes
    }

    /// Paints every pixel of a strip. Those off the round glass are black.
    #[inline(never)]
    pub fn draw(&self, strip: &mut Strip<'_, P>) {
        let window = strip.window();
        let (left, black) = (usize::from(window.x), Colour::BLACK.to_pixel());
        for (y, out) in strip.rows_mut() {
            let columns = on_glass(window, y);
            if columns.is_empty() {
                out.fill(black);
                continue;
            }
            kernels::fill(&mut out[..columns.start - left], black);
            kernels::fill(&mut out[columns.end - left..], black);
            let row = self.row(y);
            self.for_each_span(
                &row,
                y,
                columns,
                #[inline(always)]
                |span, at| {
                    kernels::draw(
                        span,
                        &row,
                        &self.ramps,
                        at.start,
                        &mut out[at.start - left..at.end - left],
                    );
                },
            );
        }
    }

    /// Paints what [`draw`](Self::draw) paints, with the whole compositor on every pixel.
    ///
    /// It is several times slower, and is there to check the fast paths against.
    #[inline(never)]
    pub fn draw_plain(&self, strip: &mut Strip<'_, P>) {
        let window = strip.window();
        strip.fill(Colour::BLACK.to_pixel());
        for (y, out) in strip.rows_mut().take_while(|(y, _)| *y < SIZE) {
            let row = self.row(y);
            for x in on_glass(window, y) {
                out[x - usize::from(window.x)] = row.colour(x).to_pixel();
            }
        }
    }

    /// The bytes of baked layers that drawing a window reads from flash, at most.
    ///
    /// Layers are read along their rows, and a cache holds too little of them to help from frame to frame.
    /// The curves and the palette, [`TABLE_BYTES`](super::TABLE_BYTES) in all, are not counted.
    #[inline(never)]
    pub fn flash_bytes(&self, window: Window) -> usize {
        let mut bytes = 0;
        for y in window.rows().take_while(|&y| y < SIZE) {
            self.for_each_span(&self.row(y), y, on_glass(window, y), |span, at| {
                bytes += span.layer_bytes() * at.len();
            });
        }
        bytes
    }

    fn shape_upper_lid(&mut self) {
        let crown = if self.expression.has_arched_lid() { baked::CROWN } else { -baked::CROWN };
        self.upper.set(self.expression.upper, self.side, crown);
    }

    fn shape_lower_lid(&mut self) {
        self.lower.set(self.expression.lower, self.side, Real::ZERO);
    }

    #[inline]
    fn row(&self, y: usize) -> Row<'_> {
        Row {
            white: &baked::WHITE[y],
            upper: self.upper.row(y),
            lower: self.lower.row(SIZE - 1 - y),
            iris: self.iris.row(y),
            dim: self.dim,
        }
    }

    #[inline]
    fn for_each_span(
        &self,
        row: &Row<'_>,
        y: usize,
        columns: Range<usize>,
        visit: impl FnMut(Span, Range<usize>),
    ) {
        let eyeball = EyeballZones {
            iris: row.iris.zones(),
            catchlights: row.iris.catchlight_zones(),
            pupil: row.iris.pupil_zones(),
        };
        let (upper, lower) = (self.upper.zones(y), self.lower.zones(SIZE - 1 - y));
        Zones { upper, lower, eyeball }.each_span(columns, visit);
    }
}

fn dim_shade(dim: Real) -> u32 {
    nearest(dim * baked::FULL_DIM * SHADE_STEPS as i32) as u32
}

/// The columns of a window's row that are on the glass.
#[inline]
fn on_glass(window: Window, y: usize) -> Range<usize> {
    overlap(window.columns(), glass(y))
}
