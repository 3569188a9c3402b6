//! A golden-frame gate for small displays.
//!
//! As a library it gates embedded-graphics drawing from Rust tests: draw on a [`Canvas`], then call
//! [`assert_golden!`]. Depend on it with `default-features = false`, which leaves out the command line and the
//! bundled scenes.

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
