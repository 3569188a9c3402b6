//! A character renderer for small displays.
//!
//! It needs no `std` and no allocator, and uses integers from time to pixel, so a chip draws exactly what the
//! host draws. Characters draw into a [`sink::Strip`]: any window of the screen, in a buffer that the caller
//! lends.

#![no_std]
#![forbid(unsafe_code)]

pub mod ambient;
pub mod blob;
pub mod desk_toy;
pub mod eye;
pub mod eyes_idle;
mod figure;
pub mod head_turn;
pub mod math;
mod named_enum;
pub mod portrait;
pub mod raster;
pub mod sink;
pub mod stage;
pub mod test_card;
