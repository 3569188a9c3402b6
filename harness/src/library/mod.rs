//! All that the crate offers to other programs.

mod assertion;
mod canvas;

#[doc(inline)]
pub use framegate_core::settings::{Gate, Glass};

#[doc(hidden)]
pub use self::assertion::Assertion;
pub use self::canvas::Canvas;
