//! A face that turns in three dimensions, on a one-bit screen that is usually 128×64.
//!
//! A [`Performance`] gives the [`Pose`] at any time, and a pose draws itself.
//!
//! ```
//! use framegate_renderer::characters::head_turn::{PAGES, PERFORMANCES};
//! use framegate_renderer::motion::stage::Stage;
//! # fn send(_: &[u8]) {}
//!
//! let mut stage = Stage::new(&PERFORMANCES, 0);
//! let mut pages = PAGES;
//! for (now_ms, tapped) in [(0, false), (33, true), (67, false)] {
//!     if tapped {
//!         stage.tap(now_ms);
//!     }
//!     let showing = stage.showing(now_ms);
//!     showing.entry.scene.pose_at(showing.at_ms.into()).draw_pages(&mut pages);
//!     send(pages.as_flattened());
//! }
//! ```

mod camera;
mod character;
mod features;
mod framing;
mod performance;
mod performances;
mod pose;

pub use self::character::{Drawing, HeadTurn};
pub use self::performance::Performance;
#[doc(no_inline)]
pub use self::performances::PERFORMANCES as SCENES;
pub use self::performances::{HEAD_TURN, PERFORMANCES};
pub use self::pose::Pose;
use crate::draw::Window;

/// The usual screen.
pub const SCREEN: Window = Window::screen(128, 64);

/// A dark screen, as [`Pose::draw_pages`] takes it.
pub const PAGES: [[u8; 128]; 8] = [[0; _]; _];

/// The gated frames are every multiple of this within each of [`PERFORMANCES`]. It divides all their durations.
pub const INTERVAL_MS: u32 = 32;
