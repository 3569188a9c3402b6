//! All that the crate offers to other programs.

mod assertion;
mod canvas;
mod comparison;
mod error;
mod picture;
mod settings;
mod virtual_panel;

#[doc(inline)]
pub use framegate_core::settings::{Distance, Gate, Glass};

#[doc(hidden)]
pub use self::assertion::Assertion;
pub use self::canvas::Canvas;
pub use self::comparison::{Comparison, Defect, Failure, Figures, compare};
pub use self::error::Error;
pub use self::picture::Picture;
pub use self::settings::Settings;
pub use self::virtual_panel::VirtualPanel;
