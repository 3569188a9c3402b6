//! Another path to [`characters::eye`], with its cases in a type of their own.

use super::converted;
#[cfg(feature = "float")]
#[doc(no_inline)]
pub use crate::characters::eye::float;
use crate::characters::eye::{Act, Pose, RoundEye};
#[doc(no_inline)]
pub use crate::characters::eye::{
    Changes, Expression, Eye, Lid, SCREEN, STRIP_PIXELS, STRIP_ROWS, Side, TABLE_BYTES,
};
use crate::characters::{self, Character};

/// One eye in one expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Case {
    /// The name of its golden, such as `happy-left`.
    pub name: &'static str,
    /// Which eye.
    pub side: Side,
    /// What it is doing.
    pub expression: Expression,
}

impl Case {
    const fn of(case: &characters::Case<Act>) -> Self {
        let Act::Hold(Pose { side, expression }) = case.act else { panic!("every case holds a pose") };
        Self { name: case.name, side, expression }
    }
}

/// The eye's [`Character::CASES`].
pub const CASES: &[Case] = converted!(RoundEye::CASES, RoundEye::CASES.len());
