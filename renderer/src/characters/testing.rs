//! What the characters' tests share.

extern crate std;

use std::vec;
use std::vec::Vec;

use crate::draw::{Strip, Window};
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

/// A screen put together from strips.
pub(crate) fn frame(screen: Window, rows: u16, draw: impl Fn(&mut Strip<'_, [u8; 3]>)) -> Vec<[u8; 3]> {
    let mut pixels = vec![[1, 2, 3]; screen.area()];
    for window in screen.strips(rows) {
        draw(
            &mut Strip::new(window, &mut pixels[usize::from(window.y) * usize::from(screen.width)..])
                .unwrap(),
        );
    }
    pixels
}

pub(crate) fn is_clear_at_the_border(screen: Window, pixels: &[[u8; 3]]) -> bool {
    let (width, last_row) = (usize::from(screen.width), usize::from(screen.height) - 1);
    pixels.chunks(width).enumerate().all(|(y, row)| {
        let step = if y % last_row == 0 { 1 } else { width - 1 };
        row.iter().step_by(step).all(|pixel| *pixel == pixels[0])
    })
}
