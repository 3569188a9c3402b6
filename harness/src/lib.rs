//! A golden-frame gate for small displays.
//!
//! [`compare`] judges two [`Picture`]s as the command does:
//!
//! ```
//! use framegate::{Picture, Settings, compare};
//! use image::{Rgb, RgbImage};
//!
//! let golden = RgbImage::from_pixel(64, 48, Rgb([20, 20, 30]));
//! let mut frame = golden.clone();
//! frame.put_pixel(10, 5, Rgb([255, 255, 255]));
//!
//! let comparison = compare(&Picture::try_from(&golden)?, &Picture::try_from(&frame)?, &Settings::new())?;
//! assert!(!comparison.passes());
//! assert_eq!(comparison.defects()[0].worst_at, (10, 5));
//! assert!(comparison.delta_e().unwrap()[[5, 10]] > 90.0);
//! # Ok::<(), framegate::Error>(())
//! ```
//!
//! To gate embedded-graphics drawing from a test, draw on a [`Canvas`] and call [`assert_golden!`].
//!
//! Depend on the crate with `default-features = false`, which leaves out the command and the bundled characters.

mod library;

// The command, in order: each layer imports only those above it here.
#[cfg(feature = "command")]
mod project;

#[cfg(feature = "command")]
mod run;

#[cfg(feature = "command")]
mod report;

#[cfg(feature = "command")]
mod web;

#[cfg(feature = "bundled")]
mod bundled;

#[cfg(feature = "command")]
#[doc(hidden)]
pub mod cli;

pub use crate::library::*;
