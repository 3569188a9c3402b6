//! Paths and types that programs rely on, kept for them alone. Nothing in this crate uses them.
//!
//! Each list of cases is worked out from its character's, so the two cannot differ.

pub mod blob;
pub mod eye;
pub mod eyes_idle;
pub mod portrait;

/// Another path to the pixels and strips of [`draw`](crate::draw).
pub mod sink {
    #[doc(no_inline)]
    pub use crate::draw::{Blend, Pages, Pixel, Rgb565Be, ShortBuffer, Strip, Window, draw_to_target, mix};
}

/// The first `$count` of a character's cases, each made a `Case` by its `of`.
macro_rules! converted {
    ($cases:expr, $count:expr) => {
        &{
            let (mut cases, mut index) = ([Case::of(&$cases[0]); $count], 0);
            while index < cases.len() {
                cases[index] = Case::of(&$cases[index]);
                index += 1;
            }
            cases
        }
    };
}

use converted;
