//! A golden-frame gate for small displays.

#![allow(dead_code, unused_imports, reason = "the command line is not wired in yet")]

mod depth;
mod frame;
#[cfg(fuzzing)]
pub mod fuzzing;
mod gate;
mod geometry;
mod measure;
mod picture;
#[cfg(any(feature = "cli", fuzzing))]
mod serial_log;
mod settings;

pub use crate::settings::{Gate, Glass};
