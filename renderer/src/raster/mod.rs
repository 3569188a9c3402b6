//! The rasteriser: polygons in, horizontal spans out.
//!
//! Pixel (x, y) is the square from (x, y) to (x + 1, y + 1), so its centre is at (x + ½, y + ½). A pixel's
//! value never depends on the window that it is drawn in.

mod clip;
mod coverage;
mod edge;
mod layers;
mod point;
mod polygon;
mod shape;

pub(crate) use self::clip::clip;
pub(crate) use self::coverage::bits;
pub(crate) use self::layers::Layers;
pub use self::point::{Point, ellipse};
pub use self::polygon::{Polygon, TooManyEdges};
