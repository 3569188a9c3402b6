//! A character renderer for small displays.
//!
//! It needs no `std` and no allocator, and uses integers from time to pixel, so a chip draws exactly what the
//! host draws. Each module uses only those before it:
//!
//! 1. [`math`]: fixed-point numbers, angles and easing.
//! 2. [`draw`]: pixels, polygons, and the [`Strip`](draw::Strip) that everything is drawn into.
//! 3. [`motion`]: what happens when, as a function of the time.
//! 4. [`characters`]: the [`Character`](characters::Character) trait, and the bundled characters.
//!
//! The other modules are further paths to the same items.

#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "bake")]
extern crate std;

pub mod characters;
mod compat;
pub mod draw;
pub mod math;
pub mod motion;

#[doc(no_inline)]
pub use self::characters::{desk_toy, head_turn, test_card};
pub use self::compat::{blob, eye, eyes_idle, portrait, sink};
#[doc(no_inline)]
pub use self::draw::raster;
#[doc(no_inline)]
pub use self::motion::{ambient, stage};
