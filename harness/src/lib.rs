//! A golden-frame gate for small displays.
//!
//! As a library it gates embedded-graphics drawing from Rust tests: draw on a [`Canvas`], then call
//! [`assert_golden!`]. Depend on it with `default-features = false`, which leaves out the command line and the
//! bundled scenes.

#![cfg_attr(
    not(feature = "cli"),
    allow(dead_code, unused_imports, reason = "the command line uses the rest of the shared modules")
)]

mod assertion;
mod atomic;
mod canvas;
mod comparison;
mod depth;
mod explain;
mod frame;
#[cfg(fuzzing)]
pub mod fuzzing;
mod gate;
mod geometry;
mod measure;
mod name;
mod picture;
mod settings;
mod vector;

#[cfg(feature = "cli")]
mod audit;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "cli")]
mod golden;
#[cfg(feature = "cli")]
mod outcome;
#[cfg(feature = "cli")]
mod preview;
#[cfg(feature = "cli")]
mod project;
#[cfg(feature = "cli")]
mod report;
#[cfg(feature = "cli")]
mod review;
#[cfg(feature = "cli")]
mod run;
#[cfg(feature = "cli")]
mod scene;
#[cfg(any(feature = "cli", fuzzing))]
mod serial_log;
#[cfg(feature = "cli")]
mod server;
#[cfg(feature = "cli")]
mod sim;
#[cfg(feature = "cli")]
mod source;
#[cfg(feature = "cli")]
mod suite;

#[doc(hidden)]
pub use crate::assertion::Assertion;
pub use crate::canvas::Canvas;
pub use crate::settings::{Gate, Glass};
