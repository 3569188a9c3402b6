//! A golden-frame gate for small displays.

#![allow(dead_code, unused_imports, reason = "the command line is not wired in yet")]

mod depth;
mod frame;
mod gate;
mod geometry;
mod measure;
mod picture;
#[cfg(feature = "cli")]
mod serial_log;
mod settings;

pub use crate::settings::{Gate, Glass};
