//! An expression's numbers by name, for expressions of a user's own.

use super::{Expression, Pose};
use crate::characters::{Dials, OwnExpression};
use crate::math::Real;
use crate::motion::Dial;

macro_rules! numbers {
    ($($name:literal => $($field:ident).+,)*) => {
        const NUMBERS: &[Dial] =
            &[$(Dial { name: $name, least: Expression::MIN$(.$field)+, most: Expression::MAX$(.$field)+ },)*];

        fn number<'e>(expression: &'e mut Expression, name: &str) -> Option<&'e mut Real> {
            match name {
                $($name => Some(&mut expression$(.$field)+),)*
                _ => None,
            }
        }
    };
}

numbers! {
    "upper_open" => upper.open,
    "upper_bend" => upper.bend,
    "upper_tilt" => upper.tilt,
    "lower_open" => lower.open,
    "lower_bend" => lower.bend,
    "lower_tilt" => lower.tilt,
    "gaze_x" => gaze_x,
    "gaze_y" => gaze_y,
    "cross" => cross,
    "pupil" => pupil,
    "dim" => dim,
}

macro_rules! bundled {
    ($($name:literal => $preset:ident,)*) => {
        pub(super) const DIALS: Dials = Dials { numbers: NUMBERS, bundled: &[$($name),*] };
        const PRESETS: &[Expression] = &[$(Expression::$preset),*];
    };
}

bundled! {
    "neutral" => NEUTRAL,
    "happy" => HAPPY,
    "grin" => GRIN,
    "squint" => SQUINT,
    "crescent" => CRESCENT,
    "adoring" => ADORING,
    "sheepish" => SHEEPISH,
    "curious" => CURIOUS,
    "surprised" => SURPRISED,
    "scared" => SCARED,
    "sad" => SAD,
    "angry" => ANGRY,
    "suspicious" => SUSPICIOUS,
    "bored" => BORED,
    "cross-eyed" => CROSS_EYED,
    "sleepy" => SLEEPY,
    "shut" => SHUT,
}

impl From<&OwnExpression<'_>> for Expression {
    fn from(own: &OwnExpression<'_>) -> Self {
        own.turn(PRESETS[own.start_among(DIALS.bundled)], number)
    }
}

impl Pose {
    /// This pose at 0, and the same eye in a user's expression at 1.
    #[must_use]
    pub fn expressing(self, own: &OwnExpression<'_>, amount: Real) -> Self {
        Self { expression: self.expression.blend(&own.into(), amount), ..self }
    }
}
