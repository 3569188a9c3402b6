//! The frames that are gated.

use super::{Act, Expression, Lid, Pose, Side};
use crate::characters::Case;

const HALF_BLINK: Expression =
    Expression { upper: Lid::new(28, 64, 15), lower: Lid::new(106, -8, 0), ..Expression::NEUTRAL };

macro_rules! both_eyes {
    ($($name:literal => $expression:expr,)*) => {
        &[$(
            Case::still(concat!($name, "-left"), Act::Hold(Pose { side: Side::Left, expression: $expression })),
            Case::still(concat!($name, "-right"), Act::Hold(Pose { side: Side::Right, expression: $expression })),
        )*]
    };
}

/// Every named expression, a blink, and the gaze at its limits: each for the left eye, then the right.
pub(super) const CASES: &[Case<Act>] = both_eyes! {
    "neutral" => Expression::NEUTRAL,
    "happy" => Expression::HAPPY,
    "grin" => Expression::GRIN,
    "squint" => Expression::SQUINT,
    "crescent" => Expression::CRESCENT,
    "adoring" => Expression::ADORING,
    "sheepish" => Expression::SHEEPISH,
    "curious" => Expression::CURIOUS,
    "surprised" => Expression::SURPRISED,
    "scared" => Expression::SCARED,
    "sad" => Expression::SAD,
    "angry" => Expression::ANGRY,
    "suspicious" => Expression::SUSPICIOUS,
    "bored" => Expression::BORED,
    "cross-eyed" => Expression::CROSS_EYED,
    "sleepy" => Expression::SLEEPY,
    "blink-half" => HALF_BLINK,
    "blink-shut" => Expression::SHUT,
    "gaze-up-west" => Expression::NEUTRAL.looking(-56, -56),
    "gaze-down-east" => Expression::NEUTRAL.looking(56, 56),
};
