//! What the characters' tests share.

use core::ops::Range;

use crate::draw::Window;
pub(crate) use crate::draw::testing::{frame, is_on_round_glass};
use crate::math::Real;
use crate::motion::ambient::Seed;

pub(crate) struct Dice {
    seed: Seed,
    throws: u64,
}

impl Dice {
    pub(crate) fn new(name: &str) -> Self {
        Self { seed: Seed::of(name), throws: 0 }
    }

    pub(crate) fn within(&mut self, range: Range<u32>) -> u32 {
        self.throws += 1;
        self.seed.nth(self.throws).within(range)
    }

    /// A number in the range, or beyond one of its ends, or just inside one.
    pub(crate) fn around(&mut self, least: Real, most: Real) -> Real {
        self.throws += 1;
        let throw = self.seed.nth(self.throws);
        match throw.key("kind").within(0..8) {
            0 => Real::MIN,
            1 => Real::MAX,
            2 => least + Real::DELTA * throw.within(0..300) as i32,
            3 => most - Real::DELTA * throw.within(0..300) as i32,
            _ => throw.between(least, most),
        }
    }
}

pub(crate) fn is_clear_at_the_border(screen: Window, pixels: &[[u8; 3]]) -> bool {
    let (width, last_row) = (usize::from(screen.width), usize::from(screen.height) - 1);
    pixels.chunks(width).enumerate().all(|(y, row)| {
        let step = if y % last_row == 0 { 1 } else { width - 1 };
        row.iter().step_by(step).all(|pixel| *pixel == pixels[0])
    })
}
