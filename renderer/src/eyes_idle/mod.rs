//! The round eyes, left to themselves.
//!
//! They glance, blink and breathe by the [ambient](crate::ambient) layer, and fall into a mood now and then.
//! Between glances and blinks only the iris moves, so [`Eye::update`](crate::eye::Eye::update) has little to
//! send.
//!
//! ```
//! use framegate_renderer::eye::{Eye, Side};
//! use framegate_renderer::eyes_idle::Idle;
//! use framegate_renderer::sink::Rgb565Be;
//!
//! let idle = Idle::new("bear");
//! let mut left = Eye::<Rgb565Be>::new(Side::Left, &idle.at(0));
//! let changes = left.update(&idle.at(40));
//! assert!(changes.count() > 0);
//! ```

use crate::ambient::{Ambient, Held, Seed, fraction};
use crate::eye::{Expression, Side};
use crate::math::{Real, nearest, smoothstep};

/// The name that the scene and its goldens use.
pub const NAME: &str = "bear";

/// How long the scene plays: two spells at rest, and two moods.
pub const DURATION_MS: u32 = 4 * SPELL_MS;

/// The eyes rest for one spell, and hold a mood for the next.
const SPELL_MS: u32 = 3000;
const CHANGE_MS: u32 = 320;

/// An animation of one eye that is gated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Case {
    /// The name of its golden.
    pub name: &'static str,
    /// Which eye.
    pub side: Side,
    /// How many frames it has.
    pub frames: u32,
    /// From one frame to the next.
    pub interval_ms: u32,
    start_ms: u64,
}

impl Case {
    /// The eyes in a frame, counting from 0.
    pub fn expression(&self, frame: u32) -> Expression {
        let elapsed_ms = u64::from(frame) * u64::from(self.interval_ms);
        const { Idle::new(NAME) }.at(self.start_ms.saturating_add(elapsed_ms))
    }
}

/// The whole scene, then a blink at the panels' own rate.
pub const CASES: &[Case] = &[
    Case { name: "idle-left", side: Side::Left, frames: DURATION_MS / 300, interval_ms: 300, start_ms: 0 },
    Case { name: "blink-right", side: Side::Right, frames: 6, interval_ms: 40, start_ms: 1000 },
];

/// An expression, and how it moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mood {
    /// The eyes before any motion.
    pub expression: Expression,
    /// From 0 to 1.
    pub liveliness: Real,
    /// A loop, which moves the irises.
    pub held: Held,
}

const fn mood(expression: Expression, liveliness: &str, held: Held) -> Mood {
    Mood { expression, liveliness: Real::lit(liveliness), held }
}

const REST: Mood = mood(Expression::NEUTRAL, "1", Held::Still);
const MOODS: [Mood; 6] = [
    mood(Expression::HAPPY, "0.7", Held::Still),
    mood(Expression::CURIOUS, "0.3", Held::Seesaw),
    mood(Expression::SLEEPY, "0", Held::Still),
    mood(Expression::ADORING, "0.2", Held::Still),
    mood(Expression::SHEEPISH, "0", Held::Still),
    mood(Expression::GRIN, "0.4", Held::Still),
];

/// One character's idle life.
#[derive(Clone, Copy, Debug)]
pub struct Idle {
    ambient: Ambient,
    moods: Seed,
}

impl Idle {
    /// The rhythms and the series of moods that belong to a name.
    pub const fn new(name: &str) -> Self {
        Self { ambient: Ambient::new(name), moods: Seed::of(name).key("moods") }
    }

    /// Both eyes at any time, in any order. The moods never run out or repeat as a series.
    pub fn at(&self, now_ms: u64) -> Expression {
        let (spell, into_ms) = (now_ms / u64::from(SPELL_MS), (now_ms % u64::from(SPELL_MS)) as u32);
        let [from, to] = [spell.saturating_sub(1), spell].map(|spell| {
            let choice = self.moods.nth(spell).within(0..MOODS.len() as u32);
            self.in_mood(if spell % 2 == 0 { &REST } else { &MOODS[choice as usize] }, now_ms)
        });
        from.blend(&to, smoothstep(fraction(into_ms, CHANGE_MS)))
    }

    /// The same motion, in a mood of the caller's choice.
    pub fn in_mood(&self, mood: &Mood, now_ms: u64) -> Expression {
        let sway = self.ambient.at(now_ms, mood.liveliness, mood.held);
        let mut eyes =
            mood.expression.glance(sway.gaze_x * 24 + sway.body_x * 16, sway.gaze_y * 15 + sway.body_y * 2);
        // The lid rides on the eyeball, and the pupil breathes. Both step by pixels, as any move is resent.
        let stepped = |pixels| Real::from_num(nearest(pixels));
        eyes.upper.open = eyes.upper.open.saturating_sub(stepped(sway.gaze_y * 6));
        eyes.pupil = eyes.pupil.saturating_add(stepped((sway.scale_y - Real::ONE) * 200));
        // Overdriven, so that the lids meet for long enough to be seen shut at 25 frames a second.
        eyes.blink(sway.blink * 9 / 8)
    }
}
