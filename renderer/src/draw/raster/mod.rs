//! The rasteriser: polygons in, horizontal spans out.
//!
//! Pixel (x, y) is the square from (x, y) to (x + 1, y + 1), so its centre is at (x + ½, y + ½). A pixel's
//! value never depends on the window that it is drawn in.

mod clip;
mod coverage;
mod display_list;
mod edge;
mod point;
mod polygon;
mod scan;

pub(crate) use self::clip::clip;
pub(crate) use self::coverage::{EvenOdd, NonZero, bits};
pub(crate) use self::display_list::DisplayList;
pub use self::point::{Point, ellipse};
pub use self::polygon::{Polygon, TooManyEdges};
