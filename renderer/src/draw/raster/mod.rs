//! The rasteriser: polygons in, horizontal spans out.
//!
//! Pixel (x, y) is the square from (x, y) to (x + 1, y + 1), so its centre is at (x + ½, y + ½). A pixel's
//! value never depends on the window that it is drawn in.

mod canvas;
mod clip;
mod coverage;
mod display_list;
mod edge;
mod framing;
mod point;
mod polygon;
mod rounding;
mod scan;

pub(crate) use self::canvas::Canvas;
pub(crate) use self::clip::clip;
pub(crate) use self::coverage::{EvenOdd, NonZero, bits};
pub(crate) use self::display_list::DisplayList;
pub(crate) use self::framing::{Framing, glass_columns};
pub use self::point::{Point, ellipse};
pub use self::polygon::{Polygon, TooManyEdges};
pub(crate) use self::rounding::Rounding;
