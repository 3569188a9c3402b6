//! A program written against release 68e4773. `scripts/check-released` compiles it, and nothing runs it.
//!
//! Each line uses one public item as the release's rustdoc JSON describes it: a function is called with its
//! argument and result types, a struct is built from its fields, an enum is matched, a trait is implemented, and
//! a type is held to the traits that it had. A line that stops compiling is a break: mend the crate, not the line.

#![allow(warnings, clippy::all, reason = "nothing here is called, and deprecated items must keep working")]

use std::fmt::Debug;
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};

#[cfg(feature = "art")]
#[rustfmt::skip]
#[path = "art.rs"]
mod art_items;
#[cfg(feature = "boards")]
#[rustfmt::skip]
#[path = "boards.rs"]
mod boards_items;
#[cfg(feature = "emitter")]
#[rustfmt::skip]
#[path = "emitter.rs"]
mod emitter_items;
#[cfg(feature = "harness")]
#[rustfmt::skip]
#[path = "harness.rs"]
mod harness_items;
#[cfg(feature = "renderer")]
#[rustfmt::skip]
#[path = "renderer/mod.rs"]
mod renderer_items;
#[cfg(feature = "selftest")]
#[rustfmt::skip]
#[path = "selftest.rs"]
mod selftest_items;
