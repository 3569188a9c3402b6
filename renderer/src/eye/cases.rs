//! The frames that are gated.

use super::{Expression, Lid, Side};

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

const HALF_BLINK: Expression =
    Expression { upper: Lid::new(28, 64, 15), lower: Lid::new(106, -8, 0), ..Expression::NEUTRAL };

macro_rules! both_eyes {
    ($($name:literal => $expression:expr,)*) => {
        &[$(
            Case { name: concat!($name, "-left"), side: Side::Left, expression: $expression },
            Case { name: concat!($name, "-right"), side: Side::Right, expression: $expression },
        )*]
    };
}

/// Every named expression, a blink, and the gaze at its limits: each for the left eye, then the right.
pub const CASES: &[Case] = both_eyes! {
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
