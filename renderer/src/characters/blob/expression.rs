//! The sixteen expressions.

use crate::characters::named_enum::named_enum;
use crate::math::{Real, whole};
use crate::motion::ambient::Held;
use crate::motion::{dials, turned};

named_enum! {
    /// What a blob's face shows.
    Expression {
        /// At ease.
        Idle = "idle",
        /// Eyes shut in a laugh.
        Happy = "happy",
        /// With a tear.
        Sad = "sad",
        /// Red, and it trembles.
        Mad = "mad",
        /// Stretched tall.
        Surprised = "surprised",
        /// One eye shut.
        Wink = "wink",
        /// Slumped and snoring.
        Sleepy = "sleepy",
        /// Half a smile under heavy lids.
        Smug = "smug",
        /// One brow up.
        Unsure = "unsure",
        /// Pale, and it sweats.
        Scared = "scared",
        /// Hearts for eyes.
        Love = "love",
        /// It blushes and looks away.
        Shy = "shy",
        /// Green.
        Sick = "sick",
        /// It looks up and seesaws.
        Thinking = "thinking",
        /// All teeth.
        Grin = "grin",
        /// Displeased.
        Frown = "frown",
    }
}

impl Expression {
    pub(super) const fn held(self) -> Held {
        match self {
            Self::Thinking => Held::Seesaw,
            Self::Mad => Held::Tremor,
            _ => Held::Still,
        }
    }
}

dials! {
    /// The look of one expression. Lengths are in pixels, on a body of middling size.
    Style {
        /// Half an eye's width.
        eye_width: 0..=16 = 8,
        /// Half an eye's height.
        eye_height: 0..=16 = 11,
        /// How far an eye's middle hangs below its corners.
        eye_sag: -12..=12 = 0,
        /// How far the right eye is shut.
        wink: 0..=1 = 0,
        /// How much of an eye the lid covers.
        lid: 0..=1 = 0,
        /// The slope of the lids and the brows, down towards the nose.
        frown: -1..=1 = 0,
        /// The eyes' shift to the right.
        look_x: -12..=12 = 0,
        /// The eyes' shift downwards.
        look_y: -12..=12 = 0,
        /// The brows' size.
        brows: 0..=1 = 0,
        /// How far the right brow is above the left one.
        brow_skew: -10..=10 = 0,
        /// Half the mouth's width.
        mouth_width: 0..=30 = 11,
        /// Half the mouth's height.
        mouth_height: 0..=14 = 2,
        /// How far the mouth's middle hangs below its corners.
        smile: -12..=12 = 5,
        /// How much further the lower lip hangs.
        jaw: 0..=20 = 0,
        /// How far the mouth slides to the right, and climbs as it goes.
        smirk: -1..=1 = 0,
        /// How far the mouth ripples.
        queasy: 0..=1 = 0,
        /// How much of the open mouth is teeth, not tongue.
        teeth: 0..=1 = 0,
        /// The cheeks' colour.
        blush: 0..=1 = 0,
        /// How far the eyes have turned into hearts.
        hearts: 0..=1 = 0,
        /// The size of a tear.
        tear: 0..=1 = 0,
        /// The size of a drop on the temple.
        sweat: 0..=1 = 0,
        /// The size of a sleeper's Zs.
        snore: 0..=1 = 0,
        /// The size of the bubbles of a thought.
        thought: 0..=1 = 0,
        /// The body's extra height, as a share. It narrows to match.
        stretch: -1..=1 = 0,
        /// The share of the body's colour that goes to red.
        red: 0..=1 = 0,
        /// The share that goes to pink.
        pink: 0..=1 = 0,
        /// The share that goes to green.
        green: 0..=1 = 0,
        /// The share that goes to a cold blue.
        blue: 0..=1 = 0,
    }
}

impl Style {
    #[rustfmt::skip]
    pub(super) const fn of(expression: Expression) -> Self {
        match expression {
            Expression::Idle => Self::REST,
            Expression::Happy => turned!(
                eye_width: 11, eye_height: 2.8, eye_sag: -8, mouth_width: 15, smile: 2, jaw: 13, blush: 0.8,
                stretch: 0.02
            ),
            Expression::Sad => turned!(
                eye_width: 9, lid: 0.14, frown: -0.45, brows: 1, look_y: 3, smile: -6, tear: 1, stretch: -0.04
            ),
            Expression::Mad => turned!(
                eye_width: 9, lid: 0.3, frown: 0.55, brows: 1, mouth_width: 14, mouth_height: 5.5, smile: -5,
                teeth: 1, red: 0.10, stretch: -0.03
            ),
            Expression::Surprised => turned!(
                eye_width: 11, eye_height: 13.5, brows: 0.9, frown: -0.1, look_y: -2, mouth_width: 8,
                mouth_height: 10, smile: 0, stretch: 0.05
            ),
            Expression::Wink => turned!(wink: 1, mouth_width: 13, smile: 4, jaw: 10, smirk: 0.5),
            Expression::Sleepy => turned!(
                eye_width: 10.5, eye_height: 2.3, eye_sag: 5, look_y: 4, mouth_width: 4.5, mouth_height: 4,
                smile: 0, snore: 1, stretch: -0.06
            ),
            Expression::Smug => turned!(
                eye_width: 10, lid: 0.48, look_x: 4, brows: 0.9, brow_skew: 5, mouth_width: 13, smirk: 1
            ),
            Expression::Unsure => turned!(
                look_x: -4, brows: 1, frown: -0.12, brow_skew: -7, mouth_width: 10, smile: -2, smirk: -0.8
            ),
            Expression::Scared => turned!(
                eye_width: 10.5, eye_height: 13, brows: 1, frown: -0.5, mouth_width: 15, mouth_height: 6.5,
                smile: -4, teeth: 1, sweat: 1, blue: 0.10, stretch: 0.03
            ),
            Expression::Love => turned!(hearts: 1, smile: 3, jaw: 11, mouth_width: 13, blush: 0.8, pink: 0.22),
            Expression::Shy => turned!(
                eye_height: 9.5, look_x: -6, look_y: 5, brows: 0.7, frown: -0.3, mouth_width: 7, smile: 3,
                blush: 1, pink: 0.15, stretch: -0.03
            ),
            Expression::Sick => turned!(
                eye_width: 9.5, lid: 0.42, frown: -0.3, look_y: 2, mouth_width: 16, smile: -2, queasy: 1,
                sweat: 0.8, green: 0.18, stretch: -0.05
            ),
            // The look is 1.2 and 1.6 hundredths of the screen.
            Expression::Thinking => turned!(
                look_x: -2.88, look_y: -3.84, brows: 0.9, brow_skew: 6, mouth_width: 7, smile: -1, smirk: 0.8,
                thought: 1
            ),
            Expression::Grin => turned!(
                eye_width: 8.5, eye_height: 9.5, eye_sag: -2, mouth_width: 24, smile: 3, jaw: 13, teeth: 1
            ),
            Expression::Frown => turned!(lid: 0.18, frown: 0.25, brows: 1, mouth_width: 13, smile: -7),
        }
    }
}
