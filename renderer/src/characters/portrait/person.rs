//! Who a name stands for.

use super::body::Body;
use super::colours::Colours;
use super::eyes::Eyes;
use super::framing::framing;
use super::glasses::Glasses;
use super::hair::Hair;
use super::motion::Manner;
use super::mouth::Mouth;
use super::nose::Nose;
use super::skull::Skull;
use super::{Pose, Rgb, SCREEN};
use crate::draw::Window;
use crate::draw::raster::Framing;
use crate::math::{Real, hundredths};
use crate::motion::ambient::Seed;

/// A face and a manner. The same name always gives the same person.
#[derive(Clone, Debug)]
pub struct Person {
    pub(super) colours: Colours,
    pub(super) skull: Skull,
    pub(super) hair: Hair,
    pub(super) eyes: Eyes,
    pub(super) nose: Nose,
    pub(super) mouth: Mouth,
    pub(super) glasses: Option<Glasses>,
    pub(super) body: Body,
    pub(super) framing: Framing,
    /// In place of the person's own.
    pub(super) backdrop: Option<Rgb>,
    manner: Manner,
}

impl Person {
    /// Any text is a name, numbers included.
    pub fn new(name: &str) -> Self {
        Self::on_screen(name, SCREEN, false, None)
    }

    #[inline(never)]
    pub(super) fn on_screen(name: &str, screen: Window, is_round: bool, backdrop: Option<Rgb>) -> Self {
        let traits = Traits(Seed::of(name));
        let hair = Hair::new(traits);
        let rugged = hair.suits_a_beard() && traits.chance("rugged", 70);
        let skull = Skull::new(traits, rugged);
        let framing = framing(screen, is_round, &skull, &hair);
        Self {
            colours: Colours::new(traits, rugged, hair.is_thinning()),
            skull,
            hair,
            eyes: Eyes::new(traits, rugged).for_pixels_of(framing.pixel()),
            nose: Nose::new(traits),
            mouth: Mouth::new(traits, rugged),
            glasses: traits
                .chance("glasses", 24)
                .then(|| Glasses::new(traits).for_pixels_of(framing.pixel())),
            body: Body::new(traits, rugged),
            framing,
            backdrop,
            manner: Manner::new(traits),
        }
    }

    /// What the person is doing at any time, in silence. Times can be asked for in any order.
    pub fn pose_at(&self, now_ms: u64) -> Pose {
        self.manner.pose_at(now_ms)
    }
}

/// A person's draws, each under a key of its own.
#[derive(Clone, Copy)]
pub(super) struct Traits(pub Seed);

impl Traits {
    /// The limits are in hundredths.
    #[inline(never)]
    pub fn number(self, key: &str, least: i16, most: i16) -> Real {
        self.0.key(key).between(hundredths(least), hundredths(most))
    }

    #[inline(never)]
    pub fn whole(self, key: &str, least: i32, most: i32) -> i32 {
        least + self.0.key(key).within(0..(most - least + 1) as u32) as i32
    }

    pub fn chance(self, key: &str, percent: i32) -> bool {
        self.whole(key, 0, 99) < percent
    }

    pub fn pick<T: Copy>(self, key: &str, choices: &[T]) -> T {
        choices[self.whole(key, 0, choices.len() as i32 - 1) as usize]
    }
}
